#include "runner/timing/rounds.hpp"

#include <algorithm>
#include <list>
#include <unordered_map>

#include "runner/timing/stopwatch.hpp"

namespace puzzlebench {
namespace {

constexpr double budget_ns = 1e9;
constexpr size_t least_rounds = 3;

// A corpus that takes longer than this is timed by one pass. That is the first pass, and rounds on
// samples find how much of it was start-up.
constexpr double most_whole_round_ns = 350e6;
constexpr double sample_round_ns = 50e6;

// The first pass starts a program many times. Up to this long, a pass in one warm process is made.
constexpr double most_second_pass_ns = 6e9;

// Rounds stop early only once a rare pause has had its chance to show.
constexpr size_t least_tight_rounds = 6;
constexpr double least_tight_instances = 2000, least_tight_ns = 250e6;

// So many are enough for an interval within a tenth, and for rounds of a few microseconds.
constexpr size_t ample_rounds = 16;
constexpr double tiny_round_ns = 200e3;

class Rounds {
 public:
  Rounds(TimedWork& work, const Sample& sample, size_t strategy, const Tally& tally)
      : work_(work), sample_(sample), tally_(tally), record_{.strategy = strategy} {}

  // Does the next piece of work. False once there is none.
  bool step() try {
    if (!stopwatch_) return begin();
    play_round();
    if (wants_more()) return true;
    if (is_live_program() && latencies_ns_.empty()) clock_each();
    return false;
  } catch (const HeldBack&) {
    stopwatch_.reset();
    rounds_ns_.clear();
    latencies_ns_.clear();
    record_ = {.strategy = record_.strategy};
    return true;
  }

  TimingRecord& record() {
    if (!stopwatch_) return record_;
    record_.rounds = rounds_ns_.size();
    if (rounds_ns_.size() >= least_rounds) {
      record_.instance_ns = estimate_from_rounds_of(window_size_, rounds_ns_);
    } else if (!rounds_ns_.empty()) {
      const double subtracted_ns = is_live_program() ? 0 : stopwatch_->first_use_ns();
      record_.instance_ns = estimate_from_one_pass(
          rounds_ns_.front(), subtracted_ns / static_cast<double>(window_size_));
    }
    record_.is_difference = stopwatch_->method() != Stopwatch::Method::in_one_process;
    record_.startup_ns = stopwatch_->startup_ns();
    record_.first_use_ns = stopwatch_->first_use_ns();
    record_.starts_each = stopwatch_->method() == Stopwatch::Method::less_startup;
    return record_;
  }

  // Even a fresh process is far quicker than the first pass was, so only that pass can be trusted.
  bool remembers_answers() const { return remembers_answers_; }

  void keep_latencies() {
    SlowestInstances slowest;
    for (const SampledInstance* instance : sample_.shuffled()) {
      const auto found = latencies_ns_.find(instance);
      if (found == latencies_ns_.end()) continue;
      const TimedInstance timed{static_cast<uint64_t>(median_of(found->second)),
                                instance->origin.instance};
      slowest.add(timed);
      if (record_.latencies.size() < 2 * PairedTimes::capacity) record_.latencies.push_back(timed);
    }
    record_.slowest = slowest.slowest_first();
  }

 private:
  const Strategy& strategy() const { return work_.corpus().strategies[record_.strategy]; }
  bool is_live_program() const {
    return strategy().is_command && stopwatch_->method() == Stopwatch::Method::in_one_process;
  }

  bool begin() {
    const auto instances = static_cast<double>(tally_.instances);
    const auto pass_ns = static_cast<double>(tally_.time_ns);
    const auto starts = static_cast<double>(tally_.starts);
    stopwatch_.emplace(work_, record_.strategy,
                       FirstPass{tally_.instances, tally_.time_ns, tally_.starts});
    if (!fits_whole() && !is_worth_a_second_pass() && stopwatch_->has_found_startup()) {
      const bool is_slow = stopwatch_->instance_ns() > sample_round_ns;
      const bool is_settled = !strategy().is_command &&
                              starts * stopwatch_->first_use_ns() < pass_ns / 50 &&
                              !sample_.is_whole();
      if (is_slow || is_settled) return false;
    }
    calibrate();
    if (!record_.covers_corpus && fits_whole()) calibrate();  // It is far quicker once it is warm.
    const bool plays_once = !record_.covers_corpus && is_worth_a_second_pass();
    if (plays_once) play_second_pass();
    const double steady_ns = plays_once ? rounds_ns_.front() : stopwatch_->instance_ns();
    const double most_plausible_ns =
        2 * starts * stopwatch_->first_use_ns() + 10 * instances * steady_ns + 100e6;
    remembers_answers_ = record_.covers_corpus && pass_ns > most_plausible_ns;
    return !remembers_answers_ && !plays_once;
  }

  // A live program's instances would be clocked for the charts in any case.
  bool is_worth_a_second_pass() const {
    const auto pass_ns = static_cast<double>(tally_.time_ns);
    const double startups_ns = static_cast<double>(tally_.starts) * stopwatch_->first_use_ns();
    const bool is_blurred =
        stopwatch_->method() == Stopwatch::Method::by_difference && startups_ns > pass_ns / 20;
    return (is_live_program() || is_blurred) && sample_.is_whole() &&
           stopwatch_->cost_each_ns() * static_cast<double>(sample_.in_order().size()) <
               most_second_pass_ns;
  }

  void play_second_pass() {
    record_.covers_corpus = true;
    window_size_ = sample_.in_order().size();
    rounds_ns_.clear();
    time_window(slices_of(sample_.in_order(), stopwatch_->max_slice_size()));
    if (is_live_program() && latencies_ns_.empty()) clock_each();
  }

