#include "runner/compare/moved_declaration.hpp"

#include <fstream>

#include "runner/strategy/find_program.hpp"
#include "runner/strategy/search_paths.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

// The file itself may be a link, as a virtual environment's interpreter is.
fs::path with_real_folders(const fs::path& path) {
  const fs::path whole = absolute(path.empty() ? "." : path);
  std::error_code not_a_path;
  if (is_directory(whole, not_a_path)) return weakly_canonical(whole, not_a_path);
  return weakly_canonical(whole.parent_path(), not_a_path) / whole.filename();
}

// The folders that the .pth files of the command's virtual environment add to Python's path.
std::vector<fs::path> editable_folders(const Command& command) {
  std::vector<fs::path> folders;
  fs::path program;
  try {
    program = find_program(command.words.front(), command.directory);
  } catch (const InputError&) {
    return folders;
  }
  if (!is_in_virtual_environment(program)) return folders;
  std::error_code absent;
  for (const auto& version : fs::directory_iterator(program.parent_path() / "../lib", absent)) {
    for (const auto& file : fs::directory_iterator(version.path() / "site-packages", absent)) {
      if (file.path().extension() != ".pth") continue;
      std::ifstream lines(file.path());
      for (std::string line; std::getline(lines, line);) {
        if (line.starts_with('/')) folders.emplace_back(line);
      }
    }
  }
  return folders;
}

struct Mover {
  const fs::path& root;
  const fs::path& checkout;

  // A path may be a whole word, or a part as in --weights=/a/b, a:/b or "cd /a && make".
  void move_word(std::string& word, const fs::path& folder) const {
    constexpr std::string_view separators = " =:;'\"";
    for (size_t begin = word.starts_with("-I") ? 2 : 0; begin < word.size();) {
      std::error_code not_a_path;
      const bool is_all = exists(folder / word.substr(begin), not_a_path);
      const size_t end =
          is_all ? word.size() : std::min(word.find_first_of(separators, begin), word.size());
      std::string part = word.substr(begin, end - begin);
      const fs::path moved = moved_path(folder / part, root, checkout);
      const bool stays = moved == with_real_folders(folder / part);
      // No commit has a virtual environment, and both sides should have the same.
      if (is_in_virtual_environment(folder / part) && part.find('/') != std::string::npos) {
        part = with_real_folders(folder / part);
      } else if (part.starts_with('/') ? !stays : part.starts_with("..") && stays) {
        part = moved;
      }
      word.replace(begin, end - begin, part);
      begin += part.size() + 1;
    }
  }

  void move(PluginFile& plugin, const fs::path& folder) const {
    plugin.path = moved_path(plugin.path, root, checkout);
    for (auto& [key, value] : plugin.options) move_word(value, folder);
  }

  // The solver would inherit one that leads into the working tree. So would `pip install -e` lead
  // there, unless the checkout comes first.
  void add_search_path(const std::string& name, Command& command) const {
    if (command.convention.has("env." + name)) return;
    const char* const found = std::getenv(name.c_str());
    const std::string inherited = found != nullptr ? found : "";
    std::string value = inherited;
    move_word(value, command.directory);
    if (name == "PYTHONPATH") value = with_python_project(value, command);
    if (value != inherited) command.convention.add("env." + name, value);
  }

  std::string with_python_project(std::string paths, const Command& command) const {
    const auto add = [&](const fs::path& folder) {
      paths.append(paths.empty() ? "" : ":").append(folder.string());
    };
    for (const fs::path& folder : editable_folders(command)) {
      const fs::path moved = moved_path(folder, root, checkout);
      if (moved != with_real_folders(folder)) add(moved);
    }
    // Not every installation says where it leads, so the usual places come next.
    for (const fs::path& folder : {moved_path(command.directory, root, checkout), checkout}) {
      if (!exists(folder / "pyproject.toml") && !exists(folder / "setup.py")) continue;
      add(folder / "src");
      add(folder);
      break;
    }
    return paths;
  }

  void move(Command& command, const fs::path& /*folder*/) const {
    try {
      const fs::path program = find_program(command.words.front(), command.directory);
      const bool is_own = moved_path(program, root, checkout) != with_real_folders(program);
      if (is_own && command.words.front().find('/') == std::string::npos)
        command.words.front() = absolute(program);
    } catch (const InputError&) {
      // The checkout's build may make it.
    }
    for (std::string& word : command.words) move_word(word, command.directory);
    move_word(command.function, command.directory);
    for (auto& [key, value] : command.convention.options) {
      if (key.starts_with("env.") || key.ends_with("code")) move_word(value, command.directory);
    }
    for (const char* name : module_path_variables) add_search_path(name, command);
    add_search_path("PATH", command);
    command.directory = moved_path(command.directory, root, checkout);
  }
};

}  // namespace

fs::path moved_path(const fs::path& path, const fs::path& root, const fs::path& checkout) {
  fs::path real = with_real_folders(path);
  const auto is_inside = [&](const fs::path& folder) {
    return *real.lexically_relative(folder).begin() != "..";
  };
  if (!is_inside(root) || is_inside(checkout)) return real;
  return (checkout / real.lexically_relative(root)).lexically_normal();
}

Declaration moved_declaration(Declaration declaration, const fs::path& root,
                              const fs::path& checkout) {
  const Mover mover{root, checkout};
  std::visit([&](auto& solver) { mover.move(solver, declaration.folder); }, declaration.solver);
  for (std::string& word : declaration.build) mover.move_word(word, declaration.folder);
  declaration.folder = moved_path(declaration.folder, root, checkout);
  declaration.files.clear();  // The commit may have had others.
  return declaration;
}

}  // namespace puzzlebench
