// Google Benchmark's own reporters, less the rows of benchmarks that failed. Such a row has a time
// of zero, which tools that compare runs take for a perfect gain.
#pragma once

#include <benchmark/benchmark.h>

#include <memory>
#include <span>
#include <vector>

namespace puzzlebench {

class SoundRowsReporter : public benchmark::BenchmarkReporter {
 public:
  // `inner` outlives this reporter.
  explicit SoundRowsReporter(benchmark::BenchmarkReporter& inner) : inner_(inner) {}

  bool ReportContext(const Context& context) override;
  void ReportRuns(const std::vector<Run>& runs) override;
  void Finalize() override;

  // Known once the report is finished. The library itself ignores a full disk.
  bool wrote_all() const { return wrote_all_; }

 private:
  benchmark::BenchmarkReporter& inner_;
  bool wrote_all_ = true;
};

// What --benchmark_out and --benchmark_out_format ask for, which the library does not tell. Null if
// there is no such file. Throws InputError if it cannot be written.
std::unique_ptr<benchmark::BenchmarkReporter> make_file_reporter(std::span<char* const> flags);

}  // namespace puzzlebench
