// Maps for tests, and the plainest way to their answers.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/text_grid.hpp"
#include "core/puzzles/roads/puzzle.hpp"

namespace puzzlebench::roads {

// `size` is WIDTHxHEIGHT, or empty for the family's own.
inline std::vector<std::string> generate_maps(std::string_view family, uint64_t count,
                                              std::string_view size = "", uint64_t seed = 1) {
  Recipe recipe(find_family(puzzle().families(), family), seed);
  if (!size.empty()) recipe.settings.set("size", size);
  std::vector<std::string> maps;
  for (uint64_t index = 0; index < count; ++index) maps.push_back(recipe.generate(index).instance);
  return maps;
}

// Looks at every tile, and again whenever a neighbour has been marked.
inline std::string reference_answer(std::string map) {
  const size_t stride = TextGrid(map).stride();
  std::vector<size_t> pending;
  for (size_t start = 0; start < map.size(); ++start) {
    if (map[start] == '#') pending.push_back(start);
    while (!pending.empty()) {
      const size_t at = pending.back();
      pending.pop_back();
      size_t neighbours = 0;
      size_t last = 0;
      for (const size_t next : {at - 1, at + 1, at - stride, at + stride}) {
        if (next >= map.size() || map[next] != '#') continue;
        ++neighbours;
        last = next;
      }
      if (neighbours < 2) map[at] = 'X';
      if (neighbours == 1) pending.push_back(last);
    }
  }
  return map;
}

inline constexpr const char* sized_families[] = {"braid", "percolation", "city", "spiral", "comb"};

}  // namespace puzzlebench::roads
