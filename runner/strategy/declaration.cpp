#include "runner/strategy/declaration.hpp"

#include <algorithm>
#include <array>

#include "runner/settings/yaml_output.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

fs::path real_path(const fs::path& folder) { return weakly_canonical(absolute(folder / ".")); }

bool is_inside(const fs::path& path, const fs::path& folder) {
  return folder != folder.root_path() && *path.lexically_relative(folder).begin() != "..";
}

}  // namespace

fs::path find_project_folder(const YamlNode& node, const fs::path& manifest_folder,
                             const std::vector<fs::path>& files) {
  const std::vector<PlacedText> search = node.list_at("search");
  for (const PlacedText& wanted : search) {
    for (const fs::path& folder : {manifest_folder / wanted.text, fs::path(wanted.text)}) {
      const auto is_there = [&](const fs::path& file) { return exists(folder / file); };
      if (is_there(".") && std::ranges::all_of(files, is_there)) return folder;
    }
  }
  if (search.empty()) return manifest_folder;
  search.front().place.refuse("cannot find the solver; run this in the folder of its project");
}

void write_search(YAML::Emitter& out, const fs::path& folder, const fs::path& new_folder) {
  const fs::path real = real_path(folder);
  put_list(out, "search",
           {real.lexically_relative(real_path(new_folder)),
            real.lexically_relative(fs::current_path()), ".", real});
}

fs::path movable_path(const fs::path& path, const fs::path& folder) {
  fs::path real = real_path(path.parent_path()) / path.filename();
  const bool moves = path.is_relative() || is_inside(real, real_path(folder)) ||
                     is_inside(real, fs::current_path());
  return moves ? real.lexically_relative(real_path(folder)) : real;
}

Declaration Declaration::read(PlacedText name, const YamlNode& node, const fs::path& folder) {
  Declaration declaration{.name = std::move(name)};
  for (const PlacedText& file : node.list_at("files")) declaration.files.emplace_back(file.text);
  declaration.folder = find_project_folder(node, folder, declaration.files);
  const auto has = [&](const char* key) { return node.find(key) != nullptr; };
  const auto kinds = std::ranges::count_if(std::array{"plugin", "command", "python"}, has);
  if (kinds > 1) node.place().refuse("a strategy has only one of plugin, command and python");
  if (has("plugin")) {
    declaration.solver = PluginFile::read(node, declaration.folder);
  } else {
    declaration.solver = Command::read(node, declaration.folder);
  }
  if (kinds == 0) node.place().refuse("a strategy needs a plugin, a command or python");
  declaration.build = unplaced(node.list_at("build"));
  declaration.is_heuristic = node.flag_at("heuristic").value_or(false);
  return declaration;
}

void Declaration::write(YAML::Emitter& out, const fs::path& new_folder,
                        const std::vector<fs::path>& code) const {
  std::visit([&](const auto& kind) { kind.write(out, folder); }, solver);
  if (!build.empty()) put_list(out, "build", build);
  if (is_heuristic) put(out, "heuristic", true);
  constexpr size_t enough_to_tell = 3;
  std::vector<std::string> own;
  for (const fs::path& file : code) {
    const fs::path path = movable_path(file, folder);
    if (path.is_relative() && own.size() < enough_to_tell) own.push_back(path);
  }
  if (!own.empty()) put_list(out, "files", own);
  write_search(out, folder, new_folder);
}

}  // namespace puzzlebench
