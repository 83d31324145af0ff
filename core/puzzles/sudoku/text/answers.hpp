#pragma once

#include <memory>

#include "core/base/answer_notation.hpp"
#include "core/base/answer_text.hpp"

namespace puzzlebench::sudoku {

std::unique_ptr<AnswerNotation> make_notation(AnswerForm form);

}  // namespace puzzlebench::sudoku
