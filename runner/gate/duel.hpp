// Times two strategies in real workers, on instances that both have answered. No worker
// meets an instance twice, or a solver that remembers its answers would look fast.
#pragma once

#include <chrono>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "results/gate/rounds.hpp"
#include "runner/gate/answer_check.hpp"
#include "runner/supervise/supervisor.hpp"

namespace puzzlebench {

// Thrown when a side, while being timed, fails on an instance that it had answered.
struct Relapse : std::exception {
  Relapse(Side culprit, Failure what_happened) : side(culprit), failure(std::move(what_happened)) {}

  Side side;
  Failure failure;
};

class Duel : public Stopwatch {
 public:
  // The arguments outlive the duel. The specimens are in order of rank, and there is at least one.
  Duel(const Corpus& corpus, Sides<size_t> entrants, std::span<const Specimen* const> specimens);

  // Plays trial rounds to choose the work of a round: as many of the specimens as the slower side
  // solves in about `sample_time`, in several passes if even all of them are too quick to time. The
  // first trial goes by `guess_ns`, the time of one instance, which is 0 if it is unknown.
  void calibrate(std::chrono::nanoseconds sample_time, double guess_ns, Random& random);

  // Adds some of the specimens to a calibrated sample. They count once each, and the sample is
  // weighted to stand for all the others of `population` instances.
  void add_suspects(const std::set<const Specimen*>& suspects, size_t population);

  size_t timed_instances() const;

  // The number of instances that a round's time stands for.
  size_t instances_per_round() const { return passes_ * instances_per_pass_; }

  size_t passes() const override { return passes_; }
  size_t slices() const override { return slices_.size(); }
  void start_pass(std::array<Side, 2> order) override;
  uint64_t time_ns(Side side, size_t slice) override;

 private:
  struct Slice {
    double weight = 1;
    InstanceList instances;
    std::vector<const Specimen*> specimens;
    std::set<std::string> checked_digests;
  };

  void take_sample(size_t instances);
  void add_slices(std::span<const Specimen* const> specimens, double weight);
  void prepare_warm_up();
  void warm_up(Side side);
  void check(Side side, Slice& slice, Testimony& testimony) const;

  const CorpusSettings& corpus_;
  Sides<const Strategy*> strategies_{};
  size_t least_slice_instances_ = 1;
  std::span<const Specimen* const> specimens_;
  double instance_ns_ = 0;
  size_t instances_per_pass_ = 0;
  size_t passes_ = 1;
  std::vector<Slice> slices_;
  InstanceList warm_up_;
  SharedInput input_;
  Sides<std::optional<Supervisor>> supervisors_;
};

}  // namespace puzzlebench
