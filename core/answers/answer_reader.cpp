// The instances that await their answers, and how each is given one.
#include "core/answers/answer_reader.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "core/base/input_error.hpp"

namespace puzzlebench {

void Wording::add_line(std::string_view line, Statement meaning) {
  line = line.substr(0, line.find_last_not_of(" \t\r\n") + 1);
  if (line.empty()) {
    silence = meaning;
  } else {
    lines.emplace_back(line.substr(line.find_first_not_of(" \t")), meaning);
  }
}

AnswerReader::AnswerReader(const Puzzle& puzzle, std::string_view task, uint64_t limit,
                           Wording wording)
    : puzzle_(puzzle),
      form_(answer_form(task)),
      analysis_(puzzle.analysis(task)),
      limit_(limit),
      wording_(std::move(wording)),
      notation_(puzzle.make_answer_notation(form_, wording_.blank)),
      finder_([this](const Printed& printed) { take_printed(printed); },
              [this](std::string_view grid) { return starts_with_stray_row(grid); }) {}

void AnswerReader::await(std::string_view instance) {
  if (!has_next()) layout_.reset();
  echo_left_ = {};
  if (size_ == entries_.size()) entries_.push_back(std::make_unique<Entry>());
  entries_[size_++]->instance = instance;
}

void AnswerReader::drop(size_t answers) {
  assert(answers <= answered());
  constexpr size_t kept = 16;
  dropped_ += answers;
  const size_t spare = dropped_ - std::min(dropped_, kept);
  const auto first = entries_.begin();
  std::rotate(first, first + static_cast<ptrdiff_t>(spare), first + static_cast<ptrdiff_t>(size_));
  echo_left_ = {};
  dropped_ -= spare;
  next_ -= spare;
  size_ -= spare;
  if (leap_) leap_->position -= spare;
}

void AnswerReader::finish(Statement by_status) {
  finder_.break_off();
  end_result();
  settle_first_zero(false);
  settle_leap({});
  // A program that gives up may show how far it came.
  if (by_status != Statement::none && is_alone() && !has_next() && entries_[0]->answer.is_false) {
    next_ = 0;
  }
  if (by_status != Statement::none) take_statement(by_status, by_status == Statement::no_solution);
  ++line_;
  skip_to(size_);
}

AnswerReader::Reading AnswerReader::read(std::string_view grid, size_t position) {
  if (position >= size_) return {};
  const std::string& instance = entries_[position]->instance;
  Reading reading{notation_->compare(grid, instance, witness_)};
  // Marks prove nothing, so they go by position.
  reading.solves = reading.keeps_givens && reading.is_finished &&
                   (form_ == AnswerForm::marks ? position == next_ && !reading.is_echo
                                               : !puzzle_.find_fault(instance, witness_));
  return reading;
}

Answer& AnswerReader::begin_answer(uint64_t line, bool is_final) {
  assert(has_next());
  if (first_zero_ == FirstZero::awaits_one && next_ == 1) {
    first_zero_ = FirstZero::settled;
    entries_[0]->answer.kind = Answer::Kind::unreadable;
    revision_ = entries_[0]->answer.problem = "it says that there is no solution, and prints one";
  }
  Entry& entry = *entries_[next_++];
  entry.remark.clear();
  entry.is_final = is_final;
  entry.answer.kind = Answer::Kind::claim;
  entry.answer.count = 0;
  entry.answer.text.clear();
  entry.answer.problem.clear();
  entry.answer.line = line;
  entry.answer.is_false = false;
  fallback_.reset();
  layout_.reset();
  solutions_.clear();
  remark_.clear();
  last_news_ = line_;
  return entry.answer;
}

// The last grid that was read solves the next instance.
void AnswerReader::accept_witness(uint64_t line) {
  if (form_ == AnswerForm::count) {
    const bool is_new = solutions_.size() < limit_ ? solutions_.insert(witness_).second
                                                   : !solutions_.contains(witness_);
    // One solution may well be shown in two layouts, one after the other.
    if (std::exchange(last_listed_, witness_) != witness_ && !is_new &&
        !read(last_listed_, next_ + 1).solves) {
      Answer& answer = begin_answer(line);
      answer.kind = Answer::Kind::unreadable;
      answer.problem = "it lists a solution twice";
    }
    if (!is_new) return;
    last_news_ = line_;
    fallback_ = {{}, fallback_ ? fallback_->line : line, false};
    return;
  }
  Answer& answer = begin_answer(line);
  answer.count = 1;
  answer.text.swap(witness_);
  if (wording_.silence != Statement::none) last_solution_ = answer.text;
}

// Makes the grid the answer of that instance, for the judge to refute.
void AnswerReader::reject_witness(std::string_view grid, size_t position, const Printed& printed) {
  const Reading reading = read(grid, position);
  const std::string& instance = entries_[position]->instance;
  Answer answer{.count = 1, .line = printed.line, .is_false = true};
  if (!reading.has_size) {
    answer.problem = printed.problem.empty() ? "the answer has another size" : printed.problem;
  } else if (form_ != AnswerForm::marks && form_ != AnswerForm::witness) {
    answer.problem = "it prints a false solution: " +
                     puzzle_.find_fault(instance, witness_).value_or("it changes a given");
  } else if (!reading.keeps_givens &&
             (analysis_ != nullptr || !puzzle_.find_fault(instance, witness_))) {
    answer.problem = "the answer changes a clue";
  } else {
    answer.text = witness_;
  }
  if (!answer.problem.empty()) answer.kind = Answer::Kind::unreadable;
  if (position == next_) {
    begin_answer(printed.line);
  } else if (revision_.empty()) {
    revision_ = "it prints a false grid beside its answer";
  }
  entries_[position]->answer = std::move(answer);
  entries_[position]->is_final = true;
}

// The next instance has no answer. If a remark stood before the last statements, that was meant as
// an answer, and each statement is of the instance after the one that got it.
bool AnswerReader::move_statement_to_next() {
  const auto is_statement = [&](size_t position) {
    const Answer& answer = entries_[position]->answer;
    return answer.count == 0 && answer.kind != Answer::Kind::unreadable;
  };
  size_t first = next_;
  do {
    if (first == dropped_ || !is_statement(--first)) return false;
  } while (entries_[first]->remark.empty());
  begin_answer(line_);
  for (size_t position = next_ - 1; position > first; --position) {
    entries_[position]->answer = entries_[position - 1]->answer;
    entries_[position]->is_final = entries_[position - 1]->is_final;
  }
  Entry& entry = *entries_[first];
  revision_ = quote(entry.remark) + " is no answer";
  entry.answer = {
      .kind = Answer::Kind::unreadable, .problem = revision_, .line = entry.answer.line};
  entry.is_final = true;
  return true;
}

// The instances before that position get what answer there is for them.
void AnswerReader::skip_to(size_t position) {
  while (next_ < position) {
    const std::optional<Fallback> fallback = std::move(fallback_);
    const uint64_t line = fallback ? fallback->line : line_;
    if (const uint64_t count = solutions_.size(); count > 0) {
      begin_answer(line).count = count;
    } else if (wording_.silence != Statement::none && (!fallback || fallback->may_be_silence)) {
      take_silence();
    } else if (fallback && !fallback->is_bare_echo && form_ != AnswerForm::count) {
      Answer& answer = begin_answer(line);
      answer.count = 1;
      answer.text = fallback->witness;
      answer.is_false = form_ == AnswerForm::witness;
    } else if (fallback || !remark_.empty() || !move_statement_to_next()) {
      std::string problem =
          fallback ? "it prints the instance, but no answer" : "the answer is missing";
      if (!remark_.empty()) problem = quote(remark_) + " is no answer";
      Answer& answer = begin_answer(line);
      answer.kind = Answer::Kind::unreadable;
      answer.problem = problem;
    }
  }
}

// If the last solution solves this instance too, it may have been meant for this one.
void AnswerReader::take_silence() {
  if (form_ == AnswerForm::witness && read(last_solution_, next_).solves) {
    revision_ = "it gives one answer for two instances";
  }
  take_statement(wording_.silence, true);
}

void AnswerReader::note_extra(std::string problem) {
  if (!extra_) extra_ = {Answer::Kind::unreadable, 0, {}, std::move(problem), line_};
}

}  // namespace puzzlebench
