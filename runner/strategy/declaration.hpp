// A solver from outside, as a manifest or the command line declares it. Each kind owns its keys,
// and turns itself into a Strategy. Bad declarations throw InputError.
#pragma once

#include <filesystem>
#include <string>
#include <variant>
#include <vector>

#include "runner/strategy/convention.hpp"

namespace puzzlebench {

struct Strategy;

// `path` as seen from `folder`, unless it is absolute and outside the project.
std::filesystem::path movable_path(const std::filesystem::path& path,
                                   const std::filesystem::path& folder);

// The first folder under the node's `search` that has all the files, from the manifest's folder or
// the current one. Without that key, the manifest's.
std::filesystem::path find_project_folder(const YamlNode& node,
                                          const std::filesystem::path& manifest_folder,
                                          const std::vector<std::filesystem::path>& files);

// The `search` with which a manifest in `new_folder` finds `folder`, even after both have moved.
void write_search(YAML::Emitter& out, const std::filesystem::path& folder,
                  const std::filesystem::path& new_folder);

// plugin_file.cpp
struct PluginFile {
  std::filesystem::path path;
  PluginOptions options;

  static PluginFile read(const YamlNode& node, const std::filesystem::path& folder);
  void write(YAML::Emitter& out, const std::filesystem::path& folder) const;
  std::vector<std::filesystem::path> named_files() const { return {path}; }
  Strategy find(const std::string& name) const;  // Its description is left to the plugin.
};

// command.cpp
struct Command {
  std::vector<std::string> words;   // For a Python function, those of the interpreter.
  std::filesystem::path directory;  // Where it runs.
  bool feeds_many = false;
  Convention convention;
  std::string function;            // FILE:FUNCTION, if it is a Python function.
  PlacedText puzzle;               // Its only puzzle; empty for any.
  std::vector<std::string> tasks;  // Empty for any.

  static Command read(const YamlNode& node, const std::filesystem::path& folder);
  static Command of_function(std::string_view function);
  void write(YAML::Emitter& out, const std::filesystem::path& folder) const;
  void write_as_typed(YAML::Emitter& out) const;           // For a manifest in its own directory.
  std::vector<std::filesystem::path> named_files() const;  // Each word, which may be a file.
  Strategy find(const std::string& name) const;
  Strategy find_program_only(const std::string& name) const;  // It has no files.

  bool has(std::string_view placeholder) const;
};

struct Declaration {
  PlacedText name;  // A plugin from the command line has none, and goes by its own.
  std::variant<PluginFile, Command> solver;

  std::filesystem::path folder;              // From which its paths were read.
  std::vector<std::filesystem::path> files;  // In that folder; if empty, they are searched for.
  std::vector<std::string> build;            // A command that is run in that folder first.
  bool is_heuristic = false;                 // It may miss cells that are certain.

  static Declaration read(PlacedText name, const YamlNode& node,
                          const std::filesystem::path& folder);

  // For a manifest in `new_folder`, which finds the solver by its `code` even after both have
  // moved.
  void write(YAML::Emitter& out, const std::filesystem::path& new_folder,
             const std::vector<std::filesystem::path>& code) const;

  std::vector<std::filesystem::path> named_files() const {
    return std::visit([](const auto& kind) { return kind.named_files(); }, solver);
  }
};

}  // namespace puzzlebench
