// A failure leaves a folder under failures/ with all that is needed to see it again.
#pragma once

#include <filesystem>
#include <string>

#include "results/evidence.hpp"
#include "runner/timing/timed_work.hpp"

namespace puzzlebench {

inline constexpr auto failures_folder = "failures";
inline constexpr auto sequence_file = "sequence.txt";

// As a corpus file.
std::string text_of(const InstanceList& instances);

// For the failure of one strategy at one position of the chunk. Returns the folder, relative to the
// run's. Throws InputError.
std::string write_reproducer(const std::filesystem::path& run_directory, const JudgedChunk& judged,
                             size_t strategy, size_t index);

std::string write_reproducer(const std::filesystem::path& run_directory, const Corpus& corpus,
                             const LateFailure& late);

}  // namespace puzzlebench
