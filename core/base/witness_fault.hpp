#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace puzzlebench {

// What a checker finds: the words are for Puzzle::find_fault, and the cells for Puzzle::lay_out.
struct WitnessFault {
  std::string reason;
  std::vector<uint64_t> cells;  // Offsets in the witness.
};

inline std::optional<std::string> reason_of(std::optional<WitnessFault> fault) {
  return fault ? std::optional(std::move(fault->reason)) : std::nullopt;
}

inline std::vector<uint64_t> cells_of(std::optional<WitnessFault> fault) {
  return fault ? std::move(fault->cells) : std::vector<uint64_t>();
}

}  // namespace puzzlebench
