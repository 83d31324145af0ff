#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "results/evidence.hpp"
#include "results/report/html/sections.hpp"

namespace puzzlebench {
namespace {

// These bound the page's size, and the time that it takes to write, however much has failed.
constexpr size_t max_cards_per_kind = 2;
constexpr size_t max_bytes_with_cards = 300'000;
constexpr size_t max_bytes_with_findings = 600'000;

constexpr size_t max_roomy_columns = 16;

bool is_among(char cell, const std::string& cells) { return cells.find(cell) != std::string::npos; }

Html board_cell(const CroppedBoard& board, size_t column, size_t row, bool of_witness) {
  const BoardLayout& layout = board.drawing.layout;
  const uint64_t x = board.left + column;
  const uint64_t y = board.top + row;
  const bool offends = std::ranges::count(layout.offending, y * layout.stride + x) > 0;
  const char given = board.instance[row][column];
  char cell = of_witness ? board.witness[row][column] : given;
  // Clues show through an answer's blanks.
  const bool is_clue = !is_among(given, layout.accent) && !is_among(given, layout.solid);
  if (is_among(cell, layout.blank) && is_clue) cell = given;

  std::string classes = offends ? "offends" : "";
  if (is_among(cell, layout.solid)) classes += " solid";
  if (is_among(cell, layout.accent)) classes += " accent";
  if (cell != given) classes += " added";
  if (layout.box_side > 0 && x % layout.box_side == 0) classes += " box-left";
  const uint64_t box_height = layout.box_height > 0 ? layout.box_height : layout.box_side;
  if (box_height > 0 && y % box_height == 0) classes += " box-top";
  const bool visible = cell >= ' ' && cell <= '~';
  const std::string glyph(is_among(cell, layout.blank) ? 0 : 1, visible ? cell : '?');
  return classes.empty() ? html("<td>{}", glyph) : html(R"(<td class="{}">{})", classes, glyph);
}

Html board_figure(const CroppedBoard& board, bool of_witness) {
  const size_t columns = board.instance.front().size();
  Html cells = html("<tr><th>");
  for (size_t column = 0; column < columns; ++column) {
    // Long numbers would run into each other.
    const bool numbered = board.left + columns < 100 || column % 3 == 0;
    cells += html("<th><span>{}</span>", numbered ? std::to_string(board.left + column + 1) : "");
  }
  for (size_t row = 0; row < board.instance.size(); ++row) {
    cells += html("<tr><th>{}", std::to_string(board.top + row + 1));
    for (size_t column = 0; column < columns; ++column) {
      cells += board_cell(board, column, row, of_witness);
    }
  }
  const BoardLayout& layout = board.drawing.layout;
  std::string caption = of_witness ? "Answer" : "Instance";
  if (!of_witness && !board.header.empty()) caption += fmt::format(" \"{}\"", board.header);
  if (columns < layout.width || board.instance.size() < layout.height) {
    caption += fmt::format(", part of {} x {}", layout.width, layout.height);
  }
  return html(R"(<figure><figcaption>{}</figcaption><table class="board{}{}">{}</table></figure>)",
              caption, layout.box_side > 0 ? " boxed" : "",
              columns > max_roomy_columns ? " dense" : "", cells);
}

Html board_legend(const CroppedBoard& board) {
  const BoardLayout& layout = board.drawing.layout;
  Html items;
  const auto add = [&](const char* look, std::string_view glyph, const std::string& name) {
    if (!name.empty())
      items += html(R"(<li><i class="{}">{}</i>{})", look, glyph.substr(0, 1), name);
  };
  add("", "", layout.blank_name);
  add("solid", "", layout.solid_name);
  add("accent", layout.accent, layout.accent_name);
  if (!board.witness.empty() && layout.accent.empty()) add("added", "1", "filled in by the answer");
  if (!layout.offending.empty()) add("offends", "", "breaks a rule");
  return items.markup.empty() ? items : html(R"(<ul class="legend board">{}</ul>)", items);
}

Html command_line(std::string_view purpose, const std::string& command) {
  if (command.empty()) return {};
  return html(R"(<p class="command"><span>{}</span> <code>{}</code></p>)", purpose, command);
}

Html excerpt_figure(std::string_view caption, const std::vector<std::string>& lines) {
  if (lines.empty()) return {};
  return html(R"(<figure class="excerpt"><figcaption>{}</figcaption><pre>{}</pre></figure>)",
              caption, html_each("{}\n", lines));
}

Html failure_card(const ListedFinding& listed) {
  const std::string& folder = listed.finding.reproducer;
  const std::optional<CroppedBoard> board = read_board(folder);
  const std::vector<std::string> no_answer{"?"};
  const bool draws_answer = board && !board->witness.empty();
  Html boards;
  if (board) boards += board_figure(*board, false);
  if (draws_answer) boards += board_figure(*board, true);
  const LogExcerpts log = read_log(folder);
  Html excerpts = excerpt_figure("The last that it printed", log.end);
  if (!draws_answer) {
    const std::vector<std::string> answer = read_start_of_answer(folder);
    excerpts += answer != no_answer
                    ? excerpt_figure("Answer", answer)
                    : excerpt_figure("Its standard output began", log.start_of_output);
  }
  return html(R"(<article class="card"><h4>{}</h4><p class="note">{}</p>)"
              R"(<div class="evidence">{}</div>{}<div class="evidence">{}</div>{}</article>)",
              listed.what(), listed.where(), boards, board ? board_legend(*board) : Html(),
              excerpts, command_line("Replay", listed.replay_command()));
}

Html findings_of(const FindingList& list, bool with_cards) {
  Html cards;
  Html others;
  std::map<std::string_view, size_t> cards_by_kind;
  bool lacks_replay = !list.remainder.empty();
  for (const ListedFinding& listed : list.findings) {
    const std::string replay = listed.replay_command();
    lacks_replay |= replay.empty();
    if (with_cards && !replay.empty() && cards_by_kind[listed.kind]++ < max_cards_per_kind) {
      cards += failure_card(listed);
    } else {
      others += html("<li>{}{}", listed.sentence(), command_line("Replay", replay));
    }
  }
  if (!list.remainder.empty()) others += html("<li>{}", list.remainder);
  return html(R"(<div class="cards">{}</div><ul class="findings">{}</ul>{})", cards, others,
              command_line("Run them all again", lacks_replay ? list.rerun_command : ""));
}

}  // namespace

Html failure_cards(const std::vector<FindingList>& lists) {
  if (lists.empty()) return {};
  Html all;
  for (size_t i = 0; i < lists.size(); ++i) {
    all += html(R"(<h3 id="trouble-{}">{}</h3>)", std::to_string(i), lists[i].heading);
    const size_t bytes = all.markup.size();
    all += bytes < max_bytes_with_findings
               ? findings_of(lists[i], bytes < max_bytes_with_cards)
               : html(R"(<p class="note">They are listed in the JSON and CSV reports.</p>)");
  }
  return html(R"(<section id="failures"><h2>What went wrong</h2>{}</section>)", all);
}

}  // namespace puzzlebench
