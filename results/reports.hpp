#pragma once

#include <filesystem>
#include <string>

#include "results/summary.hpp"

namespace puzzlebench {

// For a terminal: a table for each corpus, the failures, and the run's verdict last.
std::string text_report(const Summary& summary, const std::filesystem::path& directory,
                        bool colour);

std::string json_report(const Summary& summary);

}  // namespace puzzlebench
