#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/base/input_error.hpp"
#include "results/charts/figures.hpp"

namespace puzzlebench {
namespace {

// In points: one column of a two-column paper, with text of 8 points.
constexpr double figure_width = 244, plot_height = 150, line_height = 10;

// Okabe and Ito's colours, as on the page. In grey, the markers and dashes tell series apart.
constexpr std::array series_colours{"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                                    "#56b4e9", "#d55e00", "#333b45", "#a89c00"};
constexpr std::array series_markers{7, 4, 9, 12, 11, 6, 5, 8, 13, 10};
constexpr std::array series_dashes{"solid", "(6,3)", "(1,2)"};
constexpr auto at_least_look = "pointtype 2 pointsize big linewidth 1 linecolor rgb 'black'";
constexpr auto at_most_look = "pointtype 6 pointsize big linewidth 0.7 linecolor rgb 'black'";

// Each entry of the key has a place of its own, but gnuplot warns unless it thinks that they fit.
constexpr auto frame_commands = R"(unset label
set border 3 linewidth 0.6
set grid xtics ytics linetype 1 linewidth 0.4 linecolor rgb '#dddddd'
set key at screen 0,1 top left horizontal samplen sample
)";

// gnuplot runs what stands in backquotes, even inside a string, but only before it reads escapes.
// An escape that starts with 0 has four digits.
std::string gnuplot_text(std::string_view text) {
  std::string quoted = "\"";
  for (const unsigned char byte : text) {
    const bool is_plain = std::isalnum(byte) != 0 || byte == ' ';
    quoted += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("\\0{:03o}", byte);
  }
  return quoted + '"';
}

// A tick's label is a format.
std::string gnuplot_ticks(const std::vector<Tick>& ticks) {
  std::vector<std::string> items;
  for (const auto& [position, label] : ticks) {
    std::string format;
    for (const char letter : label) format.append(letter == '%' ? 2 : 1, letter);
    items.push_back(fmt::format("{} {}", gnuplot_text(format), position));
  }
  return fmt::format("({})", fmt::join(items, ", "));
}

// Of the widest, roughly, in DejaVu Sans. That stands in where Helvetica is missing, and is wider.
double width_of(const std::vector<std::string>& labels) {
  double widest = 0;
  for (const std::string& label : labels) {
    double width = 0;
    for (const unsigned char byte : label) {
      if ((byte & 0xC0) == 0x80) continue;
      const bool is_narrow = std::string_view(" ijlftr.,-/\\()").find(static_cast<char>(byte)) !=
                             std::string_view::npos;
      const bool is_usual =
          byte != 'm' && byte != 'w' && (std::islower(byte) != 0 || std::isdigit(byte) != 0);
      width += is_narrow ? 2.8 : is_usual ? 5 : 6.6;
    }
    widest = std::max(widest, width);
  }
  return widest;
}

// Leaves out each label that would run into the one before it.
Axis with_room_for_labels(Axis axis, double length) {
  const auto place_of = [&](const Tick& tick) { return length * share_along(axis, tick.position); };
  const Tick* last = nullptr;
  for (Tick& tick : axis.ticks) {
    if (tick.label.empty()) continue;
    const bool collides =
        last != nullptr && place_of(tick) - place_of(*last) <
                               (width_of({tick.label}) + width_of({last->label})) / 2 + 4;
    if (collides) tick.label.clear();
    if (!collides) last = &tick;
  }
  return axis;
}

// `title_place` is as for a label.
std::string gnuplot_axis(char name, const Axis& axis, const std::string& title_place) {
  constexpr size_t longest_title = 36;
  constexpr double slack = 1e-6;  // Rounding would cost a tick at the very end.
  return fmt::format(R"({1}set {0}range [{2}:{3}]
set {0}tics nomirror out scale 0.4,0 {5} offset {4}
set label {6} at {7} center
)",
                     name, axis.is_log ? fmt::format("set logscale {}\n", name) : "",
                     axis.min * (1 - slack), axis.max * (1 + slack),
                     name == 'x' ? "0,lift" : "0.4,0", gnuplot_ticks(axis.ticks),
                     gnuplot_text(shortened({axis.title}, longest_title)[0]), title_place);
}

class GnuplotFigure {
 public:
  explicit GnuplotFigure(const Chart& chart) : chart_(chart) {
    constexpr size_t longest_name = 46;
    std::vector<std::string> names;
    for (const Series& series : chart.series) names.push_back(series.name);
    names = shortened(names, longest_name);
    for (size_t i = 0; i < names.size(); ++i) {
      add_series(chart.series[i], i);
      if (chart.has_legend) legend_.emplace_back(names[i], key_look(chart.series[i]));
    }
    add_bounds(Bound::at_least, at_least_name, at_least_look);
    add_bounds(Bound::at_most, at_most_name, at_most_look);
  }

