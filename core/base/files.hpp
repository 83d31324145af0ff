// Whole-file input and output. Failures throw InputError with the file's name.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/base/descriptor.hpp"

namespace puzzlebench {

std::string read_file(const std::string& path, size_t max_bytes);

// Empties a file that is there already.
Descriptor create_file(const std::string& path);

// It has no name, and goes when it is closed.
Descriptor create_temporary_file();

void write_file(const std::string& path, std::string_view content);

// The file appears whole or not at all, even after a power cut. A link, a device or a pipe is
// written as it is.
void write_file_atomically(const std::string& path, std::string_view content);

// Changes whenever the file is written or replaced. Empty if there is no such file.
std::string stamp_of(const std::string& path);

void write_all(int descriptor, std::string_view content, std::string_view name);

void write_standard_output(std::string_view content);

}  // namespace puzzlebench
