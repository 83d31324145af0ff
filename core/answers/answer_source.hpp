// Turns what a program prints into an answer for each of its instances.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace puzzlebench {

enum class Statement { none, no_solution, gave_up };

// A program's own ways, beyond those that are always understood.
struct Wording {
  std::vector<std::pair<std::string, Statement>> lines;
  std::function<Statement(std::string_view line)> match;  // Optional.
  Statement silence = Statement::none;  // What it means to leave an instance unanswered.
  std::string blank;                    // What its input had for a blank, if not the usual.

  // An empty line stands for silence.
  void add_line(std::string_view line, Statement meaning);
};

struct Answer {
  enum class Kind { claim, gave_up, unreadable };

  Kind kind = Kind::claim;
  uint64_t count = 0;
  std::string text;     // The witness or result, if there is one.
  std::string problem;  // Why it is no claim.
  uint64_t line = 0;
  bool is_false = false;
};

class AnswerSource {
 public:
  virtual ~AnswerSource() = default;

  // Adds an instance whose answer is to come. Only one that is awaited can be given its own.
  virtual void await(std::string_view instance) = 0;

  // Whether the spaces at the ends of a line are to be left on it.
  virtual bool keeps_spaces() const { return false; }

  // At least one instance has been awaited. Throws InputError for an answer that is past a limit.
  virtual void take_line(std::string_view line) = 0;

  // A line of standard output, from a program that writes its answers to a file.
  virtual void take_remark(std::string_view line) { take_line(line); }

  // One of several files of answers has ended.
  virtual void end_file() {}

  // The output has ended, so every instance gets its answer. An exit status may add a statement.
  virtual void finish(Statement by_status) = 0;

  virtual size_t awaited() const = 0;

  // How many of the first instances have an answer. Later lines may yet change the last of them.
  virtual size_t answered() const = 0;
  virtual const Answer& answer(size_t index) const = 0;

  // Is done with that many answers. Positions then count from the next.
  virtual void drop(size_t answers) = 0;

  // Why an answer has changed since it was given, if one has. Its owner was then a guess.
  virtual std::string revision() const { return ""; }

  // The first answer after those to all the instances.
  virtual const std::optional<Answer>& extra() const = 0;

  // The lines since the last that told anything new.
  virtual uint64_t idle_lines() const = 0;
};

}  // namespace puzzlebench
