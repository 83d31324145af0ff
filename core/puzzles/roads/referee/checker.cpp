// Checks an answer without peeling anything, so that it cannot share a solver's mistake.
//
// 1. The answer is the map, but for marks on roads.
// 2. Each unmarked road has two unmarked neighbours, so all of them belong to the 2-core.
// 3. With the unmarked roads merged into one node, the marked tiles close no cycle. They are then
//    trees, which can be removed leaf by leaf, so none of them belongs to the 2-core.
//
// Each step is one pass over the text; the third keeps a union-find forest.
#include "core/puzzles/roads/referee/checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory_resource>
#include <vector>

#include "core/base/find_rare.hpp"
#include "core/base/input_error.hpp"
#include "core/puzzles/roads/model/tiles.hpp"

namespace puzzlebench::roads {
namespace {

// Offsets before the first row wrap round, and so read as empty like those after the last.
char tile_at(std::string_view answer, size_t at) { return at < answer.size() ? answer[at] : empty; }

template <class Read>
uint8_t unmarked_neighbours(Read read, size_t at, size_t stride) {
  return (read(at - 1) == road) + (read(at + 1) == road) + (read(at - stride) == road) +
         (read(at + stride) == road);
}

std::optional<size_t> find_altered_tile(std::string_view map, std::string_view answer) {
  return find_rare(0, map.size(), [=](size_t at) {
    const char given = map[at];
    const char marked = given == road ? dead_end : given;
    const char answered = answer[at];
    return (answered != given) & (answered != marked);
  });
}

std::optional<size_t> find_unmarked_dead_end(std::string_view answer, size_t stride) {
  const auto search = [=](size_t begin, size_t end, auto read) {
    return find_rare(begin, end, [=](size_t at) {
      const uint8_t needed = answer[at] == road ? 2 : 0;
      return unmarked_neighbours(read, at, stride) < needed;
    });
  };
  const auto guarded = [=](size_t at) { return tile_at(answer, at); };
  const auto direct = [=](size_t at) { return answer[at]; };
  const size_t last_row = answer.size() - stride;
  if (const auto at = search(0, stride, guarded)) return at;
  if (const auto at = search(stride, last_row, direct)) return at;
  return search(last_row, answer.size(), guarded);
}

// Union-find with union by size and path halving.
class DisjointSets {
 public:
  explicit DisjointSets(std::pmr::memory_resource* memory) : links_(memory) {}

  int32_t add() {
    links_.push_back(-1);
    return static_cast<int32_t>(links_.size() - 1);
  }

  // False if the two were in one set already.
  bool join(int32_t one, int32_t other) {
    one = root(one);
    other = root(other);
    if (one == other) return false;
    if (links_[one] > links_[other]) std::swap(one, other);
    links_[one] += links_[other];
    links_[other] = one;
    return true;
  }

 private:
  int32_t root(int32_t member) {
    while (links_[member] >= 0) {
      const int32_t parent = links_[member];
      if (links_[parent] < 0) return parent;
      member = links_[member] = links_[parent];
    }
    return member;
  }

  std::pmr::vector<int32_t> links_;  // A member's parent, or for a root minus the size of its set.
};

// A marked tile on a cycle, if there is one.
std::optional<size_t> find_marked_through_road(std::string_view answer, size_t stride) {
  std::array<std::byte, 8192> room_for_small_maps;
  std::pmr::monotonic_buffer_resource memory(room_for_small_maps.data(),
                                             room_for_small_maps.size());
  DisjointSets sets(&memory);
  const int32_t unmarked = sets.add();
  std::pmr::vector<int32_t> set_of_column(stride, &memory);  // Of its latest marked tile.
  const auto read = [=](size_t at) { return tile_at(answer, at); };

  for (size_t row_start = 0; row_start < answer.size(); row_start += stride) {
    for (size_t x = 0; x < stride; ++x) {
      const size_t at = row_start + x;
      if (answer[at] != dead_end) continue;
      int32_t& set = set_of_column[x];  // Until it is assigned, that of the tile above.
      const bool joins_above = read(at - stride) == dead_end;
      if (read(at - 1) == dead_end) {
        if (joins_above && !sets.join(set, set_of_column[x - 1])) return at;
        set = set_of_column[x - 1];
      } else if (!joins_above) {
        set = sets.add();
      }
      for (int links = unmarked_neighbours(read, at, stride); links > 0; --links) {
        if (!sets.join(set, unmarked)) return at;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<WitnessFault> find_answer_fault(TextGrid map, std::string_view answer) {
  const size_t stride = map.stride();
  const auto fault = [=](size_t at, std::string_view what) {
    return WitnessFault{fmt::format("row {}, column {} {}", at / stride + 1, at % stride + 1, what),
                        {at}};
  };
  if (const auto at = find_altered_tile(map.text(), answer)) {
    return fault(*at, fmt::format("is {} where the map has {}", quote(answer.substr(*at, 1)),
                                  quote(map.text().substr(*at, 1))));
  }
  if (const auto at = find_unmarked_dead_end(answer, stride)) {
    return fault(*at, "is not marked, though it has fewer than two unmarked roads beside it");
  }
  if (const auto at = find_marked_through_road(answer, stride)) {
    return fault(*at, "is marked as a dead end, but lies on a loop or between two loops");
  }
  return std::nullopt;
}

}  // namespace puzzlebench::roads
