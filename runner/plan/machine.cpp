#include "runner/plan/machine.hpp"

#include <fmt/format.h>
#include <sched.h>
#include <sys/utsname.h>

#include <algorithm>
#include <fstream>
#include <thread>

#include "core/host/version.hpp"
#include "core/simd/dispatch.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

// The rest of the file's first line that starts with `start`.
std::optional<std::string> find_line(const fs::path& path, std::string_view start) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with(start)) return line.substr(start.size());
  }
  return std::nullopt;
}

// No quota is "max" in version 2 of control groups, and -1 in version 1.
std::optional<unsigned> quota_cores(const fs::path& folder) {
  int64_t quota = 0;
  int64_t period = 0;
  if (!(std::ifstream(folder / "cpu.max") >> quota >> period)) {
    std::ifstream(folder / "cpu" / "cpu.cfs_quota_us") >> quota;
    std::ifstream(folder / "cpu" / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return std::max<int64_t>(quota / period, 1);
}

}  // namespace

std::optional<unsigned> cgroup_cores(const fs::path& root, const fs::path& group) {
  fs::path folder = root;
  std::optional<unsigned> cores = quota_cores(folder);
  for (const fs::path& name : group.relative_path()) {
    const auto own = quota_cores(folder /= name);
    if (own && (!cores || own < cores)) cores = own;
  }
  return cores;
}

unsigned usable_cores() {
  cpu_set_t allowed;
  const unsigned cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                             ? CPU_COUNT(&allowed)
                             : std::thread::hardware_concurrency();
  const std::string group = find_line("/proc/self/cgroup", "0::").value_or("");
  return std::min(cores, cgroup_cores("/sys/fs/cgroup", group).value_or(cores));
}

MachineRecord this_machine() {
  utsname system{};
  uname(&system);
  return {.cpu = find_line("/proc/cpuinfo", "model name\t: ").value_or(system.machine),
          .simd = std::string(simd_name(chosen_simd_target())),
          .system = fmt::format("{} {} {}", system.sysname, system.release, system.machine),
          .usable_cores = usable_cores()};
}

std::string harness_build() { return fmt::format("puzzlebench {}", version()); }

}  // namespace puzzlebench
