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
inline constexpr auto replay_file = "replay.yaml";  // Lists the failing strategy first.

// The text as one word of a shell's command.
std::string shell_word(std::string_view text);

// The part of a board that is around its fault, or else around the first cell that is not blank.
struct CroppedBoard {
  DrawingRecord drawing;
  uint64_t left = 0, top = 0;
  std::string header;                 // What the instance has before its rows.
  std::vector<std::string> instance;  // Rows.
  std::vector<std::string> witness;   // Rows of the same size; none unless a witness was refuted.
};

struct LogExcerpts {
  std::vector<std::string> end;              // Where a traceback has its cause.
  std::vector<std::string> start_of_output;  // Of a program whose answer could not be read.
};

// Each reads a bounded amount, and gives nothing if a file is missing or damaged.
std::optional<CroppedBoard> read_board(const std::filesystem::path& folder);
std::vector<std::string> read_start_of_answer(const std::filesystem::path& folder);
LogExcerpts read_log(const std::filesystem::path& folder);

}  // namespace puzzlebench
