#include "results/charts/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/input_error.hpp"

namespace puzzlebench {
namespace {

std::string with_prefix(double value, std::initializer_list<std::string_view> prefixes) {
  const auto* prefix = prefixes.begin();
  for (; value >= 999.5 && prefix + 1 != prefixes.end(); ++prefix) value /= 1000;
  return fmt::format("{:g}{}", value, *prefix);
}

std::string tick_label(double value, Unit unit) {
  if (unit == Unit::duration) return with_prefix(value, {" ns", " µs", " ms", " s"});
  if (unit == Unit::share) return fmt::format("{:g}%", 100 * value);
  if (unit != Unit::factor) return with_prefix(value, {"", "k", "M", "G"});
  constexpr std::array powers{"⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  for (size_t i = 0; i < powers.size(); ++i) {
    if (value == std::pow(10.0, i + 4)) return fmt::format("10{}×", powers[i]);
  }
  return fmt::format("{:g}×", value);
}

// Ticks at powers of ten, and at 2 and 5 times those where there is room.
void fit_log_axis(Axis& axis, double least, double most) {
  constexpr double slack = 1.0001;
  constexpr int max_labelled_decades = 8;
  const int first = static_cast<int>(std::floor(std::log10(least * slack)));
  const int last = static_cast<int>(std::ceil(std::log10(most))) + 1;
  axis.max = 0;
  for (int power = first; power <= last; ++power) {
    for (const double step : {1, 2, 5}) {
      const double value = step * std::pow(10.0, power);
      if (value <= least * slack) axis.min = value;
      if (value > most * slack && axis.max == 0) axis.max = value;
    }
  }
  const double decades = std::log10(axis.max / axis.min);
  const int stride = 1 + static_cast<int>(decades) / (max_labelled_decades + 1);
  for (int power = first; power <= last; ++power) {
    for (const double step : {1, 2, 5}) {
      const double value = step * std::pow(10.0, power);
      if (value < axis.min || value > axis.max || (step > 1 && decades > 1.7)) continue;
      axis.ticks.push_back({value, power % stride == 0 ? tick_label(value, axis.unit) : ""});
    }
  }
}

void fit_linear_axis(Axis& axis, double least, double most) {
  constexpr double max_steps = 5;
  axis.min = std::min(least, 0.0);
  axis.max = most > axis.min ? most : axis.min + 1;
  const double rough = (axis.max - axis.min) / max_steps;
  const double power = std::pow(10.0, std::floor(std::log10(rough)));
  double step = 10 * power;
  for (const double factor : {5, 2, 1})
    step = factor * power >= 0.999 * rough ? factor * power : step;
  if (axis.unit == Unit::count) {
    step = std::max(step, 1.0);
  } else {
    axis.max = step * std::ceil(axis.max / step - 1e-6);
  }
  for (auto i = static_cast<int>(std::ceil(axis.min / step)); i * step <= axis.max + step / 1000;
       ++i)
    axis.ticks.push_back({i * step, tick_label(i * step, axis.unit)});
}

std::vector<std::string> characters_of(const std::string& name) {
  std::vector<std::string> characters;
  for (const char byte : printable(name)) {
    if ((byte & 0xC0) != 0x80) characters.emplace_back();
    characters.back() += byte;
  }
  return characters;
}

}  // namespace

double share_along(const Axis& axis, double value) {
  return axis.is_log ? std::log(value / axis.min) / std::log(axis.max / axis.min)
                     : (value - axis.min) / (axis.max - axis.min);
}

void fit_axis(Axis& axis, double least, double most) {
  axis.ticks.clear();
  axis.is_log ? fit_log_axis(axis, least, most) : fit_linear_axis(axis, least, most);
}

void Chart::fit_axes() {
  for (Axis* axis : {&x, &y}) {
    if (!axis->ticks.empty() || (axis == &y && !rows.empty())) continue;
    const bool has_intervals = (axis == &x) != rows.empty();
    std::vector<double> values;
    for (const Series& one : series) {
      for (const Point& point : one.points) {
        values.push_back(axis == &x ? point.x : point.y);
        if (has_intervals && point.high > 0) values.insert(values.end(), {point.low, point.high});
      }
    }
    if (axis->is_log) std::erase_if(values, [](double value) { return value <= 0; });
    if (values.empty()) values.push_back(1);
    fit_axis(*axis, std::ranges::min(values), std::ranges::max(values));
  }
}

void Chart::thin_curves(size_t most) {
  const double least_distance = 2 / static_cast<double>(most);
  for (Series& one : series) {
    if ((one.shape != Shape::curve && one.shape != Shape::steps) || one.points.size() <= most)
      continue;
    std::vector<Point> kept{one.points.front()};
    const auto is_far = [&](const Point& point) {
      return std::abs(share_along(x, point.x) - share_along(x, kept.back().x)) +
                 std::abs(share_along(y, point.y) - share_along(y, kept.back().y)) >=
             least_distance;
    };
    for (size_t i = 1; i < one.points.size(); ++i) {
      // The point before a jump stays, or the curve would cut the corner.
      if (i + 1 == one.points.size() || is_far(one.points[i + 1])) kept.push_back(one.points[i]);
    }
    one.points = std::move(kept);
  }
}

bool Chart::has_bound(Bound bound) const {
  return std::ranges::any_of(series, [&](const Series& one) {
    return std::ranges::count(one.points, bound, &Point::bound) > 0;
  });
}

// A long name keeps its start, and then its end or else the place where it first differs from the
// name that is most like it.
std::vector<std::string> shortened(const std::vector<std::string>& names, size_t most) {
  std::vector<std::vector<std::string>> all;
  all.reserve(names.size());
  for (const std::string& name : names) all.push_back(characters_of(name));
  const size_t head = most / 3;
  const size_t tail = most - head - 1;
  std::vector<std::string> labels;
  for (const auto& own : all) {
    const auto part = [&](size_t begin, size_t size) {
      std::string text;
      for (size_t i = begin; i < std::min(begin + size, own.size()); ++i) text += own[i];
      return text;
    };
    size_t shared = 0;
    for (const auto& other : all) {
      if (other == own) continue;
      shared = std::max<size_t>(shared, std::ranges::mismatch(own, other).in1 - own.begin());
    }
    std::string label = part(0, most);
    if (own.size() > most) {
      const bool differs_inside = shared >= head && shared < own.size() - tail;
      label = part(0, head) + "…" +
              (differs_inside
                   ? part(std::max(head, shared - std::min(shared, tail / 2)), tail - 1) + "…"
                   : part(own.size() - tail, tail));
    }
    const size_t twin = std::ranges::find(labels, label) - labels.begin();
    if (twin < labels.size() && all[twin] != own) label += fmt::format(" #{}", labels.size() + 1);
    labels.push_back(label);
  }
  return labels;
}

}  // namespace puzzlebench
