#include "core/puzzles/roads/puzzle.hpp"

#include <algorithm>

#include "core/base/text_grid.hpp"
#include "core/puzzles/roads/model/tiles.hpp"
#include "core/puzzles/roads/referee/checker.hpp"
#include "core/puzzles/roads/referee/families.hpp"
#include "core/puzzles/roads/referee/simpler.hpp"
#include "core/puzzles/roads/text/answers.hpp"
#include "core/puzzles/roads/text/parser.hpp"

namespace puzzlebench::roads {
namespace {

class Roads final : public Puzzle {
 public:
  const PuzzleFacts& facts() const override { return facts_; }

  std::unique_ptr<InstanceParser> make_parser() const override { return make_map_parser(); }

  std::unique_ptr<AnswerNotation> make_answer_notation(AnswerForm /*form*/,
                                                       std::string_view /*blank*/) const override {
    return make_notation();
  }

  size_t witness_size(std::string_view instance) const override { return instance.size(); }

  std::optional<std::string> find_fault(std::string_view instance,
                                        std::string_view witness) const override {
    return reason_of(find_answer_fault(TextGrid(instance), witness));
  }

  BoardLayout lay_out(std::string_view instance, std::string_view witness) const override {
    const TextGrid map(instance);
    BoardLayout layout{.width = map.width(),
                       .height = map.height(),
                       .stride = map.stride(),
                       .blank = {empty},
                       .solid = {road},
                       .accent = {dead_end},
                       .solid_name = "road",
                       .accent_name = "marked as a dead end"};
    if (!witness.empty()) layout.offending = cells_of(find_answer_fault(map, witness));
    return layout;
  }

  // Every graph has exactly one 2-core.
  std::optional<uint64_t> count_by_oracle(std::string_view /*instance*/,
                                          uint64_t limit) const override {
    return std::min<uint64_t>(1, limit);
  }

  const std::vector<Family>& families() const override { return map_families(); }

  void shuffle(std::string_view instance, Random& random, std::string& out) const override {
    out.clear();
    append_random_symmetry(TextGrid(instance), random, out);
  }

  std::optional<std::string> simpler(std::string_view instance, uint64_t step) const override {
    return simpler_map(TextGrid(instance), step);
  }

 private:
  PuzzleFacts facts_{.name = "roads",
                     .summary = "mark the dead ends of a road map",
                     .format = format_name,
                     .easiest = "##\n##\n",
                     .recipes = {.easy = "family: city, size: 9x7", .typical = "family: braid"},
                     .default_strategy = "bitmask",
                     .tasks = {"solve"},
                     .opinion_order = {"bitmask", "queue"}};
};

}  // namespace

const Puzzle& puzzle() {
  static const Roads instance;
  return instance;
}

}  // namespace puzzlebench::roads
