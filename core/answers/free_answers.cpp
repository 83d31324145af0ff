#include "core/answers/free_answers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "core/abi/plugin.h"
#include "core/base/escaped_line.hpp"
#include "core/base/input_error.hpp"

namespace puzzlebench {
namespace {

std::string_view without_outer_spaces(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\n"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t\n") + 1);
}

bool has_letter(std::string_view text) {
  return std::ranges::any_of(text, [](uint8_t c) { return std::isalpha(c) != 0 || c >= 0x80; });
}

}  // namespace

FreeAnswers::Split FreeAnswers::split_named(std::string_view name) {
  return name == "lines" ? Split::lines : name == "blocks" ? Split::blocks : Split::files;
}

void FreeAnswers::take_line(std::string_view line) {
  ++line_;
  if (split_ == Split::escaped) {
    if (line.starts_with('=')) append(unescaped(line.substr(1)));
    if (line == "-") statement_ = Statement::no_solution;
    return end_answer();
  }
  if (split_ == Split::files || !without_outer_spaces(line).empty()) {
    append(line);
    if (split_ == Split::lines) end_answer();
  } else if (text_.empty()) {
    ++idle_lines_;
  } else {
    end_answer();
  }
}

void FreeAnswers::append(std::string_view line) {
  if (text_.size() + line.size() > PB_MAX_ANSWER_BYTES) {
    throw InputError(
        fmt::format("an answer is longer than the limit of {} MiB", PB_MAX_ANSWER_BYTES >> 20));
  }
  if (text_.empty()) first_line_ = line_;
  text_.append(line).push_back('\n');
  take_remark(line);
}

// Words may stand among other lines. A number such as "0" may not: it may be part of an answer.
void FreeAnswers::take_remark(std::string_view line) {
  if (statement_ != Statement::none) return;
  line = without_outer_spaces(line);
  for (const auto& [words, meaning] : wording_.lines) {
    if (line == words && has_letter(words)) statement_ = meaning;
  }
  if (statement_ == Statement::none && wording_.match && !line.empty())
    statement_ = wording_.match(line);
  if (statement_ != Statement::none) stated_in_ = line;
}

void FreeAnswers::end_answer() {
  const std::string_view whole = without_outer_spaces(text_);
  Statement statement = std::exchange(statement_, Statement::none);
  if (statement == Statement::none && whole.empty()) statement = wording_.silence;
  for (const auto& [words, meaning] : wording_.lines) {
    if (statement == Statement::none && whole == words) statement = meaning;
  }
  Answer answer{.line = text_.empty() ? line_ : first_line_};
  if (answers_.size() == awaited_) {
    answer.problem = quote(whole);
    if (!extra_) extra_ = answer;
  } else {
    if (statement == Statement::gave_up) {
      answer.kind = Answer::Kind::gave_up;
      answer.problem = "it gave up" + (stated_in_.empty() ? "" : ": " + quote(stated_in_));
    } else if (statement == Statement::none) {
      answer.count = 1;
      answer.text = text_.empty() ? "\n" : text_;  // An empty answer is the checker's to judge too.
    }
    answers_.push_back(std::move(answer));
  }
  text_.clear();
  stated_in_.clear();
  idle_lines_ = 0;
}

void FreeAnswers::end_file() {
  if (split_ == Split::files || !text_.empty()) end_answer();
  has_ended_a_file_ = true;
  if (split_ == Split::files) line_ = 0;
}

void FreeAnswers::finish(Statement by_status) {
  if (by_status != Statement::none) statement_ = by_status;
  const bool is_only_answer = split_ == Split::files && !has_ended_a_file_ && answers_.empty();
  if (!text_.empty() || is_only_answer) end_answer();
  answers_.resize(
      awaited_,
      {.kind = Answer::Kind::unreadable, .problem = "the answer is missing", .line = line_ + 1});
}

void FreeAnswers::drop(size_t answers) {
  answers_.erase(answers_.begin(), answers_.begin() + static_cast<ptrdiff_t>(answers));
  awaited_ -= answers;
}

}  // namespace puzzlebench
