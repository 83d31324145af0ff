// The frame that any report's page has: its style, its headline, and the drawing of its charts.
#pragma once

#include <string>
#include <string_view>

#include "results/charts/chart.hpp"
#include "results/report/html/markup.hpp"

namespace puzzlebench {

struct Page {
  std::string conclusion;  // The headline.
  std::string_view tone;   // "passed", "incomplete" or "failed".
  std::string time;
  Html details;  // Below the headline.
  Html body;
  std::string_view script;  // The page's own, which may use plotting.js.
};

// One file that needs no other.
std::string html_page(const Page& page);

// A figure that draws itself once it is shown. Several go into an element of the class "cards".
Html html_chart(const Chart& chart);

// JSON as an element that no text in it can end.
Html html_json(std::string_view json);

}  // namespace puzzlebench
