// Charts as files for a paper: one column wide, and legible in grey.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "results/charts/chart.hpp"

namespace puzzlebench {

// Writes KIND-SUBJECT.svg, .pdf and .csv for each chart, and captions.txt for all. Throws
// InputError, also if gnuplot is not installed.
void write_figures(const std::vector<Chart>& charts, const std::filesystem::path& directory);

// gnuplot_script.cpp: draws the chart into STEM.svg and STEM.pdf.
std::string gnuplot_script(const Chart& chart, const std::filesystem::path& stem);

}  // namespace puzzlebench
