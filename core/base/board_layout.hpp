#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace puzzlebench {

// How to draw an instance and a witness as grids, without knowing the puzzle. A cell is one byte:
// in the witness at y * stride + x, and in the instance that far after `instance_start`.
struct BoardLayout {
  uint64_t width = 0, height = 0, stride = 0;
  uint64_t instance_start = 0;
  uint64_t box_side = 0;    // Heavier lines enclose boxes of this width; 0 for none.
  uint64_t box_height = 0;  // 0 if the boxes are square.

  // The bytes that are drawn as an empty cell, as a filled one, and as a coloured one.
  std::string blank, solid, accent;

  std::vector<uint64_t> offending;  // Where in the witness its fault lies, if in any one place.

  std::string blank_name, solid_name, accent_name;  // For a legend; empty for no entry.
};

}  // namespace puzzlebench
