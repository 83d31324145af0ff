#include "runner/micro/sweeper.hpp"

#include <algorithm>

#include "core/host/loaded_plugin.hpp"
#include "runner/engine/lane.hpp"
#include "runner/gate/recheck.hpp"

namespace puzzlebench {
namespace {

// Skips have no reason, but follow a fault that has.
std::optional<Failure> first_failure(const Chunk& chunk, const Testimony& testimony) {
  if (testimony.reasons.empty()) return std::nullopt;
  const auto& [index, reason] = *testimony.reasons.begin();
  return Failure{testimony.claims[index].outcome, chunk.finding(index, reason)};
}

bool is_answered(const pb_claim& claim) { return claim.status == PB_ANSWERED; }

}  // namespace

std::deque<HeldChunk> hold_corpus(const Corpus& corpus) {
  const Plan plan{corpus};
  ChunkSource source(plan, {});
  std::deque<HeldChunk> chunks;
  for (Chunk chunk; source.next(chunk);) {
    complete_chunk(corpus, chunk);
    HeldChunk& held = chunks.emplace_back();
    held.input.load(chunk.instances, corpus.settings.question);
    held.chunk = chunk;
  }
  return chunks;
}

std::optional<Failure> audition(const Corpus& corpus, const Entrant& entrant,
                                std::deque<HeldChunk>& chunks) {
  const Question& question = corpus.settings.question;
  Corpus alone = corpus;
  alone.entrants = {entrant};
  alone.opinion_givers = opinion_givers(bundled_entrants(*question.puzzle), question);
  alone.settings.limits.timeouts = 1;
  Budgets budgets(alone);
  Lane lane(alone, budgets);
  for (HeldChunk& held : chunks) {
    const Contest contest = lane.contest(held.chunk.instances);
    refuse_faults(corpus, held.chunk, contest.corpus_faults);
    const Testimony& testimony = contest.executions.front()->testimony;
    if (auto failure = first_failure(held.chunk, testimony)) return failure;
    held.pinned = held.chunk.instances;
    for (size_t i = 0; i < held.chunk.size; ++i) {
      pin_count(held.pinned, i, testimony.claims[i].count, question);
    }
  }
  return std::nullopt;
}

Sweeper::Sweeper(const Strategy& strategy, const Question& question,
                 const std::deque<HeldChunk>& chunks)
    : question_(question),
      chunks_(chunks),
      plugin_(load_plugin(strategy.plugin)),
      max_batch_(strategy.batches ? plugin_.max_batch : 1) {
  for (const HeldChunk& held : chunks) {
    SharedOutput& output = outputs_.emplace_back();
    output.reserve(held.input.output_bytes());
    batches_.push_back(protocol::make_batch(held.input.mapping().at<uint8_t>(0),
                                            output.mapping().at<uint8_t>(0), held.input.layout(), 0,
                                            held.input.size()));
  }
  std::vector<const char*> options;
  for (const auto& [key, value] : strategy.options) {
    options.insert(options.end(), {key.c_str(), value.c_str()});
  }
  options.push_back(nullptr);
  const std::string format(question.puzzle->facts().format);
  solver_ = create_solver(plugin_, {.struct_size = sizeof(pb_config),
                                    .witnesses = question.witnesses,
                                    .format = format.c_str(),
                                    .task = question.task.c_str(),
                                    .options = options.data(),
                                    .limit = question.limit,
                                    .seed = 1});
}

Sweeper::~Sweeper() {
  if (plugin_.destroy != nullptr) plugin_.destroy(solver_);
}

bool Sweeper::sweep() {
  for (const pb_batch& whole : batches_) {
    std::fill_n(whole.claims, whole.n, pb_claim{});
    pb_batch part = whole;
    for (uint32_t left = whole.n; left > 0; left -= part.n) {
      part.n = std::min(left, max_batch_);
      plugin_.run(solver_, &part);
      part.instances += part.n;
      part.slots += part.n;
      part.claims += part.n;
    }
    if (!std::all_of(whole.claims, whole.claims + whole.n, is_answered)) return false;
  }
  return true;
}

void Sweeper::erase_witnesses() {
  for (size_t c = 0; c < chunks_.size(); ++c) {
    const SharedInput& input = chunks_[c].input;
    std::fill_n(batches_[c].output, input.output_bytes() - input.layout().witnesses(), 0);
  }
}

std::optional<Failure> Sweeper::find_failure() const {
  for (size_t c = 0; c < chunks_.size(); ++c) {
    const HeldChunk& held = chunks_[c];
    Testimony testimony;
    testimony.claims.resize(held.input.size());
    outputs_[c].read_claims(held.input, 0, held.input.size(), testimony);
    for (size_t i = 0; i < held.input.size(); ++i) {
      if (is_answered(outputs_[c].claims()[i])) continue;
      testimony.reject(i, Outcome::crash, "it answered at first, but not while being timed");
    }
    recheck(question_, held.pinned, testimony);
    if (auto failure = first_failure(held.chunk, testimony)) return failure;
  }
  return std::nullopt;
}

uint64_t Sweeper::total_of(size_t counter) const {
  uint64_t total = 0;
  for (const SharedOutput& output : outputs_) total += output.control().counters.at(counter);
  return total;
}

}  // namespace puzzlebench
