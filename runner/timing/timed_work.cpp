#include "runner/timing/timed_work.hpp"

#include <algorithm>

#include "core/base/hash.hpp"

namespace puzzlebench {
namespace {

constexpr size_t max_warm_up_bytes = size_t{16} << 20;

std::string digest_of(const InstanceList& instances, const Claims& claims,
                      const Question& question) {
  Hasher hasher;
  hasher.add(instances.text());
  for (const Claim& claim : claims.each) {
    const std::array<uint64_t, 3> facts{claim.count, claim.witnesses,
                                        static_cast<uint64_t>(claim.outcome)};
    hasher.add({reinterpret_cast<const char*>(facts.data()), sizeof facts});
    for (size_t i = 0; i < std::min<size_t>(claim.witnesses, question.witnesses); ++i) {
      hasher.add(question.analysis != nullptr ? claim.result() : claim.witness(i));
    }
  }
  return hasher.digest();
}

}  // namespace

TimedWork::TimedWork(const Corpus& corpus, Instances timed)
    : corpus_(corpus),
      timed_(timed),
      easiest_(corpus.settings.question.puzzle->easiest_like(timed.front()->text)),
      times_easiest_(std::ranges::find(timed, easiest_, &SampledInstance::text) != timed.end()),
      state_(corpus),
      verifier_(state_.opinion_sources, corpus.settings.limits) {
  const auto other = std::ranges::find_if(
      timed, [&](const SampledInstance* one) { return one->text != timed.front()->text; });
  if (other != timed.end()) unlike_pair_ = {timed.front(), *other};
  executors_for = [this](const Strategy& strategy) {
    return worker_executors(strategy, corpus_.settings.question, input_,
                            corpus_.settings.limits.for_worker());
  };
}

bool TimedWork::may_have_unsolvable() const {
  return std::ranges::any_of(
      timed_, [](const SampledInstance* timed) { return timed->count.value_or(0) == 0; });
}

// An instance with few isomorphs, or a symmetric one, gives the same again, so the tries are few.
Instances TimedWork::warm_up(size_t wanted) {
  if (timed_texts_.empty()) {
    for (const SampledInstance* timed : timed_) timed_texts_.insert(timed->text);
  }
  std::string text;
  while (warm_up_.size() < wanted && isomorphs_tried_ < 2 * wanted + 8 &&
         warm_up_bytes_ < max_warm_up_bytes) {
    const SampledInstance& model = *timed_[isomorphs_tried_ % timed_.size()];
    Random random(1, isomorphs_tried_++);
    corpus_.settings.question.puzzle->shuffle(model.text, random, text);
    if (timed_texts_.contains(text)) continue;
    warm_up_.push_back(
        &isomorphs_.emplace_back(SampledInstance{text, model.origin, model.count, true}));
    warm_up_bytes_ += text.size();
  }
  return Instances(warm_up_).first(std::min(wanted, warm_up_.size()));
}

void TimedWork::load(Instances instances) {
  loaded_ = instances;
  list_.clear();
  for (const SampledInstance* instance : instances) list_.add(instance->text);
  input_.load(list_, corpus_.settings.question);
}

void TimedWork::check(size_t strategy, Claims& claims) {
  const Question& question = corpus_.settings.question;
  state_.strategies[strategy].files.check();
  // Checking can cost far more than solving, so answers that have passed before are let through.
  const std::string digest = digest_of(list_, claims, question);
  if (checked_.contains(digest)) return;
  // An accepted count spares a second opinion. An isomorph has its model's.
  for (size_t i = 0; i < loaded_.size(); ++i) {
    if (const auto count = loaded_[i]->count) {
      list_.set_expectation(i, {.proved = Bounds::of_count(*count, question.limit)});
    }
  }
  verifier_.judge(list_, {&claims});
  if (claims.reasons.empty()) checked_.insert(digest);
}

}  // namespace puzzlebench
