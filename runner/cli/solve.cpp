#include <fmt/format.h>

#include <filesystem>

#include "core/base/answer_text.hpp"
#include "core/base/files.hpp"
#include "runner/cli/common_arguments.hpp"
#include "runner/cli/terminal.hpp"
#include "runner/engine/chunk_source.hpp"
#include "runner/engine/pipeline.hpp"
#include "runner/supervise/pace.hpp"
#include "runner/supervise/supervisor.hpp"

namespace puzzlebench {
namespace {

// Each byte of a chunk passes through four buffers, whose first touch is most of a short command's
// time: 5,000 small maps take a quarter less than with the chunks of a run.
constexpr size_t solve_chunk_bytes = size_t{192} << 10;

// Past this many, fewer trips to the worker matter more.
constexpr uint64_t instances_in_short_input = 32'000;

// Threads and a second worker take 3 ms to start, which a short command would never win back.
std::chrono::milliseconds time_on_one_job(const std::vector<std::string>& files) {
  constexpr uint64_t surely_long_bytes = uint64_t{5} << 20;
  uint64_t bytes = 0;
  for (const std::string& file : files) {
    std::error_code has_no_size;
    const uint64_t size = std::filesystem::file_size(file, has_no_size);
    if (!has_no_size) bytes += size;
  }
  return std::chrono::milliseconds(bytes < surely_long_bytes ? 10 : 0);
}

struct SolveItem {
  Chunk chunk;
  Spelling spelling;
  std::string answers;
  std::vector<std::string> complaints;
};

// One job's worker.
struct Solver {
  Solver(const Strategy& strategy, Question asked, Limits limits)
      : question(std::move(asked)), supervisor(strategy, question, input, limits) {}

  Question question;
  SharedInput input;
  Supervisor supervisor;
};

// The default does every task in every format, so it is spared the millisecond that describing it
// takes.
Strategy choose_strategy(const Typed& name, const Question& question) {
  const Puzzle& puzzle = *question.puzzle;
  if (!name) return bundled_strategy(puzzle, puzzle.facts().default_strategy);
  Strategy strategy = resolve_bundled(puzzle, *name);
  if (const auto cause = strategy.find_inability(question)) throw InputError(*cause);
  return strategy;
}

// A chunk is of one file, and so of one format.
Question question_for(Question question, const Chunk& chunk) {
  question.widen_for(chunk.instances[0]);
  return question;
}

void check_format(const Strategy& strategy, const Question& question, const Chunk& chunk) {
  if (const auto cause = strategy.find_inability(question_for(question, chunk))) {
    throw InputError(chunk.file, chunk.instances.line(0), *cause);
  }
}

// A map of megabytes is cheaper to write from where the solver left it than to copy first.
bool is_one_big_witness(const Question& question, const Claims& claims) {
  const Claim& claim = claims.each.front();
  return claims.each.size() == 1 && question.analysis == nullptr && claim.witnesses > 0 &&
         claim.slot_size >= max_chunk_bytes && has_rows(claim.witness(0));
}

void write_up(const Question& question, const Claims& claims, bool draws, SolveItem& item) {
  const Chunk& chunk = item.chunk;
  const bool sets_apart = !question.counts() && has_rows(chunk.instances[0]);
  for (size_t i = 0; i < chunk.instances.size(); ++i) {
    const Claim& claim = claims[i];
    const bool set_apart = sets_apart && chunk.first + i > 0;
    if (draws && claim.witnesses > 0) {
      append_record(item.answers, question.analysis->draw(chunk.instances[i], claim.result()),
                    set_apart);
    } else if (item.spelling && claim.slots != nullptr && claim.count > 0 && claim.witnesses > 0 &&
               !question.counts()) {
      append_record(item.answers, item.spelling(claim.witness(0)), set_apart);
    } else {
      append_answer(item.answers, question, claim, set_apart);
    }
  }
  for (const auto& [index, reason] : claims.reasons) {
    item.complaints.push_back(fmt::format("{}: instance {}: {}: {}", chunk.place(index),
                                          chunk.first + index + 1, name_of(claims[index].outcome),
                                          reason));
  }
}

}  // namespace

int solve_command(const SolveArguments& arguments) {
  Question question = read_question(arguments.question);
  if (question.counts()) question.witnesses = 0;
  const Puzzle& puzzle = *question.puzzle;
  const unsigned jobs = read_jobs(arguments.jobs);
  Limits limits;
  if (arguments.time_limit) limits.time = read_duration(*arguments.time_limit);
  if (arguments.heat_map && question.analysis == nullptr) {
    throw InputError("--heat-map is for --task probabilities or deduce");
  }
  const bool draws = arguments.heat_map && wants_colour();
  Strategy strategy = choose_strategy(arguments.strategy, question);
  strategy.may_run_in_fork = true;

  FileSequence files(puzzle,
                     arguments.files.empty() ? std::vector<std::string>{"-"} : arguments.files,
                     checked_options(puzzle, arguments.question.reading));
  Pace pace;
  uint64_t position = 0;
  const auto read = [&](SolveItem& item) {
    const size_t bytes = position < instances_in_short_input ? solve_chunk_bytes : max_chunk_bytes;
    if (!files.read(item.chunk.instances, pace.size(), bytes)) return false;
    item.chunk.file = files.name();
    item.spelling = files.spelling();
    if (arguments.strategy) check_format(strategy, question, item.chunk);
    item.chunk.first = std::exchange(position, position + item.chunk.instances.size());
    return true;
  };

  std::vector<std::optional<Solver>> solvers(jobs);
  FailureBudget unlimited;
  std::atomic<uint64_t> answered = 0;
  const auto work = [&](SolveItem& item, unsigned job) {
    const Question asked = question_for(question, item.chunk);
    const bool is_ready = solvers[job] && (solvers[job]->question.is_wide || !asked.is_wide);
    Solver& solver = is_ready ? *solvers[job] : solvers[job].emplace(strategy, asked, limits);
    pace.measure(item.chunk.instances.size(), [&] {
      solver.input.load(item.chunk.instances, question);
      const Claims& claims = solver.supervisor.execute(solver.input.size(), unlimited).claims;
      if (answered == item.chunk.first && is_one_big_witness(question, claims)) {
        write_standard_output(item.chunk.first > 0 ? "\n" : "");
        write_standard_output(claims.each.front().witness(0));
      } else {
        write_up(question, claims, draws, item);
      }
    });
  };

  int status = exit_fine;
  const auto deliver = [&](SolveItem& item) {
    write_standard_output(item.answers);
    for (const std::string& complaint : item.complaints) say(complaint);
    if (!item.complaints.empty()) status = exit_failed;
    item.answers.clear();
    item.complaints.clear();
    answered += item.chunk.instances.size();
  };
  run_pipeline_after<SolveItem>(time_on_one_job(arguments.files), jobs, {read, work, deliver});
  return status;
}

}  // namespace puzzlebench
