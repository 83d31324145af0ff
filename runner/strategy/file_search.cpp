// find_solver_files() of solver_files.hpp.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>
#include <unordered_set>

#include "results/stored_run.hpp"
#include "runner/strategy/search_paths.hpp"
#include "runner/strategy/solver_files.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

// These keep the search under a second, even in a home folder. Files that are named are exempt.
constexpr size_t max_entries = 20'000, max_files = 2000;
constexpr uint64_t max_total_bytes = uint64_t{128} << 20;
constexpr size_t max_searched_bytes = size_t{8} << 20;  // For words, in all.

bool is_library(const fs::path& file) {
  return file.extension() == ".so" || file.filename().string().find(".so.") != std::string::npos;
}

bool is_module(const fs::path& file) {
  constexpr std::string_view extensions =
      " .awk .bash .beam .c .cc .cjs .class .clj .cpp .cs .dart .dll .erl .ex .exs .fs .go .groovy"
      " .h .hpp .hs .jar .java .jl .js .kt .kts .lisp .lp .lua .m .mjs .ml .mzn .php .pl .pm .pro"
      " .py .r .R .rb .rkt .rs .scala .scm .sh .swift .tcl .ts .wasm .zig ";
  return extensions.find(fmt::format(" {} ", file.extension().string())) != std::string::npos ||
         is_library(file);
}

// An interpreter lies among other programs, or in a virtual environment. None of that is the
// solver.
bool is_installed(const fs::path& file) {
  const char* const search_path = std::getenv("PATH");
  const std::string folder = file.parent_path();
  return folder == "/usr/bin" || is_in_virtual_environment(file) ||
         fmt::format(":{}:", search_path != nullptr ? search_path : "").find(":" + folder + ":") !=
             std::string::npos;
}

bool has_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts,
                             [&](auto part) { return text.find(part) != std::string::npos; });
}

class FileSearch {
 public:
  explicit FileSearch(const fs::path& folder) : folder_(weakly_canonical(absolute(folder / "."))) {
    add_folder(folder_, false);
    for (const char* variable : module_path_variables) {
      const char* const value = std::getenv(variable);
      std::istringstream entries(value != nullptr ? value : "");
      for (std::string entry; std::getline(entries, entry, ':');) {
        if (entry.starts_with("/usr/") || entry.starts_with("/lib")) continue;
        const fs::path path = folder_ / entry.substr(0, entry.find('*'));
        path.extension() == ".jar" ? add_named(path) : add_folder(path, entry.ends_with('*'));
      }
    }
  }

  void add_named(const fs::path& path) {
    std::error_code not_a_path;
    if (fs::is_directory(path, not_a_path)) add_folder(path, !path.has_filename());
    if (!fs::is_regular_file(path, not_a_path)) return;
    const fs::path file = canonical(absolute(path).parent_path()) / path.filename();
    if (is_installed(file) && file.parent_path() != folder_) {
      if (seen_.insert(file).second)
        files_.push_back(SolverFile::read(file, file.filename(), true));
      return;
    }
    const std::string start = add_file(file, true);
    const fs::path own_folder = canonical(file).parent_path();
    add_folder(own_folder, false);
    // It may look beside its own folder, unless that is where everybody's files lie.
    const fs::path above = own_folder.parent_path();
    const bool is_shared =
        above == "/" || (status(above).permissions() & fs::perms::sticky_bit) != fs::perms::none;
    if (!is_shared && has_any(start, {"../", "'..'", "\"..\"", ".parent", "dirname"}))
      add_folder(above, false);
  }

  // A command or a script shows by its words which languages it runs.
  void add_script(std::string_view text) {
    add_words(text);
    if (has_any(text, {"python", "pypy"})) kinds_.insert(".py");
    if (has_any(text, {"node ", "/node", "require("})) kinds_.insert({".js", ".json"});
    if (has_any(text, {"java ", "kotlin ", "scala "})) kinds_.insert({".class", ".jar"});
    if (has_any(text, {"perl"})) kinds_.insert(".pm");
  }

  std::vector<SolverFile> finish() && {
    for (size_t known = 0; std::exchange(known, seen_.size()) < seen_.size();) {
      for (size_t i = 0; i < entries_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
        if (!entries_[i].is_taken) consider(i);
      }
    }
    std::ranges::sort(files_, {}, &SolverFile::name);
    return std::move(files_);
  }

 private:
  struct Entry {
    fs::path path;
    bool is_in_package;  // In a folder that code names, which may be loaded whole.
    bool is_taken = false;
  };

