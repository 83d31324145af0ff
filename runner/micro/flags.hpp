// The command line, most of which is Google Benchmark's.
#pragma once

#include <string>

namespace puzzlebench {

// What we have to know too, and the library does not tell. Empty where a flag is not given.
struct MicroFlags {
  std::string manifest;
  std::string format, out, out_format;
};

// Initialises the library, and keeps it from opening `out`, which it would empty at once. Throws
// InputError.
MicroFlags read_flags(int count, char** words);

}  // namespace puzzlebench
