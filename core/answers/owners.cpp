// The members of AnswerReader that find the instance to which a printed grid belongs.
#include <algorithm>
#include <numeric>
#include <utility>

#include "core/answers/answer_reader.hpp"

namespace puzzlebench {

void AnswerReader::take_printed(const Printed& printed) {
  const Statement statement = std::exchange(in_grid_, Statement::none);
  if (first_zero_ == FirstZero::held) {
    const Reading reading = read(printed.grids.back(), 0);
    if (reading.solves || !reading.is_echo) settle_first_zero(reading.solves);
  }
  settle_leap(printed.grids.back());
  if (statement != Statement::none && !read(printed.grids.back(), next_).solves) {
    // A board that a program shows before it begins may have the same marks as one that it gave up.
    if (form_ != AnswerForm::marks || !read(printed.grids.back(), next_).has_size) {
      return take_statement(statement, statement == Statement::no_solution);
    }
  }
  if ((printed.grids.size() > 1 || printed.count) && take_beside_echo(printed)) return;
  for (const std::string& grid : printed.grids) take_grid(grid, printed);
}

// Without silence, a search that finds nothing is made again for each false answer.
size_t AnswerReader::search_end() const {
  return wording_.silence == Statement::none ? std::min(size_, next_ + most_missing) : size_;
}

// On the grid that was read last.
void AnswerReader::fall_back_on(const Reading& reading, uint64_t line) {
  if (solutions_.empty())
    fallback_ = {witness_, line, true, reading.is_echo && !reading.is_finished};
}

// The echo names the instance, so what stands beside it needs no guess. False if there is none.
bool AnswerReader::take_beside_echo(const Printed& printed) {
  const std::string* echo = nullptr;
  const auto is_echoed = [&](size_t position) {
    const auto found = std::ranges::find_if(
        printed.grids, [&](const std::string& grid) { return read(grid, position).is_echo; });
    if (found != printed.grids.end()) echo = &*found;
    return echo != nullptr;
  };
  size_t owner = next_;
  if (!is_echoed(owner)) {
    if (next_ > 0 && is_echoed(next_ - 1)) {
      // After its statement, a program may show how far it came. Only its own words for that, and
      // not a bare 0, are sure enough to excuse a grid that looks like an answer.
      const auto is_answer = [&](const std::string& grid) {
        const Reading reading = read(grid, next_ - 1);
        return reading.solves || (!has_own_words() && reading.is_finished && !reading.is_echo &&
                                  form_ == AnswerForm::witness && !has_rows(grid));
      };
      return entries_[next_ - 1]->answer.count == 0 &&
             std::ranges::none_of(printed.grids, is_answer);
    }
    while (++owner < search_end() && !is_echoed(owner)) {
    }
    if (echo == nullptr) return false;
  }
  skip_to(owner);
  for (const std::string& grid : printed.grids) {
    if (&grid == echo && printed.grids.size() > 1) continue;
    const Reading reading = read(grid, owner);
    if (!reading.solves && reading.is_finished && !reading.is_echo) {
      reject_witness(grid, owner, printed);
    } else if (owner == next_ && reading.solves && printed.count != 0) {
      accept_witness(printed.line);
    } else if (owner == next_ && reading.has_size) {
      fall_back_on(reading, printed.line);
    }
  }
  if (owner != next_ || !printed.count) return true;
  if (form_ == AnswerForm::count || printed.count == 0) {
    begin_answer(printed.line).count = *printed.count;
  } else {
    Answer& answer = begin_answer(printed.line, false);
    answer.kind = Answer::Kind::gave_up;
    answer.problem = "it counts the solutions, but prints none";
  }
  return true;
}

void AnswerReader::take_grid(std::string_view grid, const Printed& printed) {
  const Reading as_next = read(grid, next_);
  if (as_next.solves) return accept_witness(printed.line);
  if (as_next.is_echo) {
    has_echoed_ = true;
    fall_back_on(as_next, printed.line);
    return;
  }
  if (take_past_silence(grid, printed.line) || take_further_solution(grid, printed.line)) return;
  if (next_ > 0 && read(grid, next_ - 1).is_echo) return;
  if (take_for_later(grid, as_next, printed.line)) return;
  take_false(grid, as_next, printed);
}

// After a sparse instance, the next answer may look like one more solution of that.
bool AnswerReader::take_past_silence(std::string_view grid, uint64_t line) {
  if (wording_.silence == Statement::none || has_printed_several_) return false;
  if (has_echoed_ && next_ > 0 && read(grid, next_ - 1).is_echo) return false;
  for (size_t later = next_ + 1; later < size_; ++later) {
    if (!read(grid, later).solves) continue;
    skip_to(later);
    take_grid(grid, {.line = line});
    return true;
  }
  return false;
}

// A solution may also solve the instances after its own, and be taken for theirs. So this looks
// back for as long as that was possible.
bool AnswerReader::take_further_solution(std::string_view grid, uint64_t line) {
  if (form_ == AnswerForm::marks) return false;
  size_t owner = next_;
  while (true) {
    if (owner-- == 0) return false;
    if (read(grid, owner).solves) break;
    const std::string& taken = entries_[owner]->answer.text;
    if (owner == 0 || taken.empty() || !read(taken, owner - 1).solves) return false;
  }
  Entry& entry = *entries_[owner];
  Answer& answer = entry.answer;
  const bool is_repeat = answer.text == witness_;
  if (!is_repeat) last_news_ = line_;
  has_printed_several_ |= !is_repeat;
  if (answer.kind == Answer::Kind::claim && answer.count > 0) {
    if (!is_repeat && !answer.text.empty() && puzzle_.find_fault(entry.instance, answer.text)) {
      revision_ = "it prints a false grid beside its answer";
    }
  } else if (!entry.is_final && form_ == AnswerForm::witness) {
    answer = {.count = 1, .text = witness_, .line = line};
    revision_ = "it answers an instance twice";
    entry.is_final = true;
  } else if (answer.kind == Answer::Kind::claim && entry.is_final) {
    answer.kind = Answer::Kind::unreadable;
    answer.problem = "it says that there is no solution, and prints one";
    if (owner == 0 && !has_own_words()) {
      answer.problem += "; if its 0 is a running number, give its own words for no solution";
    }
    revision_ = answer.problem;
  }
  // It may instead be a stale answer to the next instance.
  if (solutions_.empty() && read(grid, next_).has_size) fallback_ = {witness_, line, !is_repeat};
  return true;
}

bool AnswerReader::take_for_later(std::string_view grid, const Reading& as_next, uint64_t line) {
  // With rows, an answer need not show the givens, so keeping them says nothing.
  const bool shows_givens = !has_rows(awaited_instance());
  if (shows_givens && as_next.keeps_givens && solutions_.empty() &&
      wording_.silence == Statement::none) {
    return false;
  }
  for (size_t later = next_ + 1; later < search_end(); ++later) {
    const Reading reading = read(grid, later);
    const bool is_its_own_echo =
        reading.is_echo && (shows_givens || !as_next.has_size || fallback_);
    if (!reading.solves && !is_its_own_echo) continue;
    const bool is_certain = wording_.silence != Statement::none || !solutions_.empty() ||
                            !as_next.has_size || !reading.solves;
    if (is_certain) {
      skip_to(later);
      take_grid(grid, {.line = line});
    } else {
      leap_ = {later, std::string(grid), line};
    }
    return true;
  }
  return false;
}

// The grid that follows tells which it was.
void AnswerReader::settle_leap(std::string_view following) {
  if (!leap_) return;
  const Leap leap = *std::exchange(leap_, std::nullopt);
  const bool stays_in_step =
      read(following, next_).solves ||
      (read(following, next_ + 1).solves && !read(following, leap.position + 1).solves);
  if (stays_in_step) return reject_witness(leap.grid, next_, {.line = leap.line});
  skip_to(leap.position);
  take_grid(leap.grid, {.line = leap.line});
}

// A grid that changes the next instance's givens, but keeps a later one's, was meant for that.
bool AnswerReader::take_false_past_silence(std::string_view grid, const Printed& printed) {
  if (wording_.silence == Statement::none || has_rows(awaited_instance())) return false;
  for (size_t later = next_ + 1; later < std::min(size_, next_ + most_missing); ++later) {
    // So few givens are kept by chance.
    const std::string& instance = entries_[later]->instance;
    const auto kept =
        std::inner_product(grid.begin(), grid.begin() + std::min(grid.size(), instance.size()),
                           instance.begin(), size_t{0}, std::plus(), std::equal_to());
    if (kept * kept < grid.size() || !read(grid, later).keeps_givens) continue;
    skip_to(later);
    reject_witness(grid, later, printed);
    return true;
  }
  return false;
}

// The grid solves no instance, and echoes none.
void AnswerReader::take_false(std::string_view grid, const Reading& as_next,
                              const Printed& printed) {
  const Reading as_last = next_ > 0 ? read(grid, next_ - 1) : Reading{};
  if (!as_next.has_size && !as_last.has_size && printed.problem.empty()) return;
  if (as_next.has_size ? !as_next.is_finished : as_last.has_size && !as_last.is_finished) {
    const bool is_better = as_next.keeps_givens || (!fallback_ && !as_last.keeps_givens);
    if (as_next.has_size && is_better) fall_back_on(read(grid, next_), printed.line);
    return;
  }
  const bool fits_last = as_last.keeps_givens && form_ != AnswerForm::marks;
  if (!as_next.keeps_givens && !fits_last && take_false_past_silence(grid, printed)) return;
  if (has_next() && (as_next.keeps_givens || !fits_last || !printed.problem.empty())) {
    return reject_witness(grid, next_, printed);
  }
  if (fits_last) return reject_witness(grid, next_ - 1, printed);
  note_extra(printed.problem.empty() ? "a grid that solves none of the instances"
                                     : printed.problem);
}

}  // namespace puzzlebench
