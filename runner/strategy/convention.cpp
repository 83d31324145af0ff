#include "runner/strategy/convention.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "core/base/placeholders.hpp"
#include "runner/settings/yaml_output.hpp"

namespace puzzlebench {
namespace {

constexpr std::array map_keys{"input", "env"};
constexpr std::array line_keys{"no_solution", "no_solution_match", "gave_up", "gave_up_match"};
constexpr std::array status_keys{"statuses", "no_solution_status", "gave_up_status"};
constexpr std::array program_keys{"encode", "decode"};

void read_input(const YamlNode& input, Convention& convention) {
  input.allow_only({"layout", "separator", "blank", "mine", "header", "title", "gap", "in_place"});
  input.choice_at("layout", {"line", "rows", "lists", "array"});
  for (const auto& [key, value] : input.entries()) {
    const bool is_flag = key.text == "gap" || key.text == "in_place";
    convention.add("input." + key.text,
                   is_flag ? fmt::format("{}", *input.flag_at(key.text)) : value->text());
  }
}

void read_environment(const YamlNode& environment, Convention& convention) {
  for (const auto& [name, value] : environment.entries()) {
    if (name.text.empty() || name.text.find('=') != std::string::npos) {
      name.place.refuse(quote(name.text) + " is no name for a variable");
    }
    convention.add("env." + name.text, value->text());
  }
}

void read_statuses(const YamlNode& node, Convention& convention) {
  constexpr uint64_t max_status = 255;
  std::map<uint64_t, std::string_view> meanings;
  for (const std::string_view key : status_keys) {
    for (const PlacedText& typed : node.list_at(key)) {
      const uint64_t status =
          typed.place.blame([&] { return read_whole(key, typed.text, 0, max_status); });
      const std::string_view first = meanings.emplace(status, key).first->second;
      if (first != key && first != "statuses") {
        typed.place.refuse(fmt::format("status {} is under {} already", status, first));
      }
      convention.add(std::string(key), std::to_string(status));
    }
  }
}

}  // namespace

std::vector<std::string_view> Convention::keys() {
  std::vector<std::string_view> all(map_keys.begin(), map_keys.end());
  all.insert(all.end(), status_keys.begin(), status_keys.end());
  all.insert(all.end(), line_keys.begin(), line_keys.end());
  all.insert(all.end(), program_keys.begin(), program_keys.end());
  return all;
}

Convention Convention::read(const YamlNode& node) {
  Convention convention;
  if (const YamlNode* input = node.find("input")) read_input(*input, convention);
  if (const YamlNode* environment = node.find("env")) read_environment(*environment, convention);
  read_statuses(node, convention);
  for (const std::string key : line_keys) {
    for (const PlacedText& line : node.list_at(key)) {
      if (key == "gave_up" && std::ranges::count(convention.values("no_solution"), line.text) > 0) {
        line.place.refuse(quote(line.text) + " is under no_solution already");
      }
      convention.add(key, line.text);
    }
  }
  for (const std::string key : program_keys) {
    for (const PlacedText& word : node.list_at(key)) {
      if (has_placeholder(word.text, output_placeholder)) {
        word.place.refuse(key + " prints to standard output, and cannot have {output}");
      }
      convention.options.emplace_back(key, word.text);
    }
  }
  return convention;
}

void Convention::write(YAML::Emitter& out) const {
  for (const std::string_view key : keys()) {
    const std::string name(key);
    std::map<std::string, std::string> entries;
    for (const auto& [option, value] : options) {
      if (option.starts_with(name + '.')) entries[option.substr(name.size() + 1)] = value;
    }
    if (!entries.empty()) out << YAML::Key << name << YAML::Value << YAML::Flow << entries;
    if (!has(key)) continue;
    // A lone value needs no list, and a sentence reads better in quotes.
    const std::vector<std::string> all = values(key);
    const bool is_line = std::ranges::count(line_keys, key) > 0;
    const auto is_plain = [](const std::string& line) { return printable(line) == line; };
    out << YAML::Key << name << YAML::Value << YAML::Flow;
    if (all.size() > 1) out << YAML::BeginSeq;
    for (const std::string& value : all)
      out << (is_line && is_plain(value) ? YAML::SingleQuoted : YAML::Auto) << value;
    if (all.size() > 1) out << YAML::EndSeq;
  }
}

std::vector<std::string> Convention::values(std::string_view key) const {
  std::vector<std::string> found;
  for (const auto& [name, value] : options) {
    if (name == key) found.push_back(value);
  }
  return found;
}

void Convention::add(std::string key, std::string value) {
  if (std::ranges::count(values(key), value) == 0) {
    options.emplace_back(std::move(key), std::move(value));
  }
}

bool Convention::has_silence() const {
  return std::ranges::count(values("no_solution"), "") > 0 ||
         std::ranges::count(values("no_solution_match"), "^$") > 0;
}

}  // namespace puzzlebench
