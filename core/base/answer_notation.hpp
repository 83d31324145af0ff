// What a puzzle knows of the ways in which programs print its answers. The rest is the same for all
// puzzles, and is in core/answers.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace puzzlebench {

// What one line of a program's output is.
struct AnswerLine {
  enum class Kind {
    remark,   // A banner, a label, a timing: anything without cells.
    gap,      // A ruled line.
    row,      // `cells` is one row, or two that stand side by side.
    grids,    // `cells` is whole grids in the form of a witness, each of `grid_bytes`.
    damaged,  // It was clearly meant as a grid; `problem` says why it is none.
  };

  Kind kind = Kind::remark;
  std::string cells;
  size_t grid_bytes = 0;
  std::optional<uint64_t> count;  // Of solutions, if the line gives it beside an echo.
  std::string problem;
};

// How a printed grid stands to an instance. All are false if their sizes differ.
struct Likeness {
  bool has_size = false;
  bool keeps_givens = false;
  bool is_echo = false;  // It shows the instance, and nothing more.
  bool is_finished = false;
};

class AnswerNotation {
 public:
  virtual ~AnswerNotation() = default;

  // The line is trimmed and not blank, and `out` is a remark with no cells. The answer that is
  // awaited is to `instance`.
  virtual void read(std::string_view line, std::string_view instance, AnswerLine& out) = 0;

  // `grid` is cells from read(); if the puzzle's instances have rows, each ends in a newline. If it
  // has the right size, `witness` is overwritten with the same in the task's canonical form.
  virtual Likeness compare(std::string_view grid, std::string_view instance,
                           std::string& witness) const = 0;
};

}  // namespace puzzlebench
