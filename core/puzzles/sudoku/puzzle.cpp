#include "core/puzzles/sudoku/puzzle.hpp"

#include "core/puzzles/sudoku/referee/checker.hpp"
#include "core/puzzles/sudoku/referee/construction.hpp"
#include "core/puzzles/sudoku/referee/families.hpp"
#include "core/puzzles/sudoku/referee/oracle.hpp"
#include "core/puzzles/sudoku/referee/quick_check.hpp"
#include "core/puzzles/sudoku/referee/transforms.hpp"
#include "core/puzzles/sudoku/text/answers.hpp"
#include "core/puzzles/sudoku/text/parser.hpp"

namespace puzzlebench::sudoku {
namespace {

class Sudoku final : public Puzzle {
 public:
  const PuzzleFacts& facts() const override { return facts_; }

  std::unique_ptr<InstanceParser> make_parser() const override { return make_file_parser(); }

  std::unique_ptr<InstanceParser> make_parser_for(const ReadingOptions& options) const override {
    return make_file_parser(options);
  }

  ReadingOptions options_to_read(std::string_view instance) const override {
    return {.box = is_classic(instance) ? "" : box_name(shape_of(instance))};
  }

  std::string_view format_of(std::string_view instance) const override {
    return sudoku::format_of(instance);
  }

  std::unique_ptr<AnswerNotation> make_answer_notation(AnswerForm form,
                                                       std::string_view /*blank*/) const override {
    return make_notation(form);
  }

  std::string easiest_like(std::string_view instance) const override {
    if (is_classic(instance)) return std::string(facts_.easiest);
    AnyGrid grid = patterned_solution(shape_of(instance));
    grid.cells[0] = blank;
    return grid.instance();
  }

  size_t witness_size(std::string_view instance) const override {
    return is_classic(instance) ? cell_count : cells_in(instance).size();
  }

  std::optional<std::string> find_fault(std::string_view instance,
                                        std::string_view witness) const override {
    if ((is_classic(instance) ? solves_classic_ : is_solution)(instance, witness)) {
      return std::nullopt;
    }
    return reason_of(describe_fault(instance, witness));
  }

  BoardLayout lay_out(std::string_view instance, std::string_view witness) const override {
    const Shape shape = shape_of(instance);
    BoardLayout layout{.blank = {blank}};
    layout.width = layout.height = layout.stride = shape.side();
    layout.box_side = shape.box_width;
    if (shape.box_height != shape.box_width) layout.box_height = shape.box_height;
    if (!witness.empty()) layout.offending = cells_of(describe_fault(instance, witness));
    return layout;
  }

  std::optional<uint64_t> count_by_oracle(std::string_view instance,
                                          uint64_t limit) const override {
    const Findings findings = search(AnyGrid(instance), {.limit = limit});
    return findings.settled ? std::optional(findings.count) : std::nullopt;
  }

  const std::vector<Family>& families() const override { return all_families(); }

  void shuffle(std::string_view instance, Random& random, std::string& out) const override {
    write_random_isomorph(instance, random, out);
  }

  std::optional<std::string> simpler(std::string_view instance, uint64_t step) const override {
    return with_fewer_givens(instance, step);
  }

 private:
  QuickCheck* solves_classic_ = quick_check_for(chosen_simd_target());
  PuzzleFacts facts_{
      .name = "sudoku",
      .summary = "fill a grid of 4x4 to 60x60 so that each row, column and box holds each symbol",
      .format = classic_format,
      .wider_format = any_size_format,
      .wider_summary = "grids other than 9x9",
      .easiest =
          ".23456789456789123789123456214365897365897214897214365531642978642978531978531642",
      .recipes = {.easy = "family: easy",
                  .typical = "family: minimal",
                  .unsolvable = "family: unsolvable"},
      .default_strategy = "lanes",
      .tasks = {"solve", "count"},
      .opinion_order = {"lanes", "bitmask", "sat"}};
};

}  // namespace

const Puzzle& puzzle() {
  static const Sudoku sudoku;
  return sudoku;
}

}  // namespace puzzlebench::sudoku
