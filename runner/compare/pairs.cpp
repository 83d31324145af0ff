#include "runner/compare/pairs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "runner/strategy/find_program.hpp"
#include "runner/strategy/typed_command.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

// Another build of a declared plugin goes by the manifest's name for it, and takes its options.
Strategy resolve_plugin_file(const fs::path& file, const Manifest& manifest) {
  std::vector<Declaration> twins;
  for (const Declaration& declared : manifest.declarations) {
    const auto* const plugin = std::get_if<PluginFile>(&declared.solver);
    if (plugin == nullptr || plugin->path.filename() != file.filename()) continue;
    twins.push_back({{declared.name.text}, PluginFile{file, plugin->options}});
  }
  return resolve(twins.size() == 1 ? twins.front() : Declaration{.solver = PluginFile{file}});
}

// What one side brings.
struct SideStrategies {
  enum class Kind { declared, bundled, file, folder };

  Kind kind;
  std::vector<Strategy> strategies;

  bool knows(const Puzzle& puzzle) const {
    return std::ranges::any_of(strategies,
                               [&](const Strategy& strategy) { return strategy.knows(puzzle); });
  }

  std::vector<Strategy> able_on(const CorpusSettings& corpus) const {
    std::vector<Strategy> able = strategies;
    std::erase_if(able, [&](const Strategy& one) { return one.find_inability(corpus.question); });
    return able;
  }
};

using enum SideStrategies::Kind;
using Match = Sides<std::optional<Strategy>>;

// Shared libraries are often executable too, and cannot be told from programs but by loading them.
std::optional<Command> command_in(const std::string& typed, Command like) {
  std::error_code not_a_path;
  const bool is_path = fs::exists(typed, not_a_path);
  if (fs::is_directory(typed, not_a_path) || (is_path && typed.find(".so") != std::string::npos))
    return std::nullopt;
  if (!is_path && typed.find(".py:") != std::string::npos && typed.find(' ') == std::string::npos) {
    return Command::of_function(typed);
  }
  like.words = is_path ? std::vector{(fs::path(".") / typed).string()} : split_command(typed);
  if (like.words.size() > 1) return like;
  try {
    find_program(like.words.front(), ".");
  } catch (const InputError&) {
    return std::nullopt;
  }
  try {
    if (is_path) resolve({.solver = PluginFile{typed}});
    return is_path ? std::nullopt : std::optional(like);
  } catch (const InputError&) {
    return like;
  }
}

SideStrategies resolve_side(const std::string& typed, const Manifest& manifest,
                            const Command& like) {
  std::vector<std::string> names;
  for (const Declaration& declaration : manifest.declarations) {
    if (declaration.name.text == typed) return {declared, {resolve(declaration)}};
    names.push_back(declaration.name.text);
  }
  SideStrategies side{bundled};
  for (const Puzzle* puzzle : all_puzzles()) {
    for (const std::string& name : bundled_names(*puzzle)) {
      if (name == typed) side.strategies.push_back(resolve_bundled(*puzzle, name));
      if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
  }
  if (!side.strategies.empty()) return side;

  if (const auto command = command_in(typed, like)) {
    return {declared, {resolve({{telling_names({*command}, {}).front()}, *command})}};
  }
  std::error_code not_a_path;
  if (fs::is_directory(typed, not_a_path)) {
    side.kind = folder;
    for (const fs::path& plugin : plugin_files(typed)) {
      side.strategies.push_back(resolve_plugin_file(plugin, manifest));
    }
    return side;
  }
  if (fs::exists(typed, not_a_path)) return {file, {resolve_plugin_file(typed, manifest)}};
  if (typed.find('/') != std::string::npos || typed.ends_with(".so")) {
    throw InputError(typed + ": there is no such program, plugin or folder");
  }
  throw InputError(unknown_name("strategy", typed, {names.begin(), names.end()}));
}

// Two folders are matched by file, as a name is the plugin's own word and need not be unique.
std::vector<Match> match_folders(const Sides<SideStrategies>& sides, const CorpusSettings& corpus) {
  std::map<fs::path, Match> by_file;
  for (const Side side : {Side::baseline, Side::candidate}) {
    for (const Strategy& strategy : sides[side].able_on(corpus)) {
      by_file[strategy.plugin.filename()][side] = strategy;
    }
  }
  std::vector<Match> matches;
  for (const auto& [plugin, match] : by_file) {
    const std::string& name = (match.baseline ? match.baseline : match.candidate)->name;
    const bool is_listed = std::ranges::count(corpus.strategies, name, &PlacedText::text) > 0;
    if (corpus.strategies.empty() || is_listed) matches.push_back(match);
  }
  return matches;
}

std::vector<Match> match_one(const Sides<SideStrategies>& sides, const CorpusSettings& corpus) {
  Match match;
  for (const auto& [side, other] :
       {std::pair(Side::baseline, &sides.candidate), {Side::candidate, &sides.baseline}}) {
    const SideStrategies& own = sides[side];
    for (const Strategy& strategy : own.able_on(corpus)) {
      // A folder brings its plugin of the other side's name.
      const bool fits = own.kind != folder || strategy.name == other->strategies.front().name;
      if (fits && !match[side]) match[side] = strategy;
    }
    if (!match[side] && own.kind == file && corpus.question.is_wide) {
      const Strategy& plugin = own.strategies.front();
      if (!plugin.find_inability({corpus.question.puzzle, corpus.question.task})) {
        corpus.name.place.refuse(plugin.find_inability(corpus.question).value_or(""));
      }
    }
    // A name such as `bitmask` stands for a strategy of each puzzle; its rival may know only one.
    const bool is_stranger = own.kind != folder && !own.knows(*corpus.question.puzzle);
    if (!match[side] && is_stranger && other->kind == bundled) return {};
  }
  return match.baseline || match.candidate ? std::vector{match} : std::vector<Match>{};
}

// A corpus without a list is meant for all that the manifest declares.
void note_absent(const Sides<SideStrategies>& sides, const CorpusSettings& corpus,
                 const Manifest& manifest, std::vector<std::string>& absent) {
  std::vector<PlacedText> wanted = corpus.strategies;
  for (const Declaration& declaration : manifest.declarations) {
    if (corpus.strategies.empty()) wanted.push_back(declaration.name);
  }
  for (const PlacedText& name : wanted) {
    const auto lacks = [&](const SideStrategies& side) {
      return !find_strategy(corpus.strategies.empty() ? side.strategies : side.able_on(corpus),
                            name.text);
    };
    if (!lacks(sides.baseline) || !lacks(sides.candidate)) continue;
    absent.push_back(fmt::format("{} on {}", name.text, corpus.name.text));
  }
}

}  // namespace

