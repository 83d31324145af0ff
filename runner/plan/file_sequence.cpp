#include "runner/plan/file_sequence.hpp"

#include <fmt/format.h>

#include "core/base/input_error.hpp"

namespace puzzlebench {

InputFile open_input(const std::string& path) {
  return path == "-" ? InputFile::standard_input() : InputFile::open(path);
}

FileSequence::FileSequence(const Puzzle& puzzle, std::vector<std::string> paths)
    : puzzle_(puzzle), paths_(std::move(paths)) {}

bool FileSequence::read(InstanceList& out, size_t max_instances, size_t max_bytes) {
  const ListLimits limits{max_instances, max_bytes};
  if (reader_ && reader_->read(out, limits)) return true;
  while (opened_ < paths_.size()) {
    const std::string& path = paths_[opened_++];
    reader_.emplace(open_input(path), puzzle_.make_parser());
    if (reader_->read(out, limits)) return true;
    if (path != "-" || reader_->lines_read() > 0) {
      throw InputError(name(), 1, fmt::format("holds no {} instance", puzzle_.facts().name));
    }
  }
  return false;
}

}  // namespace puzzlebench
