#include "runner/compare/paired_timer.hpp"

#include <algorithm>
#include <cmath>

namespace puzzlebench {
namespace {

// The method's figures in docs/regression-gate.md were measured with these. Reading a program's
// clocks takes far longer than reading a plugin's.
constexpr double plugin_slice_ns = 150e3, program_slice_ns = 2e6;

// A few quick instances say little of the rest, so a trial round is at most so many times the last.
constexpr double max_round_growth = 8;

}  // namespace

PairedTimer::PairedTimer(Sides<Stopwatch*> stopwatches, Instances sample,
                         std::chrono::nanoseconds sample_time)
    : stopwatches_(stopwatches), sample_(sample) {
  const auto all = static_cast<double>(sample.size());
  const auto wanted = [&] {
    return std::clamp(static_cast<double>(sample_time.count()) / cost_each_ns(), 1.0, all);
  };
  for (double size = std::floor(wanted());;) {
    timed_.assign(sample.begin(), sample.begin() + static_cast<ptrdiff_t>(size));
    instances_per_round_ = timed_.size();
    cut(timed_.size(), 1);
    for (Stopwatch* stopwatch : {stopwatches.baseline, stopwatches.candidate})
      stopwatch->calibrate(slices_);
    // Noise alone must not keep the trials going, but the whole corpus is worth one more.
    if (wanted() < 1.5 * size && (wanted() < all || size >= all)) break;
    size = std::min(std::ceil(wanted()), max_round_growth * size);
  }
  cut(timed_.size(), 1);
  stopwatches.baseline->share_warm_up(*stopwatches.candidate);
}

double PairedTimer::cost_each_ns() const {
  return std::max(stopwatches_.baseline->cost_each_ns(), stopwatches_.candidate->cost_each_ns());
}

void PairedTimer::add_suspects(const std::set<const SampledInstance*>& suspects,
                               size_t population) {
  if (suspects.empty()) return;
  timed_.clear();
  for (const SampledInstance* sampled : sample_) {
    if (timed_.size() < instances_per_round_ && !suspects.contains(sampled))
      timed_.push_back(sampled);
  }
  const size_t others = timed_.size();
  timed_.insert(timed_.end(), suspects.begin(), suspects.end());
  cut(others, static_cast<double>(population - suspects.size()) /
                  static_cast<double>(std::max<size_t>(others, 1)));
  instances_per_round_ = others == 0 ? suspects.size() : population;
}

// The first `weighted` instances have that weight.
void PairedTimer::cut(size_t weighted, double weight) {
  size_t size = 1;
  for (const Stopwatch* stopwatch : {stopwatches_.baseline, stopwatches_.candidate}) {
    const double slice_ns = stopwatch->is_program() ? program_slice_ns : plugin_slice_ns;
    size = std::max(size, stopwatch->needs_whole_batches()
                              ? max_chunk_instances
                              : static_cast<size_t>(slice_ns / cost_each_ns()));
  }
  size = std::min(
      {size, stopwatches_.baseline->max_slice_size(), stopwatches_.candidate->max_slice_size()});
  slices_ = slices_of(Instances(timed_).first(weighted), size);
  weights_.assign(slices_.size(), weight);
  std::ranges::copy(slices_of(Instances(timed_).subspan(weighted), size),
                    std::back_inserter(slices_));
  weights_.resize(slices_.size(), 1);
}

void PairedTimer::start_round(std::array<Side, 2> order) {
  for (const Side side : order) stopwatches_[side]->restart();
  stopwatches_[order.front()]->settle();  // A JVM has chores even while it waits for the other.
}

double PairedTimer::time_ns(Side side, size_t slice) {
  return weights_[slice] * stopwatches_[side]->time_ns(slices_[slice]);
}

double PairedTimer::spent_ns() const {
  return stopwatches_.baseline->spent_ns() + stopwatches_.candidate->spent_ns();
}

}  // namespace puzzlebench
