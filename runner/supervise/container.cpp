#include "runner/supervise/container.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "core/base/input_error.hpp"
#include "results/units.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

// A line is ID:CONTROLLERS:PATH. Version 2 names no controllers.
std::vector<fs::path> group_folders(const fs::path& root, const fs::path& groups) {
  std::vector<fs::path> folders;
  std::ifstream file(groups);
  for (std::string id, controllers, path; std::getline(file, id, ':') &&
                                          std::getline(file, controllers, ':') &&
                                          std::getline(file, path);) {
    const auto has = [&](std::string_view name) {
      return fmt::format(",{},", controllers).find(fmt::format(",{},", name)) != std::string::npos;
    };
    if (!controllers.empty() && !has("cpu") && !has("memory") && !has("pids")) continue;
    folders.push_back(root / controllers);
    for (const fs::path& name : fs::path(path).relative_path()) {
      folders.push_back(folders.back() / name);
    }
  }
  return folders;
}

// In a file of lines such as "oom_kill 3".
std::optional<uint64_t> count_in(const fs::path& path, std::string_view key) {
  std::ifstream file(path);
  uint64_t count = 0;
  for (std::string name; file >> name >> count;) {
    if (name == key) return count;
  }
  return std::nullopt;
}

// `ulimit -u` counts threads, and does not bind root.
bool is_near_process_limit() {
  constexpr uint64_t margin = 32;  // What a JVM or a pool that has just failed may have held.
  rlimit limit{};
  if (getuid() == 0 || getrlimit(RLIMIT_NPROC, &limit) != 0) return false;
  uint64_t threads = 0;
  for (const fs::directory_entry& process : fs::directory_iterator("/proc")) {
    struct stat tasks{};
    if (process.is_symlink() || stat((process.path() / "task").c_str(), &tasks) != 0) continue;
    if (tasks.st_uid == getuid()) threads += tasks.st_nlink - 2;
  }
  return threads + margin > limit.rlim_cur;
}

}  // namespace

const Container& Container::own() {
  static const Container container("/sys/fs/cgroup", "/proc/self/cgroup");
  return container;
}

Container::Container(const fs::path& root, const fs::path& groups)
    : folders_(group_folders(root, groups)),
      first_memory_kills_(memory_kills()),
      first_refused_processes_(refused_processes()) {}

// No quota is "max" in version 2, and -1 in version 1.
std::optional<unsigned> Container::cores() const {
  std::optional<unsigned> tightest;
  for (const fs::path& folder : folders_) {
    int64_t quota = 0;
    int64_t period = 0;
    if (!(std::ifstream(folder / "cpu.max") >> quota >> period)) {
      std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
      if (quota > 0) std::ifstream(folder / "cpu.cfs_period_us") >> period;
    }
    if (quota <= 0 || period <= 0) continue;
    const auto own = static_cast<unsigned>(std::max<int64_t>(quota / period, 1));
    tightest = std::min(own, tightest.value_or(own));
  }
  return tightest;
}

// No limit is "max" in version 2, and nearly 2^63 in version 1.
std::optional<uint64_t> Container::memory_bytes() const {
  std::optional<uint64_t> tightest;
  for (const fs::path& folder : folders_) {
    for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
      if (uint64_t own = 0; std::ifstream(folder / name) >> own && own < uint64_t{1} << 62) {
        tightest = std::min(own, tightest.value_or(own));
      }
    }
  }
  return tightest;
}

// Of our own group only: those above it count other people's processes.
uint64_t Container::memory_kills() const {
  for (size_t i = folders_.size(); i-- > 0;) {
    for (const char* name : {"memory.events", "memory.oom_control"}) {
      if (const auto kills = count_in(folders_[i] / name, "oom_kill")) return *kills;
    }
  }
  return 0;
}

uint64_t Container::refused_processes() const {
  uint64_t total = 0;
  for (const fs::path& folder : folders_)
    total += count_in(folder / "pids.events", "max").value_or(0);
  return total;
}

void Container::check_limits() const {
  if (memory_kills() > first_memory_kills_) {
    const auto bytes = memory_bytes();
    throw InputError(fmt::format(
        "{} ran out of memory, so the kernel killed a process; use fewer --jobs, or a memory limit "
        "that all solvers fit in together",
        bytes ? fmt::format("this container of {}", format_bytes(*bytes)) : "this machine"));
  }
  if (refused_processes() > first_refused_processes_ || is_near_process_limit()) {
    throw InputError(
        "a solver failed near the limit on processes (ulimit -u, or the container's); use fewer "
        "--jobs, or raise the limit");
  }
}

}  // namespace puzzlebench
