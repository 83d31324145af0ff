#include "runner/plan/rules/rules_declaration.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "core/base/placeholders.hpp"
#include "runner/settings/yaml_output.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

// It is also the format that plugins declare, and is part of the names of bundled plugins.
void check_puzzle_name(const PlacedText& name) {
  const auto is_plain = [](uint8_t c) { return std::isalnum(c) != 0 || c == '-' || c == '_'; };
  if (name.text.empty() || !std::ranges::all_of(name.text, is_plain)) {
    name.place.refuse("a puzzle's name has only letters, digits, '-' and '_', unlike " +
                      quote(name.text));
  }
  const auto has_name = [&](const Puzzle* puzzle) { return puzzle->facts().name == name.text; };
  if (name.text == "any" || std::ranges::any_of(all_puzzles(), has_name)) {
    name.place.refuse(fmt::format("the name {} is taken; choose another", quote(name.text)));
  }
}

std::string read_split(const YamlNode& node, std::string_view key, const std::string& fallback) {
  return node.choice_at(key, {"lines", "blocks", "files"}) ? node.at(key).text() : fallback;
}

}  // namespace

RulesDeclaration RulesDeclaration::read(PlacedText name, const YamlNode& node,
                                        const fs::path& manifest_folder) {
  check_puzzle_name(name);
  node.allow_only({"python", "check", "records", "answers", "no_solution", "reference", "easiest",
                   "interpreter", "limits", "files", "search"});
  RulesDeclaration rules{.name = std::move(name), .check = unplaced(node.list_at("check"))};
  if (const YamlNode* python = node.find("python")) rules.python = python->text();
  if (rules.python.empty() && rules.check.empty()) {
    node.place().refuse("a puzzle needs python, a file of rules, or check, a program");
  }
  const auto names_input = [](const auto& word) {
    return has_placeholder(word, input_placeholder);
  };
  if (!rules.check.empty() && std::ranges::none_of(rules.check, names_input)) {
    node.at("check").place().refuse(
        R"(a checker has to be given the instance, as in [./check, "{input}", "{answer}"])");
  }
  if (const auto words = node.list_at("interpreter"); !words.empty())
    rules.interpreter = unplaced(words);
  rules.records = read_split(node, "records", rules.records);
  rules.answers = read_split(node, "answers", rules.records);
  rules.no_solution = unplaced(node.list_at("no_solution"));
  if (const YamlNode* reference = node.find("reference"))
    rules.reference = reference->placed_text();
  if (const YamlNode* easiest = node.find("easiest")) rules.easiest = easiest->text();
  if (const YamlNode* limits = node.find("limits")) {
    limits->allow_only({"time", "memory"});
    if (const YamlNode* time = limits->find("time")) rules.time_limit = time->as(read_duration);
    if (const YamlNode* memory = limits->find("memory"))
      rules.memory_limit_bytes = memory->as(read_bytes);
  }
  const std::vector<std::string> files = unplaced(node.list_at("files"));
  rules.folder = find_project_folder(node, manifest_folder, {files.begin(), files.end()});
  return rules;
}

void RulesDeclaration::write(YAML::Emitter& out, const fs::path& new_folder) const {
  if (!python.empty()) put(out, "python", python);
  if (interpreter != RulesDeclaration().interpreter) put_list(out, "interpreter", interpreter);
  if (!check.empty()) put_list(out, "check", check);
  put(out, "records", records);
  put(out, "answers", answers);
  if (!no_solution.empty()) put_list(out, "no_solution", no_solution);
  if (!reference.text.empty()) put(out, "reference", reference.text);
  if (!easiest.empty()) put(out, "easiest", easiest);
  put(out, "limits", YAML::BeginMap);
  put(out, "time", fmt::format("{:.3f}s", std::chrono::duration<double>(time_limit).count()));
  put(out, "memory", fmt::format("{}MiB", memory_limit_bytes >> 20));
  out << YAML::EndMap;
  const std::vector<fs::path> files = own_files();
  if (!files.empty()) put_list(out, "files", {files.begin(), files.end()});
  write_search(out, folder, new_folder);
}

std::vector<fs::path> RulesDeclaration::own_files() const {
  std::vector<fs::path> files(check.begin(), check.end());
  files.emplace_back(python);
  std::error_code not_a_path;
  std::erase_if(files,
                [&](const fs::path& file) { return !is_regular_file(folder / file, not_a_path); });
  return files;
}

}  // namespace puzzlebench
