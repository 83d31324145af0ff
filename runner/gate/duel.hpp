// Times two strategies in real workers, on instances that both have answered.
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
  // solves in about `sample_time`, repeated if even all of them are too quick to time. The first
  // trial goes by `guess_ns`, the time of one instance, which is 0 if it is unknown.
  void calibrate(std::chrono::nanoseconds sample_time, double guess_ns, Random& random);

  // In one round, with repeats.
  size_t instances() const { return instances_; }

  size_t slices() const override { return slices_.size(); }
  void start_round(std::array<Side, 2> order) override;
  uint64_t time_ns(Side side, size_t slice) override;

 private:
  struct Slice {
    InstanceList instances;
    std::vector<const Specimen*> specimens;
    std::set<std::string> checked_digests;
  };

  void cut_slices(size_t instances, double instance_ns);
  void check(Side side, Slice& slice, Testimony& testimony) const;

  const CorpusSettings& corpus_;
  Sides<const Strategy*> strategies_{};
  size_t least_slice_instances_ = 1;
  std::span<const Specimen* const> specimens_;
  size_t instances_ = 0;
  std::vector<Slice> slices_;
  bool warms_up_ = false;
  SharedInput input_;
  Sides<std::optional<Supervisor>> supervisors_;
};

}  // namespace puzzlebench
