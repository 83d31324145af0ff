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

std::set<std::string> names_absent_from(const fs::path& old_manifest,
                                        const Manifest& manifest) try {
  const Manifest old = load_manifest(old_manifest);
  std::set<std::string> names;
  for (const Declaration& declaration : manifest.declarations) names.insert(declaration.name.text);
  for (const Declaration& declaration : old.declarations) names.erase(declaration.name.text);
  return names;
} catch (const InputError&) {
  return {};
}

bool is_code_or_program(const fs::path& file) {
  return access(file.c_str(), X_OK) == 0 ||
         std::ranges::any_of(
             find_solver_files(file.parent_path(), {file}, ""),
             [&](const SolverFile& found) { return found.is_code && found.is_named; });
}

bool lists(const CorpusSettings& corpus, const Strategy& strategy) {
  if (corpus.strategies.empty()) return !strategy.find_inability(corpus.question);
  return std::ranges::count(corpus.strategies, strategy.name, &PlacedText::text) > 0;
}

}  // namespace

Revision::Revision(const Repository& repository, const Manifest& manifest,
                   const std::string& commit)
    : commit_(repository.describe(commit)), checkout_(repository, commit, build_recipe(manifest)) {
  if (!manifest.path.empty()) {
    undeclared_ =
        names_absent_from(moved_path(manifest.path, repository.root(), checkout_.tree()), manifest);
  }
  Builds builds;
  for (const Declaration& declaration : manifest.declarations) add(declaration, repository, builds);
  if (is_whole_) checkout_.keep();
}

void Revision::add(const Declaration& typed, const Repository& repository, Builds& builds) {
  const std::string& name = typed.name.text;
  const Declaration moved = moved_declaration(typed, repository.root(), checkout_.tree());
  const auto fail = [&](const std::string& cause, const std::string& output) {
    if (undeclared_.contains(name)) return;
    failures_.emplace(name,
                      BuildFailed(fmt::format("at commit {:.7}: {}", commit_.hash, cause), output));
  };
  // A build that names a file which came later is that of a strategy which came later.
  const auto came_later = [&](const std::string& word) {
    std::error_code not_a_path;
    return !word.starts_with('/') && fs::is_regular_file(typed.folder / word, not_a_path) &&
           !fs::exists(moved.folder / word, not_a_path) && !is_product(typed.folder / word);
  };
  if (!exists(moved.folder)) return;
  try {
    if (!checkout_.is_built()) builds.run(moved);
  } catch (const BuildFailed& failure) {
    is_whole_ = false;
    if (std::ranges::none_of(typed.build, came_later)) fail(failure.what(), failure.output);
    return;
  }
  if (const auto absent = find_absent_code(typed, moved)) {
    if (!is_product(*absent)) return;
    return fail(fmt::format("{} is not in the commit, and {}", absent->lexically_normal().string(),
                            typed.build.empty() ? quote(name) + " has no `build` that makes it"
                                                : "the build did not make it"),
                "");
  }
  try {
    strategies_.push_back(resolve(moved));
  } catch (const InputError& error) {
    fail(error.what(), "");
  }
}

// Data that a command names, and that git does not have, is shared with the working tree.
std::optional<fs::path> Revision::find_absent_code(const Declaration& typed,
                                                   const Declaration& moved) const {
  const std::vector<fs::path> here = typed.named_files();
  const std::vector<fs::path> there = moved.named_files();
  for (size_t i = 0; i < here.size() && here.size() == there.size(); ++i) {
    std::error_code not_a_path;
    if (!fs::is_regular_file(here[i], not_a_path) || fs::exists(there[i], not_a_path)) continue;
    if (is_code_or_program(here[i])) return here[i];
    create_directories(there[i].parent_path());
    create_symlink(absolute(here[i]), there[i], not_a_path);
  }
  return std::nullopt;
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
                        const Strategies& candidates, const std::vector<std::string>& corpora) {
  const std::vector<CorpusSettings> as_written = manifest.corpora;
  const auto is_left_out = [&](const PlacedText& name) {
    const auto is_it = [&](const Declaration& declared) { return declared.name.text == name.text; };
    return std::ranges::any_of(manifest.declarations, is_it) &&
           !find_strategy(candidates, name.text);
  };
  for (CorpusSettings& corpus : manifest.corpora) {
    for (auto* names : {&corpus.strategies, &corpus.may_time_out, &corpus.may_be_unconfirmed}) {
      std::erase_if(*names, is_left_out);
    }
  }
  manifest.declarations.clear();

  PairedPlan paired;
  Selection selection{.corpora = corpora, .extra_strategies = candidates};
  selection.choose = [&](const CorpusSettings& corpus) {
    const std::string& name = corpus.name.text;
    const auto written = std::ranges::find(as_written, name,
                                           [](const CorpusSettings& one) { return one.name.text; });
    Strategies chosen;
    for (const Strategy& candidate : candidates) {
      if (!lists(*written, candidate)) continue;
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
