#pragma once

#include <memory>

#include "core/base/answer_notation.hpp"

namespace puzzlebench::roads {

std::unique_ptr<AnswerNotation> make_notation();

}  // namespace puzzlebench::roads
