#include "runner/compare/revision.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>

#include "core/base/files.hpp"
#include "runner/compare/moved_declaration.hpp"
#include "runner/strategy/find_program.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

// A build that was made by another compiler, or with other flags, is no baseline for today's.
std::string build_recipe(const Manifest& manifest) {
  std::string recipe;
  for (const Declaration& declaration : manifest.declarations) {
    recipe += fmt::format("{} {}\n", weakly_canonical(absolute(declaration.folder / ".")).string(),
                          declaration.build);
  }
  for (const char* name : {"CC", "CXX", "CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS", "RUSTFLAGS",
                           "RUSTUP_TOOLCHAIN", "GOFLAGS", "JAVA_HOME"}) {
    const char* const value = std::getenv(name);
    recipe += fmt::format("{}\n", value != nullptr ? value : "");
  }
  for (const char* tool : {"cc", "c++", "clang", "javac", "rustc", "go"}) {
    try {
      recipe += stamp_of(find_program(tool, "/"));
    } catch (const InputError&) {
      recipe += "none";
    }
  }
  return recipe;
}

// Nothing if the commit has no such manifest, or one that cannot be read.
std::optional<std::vector<Declaration>> declarations_in(const fs::path& old_manifest) try {
  return load_puzzles(old_manifest).declarations;
} catch (const InputError&) {
  return std::nullopt;
}

bool is_code(const fs::path& file) {
  const auto is_it = [](const SolverFile& found) { return found.is_code && found.is_named; };
  return access(file.c_str(), X_OK) == 0 ||
         std::ranges::any_of(find_solver_files(file.parent_path(), {file}, ""), is_it);
}

bool runs_java(const Declaration& declaration) {
  const auto* const command = std::get_if<Command>(&declaration.solver);
  return command != nullptr && fs::path(command->words.front()).filename() == "java";
}

// Java names it without its extension, so it is not among a declaration's named files.
std::optional<fs::path> main_class_of(const Strategy& java) {
  const std::vector<std::string>& words = std::get<Command>(java.declaration->solver).words;
  for (const SolverFile& file : java.files) {
    const auto names_it = [&](const std::string& word) {
      return ('.' + word).ends_with('.' + file.path.stem().string());
    };
    if (file.path.extension() == ".class" && std::ranges::any_of(words, names_it)) return file.name;
  }
  return std::nullopt;
}

// How it is built and called, whatever folder it was read from.
std::string manner_of(const Declaration& declaration) {
  const auto* const command = std::get_if<Command>(&declaration.solver);
  if (command == nullptr) {
    return fmt::format("{} {}", declaration.build,
                       std::get<PluginFile>(declaration.solver).options);
  }
  return fmt::format("{} {} {} {}", declaration.build, command->words, command->function,
                     command->convention.options);
}

bool lists(const CorpusSettings& corpus, const Strategy& strategy) {
  if (corpus.strategies.empty()) return !strategy.find_inability(corpus.question);
  return std::ranges::count(corpus.strategies, strategy.name, &PlacedText::text) > 0;
}

}  // namespace

Revision::Revision(const Repository& repository, const Manifest& manifest,
                   const std::string& commit)
    : repository_(repository),
      commit_(repository.describe(commit)),
      checkout_(repository, commit, build_recipe(manifest)) {
  std::optional<std::vector<Declaration>> then;
  if (!manifest.path.empty())
    then = declarations_in(moved_path(manifest.path, repository.root(), checkout_.tree()));
  for (const Declaration& now : manifest.declarations) {
    const Declaration* old = nullptr;
    if (then) {
      const auto found = std::ranges::find(*then, now.name.text,
                                           [](const Declaration& one) { return one.name.text; });
      if (found == then->end()) undeclared_.insert(now.name.text);
      if (found != then->end() && manner_of(*found) != manner_of(now)) old = &*found;
    }
    add(now, old);
  }
  if (is_whole_) checkout_.keep();
}

// The commit's own declaration serves only where today's cannot, as after a file was renamed.
void Revision::add(const Declaration& now, const Declaration* old) {
  const std::string& name = now.name.text;
  Result result = make(now);
  if (old != nullptr && !std::holds_alternative<Strategy>(result)) {
    if (Result as_then = make(*old); std::holds_alternative<Strategy>(as_then)) {
      notes_.push_back(
          fmt::format("The baseline of {} is built and called as its own manifest says.", name));
      result = std::move(as_then);
    }
  } else if (old != nullptr) {
    notes_.push_back(
        fmt::format("The manifest's entry for {} has changed since {:.7}. Both sides use today's, "
                    "so that change is not gated.",
                    name, commit_.hash));
  }
  if (auto* const strategy = std::get_if<Strategy>(&result)) {
    strategies_.push_back(std::move(*strategy));
  } else if (const auto* const absent = std::get_if<fs::path>(&result)) {
    notes_.push_back(fmt::format("{} is taken for new, as commit {:.7} has no {}.", name,
                                 commit_.hash, absent->lexically_normal().string()));
  } else if (!undeclared_.contains(name)) {
    failures_.emplace(name, std::get<BuildFailed>(result));
  }
}

