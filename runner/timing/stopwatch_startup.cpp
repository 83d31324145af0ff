// How a Stopwatch finds out what starting costs, and how a program can be timed.
#include <algorithm>

#include "results/times.hpp"
#include "runner/timing/stopwatch.hpp"

namespace puzzlebench {

// With no copies, the input is empty. A solver need not cope with either, so nothing is checked.
std::optional<double> Stopwatch::time_easiest(size_t copies) {
  const std::string& text = work_.easiest();
  if (text.empty() && copies > 0) return std::nullopt;
  const SampledInstance easiest{std::string(copies > 0 ? text : "")};
  const std::vector instances(std::max<size_t>(copies, 1), &easiest);
  const Execution& execution = execute(
      instances,
      has_easiest_ ? start_ns_ : instance_ns_ * static_cast<double>(work_.corpus().scan.instances));
  met_.clear();
  ready_ns_ = std::max(ready_ns_, static_cast<double>(execution.ready_ns));
  const Outcome outcome = execution.claims[0].outcome;
  const bool is_usable =
      execution.claims.reasons.empty() ||
      (copies == 0 && outcome != Outcome::timeout && outcome != Outcome::refused);
  return is_usable ? std::optional<double>(execution.measured.time_ns) : std::nullopt;
}

void Stopwatch::measure_start() {
  start_process();
  const std::optional<double> first_ns = time_easiest(1);
  has_easiest_ = first_ns.has_value();
  start_ns_ = first_ns.value_or(0);
  if (method_ == Method::less_startup) return choose_start_probe();
  if (!first_ns && is_program()) start_ns_ = time_easiest(0).value_or(0);
  if (!first_ns) return;
  const bool is_one_process = method_ == Method::in_one_process;
  const double again_ns =
      time_easiest(is_one_process ? 1 : 2).value_or(0) - (is_one_process ? 0 : *first_ns);
  start_ns_ -= std::clamp(again_ns, 0.0, start_ns_);
}

// An empty input may hang the program, or cost it an error message. It also misses what is built on
// first use, which two instances in a row tell from the work, if the program takes them.
void Stopwatch::choose_start_probe() {
  const double easiest_ns =
      has_easiest_ ? std::min(start_ns_, time_easiest(1).value_or(start_ns_)) : 0;
  std::optional<double> found_ns = probe_start(2);
  if (has_easiest_ && (!found_ns || *found_ns > easiest_ns)) {
    start_probe_ = StartProbe::easiest;
    found_ns = easiest_ns;
  } else if (has_easiest_ && easiest_ns > 1.25 * *found_ns + 1e6) {
    start_probe_ = StartProbe::pair;
    const std::optional<double> by_pair_ns = probe_start(1);
    if (by_pair_ns > 1.25 * *found_ns + 1e6) {
      found_ns = by_pair_ns;
    } else {
      start_probe_ = StartProbe::empty;
    }
  }
  starts_ns_.push_back(start_ns_ = found_ns.value_or(0));
}

std::optional<double> Stopwatch::probe_start(size_t times) {
  double total_ns = 0;
  for (size_t i = 0; i < times; ++i) {
    const std::optional<double> one_ns = time_easiest(start_probe_ == StartProbe::empty ? 0 : 1);
    if (!one_ns) return std::nullopt;
    total_ns += *one_ns;
    if (start_probe_ != StartProbe::pair) continue;
    alive_.batches = true;
    const std::optional<double> two_ns = time_easiest(2);
    alive_.batches = false;
    if (!two_ns) return std::nullopt;
    total_ns -= *two_ns - *one_ns;
  }
  return total_ns / static_cast<double>(times);
}

// One instance on a pipe that stays open shows it.
bool Stopwatch::answers_as_it_reads() {
  if (!strategy_.may_stay_alive || work_.holding_back.contains(index_)) return false;
  if (strategy_.may_be_silent && work_.may_have_unsolvable()) return false;
  alive_ = strategy_.kept_alive();
  start_process();
  const Instances pair = work_.unlike_pair();
  const auto answers_first = [&](size_t size) {
    return execute(pair.first(size), start_ns_ + 4 * instance_ns_).claims.reasons.empty();
  };
  const bool answers = work_.easiest().empty()
                           ? !pair.empty() && answers_first(1) && answers_first(2)
                           : has_easiest_ && time_easiest(1) && time_easiest(2);
  met_.clear();
  if (!answers) alive_ = strategy_;
  supervisor_.reset();
  return answers;
}

void Stopwatch::time_cold() {
  if (method_ == Method::less_startup) return;
  start_process();
  // Each slice of a program that buffers has a start.
  double total_ns =
      -start_ns_ * static_cast<double>(method_ == Method::by_difference ? slices_.size() : 1);
  // A start varies by more than a small corpus takes, so it is timed apart where that can be done.
  if (is_program() && method_ == Method::in_one_process && has_easiest_ && !work_.times_easiest()) {
    if (const std::optional<double> first_ns = time_easiest(1)) {
      starts_ns_.push_back(std::max(*first_ns - time_easiest(1).value_or(0), 0.0));
      start_ns_ = median_of(starts_ns_);
      total_ns = 0;
    }
  }
  for (const Instances slice : slices_)
    total_ns += static_cast<double>(execute_checked(slice)->measured.time_ns);
  cold_ns_.push_back(total_ns);
}

std::optional<double> Stopwatch::first_pass_work_ns() const {
  const double work_ns = first_pass_.work_ns(first_use_ns());
  const bool is_whole = first_pass_.instances == work_.corpus().scan.instances;
  return is_whole && work_ns > 0 ? std::optional(work_ns) : std::nullopt;
}

double Stopwatch::first_use_ns() const {
  if (method_ == Method::less_startup) return median_of(starts_ns_);
  if (cold_ns_.empty()) return start_ns_;
  return start_ns_ +
         std::max(median_of(cold_ns_) - instance_ns_ * static_cast<double>(calibrated_size_), 0.0);
}

}  // namespace puzzlebench
