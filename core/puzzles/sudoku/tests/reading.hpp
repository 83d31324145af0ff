// What the tests of the reader share.
#pragma once

#include "core/puzzles/sudoku/tests/samples.hpp"

namespace puzzlebench::sudoku {

inline InstanceList read_with(const ReadingOptions& options, std::string_view text) {
  return read_all(text, puzzle().make_parser_for(options));
}

inline void expect_refusal(const std::string& text, int line, const std::string& cause,
                           const ReadingOptions& options = {}) {
  EXPECT_THAT(
      [&] { read_with(options, text); },
      testing::ThrowsMessage<InputError>(testing::AllOf(
          testing::StartsWith("text:" + std::to_string(line) + ": "), testing::HasSubstr(cause))))
      << text.substr(0, 1000);
}

}  // namespace puzzlebench::sudoku
