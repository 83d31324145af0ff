// trend_json() of trend.hpp.
#include <nlohmann/json.hpp>

#include "results/history/trend.hpp"

namespace puzzlebench {

std::string trend_json(const Trend& trend) {
  using Json = nlohmann::ordered_json;
  Json report{{"schema", 1}};
  for (const char* list : {"steps", "series", "broken", "unbuilt", "commits"})
    report[list] = Json::array();
  const auto hash_of = [&](size_t commit) { return trend.commits[commit].hash; };
  for (const Step& step : trend.steps) {
    report["steps"].push_back({{"commit", hash_of(step.commit)},
                               {"subject", trend.commits[step.commit].subject},
                               {"after", hash_of(step.after)},
                               {"corpus", trend.lines[step.line].corpus},
                               {"strategy", trend.lines[step.line].strategy},
                               {"kind", name_of(step.kind)},
                               {"ratio", step.ratio ? Json(*step.ratio) : Json()}});
  }
  for (const TrendLine& line : trend.lines) {
    for (const TrendSeries& series : line.series) {
      Json points = Json::array();
      for (const TrendPoint& point : series.points) {
        points.push_back({{"commit", hash_of(point.commit)},
                          {"ratio", point.ratio.median},
                          {"ratio_interval", {point.ratio.lower, point.ratio.upper}},
                          {"solver_ns_per_instance", point.ns_per_instance}});
      }
      report["series"].push_back(
          {{"corpus", line.corpus},
           {"strategy", line.strategy},
           {"cpu", series.cpu},
           {"reference", series.reference},
           {"new_because", series.cause.empty() ? Json() : Json(series.cause)},
           {"points", points}});
    }
    for (const BrokenCommit& broken : line.broken) {
      report["broken"].push_back({{"commit", hash_of(broken.commit)},
                                  {"corpus", line.corpus},
                                  {"strategy", line.strategy},
                                  {"failures", broken.failures},
                                  {"first_failure", broken.first_failure}});
    }
  }
  for (const auto& [commit, strategy] : trend.unbuilt) {
    report["unbuilt"].push_back({{"commit", hash_of(commit)}, {"strategy", strategy}});
  }
  for (const Commit& commit : trend.commits) {
    report["commits"].push_back(
        {{"commit", commit.hash}, {"time", commit.time}, {"subject", commit.subject}});
  }
  return report.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace puzzlebench
