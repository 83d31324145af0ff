// A suite for each corpus, with a case for each strategy and one for each listed failure. Instances
// that pass get no case of their own, so the size does not depend on the corpus's.
#include <fmt/format.h>

#include "results/report/junit.hpp"
#include "results/report/reports.hpp"
#include "results/report/wording.hpp"

namespace puzzlebench {
namespace {

// GitLab reads 30 MB. A byte of text is written at most twice, each time escaped to at most six.
constexpr size_t max_listed_text_bytes = 2'000'000;

JunitStatus junit_status(Outcome outcome) {
  const bool answered = outcome == Outcome::wrong || outcome == Outcome::disputed;
  return answered ? JunitStatus::failure : JunitStatus::error;
}

std::string junit_class(const ResultView& result) {
  return fmt::format("{}.{}", result.corpus.name, result.strategy.name);
}

JunitCase whole_run_case(const Summary& summary) {
  JunitCase test{.classname = "run", .name = "finished", .message = conclusion_of(summary)};
  if (!summary.complete()) test.status = JunitStatus::error;
  test.details = circumstances_of(summary);
  for (std::string& line : warnings_of(summary)) test.details.push_back(std::move(line));
  return test;
}

JunitCase strategy_case(const ResultView& result) {
  const Tally& tally = result.tally;
  JunitCase test{.classname = junit_class(result),
                 .name = "all instances",
                 .message = describe_outcomes(tally.counts)};
  if (tally.failure_count > 0) {
    test.status = junit_status(tally.failures.begin()->second.outcome);
  } else if (tally.doubt_count > 0) {
    test.status = JunitStatus::error;
  } else if (tally.instances < result.corpus.planned) {
    test.status = JunitStatus::skipped;
    if (tally.instances > 0) test.details.push_back(test.message);
    test.message = "the run is unfinished";
  }
  if (const auto time_ns = tally.ns_per_instance()) test.seconds = *time_ns * tally.instances / 1e9;
  if (!tally.answered_all()) return test;
  test.details.push_back(
      fmt::format("{} per instance{}", describe_time(tally),
                  includes_process_start(result) ? ", including process start" : ""));
  for (const auto& [title, figure] :
       {std::pair("interval", describe_interval(tally)),
        std::pair("start-up", duration_or_dash(tally.startup_ns()))}) {
    if (figure != "-") test.details.push_back(fmt::format("{}: {}", title, figure));
  }
  return test;
}

class JunitReport {
 public:
  void add(const CorpusView& corpus) {
    suites_.push_back({corpus.record.name});
    for (const auto& [instance, fault] : corpus.done.faults) {
      const bool first = instance == corpus.done.faults.begin()->first;
      if (first || has_room())
        list(corpus.record.name, JunitStatus::error, {corpus_fault_kind, fault});
    }
    for (const ResultView& result : corpus.results) {
      suites_.back().cases.push_back(strategy_case(result));
      for (const auto& [instance, failure] : result.tally.failures) {
        if (!has_room()) break;
        list(junit_class(result), junit_status(failure.outcome),
             {name_of(failure.outcome), failure.finding});
      }
    }
  }

  std::string write(const Summary& summary) && {
    suites_.push_back({"run", {whole_run_case(summary)}});
    return junit_document(suites_);
  }

 private:
  bool has_room() const { return listed_bytes_ < max_listed_text_bytes; }

  void list(const std::string& classname, JunitStatus status, const ListedFinding& listed) {
    JunitCase test{
        .classname = classname, .name = listed.where(), .status = status, .message = listed.what()};
    const std::string& folder = listed.finding.reproducer;
    if (!folder.empty()) test.details.push_back("see " + folder);
    listed_bytes_ += classname.size() + test.name.size() + test.message.size() + folder.size();
    suites_.back().cases.push_back(std::move(test));
  }

  std::vector<JunitSuite> suites_;
  size_t listed_bytes_ = 0;
};

}  // namespace

std::string junit_report(const Summary& summary) {
  JunitReport report;
  for (const CorpusView& corpus : corpus_views(summary)) report.add(corpus);
  return std::move(report).write(summary);
}

}  // namespace puzzlebench
