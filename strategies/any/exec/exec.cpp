// Makes a strategy of any program that reads instances and prints answers. Each batch is one run
// of the program, so the host chooses between a process for each instance and one for many.
//
// Once a program misbehaves, nobody can be sure which instance its output belongs to. The batch is
// reported as failed, and the host narrows it down, as it does for time and memory.
#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>
#include <filesystem>

#include "core/base/files.hpp"
#include "core/base/input_error.hpp"
#include "core/base/placeholders.hpp"
#include "core/base/program_log.hpp"
#include "core/base/spawn.hpp"
#include "core/sdk/strategy.hpp"
#include "strategies/any/exec/convention.hpp"
#include "strategies/any/exec/invocation.hpp"
#include "strategies/any/exec/program.hpp"

namespace puzzlebench::exec {
namespace {

// So many lines, or bytes, without an answer are taken for output that never ends.
constexpr uint64_t max_idle_lines = 1'000'000, max_idle_bytes = uint64_t{256} << 20;

constexpr size_t transcript_bytes = 2048;

struct Failure : std::runtime_error {
  Failure(uint32_t its_status, const std::string& cause)
      : std::runtime_error(cause), status(its_status) {}

  uint32_t status;
};

const Puzzle& puzzle_of(std::string_view format) {
  for (const Puzzle* puzzle : all_puzzles()) {
    if (puzzle->facts().name == format.substr(0, format.find('/'))) return *puzzle;
  }
  throw InputError("no puzzle has the format " + quote(format));
}

class Exec {
 public:
  static constexpr sdk::About about{
      .name = "exec", .family = "exec", .formats = {"*"}, .tasks = {"*"}};

  explicit Exec(const pb_config& config)
      : convention_(config),
        puzzle_(convention_.free_split ? nullptr : &puzzle_of(config.format)),
        task_(config.task),
        limit_(config.limit) {}

  void solve_batch(const pb_batch& batch) {
    batch_ = &batch;
    published_ = 0;
    transcript_.clear();
    try {
      run_program();
    } catch (const Failure& failure) {
      report(failure);
    } catch (const InputError& error) {
      report({PB_UNREADABLE, error.what()});
    }
  }

 private:
  sdk::Job job(uint32_t index) const { return {*batch_, index, limit_, 1}; }

  // For the reproducer.
  void log_transcript() const {
    if (!transcript_.empty()) fmt::print(stderr, "{}{}", output_heading, transcript_);
  }

  void report(const Failure& failure) {
    program_.reset();
    log_transcript();
    sdk::Job suspect = job(std::min(published_, batch_->n - 1));
    suspect.give_up(failure.status, failure.what());
    suspect.publish();
  }

  void run_program() {
    take_instances();
    std::string output_file;
    if (!program_) {
      output_file = start(convention_.command,
                          convention_.encode.empty() ? input_ : convert("encode", input_));
    }
    if (convention_.stays_alive) program_->feed(input_);
    program_->set_max_line_bytes(max_line_bytes_);
    if (reader_->keeps_spaces()) program_->keep_spaces();
    const bool is_direct = output_file.empty() && convention_.decode.empty();
    std::string output;
    if (!is_direct) output = program_->read_all();
    if (is_direct && read_live_answers()) return;

    const int status = program_->await_end(*batch_);
    program_.reset();
    const std::optional<Statement> by_status = convention_.meaning_of(status);
    if (!is_direct) read_stored_answers(output, output_file, by_status.has_value());
    if (instances_.empty()) throw Failure(PB_UNREADABLE, "it was given no instance");
    reader_->finish(by_status.value_or(Statement::none));
    if (!by_status) {
      const bool has_answered = reader_->answer(batch_->n - 1).count > 0 && WIFEXITED(status);
      throw Failure(PB_FAILED, fmt::format("the program {}{}", describe_wait_status(status),
                                           has_answered ? after_answers_hint : ""));
    }
    publish(true);
  }

