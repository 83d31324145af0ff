// A file's first character tells XML and JSON from text, and JSON is turned into lines of text. The
// first lines are kept back until the survey has found their notation; the line parser then reads
// them, and all that follow.
#include "core/puzzles/sudoku/text/parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "core/base/input_error.hpp"
#include "core/puzzles/sudoku/text/json_grids.hpp"
#include "core/puzzles/sudoku/text/line_parser.hpp"
#include "core/puzzles/sudoku/text/opensudoku.hpp"
#include "core/puzzles/sudoku/text/other_lines.hpp"
#include "core/puzzles/sudoku/text/survey.hpp"

namespace puzzlebench::sudoku {
namespace {

constexpr size_t max_xml_bytes = size_t{16} << 20;
constexpr size_t max_json_value_bytes = size_t{4} << 20;
constexpr size_t max_text_line_bytes = size_t{64} << 10;
constexpr size_t max_surveyed_lines = 500;

StatedNotation read_stated(const ReadingOptions& options) {
  StatedNotation stated{.shape = parse_box(options.box)};
  if (!options.box.empty() && !stated.shape) {
    throw InputError(fmt::format(
        "box must be HEIGHTxWIDTH, such as 2x3, with both at least 2 and at most {} cells, not {}",
        max_side, quote(options.box)));
  }
  if (options.symbols.empty()) return stated;
  const auto& names = Alphabet::names;
  const auto* const name = std::ranges::find(names, options.symbols);
  if (name == names.end()) {
    throw InputError(unknown_name("Sudoku symbols", options.symbols, {names.begin(), names.end()}));
  }
  stated.alphabet = static_cast<Alphabet::Kind>(name - names.begin());
  return stated;
}

class Parser final : public InstanceParser {
 public:
  explicit Parser(const StatedNotation& stated) : survey_(stated) {}

  // An XML document may be all on one line.
  size_t max_line_bytes() const override { return max_xml_bytes; }
  bool keeps_tabs() const override { return true; }

  void take_line(std::string_view line, uint64_t number, InstanceList& out) override {
    if (syntax_ == Syntax::text && lines_ && lines_->take_plain_row(line, number, out)) return;
    const size_t before = out.size();
    take_in_syntax(line, number, out);
    const bool is_json = syntax_ == Syntax::json;
    if (out.size() == before + 1 && out.line(before) == number &&
        (!is_json || (json_.may_repeat_line() && json_grids_.is_among_records()))) {
      lines_->learn_form(line, is_json, out);
    }
  }

  Lines take_plain_lines(std::string_view text, uint64_t number, size_t most,
                         InstanceList& out) override {
    if (!lines_ || !lines_->knows_form()) return {};
    const Lines taken = lines_->take_plain_lines(text, number, most, out);
    last_line_ += taken.count;
    return taken;
  }

  bool take_start_of_line(std::string_view text, uint64_t number, InstanceList& out) override {
    if (syntax_ == Syntax::unknown && !is_comment(text))
      choose_syntax(trimmed(text, "\t "), number);
    if (syntax_ == Syntax::json) take_json(text, false, number, out);
    if (syntax_ == Syntax::text) check_length(text, number);
    return syntax_ == Syntax::json;
  }

  bool may_add_to_last() const override { return lines_ && lines_->may_add_to_last(); }
  bool is_holding_back() const override { return !lines_ && survey_.is_enough(); }
  void stop_holding_back(InstanceList& out) override { end_survey(out); }

  void finish(InstanceList& out) override {
    if (syntax_ == Syntax::xml) return read_opensudoku(xml_, first_line_, out);
    if (syntax_ == Syntax::json && !json_.is_between_documents()) {
      if (json_grids_.is_within_document() || json_grids_.has_met_object() ||
          json_.unparsed().find("\":") != std::string::npos) {
        throw LineError(last_line_, "this JSON breaks off before its brackets are closed");
      }
      read_json_as_text(last_line_ + 1, out);
    }
    if (!lines_) end_survey(out);
    lines_->finish();
  }

  Spelling spelling() const override {
    if (!lines_ || lines_->notation().alphabet.is_canonical()) return {};
    return std::bind_front(&Alphabet::spell, lines_->notation().alphabet);
  }

 private:
  enum class Syntax { unknown, text, xml, json };

