// usage: write-pages RELEASE DATE COMPLETE_BASH MANUAL_PAGE COMPLETION    writes the last two
#include <cstdio>
#include <stdexcept>

#include "core/base/files.hpp"
#include "runner/cli/pages/pages.hpp"

int main(int count, char** words) try {
  using namespace puzzlebench;
  if (count != 6) throw std::invalid_argument("five arguments are needed");
  const Usage program = program_usage();
  write_file(words[4], manual_page(program, words[1], words[2]));
  write_file(words[5], read_file(words[3], size_t{1} << 20) + completion_table(program));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s: %s\n", words[0], error.what());
  return 1;
}
