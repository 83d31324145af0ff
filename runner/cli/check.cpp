#include <fmt/format.h>

#include "core/base/answer_text.hpp"
#include "core/base/files.hpp"
#include "results/report/wording.hpp"
#include "results/units.hpp"
#include "runner/cli/common_arguments.hpp"
#include "runner/engine/chunk_source.hpp"
#include "runner/engine/pipeline.hpp"
#include "runner/engine/verifier.hpp"
#include "runner/supervise/pace.hpp"

namespace puzzlebench {
namespace {

constexpr uint64_t max_shown_failures = 100;
constexpr uint64_t max_shown_doubts = 3;
constexpr size_t line_slack_bytes = 1 << 20;  // Beyond twice an answer's size, for spaces.

struct CheckItem {
  Chunk chunk;
  InstanceList answers;  // For each instance, the text of its witness and the line of its answer.
  Claims claims{.strategy = "the answer"};
};

class AnswerFile {
 public:
  AnswerFile(const std::string& path, const Question& question)
      : question_(question),
        lines_(open_input(path), line_slack_bytes),
        parser_(answer_form(question.task)) {}

  const std::string& name() const { return lines_.name(); }

  // Reads an answer to each instance of the item.
  void read(CheckItem& item) {
    const InstanceList& instances = item.chunk.instances;
    Claims& claims = item.claims;
    item.answers.clear();
    claims.reasons.clear();
    claims.each.assign(instances.size(), {});
    for (size_t i = 0; i < instances.size(); ++i) {
      const size_t slot_size = question_.slot_size(instances[i]);
      lines_.set_max_line_bytes(2 * slot_size + line_slack_bytes);
      parser_.begin(instances[i], slot_size);
      const std::optional<uint64_t> line = read_answer();
      const Answer& answer = parser_.answer();
      item.answers.add(answer.text, line.value_or(lines_.line_number() + 1));
      claims[i] = {.count = std::min(answer.count, question_.limit),
                   .witnesses = static_cast<uint8_t>(answer.text.empty() ? 0 : 1),
                   .outcome = Outcome::unconfirmed};
      if (!line) claims.reject(i, Outcome::wrong, "the answer is missing");
      if (!answer.problem.empty()) claims.reject(i, Outcome::wrong, answer.problem);
    }
    for (size_t i = 0; i < instances.size(); ++i) {
      claims[i].slots = item.answers[i].data();
      claims[i].slot_size = item.answers[i].size();
    }
  }

  // The number of the next line that is not blank.
  std::optional<uint64_t> find_more() {
    while (const auto line = next_line()) {
      if (!line->empty()) return lines_.line_number();
    }
    return std::nullopt;
  }

 private:
  std::optional<std::string_view> next_line() {
    while (true) {
      if (const auto line = lines_.next()) return line;
      if (!lines_.fill()) return std::nullopt;
    }
  }

  // Returns the line on which the answer starts.
  std::optional<uint64_t> read_answer() {
    std::optional<uint64_t> start;
    while (const auto line = next_line()) {
      if (!start && !line->empty()) start = lines_.line_number();
      if (parser_.take_line(*line)) return start;
    }
    return parser_.finish() ? start : std::nullopt;
  }

  const Question& question_;
  LineReader lines_;
  AnswerParser parser_;
};

// Prints the first failures as they come, and the totals at the end.
class Findings {
 public:
  explicit Findings(std::string answer_file) : answer_file_(std::move(answer_file)) {}

  void add(const CheckItem& item) {
    certain_cells_ += item.claims.certain_cells;
    certain_cells_found_ += item.claims.certain_cells_found;
    for (size_t i = 0; i < item.claims.each.size(); ++i) {
      const Outcome outcome = item.claims[i].outcome;
      const auto sentence = [&](std::string_view reason) {
        return fmt::format("instance {} ({}): {}: {}", item.chunk.first + i + 1,
                           item.chunk.place(i), name_of(outcome), reason);
      };
      ++counts_[outcome];
      if (!is_accepted(outcome)) add(item.answers.line(i), sentence(item.claims.reasons.at(i)));
      if (outcome == Outcome::unconfirmed && counts_[outcome] <= max_shown_doubts) {
        show(item.answers.line(i), sentence(unconfirmed_reason));
      }
    }
  }

  void add(uint64_t line, std::string_view failure) {
    if (failures_++ < max_shown_failures) show(line, failure);
  }

  int conclude() const {
    if (failures_ > max_shown_failures) {
      write_standard_output(
          fmt::format("and {} more\n", format_count(failures_ - max_shown_failures)));
    }
    if (certain_cells_ > 0) {
      write_standard_output(
          fmt::format("It found {}.\n", describe_share(certain_cells_found_, certain_cells_)));
    }
    const auto [word, status] = failures_ > 0 ? std::pair("FAILED", exit_failed)
                                : counts_[Outcome::unconfirmed] > 0
                                    ? std::pair("UNCONFIRMED", exit_inconclusive)
                                    : std::pair("PASSED", exit_fine);
    write_standard_output(fmt::format("{}: {}\n", word, describe_outcomes(counts_)));
    return status;
  }

 private:
  void show(uint64_t line, std::string_view finding) const {
    write_standard_output(printable(fmt::format("{}:{}: {}", answer_file_, line, finding)) + '\n');
  }

  std::string answer_file_;
  OutcomeCounts counts_;
  uint64_t failures_ = 0;
  uint64_t certain_cells_ = 0, certain_cells_found_ = 0;
};

}  // namespace

int check_command(const CheckArguments& arguments) {
  if (arguments.instances == "-" && arguments.answers == "-") {
    throw InputError("the instances and the answers cannot both come from standard input");
  }
  Question question = read_question(arguments.question);
  question.is_wide = !question.puzzle->facts().wider_format.empty();  // Nothing is read ahead.
  const unsigned jobs = read_jobs(arguments.jobs);
  const std::vector<Strategy> givers = StrategyRegistry().opinion_givers(*question.puzzle);
  OpinionSources sources(question, givers);
  FileSequence files(*question.puzzle, {arguments.instances},
                     checked_options(*question.puzzle, arguments.question.reading));
  AnswerFile answers(arguments.answers, question);

  Pace pace;
  uint64_t position = 0;
  const auto read = [&](CheckItem& item) {
    if (!files.read(item.chunk.instances, pace.size())) return false;
    item.chunk.instances.forget_notes();  // It is the answers that are on trial, not the file.
    item.chunk.file = files.name();
    item.chunk.first = std::exchange(position, position + item.chunk.instances.size());
    item.claims.is_heuristic = arguments.heuristic;
    answers.read(item);
    return true;
  };

  std::vector<std::optional<Verifier>> verifiers(jobs);
  const auto work = [&](CheckItem& item, unsigned job) {
    if (!verifiers[job]) verifiers[job].emplace(sources);
    pace.measure(item.chunk.instances.size(),
                 [&] { verifiers[job]->judge(item.chunk.instances, {&item.claims}); });
  };

  Findings findings(answers.name());
  run_pipeline<CheckItem>(jobs, {read, work, [&](CheckItem& item) { findings.add(item); }});
  if (position == 0) throw InputError(files.name(), 1, "holds no instance");
  if (const auto line = answers.find_more()) {
    findings.add(*line, fmt::format("an extra answer, after those to all {}",
                                    format_count(position, "instance")));
  }
  return findings.conclude();
}

}  // namespace puzzlebench
