#include "runner/plan/repository.hpp"

#include <fmt/format.h>

#include <fstream>
#include <map>
#include <sstream>

#include "core/base/files.hpp"
#include "core/base/input_error.hpp"
#include "runner/plan/tool.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

using Words = std::vector<std::string>;

// Without the option, even `git status` writes the index.
ToolResult run_git(Words words, const fs::path& folder, const Words& variables = {}) {
  words.insert(words.begin(), {"git", "--no-optional-locks", "--literal-pathspecs"});
  words.insert(words.begin(), variables.begin(), variables.end());
  if (!variables.empty()) words.insert(words.begin(), "env");
  ToolResult result = run_tool(words, folder);
  if (result.output.ends_with('\n')) result.output.pop_back();
  return result;
}

std::string checked(ToolResult result, std::string_view doing) {
  if (result.wait_status == 0) return std::move(result.output);
  throw InputError(fmt::format("{}: {}", doing, result.errors.substr(0, result.errors.find('\n'))));
}

Words parts_of(const std::string& text, char separator) {
  Words parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

bool is_in_repository(fs::path folder) {
  std::error_code unreadable;
  for (; !exists(folder / ".git", unreadable); folder = folder.parent_path()) {
    if (folder == folder.root_path()) return false;
  }
  return true;
}

}  // namespace

Repository::Repository(const fs::path& folder) {
  const fs::path real = weakly_canonical(absolute(folder / "."));
  const Words found =
      parts_of(checked(run_git({"rev-parse", "--show-toplevel", "--git-common-dir"}, real),
                       real.string() + " has to be in a git repository"),
               '\n');
  root_ = found.at(0);
  common_folder_ = weakly_canonical(real / found.at(1));
}

std::optional<std::string> Repository::ask(Words words) const {
  ToolResult result = run_git(std::move(words), root_);
  return result.wait_status == 0 ? std::optional(std::move(result.output)) : std::nullopt;
}

std::string Repository::git(Words words) const {
  const std::string doing = "git " + words.front();
  return checked(run_git(std::move(words), root_), doing);
}

bool Repository::is_shallow() const { return exists(common_folder_ / "shallow"); }

bool Repository::ignores(const fs::path& file) const {
  const Words words{"ls-files",           "--others", "--ignored",
                    "--exclude-standard", "--",       absolute(file)};
  return !ask(words).value_or("").empty();
}

bool Repository::has_commit(const std::string& revision) const {
  return ask({"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"})
      .has_value();
}

std::string Repository::commit_of(const std::string& revision) const {
  if (has_commit(revision))
    return git({"rev-parse", "--verify", "--end-of-options", revision + "^{commit}"});
  const std::string remote = "origin/" + revision;
  throw InputError(fmt::format(
      "{} is no commit of {}{}", quote(revision), root_.string(),
      has_commit(remote) ? fmt::format("; did you mean {}?", quote(remote))
      : is_shallow()
          ? "; this is a shallow clone, so fetch it first, as `git fetch --unshallow` does"
          : ""));
}

bool Repository::is_ancestor(const std::string& older, const std::string& newer) const {
  if (ask({"merge-base", "--is-ancestor", older, newer})) return true;
  if (!is_shallow()) return false;
  throw InputError("this shallow clone lacks the commits in between; run `git fetch --unshallow`");
}

Commit Repository::describe(const std::string& hash) const {
  Words lines = parts_of(
      git({"rev-list", "--max-count=1", "--encoding=UTF-8", "--format=%P%n%ct%n%s", hash, "--"}),
      '\n');
  lines.resize(4);  // The first is the hash, and a subject may be empty.
  constexpr size_t longest_subject = 200;
  return {.hash = hash,
          .parent = lines[1].substr(0, lines[1].find(' ')),
          .depth = is_shallow()
                       ? 0
                       : std::stoull(git({"rev-list", "--first-parent", "--count", hash, "--"})),
          .time = lines[2].empty() ? 0 : std::stoll(lines[2]),
          .subject = lines[3].substr(0, longest_subject)};
}

Words Repository::list(Words arguments) const {
  arguments.insert(arguments.begin(), "rev-list");
  if (std::ranges::count(arguments, "--") == 0) arguments.emplace_back("--");
  return parts_of(checked(run_git(arguments, root_),
                          is_shallow() ? "git rev-list, in a shallow clone" : "git rev-list"),
                  '\n');
}

