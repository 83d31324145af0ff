#include <fmt/format.h>

#include "core/base/files.hpp"
#include "results/report/wording.hpp"
#include "results/units.hpp"
#include "runner/cli/answer_file.hpp"
#include "runner/cli/common_arguments.hpp"
#include "runner/cli/named_puzzle.hpp"
#include "runner/engine/pipeline.hpp"
#include "runner/engine/verifier.hpp"
#include "runner/supervise/pace.hpp"

namespace puzzlebench {
namespace {

constexpr uint64_t max_shown_failures = 100;
constexpr uint64_t max_shown_doubts = 3;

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
  const NamedPuzzle named(arguments.question.puzzle);
  named.puzzle().rules_hash();  // Rules that do not load are found before any work.
  Question question = read_question(arguments.question, named.puzzle());
  question.is_wide = !question.puzzle->facts().wider_format.empty();  // Nothing is read ahead.
  const unsigned jobs = read_jobs(arguments.jobs);
  const std::vector<Strategy> givers = named.opinion_givers();
  OpinionSources sources(question, givers);
  FileSequence files(*question.puzzle, {arguments.instances},
                     checked_options(*question.puzzle, arguments.question.reading));
  AnswerFile answers(arguments.answers, question, arguments.no_solution_lines, files);

  Pace pace;
  const auto read = [&](CheckItem& item) {
    item.claims.is_heuristic = arguments.heuristic;
    if (question.puzzle->facts().free_answers) item.claims.family = "the answers";
    return answers.read(item, pace.size());
  };

  std::vector<std::optional<Verifier>> verifiers(jobs);
  const auto work = [&](CheckItem& item, unsigned job) {
    if (!verifiers[job]) verifiers[job].emplace(sources);
    pace.measure(item.chunk.instances.size(),
                 [&] { verifiers[job]->judge(item.chunk.instances, {&item.claims}); });
  };

  Findings findings(answers.name());
  run_pipeline<CheckItem>(jobs, {read, work, [&](CheckItem& item) { findings.add(item); }});
  if (answers.instances() == 0) throw InputError(files.name(), 1, "holds no instance");
  if (const auto line = answers.extra_line()) {
    findings.add(*line, fmt::format("an extra answer, after those to all {}",
                                    format_count(answers.instances(), "instance")));
  }
  return findings.conclude();
}

}  // namespace puzzlebench
