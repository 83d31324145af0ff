// manifest_text() and describe_fit() of fit.hpp.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "runner/init/fit.hpp"
#include "runner/run/program_words.hpp"
#include "runner/settings/yaml_output.hpp"

namespace puzzlebench {
namespace {

std::string_view meaning_of(std::string_view line, const Command& command) {
  const std::map<std::string_view, std::string_view> meanings{
      {"feed", command.feeds_many ? "One process answers many instances."
                                  : "Each instance gets a process of its own."},
      {"build", "It runs first, and also builds your earlier commits."},
      {"input", "How an instance is written for it."},
      {"statuses", "The exit statuses that are no crash."},
      {"no_solution", command.convention.has_silence()
                          ? "To give no answer is to say that there is no solution."
                          : "What it prints when there is no solution."},
      {"no_solution_match", "What it prints when there is no solution, as a pattern."},
      {"no_solution_status", "How it exits when there is no solution."}};
  const auto found = meanings.find(line.substr(0, line.find(':')));
  return found != meanings.end() ? found->second : "";
}

std::string scalar(const std::string& text) {
  YAML::Emitter out;
  out << YAML::Flow << std::vector{text};
  return {out.c_str() + 1, out.size() - 2};
}

std::string strategy_text(const Fit& fit) {
  const Command& command = *fit.command;
  YAML::Emitter out;
  out << YAML::BeginMap;
  command.write_as_typed(out);
  if (!fit.build.empty()) put_list(out, "build", fit.build);
  out << YAML::EndMap;
  std::string text;
  std::istringstream lines(out.c_str());
  for (std::string line; std::getline(lines, line);) {
    const std::string_view meaning = meaning_of(line, command);
    text += fmt::format("    {}{}{}\n", line, meaning.empty() ? "" : "  # ", meaning);
  }
  if (!fit.is_compiled || !fit.build.empty()) return text;
  return text + "    # build: [make]  # The command that compiles it. The gate needs this.\n";
}

std::string corpus_text(const Fit& fit, const FittedCorpus& corpus, const Puzzle& puzzle,
                        const std::string& name) {
  std::string text = fmt::format(
      "  - name: {}\n    puzzle: {}\n    generate: {{{}, count: {}}}{}\n    strategies: [{}]\n",
      corpus.name, puzzle.facts().name, corpus.recipe, corpus.count,
      corpus.name == "typical" ? "  # Or in its place: files: [puzzles.txt]" : "", name);
  if (corpus.name != "typical")
    text += "    verdicts_only: true  # Check the answers, but do not time them.\n";
  if (!corpus.is_slow) return text;
  return text + fmt::format(
                    "    may_time_out: [{}]  # It was slow on some of these.\n"
                    "    limits: {{time: {}ms, timeouts: {}}}\n    batch: false\n",
                    name, 2 * fit.short_limit / std::chrono::milliseconds(1), corpus.count / 3);
}

std::string describe_way(const Command& command) {
  std::vector<std::string> layout;
  for (const auto& [key, value] : command.convention.options) {
    if (key.starts_with("input."))
      layout.push_back(fmt::format("{} {}", key.substr(6), quote(value)));
  }
  return fmt::format("{}{}{}{}", fmt::join(command.words, " "), command.function.empty() ? "" : " ",
                     command.function,
                     layout.empty() ? "" : fmt::format(" ({})", fmt::join(layout, ", ")));
}

void describe_miss(const Miss& miss, std::vector<std::string>& lines) {
  std::istringstream instance(miss.instance);
  for (std::string line; lines.size() < 100 && std::getline(instance, line);)
    lines.push_back("    " + line);
  lines.push_back(fmt::format("  {}: {}", name_of(miss.outcome), miss.reason));
  std::ranges::copy(program_words(miss.log), std::back_inserter(lines));
}

// What a function did with text says little if it wants a board.
void describe_miss_on_lists(const std::vector<FailedWay>& failed, std::vector<std::string>& lines) {
  const auto way = std::ranges::find_if(failed, [](const FailedWay& one) {
    return one.command.convention.values("input.layout") == Texts{"lists"};
  });
  if (way == failed.end() || way->miss.log == failed.front().miss.log) return;
  lines.push_back(fmt::format("It was also run as {}:", describe_way(way->command)));
  describe_miss(way->miss, lines);
}

std::vector<std::string> describe_failure(const std::vector<FailedWay>& failed) {
  std::vector<std::string> lines{"No way of calling the program gave right answers."};
  for (const FailedWay& way : failed) {
    const auto is_alike = [&](const FailedWay& other) {
      return other.command.words == way.command.words &&
             other.command.function == way.command.function;
    };
    if (failed.size() == 1 || &*std::ranges::find_if(failed, is_alike) != &way) continue;
    const auto layouts = std::ranges::count_if(failed, is_alike);
    lines.push_back(fmt::format("  {}, in {} layout{}: {}", describe_way(way.command), layouts,
                                layouts == 1 ? "" : "s", way.miss.reason));
  }
  const auto promise = [](const FailedWay& way) { return way.miss.has_grid; };
  const FailedWay& nearest = *std::ranges::max_element(failed, {}, promise);
  lines.push_back(fmt::format("{} {}, on this instance:",
                              nearest.miss.has_grid ? "It gave a wrong answer as" : "It was run as",
                              describe_way(nearest.command)));
  describe_miss(nearest.miss, lines);
  if (!nearest.miss.has_grid && !nearest.command.function.empty()) {
    describe_miss_on_lists(failed, lines);
    lines.emplace_back(
        "A function has to take one argument, the instance as text or as a list of rows, and");
    lines.emplace_back("to return its solution or fill it in.");
  } else if (!nearest.miss.has_grid) {
    lines.emplace_back(
        "Add any option that makes it print its solution, and write {input}, {output} or");
    lines.emplace_back("{instance} where its command takes a file or an instance.");
    if (nearest.command.words.back().ends_with(".py"))
      lines.emplace_back("To call a function instead, give FILE.py:FUNCTION.");
  } else {
    lines.emplace_back(
        "If it means to leave cells open, declare it by hand: see gave_up_match, or the task");
    lines.emplace_back("deduce with heuristic, in the manual.");
  }
  return lines;
}

}  // namespace

std::string manifest_text(const Fit& fit, const Puzzle& puzzle, const std::string& name) {
  std::string text = fmt::format(
      "# Save this in the folder where it was made, and give it to `puzzlebench run`.\n"
      "strategies:\n  {}:\n{}\ncorpora:\n",
      scalar(name), strategy_text(fit));
  for (const FittedCorpus& corpus : fit.corpora)
    text += corpus_text(fit, corpus, puzzle, scalar(name));
  return text;
}

std::vector<std::string> describe_fit(const Fit& fit) {
  if (!fit.command) return describe_failure(fit.failed);
  std::vector<std::string> lines;
  for (const FittedCorpus& corpus : fit.corpora) {
    if (!corpus.miss) continue;
    lines.push_back(
        fmt::format("The program fails on the corpus {}, as a run will show:", corpus.name));
    describe_miss(*corpus.miss, lines);
  }
  if (fit.is_compiled && fit.build.empty())
    lines.emplace_back(
        "Fill in the manifest's `build`, so that the gate can compile your commits.");
  return lines;
}

}  // namespace puzzlebench
