// Finds the answers in what a program prints, and gives each to its instance.
//
// Position alone cannot do that, since a program may echo an instance, print all of its solutions,
// or say nothing. So the checker is asked which instance a grid solves. That only decides whose
// answer it is; the verdict is the judge's. Two rules keep this from hiding a fault: every finished
// grid is a solution or is charged to some instance, and every "no solution" uses up an instance.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/answers/answer_source.hpp"
#include "core/answers/grid_finder.hpp"
#include "core/base/answer_text.hpp"
#include "core/puzzle.hpp"

namespace puzzlebench {

class AnswerReader final : public AnswerSource {
 public:
  AnswerReader(const Puzzle& puzzle, std::string_view task, uint64_t limit, Wording wording);
  AnswerReader(const AnswerReader&) = delete;
  AnswerReader& operator=(const AnswerReader&) = delete;

  // After so many missing answers in a row, the next is no longer sought among later instances.
  // Silence has no such limit.
  static constexpr size_t most_missing = 64;

  // Room for an answer of that size beside its echo, with spaces, and for any banner.
  static size_t max_line_bytes(size_t slot_size) { return 8 * slot_size + (size_t{1} << 20); }

  void await(std::string_view instance) override;
  void take_line(std::string_view line) override;
  void finish(Statement by_status = Statement::none) override;
  size_t awaited() const override { return size_ - dropped_; }
  size_t answered() const override { return next_ - dropped_; }
  const Answer& answer(size_t index) const override { return entries_[dropped_ + index]->answer; }
  void drop(size_t answers) override;
  std::string revision() const override { return revision_; }
  const std::optional<Answer>& extra() const override { return extra_; }
  uint64_t idle_lines() const override { return line_ - last_news_; }

 private:
  struct Entry {
    std::string instance;
    Answer answer;
    bool is_final = true;  // If not, a solution that follows takes its place without complaint.
    std::string remark;    // That came just before its statement.
  };
  struct Reading : Likeness {
    bool solves = false;
  };
  // What stands for the next instance's answer if nothing better comes.
  struct Fallback {
    std::string witness;
    uint64_t line;
    bool may_be_silence;        // An echo may be, and so may a grid that is not finished.
    bool is_bare_echo = false;  // It could not be an answer.
  };
  // A grid that solves a later instance. It may as well be a false answer to the next one.
  struct Leap {
    size_t position;
    std::string grid;
    uint64_t line;
  };

  bool has_next() const { return next_ < size_; }
  bool has_own_words() const { return wording_.match || !wording_.lines.empty(); }
  bool is_alone() const { return size_ == 1; }
  std::string_view awaited_instance() const {
    return entries_[std::min(next_, size_ - 1)]->instance;
  }
  Reading read(std::string_view grid, size_t position);

  // lines.cpp
  bool gather_array(std::string_view line);
  bool take_plain_witness(std::string_view line);
  bool take_number(std::string_view line);
  void settle_first_zero(bool is_running_number);
  bool starts_with_stray_row(std::string_view grid);
  void take_cells(std::string_view line, Statement statement);
  void take_result_line(std::string_view line);
  void end_result();
  void take_statement(Statement statement, bool is_final);

  // owners.cpp
  void take_printed(const Printed& printed);
  void fall_back_on(const Reading& reading, uint64_t line);
  bool take_beside_echo(const Printed& printed);
  void take_grid(std::string_view grid, const Printed& printed);
  bool take_past_silence(std::string_view grid, uint64_t line);
  bool take_further_solution(std::string_view grid, uint64_t line);
  bool take_for_later(std::string_view grid, const Reading& as_next, uint64_t line);
  bool take_false_past_silence(std::string_view grid, const Printed& printed);
  void take_false(std::string_view grid, const Reading& as_next, const Printed& printed);
  void settle_leap(std::string_view following);
  size_t search_end() const;

  // answer_reader.cpp
  Answer& begin_answer(uint64_t line, bool is_final = true);
  void accept_witness(uint64_t line);
  void reject_witness(std::string_view grid, size_t position, const Printed& printed);
  void take_silence();
  bool move_statement_to_next();
  void skip_to(size_t position);
  void note_extra(std::string problem);

  const Puzzle& puzzle_;
  AnswerForm form_;
  const Analysis* analysis_;
  uint64_t limit_;
  Wording wording_;
  std::unique_ptr<AnswerNotation> notation_;
  GridFinder finder_;

  // Some dropped entries are kept, for solutions that are still to come. Those from size_ on are
  // spare, and only keep their buffers.
  std::vector<std::unique_ptr<Entry>> entries_;
  size_t dropped_ = 0, next_ = 0, size_ = 0;

  std::optional<Fallback> fallback_;
  std::optional<Leap> leap_;
  // A bare 0 before the first answer is a running number if the first instance is then solved, and
  // either a bare 1 follows or the program has words of its own for "no solution".
  enum class FirstZero { none, held, awaits_one, settled } first_zero_ = FirstZero::none;
  uint64_t first_zero_line_ = 0;
  std::set<std::string> solutions_;      // To the next instance, where they are counted.
  Statement in_grid_ = Statement::none;  // Made by a row of the grid that is under way.
  std::string remark_;                   // The last, since the last answer.
  std::string last_solution_;            // Kept only where silence has a meaning.
  bool has_echoed_ = false, has_printed_several_ = false;
  std::string array_;        // The lines of one that is still open.
  std::string last_listed_;  // Of solutions_.
  std::string result_;
  std::string_view echo_left_;
  std::string revision_;
  std::optional<Answer> extra_;
  uint64_t line_ = 0, last_news_ = 0;

  std::string witness_, plain_;
  AnswerLine parts_;
  Printed printed_;
  std::optional<BoardLayout> layout_;  // Of the awaited instance.
};

}  // namespace puzzlebench
