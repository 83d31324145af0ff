#include "runner/compare/paired_timer.hpp"

#include <algorithm>
#include <cmath>

namespace puzzlebench {
namespace {

// The gate's trials were made with these. Reading a program's clocks takes far longer than reading
// a plugin's.
constexpr double plugin_slice_ns = 150e3, program_slice_ns = 2e6;

// A few quick instances say little of the rest, so a trial round is at most so many times the last.
constexpr double max_round_growth = 8;

// One window has the steadier statistic, which is worth rounds of so many sample times.
constexpr double most_for_one_window = 2;

}  // namespace

PairedTimer::PairedTimer(Sides<Stopwatch*> stopwatches, Instances sample,
                         std::chrono::nanoseconds sample_time)
    : stopwatches_(stopwatches), sample_(sample) {
  const auto all = static_cast<double>(sample.size());
  const auto wanted = [&] {
    const double fitting = static_cast<double>(sample_time.count()) / cost_each_ns();
    return most_for_one_window * fitting >= all ? all : std::max(fitting, 1.0);
  };
  for (double size = std::floor(wanted());;) {
    const std::vector<Instances> trial = cut(sample.first(static_cast<size_t>(size)));
    for (Stopwatch* stopwatch : {stopwatches.baseline, stopwatches.candidate})
      stopwatch->calibrate(trial);
    // Noise alone must not keep the trials going, but the whole corpus is worth one more.
    if (wanted() < 1.5 * size && (wanted() < all || size >= all)) break;
    size = std::min(std::ceil(wanted()), max_round_growth * size);
  }
  windows_.resize(std::min(static_cast<size_t>(std::lround(all / wanted())), max_windows));
  for (size_t window = 0; window < windows_.size(); ++window) {
    windows_[window] =
        cut(sample.subspan(start_of(window), start_of(window + 1) - start_of(window)));
  }
  stopwatches.baseline->share_warm_up(*stopwatches.candidate);
}

size_t PairedTimer::instances_timed(size_t rounds) const {
  return start_of(std::min(rounds, windows_.size()));
}

double PairedTimer::instances_per_round(size_t rounds) const {
  return static_cast<double>(instances_timed(rounds)) /
         static_cast<double>(std::min(rounds, windows_.size()));
}

double PairedTimer::cost_each_ns() const {
  return std::max(stopwatches_.baseline->cost_each_ns(), stopwatches_.candidate->cost_each_ns());
}

std::vector<Instances> PairedTimer::cut(Instances window) const {
  size_t size = 1;
  for (const Stopwatch* stopwatch : {stopwatches_.baseline, stopwatches_.candidate}) {
    const double slice_ns = stopwatch->is_program() ? program_slice_ns : plugin_slice_ns;
    size = std::max(size, stopwatch->needs_whole_batches()
                              ? max_chunk_instances
                              : static_cast<size_t>(slice_ns / cost_each_ns()));
  }
  return slices_of(window, std::min({size, stopwatches_.baseline->max_slice_size(),
                                     stopwatches_.candidate->max_slice_size()}));
}

void PairedTimer::start_round(std::array<Side, 2> order) {
  on_round();
  for (const Side side : order) stopwatches_[side]->restart();
  stopwatches_[order.front()]->settle();  // A JVM has chores even while it waits for the other.
}

double PairedTimer::time_ns(Side side, size_t window, size_t slice) {
  return stopwatches_[side]->time_ns(windows_[window][slice]);
}

double PairedTimer::spent_ns() const {
  return stopwatches_.baseline->spent_ns() + stopwatches_.candidate->spent_ns();
}

std::optional<double> PairedTimer::first_pass_ratio() const {
  const std::optional<double> baseline_ns = stopwatches_.baseline->first_pass_work_ns();
  const std::optional<double> candidate_ns = stopwatches_.candidate->first_pass_work_ns();
  if (!baseline_ns || !candidate_ns) return std::nullopt;
  return *candidate_ns / *baseline_ns;
}

}  // namespace puzzlebench
