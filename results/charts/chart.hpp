// A chart as plain data, worked out once. The page draws it with Chart.js, and --figures with
// gnuplot. Its texts are users' as they came.
#pragma once

#include <string>
#include <vector>

namespace puzzlebench {

enum class Unit { number, count, duration, share, factor };  // A duration is in nanoseconds.

struct Tick {
  double position;
  std::string label;
};

struct Axis {
  std::string title;
  std::string key;  // Its column in CSV.
  Unit unit = Unit::number;
  bool is_log = false;
  double min = 0, max = 0;
  std::vector<Tick> ticks;
};

enum class Bound { exact, at_least, at_most };

struct Point {
  double x = 0, y = 0;
  double low = 0, high = 0;  // An interval along y, or along x in rows. Both 0 if there is none.
  Bound bound = Bound::exact;
  std::string label;
};

enum class Shape {
  dots,
  line,   // Through a few points, each marked.
  curve,  // Through many.
  steps,  // A curve that keeps each y until the next x.
  cloud,  // Many small dots.
  guide,  // A faint line that is not data.
};

struct Series {
  std::string name;
  size_t style = 0;  // The same number has the same colour, marker and dashes everywhere.
  Shape shape = Shape::dots;
  std::vector<Point> points;
};

struct ChartRow {
  std::string name, value;  // Written to its left and to its right.
};

struct Chart {
  std::string kind;     // "cactus"
  std::string subject;  // A corpus, a series or a strategy.
  std::string title, caption;
  std::string note;  // What it rests on, or why it has no series.
  Axis x, y;
  std::vector<ChartRow> rows;  // If there are any, y counts them from 0 at the top.
  std::vector<Series> series;
  bool has_legend = true;

  // Gives each axis that has no ticks yet a round range around the points, and ticks.
  void fit_axes();

  // Drops points that lie close together, until each curve has about so many. It follows
  // fit_axes().
  void thin_curves(size_t most);

  bool has_bound(Bound bound) const;
};

// What a legend calls the two kinds of bound.
inline constexpr auto at_least_name = "out of time: a lower bound";
inline constexpr auto at_most_name = "an upper bound";

// From 0 at its minimum to 1 at its maximum.
double share_along(const Axis& axis, double value);

// Round values from at most `least` to at least `most`.
void fit_axis(Axis& axis, double least, double most);

// Printable labels of at most so many characters. Different names get different ones.
std::vector<std::string> shortened(const std::vector<std::string>& names, size_t most);

}  // namespace puzzlebench
