#include "core/base/line_reader.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "core/base/files.hpp"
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

bool readable_within(int descriptor, int timeout_ms) {
  pollfd watched{.fd = descriptor, .events = POLLIN};
  return poll(&watched, 1, timeout_ms) > 0;
}

}  // namespace

std::optional<std::string_view> why_not_text(std::string_view start) {
  constexpr auto utf16 = "this is UTF-16 or UTF-32 text; save it as UTF-8"sv;
  constexpr std::array<std::pair<std::string_view, std::string_view>, 9> signatures{{
      {"\xFF\xFE", utf16},
      {"\xFE\xFF", utf16},
      {"\x1F\x8B", "this is a compressed (gzip) file; unpack it first"},
      {"BZh", "this is a compressed (bzip2) file; unpack it first"},
      {"\xFD\x37zXZ", "this is a compressed (xz) file; unpack it first"},
      {"\x28\xB5\x2F\xFD", "this is a compressed (zstd) file; unpack it first"},
      {"7z\xBC\xAF", "this is a compressed (7z) file; unpack it first"},
      {"PK\x03\x04", "this is a compressed (zip) file or a workbook; unpack it or save it as CSV"},
      {"\0"sv, "this holds a NUL byte, so it is a binary file or UTF-16; save it as UTF-8 text"},
  }};
  for (const auto& [signature, cause] : signatures) {
    if (start.starts_with(signature)) return cause;
  }
  return std::nullopt;
}

InputFile InputFile::open(const std::string& path) {
  Descriptor descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!descriptor.is_open()) throw_system_error(path);
  return {std::move(descriptor), path};
}

InputFile InputFile::standard_input() {
  return {Descriptor(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)), "stdin"};
}

InputFile InputFile::of_text(std::string_view text, std::string name) {
  Descriptor memory(memfd_create("text", MFD_CLOEXEC));
  write_all(memory.get(), text, name);
  lseek(memory.get(), 0, SEEK_SET);
  return {std::move(memory), std::move(name)};
}

LineReader::LineReader(InputFile file, size_t max_line_bytes)
    : file_(std::move(file)), max_line_bytes_(max_line_bytes), buffer_(block_bytes) {}

bool LineReader::fill_would_wait() const { return !ended_ && !readable_within(descriptor(), 0); }

bool LineReader::fill() {
  if (text_end_ < end_ && buffer_[text_end_] == '\0') {
    refuse(*why_not_text("\0"sv));
  }
  if (ended_) return false;
  if (end_ - begin_ > max_line_bytes_) {
    refuse(fmt::format("this line is longer than the limit of {} bytes", max_line_bytes_));
  }
  make_room();
  ssize_t got = 0;
  while ((got = read(descriptor(), buffer_.data() + end_, block_bytes)) < 0) {
    if (errno != EINTR && errno != EAGAIN) throw_system_error(name());
    readable_within(descriptor(), -1);
  }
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
