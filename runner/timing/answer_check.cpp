#include "runner/timing/answer_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "runner/engine/engine.hpp"

namespace puzzlebench {
namespace {

void refuse_faults(const JudgedChunk& judged) {
  if (judged.corpus_faults.empty()) return;
  const Chunk& chunk = judged.chunk;
  const auto& [index, reason] = *judged.corpus_faults.begin();
  const Place place = chunk.file.empty() ? judged.corpus.settings.name.place
                                         : Place{chunk.file_of(index), chunk.instances.line(index)};
  place.refuse(
      fmt::format("the corpus is at fault at instance {}: {}", chunk.first + index + 1, reason));
}

// True if every answer was accepted.
bool enter(const Chunk& chunk, const Claims& claims, AnswerSheet& sheet) {
  ChunkResult result{.outcomes = streaks_of(claims.each)};
  for (const auto& [index, reason] : claims.reasons) {
    if (result.findings.size() == max_listed_regressions) break;
    result.findings.push_back(chunk.finding(index, reason));
  }
  if (!sheet.may_be_unconfirmed) add_doubts(chunk, claims, result, max_listed_regressions);
  sheet.add(chunk.first + 1, result);
  return std::ranges::all_of(result.outcomes, is_accepted, &Streak::outcome);
}

}  // namespace

FirstPass CheckedAnswers::first_pass(size_t strategy, size_t peer) const {
  FirstPass pass{};
  for (size_t i = 0; i < chunks[strategy].size(); ++i) {
    if (chunks[peer][i].instances == 0) continue;
    pass.instances += chunks[strategy][i].instances;
    pass.time_ns += chunks[strategy][i].time_ns;
    pass.starts += chunks[strategy][i].starts;
  }
  return pass;
}

CheckedAnswers check_answers(const Corpus& corpus, unsigned jobs, Sample& sample,
                             const std::function<void(uint64_t)>& on_progress) {
  CheckedAnswers checked;
  for (const Strategy& strategy : corpus.strategies) {
    checked.sheets.push_back({.may_be_unconfirmed = strategy.may_be_unconfirmed});
  }
  checked.chunks.resize(corpus.strategies.size());
  std::mutex mutex;
  for_each_judged_chunk({&corpus, 1}, jobs, [&](const JudgedChunk& judged) {
    refuse_faults(judged);
    sample.offer(judged);
    const std::scoped_lock lock(mutex);
    for (size_t i = 0; i < judged.executions.size(); ++i) {
      const Execution& execution = *judged.executions[i];
      CheckedAnswers::CleanChunk& chunk = checked.chunks[i].emplace_back();
      if (enter(judged.chunk, execution.claims, checked.sheets[i]))
        chunk = {judged.chunk.size, execution.measured.time_ns, execution.measured.starts};
    }
    if (on_progress) on_progress(checked.sheets.front().instances);
  });
  sample.complete();
  return checked;
}

}  // namespace puzzlebench
