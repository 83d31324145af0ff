#include "runner/gate/duel.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "core/base/hash.hpp"
#include "runner/gate/recheck.hpp"
#include "runner/plan/file_sequence.hpp"

namespace puzzlebench {
namespace {

// The method's figures in docs/regression-gate.md were measured with these two.
constexpr double least_round_ns = 10e6;
constexpr double slice_ns = 2e6;

// Each pass starts workers, which takes far longer than the work of a tiny corpus. It is counted
// as at least this much of the sample time.
constexpr double least_pass_ns = 5e6;

// A few quick instances say little of the rest, so a trial round is at most so many times the last.
constexpr double max_round_growth = 8;

// Warming up takes a slice, which is not worth it when slices are this long.
constexpr double max_warm_up_ns = 20e6;

bool takes_batches(const Entrant& entrant) {
  return entrant.strategy.batches &&
         (entrant.is_command() || entrant.strategy.description.max_batch > 1);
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
  instance_ns_ = guess_ns;
  take_sample(guess_ns > 0 ? static_cast<size_t>(std::clamp(sample_ns / guess_ns, 1.0, all)) : 1);
  for (bool enough = false; !enough;) {
    const Sides<double> round_ns = play_round(*this, random);
    const auto tried = static_cast<double>(instances_per_pass_);
    instance_ns_ = std::max(round_ns.baseline, round_ns.candidate) / tried;
    const double wanted = std::min(sample_ns / instance_ns_, all);
    // Noise alone must not keep the trials going, but the whole corpus is worth one more.
    enough = wanted < 1.25 * tried && (wanted < all || tried >= all);
    const double next = enough ? tried : std::min(std::ceil(wanted), max_round_growth * tried);
    take_sample(static_cast<size_t>(next));
  }
  const double passes =
      std::min(std::ceil(std::min(least_round_ns, sample_ns) / (instance_ns_ * all)),
               sample_ns / least_pass_ns);
  passes_ = static_cast<size_t>(std::max(passes, 1.0));
}

void Duel::add_suspects(const std::set<const Specimen*>& suspects, size_t population) {
  if (suspects.empty()) return;
  std::vector<const Specimen*> sample;
  for (const Specimen* specimen : specimens_) {
    if (sample.size() == instances_per_pass_) break;
    if (!suspects.contains(specimen)) sample.push_back(specimen);
  }
  slices_.clear();
  add_slices(sample, static_cast<double>(population - suspects.size()) /
                         static_cast<double>(std::max<size_t>(sample.size(), 1)));
  add_slices(std::vector(suspects.begin(), suspects.end()), 1);
  instances_per_pass_ = sample.empty() ? suspects.size() : population;
  prepare_warm_up();
}

size_t Duel::timed_instances() const {
  size_t total = 0;
  for (const Slice& slice : slices_) total += slice.instances.size();
  return total;
}

void Duel::take_sample(size_t instances) {
  instances_per_pass_ = instances;
  slices_.clear();
  add_slices(specimens_.first(instances), 1);
  prepare_warm_up();
}

void Duel::add_slices(std::span<const Specimen* const> specimens, double weight) {
  const auto total = static_cast<double>(specimens.size());
  const auto even_share =
      static_cast<size_t>(std::ceil(total / std::max(1.0, total * instance_ns_ / slice_ns)));
  const size_t size = std::min(std::max(even_share, least_slice_instances_),
                               corpus_.chunk_instances.value_or(max_chunk_instances));
  bool is_full = true;
  for (const Specimen* specimen : specimens) {
    Slice& slice = is_full ? slices_.emplace_back(Slice{.weight = weight}) : slices_.back();
    slice.specimens.push_back(specimen);
    slice.instances.add(specimen->text);
    pin_count(slice.instances, slice.instances.size() - 1, specimen->count, corpus_.question);
    is_full = slice.instances.size() >= size || slice.instances.text().size() >= max_chunk_bytes;
  }
}

// Isomorphs of the first slice, which is a full one, less any that are timed too.
void Duel::prepare_warm_up() {
  warm_up_.clear();
  const std::vector<const Specimen*>& models = slices_.front().specimens;
  if (static_cast<double>(models.size()) * instance_ns_ >= max_warm_up_ns) return;
  std::unordered_set<std::string_view> timed;
  for (const Slice& slice : slices_) {
    for (const Specimen* specimen : slice.specimens) timed.insert(specimen->text);
  }
  Random random(0);
  std::string isomorph;
  for (const Specimen* model : models) {
    corpus_.question.puzzle->shuffle(model->text, random, isomorph);
    if (!timed.contains(isomorph)) warm_up_.add(isomorph);
  }
}

// An isomorph is not the corpus's and may be far harder, so trouble only ends the warming up.
void Duel::warm_up(Side side) {
  if (warm_up_.empty()) return;
  input_.load(warm_up_, corpus_.question);
  FaultBudget budget{.timeouts = 1, .crashes = 1};
  const auto took_ns = static_cast<double>(supervisors_[side]->execute(budget).charged_ns);
  if (budget.spent() || took_ns > 2 * max_warm_up_ns) warm_up_.clear();
}

void Duel::start_pass(std::array<Side, 2> order) {
  const Limits limits = corpus_.limits.for_worker();
  for (const Side side : order) {
    supervisors_[side].emplace(*strategies_[side], corpus_.question, input_, limits);
    warm_up(side);
  }
}

uint64_t Duel::time_ns(Side side, size_t slice) {
  input_.load(slices_[slice].instances, corpus_.question);
  FaultBudget budget{.timeouts = 1, .crashes = 1};
  Execution& execution = supervisors_[side]->execute(budget);
  check(side, slices_[slice], execution.testimony);
  return std::llround(slices_[slice].weight * static_cast<double>(execution.charged_ns));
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
