#include "runner/plan/manifest.hpp"

#include <fmt/format.h>

#include <array>

#include "core/base/files.hpp"
#include "core/base/hash.hpp"
#include "runner/plan/values.hpp"
#include "runner/plan/yaml_tree.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

constexpr size_t max_manifest_bytes = size_t{1} << 20;
constexpr uint64_t max_generated_count = 1'000'000'000'000;

std::optional<uint64_t> whole_at(const YamlNode& map, std::string_view key, uint64_t least,
                                 uint64_t most = std::numeric_limits<uint64_t>::max()) {
  const YamlNode* const node = map.find(key);
  if (node == nullptr) return std::nullopt;
  return node->as([&](std::string_view text) { return read_whole(key, text, least, most); });
}

std::optional<size_t> choice_at(const YamlNode& map, std::string_view key,
                                const std::vector<std::string_view>& choices) {
  const YamlNode* const node = map.find(key);
  if (node == nullptr) return std::nullopt;
  const std::string what = fmt::format("value of {}", key);
  return node->as([&](std::string_view text) { return read_choice(what, text, choices); });
}

// Empty only if the key is absent.
std::vector<PlacedText> list_at(const YamlNode& map, std::string_view key) {
  const YamlNode* const node = map.find(key);
  if (node == nullptr) return {};
  std::vector<PlacedText> texts = node->texts();
  if (texts.empty()) node->place().refuse(fmt::format("the list of {} is empty", key));
  return texts;
}

std::vector<std::string> unplaced(const std::vector<PlacedText>& texts) {
  std::vector<std::string> plain;
  plain.reserve(texts.size());
  for (const PlacedText& placed : texts) plain.push_back(placed.text);
  return plain;
}

PlacedText checked_name(PlacedText name) {
  if (name.text.empty()) name.place.refuse("a name cannot be empty");
  return name;
}

LimitSettings read_limits(const YamlNode& owner, LimitSettings limits) {
  const YamlNode* const node = owner.find("limits");
  if (node == nullptr) return limits;
  node->allow_only({"time", "memory", "timeouts"});
  if (const YamlNode* time = node->find("time")) limits.time = time->as(read_duration);
  if (const YamlNode* memory = node->find("memory")) limits.memory_bytes = memory->as(read_bytes);
  if (const auto timeouts = whole_at(*node, "timeouts", 1, max_generated_count)) {
    limits.timeouts = timeouts;
  }
  return limits;
}

void read_plugin(const YamlNode& node, const fs::path& folder, OutsideSolver& solver) {
  node.allow_only({"plugin", "options"});
  solver.plugin = folder / node.at("plugin").text();
  if (const YamlNode* options = node.find("options")) {
    for (const auto& [key, value] : options->entries()) {
      solver.options.emplace_back(key.text, value->text());
    }
  }
}

void read_command(const YamlNode& node, const fs::path& folder, OutsideSolver& solver) {
  node.allow_only({"command", "plugin", "feed", "no_solution", "directory", "puzzle", "tasks"});
  if (node.find("command") == nullptr)
    node.place().refuse("a strategy needs a plugin or a command");
  solver.command = unplaced(list_at(node, "command"));
  const YamlNode* const directory = node.find("directory");
  solver.directory = directory != nullptr ? folder / directory->text() : folder;
  solver.feeds_many = choice_at(node, "feed", {"one", "many"}) == 1;
  solver.no_solution_lines = unplaced(list_at(node, "no_solution"));
  if (const YamlNode* puzzle = node.find("puzzle")) solver.puzzle = &puzzle->as(find_puzzle);
  std::vector<std::string_view> tasks;
  for (const Puzzle* puzzle : all_puzzles()) {
    for (const std::string_view task : puzzle->facts().tasks) {
      if (std::ranges::find(tasks, task) == tasks.end()) tasks.push_back(task);
    }
  }
  for (const PlacedText& task : list_at(node, "tasks")) {
    task.place.blame([&] { read_choice("task", task.text, tasks); });
    solver.tasks.push_back(task.text);
  }
}

OutsideSolver read_solver(const YamlNode::Entry& entry, const fs::path& folder) {
  OutsideSolver solver{.name = checked_name(entry.key)};
  const YamlNode& node = *entry.value;
  if (node.find("plugin") == nullptr) {
    read_command(node, folder, solver);
  } else if (node.find("command") == nullptr) {
    read_plugin(node, folder, solver);
  } else {
    node.place().refuse("a strategy has a plugin or a command, not both");
  }
  return solver;
}

