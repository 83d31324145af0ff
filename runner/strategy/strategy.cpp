#include "runner/strategy/strategy.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/hash.hpp"

namespace puzzlebench {

namespace {

bool lists(const std::vector<std::string>& items, std::string_view wanted) {
  return std::ranges::count(items, wanted) + std::ranges::count(items, anything) > 0;
}

}  // namespace

PluginOptions Strategy::options_for(const Puzzle& puzzle) const {
  PluginOptions all = options;
  const std::optional<FreeAnswerForm>& form = puzzle.facts().free_answers;
  if (is_command && batches) all.emplace_back("many", "yes");
  if (!is_command || !form) return all;
  all.insert(all.end(),
             {{"records", std::string(form->records)}, {"answers", std::string(form->answers)}});
  for (const std::string& words : form->no_solution) all.emplace_back("no_solution", words);
  return all;
}

bool Strategy::knows(const Puzzle& puzzle) const {
  const PuzzleFacts& facts = puzzle.facts();
  return std::ranges::count(description.formats, facts.format) > 0 ||
         std::ranges::count(description.formats, facts.wider_format) > 0;
}

std::string_view Strategy::format_for(const Question& question) const {
  const PuzzleFacts& facts = question.puzzle->facts();
  const bool takes_only_wider =
      knows(*question.puzzle) && !lists(description.formats, facts.format);
  return question.is_wide || takes_only_wider ? facts.wider_format : facts.format;
}

std::optional<std::string> Strategy::find_inability(const Question& question) const {
  const PuzzleFacts& facts = question.puzzle->facts();
  const std::string_view format = format_for(question);
  // A command names a puzzle, and not one of its formats.
  if (!lists(description.formats, format) && !(is_command && knows(*question.puzzle))) {
    if (!knows(*question.puzzle)) {
      return fmt::format("strategy {} does not take the format {}", quote(name), format);
    }
    return fmt::format("strategy {} declares only {}, but these instances need {} ({})",
                       quote(name), facts.format, format, facts.wider_summary);
  }
  if (lists(description.tasks, question.task)) return std::nullopt;
  return fmt::format("strategy {} does not do the task {} for {}", quote(name), question.task,
                     facts.name);
}

StrategyRecord Strategy::record() const {
  StrategyRecord record{.name = name,
                        .family = description.family,
                        .version = description.version,
                        .source = source,
                        .may_time_out = may_time_out,
                        .includes_process_start = is_command,
                        .counter_names = description.counter_names,
                        .may_be_unconfirmed = may_be_unconfirmed};
  Hasher hasher;
  for (const SolverFile& file : files) {
    hasher.add(file.hash);
    (file.is_code ? record.code_files : record.data_files)[file.name] = file.hash;
  }
  record.hash = hasher.add(settings).digest();
  return record;
}

const Strategy* find_strategy(const std::vector<Strategy>& strategies, std::string_view name) {
  const auto found = std::ranges::find(strategies, name, &Strategy::name);
  return found != strategies.end() ? &*found : nullptr;
}

}  // namespace puzzlebench