std::vector<fs::path> plugin_files(fs::path folder) {
  if (fs::is_directory(folder / "lib" / "puzzlebench")) folder = folder / "lib" / "puzzlebench";
  std::vector<fs::path> files;
  for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
    // The exec plugin solves nothing without a command.
    if (file.path().extension() == ".so" && file.path().stem() != "any-exec") files.push_back(file);
  }
  std::ranges::sort(files);
  return files;
}

PairedPlan plan_pairs(const Manifest& manifest, const Sides<std::string>& typed,
                      const std::vector<std::string>& corpora, const Command& like) {
  Selection selection{.corpora = corpora};
  for (const Declaration& declaration : manifest.declarations) selection.builds->run(declaration);
  const auto side_of = [&](const std::string& text) { return resolve_side(text, manifest, like); };
  const Sides<SideStrategies> sides{side_of(typed.baseline), side_of(typed.candidate)};
  if (sides.baseline.strategies.empty()) throw InputError(typed.baseline + ": holds no plugin");
  const bool are_folders = sides.baseline.kind == folder && sides.candidate.kind == folder;

  PairedPlan paired;
  std::vector<std::string> idle_corpora;
  std::vector<std::string> absent;
  bool has_baseline = false;
  for (const SideStrategies* side : {&sides.baseline, &sides.candidate}) {
    if (side->kind != file && side->kind != folder) continue;
    std::ranges::copy(side->strategies, std::back_inserter(selection.extra_strategies));
  }
  selection.choose = [&](const CorpusSettings& corpus) {
    if (are_folders) note_absent(sides, corpus, manifest, absent);
    std::vector<Strategy> chosen;
    for (const Match& match : (are_folders ? match_folders : match_one)(sides, corpus)) {
      Pair& pair = paired.pairs[corpus.name.text].emplace_back();
      for (const Side side : {Side::baseline, Side::candidate}) {
        if (!match[side]) continue;
        pair[side] = chosen.size();
        chosen.push_back(*match[side]);
      }
      has_baseline |= match.baseline.has_value();
    }
    if (chosen.empty()) idle_corpora.push_back(corpus.name.text);
    return chosen;
  };
  paired.plan = make_plan({manifest}, selection);
  if (!idle_corpora.empty()) {
    paired.notes.push_back(fmt::format("Left out, as the two sides do not meet there: {}.",
                                       fmt::join(idle_corpora, ", ")));
  }
  if (!absent.empty()) {
    paired.notes.push_back(fmt::format("Left out, as neither folder has a plugin for it: {}.",
                                       fmt::join(absent, ", ")));
  }
  if (has_baseline) return paired;
  throw InputError(fmt::format("nothing to compare: no corpus suits both {} and {}",
                               quote(typed.baseline), quote(typed.candidate)));
}

}  // namespace puzzlebench
