#include "runner/gate/matchups.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "runner/plan/values.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

using Entrants = std::vector<Entrant>;

bool is_among(const std::vector<PlacedText>& names, std::string_view name) {
  return std::ranges::find(names, name, &PlacedText::text) != names.end();
}

// Another build of a declared plugin goes by the manifest's name for it, and takes its options.
Entrant load_plugin_file(const fs::path& file, const Manifest& manifest) {
  const auto is_twin = [&](const OutsideSolver& solver) {
    return solver.plugin.filename() == file.filename();
  };
  OutsideSolver solver;
  if (std::ranges::count_if(manifest.solvers, is_twin) == 1) {
    solver = *std::ranges::find_if(manifest.solvers, is_twin);
    solver.name.place = {};
  }
  solver.plugin = file;
  return outside_entrant(solver);
}

Entrants load_folder(const fs::path& folder, const Manifest& manifest) {
  const std::vector<fs::path> files = plugin_files(folder);
  Entrants entrants;
  entrants.reserve(files.size());
  for (const fs::path& file : files) entrants.push_back(load_plugin_file(file, manifest));
  return entrants;
}

// The strategies that one side brings.
class Team {
 public:
  Team(const std::string& typed, const Manifest& manifest, Bundle& bundle) {
    std::vector<std::string> names;
    for (const OutsideSolver& solver : manifest.solvers) {
      if (solver.name.text == typed) members_.push_back(outside_entrant(solver));
      names.push_back(solver.name.text);
    }
    if (!members_.empty()) return;
    for (const Puzzle* puzzle : all_puzzles()) {
      for (const std::string& name : bundled_names(*puzzle)) {
        if (name == typed) enrol_bundled(bundle.of(*puzzle), name);
        if (std::ranges::count(names, name) == 0) names.push_back(name);
      }
    }
    if (members_.empty()) enrol_path(typed, manifest, names);
  }

  bool is_folder() const { return is_folder_; }
  bool is_bundled() const { return !members_.empty() && members_.front().strategy.bundled; }
  const Entrants& members() const { return members_; }

  bool knows(const Puzzle& puzzle) const {
    return std::ranges::any_of(members_, [&](const Entrant& member) {
      return std::ranges::count(member.strategy.description.formats, puzzle.facts().format) > 0;
    });
  }

  Entrants able_on(const CorpusSettings& corpus) const {
    Entrants able;
    for (Entrant member : members_) {
      if (find_inability(member.strategy, corpus.question)) continue;
      fit_to_corpus(member, corpus);
      able.push_back(std::move(member));
    }
    return able;
  }

 private:
  void enrol_bundled(const Entrants& bundled, const std::string& name) {
    members_.push_back(*std::ranges::find(bundled, name, &Entrant::name));
  }

  void enrol_path(const std::string& typed, const Manifest& manifest,
                  const std::vector<std::string>& names) {
    std::error_code not_a_path;
    is_folder_ = fs::is_directory(typed, not_a_path);
    if (is_folder_) {
      members_ = load_folder(typed, manifest);
    } else if (fs::exists(typed, not_a_path)) {
      members_.push_back(load_plugin_file(typed, manifest));
    } else if (typed.find('/') != std::string::npos || typed.ends_with(".so")) {
      throw InputError(typed + ": there is no such plugin or folder");
    } else {
      throw InputError(unknown_name("strategy", typed, {names.begin(), names.end()}));
    }
  }

  Entrants members_;
  bool is_folder_ = false;
};

// Two folders are matched by file, as a name is the plugin's own word and need not be unique.
std::vector<Matchup> match_folders(const Sides<Team>& teams, const CorpusSettings& corpus) {
  std::map<fs::path, Matchup> by_file;
  for (const Entrant& entrant : teams.baseline.able_on(corpus)) {
    by_file[entrant.strategy.plugin.filename()].baseline = entrant;
  }
  for (const Entrant& entrant : teams.candidate.able_on(corpus)) {
    by_file[entrant.strategy.plugin.filename()].candidate = entrant;
  }
  std::vector<Matchup> matchups;
  for (const auto& [file, matchup] : by_file) {
    const std::string& name = (matchup.baseline ? matchup.baseline : matchup.candidate)->name();
    if (corpus.strategies.empty() || is_among(corpus.strategies, name)) matchups.push_back(matchup);
  }
  return matchups;
}

// A folder that meets a single strategy brings its plugin of that name.
std::optional<Entrant> pick(const Team& team, const Team& rival, const CorpusSettings& corpus) {
  for (const Entrant& entrant : team.able_on(corpus)) {
    if (!team.is_folder() || entrant.name() == rival.members().front().name()) {
      return entrant;
    }
  }
  return std::nullopt;
}

