#include "runner/engine/job.hpp"

#include "runner/supervise/container.hpp"

namespace puzzlebench {
namespace {

// How much of a corpus's time a hopeless strategy may take before its remainder is skipped.
constexpr int64_t excused_timeouts = 3;
constexpr int64_t other_timeouts = 10;
constexpr int64_t crashes = 1000;
constexpr int64_t false_starts = 20;  // A program that is called in the wrong way has nothing else.

}  // namespace

CorpusState::CorpusState(const Corpus& corpus)
    : opinion_sources(corpus.settings.question, corpus.opinion_givers) {
  for (const Strategy& strategy : corpus.strategies) {
    FailureBudget& budget = strategies.emplace_back(strategy).budget;
    const int64_t usual = strategy.may_time_out          ? excused_timeouts
                          : strategy.stops_at_a_time_out ? 1
                                                         : other_timeouts;
    budget.timeouts = static_cast<int64_t>(corpus.settings.limits.timeouts.value_or(usual));
    budget.crashes = crashes;
    if (strategy.is_command) budget.false_starts = false_starts;
    strategies.back().allowed_timeouts = budget.timeouts;
  }
}

void CorpusState::skip_the_hopeless(const CorpusState& smaller, uint64_t instances) {
  for (size_t i = 0; i < std::min(strategies.size(), smaller.strategies.size()); ++i) {
    const int64_t left = smaller.strategies[i].budget.timeouts;
    const auto timeouts = static_cast<uint64_t>(smaller.strategies[i].allowed_timeouts - left);
    if (left <= 0 || 2 * timeouts > instances) strategies[i].budget.timeouts = 0;
  }
}

uint64_t CorpusState::generation() const {
  uint64_t sum = 0;
  for (const StrategyState& strategy : strategies) sum += strategy.files.generation();
  return sum;
}

size_t CorpusState::joined_size(const Corpus& corpus) const {
  size_t size = solo_solving.size();
  bool gains = false;
  for (size_t i = 0; i < strategies.size(); ++i) {
    const Strategy& strategy = corpus.strategies[i];
    if (!strategy.batches && strategy.starts_processes) return 0;
    if (strategy.max_batch() > 1) size = std::min<size_t>(size, strategies[i].pace.size());
    gains |= strategy.starts_processes;
  }
  return gains && !corpus.settings.chunk_instances ? size : 0;
}

Job::Job(const Corpus& corpus, CorpusState& state)
    : corpus_(corpus), state_(state), verifier_(state.opinion_sources, corpus.settings.limits) {
  restart();
}

void Job::restart() {
  generation_ = state_.generation();
  supervisors_.clear();
  for (const Strategy& strategy : corpus_.strategies) {
    supervisors_.emplace_back(strategy, corpus_.settings.question, input_,
                              corpus_.settings.limits.for_worker());
  }
}

void Job::solve_and_judge(const Chunk& chunk, const Sink& sink) {
  for (uint32_t done = try_chunk(chunk, sink); done < chunk.size;) {
    restart();
    done += try_chunk(chunk.part(done, chunk.size), sink);
  }
}

uint32_t Job::try_chunk(const Chunk& chunk, const Sink& sink) {
  using Clock = std::chrono::steady_clock;
  input_.load(chunk.instances, corpus_.settings.question);
  const uint32_t size = input_.size();
  for (Supervisor& supervisor : supervisors_) supervisor.begin(size, chunk.first);
  Clock::time_point turn_end = Clock::now() + turn_time;
  for (uint32_t judged = 0; judged < size;) {
    const auto last = std::ranges::min_element(supervisors_, {}, &Supervisor::settled);
    const uint32_t ready = last->settled();
    if (ready < size && (ready == judged || Clock::now() < turn_end)) {
      advance(last - supervisors_.begin());
      continue;
    }
    if (!check_files()) return judged;
    while (judged < ready) {
      const Range range{judged, std::min<uint32_t>(ready, judged + state_.judging.size())};
      range.size() == size ? judge(chunk, range, sink)
                           : judge(chunk.part(range.begin, range.end), range, sink);
      judged = range.end;
    }
    turn_end = Clock::now() + turn_time;
  }
  return size;
}

void Job::advance(size_t strategy) {
  Supervisor& supervisor = supervisors_[strategy];
  CorpusState::StrategyState& shared = state_.strategies[strategy];
  const auto start = std::chrono::steady_clock::now();
  const uint32_t before = supervisor.settled();
  supervisor.advance(shared.budget, corpus_.settings.is_sequence ? nullptr : &shared.pace);
  if (corpus_.strategies[strategy].max_batch() > 1) return;
  state_.solo_solving.note(supervisor.settled() - before, std::chrono::steady_clock::now() - start);
}

bool Job::check_files() {
  data_files_.clear();
  for (CorpusState::StrategyState& strategy : state_.strategies)
    data_files_.push_back(strategy.files.check());
  return generation_ == state_.generation();
}

void Job::judge(const Chunk& chunk, Range range, const Sink& sink) {
  JudgedChunk judged{corpus_, chunk};
  std::vector<Claims*> all_claims;
  std::chrono::nanoseconds solving{0};
  for (size_t i = 0; i < supervisors_.size(); ++i) {
    Execution& execution = *judged.executions.emplace_back(&supervisors_[i].take(range));
    execution.measured.data_files = data_files_[i];
    all_claims.push_back(&execution.claims);
    if (execution.claims.reasons.empty())
      solving += std::chrono::nanoseconds(execution.measured.wall_ns);
  }
  state_.judging.measure(range.size(), [&] {
    judged.corpus_faults =
        verifier_.judge(chunk.instances, all_claims, corpus_.settings.expected, solving);
  });
  // A solver that was refused a process may have answered all the same.
  const auto has_failed = [](const Claims* claims) { return !claims->reasons.empty(); };
  if (std::ranges::any_of(all_claims, has_failed)) Container::own().check_limits();
  sink(judged);
}

}  // namespace puzzlebench
