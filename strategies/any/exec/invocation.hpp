// One start of a command: its words with their placeholders filled, and the files that those name.
#pragma once

#include <string>
#include <vector>

namespace puzzlebench::exec {

struct Invocation {
  // Writes `input` to the files that the words name, in `folder`, which is emptied first. Throws
  // InputError.
  Invocation(const std::vector<std::string>& command, std::string_view input,
             const std::string& folder);

  std::vector<std::string> words;
  bool names_input = false;  // As a file or as an argument.
  std::string output_file;   // Empty if the words name none.
};

}  // namespace puzzlebench::exec
