#include "core/base/input_file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>

#include <cerrno>

#include "core/base/files.hpp"
#include "core/base/input_error.hpp"

namespace puzzlebench {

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

size_t InputFile::read(std::span<char> buffer) {
  if (!put_back.empty()) {
    const size_t taken = put_back.copy(buffer.data(), buffer.size());
    put_back.erase(0, taken);
    return taken;
  }
  if (unpack) return unpack(buffer);
  ssize_t got = 0;
  while ((got = ::read(descriptor.get(), buffer.data(), buffer.size())) < 0) {
    if (errno != EINTR && errno != EAGAIN) throw_system_error(name);
    is_ready_within(std::chrono::milliseconds(-1));
  }
  if (copy >= 0) write_all(copy, {buffer.data(), static_cast<size_t>(got)}, "the copy of " + name);
  return got;
}

bool InputFile::is_ready_within(std::chrono::milliseconds time) const {
  pollfd watched{.fd = descriptor.get(), .events = POLLIN};
  return !put_back.empty() || unpack || poll(&watched, 1, static_cast<int>(time.count())) > 0;
}

}  // namespace puzzlebench
