#include "runner/timing/stopwatch.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "results/times.hpp"

namespace puzzlebench {
namespace {

using std::chrono::nanoseconds;

// The longest warm-up. A JIT compiler needs about ten times what its machine takes to start.
constexpr double least_long_warm_up_ns = 100e6, most_warm_up_ns = 400e6;
constexpr size_t max_plugin_warm_up = 2048, max_program_warm_up = 65'536;

// The shortest. It fills the caches, and pays for whatever is built on first use.
constexpr double short_warm_up_ns = 200e3;

// A live program that is slower gets one instance at a time. That costs it some tens of
// microseconds.
constexpr double least_alone_ns = 2e6;

// Without a first pass, it is safer to begin with too few instances than with too many.
constexpr double unknown_instance_ns = 25e6;

// What the harness adds to the wait, roughly.
constexpr double worker_ns = 2.5e6, request_ns = 100e3, handling_ns = 150;

nanoseconds as_duration(double time_ns) { return nanoseconds(std::llround(time_ns)); }

}  // namespace

std::vector<Instances> slices_of(Instances instances, size_t slice_size) {
  std::vector<Instances> slices;
  while (!instances.empty()) {
    size_t size = 0;
    for (size_t bytes = 0;
         size < std::min(slice_size, instances.size()) && bytes < max_chunk_bytes;) {
      bytes += instances[size++]->text.size();
    }
    slices.push_back(instances.first(size));
    instances = instances.subspan(size);
  }
  return slices;
}

Stopwatch::Stopwatch(TimedWork& work, size_t strategy, FirstPass first_pass)
    : work_(work),
      index_(strategy),
      strategy_(work.corpus().strategies[strategy]),
      first_pass_(first_pass),
      alive_(strategy_),
      instance_ns_(first_pass.instances > 0 ? std::max(first_pass.work_ns(0), 1.0)
                                            : unknown_instance_ns) {
  if (strategy_.is_command) {
    const bool takes_many = strategy_.batches && work.corpus().settings.chunk_instances != 1;
    method_ = takes_many ? Method::by_difference : Method::less_startup;
    alive_.batches = takes_many;
  }
  measure_start();
  if (first_pass.instances > 0)
    instance_ns_ = std::max(first_pass.work_ns(start_ns_), instance_ns_ / 100);
  if (method_ == Method::by_difference && answers_as_it_reads()) method_ = Method::in_one_process;
}

// A program that buffers gets the warm-up in the same batch.
size_t Stopwatch::max_slice_size() const {
  const size_t batch = work_.corpus().settings.chunk_instances.value_or(max_chunk_instances);
  return method_ == Method::by_difference ? batch - batch / 2 : batch;
}

void Stopwatch::start_process() {
  Limits limits = work_.corpus().settings.limits.for_worker();
  if (strategy_.is_command) limits.look_interval = std::chrono::milliseconds(2);
  met_.clear();
  primer_ = nullptr;
  if (supervisor_ && alive_.starts_processes) return;
  supervisor_.emplace(alive_, work_.executors_for(alive_), limits);
  spent_ns_ += worker_ns;
}

// The limit is long enough for a silent batch, which would be timed in parts if it overran.
const Execution& Stopwatch::execute(Instances instances, double expected_ns) {
  if (alive_.starts_processes) met_.clear();
  met_.insert(met_.end(), instances.begin(), instances.end());
  work_.load(instances);
  supervisor_->set_time_limit(as_duration(4 * expected_ns + 100e6));
  FailureBudget budget{.timeouts = 1, .crashes = 1};
  const Execution& execution = supervisor_->execute(instances.size(), budget);
  spent_ns_ += static_cast<double>(execution.ready_ns + execution.measured.wall_ns) + request_ns +
               handling_ns * static_cast<double>(instances.size());
  return execution;
}

// Null if an isomorph was too hard or was refused. That only ends the warm-up before it.
const Execution* Stopwatch::execute_checked(Instances instances) {
  const double expected_ns = start_ns_ + instance_ns_ * static_cast<double>(instances.size());
  const auto limit_ns = static_cast<double>(work_.corpus().settings.limits.time.count());
  const bool is_warm_up = instances.back()->is_isomorph;
  const Execution& execution =
      execute(instances, is_warm_up ? expected_ns : expected_ns + limit_ns / 4);
  Claims claims = execution.claims;
  work_.check(index_, claims);
  if (claims.reasons.empty()) return &execution;

  const auto& [index, reason] = *claims.reasons.begin();
  const SampledInstance& culprit = *instances[index];
  const Outcome outcome = claims[index].outcome;
  if (culprit.is_isomorph && (outcome == Outcome::timeout || outcome == Outcome::refused)) {
    const Instances warm_up = work_.warm_up(warm_up_size_);
    warm_up_size_ = max_warm_up_size_ = std::ranges::find(warm_up, &culprit) - warm_up.begin();
    has_met_hard_isomorph_ = true;
    return nullptr;
  }
  if (is_program() && !alive_.starts_processes && claims[index].slots == nullptr &&
      (outcome == Outcome::timeout || outcome == Outcome::wrong)) {
    work_.holding_back.insert(index_);
    throw HeldBack();
  }
  LateFailure late;
  late.strategy = index_;
  late.failure = {outcome, culprit.origin};
  late.failure.finding.reason =
      reason + (culprit.is_isomorph ? ", on an isomorph while warming up" : ", while being timed");
  late.instance = culprit.text;
  late.log = execution.origin_of(index).log;
  late.claim = claims[index];
  for (const SampledInstance* given : instances) late.batch.add(given->text);
  for (const SampledInstance* met : met_) late.sequence.add(met->text);
  throw late;  // NOLINT(misc-throw-by-value-catch-by-reference): it has many members to set
}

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
  instance_ns_ = std::max(cold_ns_[0], (cold_ns_[0] + start_ns_) / 100) / size;
  // Our own wait for a core is taken off a program's time, even where it fell within the program's
  // sleep. That cannot happen with one instance at a time.
  clocks_each_ = is_program() && method_ == Method::in_one_process &&
                 (typical_ns() > least_alone_ns || sleeps());
  const double round_ns =
      method_ == Method::in_one_process ? warm_one_process() : warm_by_difference();
  max_warm_up_size_ = warm_up_size_;
  choose_warm_up();
  if (method_ == Method::by_difference) halve_warm_up();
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

double Stopwatch::time_slices() {
  double total_ns = 0;
  for (const Instances slice : slices_) total_ns += time_ns(slice);
  return total_ns;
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
  spent_ns_ += static_cast<double>(nanoseconds(std::chrono::steady_clock::now() - start).count());
  const std::vector<const SampledInstance*> met = met_;
  time_easiest(1);
  met_ = met;
}

double Stopwatch::time_ns(Instances slice) {
  latencies_ns_ = {};
  if (method_ == Method::by_difference) return time_by_difference(slice);
  if (method_ == Method::less_startup) return time_less_startup(slice);
  if (!clocks_each_) return time_in_one_process(slice);
  each_ns_.clear();
  double total_ns = 0;
  for (const Instances one : slices_of(slice, 1)) {
    const double one_ns = time_in_one_process(one);
    each_ns_.push_back(static_cast<float>(one_ns));
    total_ns += one_ns;
  }
  latencies_ns_ = each_ns_;
  return total_ns;
}

double Stopwatch::time_in_one_process(Instances slice) {
  if (std::ranges::find(slice, primer_) == slice.end())
    return static_cast<double>(time(slice).time_ns);
  std::vector rest(slice.begin(), slice.end());
  std::erase(rest, primer_);
  return primer_ns_ + (rest.empty() ? 0 : static_cast<double>(time(rest).time_ns));
}

// A worker that has just woken finds its core cold, which a batch of microseconds would feel. So
// isomorphs go first, in the same request.
Instances Stopwatch::run_up_for(Instances slice) {
  const bool is_brief = instance_ns_ * static_cast<double>(slice.size()) < short_warm_up_ns;
  if (is_program() || !needs_whole_batches() || !is_brief) return {};
  const size_t room = std::min<size_t>(strategy_.max_batch(), max_slice_size());
  return work_.warm_up(std::min(warm_up_size_, room - std::min(room, slice.size())));
}

Cost Stopwatch::time(Instances slice) {
  assert(method_ == Method::in_one_process);
  const Instances run_up = run_up_for(slice);
  std::vector all(run_up.begin(), run_up.end());
  all.insert(all.end(), slice.begin(), slice.end());
  supervisor_->set_run_up(run_up.size());
  const Execution* const execution = execute_checked(all);
  supervisor_->set_run_up(0);
  if (execution == nullptr) {
    restart();
    return time(slice);
  }
  const ChunkResult& measured = execution->measured;
  latencies_ns_ = execution->latencies_ns;
  Cost cost{measured.wall_ns, measured.cpu_ns, measured.time_ns};
  std::ranges::copy(measured.counters, cost.counters.begin());
  return cost;
}

double Stopwatch::time_by_difference(Instances slice) {
  const size_t room =
      work_.corpus().settings.chunk_instances.value_or(max_chunk_instances) - slice.size();
  const Instances warm_up = work_.warm_up(std::min(warm_up_size_, room));
  if (warm_up.empty()) {
    // One figure for every round would put the same error into all, and the interval would miss it.
    const bool probes = !has_easiest_ && start_ns_ > 0;
    const double start_ns = probes ? time_easiest(0).value_or(start_ns_) : start_ns_;
    return static_cast<double>(execute_checked(slice)->measured.time_ns) - start_ns;
  }
  std::vector both(warm_up.begin(), warm_up.end());
  both.insert(both.end(), slice.begin(), slice.end());
  double difference_ns = 0;
  swaps_order_ = !swaps_order_;
  for (const bool is_both : {swaps_order_, !swaps_order_}) {
    const Execution* const execution = execute_checked(is_both ? Instances(both) : warm_up);
    if (execution == nullptr) return time_by_difference(slice);
    difference_ns += (is_both ? 1 : -1) * static_cast<double>(execution->measured.time_ns);
  }
  return difference_ns;
}

double Stopwatch::time_less_startup(Instances slice) {
  const auto total_ns = static_cast<double>(execute_checked(slice)->measured.time_ns);
  if (const auto start_ns = probe_start(std::min<size_t>(slice.size(), 8)))
    starts_ns_.push_back(*start_ns);
  return total_ns - starts_ns_.back() * static_cast<double>(slice.size());
}

double Stopwatch::first_use_ns() const {
  if (method_ == Method::less_startup) return median_of(starts_ns_);
  if (cold_ns_.empty()) return start_ns_;
  return start_ns_ +
         std::max(median_of(cold_ns_) - instance_ns_ * static_cast<double>(calibrated_size_), 0.0);
}

}  // namespace puzzlebench
