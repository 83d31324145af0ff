// json_report() of comparison.hpp.
#include <cmath>
#include <nlohmann/json.hpp>

#include "results/gate/comparison.hpp"

namespace puzzlebench {
namespace {

using Json = nlohmann::ordered_json;

template <class Value>
Json value_or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

Json side_json(const Group& group, Side side) {
  const std::optional<StrategyRecord>& record = group.binaries[side];
  if (!record) return {};
  return {{"name", record->name},
          {"source", record->source},
          {"hash", record->hash},
          {"solver_ns_per_instance", value_or_null(group.ns_per_instance[side])},
          {"startup_ns", value_or_null(group.startup_ns[side])}};
}

Json group_json(const Group& group) {
  Json failures = Json::array();
  for (const auto& [outcome, finding] : group.answers.listed) {
    failures.push_back({{"instance", finding.instance},
                        {"place", finding.place},
                        {"kind", name_of(outcome)},
                        {"reason", finding.reason}});
  }
  const std::optional<Timing>& timing = group.timing;
  const bool has_interval = timing && std::isfinite(timing->ratio.upper);
  return {
      {"corpus", group.corpus},
      {"strategy", group.strategy},
      {"decision", name_of(group.decision)},
      {"ratio", timing ? Json(timing->ratio.median) : Json()},
      {"ratio_interval", has_interval ? Json{timing->ratio.lower, timing->ratio.upper} : Json()},
      {"rounds", timing ? timing->rounds : 0},
      {"baseline", side_json(group, Side::baseline)},
      {"candidate", side_json(group, Side::candidate)},
      {"new_failure_count", group.answers.new_failures},
      {"new_failures", failures},
      {"remarks", group.remarks}};
}

}  // namespace

std::string json_report(const Comparison& comparison) {
  Json groups = Json::array();
  for (const Group& group : comparison.groups) groups.push_back(group_json(group));
  const Json report{{"schema", 1},
                    {"decision", name_of(comparison.decision())},
                    {"baseline", comparison.names.baseline},
                    {"candidate", comparison.names.candidate},
                    {"threshold", value_or_null(comparison.threshold)},
                    {"groups", groups},
                    {"notes", comparison.notes}};
  return report.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace puzzlebench
