// The one timer. It gives the cost of some instances to one strategy in steady state: in a process
// that is warm, but has not met them. How depends on the strategy:
//
//   in_one_process   A plugin, or a program that answers as it reads, is warmed up on isomorphs and
//                    then given the instances.
//   by_difference    A program that buffers is run on the warm-up, and on that and the instances.
//   less_startup     A program that takes one instance has its time for none subtracted.
//
// Start-up is what the same instances cost a fresh process beyond that.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "runner/timing/timed_work.hpp"

namespace puzzlebench {

// Cuts instances into consecutive slices, each of which fits one request to a worker.
std::vector<Instances> slices_of(Instances instances, size_t slice_size);

// What some instances took when they were judged, and in how many processes. There may be none.
struct FirstPass {
  uint64_t instances, time_ns, starts;

  // For each instance, if each process lost so much to its start-up. Zero without instances.
  double work_ns(double startup_ns) const {
    return (static_cast<double>(time_ns) - static_cast<double>(starts) * startup_ns) /
           static_cast<double>(std::max<uint64_t>(instances, 1));
  }
};

// Its members throw LateFailure and HeldBack.
class Stopwatch {
 public:
  enum class Method { in_one_process, by_difference, less_startup };

  // `strategy` is a position among those of the work's corpus. Finds the method, and a first figure
  // for start-up.
  Stopwatch(TimedWork& work, size_t strategy, FirstPass first_pass);

  Method method() const { return method_; }
  bool is_program() const { return strategy_.is_command; }

  // With smaller slices, we would time little but the cost of a call.
  bool needs_whole_batches() const {
    return is_program() ? method_ == Method::by_difference : strategy_.max_batch() > 1;
  }
  size_t max_slice_size() const;

  // Times a fresh process on the slices, and then one that has had the longest warm-up. Returns the
  // last time, which is as good as a round's.
  double calibrate(std::span<const Instances> slices);

  // Times another fresh process on those slices.
  void time_cold();
  bool warms_up_slowly() const { return warm_up_size_ > calibrated_size_; }

  // Begins a round, in which each instance may be timed once.
  void restart();

  // Keeps what a program has done in the background so far out of its next time. restart() does
  // too.
  void settle();

  Cost time(Instances slice);
  double time_ns(Instances slice);  // A difference may be below zero.

  // Of each instance of the last slice, if they were taken one at a time.
  std::span<const float> latencies_ns() const { return latencies_ns_; }

  // Tells the stopwatch a better figure for the slices that it was calibrated on.
  void note_steady(double total_ns);

  // Gives both the longer of their warm-ups, so that their times differ in nothing else.
  void share_warm_up(Stopwatch& other);

  double instance_ns() const { return instance_ns_; }

  // For each instance, less start-up. Nothing if that pass has no time for some, or left no work.
  std::optional<double> first_pass_work_ns() const;

  // The best guess for the whole corpus. With start-up, if each instance has one.
  double cost_each_ns() const;

  double startup_ns() const { return ready_ns_ + first_use_ns(); }
  double first_use_ns() const;
  bool has_found_startup() const { return has_easiest_; }

  // About how long all this has kept its user waiting.
  double spent_ns() const { return spent_ns_; }

 private:
  void start_process();
  const Execution& execute(Instances instances, double expected_ns);
  const Execution* execute_checked(Instances instances);
  double time_in_one_process(Instances slice);
  double time_by_difference(Instances slice);
  double time_less_startup(Instances slice);
  double time_slices();

  // In stopwatch_startup.cpp:
  std::optional<double> time_easiest(size_t copies);
  void measure_start();
  void choose_start_probe();
  std::optional<double> probe_start(size_t times);
  bool answers_as_it_reads();

  // In stopwatch_warm_up.cpp:
  bool sleeps();
  double typical_ns() const;
  size_t long_warm_up_size(double each_ns, bool is_falling) const;
  double warm_one_process();
  double warm_by_difference();
  double note_round(double total_ns);
  void choose_warm_up();
  void halve_warm_up();
  std::optional<double> warm_up_on(Instances isomorphs);
  void prime();
  Instances run_up_for(Instances slice);

  TimedWork& work_;
  size_t index_;
  const Strategy& strategy_;
  FirstPass first_pass_;
  Strategy alive_;  // The strategy as it is run.
  Method method_ = Method::in_one_process;
  std::optional<Supervisor> supervisor_;
  std::vector<const SampledInstance*> met_;  // By its present process.
  std::span<const float> latencies_ns_;

  bool has_easiest_ = false;
  enum class StartProbe { empty, easiest, pair } start_probe_ = StartProbe::empty;
  std::vector<double> starts_ns_;
  double ready_ns_ = 0, start_ns_ = 0;  // Before any instance, and with the first.
  double instance_ns_;
  std::vector<Instances> slices_;
  size_t calibrated_size_ = 0;
  std::vector<double> cold_ns_;  // What the slices took fresh processes, less their start.
  size_t warm_up_size_ = 0;
  size_t max_warm_up_size_ = 0;
  size_t restarts_ = 0;
  const SampledInstance* primer_ = nullptr;  // A timed instance that the present process has met.
  double primer_ns_ = 0;
  bool clocks_each_ = false;  // A live program gets one instance at a time.
  std::vector<float> each_ns_;
  bool has_run_up_ = false;
  bool is_never_idle_ = false;
  bool has_met_hard_isomorph_ = false;  // Then the warm-up ends before that.
  bool swaps_order_ = false;
  double spent_ns_ = 0;
};

}  // namespace puzzlebench
