#include "runner/plan/manifest.hpp"

#include <fmt/format.h>

#include <array>

#include "core/base/files.hpp"
#include "runner/plan/copies.hpp"
#include "runner/plan/file_sequence.hpp"
#include "runner/plan/rules/outside_puzzle.hpp"
#include "runner/plan/sweep.hpp"
#include "runner/settings/values.hpp"
#include "runner/settings/yaml_tree.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

constexpr size_t max_manifest_bytes = size_t{1} << 20;
constexpr uint64_t max_generated_count = 1'000'000'000'000;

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
  if (const auto timeouts = node->whole_at("timeouts", 1, max_generated_count)) {
    limits.timeouts = timeouts;
  }
  return limits;
}

Question read_question(const YamlNode& node, const Puzzle& puzzle) {
  const auto limit = node.whole_at("limit", 1);
  if (const YamlNode* task = node.find("task")) {
    return task->as([&](std::string_view name) { return make_question(puzzle, name, limit); });
  }
  const Place& place = limit ? node.at("limit").place() : node.place();
  return place.blame([&] { return make_question(puzzle, "solve", limit); });
}

void read_recipe(const YamlNode& node, CorpusSettings& corpus) {
  const Puzzle& puzzle = *corpus.question.puzzle;
  const YamlNode* const named =
      puzzle.families().size() > 1 ? &node.at("family") : node.find("family");
  const std::string name = named != nullptr ? named->text() : "";
  const Family& family = (named != nullptr ? named : &node)->place().blame([&]() -> const Family& {
    return choose_family(puzzle, name);
  });
  std::vector<std::string_view> keys{"family", "count", "seed"};
  const auto own_keys = std::ssize(keys);
  for (const FamilyOption& option : family.options) {
    keys.push_back(option.name);
    if (option.name == "width") keys.emplace_back("size");
    if (option.name == "box-width") keys.emplace_back("box");
  }
  node.allow_only(keys);
  node.at("count");
  corpus.generated_count = *node.whole_at("count", 1, max_generated_count);
  Recipe& recipe = corpus.recipe.emplace(family, node.whole_at("seed", 0).value_or(1));
  for (const YamlNode::Entry& entry : node.entries()) {
    if (std::ranges::find(keys, entry.key.text) - keys.begin() < own_keys) continue;
    const auto option = std::ranges::find(family.options, entry.key.text, &FamilyOption::name);
    if (option != family.options.end() && option->type == FamilyOption::Type::flag) {
      recipe.settings.set(entry.key.text, *node.flag_at(entry.key.text) ? "true" : "false");
      continue;
    }
    entry.value->as([&](std::string_view text) { recipe.settings.set(entry.key.text, text); });
  }
}

void read_reading_options(const YamlNode& node, CorpusSettings& corpus) {
  const Puzzle& puzzle = *corpus.question.puzzle;
  if (const YamlNode* symbols = node.find("symbols")) {
    if (corpus.recipe) symbols->place().refuse("symbols is for a corpus of files");
    symbols->as([&](std::string_view text) {
      corpus.reading.symbols = checked_options(puzzle, {.symbols = std::string(text)}).symbols;
    });
  }
  if (const YamlNode* box = node.find("box")) {
    box->as([&](std::string_view text) {
      corpus.reading.box = checked_options(puzzle, {.box = std::string(text)}).box;
      if (corpus.recipe) corpus.recipe->settings.set("box", text);
    });
  }
}

CorpusSettings read_corpus(const YamlNode& node, const fs::path& folder,
                           const LimitSettings& limits, const Manifest& manifest) {
  node.allow_only({"name", "puzzle", "files", "generate", "task", "limit", "expect", "shuffle",
                   "strategies", "may_time_out", "may_be_unconfirmed", "limits", "chunk", "batch",
                   "sequence", "symbols", "box", "copies", "verdicts_only"});
  CorpusSettings corpus{.name = checked_name(node.at("name").placed_text())};
  const auto puzzle = node.at("puzzle").as(std::bind_front(&Manifest::find_puzzle, &manifest));
  corpus.question = read_question(node, *puzzle);
  corpus.question.owned = puzzle;
  if (puzzle->facts().free_answers) corpus.may_time_out.clear();
  corpus.files = node.list_at("files");
  for (PlacedText& file : corpus.files) file.text = folder / file.text;
  const YamlNode* const generate = node.find("generate");
  if (corpus.files.empty() == (generate == nullptr)) {
    node.place().refuse("a corpus needs either files or generate, and not both");
  }
  if (generate != nullptr) read_recipe(*generate, corpus);
  read_reading_options(node, corpus);
  if (const auto expect = node.choice_at("expect", {"unique", "solvable", "unsolvable"})) {
    constexpr std::array meanings{Bounds::exactly(1), Bounds::at_least(1), Bounds::exactly(0)};
    corpus.expected = meanings.at(*expect);
  }
  corpus.shuffle_seed = node.whole_at("shuffle", 0);
  corpus.strategies = node.list_at("strategies");
  if (const YamlNode* excused = node.find("may_time_out")) corpus.may_time_out = excused->texts();
  if (const YamlNode* excused = node.find("may_be_unconfirmed")) {
    corpus.may_be_unconfirmed = excused->texts();
  }
  corpus.limits = read_limits(node, limits);
  corpus.chunk_instances = node.whole_at("chunk", 1, max_chunk_instances);
  corpus.batches = node.flag_at("batch").value_or(true);
  corpus.verdicts_only = node.flag_at("verdicts_only").value_or(false);
  corpus.is_sequence = node.flag_at("sequence").value_or(false);
  corpus.copies = node.whole_at("copies", 1, max_copied_instances);
  for (const char* key : {"shuffle", "copies"}) {
    if (node.find(key) == nullptr || puzzle->has_isomorphs()) continue;
    node.at(key).place().refuse(
        fmt::format("{} needs a function isomorph() in the puzzle's rules", key));
  }
  return corpus;
}

