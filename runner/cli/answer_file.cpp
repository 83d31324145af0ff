#include "runner/cli/answer_file.hpp"

#include <algorithm>
#include <utility>

#include "core/answers/free_answers.hpp"
#include "runner/supervise/pace.hpp"

namespace puzzlebench {
namespace {

std::unique_ptr<AnswerSource> reader_for(const Question& question,
                                         const std::vector<std::string>& no_solution_lines) {
  Wording wording;
  for (const std::string& line : no_solution_lines) wording.add_line(line, Statement::no_solution);
  const std::optional<FreeAnswerForm>& form = question.puzzle->facts().free_answers;
  if (!form)
    return std::make_unique<AnswerReader>(*question.puzzle, question.task, question.limit, wording);
  for (const std::string& line : form->no_solution) wording.add_line(line, Statement::no_solution);
  return std::make_unique<FreeAnswers>(FreeAnswers::split_named(form->answers), wording);
}

}  // namespace

AnswerFile::AnswerFile(const std::string& path, const Question& question,
                       const std::vector<std::string>& no_solution_lines, FileSequence& instances)
    : question_(question),
      files_(instances),
      paths_(files_named_by(path)),
      name_(path == "-" ? "stdin" : path),
      reader_(reader_for(question, no_solution_lines)),
      reach_(std::ranges::count(no_solution_lines, "") > 0 ? 65'536 : AnswerReader::most_missing) {
  if (question.puzzle->facts().free_answers) max_line_bytes_ = PB_MAX_ANSWER_BYTES;
  open_next();
}

void AnswerFile::open_next() {
  lines_.emplace(open_input(paths_[opened_++]), max_line_bytes_);
  if (reader_->keeps_spaces()) lines_->keep_spaces();
}

bool AnswerFile::read(CheckItem& item, size_t size) {
  read_ahead(size);
  if (ahead_.empty() && bad_instance_) std::rethrow_exception(bad_instance_);
  if (ahead_.empty()) return false;
  spare_ = std::exchange(item.chunk, std::move(ahead_.front())).instances;
  ahead_.pop_front();
  const size_t count = item.chunk.instances.size();
  read_answers(count + 1);  // Until the next has begun, the last may go on.

  Claims& claims = item.claims;
  item.answers.clear();
  claims.reasons.clear();
  claims.each.assign(count, {});
  for (size_t i = 0; i < count; ++i) {
    const Answer& answer = reader_->answer(i);
    item.answers.add(answer.text, answer.line);
    claims[i] = {.count = std::min(answer.count, question_.limit),
                 .witnesses = static_cast<uint8_t>(answer.text.empty() ? 0 : 1),
                 .outcome = Outcome::unconfirmed};
    if (answer.kind == Answer::Kind::claim) continue;
    claims.reject(i, answer.kind == Answer::Kind::gave_up ? Outcome::refused : Outcome::wrong,
                  answer.problem);
  }
  for (size_t i = 0; i < count; ++i) {
    claims[i].slots = item.answers[i].data();
    claims[i].slot_size = item.answers[i].size();
  }
  reader_->drop(count);
  return true;
}

void AnswerFile::read_ahead(size_t size) try {
  const auto is_enough = [&] {
    size_t bytes = 0;
    for (size_t i = 1; i < ahead_.size(); ++i) bytes += ahead_[i].instances.text().size();
    return ahead_.size() > 1 && (reader_->awaited() >= ahead_.front().instances.size() + reach_ ||
                                 bytes > max_chunk_bytes);
  };
  while (has_more_instances_ && !is_enough()) {
    Chunk chunk{.first = instances_read_};
    std::swap(chunk.instances, spare_);
    has_more_instances_ = files_.read(chunk.instances, size);
    if (!has_more_instances_) return;
    chunk.instances.forget_notes();  // It is the answers that are on trial, not the file.
    chunk.file = files_.name();
    instances_read_ += chunk.instances.size();
    for (size_t i = 0; i < chunk.instances.size(); ++i) {
      reader_->await(chunk.instances[i]);
      max_line_bytes_ = std::max(
          max_line_bytes_, AnswerReader::max_line_bytes(question_.slot_size(chunk.instances[i])));
    }
    ahead_.push_back(std::move(chunk));
  }
} catch (const InputError&) {
  bad_instance_ = std::current_exception();
  has_more_instances_ = false;
}

void AnswerFile::read_answers(size_t wanted) {
  if (has_ended_) return reader_->finish(Statement::none);
  lines_->set_max_line_bytes(max_line_bytes_);
  // After a bad instance, the answers that follow belong to none that we have.
  if (bad_instance_) wanted = std::min(wanted, reader_->awaited());
  while (reader_->answered() < wanted && !reader_->extra()) {
    if (const auto line = lines_->next()) {
      reader_->take_line(*line);
    } else if (!lines_->fill()) {
      reader_->end_file();
      has_ended_ = opened_ == paths_.size();
      if (has_ended_) return reader_->finish(Statement::none);
      open_next();
    }
  }
}

std::optional<uint64_t> AnswerFile::extra_line() const {
  return reader_->extra() ? std::optional(reader_->extra()->line) : std::nullopt;
}

}  // namespace puzzlebench
