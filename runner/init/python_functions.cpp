#include "runner/init/python_functions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

namespace puzzlebench {
namespace {

// The name in a line such as "def solve(board):", or nothing if the line starts otherwise.
std::string name_after(std::string_view keyword, std::string_view line) {
  if (!line.starts_with(keyword)) return "";
  line.remove_prefix(keyword.size());
  return std::string(line.substr(0, line.find_first_of("(: ")));
}

struct PythonFile {
  std::vector<std::string> solvers;  // Such as solve, or Solution.solveSudoku.
  bool reads_input = false;

  explicit PythonFile(const std::string& path) {
    std::ifstream file(path);
    std::string open_class;
    for (std::string line; std::getline(file, line);) {
      for (const char* sign : {"stdin", "input(", "argv", "argparse"})
        reads_input |= line.find(sign) != std::string::npos;
      const size_t indent = line.find_first_not_of(" \t\r");
      if (indent == std::string::npos || line[indent] == '#') continue;
      if (indent == 0) open_class = name_after("class ", line);
      const std::string name = name_after("def ", std::string_view(line).substr(indent));
      const bool is_solver = name.find("olve") != std::string::npos || name == "sudoku";
      if (!is_solver || name.starts_with('_') || name.ends_with("olved")) continue;
      if (indent == 0) solvers.push_back(name);
      if (!open_class.empty()) solvers.push_back(fmt::format("{}.{}", open_class, name));
    }
  }
};

}  // namespace

std::vector<Command> with_python_functions(const Command& typed) {
  constexpr size_t most_functions = 3;
  const std::vector<std::string>& words = typed.words;
  const std::string program = std::filesystem::path(words.front()).filename();
  const bool is_python = program.starts_with("python") || program.starts_with("pypy");
  if (!is_python || words.size() != 2 || !words.back().ends_with(".py")) return {typed};

  PythonFile file(words.back());
  file.solvers.resize(std::min(file.solvers.size(), most_functions));
  std::vector<Command> commands;
  for (const std::string& name : file.solvers)
    commands.emplace_back(Command::of_function(words.back() + ':' + name)).words = {words.front()};
  commands.insert(file.reads_input ? commands.begin() : commands.end(), typed);
  return commands;
}

}  // namespace puzzlebench
