#include "results/report/html/markup.hpp"

#include <algorithm>

#include "core/base/input_error.hpp"

namespace puzzlebench {

std::string as_markup(std::string_view text) {
  std::string markup;
  for (const char letter : printable(text)) {
    if (std::string_view("&<>\"").find(letter) == std::string_view::npos) {
      markup += letter;
    } else {
      markup += fmt::format("&#{};", static_cast<int>(letter));
    }
  }
  return markup;
}

Html html_each(const char* pattern, const std::vector<std::string>& texts) {
  Html all;
  for (const std::string& text : texts) all += html(pattern, text);
  return all;
}

// It can be scrolled with the keyboard too.
static Html scrolling_table(std::string_view kind, const Html& titles, const Html& rows) {
  return html(
      R"(<div class="scroll" tabindex="0"><table class="{}"><thead><tr>{}<tbody>{}</table></div>)",
      kind, titles, rows);
}

Html html_table(std::string_view kind, const std::vector<std::string>& titles, const Html& rows) {
  return scrolling_table(kind, html_each("<th>{}", titles), rows);
}

Html html_table(std::string_view kind, const Table& table, const DressCell& dress) {
  const std::vector<Column>& columns = table.columns;
  const size_t heading = std::ranges::find(columns, false, &Column::numeric) - columns.begin();
  Html titles;
  for (const Column& column : columns)
    titles += html(column.numeric ? "<th class=n>{}" : "<th>{}", column.title);
  Html rows;
  for (size_t row = 0; row < table.rows.size(); ++row) {
    rows += {"<tr>"};
    for (size_t i = 0; i < columns.size(); ++i) {
      const std::string& text = table.rows[row][i];
      rows += html(i == heading         ? "<th>{}"
                   : columns[i].numeric ? "<td class=n>{}"
                                        : "<td>{}",
                   dress ? dress(row, i, text) : html("{}", text));
    }
  }
  return scrolling_table(kind, titles, rows);
}

}  // namespace puzzlebench
