#pragma once

#include <memory>

#include "core/base/instance_parser.hpp"

namespace puzzlebench::roads {

// Reads maps drawn as rows, maps on one line and MovingAI maps, in any mixture.
std::unique_ptr<InstanceParser> make_map_parser();

}  // namespace puzzlebench::roads
