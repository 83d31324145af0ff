// The sections of a run's page that have charts.
#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/base/input_error.hpp"
#include "results/report/html/page.hpp"
#include "results/report/html/sections.hpp"
#include "results/report/run_tables.hpp"
#include "results/units.hpp"

namespace puzzlebench {
namespace {

// Shared among the strategies of all corpora, so that the page stays small.
constexpr size_t max_paired_times = 50'000, max_named_instances = 8000,
                 max_curve_points_in_all = 8000;

// Of the type Rivals in run_page.js. If there is no room for all instances, it has the first that
// were drawn, and the slowest.
nlohmann::json rivals_json(const InstanceTimes& times, size_t max_drawn, Styles& styles) {
  std::vector<size_t> kept;
  std::vector<std::string> names;
  for (size_t i = 0; i < times.instances.size(); ++i) {
    const uint64_t instance = times.instances[i].instance;
    const auto is_its_slowest = [&](const ClockedStrategy& one) {
      return one.times_ns[i] == not_solved ||
             std::ranges::count(one.result->tally.slowest.slowest_first(), instance,
                                &TimedInstance::instance) > 0;
    };
    if (i >= max_drawn &&
        (kept.size() >= 2 * max_drawn || std::ranges::none_of(times.strategies, is_its_slowest)))
      continue;
    kept.push_back(i);
    names.push_back(printable(times.name_of_instance(instance)));
  }
  nlohmann::json strategies = nlohmann::json::array();
  for (const ClockedStrategy& one : times.strategies) {
    std::vector<int64_t> times_ns;
    times_ns.reserve(kept.size());
    for (const size_t i : kept) times_ns.push_back(std::llround(one.times_ns[i]));
    strategies.push_back({{"name", printable(one.label)},
                          {"style", styles.of(one.result->strategy.name)},
                          {"limitNs", one.result->tally.time_limit_ns},
                          {"timesNs", times_ns}});
  }
  return {{"instances", names},
          {"drawn", std::min(times.drawn, max_drawn)},
          {"strategies", strategies}};
}

Html rivals_figure(const InstanceTimes& times, const ReportOptions& options, size_t max_drawn,
                   Styles& styles) {
  if (times.strategies.size() < 2) return {};
  const auto choices = [&](size_t chosen) {
    Html list;
    for (size_t i = 0; i < times.strategies.size(); ++i)
      list += html("<option{}>{}", Html{i == chosen ? " selected" : ""}, times.strategies[i].label);
    return list;
  };
  const auto [up, across] = default_rivals(times, options);
  return html(
      R"(<figure class="card chart head-to-head"><figcaption><b>Head to head</b>)"
      R"(<select autocomplete="off" aria-label="Strategy on the vertical axis">{}</select> against )"
      R"(<select autocomplete="off" aria-label="Strategy on the horizontal axis">{}</select>)"
      R"(</figcaption>{}<div class="plot"></div><div class="note losses" aria-live="polite"></div></figure>)",
      choices(up), choices(across), html_json(rivals_json(times, max_drawn, styles).dump()));
}

Html instances_table(const InstanceTimes& times) {
  constexpr size_t shown = 3;
  constexpr size_t longest_name = 20;
  std::vector<std::string> names;
  names.reserve(times.strategies.size());
  for (const ClockedStrategy& one : times.strategies) names.push_back(one.result->strategy.name);
  names = shortened(names, longest_name);
  Html rows;
  for (const ClockedStrategy& one : times.strategies) {
    Html losses;
    for (const auto [index, winner, ratio] : times.worst_losses(one, shown)) {
      losses += html("<span>{} <b>{}</b> {}</span> ",
                     times.name_of_instance(times.instances[index].instance),
                     std::isinf(ratio) ? "unsolved" : format_factor(ratio),
                     std::isinf(ratio) ? "" : names[winner - times.strategies.data()]);
    }
    std::vector<size_t> order;
    for (size_t i = 0; i < one.times_ns.size(); ++i) {
      if (one.times_ns[i] > 0) order.push_back(i);
    }
    std::ranges::stable_sort(order, std::greater(), [&](size_t i) { return one.times_ns[i]; });
    Html slowest;
    for (size_t i = 0; i < std::min(shown, order.size()); ++i) {
      slowest += html("<span>{} <b>{}</b></span> ",
                      times.name_of_instance(times.instances[order[i]].instance),
                      format_duration(one.times_ns[order[i]]));
    }
    rows += html("<tr><th>{}<td>{}<td>{}", one.label, losses, slowest);
  }
  if (rows.markup.empty()) return {};
  return html(
      R"({}<p class="note">Among the {} that are charted. Most were clocked once, so a busy )"
      R"(machine can put one here.</p>)",
      html_table("lists", {"strategy", "loses worst on, and against whom", "slowest on"}, rows),
      format_count(times.instances.size(), "instance"));
}

}  // namespace

Html study_section(const std::vector<CorpusView>& corpora, const ReportOptions& options,
                   Styles& styles) {
  Html all;
  for (const TitledTable& closing : closing_tables(corpora, options)) {
    all += html(R"(<h3>{} <span class="note">{}</span></h3>{})", closing.title, closing.subject,
                html_table("overall", closing.table));
  }
  Html figures;
  for (const Chart& chart : study_charts(corpora, options, styles)) figures += html_chart(chart);
  if (all.markup.empty() && figures.markup.empty()) return {};
  return html(
      R"(<section id="study"><h2>Across corpora</h2><div class="cards">{}</div>{}</section>)",
      figures, all);
}

Html corpus_charts(const std::vector<CorpusView>& corpora, const ReportOptions& options,
                   Styles& styles) {
  if (corpora.empty()) return {};
  size_t results = 1;
  for (const CorpusView& corpus : corpora) results += corpus.results.size();
  const size_t max_drawn =
      std::min(max_paired_times / results, max_named_instances / corpora.size()) + 10;
  Html anchors;
  Html choices;
  Html sections;
  size_t richest = 0;
  size_t most_times = 0;
  for (size_t i = 0; i < corpora.size(); ++i) {
    const CorpusView& corpus = corpora[i];
    const InstanceTimes times(corpus);
    if (const size_t count = times.strategies.size() * times.drawn; count > most_times)
      std::tie(richest, most_times) = std::pair(i, count);
    Html figures;
    for (const Chart& chart : ranking_charts(corpus)) figures += html_chart(chart);
    for (Chart& chart : instance_charts(corpus, times, styles)) {
      chart.thin_curves(std::max<size_t>(max_curve_points_in_all / results, 10));
      figures += html_chart(chart);
    }
    figures += rivals_figure(times, options, max_drawn, styles);
    anchors += html(R"(<span id="charts-{}"></span>)", std::to_string(i));
    choices += html("<option>{}", corpus.record.name);
    sections +=
        html(R"(<div class="corpus"><h3>{} <span class="note">{}</span></h3><p class="note">{}</p>)"
             R"(<div class="cards">{}</div>{}</div>)",
             corpus.record.name, describe_corpus(corpus), html_each("{} ", times.notes), figures,
             instances_table(times));
  }
  return html(R"({}<p class="chooser" hidden><label>Corpus <select id="corpus" autocomplete="off" )"
              R"(data-richest="{}">{}</select></label></p>{})",
              anchors, std::to_string(richest), choices, sections);
}

}  // namespace puzzlebench
