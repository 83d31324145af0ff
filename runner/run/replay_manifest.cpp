#include "runner/run/replay_manifest.hpp"

#include <fmt/format.h>

#include "runner/plan/rules/outside_puzzle.hpp"
#include "runner/settings/yaml_output.hpp"

namespace puzzlebench {

std::string replay_manifest(const Corpus& corpus, const std::filesystem::path& folder,
                            const std::string& file) {
  const CorpusSettings& settings = corpus.settings;
  YAML::Emitter out;
  out << YAML::BeginMap;
  put(out, "limits", YAML::BeginMap);
  put(out, "time",
      fmt::format("{:.3f}s", std::chrono::duration<double>(settings.limits.time).count()));
  put(out, "memory", fmt::format("{}MiB", settings.limits.memory_bytes >> 20));
  out << YAML::EndMap;

  if (const auto* outside = dynamic_cast<const OutsidePuzzle*>(settings.question.puzzle)) {
    RulesDeclaration rules = outside->declaration();
    if (settings.is_sequence && rules.records == "files") rules.records = "blocks";
    if (corpus.opinion_givers.empty()) rules.reference = {};
    put(out, "puzzles", YAML::BeginMap);
    put(out, rules.name.text, YAML::BeginMap);
    rules.write(out, folder);
    out << YAML::EndMap << YAML::EndMap;
  }

  std::vector<std::string> names;
  std::vector<Strategy> needed = corpus.strategies;
  names.reserve(needed.size());
  for (const Strategy& strategy : needed) names.push_back(strategy.name);
  for (const Strategy& giver : corpus.opinion_givers) {
    if (find_strategy(needed, giver.name) == nullptr) needed.push_back(giver);
  }
  put(out, "strategies", YAML::BeginMap);
  for (const Strategy& strategy : needed) {
    if (strategy.is_bundled()) continue;
    put(out, strategy.name, YAML::BeginMap);
    std::vector<std::filesystem::path> code;
    for (const SolverFile& one : strategy.files) {
      if (one.is_code) code.push_back(one.path);
    }
    strategy.declaration->write(out, folder, code);
    out << YAML::EndMap;
  }
  out << YAML::EndMap;

  put(out, "corpora", YAML::BeginSeq);
  out << YAML::BeginMap;
  put(out, "name", settings.name.text);
  put(out, "puzzle", std::string(settings.question.puzzle->facts().name));
  put(out, "task", settings.question.task);
  if (settings.question.counts()) put(out, "limit", settings.question.limit);
  put_list(out, "files", {file});
  if (!settings.reading.box.empty()) put(out, "box", settings.reading.box);
  put_list(out, "strategies", names);
  put_list(out, "may_time_out", {});
  if (!settings.batches) put(out, "batch", false);
  if (settings.is_sequence) put(out, "sequence", true);
  out << YAML::EndMap << YAML::EndSeq << YAML::EndMap << YAML::Newline;
  return out.c_str();
}

}  // namespace puzzlebench
