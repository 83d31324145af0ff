#include "runner/plan/replay_manifest.hpp"

#include <fmt/format.h>
#include <yaml-cpp/emitter.h>
#include <yaml-cpp/stlemitter.h>

namespace puzzlebench {
namespace {

template <class Value>
void put(YAML::Emitter& out, const std::string& key, const Value& value) {
  out << YAML::Key << key << YAML::Value << value;
}

void put_list(YAML::Emitter& out, const std::string& key, const std::vector<std::string>& items) {
  out << YAML::Key << key << YAML::Value << YAML::Flow << items;
}

void put_solver(YAML::Emitter& out, const Entrant& entrant) {
  const OutsideSolver& solver = *entrant.outside;
  put(out, entrant.strategy.name, YAML::BeginMap);
  if (solver.command.empty()) {
    put(out, "plugin", entrant.strategy.plugin.string());
    put(out, "options", std::map(solver.options.begin(), solver.options.end()));
  } else {
    put_list(out, "command", solver.command);
    put(out, "directory", std::filesystem::canonical(solver.directory / ".").string());
    put(out, "feed", solver.feeds_many ? "many" : "one");
    if (!solver.no_solution_lines.empty()) put_list(out, "no_solution", solver.no_solution_lines);
  }
  out << YAML::EndMap;
}

}  // namespace

std::string replay_manifest(const Corpus& corpus, const std::vector<const Entrant*>& entrants,
                            const std::string& file) {
  const CorpusSettings& settings = corpus.settings;
  YAML::Emitter out;
  out << YAML::BeginMap;
  put(out, "limits", YAML::BeginMap);
  put(out, "time",
      fmt::format("{:.3f}s", std::chrono::duration<double>(settings.limits.time).count()));
  put(out, "memory", fmt::format("{}MiB", settings.limits.memory_bytes >> 20));
  out << YAML::EndMap;

  std::vector<std::string> names;
  put(out, "strategies", YAML::BeginMap);
  for (const Entrant* entrant : entrants) {
    names.push_back(entrant->strategy.name);
    if (entrant->outside) put_solver(out, *entrant);
  }
  out << YAML::EndMap;

  put(out, "corpora", YAML::BeginSeq);
  out << YAML::BeginMap;
  put(out, "name", settings.name.text);
  put(out, "puzzle", std::string(settings.question.puzzle->facts().name));
  put(out, "task", settings.question.task);
  if (settings.question.counts()) put(out, "limit", settings.question.limit);
  put_list(out, "files", {file});
  put_list(out, "strategies", names);
  put_list(out, "may_time_out", {});
  out << YAML::EndMap << YAML::EndSeq << YAML::EndMap << YAML::Newline;
  return out.c_str();
}

}  // namespace puzzlebench
