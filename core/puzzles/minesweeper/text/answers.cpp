// An answer is a board in any notation of a corpus, with or without its header and its clues.
#include "core/puzzles/minesweeper/text/answers.hpp"

#include <algorithm>
#include <array>

#include "core/base/find_rare.hpp"
#include "core/puzzles/minesweeper/model/deductions.hpp"
#include "core/puzzles/minesweeper/text/rows.hpp"

namespace puzzlebench::minesweeper {
namespace {

// Beside a witness's own marks and the clues: a cell that is shown as it was before, and one that
// is marked safe by a sign that no covered cell has.
constexpr char untouched = '#', marked_safe = 'S';

// As in "|1*|" and "['1', '*']".
constexpr bool is_frame(char c) {
  return c == '|' || c == '[' || c == ']' || c == '\'' || c == '"';
}

class Notation final : public AnswerNotation {
 public:
  Notation(AnswerForm form, std::string_view blank) : is_marks_(form == AnswerForm::marks) {
    for (char written = '!'; written <= '~'; ++written) {
      RowReader corpus_rows("");
      if (is_separator(written) || !corpus_rows.may_be_row({&written, 1})) continue;
      const char cell = corpus_rows.read({&written, 1}, 1, 1).front();
      cells_[written] = cell == covered ? untouched : cell;
    }
    for (const char written : {'x', 'X', 'M', 'B'}) cells_[written] = mine;
    for (const char written : {'S', 'o', '_'}) cells_[written] = marked_safe;
    cells_[safe] = safe;
    cells_[uncertain] = uncertain;
    if (blank.size() == 1 && blank[0] != safe && !is_clue(blank[0])) {
      cells_[static_cast<uint8_t>(blank[0])] = untouched;
    }
  }

  void read(std::string_view line, std::string_view instance, AnswerLine& out) override {
    const auto is_unusual = [=](size_t i) {
      const char written = line[i];
      return (written != mine) & (written != safe);
    };
    out.kind = AnswerLine::Kind::row;
    if (!find_rare(0, line.size(), is_unusual)) {
      out.cells = line;
      return;
    }
    for (const char written : line) {
      if (!is_separator(written) && !is_frame(written))
        out.cells += cells_[static_cast<uint8_t>(written)];
    }
    const bool is_header = instance.starts_with(line) && instance[line.size()] == '\n';
    if (is_header || out.cells.empty() || out.cells.find('\0') != std::string::npos) {
      out.kind = AnswerLine::Kind::remark;
    }
  }

  Likeness compare(std::string_view grid, std::string_view instance,
                   std::string& witness) const override {
    const Board board(instance);
    if (grid.size() != board.rows.size() || grid.find('\n') != board.width) return {};
    witness.resize(grid.size());
    // The loop has no branch, so that it is vectorised.
    uint8_t changed = 0;
    uint8_t marked = 0;
    uint8_t open = 0;
    uint8_t clues_shown = 0;
    const char if_untouched = is_marks_ ? uncertain : safe;
    char* __restrict const out = witness.data();
    for (size_t i = 0; i < grid.size(); ++i) {
      const char shown = grid[i];
      const char given = board.rows[i];
      const bool is_plain = (shown == safe) | (shown == untouched) | (shown == uncertain);
      const bool gives_clue = is_clue(given);
      const bool shows_clue = is_clue(shown);
      changed |= (gives_clue & shows_clue & (shown != given)) ? 1 : 0;
      marked |= ((shown != given) & !(is_plain & (given == covered))) ? 1 : 0;
      open |= shown == uncertain ? 1 : 0;
      clues_shown |= (gives_clue & (shown == given)) ? 1 : 0;
      const char if_covered = given == covered ? if_untouched : safe;
      const char mark = (shows_clue | (shown == marked_safe)) ? safe : shown;
      out[i] = shown == untouched ? if_covered : mark;
    }
    // Marks on a board without clues can be the very text of its rows.
    const bool may_be_echo = clues_shown != 0 || !is_marks_;
    return {.has_size = true,
            .keeps_givens = changed == 0,
            .is_echo = marked == 0 && may_be_echo,
            .is_finished = is_marks_ || open == 0};
  }

 private:
  bool is_marks_;
  std::array<char, 256> cells_{};  // By the symbol that is written; NUL for what is no cell.
};

}  // namespace

std::unique_ptr<AnswerNotation> make_notation(AnswerForm form, std::string_view blank) {
  return std::make_unique<Notation>(form, blank);
}

}  // namespace puzzlebench::minesweeper
