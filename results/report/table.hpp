// A table of plain text, which each format lays out and escapes in its own way.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace puzzlebench {

struct Column {
  std::string title;
  bool numeric = false;  // Aligned to the right. Its cells hold no users' text.
};

using Row = std::vector<std::string>;

struct Table {
  std::vector<Column> columns;
  std::vector<Row> rows;

  void drop_column(size_t column);

  // Takes away each column in which every cell is "-".
  void drop_empty_columns();
};

// Wraps a cell, already printable and padded, in colours. The titles are row 0.
using PaintCell = std::function<std::string(size_t row, size_t column, const std::string& cell)>;

// Indented lines for a terminal.
std::string text_table(const Table& table, const PaintCell& paint = nullptr);

}  // namespace puzzlebench
