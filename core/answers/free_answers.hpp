// The answers of a puzzle from outside, which only its checker can read. They go by position.
#pragma once

#include <deque>

#include "core/answers/answer_source.hpp"

namespace puzzlebench {

class FreeAnswers final : public AnswerSource {
 public:
  // What one answer is.
  enum class Split {
    lines,
    blocks,   // Lines up to a blank one.
    files,    // All that there is.
    escaped,  // A line from python_driver.py: '=' and escaped text, or '-' for no solution.
  };

  // `name` is "lines", "blocks" or "files".
  static Split split_named(std::string_view name);

  FreeAnswers(Split split, Wording wording) : split_(split), wording_(std::move(wording)) {}

  void await(std::string_view /*instance*/) override { ++awaited_; }
  bool keeps_spaces() const override { return true; }
  void take_line(std::string_view line) override;
  void take_remark(std::string_view line) override;
  void end_file() override;
  void finish(Statement by_status) override;
  size_t awaited() const override { return awaited_; }
  size_t answered() const override { return answers_.size(); }
  const Answer& answer(size_t index) const override { return answers_[index]; }
  void drop(size_t answers) override;
  const std::optional<Answer>& extra() const override { return extra_; }
  uint64_t idle_lines() const override { return idle_lines_; }

 private:
  void append(std::string_view line);
  void end_answer();

  Split split_;
  Wording wording_;
  size_t awaited_ = 0;
  std::deque<Answer> answers_;
  std::optional<Answer> extra_;
  uint64_t line_ = 0, idle_lines_ = 0;
  bool has_ended_a_file_ = false;

  // Of the answer that is under way.
  std::string text_;
  uint64_t first_line_ = 0;
  Statement statement_ = Statement::none;
  std::string stated_in_;
};

}  // namespace puzzlebench
