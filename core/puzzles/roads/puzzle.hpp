#pragma once

#include "core/puzzle.hpp"

namespace puzzlebench::roads {

const Puzzle& puzzle();

}  // namespace puzzlebench::roads