  std::string script(const std::filesystem::path& stem) {
    const std::string layout = lay_out();
    const std::string plot = fmt::format("plot {}\n", fmt::join(plots_, ", \\\n"));
    // The terminals differ in how large they make markers, and in their line spacing.
    return fmt::format(R"(reset session
set encoding utf8
{data}
set terminal pdfcairo noenhanced font 'Helvetica,8' fontscale 0.75 linewidth 1.1 size {inches}in,{inches_high}in
set output {pdf}
small = 0.25; normal = 0.55; big = 1.1; lift = 0.1; sample = 2.2
{drawing}
set terminal svg noenhanced font 'Helvetica,8' linewidth 0.7 background 'white' size {width},{height}
set output {svg}
small = 0.25; normal = 0.45; big = 0.9; lift = 0.55; sample = 1.2
{drawing}
unset output
)",
                       fmt::arg("data", data_), fmt::arg("inches", figure_width / 72),
                       fmt::arg("inches_high", height_ / 72), fmt::arg("width", figure_width),
                       fmt::arg("height", height_),
                       fmt::arg("pdf", gnuplot_text(stem.string() + ".pdf")),
                       fmt::arg("svg", gnuplot_text(stem.string() + ".svg")),
                       fmt::arg("drawing", frame_commands + layout + plot));
  }

 private:
  static std::string colour_and_marker(const Series& series) {
    return fmt::format("linecolor rgb '{}' pointtype {} pointsize normal",
                       series_colours.at(series.style % series_colours.size()),
                       series_markers.at(series.style % series_markers.size()));
  }

  static std::string colour_and_dashes(const Series& series) {
    return fmt::format("linecolor rgb '{}' linewidth 1.3 dashtype {}",
                       series_colours.at(series.style % series_colours.size()),
                       series_dashes.at(series.style % series_dashes.size()));
  }

  static std::string key_look(const Series& series) {
    if (series.shape == Shape::dots) return "points " + colour_and_marker(series);
    return fmt::format("linespoints {} linewidth 1.3 dashtype {}", colour_and_marker(series),
                       series_dashes.at(series.style % series_dashes.size()));
  }

  template <class Keep>
  void add_plot(const std::vector<Point>& points, Keep keep, const std::string& how) {
    std::string lines;
    for (size_t i = 0; i < points.size(); ++i) {
      const Point& point = points[i];
      if (keep(point, i))
        lines += fmt::format("{} {} {} {}\n", point.x, point.y, point.low, point.high);
    }
    if (lines.empty()) return;
    data_ += fmt::format("$d{} << END\n{}END\n", plots_.size(), lines);
    plots_.push_back(fmt::format("$d{} {} notitle", plots_.size(), how));
  }

  void add_series(const Series& series, size_t position) {
    constexpr size_t markers_on_a_curve = 4;
    const auto all = [](const Point&, size_t) { return true; };
    const Shape shape = series.shape;
    const std::string_view colour = series_colours.at(series.style % series_colours.size());
    if (shape == Shape::guide)
      return add_plot(series.points, all, "with lines dashtype (4,4) linecolor rgb '#777777'");
    if (shape == Shape::cloud) {
      return add_plot(
          series.points, all,
          fmt::format("with points pointtype 7 pointsize small linecolor rgb '{}'", colour));
    }
    if (shape != Shape::dots) {
      add_plot(series.points, all,
               (shape == Shape::steps ? "with steps " : "with lines ") + colour_and_dashes(series));
    }
    add_plot(
        series.points, [](const Point& point, size_t) { return point.high > 0; },
        // Error bars would wipe out whatever lies under their points.
        fmt::format("using {} with vectors heads size screen 0.008,90 fixed linewidth 0.6 "
                    "linecolor rgb '{}'",
                    chart_.rows.empty() ? "1:3:(0):($4-$3)" : "3:2:($4-$3):(0)", colour));
    const bool is_curve = shape == Shape::curve || shape == Shape::steps;
    const size_t stride = is_curve ? series.points.size() / markers_on_a_curve + 1 : 1;
    const auto is_marked = [&](const Point& point, size_t i) {
      return !is_curve ||
             (point.y > 0 && ((i + 3 * position) % stride == 0 || i + 1 == series.points.size()));
    };
    add_plot(series.points, is_marked, "with points " + colour_and_marker(series));
  }

