#include "core/puzzles/sudoku/text/boxed_line.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/input_error.hpp"
#include "core/base/numbers.hpp"
#include "core/puzzles/sudoku/text/cells.hpp"

namespace puzzlebench::sudoku {
namespace {

constexpr std::string_view small_letters = "abcdefghijklmnopqrstuvwxyz";

// A letter is a run of 1 to 26 blanks, and '_' parts two numbers.
std::string cells_of_solo(std::string_view game) {
  std::string cells;
  while (!game.empty()) {
    const size_t digits = std::ranges::find_if_not(game, is_digit) - game.begin();
    if (digits > 0) {
      const uint64_t number = parse_whole(game.substr(0, digits)).value_or(0);
      cells += number > 0 && number <= max_side ? code_of_number(number) : not_a_cell;
    } else if (const size_t run = small_letters.find(game[0]); run != std::string_view::npos) {
      cells.append(run + 1, blank);
    } else if (game[0] != '_') {
      cells += not_a_cell;
    }
    game.remove_prefix(std::max<size_t>(digits, 1));
  }
  return cells;
}

std::optional<BoxedLine> read_solo(std::string_view line, uint64_t number) {
  constexpr size_t longest_parameters = 10;
  if (line.size() < 3 || !is_digit(line[0]) || (line[1] != 'x' && line[2] != 'x'))
    return std::nullopt;
  const size_t colon = line.substr(0, longest_parameters).find(':');
  if (colon == std::string_view::npos) return std::nullopt;
  const std::string_view box = trimmed(line.substr(0, colon), small_letters);
  const std::optional<Shape> shape = parse_box(box);
  const std::string_view game = line.substr(colon + 1, line.find_first_of(" \t") - colon - 1);
  if (!shape || is_puzzle(game.substr(0, cell_count))) return std::nullopt;
  BoxedLine solo{*shape, cells_of_solo(game), true};
  const bool is_whole = std::ssize(solo.cells) == shape->cell_count();
  if (!is_whole && std::ranges::none_of(game, is_digit)) return std::nullopt;  // "3x3:easy"
  if (box.size() < colon) {
    throw LineError(number, "this is a variant of Solo with other rules, which is not supported");
  }
  return solo;
}

}  // namespace

std::optional<BoxedLine> read_boxed_line(std::string_view line, uint64_t number) {
  std::optional<BoxedLine> boxed = read_solo(line, number);
  if (const size_t mark = line.find(box_mark); mark != std::string_view::npos) {
    const std::optional<Shape> shape =
        parse_box(trimmed(without_comment(line.substr(mark + 1)), " \t"));
    if (shape && line.find_first_of(" \t,;") > mark)
      boxed = BoxedLine{*shape, std::string(line.substr(0, mark))};
  }
  if (boxed && std::ssize(boxed->cells) != boxed->shape.cell_count()) {
    throw LineError(number,
                    fmt::format("found {} cells; expected {} for boxes of {}", boxed->cells.size(),
                                boxed->shape.cell_count(), box_name(boxed->shape)));
  }
  return boxed;
}

}  // namespace puzzlebench::sudoku
