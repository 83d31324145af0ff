#include "runner/plan/plan.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/base/hash.hpp"
#include "runner/plan/machine.hpp"
#include "runner/plan/values.hpp"

namespace puzzlebench {
namespace {

const Entrant& find_entrant(const std::vector<Entrant>& entrants, const PlacedText& name) {
  std::vector<std::string_view> names;
  names.reserve(entrants.size());
  for (const Entrant& entrant : entrants) names.emplace_back(entrant.name());
  return entrants[name.place.blame([&] { return read_choice("strategy", name.text, names); })];
}

bool selects(const std::vector<std::string>& selected, std::string_view name) {
  return selected.empty() || std::ranges::find(selected, name) != selected.end();
}

std::vector<Entrant> choose_entrants(const CorpusSettings& corpus,
                                     const std::vector<Entrant>& known) {
  std::vector<Entrant> chosen;
  for (const PlacedText& name : corpus.strategies) {
    const Entrant& entrant = find_entrant(known, name);
    if (const auto cause = find_inability(entrant.strategy, corpus.question)) {
      name.place.refuse(*cause);
    }
    if (has_entrant(chosen, name.text)) {
      name.place.refuse(fmt::format("strategy {} is listed twice", quote(name.text)));
    }
    chosen.push_back(entrant);
  }
  if (corpus.strategies.empty()) {
    std::ranges::copy_if(known, std::back_inserter(chosen), [&](const Entrant& entrant) {
      return !find_inability(entrant.strategy, corpus.question);
    });
  }
  if (chosen.empty()) corpus.name.place.refuse("no strategy does this corpus's task");

  for (Entrant& entrant : chosen) fit_to_corpus(entrant, corpus);
  for (const PlacedText& name : corpus.may_time_out.value_or(std::vector<PlacedText>{})) {
    find_entrant(known, name);
  }
  return chosen;
}

bool starts_for_each_instance(const Entrant& entrant) {
  return entrant.is_command() && !entrant.outside->feeds_many;
}

class Planner {
 public:
  void add(const Manifest& manifest) {
    std::vector<Entrant> outsiders;
    outsiders.reserve(manifest.solvers.size());
    for (const OutsideSolver& solver : manifest.solvers)
      outsiders.push_back(outside_entrant(solver));
    const size_t first = plan_.size();
    for (const CorpusSettings& settings : manifest.corpora) {
      plan_.push_back({.settings = settings,
                       .manifest_hash = manifest.hash,
                       .entrants = choose_entrants(settings, known_to(settings, outsiders))});
    }
    for (const Entrant& outsider : outsiders) check_useful(outsider, first);
  }

  Plan finish(const Selection& selection) && {
    apply(selection);
    for (Corpus& corpus : plan_) {
      const Question& question = corpus.settings.question;
      corpus.opinion_givers = opinion_givers(bundle_.of(*question.puzzle), question);
      std::erase_if(corpus.opinion_givers, [&](const Strategy& giver) {
        return has_entrant(corpus.entrants, giver.name);
      });
      for (const Entrant& entrant : corpus.entrants) {
        if (entrant.outside) check_starts(entrant, corpus.settings);
      }
      corpus.survey =
          survey(corpus.settings, std::ranges::any_of(corpus.entrants, starts_for_each_instance));
    }
    return std::move(plan_);
  }

 private:
  std::vector<Entrant> known_to(const CorpusSettings& corpus,
                                const std::vector<Entrant>& outsiders) {
    std::vector<Entrant> known = bundle_.of(*corpus.question.puzzle);
    for (const Entrant& outsider : outsiders) {
      if (has_entrant(known, outsider.name())) {
        outsider.outside->name.place.refuse(
            fmt::format("there is a strategy named {} already", quote(outsider.name())));
      }
      known.push_back(outsider);
    }
    return known;
  }

  // A solver that fits no corpus would be left out silently, and its author would see a pass.
  void check_useful(const Entrant& outsider, size_t first_corpus) const {
    std::optional<std::string> cause;
    for (size_t i = first_corpus; i < plan_.size(); ++i) {
      cause = find_inability(outsider.strategy, plan_[i].settings.question);
      if (!cause) return;
    }
    outsider.outside->name.place.refuse(*cause + ", and fits no other corpus");
  }

