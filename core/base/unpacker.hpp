#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "core/base/input_file.hpp"

namespace puzzlebench {

// Whether a path within a folder or an archive is of a hidden file, a README or a licence.
bool is_beside_corpus(std::string_view path);

// The files within a file: itself if it is text, its content if it is compressed with gzip, xz,
// zstd or bzip2, and its members if it is a zip or tar archive. Failures throw InputError.
class Unpacker {
 public:
  explicit Unpacker(InputFile file);
  Unpacker(const Unpacker&) = delete;
  Unpacker& operator=(const Unpacker&) = delete;
  ~Unpacker();

  // It can be read until the next call, and while the unpacker lasts.
  std::optional<InputFile> next();

 private:
  class Archive;

  std::optional<InputFile> text_;
  std::unique_ptr<Archive> archive_;
};

}  // namespace puzzlebench
