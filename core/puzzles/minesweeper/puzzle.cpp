#include "core/puzzles/minesweeper/puzzle.hpp"

#include <fmt/format.h>

#include "core/base/text_grid.hpp"
#include "core/puzzles/minesweeper/model/deductions.hpp"
#include "core/puzzles/minesweeper/model/probabilities.hpp"
#include "core/puzzles/minesweeper/referee/chances.hpp"
#include "core/puzzles/minesweeper/referee/checker.hpp"
#include "core/puzzles/minesweeper/referee/deductions.hpp"
#include "core/puzzles/minesweeper/referee/families.hpp"
#include "core/puzzles/minesweeper/referee/oracle.hpp"
#include "core/puzzles/minesweeper/referee/simpler.hpp"
#include "core/puzzles/minesweeper/text/answers.hpp"
#include "core/puzzles/minesweeper/text/parser.hpp"

namespace puzzlebench::minesweeper {
namespace {

class Minesweeper final : public Puzzle {
 public:
  const PuzzleFacts& facts() const override { return facts_; }

  std::unique_ptr<InstanceParser> make_parser() const override { return make_board_parser(); }

  std::unique_ptr<InstanceParser> make_parser_for(const ReadingOptions& options) const override {
    return options.box.empty() ? make_board_parser(options.symbols) : nullptr;
  }

  std::unique_ptr<AnswerNotation> make_answer_notation(AnswerForm form,
                                                       std::string_view blank) const override {
    return make_notation(form, blank);
  }

  size_t witness_size(std::string_view instance) const override {
    return Board(instance).rows.size();
  }

  std::optional<std::string> find_fault(std::string_view instance,
                                        std::string_view witness) const override {
    return reason_of(find_placement_fault(Board(instance), witness));
  }

  BoardLayout lay_out(std::string_view instance, std::string_view witness) const override {
    const Board board(instance);
    BoardLayout layout{.width = board.width,
                       .height = board.height,
                       .stride = board.stride(),
                       .instance_start = instance.size() - board.rows.size(),
                       .blank = {covered},
                       .accent = {mine},
                       .blank_name = "covered",
                       .accent_name = "a mine"};
    if (!witness.empty()) layout.offending = cells_of(find_placement_fault(board, witness));
    return layout;
  }

  std::optional<uint64_t> count_by_oracle(std::string_view instance,
                                          uint64_t limit) const override {
    return count_placements(Board(instance), limit);
  }

  const Analysis* analysis(std::string_view task) const override {
    if (task == deduce_task) return &deduce_analysis();
    return task == probabilities_task ? &probabilities_analysis() : nullptr;
  }

  const std::vector<Family>& families() const override { return board_families(); }

  void shuffle(std::string_view instance, Random& random, std::string& out) const override {
    const Board board(instance);
    out.clear();
    append_random_symmetry(TextGrid(board.rows), random, out);
    const TextGrid turned(out);
    out.insert(0, fmt::format("{} {} {}\n", turned.width(), turned.height(), board.mines));
  }

  std::optional<std::string> simpler(std::string_view instance, uint64_t step) const override {
    return simpler_board(Board(instance), step);
  }

 private:
  PuzzleFacts facts_{
      .name = "minesweeper",
      .summary = "place mines to fit the clues and the total",
      .format = "minesweeper/1",
      .easiest = "2 1 1\n1.\n",
      .recipes = {.easy = "family: scatter, size: 5x4, reveal: 0.7",
                  .typical = "family: scatter, size: 9x9, density: 0.2, reveal: 0.6",
                  .unsolvable = "family: broken, size: 6x5"},
      .headless_recipes =
          {{.easy = "family: scatter, size: 5x4, reveal: 0.7, any-count: true",
            .typical = "family: scatter, size: 9x9, density: 0.2, reveal: 0.6, any-count: true",
            .edge = "family: scatter, size: 3x3, density: 0.5, any-count: true",
            .unsolvable = "family: broken, size: 6x5, any-count: true",
            .small = "family: broken, size: 5x4, any-count: true"}},
      .default_strategy = "frontier",
      .tasks = {"solve", "count", probabilities_task, deduce_task},
      .opinion_order = {"frontier", "components", "sat", "bitmask"},
      .only_if_listed = {"components"}};
};

}  // namespace

const Puzzle& puzzle() {
  static const Minesweeper minesweeper;
  return minesweeper;
}

}  // namespace puzzlebench::minesweeper
