#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/input_file.hpp"

namespace puzzlebench {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

// Names the files that people hand over by mistake, from their first bytes or from a NUL.
std::optional<std::string_view> why_not_text(std::string_view start);

// Splits a text file into lines as people save them: ended by LF, CRLF, CR or the end of the file,
// and freed of a UTF-8 byte-order mark and outer spaces. Memory follows the longest line.
class LineReader {
 public:
  LineReader(InputFile file, size_t max_line_bytes);

  // The next line among the bytes read so far. It lasts until the next call of fill().
  std::optional<std::string_view> next() {
    const char* const start = buffer_.data() + begin_;
    const void* const newline =
        std::memchr(buffer_.data() + searched_, '\n', text_end_ - searched_);
    if (newline == nullptr) {
      searched_ = text_end_;
      return std::nullopt;
    }
    const std::string_view line(start, static_cast<const char*>(newline));
    searched_ = begin_ += line.size() + 1;
    ++line_number_;
    return trimmed(line);
  }

  // The text from the next line on, as far as it has been read, and a way to pass over its lines.
  std::string_view ahead() const { return {buffer_.data() + begin_, text_end_ - begin_}; }
  void skip(size_t lines, size_t bytes) {
    line_number_ += lines;
    begin_ += bytes;
    searched_ = std::max(searched_, begin_);
  }

  // When next() has nothing: most of the line that has begun, which skip() may pass over too. The
  // rest does not start with a space.
  std::string_view start_of_line() const {
    const std::string_view text = ahead();
    if (text.empty() || text.back() == ' ' || text.back() == '\t') return {};
    return text.substr(0, text.size() - 1);
  }

  // Call when next() has nothing. Waits for more bytes; false at the end of the file. Throws
  // InputError for what is not text and for a line that is too long.
  bool fill();

  void set_max_line_bytes(size_t bytes) { max_line_bytes_ = bytes; }
  // At the ends of lines.
  void keep_tabs() { trimmed_tab_ = '\r'; }
  void keep_spaces() { trimmed_space_ = trimmed_tab_ = '\r'; }
  bool fill_would_wait(std::chrono::milliseconds longer_than = {}) const;
  uint64_t line_number() const { return line_number_; }
  const std::string& name() const { return file_.name; }
  int descriptor() const { return file_.descriptor.get(); }

 private:
  std::string_view trimmed(std::string_view line) const {
    const auto is_space = [this](char c) {
      return c == trimmed_space_ || c == trimmed_tab_ || c == '\r';
    };
    if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
    while (!line.empty() && is_space(line.back())) line.remove_suffix(1);
    while (!line.empty() && is_space(line.front())) line.remove_prefix(1);
    return line;
  }

  void make_room();
  void accept_new_text();
  [[noreturn]] void refuse(std::string_view cause) const;

  InputFile file_;
  size_t max_line_bytes_;
  uint64_t line_number_ = 0;
  bool ended_ = false;
  char trimmed_space_ = ' ', trimmed_tab_ = '\t';

  // 0 <= begin_ <= searched_ <= text_end_ <= end_: the next line starts at begin_, has no newline
  // before searched_, and the bytes up to text_end_ are known to be text with its CRs settled.
  std::vector<char> buffer_;
  size_t begin_ = 0, searched_ = 0, text_end_ = 0, end_ = 0;
};

}  // namespace puzzlebench
