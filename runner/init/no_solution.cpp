#include "runner/init/no_solution.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <sstream>

#include "core/base/program_log.hpp"

namespace puzzlebench {
namespace {

bool sounds_negative(std::string line) {
  constexpr std::array signs{" no ",    " not ",    "n't",         "cannot",     " unsol",
                             " unsat",  "=unsat",   " none",       " null",      " nil ",
                             " false",  " fail",    " -1 ",        " invalid",   " imposs",
                             " infeas", " illegal", " contradict", " inconsist", " conflict",
                             " nosol",  " no_",     " no-"};
  for (char& c : line)
    c = c == ':' || c == '.' || c == '!' ? ' ' : static_cast<char>(std::tolower(c));
  line = ' ' + line + ' ';
  return std::ranges::any_of(
      signs, [&](const char* sign) { return line.find(sign) != std::string::npos; });
}

// The first line that sounds like a refusal, or else a line that stands alone.
std::optional<std::string> sentence_in(const Miss& miss) {
  std::istringstream output{std::string(ProgramLog(miss.log).output)};
  Texts lines;
  for (std::string line; std::getline(output, line);) {
    if (sounds_negative(line)) return line;
    if (!line.empty() && !line.starts_with('[')) lines.push_back(line);
  }
  const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0; };
  const bool stands_alone = lines.size() == 1 && std::ranges::any_of(lines.front(), is_letter);
  return stands_alone ? std::optional(lines.front()) : std::nullopt;
}

// Numbers, grids and paths differ from one instance to the next.
void add_sentence(const std::string& sentence, Convention& convention) {
  std::string pattern;
  bool varies = false;
  std::istringstream words(sentence);
  for (std::string word; std::getline(words, word, ' ');) {
    if (word.empty() && !pattern.ends_with(" +")) pattern += " +";
    if (word.empty()) continue;
    if (!pattern.empty() && !pattern.ends_with(" +")) pattern += ' ';
    if (word != "-1" && word.find_first_of("0123456789/") != std::string::npos) {
      varies = true;
      pattern += R"(\S+)";
      continue;
    }
    for (const char c : word) {
      if (std::string_view(R"(\^$.|?*+()[]{})").find(c) != std::string::npos) pattern += '\\';
      pattern += c;
    }
  }
  if (!varies) return convention.add("no_solution", sentence);
  // A word such as "unsolvable:12.3" is too much to give up.
  if (sentence.find(' ') == std::string::npos) return;
  convention.add("no_solution_match", '^' + pattern + '$');
}

void accept_status(const Miss& miss, Convention& convention) {
  if (!miss.status) return;
  convention.add("statuses", "0");
  convention.add("statuses", std::to_string(*miss.status));
}

class Learner {
 public:
  Learner(const Texts& solvable, Trials& trials) : solvable_(solvable), trials_(trials) {}

  // Instances that take too long teach nothing, and are left out from here on.
  std::vector<Miss> try_each(Command command, const Texts& unsolvable) {
    command.feeds_many = !command.function.empty();
    std::vector<Miss> misses;
    for (const std::string& instance : unsolvable) {
      const std::optional<Miss> miss = trials_.find_miss(command, instance);
      if (miss && miss->outcome == Outcome::timeout) break;
      miss ? misses.push_back(*miss) : known_.push_back(instance);
    }
    return misses;
  }

  // Solvable and unsolvable instances take turns, with two unsolvable ones in a row at the end.
  bool explains(const Command& command, const std::vector<Miss>& misses) {
    Texts unsolvable = known_;
    for (const Miss& miss : misses) unsolvable.push_back(miss.instance);
    Texts mixed;
    for (size_t i = 0; i < unsolvable.size(); ++i) {
      if (i < solvable_.size() && i + 1 < unsolvable.size()) mixed.push_back(solvable_[i]);
      mixed.push_back(unsolvable[i]);
    }
    if (command.feeds_many || unsolvable.size() < 2) mixed.push_back(solvable_.front());
    if (trials_.find_miss(command, mixed)) return false;
    known_ = unsolvable;
    return true;
  }

 private:
  const Texts& solvable_;
  Trials& trials_;
  Texts known_;  // Those that the program is understood on.
};

Command with_sentences(Command command, const std::vector<Miss>& misses) {
  for (const Miss& miss : misses) {
    if (const auto sentence = sentence_in(miss)) add_sentence(*sentence, command.convention);
    accept_status(miss, command.convention);
  }
  return command;
}

Command one_at_a_time(Command command) {
  command.feeds_many = false;
  return command;
}

// Likeliest first, but any way that takes many instances comes before those that do not.
std::vector<Command> ways_to_say_it(const Command& command, const std::vector<Miss>& misses) {
  Command silent = command;
  silent.convention.add("no_solution", "");
  Command by_status = one_at_a_time(command);
  for (const Miss& miss : misses) {
    accept_status(miss, silent.convention);
    if (miss.status) by_status.convention.add("no_solution_status", std::to_string(*miss.status));
  }
  std::vector<Command> ways;
  const bool has_sentences =
      std::ranges::all_of(misses, [](const Miss& miss) { return sentence_in(miss).has_value(); });
  if (command.feeds_many && has_sentences) ways.push_back(with_sentences(command, misses));
  if (command.feeds_many) ways.push_back(silent);
  if (has_sentences) ways.push_back(with_sentences(one_at_a_time(command), misses));
  if (by_status.convention.has("no_solution_status")) ways.push_back(by_status);
  ways.push_back(one_at_a_time(silent));
  return ways;
}

}  // namespace

Command learn_no_solution(const Command& command, const Texts& solvable, const Texts& plain,
                          const Texts& odd, Trials& trials) {
  Learner learner(solvable, trials);
  Command learned = command;
  std::vector<Miss> misses = learner.try_each(command, plain);
  if (!misses.empty()) {
    const std::vector<Command> ways = ways_to_say_it(command, misses);
    const auto found = std::ranges::find_if(
        ways, [&](const Command& way) { return learner.explains(way, misses); });
    if (found == ways.end()) return command;
    learned = *found;
  }
  // A crash on an odd instance is a fault to report, and no way of speaking.
  misses = learner.try_each(learned, odd);
  std::erase_if(misses, [](const Miss& miss) { return !sentence_in(miss); });
  if (misses.empty()) return learned;
  Command fuller = with_sentences(learned, misses);
  if (learner.explains(fuller, misses)) return fuller;
  const bool needs_one = fuller.feeds_many && learner.explains(one_at_a_time(fuller), misses);
  return needs_one ? one_at_a_time(fuller) : learned;
}

}  // namespace puzzlebench
