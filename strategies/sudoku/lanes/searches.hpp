// The depth-first searches in flight. Each has a stack of nodes and is known by its top node.
//
// The stacks are interleaved, so that the shallow nodes, which are the busy ones, lie together:
//
//              search 0   search 1   search 2
//   depth 0  |  node    |  top     |  node    | ...
//   depth 1  |  top     |          |  node    | ...
//   depth 2  |          |          |  top     | ...
//
// A puzzle starts with one search. A fork hands a search's top node to a new one, and the searches
// of a puzzle are linked in the order in which a single search would have done their work.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "strategies/sudoku/lanes/node.hpp"

namespace puzzlebench::sudoku::lanes {

// Two queues that are each one short of filling the lanes, and the puzzles that are opened then.
constexpr int max_searches = 3 * max_lanes;

// Searches that wait for the same thing. Last in, first out: the newest nodes are still in cache.
class Queue {
 public:
  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Node*& operator[](int position) { return tops_[position]; }

  void push(Node* top) { tops_[size_++] = top; }
  Node* pop() { return tops_[--size_]; }
  void clear() { size_ = 0; }

  // Moves searches to `lanes` until it is full or none is left. Returns how many.
  int pop_into(std::span<Node*> lanes) {
    const int count = std::min<int>(size_, lanes.size());
    size_ -= count;
    std::copy_n(tops_.begin() + size_, count, lanes.begin());
    return count;
  }

  // Asks once about each search.
  template <class Predicate>
  void erase_if(Predicate leaves) {
    size_ = std::remove_if(tops_.begin(), tops_.begin() + size_, leaves) - tops_.begin();
  }

 private:
  std::array<Node*, max_searches> tops_{};
  int size_ = 0;
};

class Searches {
 public:
  // From a node to the one above it on its stack.
  static constexpr int stride = max_searches;

  // Ends every search.
  void reset() {
    unused_.clear();
    for (int search = max_searches - 1; search >= 0; --search) unused_.push(&nodes_[search]);
  }

  int in_use() const { return max_searches - unused_.size(); }

  // Starts a search in each lane. Its one node is yet to be written.
  void start(std::span<Node*> lanes, uint32_t first_puzzle) {
    unused_.pop_into(lanes);
    for (Node* const node : lanes) links_[node - nodes_.data()] = {.puzzle = first_puzzle++};
  }

  uint32_t puzzle(const Node* top) const { return links_[search_of(top)].puzzle; }
  bool is_bottom(const Node* top) const { return top < &nodes_[stride]; }

  // Whether the work before this search's is all done.
  bool is_first(const Node* top) const { return links_[search_of(top)].earlier == none; }

  bool is_only(const Node* top) const {
    return is_first(top) && links_[search_of(top)].later == none;
  }

  // Copies `top` to a new search, which it returns. The old one must go on from the node below.
  Node* fork(const Node* top) {
    Node* const copy = unused_.pop();
    *copy = *top;
    const int16_t older = search_of(top);
    const int16_t newer = search_of(copy);
    const int16_t earlier = links_[older].earlier;
    links_[newer].puzzle = links_[older].puzzle;
    link(earlier, newer);
    link(newer, older);
    return copy;
  }

  void end(const Node* top) {
    const int search = search_of(top);
    link(links_[search].earlier, links_[search].later);
    unused_.push(&nodes_[search]);
  }

 private:
  // Every push solves a cell that was open in the node below.
  static constexpr int max_depth = cell_count + 1;
  static constexpr int16_t none = -1;

  struct Links {
    uint32_t puzzle = 0;
    int16_t earlier = none;
    int16_t later = none;
  };

  int search_of(const Node* node) const {
    return static_cast<uint32_t>(node - nodes_.data()) % stride;
  }

  void link(int16_t earlier, int16_t later) {
    if (earlier != none) links_[earlier].later = later;
    if (later != none) links_[later].earlier = earlier;
  }

  std::vector<Node> nodes_ = std::vector<Node>(size_t{max_depth} * stride);
  std::array<Links, max_searches> links_;
  Queue unused_;
};

}  // namespace puzzlebench::sudoku::lanes
