#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/base/instance_reader.hpp"
#include "core/base/unpacker.hpp"
#include "core/puzzle.hpp"

namespace puzzlebench {

// Bounds the memory of a chunk of big instances, and keeps one of small instances in the L2 cache.
inline constexpr size_t max_chunk_bytes = size_t{1} << 20;

// Opens a path, or standard input for "-". Throws InputError.
InputFile open_input(const std::string& path);

// The files in and below a folder or those that match a pattern, in the order of their names. Any
// other path stands for itself. Throws InputError if there are none.
std::vector<std::string> files_named_by(const std::string& path);

// Checks what a user says of a puzzle's files, and gives it back. Throws InputError.
ReadingOptions checked_options(const Puzzle& puzzle, ReadingOptions options);

// The instances of several files, one file after another. Each may be compressed, or an archive.
class FileSequence {
 public:
  using Opener = std::function<InputFile(const std::string& path)>;

  // A path may be a folder or a pattern. The options have been checked.
  FileSequence(const Puzzle& puzzle, const std::vector<std::string>& paths,
               ReadingOptions options = {}, Opener open = open_input);

  // As InstanceReader::read, and never across files. A file without instances is an error, unless
  // it is standard input and has no lines at all.
  bool read(InstanceList& out, size_t max_instances, size_t max_bytes = max_chunk_bytes);

  void skip_rest_of_file() { reader_.reset(); }

  // Of the file that the last instances came from.
  const std::string& name() const { return reader_->name(); }
  Spelling spelling() const { return reader_->spelling(); }

 private:
  std::optional<InputFile> next_file();

  const Puzzle& puzzle_;
  std::vector<std::string> paths_;
  ReadingOptions options_;
  Opener open_;
  size_t opened_ = 0;
  std::unique_ptr<Unpacker> unpacker_;
  std::optional<InstanceReader> reader_;
};

}  // namespace puzzlebench
