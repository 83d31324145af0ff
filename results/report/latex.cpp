#include "results/report/latex.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "core/base/input_error.hpp"

namespace puzzlebench {
namespace {

// "> 1.20 us", "+-2.5%" and "3.10x", with their proper signs.
std::string latex_figure(std::string_view cell) {
  if (cell == "-") return "--";
  if (cell.starts_with("+-")) return R"($\pm$)" + latex_figure(cell.substr(2));
  if (cell.starts_with('-')) return "$-$" + latex_figure(cell.substr(1));
  if (cell.starts_with("< ") || cell.starts_with("> "))
    return fmt::format(R"(${}$\,{})", cell[0], latex_figure(cell.substr(2)));
  if (cell.ends_with(" us")) return latex_text(cell.substr(0, cell.size() - 3)) + R"( $\mu$s)";
  if (cell.ends_with('x')) return latex_text(cell.substr(0, cell.size() - 1)) + R"($\times$)";
  return latex_text(cell);
}

std::string latex_row(const Row& cells) {
  return fmt::format("    {} \\\\\n", fmt::join(cells, " & "));
}

// A long name wraps in a column of its own width, so that the table still fits the page.
std::string column_type(const Table& table, size_t column) {
  constexpr size_t longest_unwrapped = 24;
  if (table.columns[column].numeric) return "r";
  const auto is_long = [&](const Row& row) { return row[column].size() > longest_unwrapped; };
  return std::ranges::any_of(table.rows, is_long) ? R"(p{0.25\textwidth})" : "l";
}

// TeX breaks no word that holds a digit or a sign, so it is told where it may.
std::string latex_wrapping(std::string_view text) {
  constexpr size_t piece = 4;
  std::string wrapping = R"(\rightskip=0pt plus 1fil\relax )";
  while (!text.empty()) {
    size_t size = std::min(piece, text.size());
    while (size < text.size() && (text[size] & 0xC0) == 0x80) ++size;
    wrapping += latex_text(text.substr(0, size)) + R"(\penalty500{})";
    text.remove_prefix(size);
  }
  return wrapping;
}

}  // namespace

std::string latex_text(std::string_view text) {
  static const std::map<char, std::string_view> commands{
      {'\\', R"(\textbackslash{})"},  {'~', R"(\textasciitilde{})"},
      {'^', R"(\textasciicircum{})"}, {'<', R"(\textless{})"},
      {'>', R"(\textgreater{})"},     {'|', R"(\textbar{})"},
      {'"', R"(\texttt{\char34})"},   {'`', R"(\textasciigrave{})"},
      {'\'', R"(\textquotesingle{})"}};
  std::string inert;
  for (const char letter : printable(text)) {
    const auto is_one_of = [&](std::string_view set) {
      return set.find(letter) != std::string_view::npos;
    };
    if (commands.contains(letter)) {
      inert += commands.at(letter);
    } else if (is_one_of("_%&#${}")) {
      inert += {'\\', letter};
    } else if (is_one_of("[]*")) {  // After \\ or a rule, these would be its arguments.
      inert += {'{', letter, '}'};
    } else {
      if (is_one_of("-,") && inert.ends_with(letter)) inert += "{}";  // They would be ligatures.
      inert += letter;
    }
  }
  return inert;
}

std::string latex_table(const Table& table, std::string_view caption) {
  std::vector<std::string> types;
  Row titles;
  for (size_t i = 0; i < table.columns.size(); ++i) {
    types.push_back(column_type(table, i));
    titles.push_back(latex_text(table.columns[i].title));
  }
  std::string rows;
  for (Row row : table.rows) {
    for (size_t i = 0; i < row.size(); ++i) {
      row[i] = types[i] == "r" || row[i] == "-" ? latex_figure(row[i])
               : types[i] == "l"                ? latex_text(row[i])
                                                : latex_wrapping(row[i]);
    }
    rows += latex_row(row);
  }
  return fmt::format(R"(\begin{{table}}[htbp]
  \centering\footnotesize\setlength{{\tabcolsep}}{{4pt}}
  \caption{{{}}}
  \smallskip
  \begin{{tabular}}{{@{{}}{}@{{}}}}
    \toprule
{}    \midrule
{}    \bottomrule
  \end{{tabular}}
\end{{table}}

)",
                     latex_text(caption), fmt::join(types, ""), latex_row(titles), rows);
}

}  // namespace puzzlebench
