// A comparison as text, Markdown and JUnit. The wording is shared; each format escapes it.
#include <fmt/color.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/base/input_error.hpp"
#include "results/gate/comparison.hpp"
#include "results/report/junit.hpp"
#include "results/report/markdown.hpp"
#include "results/report/wording.hpp"
#include "results/units.hpp"

namespace puzzlebench {
namespace {

using Lines = std::vector<std::string>;
using Escape = std::string (*)(std::string_view);

struct DecisionLook {
  std::string_view headline;
  fmt::terminal_color colour;
  JunitStatus status;
};

const DecisionLook& look_of(Decision decision) {
  static constexpr std::array<DecisionLook, 3> all{{
      {"PASSED", fmt::terminal_color::green, JunitStatus::passed},
      {"INCONCLUSIVE", fmt::terminal_color::yellow, JunitStatus::skipped},
      {"FAILED", fmt::terminal_color::red, JunitStatus::failure},
  }};
  return all.at(static_cast<size_t>(decision));
}

std::string format_change(double ratio) { return fmt::format("{:+.1f}%", 100 * (ratio - 1)); }

Lines cells_of(const Group& group) {
  const auto& [before_ns, now_ns] = group.ns_per_instance;
  std::string change = before_ns > 0 && now_ns ? format_change(*now_ns / *before_ns) : "-";
  std::string interval = "-";
  const auto& [before_start_ns, now_start_ns] = group.startup_ns;
  if (group.timing) {
    const Ratio& ratio = group.timing->ratio;
    change = format_change(ratio.median);
    if (std::isfinite(ratio.upper))
      interval = format_change(ratio.lower) + " to " + format_change(ratio.upper);
  }
  return {group.corpus,
          group.strategy,
          before_ns ? format_duration(*before_ns) : "-",
          now_ns ? format_duration(*now_ns) : "-",
          change,
          interval,
          group.timing ? std::to_string(group.timing->rounds) : "-",
          before_start_ns > 0 && now_start_ns > 0
              ? format_duration(*before_start_ns) + ", now " + format_duration(*now_start_ns)
              : "-",
          std::string(name_of(group.decision))};
}

std::string remarks_of(const Group& group) {
  return fmt::format("{}", fmt::join(group.remarks, "; "));
}

std::string headed_remarks_of(const Group& group) {
  return fmt::format("{} on {}: {}", group.strategy, group.corpus, remarks_of(group));
}

Lines failure_lines(const Group& group) {
  Lines lines;
  for (const auto& [outcome, finding] : group.answers.listed) {
    std::string& line = lines.emplace_back(ListedFinding{name_of(outcome), finding}.sentence());
    if (!finding.reproducer.empty()) line += "; see " + finding.reproducer;
  }
  const uint64_t failures = group.answers.new_failures - group.answers.new_skips;
  if (failures > lines.size())
    lines.push_back(fmt::format("and {} more", format_count(failures - lines.size())));
  return lines;
}

Lines binary_lines(const Group& group) {
  Lines lines;
  for (const auto& [side, binary] : {std::pair("baseline", &group.binaries.baseline),
                                     std::pair("candidate", &group.binaries.candidate)}) {
    if (!*binary) continue;
    const StrategyRecord& record = **binary;
    lines.push_back(fmt::format("{:<9} {} {} ({})", side, record.hash, record.name, record.source));
  }
  return lines;
}

// Each binary once, however many corpora it met.
Lines binary_lines(const Comparison& comparison) {
  Lines lines;
  for (const Group& group : comparison.groups) {
    for (const std::string& line : binary_lines(group)) {
      if (std::ranges::find(lines, line) == lines.end()) lines.push_back(line);
    }
  }
  return lines;
}

Lines notes_of(const Comparison& comparison) {
  Lines notes = comparison.notes;
  if (comparison.threshold) {
    notes.push_back(fmt::format("Times are per instance. The threshold is {:g}%.",
                                100 * *comparison.threshold));
    notes.push_back(fmt::format("The intervals all hold together with {:g}% confidence.",
                                100 * (1 - total_risk)));
  } else {
    notes.emplace_back("Only answers are gated. Times are per instance, and advisory.");
    notes.emplace_back("To gate on time, use `compare MANIFEST --against COMMIT`.");
  }
  return notes;
}

std::string headline_of(const Comparison& comparison) {
  const Decision decision = comparison.decision();
  return fmt::format("{}: {} of {}.", look_of(decision).headline,
                     std::ranges::count(comparison.groups, decision, &Group::decision),
                     format_count(comparison.groups.size(), "group"));
}

std::string subject_of(const Comparison& comparison) {
  return fmt::format("Candidate {} against baseline {}", comparison.names.candidate,
                     comparison.names.baseline);
}

std::string painted(std::string_view text, Decision decision, bool colour) {
  return fmt::format(colour ? fmt::fg(look_of(decision).colour) : fmt::text_style(), "{}", text);
}

Table table_of(const Comparison& comparison) {
  Table table{{{"corpus"},
               {"strategy"},
               {"baseline", true},
               {"candidate", true},
               {"change", true},
               {"interval", true},
               {"rounds", true},
               {"start-up", true},
               {"verdict"}}};
  for (const Group& group : comparison.groups) table.rows.push_back(cells_of(group));
  return table;
}

std::string listed(std::string_view prefix, const Lines& lines, Escape escape) {
  std::string text;
  for (const std::string& line : lines) text += fmt::format("{}{}\n", prefix, escape(line));
  return text;
}

}  // namespace

std::string text_report(const Comparison& comparison, bool colour) {
  std::string remarks;
  for (const Group& group : comparison.groups) {
    if (group.remarks.empty()) continue;
    remarks += printable(headed_remarks_of(group)) + '\n';
    remarks += listed("  ", failure_lines(group), printable);
  }
  const Table table = table_of(comparison);
  const auto paint = [&](size_t row, size_t column, const std::string& cell) {
    const bool is_verdict = row > 0 && column + 1 == table.columns.size();
    return is_verdict ? painted(cell, comparison.groups[row - 1].decision, colour) : cell;
  };
  return fmt::format("{}\n{}\n{}\n{}{}{}\n", printable(subject_of(comparison)),
                     listed("  ", binary_lines(comparison), printable), text_table(table, paint),
                     remarks.empty() ? "" : remarks + '\n',
                     listed("", notes_of(comparison), printable),
                     painted(headline_of(comparison), comparison.decision(), colour));
}

std::string markdown_report(const Comparison& comparison) {
  std::string remarks;
  for (const Group& group : comparison.groups) {
    if (group.remarks.empty()) continue;
    remarks += listed("- ", {headed_remarks_of(group)}, markdown_text);
    remarks += listed("  - ", failure_lines(group), markdown_text);
  }
  return fit_step_summary(fmt::format(
      "## {}\n\n{}.\n\n{}{}{}\n### Binaries\n\n{}", headline_of(comparison),
      markdown_text(subject_of(comparison)), markdown_table(table_of(comparison)),
      remarks.empty() ? "" : remarks + '\n', listed("", notes_of(comparison), markdown_text),
      listed("- ", binary_lines(comparison), markdown_text)));
}

std::string junit_report(const Comparison& comparison) {
  JunitSuite suite{.name = "puzzlebench compare"};
  const std::vector<Column> columns = table_of(comparison).columns;
  for (const Group& group : comparison.groups) {
    const Lines cells = cells_of(group);
    Lines details = failure_lines(group);
    if (group.decision == Decision::pass && !group.remarks.empty()) {
      details.push_back(remarks_of(group));
    }
    for (size_t i = 0; i < cells.size(); ++i) {
      if (!columns[i].numeric || cells[i] == "-") continue;
      details.push_back(fmt::format("{}: {}", columns[i].title, cells[i]));
    }
    for (const Lines& more : {binary_lines(group), notes_of(comparison)}) {
      details.insert(details.end(), more.begin(), more.end());
    }
    suite.cases.push_back({.classname = group.corpus,
                           .name = group.strategy,
                           .status = look_of(group.decision).status,
                           .message = group.decision == Decision::pass ? "" : remarks_of(group),
                           .details = details});
  }
  return junit_document({suite});
}

}  // namespace puzzlebench
