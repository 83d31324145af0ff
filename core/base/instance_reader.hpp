#pragma once

#include <exception>
#include <memory>
#include <string>
#include <string_view>

#include "core/base/instance_list.hpp"
#include "core/base/instance_parser.hpp"
#include "core/base/line_reader.hpp"

namespace puzzlebench {

// A list is full once it reaches either figure.
struct ListLimits {
  size_t instances;
  size_t bytes;
};

// Streams one file through a puzzle's parser.
class InstanceReader {
 public:
  InstanceReader(InputFile file, std::unique_ptr<InstanceParser> parser);

  // Replaces `out` with the next instances: until it is full, the file ends or, on a pipe, more
  // would mean waiting. False when there are none left. Malformed input throws InputError, but
  // only once every instance before it has been delivered.
  bool read(InstanceList& out, ListLimits limits);

  const std::string& name() const { return lines_.name(); }
  uint64_t lines_read() const { return lines_.line_number(); }
  Spelling spelling() const { return parser_->spelling(); }

 private:
  void parse_into(InstanceList& out, ListLimits limits);
  bool wants_more(const InstanceList& out, ListLimits limits) const;
  bool offer_start_of_line(InstanceList& out);
  bool take_plain_lines(InstanceList& out, ListLimits limits);
  void set_aside_surplus(InstanceList& out, ListLimits limits);

  std::unique_ptr<InstanceParser> parser_;
  LineReader lines_;
  bool finished_ = false;
  std::exception_ptr failure_;
  InstanceList surplus_;  // A parser may add many instances at once, as it does for an XML file.
  size_t surplus_taken_ = 0;
};

// All instances of a text, read exactly as a file called "text" would be.
InstanceList read_all(std::string_view text, std::unique_ptr<InstanceParser> parser);

}  // namespace puzzlebench
