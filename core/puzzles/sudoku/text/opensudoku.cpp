#include "core/puzzles/sudoku/text/opensudoku.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>
#include <utility>
#include <vector>

#include "core/base/input_error.hpp"
#include "core/puzzles/sudoku/text/cells.hpp"
#include "core/puzzles/sudoku/text/other_lines.hpp"

namespace puzzlebench::sudoku {
namespace {

bool is_bar(char c) { return c == '|' || c == ' ' || c == '\n'; }

// The app's own export is "version: N", and then "VALUE|NOTES|EDITABLE|" for each cell, with more
// notes in later versions. A value that is editable is the player's.
std::string givens_of_saved_game(std::string_view data) {
  take_field<is_bar>(data);
  take_field<is_bar>(data);
  std::vector<std::string_view> fields;
  for (auto field = take_field<is_bar>(data); !field.empty(); field = take_field<is_bar>(data)) {
    fields.push_back(field);
  }
  const size_t per_cell = fields.size() / cell_count;
  if (per_cell < 3 || fields.size() % cell_count != 0) return "";
  std::string givens;
  for (size_t at = 0; at < fields.size(); at += per_cell) {
    const std::string_view editable = fields[at + per_cell - 1];
    if (editable != "0" && editable != "1") return "";
    givens += editable == "1" ? "0" : fields[at];
  }
  return givens;
}

std::string describe_bad_game(std::string_view data) {
  if (data.empty()) return "this <game> has no data attribute";
  if (data.starts_with("version:")) return "this saved <game> does not have 81 whole cells";
  Fields fields;
  fields.split(data);
  return find_foreign_form(fields).value_or("in this <game>, " +
                                            describe_damage(fields, Alphabet()));
}

void take_element(pugi::xml_node node, uint64_t line, InstanceList& out) {
  const std::string_view name = node.name();
  if (name != "game" && node.attribute("data").empty()) return;
  if (name != "game") throw LineError(line, "expected <game>, not " + quote(name));
  const std::string_view data = node.attribute("data").value();
  const std::string cells =
      data.starts_with("version:") ? givens_of_saved_game(data) : std::string(data);
  if (!is_puzzle(cells)) throw LineError(line, describe_bad_game(data));
  copy_puzzle(cells.data(), out.add_unwritten(cell_count, line));
}

}  // namespace

void read_opensudoku(std::string_view xml, uint64_t first_line, InstanceList& out) {
  // Offsets only rise, so the text is passed over once.
  auto line_at = [&, line = first_line, counted = ptrdiff_t{0}](ptrdiff_t offset) mutable {
    const ptrdiff_t from = std::exchange(counted, std::clamp(offset, counted, std::ssize(xml)));
    return line += std::count(xml.begin() + from, xml.begin() + counted, '\n');
  };
  pugi::xml_document document;
  // As a fragment, so that text outside the root is kept and can be refused.
  const pugi::xml_parse_result result =
      document.load_buffer(xml.data(), xml.size(),
                           pugi::parse_default | pugi::parse_wnorm_attribute |
                               pugi::parse_fragment | pugi::parse_trim_pcdata,
                           pugi::encoding_utf8);
  if (!result) {
    throw LineError(line_at(result.offset),
                    fmt::format("this XML is malformed: {}", result.description()));
  }
  for (const pugi::xml_node node : document) {
    if (node.name() == std::string_view("opensudoku")) continue;
    throw LineError(line_at(node.offset_debug()),
                    node.type() == pugi::node_element
                        ? fmt::format("this XML starts with {}; only OpenSudoku's is supported",
                                      quote(node.name()))
                        : "this text lies outside the XML document: " + quote(node.value()));
  }
  // Some files group their games in folders. The search visits every node, without recursion.
  document.find_node([&](pugi::xml_node node) {
    if (node.type() == pugi::node_element) take_element(node, line_at(node.offset_debug()), out);
    return false;
  });
}

}  // namespace puzzlebench::sudoku
