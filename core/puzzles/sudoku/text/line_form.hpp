// The lines of a large corpus differ only in their grids, and in words such as IDs and ratings. So
// the form of a line that has been read in full shows where the next has its grids, whether it is
// bare, a table's row or JSON.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/puzzles/sudoku/text/alphabet.hpp"

namespace puzzlebench::sudoku {

class LineForm {
 public:
  // The cells at these places are unchecked. `solution` is null in a form without one.
  struct Match {
    const char *puzzle = nullptr, *solution = nullptr, *next_line = nullptr;
  };

  // From a line that gave just this puzzle, and this solution or none, both in canonical cells.
  // The form stays unknown if more of the line than its grids may have a meaning.
  void learn(std::string_view line, bool is_json, std::string_view puzzle,
             std::string_view solution, const Alphabet& symbols);
  void forget() { parts_.clear(); }

  bool is_known() const { return !parts_.empty(); }
  bool is_puzzle_alone() const { return parts_.size() == 1 && parts_[0].before.empty(); }
  bool is_json() const { return is_json_; }

  // Of the first line of `text`, which ends in a newline. No next line if it has another form.
  Match match(std::string_view text) const {
    Match found;
    for (const Part& part : parts_) {
      if (!part.before.empty() && !text.starts_with(part.before)) return {};
      text.remove_prefix(part.before.size());
      if (part.kind == Kind::line_end) break;
      const size_t size = part.kind < Kind::word ? grid_cells_ : size_of(part.kind, text);
      if (size == 0 || size >= text.size()) return {};
      if (part.kind == Kind::puzzle) found.puzzle = text.data();
      if (part.kind == Kind::solution) found.solution = text.data();
      text.remove_prefix(size);
    }
    while (text[0] == '\r' || text[0] == ' ') text.remove_prefix(1);
    if (text[0] == '\n') found.next_line = text.data() + 1;
    return found;
  }

 private:
  enum class Kind { puzzle, solution, word, number, line_end };

  struct Part {
    std::string before;  // It is the same in every line.
    Kind kind;
  };

  // Of the word or number that the text starts with, or 0 if that is none.
  size_t size_of(Kind kind, std::string_view text) const;

  std::vector<Part> parts_;
  size_t grid_cells_ = 0;
  bool is_json_ = false;
};

}  // namespace puzzlebench::sudoku