void note_variant(const Variant& variant, std::vector<SweepRecord>& swept) {
  if (variant.sweep.parameters.empty()) return;
  swept.push_back(variant.sweep);
  if (swept.size() <= max_swept_entries) return;
  variant.name.place.refuse(
      fmt::format("the sweeps of this manifest make more than {} variants", max_swept_entries));
}

void add_strategies(const YamlNode::Entry& entry, const fs::path& folder, Manifest& manifest) {
  for (const Variant& variant : strategy_variants(checked_name(entry.key), entry.value)) {
    note_variant(variant, manifest.swept_strategies);
    if (std::ranges::any_of(manifest.declarations, [&](const Declaration& earlier) {
          return earlier.name.text == variant.name.text;
        })) {
      entry.key.place.refuse(fmt::format("two strategies are named {}", quote(variant.name.text)));
    }
    manifest.declarations.push_back(Declaration::read(variant.name, *variant.node, folder));
  }
}

void add_corpora(const YamlNode::Pointer& node, const fs::path& folder, const LimitSettings& limits,
                 Manifest& manifest) {
  const YamlNode* const name = node->find("name");  // Without one, read_corpus() refuses it.
  std::vector<CorpusSettings> corpora;
  for (const Variant& variant : corpus_variants(name ? name->placed_text() : PlacedText(), node)) {
    note_variant(variant, manifest.swept_corpora);
    CorpusSettings& corpus =
        corpora.emplace_back(read_corpus(*variant.node, folder, limits, manifest));
    corpus.name = variant.name;
    corpus.sweep = variant.sweep;
    for (auto* names : {&corpus.strategies, &corpus.may_time_out, &corpus.may_be_unconfirmed}) {
      *names = with_variants(*names, manifest.swept_strategies);
    }
  }
  arrange_series(corpora);
  std::ranges::move(corpora, std::back_inserter(manifest.corpora));
}

void add_puzzle(const YamlNode::Entry& entry, const fs::path& folder, Manifest& manifest) {
  RulesDeclaration rules = RulesDeclaration::read(entry.key, *entry.value, folder);
  if (const PlacedText& reference = rules.reference; !reference.text.empty()) {
    std::vector<std::string_view> names;
    for (const Declaration& declared : manifest.declarations)
      names.emplace_back(declared.name.text);
    reference.place.blame([&] { read_choice("strategy", reference.text, names); });
  }
  manifest.puzzles.push_back(std::make_shared<OutsidePuzzle>(std::move(rules)));
}

Manifest read_all_but_corpora(const YamlNode& root, const std::string& path) {
  root.allow_only({"limits", "puzzles", "strategies", "corpora"});
  const fs::path folder = fs::path(path).parent_path();
  Manifest manifest{.path = path};
  if (const YamlNode* declared = root.find("strategies")) {
    for (const YamlNode::Entry& entry : declared->entries())
      add_strategies(entry, folder, manifest);
  }
  if (const YamlNode* declared = root.find("puzzles")) {
    for (const YamlNode::Entry& entry : declared->entries()) add_puzzle(entry, folder, manifest);
  }
  for (const Declaration& declaration : manifest.declarations) {
    const auto* const command = std::get_if<Command>(&declaration.solver);
    if (command == nullptr || command->puzzle.text.empty()) continue;
    command->puzzle.place.blame([&] { manifest.find_puzzle(command->puzzle.text); });
  }
  return manifest;
}

}  // namespace

std::shared_ptr<const Puzzle> Manifest::find_puzzle(std::string_view name) const {
  std::vector<std::shared_ptr<const Puzzle>> known = puzzles;
  for (const Puzzle* bundled : all_puzzles()) known.emplace_back(std::shared_ptr<void>(), bundled);
  std::vector<std::string_view> names;
  names.reserve(known.size());
  for (const auto& puzzle : known) names.push_back(puzzle->facts().name);
  return known[read_choice("puzzle", name, names)];
}

Manifest load_puzzles(const std::string& path) {
  return read_all_but_corpora(*parse_yaml(read_file(path, max_manifest_bytes), path), path);
}

Manifest parse_manifest(std::string_view text, const std::string& path) {
  const YamlNode::Pointer root = parse_yaml(text, path);
  Manifest manifest = read_all_but_corpora(*root, path);
  const fs::path folder = fs::path(path).parent_path();
  const LimitSettings limits = read_limits(*root, {});
  const YamlNode& corpora = root->at("corpora");
  if (corpora.items().empty()) corpora.place().refuse("the list of corpora is empty");
  for (const YamlNode::Pointer& corpus : corpora.items()) {
    add_corpora(corpus, folder, limits, manifest);
  }
  return manifest;
}

std::vector<fs::path> Manifest::named_files() const {
  std::vector<fs::path> files{path};
  for (const Declaration& declaration : declarations) {
    std::ranges::copy(declaration.named_files(), std::back_inserter(files));
  }
  for (const CorpusSettings& corpus : corpora) {
    for (const PlacedText& named : corpus.files) {
      try {
        std::ranges::copy(files_named_by(named.text), std::back_inserter(files));
      } catch (const InputError&) {
        continue;  // It matters only if the corpus is selected.
      }
    }
  }
  return files;
}

Manifest load_manifest(const std::string& path) {
  return parse_manifest(read_file(path, max_manifest_bytes), path);
}

}  // namespace puzzlebench
