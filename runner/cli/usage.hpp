// What the command line accepts, as plain values. `--help`, the manual page and bash completion are
// all made from these.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace puzzlebench {

// An option, or an operand: a value that is known by its place.
struct Parameter {
  std::vector<std::string> flags;  // Such as -j and --jobs. An operand has none.
  // The name of what it takes, or its choices as `one|many`. Empty for an option that takes
  // nothing.
  std::string value;
  std::string help, group;
  bool is_required = false;
  bool takes_many = false;  // Only an operand does.

  std::string label() const;  // "-j, --jobs N"
};

struct Usage {
  std::string name, summary;
  std::vector<Parameter> parameters;  // Those of one group follow each other.
  // Paragraphs with a blank line between. Lines that are indented are to be shown as they are.
  std::string notes;
  std::vector<Usage> commands;

  std::string synopsis() const;  // What follows the name: "[OPTIONS] PUZZLE [FILE...]"
};

// Of the whole program.
Usage program_usage();

// `typed` is what calls it, such as "puzzlebench run".
std::string help_text(const Usage& usage, std::string_view typed);

// The pieces between the separators.
std::vector<std::string_view> pieces_of(std::string_view text, std::string_view separator);

}  // namespace puzzlebench
