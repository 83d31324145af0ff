#include "results/report/table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/input_error.hpp"

namespace puzzlebench {
namespace {

// In a terminal's cells, which is how fmt measures when it pads.
size_t display_width(const std::string& text) {
  return 2 * text.size() - fmt::formatted_size("{:<{}}", text, text.size());
}

}  // namespace

void Table::drop_column(size_t column) {
  columns.erase(columns.begin() + static_cast<ptrdiff_t>(column));
  for (Row& row : rows) row.erase(row.begin() + static_cast<ptrdiff_t>(column));
}

void Table::drop_empty_columns() {
  for (size_t i = columns.size(); i-- > 0;) {
    if (std::ranges::all_of(rows, [&](const Row& row) { return row[i] == "-"; })) drop_column(i);
  }
}

std::string text_table(const Table& table, const PaintCell& paint) {
  std::vector<Row> lines(1);
  for (const Column& column : table.columns) lines[0].push_back(column.title);
  lines.insert(lines.end(), table.rows.begin(), table.rows.end());
  std::vector<size_t> widths(table.columns.size());
  for (Row& line : lines) {
    for (size_t i = 0; i < line.size(); ++i) {
      line[i] = printable(line[i]);
      widths[i] = std::max(widths[i], display_width(line[i]));
    }
  }
  std::string text;
  for (size_t row = 0; row < lines.size(); ++row) {
    for (size_t i = 0; i < widths.size(); ++i) {
      std::string cell = lines[row][i];
      const size_t padding = widths[i] - display_width(cell);
      if (table.columns[i].numeric) {
        cell.insert(0, padding, ' ');
      } else if (i + 1 < widths.size()) {
        cell.append(padding, ' ');
      }
      text += "  " + (paint ? paint(row, i, cell) : cell);
    }
    text += '\n';
  }
  return text;
}

}  // namespace puzzlebench
