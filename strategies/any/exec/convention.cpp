#include "strategies/any/exec/convention.hpp"

#include <fmt/format.h>
#include <re2/re2.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <map>
#include <memory>

#include "core/base/input_error.hpp"

namespace puzzlebench::exec {
namespace {

using Options = std::map<std::string, std::vector<std::string>>;

std::set<int> statuses_in(const std::vector<std::string>& values) {
  std::set<int> statuses;
  for (const std::string& value : values) statuses.insert(std::stoi(value));
  return statuses;
}

Wording wording_in(Options& options) {
  Wording wording;
  std::vector<std::pair<std::shared_ptr<const RE2>, Statement>> patterns;
  for (const auto& [key, statement] :
       {std::pair<std::string, Statement>("no_solution", Statement::no_solution),
        {"gave_up", Statement::gave_up}}) {
    for (const std::string& line : options[key]) wording.add_line(line, statement);
    for (const std::string& typed : options[key + "_match"]) {
      const auto pattern = std::make_shared<const RE2>(typed, RE2::Quiet);
      if (!pattern->ok()) {
        throw InputError(fmt::format("{}_match: {} is no pattern that RE2 takes: {}", key,
                                     quote(typed), pattern->error()));
      }
      if (RE2::PartialMatch("", *pattern) && RE2::PartialMatch("any other line", *pattern)) {
        throw InputError(fmt::format("{}_match: {} matches every line", key, quote(typed)));
      }
      if (RE2::PartialMatch("", *pattern)) wording.silence = statement;
      patterns.emplace_back(pattern, statement);
    }
  }
  if (patterns.empty()) return wording;
  wording.match = [patterns](std::string_view line) {
    for (const auto& [pattern, statement] : patterns) {
      if (RE2::PartialMatch({line.data(), line.size()}, *pattern)) return statement;
    }
    return Statement::none;
  };
  return wording;
}

InputLayout layout_in(Options& options) {
  const auto text = [&](const std::string& key) -> std::optional<std::string> {
    const std::vector<std::string>& values = options["input." + key];
    return values.empty() ? std::nullopt : std::optional(values.front());
  };
  return {.layout = text("layout").value_or(""),
          .separator = text("separator").value_or(""),
          .blank = text("blank"),
          .mine = text("mine"),
          .header = text("header"),
          .title = text("title"),
          .has_gaps = text("gap") != "false",
          .ends_each = !options["ends_each"].empty()};
}

FreeAnswers::Split free_split_in(Options& options, const InputLayout& input) {
  if (!input.is_canonical()) {
    throw InputError("a puzzle from outside has no cells, so `input` takes only header and gap");
  }
  if (input.ends_each) return FreeAnswers::Split::escaped;
  const FreeAnswers::Split split = FreeAnswers::split_named(options["answers"].front());
  if (!options["many"].empty() &&
      (options["records"].front() == "files" || split == FreeAnswers::Split::files)) {
    throw InputError(
        "this puzzle has a whole file for each instance or answer, so it needs `feed: one`");
  }
  return split;
}

}  // namespace

Convention::Convention(const pb_config& config) {
  Options options;
  for (const char* const* option = config.options; *option != nullptr; option += 2) {
    const std::string key = option[0];
    options[key].emplace_back(option[1]);
    if (key.starts_with("env.")) setenv(key.substr(key.find('.') + 1).c_str(), option[1], 1);
  }
  command = options["argument"];
  if (command.empty()) throw InputError("no program is named");
  encode = options["encode"];
  decode = options["decode"];
  input = layout_in(options);
  wording = wording_in(options);
  wording.blank = input.blank.value_or("");
  statuses = options["statuses"].empty() ? std::set{0} : statuses_in(options["statuses"]);
  no_solution_statuses = statuses_in(options["no_solution_status"]);
  gave_up_statuses = statuses_in(options["gave_up_status"]);
  stays_alive = !options["alive"].empty();
  takes_many = !options["many"].empty();
  if (!options["answers"].empty()) free_split = free_split_in(options, input);
  input.is_escaped = free_split == FreeAnswers::Split::escaped;
  if (input.is_escaped) setenv("PUZZLEBENCH_ESCAPED", "1", 1);

  if (const char* const scratch = std::getenv("PUZZLEBENCH_SCRATCH")) scratch_folder = scratch;
  unsetenv("PUZZLEBENCH_SCRATCH");
  for (const std::string& folder : options["directory"]) std::filesystem::current_path(folder);
  setenv("PUZZLEBENCH_TASK", config.task, 1);
  setenv("PUZZLEBENCH_LIMIT", std::to_string(config.limit).c_str(), 1);
}

std::optional<Statement> Convention::meaning_of(int wait_status) const {
  if (!WIFEXITED(wait_status)) return std::nullopt;
  const int status = WEXITSTATUS(wait_status);
  if (no_solution_statuses.contains(status)) return Statement::no_solution;
  if (gave_up_statuses.contains(status)) return Statement::gave_up;
  return statuses.contains(status) ? std::optional(Statement::none) : std::nullopt;
}

}  // namespace puzzlebench::exec
