#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

namespace puzzlebench {

// The first index in [begin, end) that passes the test, for when there is seldom one. The first
// loop has no exit, so the compiler vectorises it if the test has no branch.
template <class Test>
std::optional<size_t> find_rare(size_t begin, size_t end, Test test) {
  uint8_t any = 0;
  for (size_t index = begin; index < end; ++index) any |= static_cast<uint8_t>(test(index));
  if (any == 0) return std::nullopt;
  while (!test(begin)) ++begin;
  return begin;
}

}  // namespace puzzlebench
