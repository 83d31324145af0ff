#include "core/base/line_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/input_error.hpp"

namespace puzzlebench {
namespace {

using namespace std::string_view_literals;

// Small enough that a block is still in the L2 cache when its lines are parsed.
constexpr size_t block_bytes = size_t{64} << 10;

// Whether a CR is followed by anything but LF. It has no early exit, so that it is vectorised.
bool has_odd_return(std::string_view text) {
  if (text.find('\r') == std::string_view::npos) return false;
  uint8_t odd = 0;
  for (size_t i = 1; i < text.size(); ++i)
    odd |= (text[i - 1] == '\r' ? 1 : 0) & (text[i] != '\n' ? 1 : 0);
  return odd != 0;
}

}  // namespace

std::optional<std::string_view> why_not_text(std::string_view start) {
  constexpr auto utf16 = "this is UTF-16 or UTF-32 text; save it as UTF-8"sv;
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> signatures{{
      {"\xFF\xFE", utf16},
      {"\xFE\xFF", utf16},
      {"\x1F\x8B", "this is a compressed file that cannot be read here; unpack it first"},
      {"version https://git-lfs.",
       "this is a Git LFS pointer, and not the file that it stands for; run `git lfs pull`"},
      {"\0"sv,
       "this holds a NUL byte, so it is binary, compressed or UTF-16; save it as UTF-8 text"},
  }};
  for (const auto& [signature, cause] : signatures) {
    if (start.starts_with(signature)) return cause;
  }
  return std::nullopt;
}

LineReader::LineReader(InputFile file, size_t max_line_bytes)
    : file_(std::move(file)), max_line_bytes_(max_line_bytes), buffer_(block_bytes) {}

bool LineReader::fill_would_wait(std::chrono::milliseconds longer_than) const {
  return !ended_ && !file_.is_ready_within(longer_than);
}

bool LineReader::fill() {
  if (text_end_ < end_ && buffer_[text_end_] == '\0') {
    refuse(*why_not_text("\0"sv));
  }
  if (ended_) return false;
  if (end_ - begin_ > max_line_bytes_) {
    refuse(fmt::format("this line is longer than the limit of {} bytes", max_line_bytes_));
  }
  make_room();
  const size_t got = file_.read({buffer_.data() + end_, block_bytes});
  end_ += got;
  if (line_number_ == 0) {
    if (const auto cause = why_not_text({buffer_.data(), end_})) refuse(*cause);
  }
  ended_ = got == 0;
  if (ended_ && end_ > begin_) buffer_[end_++] = '\n';
  accept_new_text();
  return true;
}

void LineReader::make_room() {
  if (begin_ > 0) {
    std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
    searched_ -= begin_;
    text_end_ -= begin_;
    end_ -= std::exchange(begin_, 0);
  }
  buffer_.resize(std::max(buffer_.size(), end_ + block_bytes));
}

// Stops at a NUL, so that the lines before it are still delivered, and at a final CR, whose
// meaning depends on the byte after it.
void LineReader::accept_new_text() {
  std::string_view fresh(buffer_.data() + text_end_, end_ - text_end_);
  fresh = fresh.substr(0, fresh.find('\0'));
  const bool undecided = fresh.ends_with('\r') && text_end_ + fresh.size() == end_;
  const size_t first = has_odd_return(fresh) ? fresh.find('\r') : std::string_view::npos;
  for (size_t at = first; at < fresh.size() - 1; at = fresh.find('\r', at + 1)) {
    // CR CR LF, from a file that was converted twice, is one line end.
    const std::string_view after = fresh.substr(at + 1, 2);
    if (after == "\r" && undecided) {
      text_end_ += at;
      return;
    }
    if (after[0] != '\n' && after != "\r\n") buffer_[text_end_ + at] = '\n';
  }
  text_end_ += fresh.size() - (undecided ? 1 : 0);
}

void LineReader::refuse(std::string_view cause) const {
  throw InputError(name(), line_number_ + 1, cause);
}

}  // namespace puzzlebench
