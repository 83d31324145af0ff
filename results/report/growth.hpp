// How times grow along a series of corpora.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "results/report/views.hpp"

namespace puzzlebench {

struct GrowthPoint {
  double position;
  Estimate time_ns;
};

// The slope of log time against log position, by least squares. Its interval covers both the times'
// own and their distance from the line. Nothing without two positions; all values are above zero.
std::optional<Estimate> fit_exponent(const std::vector<GrowthPoint>& points);

struct Growth {
  std::string strategy;
  std::vector<const ResultView*> results;  // From the least position to the greatest.
  std::optional<Estimate> exponent;
  size_t fitted = 0;  // How many of the results have a time, not a bound.

  // Two points cannot show whether the times bend.
  bool has_interval() const { return exponent && fitted > 2; }
};

struct CorpusSeries {
  std::string name;
  std::string against;          // "cells", or the option that varies.
  std::vector<Growth> growths;  // Those that got furthest come first.
};

std::vector<CorpusSeries> series_among(const std::vector<CorpusView>& corpora);

}  // namespace puzzlebench
