#include <fmt/color.h>
#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "results/charts/chart.hpp"
#include "results/report/reports.hpp"
#include "results/report/run_tables.hpp"
#include "results/report/wording.hpp"
#include "results/units.hpp"

namespace puzzlebench {
namespace {

constexpr fmt::text_style plain;
constexpr fmt::text_style strong = fmt::emphasis::bold;
constexpr fmt::text_style faint = fmt::emphasis::faint;
constexpr fmt::text_style good = fmt::fg(fmt::terminal_color::green);
constexpr fmt::text_style doubtful = fmt::fg(fmt::terminal_color::yellow);
constexpr fmt::text_style bad = fmt::fg(fmt::terminal_color::red);

// One long name would push every row past the terminal's edge.
Table with_short_names(Table table) {
  constexpr size_t longest_name = 36;
  const size_t column =
      std::ranges::find(table.columns, false, &Column::numeric) - table.columns.begin();
  std::vector<std::string> names;
  for (const Row& row : table.rows) names.push_back(row[column]);
  names = shortened(names, longest_name);
  for (size_t i = 0; i < names.size(); ++i) table.rows[i][column] = names[i];
  return table;
}

class TextReport {
 public:
  TextReport(const Summary& summary, bool colour, const ReportOptions& options)
      : summary_(summary), colour_(colour), options_(options) {}

  std::string write(const std::filesystem::path& directory) && {
    const std::vector<CorpusView> corpora = corpus_views(summary_);
    for (const CorpusView& corpus : corpora) write_results(corpus);
    for (const TitledTable& closing : closing_tables(corpora, options_)) {
      write_heading(closing.title, closing.subject);
      out_ += text_table(with_short_names(closing.table),
                         [&](size_t row, size_t, const std::string& cell) {
                           return paint(row == 0 ? faint : plain, cell);
                         }) +
              '\n';
    }
    for (const std::string& line : footnotes_of(summary_)) write_line(faint, line);
    out_ += '\n';
    for (const FindingList& list : finding_lists(summary_)) write_findings(list);
    for (const std::string& line : circumstances_of(summary_)) write_line(plain, line);
    for (const std::string& line : warnings_of(summary_)) write_line(doubtful, line);
    const std::filesystem::path page = directory / report_file(summary_.run().shard);
    if (std::error_code absent;
        summary_.merged_shards() == 1 && summary_.parts().empty() && exists(page, absent)) {
      write_line(plain, "For charts, open " + page.string());
    }
    out_ += paint(strong | (summary_.exit_status() == 0 ? good : bad), conclusion_of(summary_));
    write_line(plain, summary_.parts().empty() ? " The run is in " + directory.string() : "");
    return std::move(out_);
  }

 private:
  std::string paint(fmt::text_style style, std::string_view text) const {
    return fmt::format(colour_ ? style : plain, "{}", printable(text));
  }

  void write_line(fmt::text_style style, std::string_view text) {
    out_ += paint(style, text) + '\n';
  }

  void write_heading(const std::string& title, const std::string& subject) {
    out_ += paint(strong, title);
    write_line(plain, ": " + subject);
  }

  void write_results(const CorpusView& corpus) {
    write_heading(corpus.record.name, describe_corpus(corpus));
    const std::vector<const ResultView*> results = in_order_of_rank(corpus);
    const Table table = with_short_names(results_table(corpus, options_));
    const auto paint_cell = [&](size_t row, size_t column, const std::string& cell) {
      if (row == 0) return paint(faint, cell);
      const ResultView& result = *results[row - 1];
      if (column + 1 == table.columns.size()) return painted_outcomes(result);
      return paint(is_fastest(result) ? strong : plain, cell);
    };
    if (corpus.done.finished_instances > 0) out_ += text_table(table, paint_cell);
    out_ += '\n';
  }

  std::string painted_outcomes(const ResultView& result) const {
    return format_outcomes(result.tally.counts, [&](Outcome outcome, const std::string& part) {
      if (is_failure(outcome, result.strategy.may_time_out)) return paint(bad, part);
      return paint(outcome <= Outcome::agreed ? good : doubtful, part);
    });
  }

  void write_findings(const FindingList& list) {
    write_line(bad, list.heading + ':');
    for (const ListedFinding& listed : list.findings) {
      write_line(plain, "  " + listed.sentence());
      const std::string& folder = listed.finding.reproducer;
      if (!folder.empty()) write_line(faint, "    see " + folder);
    }
    if (!list.remainder.empty()) write_line(plain, "  " + list.remainder);
    const std::string replay = list.findings.empty() ? "" : list.findings[0].replay_command();
    if (!replay.empty()) write_line(plain, "  To replay the first: " + replay);
    out_ += '\n';
  }

  const Summary& summary_;
  bool colour_;
  const ReportOptions& options_;
  std::string out_;
};

}  // namespace

std::string text_report(const Summary& summary, const std::filesystem::path& directory, bool colour,
                        const ReportOptions& options) {
  return TextReport(summary, colour, options).write(directory);
}

}  // namespace puzzlebench
