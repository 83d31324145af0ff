#pragma once

#include <memory>

#include "core/base/answer_notation.hpp"
#include "core/base/answer_text.hpp"

namespace puzzlebench::minesweeper {

std::unique_ptr<AnswerNotation> make_notation(AnswerForm form, std::string_view blank);

}  // namespace puzzlebench::minesweeper
