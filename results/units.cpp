#include "results/units.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>

namespace puzzlebench {
namespace {

std::string scaled(double value, double step, std::initializer_list<std::string_view> units) {
  const auto* unit = units.begin();
  for (; value >= 999.5 && unit + 1 != units.end(); ++unit) value /= step;
  return format_figure(value) + std::string(*unit);
}

}  // namespace

std::string format_figure(double value) {
  const int decimals = value < 9.995 ? 2 : value < 99.95 ? 1 : 0;
  return fmt::format("{:.{}f}", value, decimals);
}

std::string format_factor(double ratio) {
  if (ratio >= 999.5) return format_count(static_cast<uint64_t>(std::min(ratio + 0.5, 1e18))) + 'x';
  if (ratio >= 0.9995 || ratio <= 0) return format_figure(ratio) + 'x';
  return fmt::format("{:.{}f}x", ratio, 2 - static_cast<int>(std::floor(std::log10(ratio))));
}

std::string format_duration(double time_ns) {
  return scaled(time_ns, 1000, {" ns", " us", " ms", " s"});
}

std::string format_rate(double per_second) {
  return scaled(per_second, 1000, {" /s", " k/s", " M/s", " G/s"});
}

std::string format_bytes(uint64_t bytes) {
  return scaled(static_cast<double>(bytes), 1024, {" B", " KiB", " MiB", " GiB", " TiB"});
}

std::string format_count(uint64_t count) { return fmt::format("{}", fmt::group_digits(count)); }

std::string format_count(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", format_count(count), noun, count == 1 ? "" : "s");
}

std::string format_outcomes(const OutcomeCounts& counts,
                            const std::function<std::string(Outcome, std::string)>& paint) {
  std::string text;
  for (size_t i = 0; i < outcome_names.size(); ++i) {
    const auto outcome = static_cast<Outcome>(i);
    if (counts[outcome] == 0) continue;
    if (!text.empty()) text += ", ";
    text += paint(outcome, fmt::format("{} {}", format_count(counts[outcome]), name_of(outcome)));
  }
  return text;
}

}  // namespace puzzlebench
