#include "runner/plan/machine.hpp"

#include <fmt/format.h>
#include <sched.h>
#include <sys/utsname.h>

#include <algorithm>
#include <fstream>
#include <thread>

#include "core/host/version.hpp"
#include "core/simd/dispatch.hpp"
#include "runner/supervise/container.hpp"
#include "runner/supervise/gauges.hpp"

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

// Arm has no model name, but numbers for the maker and the design.
std::string cpu_name(const std::string& architecture) {
  if (auto model = find_line("/proc/cpuinfo", "model name\t: ")) return *model;
  const auto maker = find_line("/proc/cpuinfo", "CPU implementer\t: ");
  const auto part = find_line("/proc/cpuinfo", "CPU part\t: ");
  return maker && part ? fmt::format("{} {} {}", architecture, *maker, *part) : architecture;
}

}  // namespace

unsigned usable_cores() {
  cpu_set_t allowed;
  const unsigned cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                             ? CPU_COUNT(&allowed)
                             : std::thread::hardware_concurrency();
  return std::min(cores, Container::own().cores().value_or(cores));
}

MachineRecord this_machine() {
  utsname system{};
  uname(&system);
  return {.cpu = cpu_name(system.machine),
          .simd = std::string(simd_name(chosen_simd_target())),
          .system = fmt::format("{} {} {}", system.sysname, system.release, system.machine),
          .usable_cores = usable_cores(),
          .container_bytes = Container::own().memory_bytes().value_or(0),
          .has_fine_cpu_clock = has_fine_cpu_clock()};
}

std::string harness_build() { return fmt::format("puzzlebench {}", version()); }

}  // namespace puzzlebench
