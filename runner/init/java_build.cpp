#include "runner/init/java_build.hpp"

#include <algorithm>
#include <filesystem>

#include "core/base/input_error.hpp"
#include "runner/plan/tool.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

struct JavaCall {
  std::string class_folder = ".";
  std::string main_class;
};

// Without a main class if it has none, as with a jar.
JavaCall read_java_call(const std::vector<std::string>& words) {
  JavaCall call;
  for (size_t i = 1; i < words.size() && call.main_class.empty() && words[i] != "-jar"; ++i) {
    const bool is_class_path =
        words[i] == "-cp" || words[i] == "-classpath" || words[i] == "--class-path";
    if (is_class_path && i + 1 < words.size()) {
      call.class_folder = words[++i];
    } else if (!words[i].starts_with('-')) {
      call.main_class = words[i];
    }
  }
  return call;
}

// By default, javac does not look behind a class that is up to date for sources that have changed.
std::vector<std::string> javac_call(const std::string& javac, const std::string& class_folder,
                                    const fs::path& source_folder, const fs::path& source) {
  std::vector<std::string> words{javac, "-Xprefer:source"};
  if (class_folder != source_folder) words.insert(words.end(), {"-d", class_folder});
  if (source_folder != ".") words.insert(words.end(), {"-sourcepath", source_folder});
  words.push_back((source_folder / source).lexically_normal());
  return words;
}

}  // namespace

std::vector<std::string> find_java_build(const std::vector<std::string>& words) try {
  if (words.empty() || fs::path(words.front()).filename() != "java") return {};
  auto [class_folder, source] = read_java_call(words);
  // A folder outside the project would be shared by all commits.
  const bool is_inside = fs::path(class_folder).is_relative() && !class_folder.starts_with("..");
  if (source.empty() || !is_inside || !fs::is_directory(class_folder)) return {};
  std::ranges::replace(source, '.', '/');
  source += ".java";
  const std::string javac = fs::path(words.front()).replace_filename("javac");
  for (const fs::path source_folder : {class_folder.c_str(), ".", "src", "src/main/java"}) {
    if (!is_regular_file(source_folder / source)) continue;
    const ScratchFolder scratch;
    if (run_tool(javac_call(javac, scratch.path(), source_folder, source), ".").wait_status != 0)
      break;
    return javac_call(javac, class_folder, source_folder, source);
  }
  return {};
} catch (const InputError&) {
  return {};  // There is no compiler.
}

}  // namespace puzzlebench
