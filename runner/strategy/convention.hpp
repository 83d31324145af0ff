// The keys that say how a program wants its input, and what it means by its output. The plugin in
// strategies/any/exec acts on them, and gets them as its options.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "runner/settings/yaml_tree.hpp"

namespace YAML {  // NOLINT(readability-identifier-naming): yaml-cpp chose the name
class Emitter;
}

namespace puzzlebench {

using PluginOptions = std::vector<std::pair<std::string, std::string>>;

struct Convention {
  // A pair for each value. The keys within `input` and `env` are as in "input.blank".
  PluginOptions options;

  static std::vector<std::string_view> keys();

  // Throws InputError.
  static Convention read(const YamlNode& node);
  void write(YAML::Emitter& out) const;

  std::vector<std::string> values(std::string_view key) const;
  bool has(std::string_view key) const { return !values(key).empty(); }
  void add(std::string key, std::string value);  // Unless it is there.

  // Whether an instance may be answered by saying nothing.
  bool has_silence() const;
};

}  // namespace puzzlebench
