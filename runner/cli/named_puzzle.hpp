#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runner/plan/manifest.hpp"

namespace puzzlebench {

// A puzzle as `check` and `generate` take it: a bundled one's name, or MANIFEST:NAME. The name may
// be left out if the manifest declares one puzzle. Failures throw InputError.
class NamedPuzzle {
 public:
  explicit NamedPuzzle(const std::string& typed);

  const Puzzle& puzzle() const { return *puzzle_; }

  // The bundled strategies, or else the reference, which is built first.
  std::vector<Strategy> opinion_givers() const;

 private:
  Manifest manifest_;
  const Puzzle* puzzle_;
};

}  // namespace puzzlebench
