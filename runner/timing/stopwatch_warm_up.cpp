// How a Stopwatch chooses a warm-up, and brings a fresh process to its steady state.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "runner/timing/stopwatch.hpp"

namespace puzzlebench {
namespace {

// The longest warm-up. A JIT compiler needs about ten times what its machine takes to start.
constexpr double least_long_warm_up_ns = 100e6, most_warm_up_ns = 400e6;
constexpr size_t max_plugin_warm_up = 2048, max_program_warm_up = 65'536;

// The shortest. It fills the caches, and pays for whatever is built on first use.
constexpr double short_warm_up_ns = 200e3;

// A live program that is slower gets one instance at a time. That costs it some tens of
// microseconds.
constexpr double least_alone_ns = 2e6;

}  // namespace

double Stopwatch::calibrate(std::span<const Instances> slices) {
  slices_.assign(slices.begin(), slices.end());
  calibrated_size_ = 0;
  for (const Instances slice : slices) calibrated_size_ += slice.size();
  const auto size = static_cast<double>(calibrated_size_);
  cold_ns_.clear();
  if (method_ == Method::less_startup) {
    restart();
    return note_round(time_slices());
  }
  time_cold();
  instance_ns_ = std::max({cold_ns_[0], start_ns_ / 100, size}) / size;
  // Our own wait for a core is taken off a program's time, even where it fell within the program's
  // sleep. That cannot happen with one instance at a time.
  clocks_each_ = is_program() && method_ == Method::in_one_process &&
                 (typical_ns() > least_alone_ns || sleeps());
  has_run_up_ = instance_ns_ * size < 10 * short_warm_up_ns;  // It may be far quicker once warm.
  const double round_ns =
      method_ == Method::in_one_process ? warm_one_process() : warm_by_difference();
  max_warm_up_size_ = warm_up_size_;
  choose_warm_up();
  if (method_ == Method::by_difference) halve_warm_up();
  has_run_up_ = instance_ns_ * size < short_warm_up_ns;
  return round_ns;
}

// One answer may mislead either way.
bool Stopwatch::sleeps() {
  const Instances isomorphs = work_.warm_up(has_met_hard_isomorph_ ? 0 : 7);
  warm_up_size_ = isomorphs.size();
  size_t slept = 0;
  for (const Instances one : slices_of(isomorphs, 1)) {
    const Execution* const execution = execute_checked(one);
    if (execution == nullptr) return false;
    if (4 * execution->measured.time_ns > 5 * execution->measured.cpu_ns) ++slept;
  }
  return 2 * slept > isomorphs.size();
}

// How many isomorphs are worth the longest warm-up at that pace. A program whose time is still
// falling may be compiling, and gets twice as long.
size_t Stopwatch::long_warm_up_size(double each_ns, bool is_falling) const {
  const double long_ns = is_program()
                             ? std::clamp(10 * start_ns_, least_long_warm_up_ns, most_warm_up_ns)
                             : least_long_warm_up_ns;
  const size_t most = has_met_hard_isomorph_ ? max_warm_up_size_
                      : is_program()         ? max_program_warm_up
                                             : max_plugin_warm_up;
  const double size = (is_falling && is_program() ? 2 : 1) * long_ns / std::max(each_ns, 1.0) + 1;
  return static_cast<size_t>(std::min(size, static_cast<double>(most)));
}

// Isomorphs may be far slower or quicker than their models, so they are given in growing pieces,
// whose pace says how many more are needed. Returns the time of a round in that process.
double Stopwatch::warm_one_process() {
  start_process();
  double taken_ns = -start_ns_;
  double pace_ns = typical_ns();  // Of the last piece, which a compilation may have struck.
  double before_ns = pace_ns;
  warm_up_size_ = 0;
  while (taken_ns < 3 * most_warm_up_ns) {
    const size_t done = warm_up_size_;
    const size_t wanted =
        long_warm_up_size(std::min(before_ns, pace_ns), pace_ns < 0.8 * before_ns);
    if (done > 0 && 4 * wanted < 5 * done + 4) break;
    const Instances piece =
        work_.warm_up(std::min(wanted, std::max(2 * done, wanted / 16 + 1))).subspan(done);
    if (piece.empty()) break;
    warm_up_size_ += piece.size();
    const std::optional<double> piece_ns = warm_up_on(piece);
    if (!piece_ns) break;
    taken_ns += *piece_ns;
    before_ns = pace_ns;
    if (done > 0) pace_ns = *piece_ns / static_cast<double>(piece.size());
  }
  warm_up_size_ == 0 || has_met_hard_isomorph_ ? restart() : settle();
  return note_round(time_slices());
}

// As the solver turns out quicker, more instances fit the warm-up. Returns the last round's time.
double Stopwatch::warm_by_difference() {
  double round_ns = 0;
  warm_up_size_ = 0;
  for (double before_ns = 0; before_ns == 0 || !has_met_hard_isomorph_;) {
    const bool is_falling = instance_ns_ < 0.9 * before_ns;
    const size_t wanted =
        std::max(long_warm_up_size(typical_ns(), false),
                 std::min(long_warm_up_size(typical_ns(), is_falling), 2 * warm_up_size_));
    if (before_ns > 0 && 2 * wanted <= 3 * warm_up_size_) break;
    warm_up_size_ = wanted;
    before_ns = instance_ns_;
    restart();
    round_ns = time_slices();
    note_round(std::min(round_ns, 2 * instance_ns_ * static_cast<double>(calibrated_size_)));
  }
  return round_ns;
}

double Stopwatch::note_round(double total_ns) {
  if (total_ns > 0) instance_ns_ = total_ns / static_cast<double>(calibrated_size_);
  return total_ns;
}

// A difference drowns in a long warm-up. So halves of it are dropped for as long as they took no
// more for each instance than the last half did.
void Stopwatch::halve_warm_up() {
  const auto time_of = [&](size_t size) {
    const Execution* const execution = execute_checked(work_.warm_up(size));
    return execution != nullptr ? static_cast<double>(execution->measured.time_ns) : 0;
  };
  size_t size = work_.warm_up(std::min(warm_up_size_, max_slice_size())).size();
  if (size < 2 * slices_.front().size()) return;
  double total_ns = time_of(size);
  for (double warm_ns = 0; size >= 16 && !has_met_hard_isomorph_; size /= 2) {
    const double half_ns = time_of(size / 2);
    const size_t dropped = size - size / 2;
    const double each_ns =
        (std::exchange(total_ns, half_ns) - half_ns) / static_cast<double>(dropped);
    if (warm_ns == 0) warm_ns = std::min(each_ns, 1.5 * instance_ns_);
    if (each_ns > 1.25 * warm_ns) break;
  }
  warm_up_size_ = max_warm_up_size_ = std::min(size, max_warm_up_size_);
}

void Stopwatch::note_steady(double total_ns) {
  note_round(total_ns);
  if (!cold_ns_.empty()) choose_warm_up();
}

// What a fresh process loses after its first instance shows how slowly it warms up.
void Stopwatch::choose_warm_up() {
  constexpr double noise = 0.02;
  const double steady_ns = instance_ns_ * static_cast<double>(calibrated_size_);
  const double gradual_ns = std::ranges::min(cold_ns_) - (1 + noise) * steady_ns;
  const double wanted_ns = std::max(20 * gradual_ns, short_warm_up_ns);
  // A solver that takes batches may have another way for small ones.
  size_t least = needs_whole_batches() && !is_program() ? slices_.front().size() : 1;
  // A slow one gains nothing from warm caches, and the easiest instance can see to its start.
  constexpr double slow_ns = 20e6;
  if (typical_ns() > slow_ns && has_easiest_ && method_ == Method::in_one_process) least = 0;
  warm_up_size_ =
      std::min(std::max(static_cast<size_t>(std::min(wanted_ns / typical_ns(), 1e9)), least),
               max_warm_up_size_);
}

void Stopwatch::share_warm_up(Stopwatch& other) {
  // One slow cold pass may have been chance, and would keep the warm-up of every round long.
  constexpr size_t most_cold_passes = 3;
  for (Stopwatch* one : {this, &other}) {
    while (!one->cold_ns_.empty() && one->cold_ns_.size() < most_cold_passes &&
           2 * one->warm_up_size_ > one->calibrated_size_) {
      one->time_cold();
      one->choose_warm_up();
    }
  }
  clocks_each_ = other.clocks_each_ = clocks_each_ && other.clocks_each_;
  has_run_up_ = other.has_run_up_ = has_run_up_ || other.has_run_up_;
  const size_t longer = std::max(warm_up_size_, other.warm_up_size_);
  for (Stopwatch* one : {this, &other}) {
    // One that is far slower, or met a hard isomorph, keeps its own.
    const bool is_affordable =
        static_cast<double>(longer) * one->typical_ns() < 4 * most_warm_up_ns;
    one->restarts_ = 0;
    if (is_affordable && !one->has_met_hard_isomorph_) one->warm_up_size_ = longer;
  }
}

// A few instances may be far easier or harder than the rest. The first pass has met them all, but
// a solver that warms up slowly lost more in it than those few show.
double Stopwatch::typical_ns() const {
  constexpr size_t few = 100;
  constexpr double most_unseen = 5;
  if (calibrated_size_ >= few || first_pass_.instances <= calibrated_size_) return instance_ns_;
  const double most_lost_ns = 1.25 * start_ns_ + most_unseen * (first_use_ns() - start_ns_);
  return std::clamp(instance_ns_, first_pass_.work_ns(std::max(most_lost_ns, 0.0)),
                    std::max(first_pass_.work_ns(0), 1.0));
}

double Stopwatch::cost_each_ns() const {
  return typical_ns() + (method_ == Method::less_startup ? first_use_ns() : 0);
}

// A compiler's work falls at the same instances in every process, and would pass for their cost. So
// the length of a program's warm-up varies, in the same way for both sides of a comparison.
void Stopwatch::restart() {
  const double part = std::fmod(static_cast<double>(restarts_++) * std::numbers::phi, 1) / 4;
  for (bool is_warm = false; !is_warm;) {
    start_process();
    if (method_ != Method::in_one_process) return;
    const auto left_out =
        static_cast<size_t>(is_program() ? part * static_cast<double>(warm_up_size_) : 0);
    const Instances warm_up = work_.warm_up(warm_up_size_ - left_out);
    if (warm_up.empty()) prime();
    is_warm = warm_up_on(warm_up).has_value();
  }
  settle();
}

// Empty if the process was lost to a hard isomorph.
std::optional<double> Stopwatch::warm_up_on(Instances isomorphs) {
  double total_ns = 0;
  for (const Instances slice : slices_of(isomorphs, max_slice_size())) {
    const Execution* const execution = execute_checked(slice);
    if (execution == nullptr) return std::nullopt;
    total_ns += static_cast<double>(execution->measured.time_ns);
  }
  return total_ns;
}

// Only an answer shows that a program's start is over. If that has to be to a timed instance, the
// instance is timed first in a process of its own, which another one has primed.
void Stopwatch::prime() {
  const Instances pair = work_.unlike_pair();
  if (has_easiest_ && (!work_.times_easiest() || pair.empty())) {
    time_easiest(1);
    return;
  }
  if (!is_program() || pair.empty()) return;
  execute_checked(pair.last(1));
  primer_ns_ = static_cast<double>(time(pair.first(1)).time_ns);
  start_process();
  execute_checked(pair.first(1));
  primer_ = pair.front();
}

// It may still be compiling. All of that is charged to its next call, so one more is made.
void Stopwatch::settle() {
  if (!is_program() || method_ != Method::in_one_process || !has_easiest_ || is_never_idle_ ||
      static_cast<double>(warm_up_size_) * instance_ns_ < least_long_warm_up_ns / 2) {
    return;
  }
  const auto start = std::chrono::steady_clock::now();
  is_never_idle_ = !supervisor_->await_idle(std::chrono::seconds(2));
  spent_ns_ += static_cast<double>(
      std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count());
  const std::vector<const SampledInstance*> met = met_;
  time_easiest(1);
  met_ = met;
}

// A worker that has just woken finds its core cold, which a batch of microseconds would feel. So
// isomorphs go first, in the same request.
Instances Stopwatch::run_up_for(Instances slice) {
  if (is_program() || !needs_whole_batches() || !has_run_up_) return {};
  const size_t room = std::min<size_t>(strategy_.max_batch(), max_slice_size());
  return work_.warm_up(std::min(warm_up_size_, room - std::min(room, slice.size())));
}

}  // namespace puzzlebench
