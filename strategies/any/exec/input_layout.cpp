#include "strategies/any/exec/input_layout.hpp"

#include <cctype>

#include "core/base/escaped_line.hpp"
#include "core/base/placeholders.hpp"

namespace puzzlebench::exec {
namespace {

// Cells that have room are numbers: after 9 come A to Z, and then a to z.
int number_of(unsigned char letter) {
  return std::isupper(letter) != 0 ? letter - 'A' + 10 : letter - 'a' + 36;
}

void append_title(const std::string& title, std::string_view instance, const BoardLayout& board,
                  size_t number, std::string& out) {
  std::string_view own_header = instance.substr(0, board.instance_start);
  if (own_header.ends_with('\n')) own_header.remove_suffix(1);
  const auto value_of = [&](std::string_view name, std::string_view /*rest*/) {
    if (name == "total") return std::string(own_header.substr(own_header.rfind(' ') + 1));
    return std::to_string(name == "width" ? board.width : name == "height" ? board.height : number);
  };
  append_record(out, fill_placeholders(title, {"number", "width", "height", "total"}, value_of),
                false);
}

void append_cells(const InputLayout& input, std::string_view instance, const BoardLayout& board,
                  bool as_rows, std::string& out) {
  for (size_t y = 0; y < board.height; ++y) {
    for (size_t x = 0; x < board.width; ++x) {
      const char cell = instance[board.instance_start + y * board.stride + x];
      if (x > 0 || (y > 0 && !as_rows)) out += input.separator;
      if (input.blank && board.blank.find(cell) != std::string::npos) {
        out += *input.blank;
      } else if (input.mine && board.accent.find(cell) != std::string::npos) {
        out += *input.mine;
      } else if (!input.separator.empty() && std::isalpha(cell) != 0) {
        out += std::to_string(number_of(cell));
      } else {
        out += cell;
      }
    }
    if (as_rows || y + 1 == board.height) out += '\n';
  }
}

}  // namespace

void InputLayout::write(const Puzzle* puzzle, std::span<const std::string_view> instances,
                        bool is_stream, std::string& out) const {
  out.clear();
  if (header && !is_escaped) {
    const auto count = [&](std::string_view, std::string_view) {
      return std::to_string(instances.size());
    };
    append_record(out, fill_placeholders(*header, {"count"}, count), false);
  }
  for (size_t i = 0; i < instances.size(); ++i) {
    const std::string_view instance = instances[i];
    const bool as_rows = layout.empty() ? has_rows(instance) : layout == "rows";
    if (is_escaped) {
      append_escaped(out, instance);
      out += '\n';
      continue;
    }
    if (is_canonical()) {
      append_record(out, instance, false);
    } else {
      const BoardLayout board = puzzle->lay_out(instance, "");
      if (title) append_title(*title, instance, board, i + 1, out);
      if (!title && layout.empty()) out += instance.substr(0, board.instance_start);
      append_cells(*this, instance, board, as_rows, out);
    }
    if (ends_each || (as_rows && has_gaps && (is_stream || i + 1 < instances.size()))) out += '\n';
  }
}

}  // namespace puzzlebench::exec
