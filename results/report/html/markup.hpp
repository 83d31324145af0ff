// Markup has a type of its own, and any plain string that goes into it is escaped on the way.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <vector>

#include "results/report/table.hpp"

namespace puzzlebench {

struct Html {
  std::string markup;

  Html& operator+=(const Html& more) {
    markup += more.markup;
    return *this;
  }
};

// Safe in an element, and in an attribute in double quotes.
std::string as_markup(std::string_view text);
inline std::string as_markup(const Html& html) { return html.markup; }

// Puts each part, text or Html, in place of a {} of the pattern.
template <class... Parts>
Html html(const char* pattern, const Parts&... parts) {
  return {fmt::format(fmt::runtime(pattern), as_markup(parts)...)};
}

Html html_each(const char* pattern, const std::vector<std::string>& texts);

// `kind` is its class in page.css. A table that is too wide scrolls.
Html html_table(std::string_view kind, const std::vector<std::string>& titles, const Html& rows);

// Gives a cell's content, in place of its plain text. Rows count from 0.
using DressCell = std::function<Html(size_t row, size_t column, const std::string& text)>;

// The first column that is not numeric heads each row.
Html html_table(std::string_view kind, const Table& table, const DressCell& dress = nullptr);

}  // namespace puzzlebench
