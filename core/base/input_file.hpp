#pragma once

#include <chrono>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "core/base/descriptor.hpp"

namespace puzzlebench {

// A source of bytes, and what messages call it. Failures throw InputError.
struct InputFile {
  Descriptor descriptor;
  std::string name;
  std::string put_back;                           // These bytes come first.
  std::function<size_t(std::span<char>)> unpack;  // In place of a descriptor.
  int copy = -1;                                  // Gets all that is read from the descriptor.

  static InputFile open(const std::string& path);
  static InputFile standard_input();
  static InputFile of_text(std::string_view text, std::string name);  // A copy, held in memory.

  // Waits for at least one byte. 0 at the end.
  size_t read(std::span<char> buffer);

  // Whether read() would return within that time.
  bool is_ready_within(std::chrono::milliseconds time) const;
};

}  // namespace puzzlebench
