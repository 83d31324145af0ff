#include "core/base/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>

#include <array>
#include <cerrno>

#include "core/base/input_error.hpp"
#include "core/base/line_reader.hpp"

namespace puzzlebench {
namespace {

Descriptor create(const std::string& path, std::string_view content) {
  Descriptor file = create_file(path);
  write_all(file.get(), content, path);
  return file;
}

}  // namespace

std::string read_file(const std::string& path, size_t max_bytes) {
  const InputFile file = InputFile::open(path);
  std::string content;
  std::array<char, 1 << 16> block;
  while (const ssize_t got = read(file.descriptor.get(), block.data(), block.size())) {
    if (got < 0) throw_system_error(path);
    content.append(block.data(), got);
    if (content.size() > max_bytes) {
      throw InputError(path, 1, fmt::format("larger than the limit of {} bytes", max_bytes));
    }
  }
  return content;
}

Descriptor create_file(const std::string& path) {
  Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file.is_open()) throw_system_error(path);
  return file;
}

void write_file(const std::string& path, std::string_view content) { create(path, content); }

void write_file_atomically(const std::string& path, std::string_view content) {
  const std::string draft = path + ".part";
  if (fdatasync(create(draft, content).get()) != 0 || rename(draft.c_str(), path.c_str()) != 0) {
    throw_system_error(path);
  }
}

void write_all(int descriptor, std::string_view content, std::string_view name) {
  while (!content.empty()) {
    const ssize_t written = write(descriptor, content.data(), content.size());
    if (written >= 0) {
      content.remove_prefix(written);
    } else if (errno == EAGAIN || errno == EINTR) {
      pollfd watched{.fd = descriptor, .events = POLLOUT};
      poll(&watched, 1, -1);
    } else {
      throw_system_error(name);
    }
  }
}

void write_standard_output(std::string_view content) {
  write_all(STDOUT_FILENO, content, "stdout");
}

}  // namespace puzzlebench
