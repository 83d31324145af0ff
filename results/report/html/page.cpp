#include "results/report/html/page.hpp"

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/base/input_error.hpp"
#include "results/report/html/assets.hpp"

namespace puzzlebench {
namespace {

// Four digits are more than a screen shows, and keep the page small.
nlohmann::json compact_number(double value) {
  if (value >= 1000 || value == std::floor(value)) return std::llround(value);
  return std::stod(fmt::format("{:.4g}", value));
}

nlohmann::json axis_json(const Axis& axis) {
  constexpr std::array units{"number", "count", "duration", "share", "factor"};
  nlohmann::json ticks = nlohmann::json::array();
  for (const auto& [position, label] : axis.ticks) ticks.push_back({position, printable(label)});
  return {{"title", printable(axis.title)},
          {"unit", units.at(static_cast<size_t>(axis.unit))},
          {"isLog", axis.is_log},
          {"min", axis.min},
          {"max", axis.max},
          {"ticks", ticks}};
}

nlohmann::json series_json(const Series& series) {
  constexpr std::array shapes{"dots", "line", "curve", "steps", "cloud", "guide"};
  constexpr std::array bounds{"", ">", "<"};
  nlohmann::json points = nlohmann::json::array();
  for (const Point& point : series.points) {
    nlohmann::json& fields = points.emplace_back();
    fields = {compact_number(point.x), compact_number(point.y)};
    if (point.high == 0 && point.bound == Bound::exact && point.label.empty()) continue;
    fields.push_back({{"low", compact_number(point.low)},
                      {"high", compact_number(point.high)},
                      {"bound", bounds.at(static_cast<size_t>(point.bound))},
                      {"label", printable(point.label)}});
  }
  return {{"name", printable(series.name)},
          {"style", series.style},
          {"shape", shapes.at(static_cast<size_t>(series.shape))},
          {"points", std::move(points)}};
}

// Of the type Plot in plotting.js.
nlohmann::json chart_json(const Chart& chart) {
  constexpr size_t longest_row_name = 20;
  std::vector<std::string> names;
  names.reserve(chart.rows.size());
  for (const ChartRow& row : chart.rows) names.push_back(row.name);
  const std::vector<std::string> labels = shortened(names, longest_row_name);
  nlohmann::json rows = nlohmann::json::array();
  for (size_t i = 0; i < names.size(); ++i)
    rows.push_back(
        {{"name", printable(names[i])}, {"label", labels[i]}, {"value", chart.rows[i].value}});
  nlohmann::json series = nlohmann::json::array();
  for (const Series& one : chart.series) series.push_back(series_json(one));
  return {{"x", axis_json(chart.x)},
          {"y", axis_json(chart.y)},
          {"rows", std::move(rows)},
          {"series", std::move(series)},
          {"hasLegend", chart.has_legend}};
}

}  // namespace

std::string html_page(const Page& page) {
  return fmt::format(fmt::runtime(assets::page_html), fmt::arg("style", assets::page_css),
                     fmt::arg("time", as_markup(page.time)), fmt::arg("tone", page.tone),
                     fmt::arg("conclusion", as_markup(page.conclusion)),
                     fmt::arg("details", page.details.markup), fmt::arg("body", page.body.markup),
                     fmt::arg("chart_js", assets::chart_js),
                     fmt::arg("plotting_js", assets::plotting_js), fmt::arg("script", page.script));
}

Html html_json(std::string_view json) {
  Html data{R"(<script type="application/json">)"};
  for (const char letter : json)
    data.markup += letter == '<' ? R"(\u003c)" : std::string_view(&letter, 1);
  return data += {"</script>"};
}

Html html_chart(const Chart& chart) {
  const Html plot = chart.series.empty() ? Html()
                                         : html(R"(<div class="plot">{}</div>)",
                                                html_json(chart_json(chart).dump()));
  return html(
      R"(<figure class="card chart {}"><figcaption><b>{}</b> {}</figcaption>{}<p class="note">{}</p></figure>)",
      chart.kind, chart.title, chart.caption, plot, chart.note);
}

}  // namespace puzzlebench
