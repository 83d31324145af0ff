// Users' text in CSV, where a spreadsheet must not take it for a formula.
#pragma once

#include <string>
#include <string_view>

namespace puzzlebench {

// Printable, and with an apostrophe before whatever could start a formula. It is not quoted.
std::string defuse_formulas(std::string_view text);

// The same as one whole field.
std::string csv_text(std::string_view text);

}  // namespace puzzlebench
