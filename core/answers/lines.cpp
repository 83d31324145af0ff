// The members of AnswerReader that tell what a line is.
#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

#include "core/answers/answer_reader.hpp"
#include "core/answers/numbers_in_words.hpp"
#include "core/base/input_error.hpp"

namespace puzzlebench {
namespace {

// Colours and cursor movements: ESC, '[', parameters, and a letter.
std::string_view without_escapes(std::string_view line, std::string& plain) {
  plain.clear();
  for (size_t at = line.find("\x1b["); at != std::string_view::npos; at = line.find("\x1b[")) {
    plain += line.substr(0, at);
    line.remove_prefix(std::min(line.find_first_not_of("0123456789;?", at + 2), line.size() - 1) +
                       1);
  }
  plain += line;
  plain.erase(plain.find_last_not_of(" \t") + 1);
  return plain.erase(0, plain.find_first_not_of(" \t"));
}

}  // namespace

void AnswerReader::take_line(std::string_view line) {
  ++line_;
  if (take_plain_witness(line)) return;
  if (line.find('\x1b') != std::string_view::npos) line = without_escapes(line, plain_);
  if (gather_array(line)) return;
  if (line.empty()) {
    end_result();
    return finder_.add_gap();
  }
  for (const auto& [words, meaning] : wording_.lines) {
    if (line != words || (finder_.is_under_way() && line.size() == 1)) continue;
    finder_.break_off();
    end_result();
    settle_first_zero(true);
    return take_statement(meaning, meaning == Statement::no_solution);
  }
  const Statement statement = wording_.match ? wording_.match(line) : Statement::none;
  if (form_ == AnswerForm::result && statement == Statement::none) return take_result_line(line);
  if (statement != Statement::none || !take_number(line)) take_cells(line, statement);
}

// Indented JSON has a line for each cell of a grid. True if the line is such, or a bracket.
bool AnswerReader::gather_array(std::string_view line) {
  constexpr size_t longest_cell = std::string_view("null,").size();
  if (array_.empty()) {
    if (line.ends_with('[') && !has_rows(awaited_instance())) array_ = "[";
    return !array_.empty();
  }
  const bool is_part =
      !line.empty() && line.size() <= longest_cell && array_.size() < max_line_bytes(0);
  if (is_part) array_ += line;
  const bool is_closed =
      line.starts_with(']') && std::ranges::count(array_, '[') <= std::ranges::count(array_, ']');
  if (!is_part || is_closed) take_cells(std::exchange(array_, {}), Statement::none);
  return is_part;
}

// The usual line needs no notation.
bool AnswerReader::take_plain_witness(std::string_view line) {
  if (form_ != AnswerForm::witness || !has_next() || leap_ || finder_.is_under_way() ||
      !array_.empty() || first_zero_ == FirstZero::held)
    return false;
  const std::string& instance = entries_[next_]->instance;
  if (has_rows(instance) || line.size() != puzzle_.witness_size(instance) ||
      puzzle_.find_fault(instance, line)) {
    return false;
  }
  witness_ = line;
  accept_witness(line_);
  return true;
}

// Or the '?' that `solve` prints where it has no answer.
bool AnswerReader::take_number(std::string_view line) {
  const std::string_view instance = awaited_instance();
  const bool is_one_wide =
      instance.size() > 2 && has_rows(instance) && instance[instance.size() - 3] == '\n';
  if (is_one_wide && (finder_.is_under_way() || (form_ == AnswerForm::marks && line == "?"))) {
    return false;
  }
  if (line == "?") {
    take_printed({{""}, {}, "the solver gave no answer ('?')", line_});
    return true;
  }
  if (line == "1") {
    settle_first_zero(false);
    if (next_ > 0) first_zero_ = FirstZero::settled;
  }
  const std::optional<PrintedCount> count = find_count(line);
  if (!count || ((count->value != 0 || count->may_count_steps) && form_ != AnswerForm::count))
    return false;
  // Digits alone may be a row, or a whole grid.
  if (!count->has_label && line.size() > 1 &&
      (form_ != AnswerForm::count ||
       (!has_rows(instance) && line.size() == puzzle_.witness_size(instance)))) {
    return false;
  }
  if (count->has_label && has_rows(instance) &&
      line.find_first_not_of("0123456789 \t") == std::string_view::npos) {
    return false;  // A row of two clues.
  }
  finder_.break_off();
  const bool is_first_zero = line == "0" && first_zero_ == FirstZero::none && next_ == 0 &&
                             !fallback_ && !leap_ && form_ == AnswerForm::witness;
  if (is_first_zero && !is_alone()) {
    first_zero_ = FirstZero::held;
    first_zero_line_ = line_;
  } else if (count->value == 0) {
    take_statement(Statement::no_solution,
                   !count->has_label && !(is_first_zero && has_own_words()));
  } else if (has_next()) {
    begin_answer(line_).count = count->value;
  } else if (!count->has_label) {
    note_extra(quote(line));
  }
  return true;
}

void AnswerReader::settle_first_zero(bool is_running_number) {
  if (first_zero_ != FirstZero::held) return;
  first_zero_ = is_running_number && !has_own_words() ? FirstZero::awaits_one : FirstZero::settled;
  if (!is_running_number) begin_answer(first_zero_line_);
}

// A bare time may have as many digits as a row. The rows below it then keep the givens, once they
// are moved up.
bool AnswerReader::starts_with_stray_row(std::string_view grid) {
  const std::string_view instance = awaited_instance();
  if (has_rows(instance) || !has_next() || grid.size() != puzzle_.witness_size(instance))
    return false;
  const size_t width = puzzle_.lay_out(instance, "").width;
  const std::string_view below = grid.substr(width);
  const auto kept = std::inner_product(below.begin(), below.end(), instance.begin(), size_t{0},
                                       std::plus(), std::equal_to());
  return kept >= width && !read(grid, next_).keeps_givens &&
         read(std::string(below).append(instance.substr(below.size(), width)), next_).keeps_givens;
}

void AnswerReader::take_cells(std::string_view line, Statement statement) {
  const std::string_view instance = awaited_instance();
  parts_.kind = AnswerLine::Kind::remark;
  parts_.cells.clear();
  parts_.count.reset();
  notation_->read(line, instance, parts_);
  if (parts_.kind == AnswerLine::Kind::row) {
    if (!layout_) layout_ = puzzle_.lay_out(instance, "");
    // A statement that is spread over the rows of a grid is made once, by the whole grid.
    if (statement == Statement::none || finder_.is_under_way() ||
        parts_.cells.size() % layout_->width == 0) {
      if (statement != Statement::none) in_grid_ = statement;
      const BoardLayout awaited = *layout_;
      return finder_.add_row(parts_.cells, line_, awaited, has_rows(instance),
                             line.size() > parts_.cells.size());
    }
  }
  if (parts_.kind == AnswerLine::Kind::gap && statement == Statement::none) {
    return finder_.add_gap();
  }
  finder_.break_off();
  end_result();
  if (parts_.kind == AnswerLine::Kind::grids) {
    printed_.grids.resize(parts_.cells.size() / parts_.grid_bytes);
    for (size_t i = 0; i < printed_.grids.size(); ++i) {
      printed_.grids[i].assign(parts_.cells, i * parts_.grid_bytes, parts_.grid_bytes);
    }
    printed_.count = parts_.count;
    printed_.line = line_;
    in_grid_ = statement;
    take_printed(printed_);
  } else if (statement != Statement::none) {
    take_statement(statement, statement == Statement::no_solution);
  } else if (parts_.kind == AnswerLine::Kind::damaged) {
    take_printed({{""}, {}, parts_.problem, line_});
  } else {
    remark_ = line.substr(0, 256);
  }
}

// A result is lines of numbers, of which the first may be "solutions N".
void AnswerReader::take_result_line(std::string_view line) {
  if (result_.empty()) {
    const std::string_view instance = awaited_instance();
    if (echo_left_.empty() && has_next()) echo_left_ = instance;
    const std::string_view echoed = echo_left_.substr(0, echo_left_.find('\n'));
    const bool is_echo = line == echoed;
    echo_left_.remove_prefix(is_echo ? std::min(line.size() + 1, echo_left_.size())
                                     : echo_left_.size());
    if (is_echo) return;
    if (line == "0") return take_statement(Statement::no_solution, true);
    if (line == "?") return take_printed({{""}, {}, "the solver gave no answer ('?')", line_});
  }
  const bool is_numbers =
      line.find_first_not_of("0123456789.eE+-,; \t") == std::string_view::npos &&
      line.find_first_of("0123456789") != std::string_view::npos;
  if (!is_numbers) end_result();
  if (!is_numbers && !line.starts_with("solutions")) {
    remark_ = line.substr(0, 256);
    return;
  }
  if (result_.empty()) printed_.line = line_;
  result_.append(line).push_back('\n');
  if (result_.size() >= analysis_->slot_size(awaited_instance())) end_result();
}

void AnswerReader::end_result() {
  if (result_.empty()) return;
  if (has_next()) {
    const bool is_too_long = result_.size() >= analysis_->slot_size(awaited_instance());
    Answer& answer = begin_answer(printed_.line);
    answer.count = 1;
    if (is_too_long) {
      answer.kind = Answer::Kind::unreadable;
      answer.problem = "the result is too long";
    } else {
      answer.text = result_;
    }
  } else {
    note_extra(quote(result_));
  }
  result_.clear();
}

// One that is not final is no more than a remark where an instance has a better answer.
void AnswerReader::take_statement(Statement statement, bool is_final) {
  settle_first_zero(false);
  settle_leap({});
  if (!solutions_.empty()) skip_to(next_ + 1);
  if (!has_next()) {
    const Answer& last = entries_[next_ - 1]->answer;
    const bool says_it_again = is_alone() && last.kind == Answer::Kind::claim && last.count == 0;
    if (is_final && !says_it_again) note_extra("it also says that there is no solution");
    return;
  }
  std::string remark = std::move(remark_);
  Answer& answer = begin_answer(line_, is_final);
  entries_[next_ - 1]->remark = std::move(remark);
  if (statement == Statement::no_solution) return;
  answer.kind = Answer::Kind::gave_up;
  answer.problem = "the program gave up";
}

}  // namespace puzzlebench