  void apply(const Selection& selection) {
    std::erase_if(plan_, [&](const Corpus& corpus) {
      return !selects(selection.corpora, corpus.settings.name.text);
    });
    std::vector<Entrant> entered;
    for (Corpus& corpus : plan_) {
      for (const Entrant& entrant : corpus.entrants) {
        if (!has_entrant(entered, entrant.name())) entered.push_back(entrant);
      }
      std::erase_if(corpus.entrants, [&](const Entrant& entrant) {
        return !selects(selection.strategies, entrant.name());
      });
    }
    for (const std::string& name : selection.strategies) find_entrant(entered, {name});
    std::erase_if(plan_, [](const Corpus& corpus) { return corpus.entrants.empty(); });
  }

  Plan plan_;
  Bundle bundle_;
};

CorpusRecord record_of(const Corpus& corpus) {
  const CorpusSettings& settings = corpus.settings;
  CorpusRecord record{.name = settings.name.text,
                      .puzzle = std::string(settings.question.puzzle->facts().name),
                      .task = settings.question.task,
                      .limit = settings.question.limit,
                      .instances = corpus.survey.instances,
                      .planned = corpus.survey.instances,
                      .source = corpus.survey.source,
                      .hash = corpus.survey.hash,
                      .time_limit_ns = static_cast<uint64_t>(settings.limits.time.count()),
                      .memory_limit_bytes = settings.limits.memory_bytes};
  Hasher hasher;
  hasher.add(fmt::format("{} {} {} {} {} {} {}", corpus.manifest_hash, record.name, record.puzzle,
                         record.task, record.limit, record.time_limit_ns,
                         record.memory_limit_bytes));
  for (const Entrant& entrant : corpus.entrants) {
    record.strategies.push_back(strategy_record(entrant));
    hasher.add("\n").add(entrant.name());
  }
  record.settings_hash = hasher.digest();
  return record;
}

}  // namespace

StrategyRecord strategy_record(const Entrant& entrant) {
  const Strategy& strategy = entrant.strategy;
  std::string source = strategy.bundled ? "bundled" : strategy.plugin.string();
  if (entrant.is_command()) source = fmt::format("{}", fmt::join(entrant.outside->command, " "));
  return {.name = strategy.name,
          .family = strategy.description.family,
          .version = strategy.description.version,
          .source = source,
          .hash = entrant.hash,
          .may_time_out = entrant.may_time_out,
          .includes_process_start = entrant.is_command(),
          .counter_names = strategy.description.counter_names};
}

void fit_to_corpus(Entrant& entrant, const CorpusSettings& corpus) {
  const auto excused = corpus.may_time_out.value_or(std::vector<PlacedText>{{"naive"}});
  entrant.may_time_out = std::ranges::count(excused, entrant.name(), &PlacedText::text) > 0;
  entrant.strategy.batches &= corpus.batches;
}

bool has_entrant(const std::vector<Entrant>& entrants, std::string_view name) {
  return std::ranges::find(entrants, name, &Entrant::name) != entrants.end();
}

void check_corpus_names(const std::vector<Manifest>& manifests,
                        const std::vector<std::string>& selected) {
  std::vector<std::string_view> names;
  for (const Manifest& manifest : manifests) {
    for (const CorpusSettings& corpus : manifest.corpora) {
      if (std::ranges::count(names, corpus.name.text) > 0) {
        corpus.name.place.refuse(fmt::format("two corpora are named {}", quote(corpus.name.text)));
      }
      names.emplace_back(corpus.name.text);
    }
  }
  for (const std::string& name : selected) read_choice("corpus", name, names);
}

std::vector<std::filesystem::path> files_named_by(const Manifest& manifest) {
  std::vector<std::filesystem::path> files;
  for (const OutsideSolver& solver : manifest.solvers) {
    files.push_back(solver.plugin);
    for (const std::string& word : solver.command) files.push_back(solver.directory / word);
  }
  for (const CorpusSettings& corpus : manifest.corpora) {
    for (const PlacedText& file : corpus.files) files.emplace_back(file.text);
  }
  return files;
}

Plan make_plan(const std::vector<Manifest>& manifests, const Selection& selection) {
  check_corpus_names(manifests, selection.corpora);
  Planner planner;
  for (const Manifest& manifest : manifests) planner.add(manifest);
  return std::move(planner).finish(selection);
}

RunRecord make_run_record(const Plan& plan, unsigned jobs) {
  RunRecord run{.harness = harness_build(),
                .started = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))),
                .jobs = jobs,
                .machine = this_machine()};
  for (const Corpus& corpus : plan) run.corpora.push_back(record_of(corpus));
  return run;
}

}  // namespace puzzlebench
