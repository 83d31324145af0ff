// What the reports say, so that every format says the same. These strings hold users' text as it
// came: each format escapes them in its own way.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "results/report/findings.hpp"
#include "results/report/views.hpp"

namespace puzzlebench {

// "PASSED.", "FAILED: 3 failures.", "UNCONFIRMED: ..." or "INCOMPLETE: ...".
std::string conclusion_of(const Summary& summary);

// How much was done, how fast, and on what.
std::vector<std::string> circumstances_of(const Summary& summary);

// "commit abc1234, with changes"; empty if it has none.
std::string describe_commit(const StrategyRecord& strategy);

// Reasons to distrust the times or the limits.
std::vector<std::string> warnings_of(const Summary& summary);

// What the times are, and what the marks beside names and times mean.
std::vector<std::string> footnotes_of(const Summary& summary);

// "sudoku, solve, 1,465 instances".
std::string describe_corpus(const CorpusView& corpus);

// Of its time, which no rounds have freed of it.
bool includes_process_start(const ResultView& result);

// The strategy's name with its footnote marks.
std::string label_of(const ResultView& result);

// "1.20 ms", "> 200 ms", "< 40.0 us" or "-".
std::string describe_time(const Tally& tally);

// "+-2.5%" or "-".
std::string describe_interval(const Tally& tally);

std::string duration_or_dash(std::optional<double> time_ns);

// "97 verified, 3 wrong".
std::string describe_outcomes(const OutcomeCounts& counts);

// "87.3% of 1,413 certain cells", of which there is at least one.
std::string describe_share(uint64_t found, uint64_t certain_cells);

// Alone in the first rank.
bool is_fastest(const ResultView& result);

struct Standing {
  const ResultView* winner = nullptr;  // Null if no strategy has a time, or in a tie.
  std::string margin;  // "12.3x as fast as bitmask", or why there is no such figure.
};

Standing standing_of(const CorpusView& corpus);

}  // namespace puzzlebench