  // All that a program for one instance prints is its free answer.
  std::unique_ptr<AnswerSource> make_reader() const {
    if (puzzle_ != nullptr) {
      return std::make_unique<AnswerReader>(*puzzle_, task_, limit_, convention_.wording);
    }
    const bool is_whole = is_lone() && !convention_.takes_many && !convention_.input.is_escaped;
    return std::make_unique<FreeAnswers>(
        is_whole ? FreeAnswers::Split::files : *convention_.free_split, convention_.wording);
  }

  bool is_lone() const { return batch_->n == 1 && !convention_.stays_alive; }

  // The stopwatch asks for an empty input by an empty instance.
  void take_instances() {
    instances_.clear();
    max_line_bytes_ = 0;
    if (!program_) reader_ = make_reader();
    reader_->drop(reader_->answered());
    for (uint32_t i = 0; i < batch_->n && !job(i).instance().empty(); ++i) {
      reader_->await(instances_.emplace_back(job(i).instance()));
      max_line_bytes_ =
          std::max(max_line_bytes_, AnswerReader::max_line_bytes(batch_->slots[i].size));
    }
    const auto takes_one = [](const auto& word) {
      return has_placeholder(word, instance_placeholder);
    };
    if ((instances_.size() != 1 && std::ranges::any_of(convention_.command, takes_one)) ||
        (instances_.empty() && !convention_.encode.empty())) {
      throw Failure(PB_UNSUPPORTED, "the command takes exactly one instance");
    }
    max_line_bytes_ = std::max(max_line_bytes_, AnswerReader::max_line_bytes(0));
    if (puzzle_ == nullptr) max_line_bytes_ = size_t{2} * PB_MAX_ANSWER_BYTES;
    convention_.input.write(puzzle_, instances_, convention_.stays_alive, input_);
  }

  // Returns the file that the words name for the output. Standard input has `piped`, if given.
  std::string start(const std::vector<std::string>& command, std::string_view input,
                    std::optional<std::string_view> piped = {}) try {
    const Invocation invocation(command, input, convention_.scratch_folder);
    if (!piped && !convention_.stays_alive) piped = invocation.names_input ? "" : input;
    program_.emplace(invocation.words, piped);
    return invocation.output_file;
  } catch (const InputError& error) {
    // An instance may be too long for a command line.
    throw Failure(errno == E2BIG ? PB_UNSUPPORTED : PB_NOT_STARTED, error.what());
  }

  std::string convert(std::string_view role, std::string_view text) {
    struct StoppedClock {
      const pb_batch& batch;
      ~StoppedClock() { batch.set_clock_running(batch.host, 1); }
    };
    batch_->set_clock_running(batch_->host, 0);
    const StoppedClock stopped{*batch_};
    start(role == "encode" ? convention_.encode : convention_.decode, input_, text);
    std::string converted = program_->read_all();
    const int status = program_->await_end(*batch_);
    program_.reset();
    if (status == 0) return converted;
    throw Failure(PB_FAILED, fmt::format("its {} program {}", role, describe_wait_status(status)));
  }

  // True if the program lives on, and has answered the whole batch.
  bool read_live_answers() try {
    while (const auto line = program_->read_line(batch_->n - reader_->answered())) {
      take_line(*line);
      publish(convention_.stays_alive);
      if (convention_.stays_alive && published_ == batch_->n) return true;
    }
    return false;
  } catch (const Failure&) {
    // Half an answer, or an error message, is often the last word of a program that crashed.
    const int last_words = convention_.stays_alive ? 0 : 100;
    for (int lines = 0; lines < last_words; ++lines) {
      if (program_->read_line(0)) continue;
      const int status = program_->await_end(*batch_);
      if (convention_.meaning_of(status)) break;
      throw Failure(PB_FAILED, "the program " + describe_wait_status(status));
    }
    throw;
  }

