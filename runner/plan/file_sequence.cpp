#include "runner/plan/file_sequence.hpp"

#include <fmt/format.h>
#include <glob.h>

#include <algorithm>
#include <cstring>
#include <filesystem>

#include "core/base/input_error.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view wildcards = "*?[";

void add_files_below(const fs::path& folder, std::vector<std::string>& files) {
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error); !error && entry != end(entry);
       entry.increment(error)) {
    std::error_code left_to_open;
    if (is_beside_corpus(entry->path().filename().native())) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(left_to_open) || left_to_open) {
      files.push_back(entry->path());
    }
  }
  if (error) throw InputError(fmt::format("{}: {}", folder.native(), error.message()));
}

// The folders that exist are no part of the pattern, whatever their names hold.
std::vector<std::string> matches_of(const std::string& path) {
  fs::path folder = fs::path(path).parent_path();
  for (std::error_code absent; folder.has_relative_path() && !exists(folder, absent);) {
    folder = folder.parent_path();
  }
  std::string pattern;
  for (size_t at = 0; at < path.size(); ++at) {
    const bool is_special = path[at] == '\\' || wildcards.find(path[at]) != wildcards.npos;
    if (is_special && at < folder.native().size()) pattern += '\\';
    pattern += path[at];
  }
  glob_t found{};
  glob(pattern.c_str(), GLOB_NOSORT, nullptr, &found);
  std::vector<std::string> matches(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  return matches;
}

}  // namespace

InputFile open_input(const std::string& path) {
  return path == "-" ? InputFile::standard_input() : InputFile::open(path);
}

std::vector<std::string> files_named_by(const std::string& path) {
  std::error_code absent;
  const fs::file_status status = fs::status(path, absent);
  const bool is_pattern = !exists(status) && path.find_first_of(wildcards) != std::string::npos;
  if (path == "-" || (!is_pattern && !is_directory(status))) return {path};
  std::vector<std::string> files;
  for (const std::string& match : is_pattern ? matches_of(path) : std::vector{path}) {
    if (fs::is_directory(match, absent)) {
      add_files_below(match, files);
    } else if (!is_beside_corpus(fs::path(match).filename().native())) {
      files.push_back(match);
    }
  }
  if (files.empty()) {
    throw InputError(path + (is_pattern ? ": no file matches" : ": this folder has no files"));
  }
  // So that 2.txt comes before 10.txt.
  std::ranges::sort(files, [](const std::string& one, const std::string& other) {
    return strverscmp(one.c_str(), other.c_str()) < 0;
  });
  return files;
}

ReadingOptions checked_options(const Puzzle& puzzle, ReadingOptions options) {
  if (!options.empty() && puzzle.make_parser_for(options) == nullptr) {
    throw InputError(fmt::format("the {} of {} files cannot be changed",
                                 options.box.empty() ? "symbols" : "boxes", puzzle.facts().name));
  }
  return options;
}

FileSequence::FileSequence(const Puzzle& puzzle, const std::vector<std::string>& paths,
                           ReadingOptions options, Opener open)
    : puzzle_(puzzle), options_(std::move(options)), open_(std::move(open)) {
  for (const std::string& path : paths) {
    std::ranges::move(files_named_by(path), std::back_inserter(paths_));
  }
}

bool FileSequence::read(InstanceList& out, size_t max_instances, size_t max_bytes) {
  const ListLimits limits{max_instances, max_bytes};
  if (reader_ && reader_->read(out, limits)) return true;
  while (std::optional<InputFile> file = next_file()) {
    const bool may_be_empty = paths_[opened_ - 1] == "-" && file->name == "stdin";
    reader_.emplace(std::move(*file),
                    options_.empty() ? puzzle_.make_parser() : puzzle_.make_parser_for(options_));
    if (reader_->read(out, limits)) return true;
    if (!may_be_empty || reader_->lines_read() > 0) {
      throw InputError(name(), 1, fmt::format("holds no {} instance", puzzle_.facts().name));
    }
  }
  return false;
}

std::optional<InputFile> FileSequence::next_file() {
  std::optional<InputFile> file = unpacker_ ? unpacker_->next() : std::nullopt;
  if (file) return file;
  unpacker_.reset();
  if (opened_ == paths_.size()) return std::nullopt;
  const std::string& path = paths_[opened_++];
  unpacker_ = std::make_unique<Unpacker>(open_(path));
  file = unpacker_->next();
  if (!file) throw InputError(path, 1, fmt::format("holds no {} instance", puzzle_.facts().name));
  return file;
}

}  // namespace puzzlebench
