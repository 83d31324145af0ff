#pragma once

#include <vector>

#include "core/base/family.hpp"

namespace puzzlebench::roads {

const std::vector<Family>& map_families();

}  // namespace puzzlebench::roads
