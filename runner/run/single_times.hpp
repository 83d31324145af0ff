// The charts set strategies side by side on single instances. The first pass and the rounds leave
// gaps there: a batch has no single times, a time-out loses those around it, and one strategy's
// slowest instances are seldom in another's sample. This fills them, within a budget.
#pragma once

#include <functional>
#include <map>

#include "runner/timing/timed_work.hpp"

namespace puzzlebench {

// Instances that the corpus's sample may lack, by their number.
using NotableInstances = std::map<uint64_t, SampledInstance>;

// Keeps those of the chunk that are among some strategy's slowest so far.
void keep_slowest(const JudgedChunk& judged, const CorpusSummary& done, NotableInstances& kept);

// `rounds` has the corpus's timings, and gains the charted instances and their times. A failure on
// the way is recorded as one in the rounds is; `on_failure` gives its reproducer.
void add_single_times(
    const Corpus& corpus, const Sample& sample, const NotableInstances& slowest, CorpusSummary done,
    ChunkRecord& rounds,
    const std::function<std::string(const Corpus&, const LateFailure&)>& on_failure);

}  // namespace puzzlebench
