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
  Duel(const CorpusSettings& corpus, Sides<const Strategy*> strategies,
       std::span<const Specimen* const> specimens);

  // Plays trial rounds to choose the work of a round: as many of the specimens as the slower side
  // solves in about `sample_time`, repeated if even all of them are too quick to time.
  void calibrate(std::chrono::nanoseconds sample_time, Random& random);

  // In one round, with repeats.
  size_t instances() const { return instances_; }

  size_t slices() const override { return slices_.size(); }
  void start_round() override;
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
  Sides<const Strategy*> strategies_;
  std::span<const Specimen* const> specimens_;
  size_t instances_ = 0;
  std::vector<Slice> slices_;
  bool warms_up_ = false;
  SharedInput input_;
  Sides<std::optional<Supervisor>> supervisors_;
};

}  // namespace puzzlebench
