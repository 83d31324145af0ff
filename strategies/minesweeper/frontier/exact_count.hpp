// Counts the placements of a Circuit in integers of any size.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "strategies/minesweeper/frontier/circuit.hpp"
#include "strategies/minesweeper/frontier/effort.hpp"

namespace puzzlebench::minesweeper::frontier {

class ExactCount {
 public:
  static constexpr int64_t product_cost = 8;  // Against a product of doubles.

  ExactCount();
  ~ExactCount();

  // Returns false if the circuit is too large.
  bool run(const Circuit& circuit, Effort effort, std::string& decimal);

 private:
  struct Numbers;  // Keeps GMP's headers out of this one.
  std::unique_ptr<Numbers> numbers_;
};

}  // namespace puzzlebench::minesweeper::frontier
