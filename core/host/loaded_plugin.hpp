#pragma once

#include <string>

#include "core/abi/plugin.h"

namespace puzzlebench {

// Loads a plugin into this process for good, and checks its descriptor. Throws std::runtime_error
// with a cause that its author can act on.
const pb_plugin& load_plugin(const std::string& path);

// Returns the `self` to pass to run. Throws std::runtime_error if the plugin declines.
void* create_solver(const pb_plugin& plugin, const pb_config& config);

}  // namespace puzzlebench
