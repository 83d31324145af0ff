#include "runner/init/trials.hpp"

#include <fmt/format.h>

#include "core/base/spawn.hpp"
#include "runner/init/folder_copy.hpp"
#include "runner/plan/registry.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

// The worker that runs the program has an exit status too.
std::optional<int> status_in(std::string_view reason) {
  return reason.starts_with("the program ") ? exit_status_in(reason) : std::nullopt;
}

}  // namespace

Trials::Trials(const Puzzle& puzzle, std::optional<uint64_t> size)
    : size_(size),
      question_(make_question(puzzle, "solve", {})),
      opinion_givers_(StrategyRegistry().opinion_givers(puzzle)),
      opinion_sources_(question_, opinion_givers_),
      verifier_(opinion_sources_) {
  copy_for_trials(fs::current_path(), scratch_.path());
}

std::string Trials::with_size(std::string_view recipe) const {
  return size_ ? fmt::format("{}, size: {}", recipe, *size_) : std::string(recipe);
}

Texts Trials::generate(std::string_view recipe, uint64_t count) const {
  const Manifest manifest = parse_manifest(
      fmt::format("corpora: [{{name: trial, puzzle: {}, generate: {{{}, count: 1}}}}]",
                  puzzle().facts().name, with_size(recipe)),
      "init");
  Texts instances;
  for (uint64_t i = 0; i < count; ++i) {
    instances.push_back(manifest.corpora.front().recipe->generate(i).instance);
  }
  return instances;
}

std::optional<Miss> Trials::find_miss(Command command, std::span<const std::string> instances) {
  command.directory = scratch_.path();
  const auto anchor = [](std::string& word) {
    const size_t start = word.starts_with("..") ? 0 : word.find('=') + 1;
    if (word.compare(start, 2, "..") == 0) word.insert(start, fs::current_path().string() + '/');
  };
  std::ranges::for_each(command.words, anchor);
  anchor(command.function);
  const Strategy strategy = command.find_program_only("the program");
  if (command.feeds_many) return attempt(strategy, instances);
  const auto deadline = std::chrono::steady_clock::now() + 2 * time_limit;
  for (const std::string& instance : instances) {
    if (auto miss = attempt(strategy, {&instance, 1})) return miss;
    if (std::chrono::steady_clock::now() > deadline) break;
  }
  return std::nullopt;
}

std::optional<Miss> Trials::attempt(const Strategy& strategy,
                                    std::span<const std::string> instances) {
  InstanceList list;
  for (const std::string& instance : instances) list.add(instance);
  SharedInput input;
  input.load(list, question_);
  const Limits limits{time_limit * (instances.size() > 1 ? 2 : 1), LimitSettings().memory_bytes};
  const auto executor = worker_executors(strategy, question_, input, limits)();
  const Range range{0, input.size()};
  const Attempt attempt = executor->attempt(range, false, limits);
  if (const auto& failure = attempt.failure) {
    return Miss{instances[failure->suspect], failure->outcome, failure->reason, attempt.log, false,
                status_in(failure->reason)};
  }
  Claims claims{.strategy = strategy.name, .family = strategy.description.family};
  claims.each.resize(range.end);
  executor->read_claims(range, claims);
  verifier_.judge(list, {&claims});
  if (claims.reasons.empty()) {
    quickest_answer_ = std::min(quickest_answer_, std::chrono::nanoseconds(attempt.cost.time_ns));
    return std::nullopt;
  }
  const auto& [index, reason] = *claims.reasons.begin();
  Miss miss{instances[index], claims[index].outcome, reason, attempt.log};
  if (claims[index].witnesses > 0) {
    std::string witness;
    const Likeness likeness = puzzle()
                                  .make_answer_notation(AnswerForm::witness, "")
                                  ->compare(claims[index].witness(0), instances[index], witness);
    miss.has_grid = !likeness.is_echo;
  }
  return miss;
}

}  // namespace puzzlebench