Question read_question(const YamlNode& node) {
  const Puzzle& puzzle = node.at("puzzle").as(find_puzzle);
  const auto limit = whole_at(node, "limit", 1);
  if (const YamlNode* task = node.find("task")) {
    return task->as([&](std::string_view name) { return make_question(puzzle, name, limit); });
  }
  const Place& place = limit ? node.at("limit").place() : node.place();
  return place.blame([&] { return make_question(puzzle, "solve", limit); });
}

void read_recipe(const YamlNode& node, CorpusSettings& corpus) {
  const Family& family = node.at("family").as([&](std::string_view name) -> const Family& {
    return find_family(corpus.question.puzzle->families(), name);
  });
  std::vector<std::string_view> keys{"family", "count", "seed"};
  const auto own_keys = std::ssize(keys);
  for (const FamilyOption& option : family.options) {
    keys.push_back(option.name);
    if (option.name == "width") keys.emplace_back("size");
  }
  node.allow_only(keys);
  node.at("count");
  corpus.generated_count = *whole_at(node, "count", 1, max_generated_count);
  Recipe& recipe = corpus.recipe.emplace(family, whole_at(node, "seed", 0).value_or(1));
  for (const YamlNode::Entry& entry : node.entries()) {
    if (std::ranges::find(keys, entry.key.text) - keys.begin() < own_keys) continue;
    entry.value->as([&](std::string_view text) { recipe.settings.set(entry.key.text, text); });
  }
}

CorpusSettings read_corpus(const YamlNode& node, const fs::path& folder,
                           const LimitSettings& limits) {
  node.allow_only({"name", "puzzle", "files", "generate", "task", "limit", "expect", "shuffle",
                   "strategies", "may_time_out", "limits", "chunk", "batch"});
  CorpusSettings corpus{.name = checked_name(node.at("name").placed_text())};
  corpus.question = read_question(node);
  corpus.files = list_at(node, "files");
  for (PlacedText& file : corpus.files) file.text = folder / file.text;
  const YamlNode* const generate = node.find("generate");
  if (corpus.files.empty() == (generate == nullptr)) {
    node.place().refuse("a corpus needs either files or generate, and not both");
  }
  if (generate != nullptr) read_recipe(*generate, corpus);
  if (const auto expect = choice_at(node, "expect", {"unique", "solvable", "unsolvable"})) {
    constexpr std::array meanings{Bounds::exactly(1), Bounds::at_least(1), Bounds::exactly(0)};
    corpus.expected = meanings.at(*expect);
  }
  corpus.shuffle_seed = whole_at(node, "shuffle", 0);
  corpus.strategies = list_at(node, "strategies");
  if (const YamlNode* excused = node.find("may_time_out")) corpus.may_time_out = excused->texts();
  corpus.limits = read_limits(node, limits);
  corpus.chunk_instances = whole_at(node, "chunk", 1, max_chunk_instances);
  corpus.batches = choice_at(node, "batch", {"false", "true"}) != 0;
  return corpus;
}

}  // namespace

Manifest parse_manifest(std::string_view text, const std::string& path) {
  const YamlNode::Pointer root = parse_yaml(text, path);
  root->allow_only({"limits", "strategies", "corpora"});
  const fs::path folder = fs::path(path).parent_path();
  const LimitSettings limits = read_limits(*root, {});

  Manifest manifest{.hash = Hasher().add(text).digest()};
  if (const YamlNode* solvers = root->find("strategies")) {
    for (const YamlNode::Entry& entry : solvers->entries()) {
      manifest.solvers.push_back(read_solver(entry, folder));
    }
  }
  const YamlNode& corpora = root->at("corpora");
  if (corpora.items().empty()) corpora.place().refuse("the list of corpora is empty");
  for (const YamlNode::Pointer& corpus : corpora.items()) {
    manifest.corpora.push_back(read_corpus(*corpus, folder, limits));
  }
  return manifest;
}

Manifest load_manifest(const std::string& path) {
  return parse_manifest(read_file(path, max_manifest_bytes), path);
}

}  // namespace puzzlebench
