// The parts of GitHub-flavoured Markdown that reports use.
#pragma once

#include <string>
#include <string_view>

#include "results/report/table.hpp"

namespace puzzlebench {

// Users' text as one line that renders as typed, in a paragraph or a table: it can start no markup,
// HTML, link or mention.
std::string markdown_text(std::string_view text);

// Escapes the cells, and ends with a blank line.
std::string markdown_table(const Table& table);

// GitHub drops a step summary of over 1 MiB, so a longer text is cut at a line's end, and says so.
std::string fit_step_summary(std::string markdown);

}  // namespace puzzlebench