  void add_bounds(Bound bound, const char* name, const char* look) {
    if (!chart_.has_bound(bound)) return;
    const auto has_it = [&](const Point& point, size_t) { return point.bound == bound; };
    for (const Series& series : chart_.series)
      add_plot(series.points, has_it, fmt::format("with points {}", look));
    legend_.emplace_back(name, fmt::format("points {}", look));
  }

  std::string lay_out_rows() {
    constexpr size_t longest_name = 20;
    std::vector<std::string> names;
    std::vector<std::string> values;
    for (const auto& [name, value] : chart_.rows) {
      names.push_back(name);
      values.push_back(value);
    }
    names = shortened(names, longest_name);
    std::string commands;
    for (const auto& [axis, labels] : {std::pair("y", &names), std::pair("y2", &values)}) {
      std::vector<Tick> ticks;
      for (const std::string& label : *labels)
        ticks.push_back({static_cast<double>(ticks.size()), label});
      commands += fmt::format("set {0}range [{1}:-0.5]\nset {0}tics nomirror scale 0 {2}\n", axis,
                              static_cast<double>(ticks.size()) - 0.5, gnuplot_ticks(ticks));
    }
    left_ = width_of(names) + 10;
    right_ = figure_width - width_of(values) - 10;
    return commands;
  }

  // The legend lies below the plot, in as many columns as fit. gnuplot's own would be sized by
  // guesses that differ between its terminals.
  std::string lay_out() {
    constexpr double sample_width = 24, axis_height = 28, top_margin = 6;
    std::vector<std::string> names;
    for (const auto& [name, look] : legend_) names.push_back(name);
    const auto columns = std::max<size_t>(
        1, static_cast<size_t>((figure_width - 6) / (width_of(names) + sample_width + 6)));
    const size_t lines = (names.size() + columns - 1) / columns;
    const double legend_height = line_height * static_cast<double>(lines) + (lines > 0 ? 2 : 0);
    height_ = legend_height + axis_height + top_margin +
              (chart_.rows.empty() ? plot_height
                                   : (line_height + 1) * static_cast<double>(chart_.rows.size()));
    std::string commands =
        chart_.rows.empty()
            ? gnuplot_axis('y', chart_.y,
                           fmt::format("screen {}, graph 0.5 rotate by 90", 7 / figure_width))
            : lay_out_rows();
    commands += gnuplot_axis('x', with_room_for_labels(chart_.x, right_ - left_),
                             fmt::format("graph 0.5, screen {}", (legend_height + 8) / height_));
    for (size_t i = 0; i < names.size(); ++i) {
      const size_t column = i / lines;
      const double x =
          sample_width + 4 +
          (figure_width - 6) * static_cast<double>(column) / static_cast<double>(columns);
      const double y = legend_height - line_height * (static_cast<double>(i % lines) + 0.5);
      commands += fmt::format("set label {} at screen {},{} left\n", gnuplot_text(names[i]),
                              (x + 2) / figure_width, y / height_);
      plots_.push_back(fmt::format("keyentry with {} title ' ' at screen {},{}", legend_[i].second,
                                   (x - sample_width) / figure_width, y / height_));
    }
    for (const auto& [side, place] :
         {std::pair('l', left_ / figure_width), std::pair('r', right_ / figure_width),
          std::pair('b', (legend_height + axis_height) / height_),
          std::pair('t', 1 - top_margin / height_)}) {
      commands += fmt::format("set {}margin at screen {}\n", side, place);
    }
    return commands;
  }

  const Chart& chart_;
  std::string data_;
  std::vector<std::string> plots_;
  std::vector<std::pair<std::string, std::string>> legend_;  // Names, and how each is drawn.
  double height_ = 0;
  double left_ = 48, right_ = figure_width - 15;  // Of the plot.
};

}  // namespace

std::string gnuplot_script(const Chart& chart, const std::filesystem::path& stem) {
  return GnuplotFigure(chart).script(stem);
}

}  // namespace puzzlebench
