#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "results/records.hpp"

namespace puzzlebench {

// The cores that this process may use, by its affinity and its container's CPU quota.
unsigned usable_cores();

// The quota in whole cores, at least 1, of a control group below `root` and of those above it.
std::optional<unsigned> cgroup_cores(const std::filesystem::path& root,
                                     const std::filesystem::path& group);

MachineRecord this_machine();

// The name and version of this program. Only runs that agree in it are resumed or merged.
std::string harness_build();

}  // namespace puzzlebench