  void take_in_syntax(std::string_view line, uint64_t number, InstanceList& out) {
    last_line_ = number;
    if (syntax_ == Syntax::xml) return take_xml(line, number);
    const std::string_view text = trimmed(line, "\t ");
    if (syntax_ == Syntax::text ||
        (json_.is_between_documents() && (text.empty() || is_comment(text)))) {
      return take_text(line, number, out);
    }
    if (syntax_ == Syntax::json) return take_json(text, true, number, out);
    choose_syntax(text, number);
    take_in_syntax(line, number, out);
  }

  void choose_syntax(std::string_view text, uint64_t number) {
    first_line_ = number;
    syntax_ = text.starts_with('<') ? Syntax::xml : Syntax::text;
    if (text.find_first_of("[{") == 0) syntax_ = Syntax::json;
  }

  void take_xml(std::string_view line, uint64_t number) {
    if (xml_.size() + line.size() >= max_xml_bytes) {
      throw LineError(number, fmt::format("this XML is larger than the limit of {} bytes; use a "
                                          "line for each puzzle",
                                          max_xml_bytes));
    }
    xml_.append(line).push_back('\n');
  }

  void take_json(std::string_view text, bool ends_line, uint64_t number, InstanceList& out) {
    if (lines_) lines_->forget_form();
    if (const auto tokens = json_.take(text, ends_line)) {
      json_grids_.take(*tokens, number,
                       [&](const JsonGrids::Value& grid) { take_grid(grid, out); });
    } else if (json_.has_met_key() || json_grids_.holds_cells() || !ends_line) {
      throw LineError(number, "this JSON is malformed: " + printable(json_.fault()));
    } else {
      return read_json_as_text(number, out);
    }
    if (json_.unparsed().size() > max_json_value_bytes) {
      throw LineError(number, fmt::format("this JSON has a value longer than the limit of {} bytes",
                                          max_json_value_bytes));
    }
  }

  // As the lines that a text file would have.
  void take_grid(const JsonGrids::Value& grid, InstanceList& out) {
    if (grid.is_solution && lines_) lines_->take_solution_title();
    if (grid.is_solution && !lines_) take_text("Solution", grid.line, out);
    for_each_line(grid.text, [&](std::string_view line) {
      if (lines_ && lines_->take_plain_row(line, grid.line, out)) return;
      take_text(trimmed(line, " \r"), grid.line, out);
    });
    if (grid.text.find('\n') != std::string::npos) take_text("", grid.line, out);
  }

  // Brackets need not mean JSON: they are also in titles, and in lists of Python and C.
  void read_json_as_text(uint64_t last_line, InstanceList& out) {
    syntax_ = Syntax::text;
    uint64_t number = last_line - std::ranges::count(json_.unparsed(), '\n');
    for_each_line(json_.unparsed(), [&](std::string_view line) { take_text(line, number++, out); });
  }

  void take_text(std::string_view line, uint64_t number, InstanceList& out) {
    check_length(line, number);
    if (is_comment(line)) return refuse_sheet_error(line, number);
    if (lines_) return lines_->take_line(line, number, out);
    if (line.empty() && (kept_back_.empty() || kept_back_.back().first.empty())) return;
    kept_back_.emplace_back(line, number);
    survey_.take_line(line, number);
    if (survey_.is_conclusive() || kept_back_.size() == max_surveyed_lines) end_survey(out);
  }

  static void check_length(std::string_view line, uint64_t number) {
    if (line.size() <= max_text_line_bytes) return;
    throw LineError(
        number, fmt::format("this line is longer than the limit of {} bytes", max_text_line_bytes));
  }

  void end_survey(InstanceList& out) {
    lines_.emplace(survey_.conclude());
    for (const auto& [line, number] : std::exchange(kept_back_, {})) {
      lines_->take_line(line, number, out);
    }
  }

  Syntax syntax_ = Syntax::unknown;
  uint64_t first_line_ = 0, last_line_ = 0;
  std::string xml_;
  JsonTokens json_;
  JsonGrids json_grids_;
  Survey survey_;
  std::vector<std::pair<std::string, uint64_t>> kept_back_;  // With their line numbers.
  std::optional<LineParser> lines_;
};

}  // namespace

std::unique_ptr<InstanceParser> make_file_parser(const ReadingOptions& options) {
  return std::make_unique<Parser>(read_stated(options));
}

}  // namespace puzzlebench::sudoku
