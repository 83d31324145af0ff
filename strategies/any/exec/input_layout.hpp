// Writes instances as a program wants to read them.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/puzzle.hpp"

namespace puzzlebench::exec {

// The keys of a command's `input`. Without any, the text is canonical.
struct InputLayout {
  std::string layout;  // "line" or "rows", which have the cells alone; or empty.
  std::string separator;
  std::optional<std::string> blank, mine;
  std::optional<std::string> header, title;  // A line before all instances, and before each.
  bool has_gaps = true;                      // A blank line parts instances of several lines.
  bool ends_each = false;                    // A blank line follows every instance.
  bool is_escaped = false;                   // Each instance is one escaped line.

  bool is_canonical() const {
    return layout.empty() && separator.empty() && !blank && !mine && !title;
  }

  // With `is_stream`, a gap follows the last instance too, as a program may wait for that.
  // Canonical text needs no puzzle.
  void write(const Puzzle* puzzle, std::span<const std::string_view> instances, bool is_stream,
             std::string& out) const;
};

}  // namespace puzzlebench::exec
