#include "runner/gate/duel.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/hash.hpp"
#include "runner/gate/recheck.hpp"
#include "runner/plan/file_sequence.hpp"

namespace puzzlebench {
namespace {

// The method's figures in docs/regression-gate.md were measured with these two.
constexpr double least_round_ns = 10e6;
constexpr double slice_ns = 2e6;

// A few quick instances say little of the rest, so a trial round is at most so many times the last.
constexpr double max_round_growth = 8;

// Warming up takes a slice, which is not worth it when slices are this long.
constexpr double max_warm_up_ns = 20e6;

bool takes_batches(const Entrant& entrant) {
  const bool is_command = entrant.outside && !entrant.outside->command.empty();
  return entrant.strategy.batches && (is_command || entrant.strategy.description.max_batch > 1);
}

std::string digest_of(const Testimony& testimony, const Question& question) {
  Hasher hasher;
  for (const Claim& claim : testimony.claims) {
    const std::array<uint64_t, 3> facts{claim.count, claim.witnesses,
                                        static_cast<uint64_t>(claim.outcome)};
    hasher.add({reinterpret_cast<const char*>(facts.data()), sizeof facts});
    for (size_t i = 0; i < std::min<size_t>(claim.witnesses, question.witnesses); ++i) {
      hasher.add(claim.witness(i));
    }
  }
  return hasher.digest();
}

}  // namespace

Duel::Duel(const Corpus& corpus, Sides<size_t> entrants, std::span<const Specimen* const> specimens)
    : corpus_(corpus.settings), specimens_(specimens) {
  for (const Side side : {Side::baseline, Side::candidate}) {
    const Entrant& entrant = corpus.entrants[entrants[side]];
    strategies_[side] = &entrant.strategy;
    // With less than a run would give it at once, we would time little but the cost of a call.
    if (takes_batches(entrant)) least_slice_instances_ = corpus.survey.chunk_instances;
  }
}

void Duel::calibrate(std::chrono::nanoseconds sample_time, double guess_ns, Random& random) {
  const auto sample_ns = static_cast<double>(sample_time.count());
  const auto all = static_cast<double>(specimens_.size());
  cut_slices(guess_ns > 0 ? static_cast<size_t>(std::clamp(sample_ns / guess_ns, 1.0, all)) : 1,
             guess_ns);
  while (true) {
    const Sides<double> round_ns = play_round(*this, random);
    const auto tried = static_cast<double>(instances_);
    const double instance_ns = std::max(round_ns.baseline, round_ns.candidate) / tried;
    const double passes = std::ceil(std::min(least_round_ns, sample_ns) / (instance_ns * all));
    const double wanted = sample_ns < instance_ns * all ? sample_ns / instance_ns : passes * all;
    // Noise alone must not keep the trials going, but the whole corpus is worth one more.
    const bool enough = wanted < 1.25 * tried && (wanted < all || tried >= all);
    const double next = enough ? tried : std::min(std::ceil(wanted), max_round_growth * tried);
    cut_slices(static_cast<size_t>(next), instance_ns);
    if (enough) return;
  }
}

void Duel::cut_slices(size_t instances, double instance_ns) {
  instances_ = instances;
  const auto total = static_cast<double>(instances);
  const auto even_share =
      static_cast<size_t>(std::ceil(total / std::max(1.0, total * instance_ns / slice_ns)));
  const size_t size = std::min(std::max(even_share, least_slice_instances_),
                               corpus_.chunk_instances.value_or(max_chunk_instances));
  warms_up_ = static_cast<double>(std::min(size, instances)) * instance_ns < max_warm_up_ns;
  slices_.assign(1, {});
  for (size_t i = 0; i < instances; ++i) {
    const InstanceList& last = slices_.back().instances;
    if (last.size() >= size || last.text().size() >= max_chunk_bytes) slices_.emplace_back();
    Slice& slice = slices_.back();
    const Specimen& specimen = *slice.specimens.emplace_back(specimens_[i % specimens_.size()]);
    slice.instances.add(specimen.text);
    pin_count(slice.instances, slice.instances.size() - 1, specimen.count, corpus_.question);
  }
}

void Duel::start_round(std::array<Side, 2> order) {
  const Limits limits{corpus_.limits.time, corpus_.limits.memory_bytes};
  for (const Side side : order) {
    supervisors_[side].emplace(*strategies_[side], corpus_.question, input_, limits);
    if (warms_up_) time_ns(side, slices_.size() / 2);
  }
}

uint64_t Duel::time_ns(Side side, size_t slice) {
  input_.load(slices_[slice].instances, corpus_.question);
  FaultBudget budget{.timeouts = 1, .crashes = 1};
  Execution& execution = supervisors_[side]->execute(budget);
  check(side, slices_[slice], execution.testimony);
  return execution.charged_ns;
}

// Checking can cost far more than solving, so answers that have been seen before are let through.
void Duel::check(Side side, Slice& slice, Testimony& testimony) const {
  if (!slice.checked_digests.insert(digest_of(testimony, corpus_.question)).second) return;
  if (!recheck(corpus_.question, slice.instances, testimony)) return;
  const auto& [index, reason] = *testimony.reasons.begin();  // Skips have none, but follow faults.
  Finding finding = slice.specimens[index]->origin;
  finding.reason = reason;
  throw Relapse(side, {testimony.claims[index].outcome, finding});
}

}  // namespace puzzlebench
