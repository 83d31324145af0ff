// Propagation and depth-first search, one puzzle at a time in ordinary registers. Board applies
// singles and locked candidates, and search.hpp guesses. A count that grows large is made afresh by
// band_counter.hpp, which remembers what it has counted before. Grids other than 9x9 go to
// any_size.hpp.
//
// Source: a word for each digit and band, with tables that apply locked candidates to a whole word,
// is the design of JCZSolve, by Zhouyundong and others of the New Sudoku Players Forum.
#include <cassert>
#include <cstdint>

#include "core/sdk/strategy.hpp"
#include "strategies/sudoku/bitmask/any_size.hpp"
#include "strategies/sudoku/bitmask/band_counter.hpp"
#include "strategies/sudoku/bitmask/search.hpp"

namespace puzzlebench::sudoku::bitmask {
namespace {

// Remembering gains little below this count, which takes a few milliseconds to reach.
constexpr uint64_t most_to_visit = 10'000;

class Bitmask {
 public:
  static constexpr sdk::About about{.name = "bitmask",
                                    .family = "propagation",
                                    .formats = {classic_format, any_size_format},
                                    .counters = {"guesses", "contradictions"}};

  void solve(sdk::Job& job) {
    if (!is_classic(job.instance())) return any_size_.solve(job);
    Board board;
    board.load(job.instance());
    const bool may_remember = job.limit() > 4 * most_to_visit;
    const bool cut_short = search_.run(board, job, [&](const Board& solution) {
      if (const std::span<char> witness = job.add_solution(); !witness.empty()) {
        solution.write(witness);
      }
      return job.solutions() < (may_remember ? most_to_visit : job.limit());
    });
    if (!cut_short || job.done()) return;
    const uint64_t count = BandCounter(job, search_).count();
    if (job.stop_requested()) return;
    assert(count >= job.solutions());
    job.add_unwritten_solutions(count - job.solutions());
  }

 private:
  Search search_;
  AnySize any_size_;
};

}  // namespace
}  // namespace puzzlebench::sudoku::bitmask

PB_EXPORT_STRATEGY(puzzlebench::sudoku::bitmask::Bitmask)
