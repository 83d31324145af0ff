#include "strategies/sudoku/lanes/scheduler.hpp"

#include <algorithm>
#include <bit>

namespace puzzlebench::sudoku::lanes {
namespace {

// In rounds. None of 20,000 puzzles rated 11 or more took a quarter of the least patience. The most
// keeps one call of the refuter, which does not watch the stop flag, to a few milliseconds.
constexpr uint64_t least_patience = 4096;
constexpr uint64_t most_patience = 16 * least_patience;

// A step costs several rounds of a lane, so fruitless turns take about half the time.
constexpr int rounds_per_refuter_step = 4;

template <class Visit>
void for_each_lane(LaneSet lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(std::countr_zero(lanes));
}

void prefetch_grid(const uint8_t* text) {
  __builtin_prefetch(text);
  __builtin_prefetch(text + cell_count / 2);
}

}  // namespace

Scheduler::Scheduler(SimdTarget target, uint64_t limit, uint32_t wanted_witnesses)
    : kernels_(kernels_for(target)), limit_(limit), wanted_witnesses_(wanted_witnesses) {
  searches_.reset();
}

Effort Scheduler::solve(const pb_batch& batch) {
  batch_ = batch;
  opened_ = 0;
  effort_ = {};
  while (opened_ < batch_.n || searches_.in_use() > 0) {
    if (*batch_.stop != 0) {
      give_up();
      break;
    }
    step();
    solved_.erase_if([this](Node* solution) { return try_to_accept(solution); });
    if (effort_.rounds - quiet_since_ >= patience_) prune_dead_nodes();
  }
  return effort_;
}

// While puzzles are left, every kernel runs with full lanes. After that, waiting gains nothing.
void Scheduler::step() {
  if (opened_ < batch_.n) {
    if (stuck_.size() >= kernels_.lanes) {
      branch();
    } else if (running_.size() >= kernels_.lanes) {
      propagate();
    } else {
      open_puzzles();
    }
    return;
  }
  if (!stuck_.empty() && running_.size() < kernels_.lanes) branch();
  fork_into_idle_lanes();
  if (!running_.empty()) propagate();
}

void Scheduler::open_puzzles() {
  const uint32_t first = opened_;
  const int count = std::min<uint32_t>(kernels_.lanes, batch_.n - first);
  opened_ += count;
  effort_.rounds += count;
  note_progress();

  // Idle lanes repeat the last puzzle, so that they are solved as soon as it is.
  std::array<const uint8_t*, max_lanes> puzzles;
  std::array<uint8_t*, max_lanes> witnesses;
  for (int lane = 0; lane < kernels_.lanes; ++lane) {
    const uint32_t puzzle = first + std::min(lane, count - 1);
    puzzles[lane] = text_of(puzzle);
    witnesses[lane] = wanted_witnesses_ > 0 ? slot_of(puzzle, 0) : unwanted_witness_.data();
    // These save a fifth of the time of easy puzzles that are not in cache.
    prefetch_grid(witnesses[lane]);
    prefetch_grid(text_of(std::min(puzzle + kernels_.lanes, batch_.n - 1)));
  }
  searches_.start(lanes().first(count), first);
  std::ranges::fill(lanes().subspan(count), &idle_node_);

  const Outcomes outcomes = kernels_.open(puzzles.data(), witnesses.data(), lanes_.data());
  // Deduction alone found these solutions, so each is the only one.
  for_each_lane(outcomes.solved & first_lanes(count), [&](int lane) {
    batch_.claims[first + lane] = {
        .count = 1, .status = PB_ANSWERED, .witnesses = std::min(wanted_witnesses_, 1U)};
    searches_.end(lanes_[lane]);
  });
  requeue(outcomes, first_lanes(count));
}

void Scheduler::propagate() {
  const int count = fill_lanes(running_);
  effort_.rounds += count;
  const Outcomes outcomes = kernels_.propagate(lanes_.data());
  for_each_lane(outcomes.solved & first_lanes(count),
                [this](int lane) { solved_.push(lanes_[lane]); });
  requeue(outcomes, first_lanes(count));
}

// A node whose cells are all single is not split. Its next round finds it solved or dead.
void Scheduler::branch() {
  const int count = fill_lanes(stuck_);
  const LaneSet was_split = kernels_.branch(lanes_.data(), count, Searches::stride);
  for (int lane = 0; lane < count; ++lane) {
    const int guesses = was_split >> lane & 1;
    running_.push(lanes_[lane] + guesses * Searches::stride);
    effort_.guesses += guesses;
  }
}

// Forks never outnumber the lanes, so they cannot starve the search whose answer is awaited.
void Scheduler::fork_into_idle_lanes() {
  int idle =
      std::min(kernels_.lanes - running_.size() - stuck_.size(), max_searches - searches_.in_use());
  for (int position = 0; position < running_.size() && idle > 0; ++position) {
    Node*& top = running_[position];
    for (; idle > 0 && !searches_.is_bottom(top); --idle) {
      running_.push(searches_.fork(top));
      top -= Searches::stride;
    }
  }
}

int Scheduler::fill_lanes(Queue& queue) {
  const int count = queue.pop_into(lanes());
  std::ranges::fill(lanes().subspan(count), &idle_node_);
  return count;
}

// Sends each busy lane that is not solved to where its outcome leads.
void Scheduler::requeue(const Outcomes& outcomes, LaneSet busy) {
  for_each_lane(outcomes.stuck & busy, [this](int lane) { stuck_.push(lanes_[lane]); });
  for_each_lane(outcomes.moving & busy, [this](int lane) { running_.push(lanes_[lane]); });
  for_each_lane(outcomes.dead & busy, [this](int lane) { backtrack(lanes_[lane]); });
}

void Scheduler::backtrack(Node* top) {
  if (searches_.is_bottom(top)) {
    end_search(top);
  } else {
    running_.push(top - Searches::stride);
  }
}

void Scheduler::end_search(const Node* top) {
  if (searches_.is_only(top)) {
    claim_of(top).status = PB_ANSWERED;
    note_progress();
  }
  searches_.end(top);
}

// False if the solution must wait its turn. The claim holds the puzzle's running count until its
// status is set.
bool Scheduler::try_to_accept(Node* solution) {
  if (drop_if_answered(solution)) return true;
  pb_claim& claim = claim_of(solution);
  if (claim.witnesses < wanted_witnesses_) {
    if (!searches_.is_first(solution)) return false;
    kernels_.print(*solution, slot_of(searches_.puzzle(solution), claim.witnesses++));
  }
  note_progress();
  if (++claim.count < limit_) {
    backtrack(solution);
  } else {
    claim.status = PB_ANSWERED;
    if (!searches_.is_only(solution)) {
      const auto answered = [this](const Node* top) { return drop_if_answered(top); };
      running_.erase_if(answered);
      stuck_.erase_if(answered);
    }
    searches_.end(solution);
  }
  return true;
}

// A puzzle that reaches the limit may leave forks behind.
bool Scheduler::drop_if_answered(const Node* top) {
  const bool answered = claim_of(top).status != PB_UNSET;
  if (answered) searches_.end(top);
  return answered;
}

void Scheduler::note_progress() {
  quiet_since_ = effort_.rounds;
  patience_ = least_patience;
}

// The flaw that dooms a node mostly dooms its siblings too, so stacks are pruned from the top down.
// Only steps that prove nothing are charged, because a half-pruned tree would just grow back.
void Scheduler::prune_dead_nodes() {
  int allowance = patience_ / rounds_per_refuter_step;
  quiet_since_ = effort_.rounds;
  patience_ = std::min(2 * patience_, most_patience);

  const auto is_dead = [&](const Node* node) {
    int steps_left = allowance;
    if (*batch_.stop == 0 && refuter_.refutes(*node, steps_left)) return true;
    allowance = steps_left;
    return false;
  };
  Queue dead;
  const auto prune = [&](Node* top) {
    if (!is_dead(top)) return false;
    while (!searches_.is_bottom(top) && is_dead(top - Searches::stride)) top -= Searches::stride;
    dead.push(top);
    return true;
  };
  running_.erase_if(prune);
  stuck_.erase_if(prune);
  while (!dead.empty()) backtrack(dead.pop());
}

void Scheduler::give_up() {
  for (pb_claim& claim : std::span(batch_.claims, batch_.n)) {
    if (claim.status == PB_UNSET) claim = {.status = PB_STOPPED};
  }
  running_.clear();
  stuck_.clear();
  solved_.clear();
  searches_.reset();
}

}  // namespace puzzlebench::sudoku::lanes