std::vector<Matchup> match(const Sides<Team>& teams, const CorpusSettings& corpus) {
  const auto& [baseline, candidate] = teams;
  if (baseline.is_folder() && candidate.is_folder()) return match_folders(teams, corpus);
  const Matchup matchup{pick(baseline, candidate, corpus), pick(candidate, baseline, corpus)};
  if (!matchup.baseline && !matchup.candidate) return {};

  // A name such as `bitmask` stands for a strategy of each puzzle; its rival may know only one.
  const Puzzle& puzzle = *corpus.question.puzzle;
  const auto is_stranger = [&](const Team& team, const Team& rival) {
    return rival.is_bundled() && !team.is_folder() && !team.knows(puzzle);
  };
  if (!matchup.baseline && is_stranger(baseline, candidate)) return {};
  if (!matchup.candidate && is_stranger(candidate, baseline)) return {};
  return {matchup};
}

// A misspelt name would otherwise leave its strategy ungated.
void check_listed_names(const Fixture& fixture, const Sides<Team>& teams,
                        const Manifest& manifest) {
  const CorpusSettings& corpus = fixture.corpus.settings;
  std::vector<std::string> known = bundled_names(*corpus.question.puzzle);
  for (const OutsideSolver& solver : manifest.solvers) known.push_back(solver.name.text);
  for (const Team* team : {&teams.baseline, &teams.candidate}) {
    for (const Entrant& member : team->members()) known.push_back(member.name());
  }
  std::ranges::sort(known);
  known.erase(std::unique(known.begin(), known.end()), known.end());
  for (const PlacedText& name : corpus.strategies) {
    name.place.blame([&] { read_choice("strategy", name.text, {known.begin(), known.end()}); });
  }
}

// A corpus without a list is meant for all that the manifest declares.
void note_absentees(const Fixture& fixture, const Sides<Team>& teams, const Manifest& manifest,
                    std::vector<std::string>& absentees) {
  const CorpusSettings& corpus = fixture.corpus.settings;
  const auto note = [&](const std::string& name) {
    absentees.push_back(fmt::format("{} on {}", name, corpus.name.text));
  };
  for (const PlacedText& name : corpus.strategies) {
    if (!has_entrant(teams.baseline.able_on(corpus), name.text) &&
        !has_entrant(teams.candidate.able_on(corpus), name.text)) {
      note(name.text);
    }
  }
  if (!corpus.strategies.empty()) return;
  for (const OutsideSolver& solver : manifest.solvers) {
    if (!has_entrant(teams.baseline.members(), solver.name.text) &&
        !has_entrant(teams.candidate.members(), solver.name.text)) {
      note(solver.name.text);
    }
  }
}

}  // namespace

std::vector<fs::path> plugin_files(fs::path folder) {
  if (fs::is_directory(folder / "lib" / "puzzlebench")) folder = folder / "lib" / "puzzlebench";
  std::vector<fs::path> files;
  for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
    // The exec plugin solves nothing without a command.
    if (file.path().extension() == ".so" && file.path().stem() != "any-exec") files.push_back(file);
  }
  std::ranges::sort(files);
  return files;
}

Schedule make_schedule(const Manifest& manifest, const Sides<std::string>& typed,
                       const std::vector<std::string>& corpora) {
  check_corpus_names({manifest}, corpora);
  Bundle bundle;
  const Sides<Team> teams{{typed.baseline, manifest, bundle}, {typed.candidate, manifest, bundle}};
  if (teams.baseline.members().empty()) throw InputError(typed.baseline + ": holds no plugin");

  Schedule schedule;
  bool has_baseline = false;
  for (const CorpusSettings& settings : manifest.corpora) {
    if (!corpora.empty() && std::ranges::count(corpora, settings.name.text) == 0) continue;
    Fixture fixture{{.settings = settings}, match(teams, settings)};
    check_listed_names(fixture, teams, manifest);
    if (teams.baseline.is_folder() && teams.candidate.is_folder()) {
      note_absentees(fixture, teams, manifest, schedule.absentees);
    }
    if (fixture.matchups.empty()) {
      schedule.idle_corpora.push_back(settings.name.text);
      continue;
    }
    for (const Matchup& matchup : fixture.matchups) has_baseline |= matchup.baseline.has_value();
    fixture.corpus.opinion_givers =
        opinion_givers(bundle.of(*settings.question.puzzle), settings.question);
    fixture.corpus.survey = survey(settings);
    schedule.fixtures.push_back(std::move(fixture));
  }
  if (!has_baseline) {
    throw InputError(fmt::format("nothing to compare: no corpus suits both {} and {}",
                                 quote(typed.baseline), quote(typed.candidate)));
  }
  return schedule;
}

}  // namespace puzzlebench
