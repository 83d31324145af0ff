#include "core/puzzles/minesweeper/referee/sweep.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace puzzlebench::minesweeper {
namespace {

// A partly decided clue is *open*, and has one of these slots.
constexpr size_t slot_count = 64;

// A sweep that gets this wide seldom ends within any budget, so it gives up early.
constexpr size_t widest_layer = 16'000;

struct State {
  static constexpr size_t slot_bits = 4;
  static constexpr size_t slots_per_word = 64 / slot_bits;

  uint32_t mines_left = 0;
  std::array<uint64_t, slot_count / slots_per_word> needs{};  // Zero in a slot that is not in use.

  int need(size_t slot) const {
    return static_cast<int>(needs[slot / slots_per_word] >> shift(slot)) & ((1 << slot_bits) - 1);
  }
  void add_need(size_t slot, int change) {
    needs[slot / slots_per_word] += static_cast<uint64_t>(change) << shift(slot);
  }
  static size_t shift(size_t slot) { return slot % slots_per_word * slot_bits; }

  bool operator<(const State& other) const {
    return mines_left != other.mines_left ? mines_left < other.mines_left : needs < other.needs;
  }
};

class Sweeper {
 public:
  explicit Sweeper(const Draft& board) : sweep_{.deduced = board}, undecided_(board) {}

  std::optional<Sweep> run(size_t budget) && {
    if (!start()) return std::move(sweep_);
    for (const size_t clue : undecided_.clues()) {
      for (auto cell = next_cell(clue); cell && !layer_.empty(); cell = next_cell(clue)) {
        if (!meet_clues(*cell)) return std::nullopt;
        decide(*cell);
        if (sweep_.nodes.size() > budget || layer_.size() > widest_layer) return std::nullopt;
      }
    }
    return std::move(sweep_);
  }

 private:
  struct Slot {
    size_t clue = 0;
    int room = 0;  // Its undecided neighbours; none if the slot is not in use.
    size_t opened_at = 0;
  };
  // What the cell that is being decided means to one clue beside it.
  struct Touch {
    size_t slot;
    int first_need;  // What the clue needs if this cell opens it, and else 0.
  };

  bool start() {
    Draft& deduced = sweep_.deduced;
    if (!deduce(deduced)) return false;
    undecided_ = deduced;
    unopened_.resize(deduced.rows.size());
    for (const size_t clue : deduced.clues()) {
      deduced.for_each_neighbour(clue, [&](size_t near) { ++unopened_[near]; });
    }
    sweep_.free_cells = deduced.count(covered);
    State first;
    if (deduced.mines != 0) {
      const size_t known = deduced.count(mine);
      if (known > deduced.mines || deduced.mines - known > sweep_.free_cells) return false;
      first.mines_left = deduced.mines - known;
    }
    layer_.emplace(first, 0);
    sweep_.nodes.push_back({first.mines_left});
    return true;
  }

  // Keeps few clues open: prefers a cell that opens few and whose clue is near to closing, and then
  // the oldest clue. If none is open, it starts on `fresh_clue`.
  std::optional<size_t> next_cell(size_t fresh_clue) const {
    std::optional<size_t> best;
    std::pair<int, size_t> best_cost;
    const auto consider = [&](const Slot& slot) {
      undecided_.for_each_neighbour(slot.clue, [&](size_t cell) {
        if (undecided_.rows[cell] != covered) return;
        const std::pair cost{slot.room + unopened_[cell], slot.opened_at};
        if (best && cost >= best_cost) return;
        best = cell;
        best_cost = cost;
      });
    };
    for (const Slot& slot : slots_) {
      if (slot.room > 0) consider(slot);
    }
    if (!best) consider({fresh_clue});
    return best;
  }

  // Fills touches_, opening clues as needed. False if the slots run out.
  bool meet_clues(size_t cell) {
    touches_.clear();
    bool fits = true;
    undecided_.for_each_neighbour(cell, [&](size_t clue) {
      if (!is_clue(undecided_.rows[clue])) return;
      auto* slot = std::ranges::find_if(
          slots_, [&](const Slot& held) { return held.room > 0 && held.clue == clue; });
      const bool opens = slot == slots_.end();
      if (opens) slot = std::ranges::find(slots_, 0, &Slot::room);
      if (slot == slots_.end()) {
        fits = false;
        return;
      }
      if (opens) {
        *slot = {clue, undecided_.count_around(clue, covered), sweep_.decided.size()};
        undecided_.for_each_neighbour(clue, [&](size_t near) { --unopened_[near]; });
      }
      touches_.push_back({static_cast<size_t>(slot - slots_.begin()),
                          opens ? undecided_.missing_around(clue) : 0});
    });
    return fits;
  }

  void decide(size_t cell) {
    undecided_.rows[cell] = cleared;
    --sweep_.free_cells;
    for (const Touch& touch : touches_) --slots_[touch.slot].room;
    sweep_.decided.push_back(cell);
    sweep_.layer_starts.push_back(sweep_.nodes.size());

    std::map<State, uint32_t> next_layer;
    for (const auto& [state, node] : layer_) {
      for (const bool is_mine : {false, true}) {
        const auto next = after(state, is_mine);
        if (!next) continue;
        const auto [entry, is_new] = next_layer.try_emplace(*next, sweep_.nodes.size());
        if (is_new) sweep_.nodes.push_back({next->mines_left});
        sweep_.nodes[node].next[is_mine] = entry->second;
      }
    }
    layer_ = std::move(next_layer);
  }

  std::optional<State> after(State state, bool is_mine) const {
    for (const Touch& touch : touches_) {
      const int change = touch.first_need - static_cast<int>(is_mine);
      const int need = state.need(touch.slot) + change;
      if (need < 0 || need > slots_[touch.slot].room) return std::nullopt;
      state.add_need(touch.slot, change);
    }
    if (is_mine && undecided_.mines != 0) {
      if (state.mines_left == 0) return std::nullopt;
      --state.mines_left;
    }
    if (state.mines_left > sweep_.free_cells) return std::nullopt;
    return state;
  }

  Sweep sweep_;  // Until the end, its free_cells are all the undecided ones.
  Draft undecided_;
  std::vector<int> unopened_;  // The clues beside each cell that have not been opened yet.
  std::array<Slot, slot_count> slots_{};
  std::vector<Touch> touches_;
  std::map<State, uint32_t> layer_;  // The newest layer: each state's node.
};

}  // namespace

std::optional<Sweep> sweep(const Draft& board, size_t budget) {
  if (board.cells() > budget) return std::nullopt;
  return Sweeper(board).run(budget);
}

}  // namespace puzzlebench::minesweeper