  // Beside a file of answers, standard output can still say why that is empty.
  void read_stored_answers(std::string_view output, const std::string& file, bool has_ended_well) {
    note(output);
    if (!has_ended_well && !convention_.decode.empty()) return;
    std::error_code absent;
    const bool has_file = !file.empty() && std::filesystem::is_regular_file(file, absent);
    if (!convention_.decode.empty()) {
      const std::string written = has_file ? read_file(file, max_idle_bytes) : "";
      note(written);
      const std::string decoded = convert("decode", file.empty() ? output : written);
      note("[decoded, it began:]");
      return take_lines(InputFile::of_text(decoded, "the decoded output"));
    }
    if (has_file) {
      note("[its file began:]");
      InputFile written = InputFile::open(file);
      written.name = "its output file";
      take_lines(std::move(written));
    }
    if (batch_->n == 1 && reader_->answered() == 0) {
      take_lines(InputFile::of_text(output, "its output"), true);
    }
  }

  void take_lines(InputFile file, bool are_remarks = false) {
    LineReader lines(std::move(file), max_line_bytes_);
    if (reader_->keeps_spaces()) lines.keep_spaces();
    do {
      while (const auto line = lines.next()) take_line(*line, are_remarks);
    } while (lines.fill());
  }

  void take_line(std::string_view line, bool is_remark = false) {
    note(line);
    if (!instances_.empty()) is_remark ? reader_->take_remark(line) : reader_->take_line(line);
    idle_bytes_ = reader_->idle_lines() == 0 ? 0 : idle_bytes_ + line.size();
    if (reader_->idle_lines() > max_idle_lines || idle_bytes_ > max_idle_bytes) {
      throw Failure(PB_UNREADABLE, "it prints without end, and gives no answer: " + quote(line));
    }
  }

  void note(std::string_view text) {
    if (transcript_.size() >= transcript_bytes) return;
    append_record(transcript_, text.substr(0, transcript_bytes - transcript_.size()), false);
  }

  // What a program says of a lone instance is weighed as a whole, once it has said it all.
  void publish(bool is_all_said) {
    if (const auto& extra = reader_->extra()) {
      throw Failure(PB_UNREADABLE, "extra output after the answer: " + extra->problem);
    }
    if (is_lone() && !is_all_said) return;
    // What has failed a batch fails alone too, or the host would blame the instances before it.
    const bool has_failed_batch = is_lone() && convention_.takes_many && reader_->answered() > 0 &&
                                  reader_->answer(0).is_false;
    if ((!is_lone() || has_failed_batch) && !reader_->revision().empty())
      throw Failure(PB_UNREADABLE, reader_->revision());
    for (; published_ < reader_->answered(); ++published_) {
      const Answer& answer = reader_->answer(published_);
      if (answer.kind != Answer::Kind::claim) {
        throw Failure(answer.kind == Answer::Kind::gave_up ? PB_UNSUPPORTED : PB_UNREADABLE,
                      answer.problem);
      }
      if (is_lone() && answer.is_false) log_transcript();
      sdk::Job answered = job(published_);
      if (answer.text.empty()) {
        answered.add_unwritten_solutions(answer.count);
      } else if (puzzle_ == nullptr) {
        answered.add_solution(answer.text);
      } else {
        std::ranges::copy(answer.text, answered.add_solution().begin());
      }
      answered.publish();
    }
  }

  Convention convention_;
  const Puzzle* puzzle_;  // Null for one from outside.
  std::string task_;
  uint64_t limit_;
  std::optional<Program> program_;
  std::unique_ptr<AnswerSource> reader_;  // Of that program's output.

  const pb_batch* batch_ = nullptr;
  std::vector<std::string_view> instances_;
  std::string input_, transcript_;
  size_t max_line_bytes_ = 0;
  uint64_t idle_bytes_ = 0;
  uint32_t published_ = 0;
};

}  // namespace
}  // namespace puzzlebench::exec

PB_EXPORT_STRATEGY(puzzlebench::exec::Exec)