  // "pkg.method" is a word, and so are "pkg" and "method".
  void add_words(std::string_view text) {
    const auto is_letter = [](unsigned char c) {
      return std::isalnum(c) != 0 || c == '_' || c == '-' || c == '+' || c == '.' || c > 127;
    };
    for (const auto* end = text.begin(); end != text.end();) {
      const auto* const begin = std::find_if(end, text.end(), is_letter);
      end = std::find_if_not(begin, text.end(), is_letter);
      std::string_view word(begin, end);
      words_.emplace(word);
      for (size_t dot = word.find('.'); dot != std::string::npos; dot = word.find('.')) {
        words_.emplace(word.substr(0, dot));
        word.remove_prefix(dot + 1);
        if (word.find('.') == std::string::npos) words_.emplace(word);
      }
    }
  }

  // Another language's file, or a compiled program's source, may have the same name as a module.
  bool is_wanted(const Entry& entry) const {
    const std::string name = entry.path.filename();
    const std::string extension = entry.path.extension();
    const bool is_kin = kinds_.contains(extension);
    if (words_.contains(name)) return has_script_ || is_kin || is_library(name) || !is_module(name);
    if (is_kin && entry.is_in_package && extension != ".json") return true;
    // As in Main$Inner.class.
    return (is_kin || is_library(name)) &&
           words_.contains(name.substr(0, name.find_first_of(".$")));
  }

  void consider(size_t index) {
    if (!is_wanted(entries_[index])) return;
    entries_[index].is_taken = true;
    const fs::path path = entries_[index].path;
    std::error_code gone;
    if (is_directory(symlink_status(path, gone)) && find_shards(path).empty()) {
      add_folder(path, path.filename() != "src");
    }
    if (!is_regular_file(path, gone) || access(path.c_str(), R_OK) != 0) return;
    const uint64_t bytes = file_size(path, gone);
    if (files_.size() >= max_files || total_bytes_ + bytes > max_total_bytes) return;
    total_bytes_ += bytes;
    add_file(path, false);
  }

  void add_folder(const fs::path& folder, bool is_package) {
    std::error_code unreadable;
    const fs::path real = canonical(folder, unreadable);
    if (unreadable || !seen_.insert(real).second) return;
    for (const fs::directory_entry& entry : fs::directory_iterator(real, unreadable)) {
      if (entries_.size() == max_entries) return;
      if (!entry.path().filename().string().starts_with('.'))
        entries_.push_back({entry.path(), is_package});
    }
  }

  // Returns the start of a file of code that is new.
  std::string add_file(const fs::path& file, bool is_named) {
    if (!seen_.insert(file).second) return "";
    constexpr size_t enough_to_tell = 256;
    std::string start(
        std::min<size_t>(file_size(file),
                         std::max(max_searched_bytes - searched_bytes_, enough_to_tell)),
        '\0');
    std::ifstream(file).read(start.data(), std::ssize(start));
    const bool is_binary = start.starts_with("\177ELF");
    const bool is_source = start.starts_with("#!") || is_module(file);
    // A script may build its binary as it starts.
    const bool is_code = is_source || (is_binary && is_named);
    files_.push_back(SolverFile::read(file, file.lexically_relative(folder_), is_code));
    files_.back().is_named = is_named;
    if (!is_source && !is_binary) return "";

    searched_bytes_ = std::min(searched_bytes_ + start.size(), max_searched_bytes);
    const std::string extension = file.extension();
    if (is_binary || extension == ".class") {
      add_words(start);
    } else if (extension == ".jar") {
      words_.insert({"lib", "libs", "dependency"});  // Its Class-Path is compressed.
    } else {
      has_script_ = true;
      add_script(start);
    }
    if (is_module(file) && !is_binary) kinds_.insert(extension);
    if (extension == ".pl") kinds_.insert(".pm");
    return start;
  }

  fs::path folder_;
  std::unordered_set<std::string> words_{"__init__", "__main__", "index", "src", "node_modules"};
  std::set<std::string> kinds_;  // The extensions of what the code may load.
  bool has_script_ = false;
  std::set<fs::path> seen_;
  std::vector<Entry> entries_;
  std::vector<SolverFile> files_;
  uint64_t total_bytes_ = 0;
  size_t searched_bytes_ = 0;
};

}  // namespace

std::vector<SolverFile> find_solver_files(const fs::path& folder,
                                          const std::vector<fs::path>& named,
                                          std::string_view text) {
  FileSearch search(folder);
  search.add_script(text);
  for (const fs::path& path : named) search.add_named(path);
  return std::move(search).finish();
}

}  // namespace puzzlebench
