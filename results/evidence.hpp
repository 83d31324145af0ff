// The files in a failure's folder that a report shows.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "results/records.hpp"

namespace puzzlebench {

inline constexpr auto instance_file = "instance.txt";
inline constexpr auto answer_file = "answer.txt";
inline constexpr auto witness_file = "witness.txt";  // A refuted one that is not in the answer.
inline constexpr auto log_file = "stderr.txt";
inline constexpr auto drawing_file = "drawing.json";

// The part of a board that is around its fault, or its top left corner.
struct CroppedBoard {
  DrawingRecord drawing;
  uint64_t left = 0, top = 0;
  std::vector<std::string> instance;  // Rows.
  std::vector<std::string> witness;   // Rows of the same size; none unless a witness was refuted.
};

// Each reads a bounded amount, and gives nothing if a file is missing or damaged.
std::optional<CroppedBoard> read_board(const std::filesystem::path& folder);
std::vector<std::string> read_start_of_answer(const std::filesystem::path& folder);
std::vector<std::string> read_end_of_log(const std::filesystem::path& folder);

}  // namespace puzzlebench
