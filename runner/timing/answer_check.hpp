// The step before the timed rounds of `compare` and `micro`: every strategy answers the whole
// corpus, as in a run.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "results/gate/answers.hpp"
#include "runner/timing/stopwatch.hpp"

namespace puzzlebench {

struct CheckedAnswers {
  // A chunk in which every answer was accepted. Any other has no instances.
  struct CleanChunk {
    uint64_t instances, time_ns, starts;
  };

  // For each strategy:
  std::vector<AnswerSheet> sheets;
  std::vector<std::vector<CleanChunk>> chunks;

  // Over the chunks that are clean for `peer` too, so that the two can be compared.
  FirstPass first_pass(size_t strategy, size_t peer) const;
};

// Also completes the sample. `on_progress` is told how many instances have been checked. Throws
// InputError if the corpus is at fault.
CheckedAnswers check_answers(const Corpus& corpus, unsigned jobs, Sample& sample,
                             const std::function<void(uint64_t)>& on_progress = {});

}  // namespace puzzlebench
