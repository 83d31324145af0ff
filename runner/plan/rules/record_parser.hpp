#pragma once

#include <memory>
#include <string_view>

#include "core/base/instance_parser.hpp"

namespace puzzlebench {

// Reads instances of any content. `records` says whether one is a line, a block of lines up to a
// blank one, or the whole file: "lines", "blocks" or "files". Only the first kind ends in no
// newline.
std::unique_ptr<InstanceParser> make_record_parser(std::string_view records);

}  // namespace puzzlebench
