#include <fmt/format.h>
#include <fmt/ranges.h>

#include "runner/settings/yaml_output.hpp"
#include "runner/strategy/strategy.hpp"

namespace puzzlebench {

PluginFile PluginFile::read(const YamlNode& node, const std::filesystem::path& folder) {
  node.allow_only({"plugin", "options", "files", "build", "search", "heuristic"});
  PluginFile plugin{.path = folder / node.at("plugin").text()};
  if (const YamlNode* options = node.find("options")) {
    for (const auto& [key, value] : options->entries()) {
      plugin.options.emplace_back(key.text, value->text());
    }
  }
  return plugin;
}

void PluginFile::write(YAML::Emitter& out, const std::filesystem::path& folder) const {
  put(out, "plugin", movable_path(path, folder).string());
  put(out, "options", std::map(options.begin(), options.end()));
}

Strategy PluginFile::find(const std::string& name) const {
  SolverFile::read(path, {}, true);  // Says why, if it cannot be read.
  // With a relative path, dlopen would search the library path.
  return {.name = name,
          .plugin = absolute(path),
          .options = options,
          .source = absolute(path),
          .settings = options.empty() ? "" : fmt::format("{}", options),
          .files = find_solver_files(path.parent_path(), {path}, "")};
}

}  // namespace puzzlebench