// The user's repository does the writing, as only that has the filters and can fetch what a partial
// clone lacks. It is given the new one's index.
void Repository::write_tree(const std::string& hash, const fs::path& folder) const {
  const fs::path own = folder / ".git";
  const std::string doing = "cannot check out " + hash;
  create_directories(folder);
  checked(run_git({"init", "--quiet", "--template=",
                   hash.size() > 40 ? "--object-format=sha256" : "--object-format=sha1"},
                  folder),
          doing);
  create_directories(own / "objects" / "info");
  write_file(own / "objects" / "info" / "alternates", (common_folder_ / "objects").string() + '\n');
  write_file(own / "HEAD", hash + '\n');
  const std::string tags = git({"for-each-ref", "--format=%(objectname) %(refname)", "refs/tags"});
  if (!tags.empty()) write_file(own / "packed-refs", tags + '\n');
  if (is_shallow()) copy_file(common_folder_ / "shallow", own / "shallow");
  checked(run_git({"-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false", "-c",
                   "core.fsmonitor=", "-c", "core.hooksPath=/dev/null",
                   "--git-dir=" + common_folder_.string(), "--work-tree=.", "read-tree", "-u",
                   "--reset", "--no-recurse-submodules", hash},
                  folder, {"GIT_INDEX_FILE=" + (own / "index").string()}),
          doing);
  write_submodules(hash, folder);
}

// One that the working tree does without is left empty here too.
void Repository::write_submodules(const std::string& hash, const fs::path& folder) const {
  if (!exists(folder / ".gitmodules")) return;
  for (const std::string& entry : parts_of(git({"ls-tree", "-r", "-z", hash}), '\0')) {
    constexpr std::string_view start = "160000 commit ";
    if (!entry.starts_with(start)) continue;
    const size_t tab = entry.find('\t');
    const std::string wanted = entry.substr(start.size(), tab - start.size());
    const std::string path = entry.substr(tab + 1);
    Repository submodule = *this;
    if (exists(root_ / path / ".git")) {
      submodule = Repository(root_ / path);
    } else {
      submodule.root_ = submodule.common_folder_ = common_folder_ / "modules" / path;
      if (!exists(submodule.root_ / "objects")) continue;
    }
    if (!submodule.has_commit(wanted)) {
      throw InputError(
          fmt::format("commit {:.7} needs commit {} of the submodule {}; fetch it there", hash,
                      wanted, quote(path)));
    }
    submodule.write_tree(wanted, folder / path);
  }
}

bool is_product(const fs::path& file) {
  std::string start(64, ' ');
  std::ifstream(file).read(start.data(), std::ssize(start));
  return start.find('\0') != std::string::npos;
}

// The hash, and whether there are changes. No hash if none of its code lies in the repository.
static std::pair<std::string, bool> commit_of_solver(const Strategy& strategy) try {
  const fs::path folder = weakly_canonical(absolute(strategy.declaration->folder / "."));
  if (!is_in_repository(folder)) return {};
  const Repository repository(folder);
  Words own_status{"status", "--porcelain", "--"};
  for (const SolverFile& file : strategy.files) {
    const fs::path path = file.path.lexically_relative(repository.root());
    if (file.is_code && !path.empty() && *path.begin() != "..") own_status.push_back(path);
  }
  if (own_status.back() == "--" && strategy.declaration->build.empty()) return {};
  bool has_changes =
      !run_git({"status", "--porcelain", "--untracked-files=no"}, folder).output.empty();
  // A new source is a change. What a build has written is not, even if git does not ignore it.
  std::erase_if(own_status,
                [&](const std::string& word) { return is_product(repository.root() / word); });
  if (own_status.back() != "--")
    has_changes |= !run_git(own_status, repository.root()).output.empty();
  return {repository.commit_of("HEAD"), has_changes};
} catch (const InputError&) {
  return {};  // Git is not installed, or there is no commit yet.
}

void note_commits(const Plan& plan, RunRecord& run) {
  std::map<std::pair<std::string, std::string>, std::pair<std::string, bool>>
      found;  // By manifest and name.
  for (size_t i = 0; i < plan.size(); ++i) {
    for (size_t k = 0; k < plan[i].strategies.size(); ++k) {
      const Strategy& strategy = plan[i].strategies[k];
      if (strategy.is_bundled()) continue;
      const auto [known, is_new] =
          found.try_emplace({plan[i].settings.name.place.file, strategy.name});
      if (is_new) known->second = commit_of_solver(strategy);
      StrategyRecord& record = run.corpora[i].strategies[k];
      std::tie(record.commit, record.has_changes) = known->second;
    }
  }
}

}  // namespace puzzlebench
