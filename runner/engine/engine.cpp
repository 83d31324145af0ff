#include "runner/engine/engine.hpp"

#include "runner/engine/pipeline.hpp"

namespace puzzlebench {

namespace {

// The parts of the chunk that are not among those that are finished, by their first instance.
std::vector<Range> unfinished_parts(const Chunk& chunk,
                                    const std::map<uint64_t, uint64_t>& finished) {
  const auto size = static_cast<uint32_t>(chunk.size);
  std::vector<Range> parts{{0, size}};
  auto part = finished.upper_bound(chunk.first);
  if (part != finished.begin()) --part;
  const auto within = [&](uint64_t position) {
    return static_cast<uint32_t>(std::clamp(position, chunk.first, chunk.first + size) -
                                 chunk.first);
  };
  for (; part != finished.end() && part->first < chunk.first + size; ++part) {
    parts.back().end = within(part->first);
    parts.push_back({within(part->first + part->second), size});
  }
  std::erase_if(parts, [](Range one) { return one.size() == 0; });
  return parts;
}

// The sizes of a series are next to each other in the plan, smallest first.
bool follows_smaller_size(std::span<const Corpus> plan, size_t corpus) {
  const SweepRecord& sweep = plan[corpus].settings.sweep;
  return corpus > 0 && sweep.is_size && plan[corpus - 1].settings.sweep.series() == sweep.series();
}

}  // namespace

void for_each_judged_chunk(std::span<const Corpus> plan, unsigned jobs, const Sink& sink,
                           const Summary* done) {
  const std::vector<CorpusSummary> before =
      done ? done->corpora() : std::vector<CorpusSummary>(plan.size());
  std::deque<CorpusState> states(plan.begin(), plan.end());
  for (size_t c = 0; c < before.size(); ++c) {
    for (size_t s = 0; s < before[c].tallies.size(); ++s) {
      for (const Outcome outcome : {Outcome::timeout, Outcome::crash, Outcome::memory}) {
        states[c].strategies[s].budget.charge(outcome, before[c].tallies[s].counts[outcome]);
      }
    }
  }
  ChunkSource source(plan, done ? done->run().shard : Shard());
  Chunk next;
  bool has_next = false;  // It has been read ahead.
  const auto read_next = [&] {
    while (!has_next && source.next(next)) {
      has_next = !unfinished_parts(next, before[next.corpus].finished_chunks).empty();
    }
    return has_next;
  };
  size_t begun = 0;  // The corpora up to this one may be worked on.
  const auto read = [&](Chunk& chunk) {
    if (!read_next()) return false;
    for (; begun < next.corpus; ++begun) {
      if (follows_smaller_size(plan, begun + 1)) return false;
    }
    std::swap(chunk, next);
    has_next = false;
    const Corpus& corpus = plan[chunk.corpus];
    const size_t most =
        std::min<size_t>(states[chunk.corpus].joined_size(corpus),
                         max_chunk_bytes / (corpus.scan.bytes / corpus.scan.instances));
    while (chunk.size < most && read_next() && next.corpus == chunk.corpus &&
           next.first == chunk.first + chunk.size && chunk.size + next.size <= most) {
      chunk.append(next);
      has_next = false;
    }
    return true;
  };
  if (std::ranges::any_of(plan, [](const Corpus& one) { return one.settings.is_sequence; }))
    jobs = 1;
  std::vector<std::optional<Job>> all_jobs(jobs);
  const auto work = [&](Chunk& chunk, unsigned number) {
    const Corpus& corpus = plan[chunk.corpus];
    std::optional<Job>& job = all_jobs[number];
    if (!job || &job->corpus() != &corpus) job.emplace(corpus, states[chunk.corpus]);
    complete_chunk(corpus, chunk);
    for (const Range part : unfinished_parts(chunk, before[chunk.corpus].finished_chunks)) {
      part.size() == chunk.size ? job->solve_and_judge(chunk, sink)
                                : job->solve_and_judge(chunk.part(part.begin, part.end), sink);
    }
  };
  // The pipeline drains before each larger size, since who is tried there depends on the last.
  for (;; ++begun) {
    run_pipeline<Chunk>(jobs, {read, work});
    if (!has_next) return;
    const uint64_t planned = done ? done->run().corpora[begun].planned : plan[begun].scan.instances;
    states[begun + 1].skip_the_hopeless(states[begun], planned);
  }
}

}  // namespace puzzlebench