  bool fits_whole() const {
    return sample_.is_whole() &&
           stopwatch_->cost_each_ns() * static_cast<double>(sample_.in_order().size()) <
               most_whole_round_ns;
  }

  // A window is what one round times. Each has other instances, so the interval covers the luck of
  // the draw.
  void calibrate() {
    record_.covers_corpus = fits_whole();
    const Instances all = record_.covers_corpus ? sample_.in_order() : sample_.shuffled();
    const auto fitting = static_cast<size_t>(sample_round_ns / stopwatch_->cost_each_ns());
    window_size_ = record_.covers_corpus
                       ? all.size()
                       : std::max<size_t>(std::min(fitting, all.size() / least_rounds), 1);
    windows_.clear();
    for (size_t begin = 0; begin + window_size_ <= all.size(); begin += window_size_) {
      windows_.push_back(slices_of(all.subspan(begin, window_size_), stopwatch_->max_slice_size()));
    }
    const double last_round_ns = stopwatch_->calibrate(windows_.front());
    rounds_ns_.assign(1, last_round_ns / static_cast<double>(window_size_));
  }

  void play_round() {
    const size_t round = rounds_ns_.size();
    // One slow cold pass may have been chance, and would keep every warm-up long.
    const size_t cold_passes = stopwatch_->warms_up_slowly() ? 6 : 2;
    if (round <= cold_passes && stopwatch_->spent_ns() < budget_ns / 2) stopwatch_->time_cold();
    time_window(windows_[round % windows_.size()]);
    if (record_.covers_corpus)
      stopwatch_->note_steady(static_cast<double>(window_size_) * estimate_from(rounds_ns_).value);
  }

  void time_window(const std::vector<Instances>& slices) {
    stopwatch_->restart();
    double total_ns = 0;
    for (const Instances slice : slices) {
      total_ns += stopwatch_->time_ns(slice);
      // Sampled rounds would replace the first pass's times with fewer.
      if (!record_.covers_corpus || rounds_ns_.size() >= 7) continue;
      for (size_t i = 0; i < stopwatch_->latencies_ns().size(); ++i) {
        latencies_ns_[slice[i]].push_back(stopwatch_->latencies_ns()[i]);
      }
    }
    rounds_ns_.push_back(total_ns / static_cast<double>(window_size_));
  }

  bool wants_more() const {
    const size_t rounds = rounds_ns_.size();
    if (rounds < least_rounds) return true;
    const bool is_difference = stopwatch_->method() == Stopwatch::Method::by_difference;
    const Estimate estimate = estimate_from(rounds_ns_);
    // A program may spend the budget on starting, and three rounds seldom tell much.
    const bool is_vague = record_.covers_corpus && rounds < least_tight_rounds &&
                          estimate.high > 1.1 * estimate.value;
    const double budgets = is_vague ? 3 : is_difference ? 1.5 : 1;
    if (stopwatch_->spent_ns() > budgets * budget_ns) return false;
    if (!record_.covers_corpus && rounds == windows_.size()) return false;
    const auto size = static_cast<double>(window_size_);
    const bool has_seen_enough = size * static_cast<double>(rounds) >= least_tight_instances ||
                                 stopwatch_->spent_ns() > least_tight_ns;
    const bool is_tiny = !is_difference && estimate.value * size < tiny_round_ns;
    const bool is_fair = has_seen_enough && estimate.high < 1.1 * estimate.value;
    if (rounds >= ample_rounds && (is_tiny || is_fair)) return false;
    return rounds < least_tight_rounds || !has_seen_enough || !is_tight(estimate);
  }

  // A program is fed a whole slice at once, so its instances take a round of their own.
  void clock_each() {
    const auto fitting = static_cast<size_t>(most_whole_round_ns / stopwatch_->instance_ns()) + 1;
    const Instances all = sample_.shuffled();
    stopwatch_->restart();
    for (const Instances one :
         slices_of(all.first(std::min({all.size(), fitting, PairedTimes::capacity})), 1)) {
      latencies_ns_[one[0]] = {stopwatch_->time_ns(one)};
    }
  }

  TimedWork& work_;
  const Sample& sample_;
  const Tally& tally_;
  TimingRecord record_;
  std::optional<Stopwatch> stopwatch_;
  bool remembers_answers_ = false;
  size_t window_size_ = 0;
  std::vector<std::vector<Instances>> windows_;
  std::vector<double> rounds_ns_;  // For each instance.
  std::unordered_map<const SampledInstance*, std::vector<double>> latencies_ns_;
};

}  // namespace

std::vector<TimingRecord> play_rounds(
    TimedWork& work, const Sample& sample, const std::vector<Tally>& tallies,
    const std::function<std::string(const LateFailure&)>& on_failure) {
  std::list<Rounds> playing;
  for (size_t strategy = 0; strategy < tallies.size(); ++strategy) {
    if (tallies[strategy].answered_all())
      playing.emplace_back(work, sample, strategy, tallies[strategy]);
  }
  std::vector<TimingRecord> records;
  const auto is_over = [&](Rounds& rounds) {
    try {
      if (rounds.step()) return false;
      if (rounds.remembers_answers()) return true;
      rounds.keep_latencies();
      records.push_back(rounds.record());
    } catch (const LateFailure& late) {
      if (!is_failure(late.failure.outcome, work.corpus().strategies[late.strategy].may_time_out))
        return true;
      TimingRecord& record = records.emplace_back(TimingRecord{.strategy = late.strategy});
      record.late_failure = {late.failure.outcome, 1};
      record.late_finding = late.failure.finding;
      record.late_finding.reproducer = on_failure(late);
    }
    return true;
  };
  while (!playing.empty()) playing.remove_if(is_over);
  return records;
}

}  // namespace puzzlebench
