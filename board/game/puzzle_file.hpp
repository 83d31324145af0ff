// A file or a text of puzzles, read a page at a time, so that memory does not follow its size.
#pragma once

#include <cstdint>
#include <stop_token>
#include <string>
#include <string_view>

#include "core/base/instance_list.hpp"
#include "core/base/line_reader.hpp"

namespace puzzlebench::board {

inline constexpr size_t puzzles_per_page = 1000;

struct Page {
  uint64_t number = 0;  // From 0.
  InstanceList puzzles;
  bool has_next = false;
  std::string fault;  // Why the reader went no further, if that was not the end of the file.
};

class PuzzleFile {
 public:
  // Each throws InputError.
  static PuzzleFile open(const std::string& path);
  static PuzzleFile of_text(std::string_view text, const std::string& name);

  const std::string& name() const { return file_.name; }

  // That page, or the last if there are fewer. It reads from the start, as no puzzle can be told
  // without the lines before it. One call at a time; once stopped, the result means nothing.
  Page read_page(uint64_t number, const std::stop_token& stop) const;

 private:
  explicit PuzzleFile(InputFile file) : file_(std::move(file)) {}

  InputFile file_;
};

}  // namespace puzzlebench::board
