// What the stopwatches of one corpus share: instances to warm up on, and the checking of answers.
#pragma once

#include <deque>
#include <functional>
#include <set>
#include <string>
#include <unordered_set>

#include "runner/timing/sample.hpp"

namespace puzzlebench {

// Thrown when a strategy fails while it is being timed.
struct LateFailure : std::exception {
  size_t strategy;  // A position among the corpus's strategies.
  Failure failure;
  std::string instance, log;
  Claim claim;                   // Its witnesses last as long as the stopwatch does.
  InstanceList batch, sequence;  // What its process had been given last, and in all.
};

// Thrown when a program that seemed to answer as it reads has held an answer back. The timing has
// to begin again, and will then not keep it alive.
struct HeldBack : std::exception {};

class TimedWork {
 public:
  // Both outlive this. `timed` holds all that will be timed, in random order.
  TimedWork(const Corpus& corpus, Instances timed);

  const Corpus& corpus() const { return corpus_; }

  // An instance of their kind that takes next to no work; empty if the puzzle has none.
  const std::string& easiest() const { return easiest_; }
  bool times_easiest() const { return times_easiest_; }  // It is among the timed instances.
  Instances unlike_pair() const {
    return unlike_pair_;
  }  // Two that are timed; none if all are alike.
  bool may_have_unsolvable() const;

  // Isomorphs, none of which is timed. There may be fewer than are wanted, or none.
  Instances warm_up(size_t wanted);

  // Lays the instances out for workers.
  SharedInput& input() { return input_; }
  void load(Instances instances);

  // Judges claims on what was loaded last, and throws InputError if the strategy has changed.
  void check(size_t strategy, Claims& claims);

  // Makes a strategy's workers. A test puts fakes in their place.
  std::function<ExecutorMaker(const Strategy&)> executors_for;

  std::set<size_t> holding_back;  // The strategies that have done so.

 private:
  const Corpus& corpus_;
  Instances timed_;
  std::string easiest_;
  bool times_easiest_;
  std::unordered_set<std::string_view> timed_texts_;
  std::deque<SampledInstance> isomorphs_;
  std::vector<const SampledInstance*> warm_up_;
  size_t warm_up_bytes_ = 0, isomorphs_tried_ = 0;
  std::vector<const SampledInstance*> unlike_pair_;
  Instances loaded_;
  InstanceList list_;
  SharedInput input_;
  std::set<std::string> checked_;
  CorpusState state_;
  Verifier verifier_;
};

}  // namespace puzzlebench
