#include "board/game/solver.hpp"

#include <atomic>
#include <future>
#include <stdexcept>
#include <string>

#include "core/host/loaded_plugin.hpp"
#include "core/host/locations.hpp"
#include "core/puzzles/sudoku/puzzle.hpp"

namespace puzzlebench::board {
namespace {

// The window stands still while the solver works, so that must have an end.
constexpr std::chrono::seconds solver_patience{5};

// The plugin finds the first solution and counts to two.
class PluginSolver {
 public:
  explicit PluginSolver(const PuzzleFacts& facts) : plugin_(load_plugin(path_of(facts))) {
    const std::string format(facts.format);
    const char* const no_options = nullptr;
    self_ = create_solver(plugin_, {.struct_size = sizeof(pb_config),
                                    .witnesses = 1,
                                    .format = format.c_str(),
                                    .task = "count",
                                    .options = &no_options,
                                    .limit = 2});
  }
  PluginSolver(const PluginSolver&) = delete;
  PluginSolver& operator=(const PluginSolver&) = delete;
  ~PluginSolver() {
    if (plugin_.destroy != nullptr) plugin_.destroy(self_);
  }

  pb_claim run(const sudoku::Grid& grid, sudoku::Grid& witness) const {
    std::array<uint8_t, sudoku::cell_count + PB_INPUT_PADDING> input{};
    std::copy(grid.begin(), grid.end(), input.begin());
    const pb_span whole{0, sudoku::cell_count};
    std::array<uint64_t, PB_MAX_COUNTERS> counters{};
    std::array<char, 256> message{};
    pb_claim claim{};
    uint32_t stop = 0;
    const pb_batch batch{.struct_size = sizeof(pb_batch),
                         .n = 1,
                         .input = input.data(),
                         .instances = &whole,
                         .output = reinterpret_cast<uint8_t*>(witness.data()),
                         .slots = &whole,
                         .claims = &claim,
                         .counters = counters.data(),
                         .stop = &stop,
                         .message = message.data(),
                         .message_size = message.size() - 1};
    std::future<void> running = std::async(std::launch::async, plugin_.run, self_, &batch);
    if (running.wait_for(solver_patience) == std::future_status::timeout) {
      std::atomic_ref(stop).store(1);
    }
    running.get();
    if (claim.status == PB_ANSWERED) return claim;
    throw std::runtime_error(stop != 0 ? "it ran out of time"
                                       : std::string("it gave no answer. ") + message.data());
  }

 private:
  static std::string path_of(const PuzzleFacts& facts) {
    return plugin_folder() /
           (std::string(facts.name) + "-" + std::string(facts.default_strategy) + ".so");
  }

  const pb_plugin& plugin_;
  void* self_;
};

}  // namespace

Solutions find_solutions(const sudoku::Grid& grid) {
  const Puzzle& puzzle = sudoku::puzzle();
  sudoku::Grid witness{};
  const pb_claim claim = PluginSolver(puzzle.facts()).run(grid, witness);
  if (claim.count == 0) return {0, std::nullopt};
  if (const auto fault = puzzle.find_fault(sudoku::text_of(grid), sudoku::text_of(witness))) {
    throw std::runtime_error("its answer is wrong: " + *fault);
  }
  return {claim.count, witness};
}

}  // namespace puzzlebench::board
