// The formats of a report. In all of them, names and solvers' output are only ever text.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "results/report/views.hpp"
#include "results/study.hpp"

namespace puzzlebench {

// For a terminal: a table for each corpus, the failures, and the run's verdict last.
std::string text_report(const Summary& summary, const std::filesystem::path& directory, bool colour,
                        const ReportOptions& options = {});

// Follows results/schema/report.schema.json.
std::string json_report(const Summary& summary, const ReportOptions& options = {});

// Fits a GitHub step summary.
std::string markdown_report(const Summary& summary, const ReportOptions& options = {});

// Tables for a document that uses booktabs.
std::string latex_report(const Summary& summary, const ReportOptions& options = {});

// Fits GitLab's limit for one file.
std::string junit_report(const Summary& summary);

// One page that needs no other file. It draws failures from those reproducers that are still there.
std::string html_report(const Summary& summary, const ReportOptions& options = {});

// A row for each finished instance and strategy, passed to `write` a chunk at a time.
void write_csv_report(const Study& study, const std::function<void(std::string_view)>& write);

}  // namespace puzzlebench