Revision::Result Revision::make(const Declaration& typed) {
  const Declaration moved = moved_declaration(typed, repository_.root(), checkout_.tree());
  const auto failure = [&](const std::string& cause, const std::string& output = "") {
    return BuildFailed(fmt::format("at commit {:.7}: {}", commit_.hash, cause), output);
  };
  const auto lack_of = [&](const fs::path& product) {
    return failure(
        fmt::format("{} is not in the commit, and {}", product.lexically_normal().string(),
                    typed.build.empty() ? quote(typed.name.text) + " has no `build` that makes it"
                                        : "the build did not make it"));
  };
  std::error_code not_a_path;
  if (!exists(moved.folder)) return typed.folder;
  try {
    if (!checkout_.is_built()) builds_.run(moved);
  } catch (const BuildFailed& failed) {
    is_whole_ = false;
    for (const std::string& word : typed.build) {
      fs::path source = typed.folder / word;
      if (is_regular_file(source, not_a_path) && !exists(moved.folder / word, not_a_path) &&
          !is_product(source))
        return source;
    }
    return failure(failed.what(), failed.output);
  }
  const std::vector<fs::path> here = typed.named_files();
  const std::vector<fs::path> there = moved.named_files();
  for (size_t i = 0; i < std::min(here.size(), there.size()); ++i) {
    if (!is_regular_file(here[i], not_a_path) || exists(there[i], not_a_path)) continue;
    if (!is_code(here[i]) && repository_.ignores(here[i])) {  // No commit has it, so all share it.
      create_directories(there[i].parent_path());
      create_symlink(absolute(here[i]), there[i], not_a_path);
      continue;
    }
    if (!is_code(here[i]) || !is_product(here[i])) return here[i];
    return lack_of(here[i]);
  }
  try {
    Strategy then = resolve(moved);
    if (typed.build.empty() && runs_java(typed) && !main_class_of(then)) {
      if (const auto main_class = main_class_of(resolve(typed))) return lack_of(*main_class);
    }
    return then;
  } catch (const InputError& error) {
    return failure(error.what());
  }
}

void Revision::require_built() const {
  if (!failures_.empty()) throw BuildFailed(failures_.begin()->second);
}

Repository repository_of(const Manifest& manifest) {
  if (manifest.declarations.empty()) {
    throw InputError(manifest.path +
                     ": declares no strategy of its own, so no commit can change one");
  }
  // A hook of git's sets these, and they would lead a build to the user's own repository.
  for (const char* variable : {"GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"}) unsetenv(variable);
  return Repository(fs::path(manifest.path).parent_path());
}

PairedPlan plan_against(Manifest manifest, const BaselineOf& baseline_of,
                        const Strategies& candidates, const std::vector<std::string>& corpora,
                        const std::set<std::string>& only, std::shared_ptr<KnownScans> scans) {
  const std::vector<CorpusSettings> as_written = manifest.corpora;
  const auto is_left_out = [&](const PlacedText& name) {
    const auto is_it = [&](const Declaration& declared) { return declared.name.text == name.text; };
    return std::ranges::any_of(manifest.declarations, is_it) &&
           !find_strategy(candidates, name.text);
  };
  std::vector<std::string> selected = corpora;
  for (const CorpusSettings& corpus : as_written) {
    if (std::ranges::any_of(candidates, [&](const Strategy& one) { return lists(corpus, one); }))
      continue;
    const std::string& name = corpus.name.text;
    std::erase_if(manifest.corpora,
                  [&](const CorpusSettings& one) { return one.name.text == name; });
    std::erase_if(manifest.swept_corpora,
                  [&](const SweepRecord& one) { return one.name() == name; });
    std::erase(selected, name);
  }
  if (manifest.corpora.empty() || selected.empty() != corpora.empty()) return {};
  for (CorpusSettings& corpus : manifest.corpora) {
    for (auto* names : {&corpus.strategies, &corpus.may_time_out, &corpus.may_be_unconfirmed}) {
      std::erase_if(*names, is_left_out);
    }
  }
  manifest.declarations.clear();

  PairedPlan paired;
  Selection selection{
      .corpora = selected, .extra_strategies = candidates, .scans = std::move(scans)};
  selection.choose = [&](const CorpusSettings& corpus) {
    const std::string& name = corpus.name.text;
    const auto written = std::ranges::find(as_written, name,
                                           [](const CorpusSettings& one) { return one.name.text; });
    Strategies chosen;
    for (const Strategy& candidate : candidates) {
      if (!lists(*written, candidate) || (!only.empty() && !only.contains(candidate.name)))
        continue;
      const Revision* const baseline = baseline_of(name, candidate.name);
      const Strategy* const old =
          baseline != nullptr ? find_strategy(baseline->strategies(), candidate.name) : nullptr;
      Pair& pair = paired.pairs[name].emplace_back();
      if (old != nullptr && !old->find_inability(corpus.question)) {
        pair.baseline = chosen.size();
        chosen.push_back(*old);
        if (baseline->undeclared().contains(old->name)) paired.may_be_new.insert(old->name);
      }
      pair.candidate = chosen.size();
      chosen.push_back(candidate);
    }
    return chosen;
  };
  paired.plan = make_plan({manifest}, selection);
  return paired;
}

}  // namespace puzzlebench
