#include "core/base/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <filesystem>

#include "core/base/input_error.hpp"
#include "core/base/input_file.hpp"

namespace puzzlebench {
namespace {

Descriptor create(const std::string& path, std::string_view content) {
  Descriptor file = create_file(path);
  write_all(file.get(), content, path);
  return file;
}

}  // namespace

std::string read_file(const std::string& path, size_t max_bytes) {
  InputFile file = InputFile::open(path);
  std::string content;
  std::array<char, 1 << 16> block;
  while (const size_t got = file.read(block)) {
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

Descriptor create_temporary_file() {
  std::string name = std::filesystem::temp_directory_path() / "puzzlebench-XXXXXX";
  Descriptor file(mkostemp(name.data(), O_CLOEXEC));
  if (!file.is_open()) throw_system_error(name);
  unlink(name.c_str());
  return file;
}

void write_file(const std::string& path, std::string_view content) { create(path, content); }

void write_file_atomically(const std::string& path, std::string_view content) {
  namespace fs = std::filesystem;
  std::error_code absent;
  const fs::file_status status = fs::symlink_status(path, absent);
  if (exists(status) && !is_regular_file(status)) return write_file(path, content);
  const std::string draft = path + ".part";
  const Descriptor file = create_file(draft);
  try {
    write_all(file.get(), content, path);
    if (exists(status)) fs::permissions(draft, status.permissions(), absent);
    if (fdatasync(file.get()) != 0 || rename(draft.c_str(), path.c_str()) != 0) {
      throw_system_error(path);
    }
  } catch (const InputError&) {
    unlink(draft.c_str());
    throw;
  }
}

std::string stamp_of(const std::string& path) {
  struct stat file{};
  if (stat(path.c_str(), &file) != 0) return "";
  return fmt::format("{} {} {} {}", file.st_ino, file.st_size, file.st_ctim.tv_sec,
                     file.st_ctim.tv_nsec);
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
