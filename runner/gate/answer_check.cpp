#include "runner/gate/answer_check.hpp"

#include <algorithm>

#include "runner/engine/chunk_source.hpp"
#include "runner/engine/lane.hpp"
#include "runner/engine/pipeline.hpp"

namespace puzzlebench {
namespace {

// About 150,000 Sudokus.
constexpr size_t max_specimen_bytes = size_t{32} << 20;

struct CheckedChunk {
  Chunk chunk;
  std::vector<Testimony> testimonies;  // Their witnesses are gone.
  std::vector<uint64_t> times_ns;
};

void contest_chunk(Lane& lane, CheckedChunk& item) {
  complete_chunk(lane.corpus(), item.chunk);
  const Contest contest = lane.contest(item.chunk.instances);
  refuse_faults(lane.corpus(), item.chunk, contest.corpus_faults);
  item.testimonies.clear();
  item.times_ns.clear();
  for (const Execution* execution : contest.executions) {
    item.testimonies.push_back(execution->testimony);
    item.times_ns.push_back(execution->charged_ns);
  }
}

class Collector {
 public:
  explicit Collector(size_t entrants) {
    checked_.sheets.resize(entrants);
    checked_.chunk_times_ns.resize(entrants);
  }

  void add(const CheckedChunk& item) {
    for (size_t i = 0; i < item.testimonies.size(); ++i) {
      const bool clean = enter(item.chunk, item.testimonies[i], checked_.sheets[i]);
      checked_.chunk_times_ns[i].push_back(clean ? item.times_ns[i] : 0);
    }
    for (size_t i = 0; i < item.chunk.size; ++i) offer(item, i);
    checked_.chunk_sizes.push_back(item.chunk.size);
  }

  CheckedAnswers finish() && {
    std::ranges::sort(checked_.specimens, {}, &Specimen::rank);
    return std::move(checked_);
  }

 private:
  // True if every answer was accepted.
  static bool enter(const Chunk& chunk, const Testimony& testimony, AnswerSheet& sheet) {
    const size_t lapses_before = sheet.lapses.size();
    uint64_t instance = chunk.first + 1;
    for (const Streak& streak : streaks_of(testimony.claims)) {
      sheet.add(instance, streak);
      instance += streak.length;
    }
    size_t kept = 0;
    for (const auto& [index, reason] : testimony.reasons) {
      if (kept++ == max_listed_regressions) break;
      const Finding finding = chunk.finding(index, reason);
      sheet.findings.emplace(finding.instance, finding);
    }
    return sheet.lapses.size() == lapses_before;
  }

  static size_t bytes_of(const Specimen& specimen) {
    return sizeof specimen + specimen.text.size() + specimen.origin.place.size();
  }

  // The specimens are a heap, from which the highest rank is dropped for good when it is full.
  void offer(const CheckedChunk& item, size_t index) {
    const uint64_t rank = Random(0, item.chunk.first + index).next();
    if (rank > highest_rank_) return;
    std::vector<Specimen>& heap = checked_.specimens;
    Specimen specimen{rank, std::string(item.chunk.instances[index]), item.chunk.finding(index, ""),
                      checked_.chunk_sizes.size()};
    for (const Testimony& testimony : item.testimonies) {
      const Claim& claim = testimony.claims[index];
      if (is_accepted(claim.outcome)) specimen.count = claim.count;
    }
    bytes_ += bytes_of(specimen);
    heap.push_back(std::move(specimen));
    std::ranges::push_heap(heap, {}, &Specimen::rank);
    while (bytes_ > max_specimen_bytes && heap.size() > 1) {
      std::ranges::pop_heap(heap, {}, &Specimen::rank);
      highest_rank_ = heap.back().rank;
      bytes_ -= bytes_of(heap.back());
      heap.pop_back();
    }
  }

  CheckedAnswers checked_;
  size_t bytes_ = 0;
  uint64_t highest_rank_ = std::numeric_limits<uint64_t>::max();
};

}  // namespace

CheckedAnswers check_answers(const Corpus& corpus, unsigned jobs) {
  const Plan plan{corpus};
  ChunkSource source(plan, {});
  Budgets budgets(corpus);
  std::vector<std::optional<Lane>> lanes(jobs);
  Collector collector(corpus.entrants.size());
  const auto work = [&](CheckedChunk& item, unsigned job) {
    if (!lanes[job]) lanes[job].emplace(corpus, budgets);
    contest_chunk(*lanes[job], item);
  };
  run_pipeline<CheckedChunk>(jobs, Delivery::as_finished,
                             {.read = [&](CheckedChunk& item) { return source.next(item.chunk); },
                              .work = work,
                              .deliver = [&](CheckedChunk& item) { collector.add(item); }});
  return std::move(collector).finish();
}

}  // namespace puzzlebench
