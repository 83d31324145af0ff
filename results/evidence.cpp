#include "results/evidence.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>

#include "core/base/input_error.hpp"

namespace puzzlebench {
namespace {

constexpr uint64_t max_cropped_side = 13;  // Fits a phone's width.
constexpr uint64_t max_excerpt_bytes = 400;
constexpr uint64_t max_drawing_bytes = 1 << 14;

std::string read_part(std::ifstream& file, uint64_t offset, uint64_t size) {
  std::string part(size, '\0');
  file.seekg(static_cast<std::streamoff>(offset));
  file.read(part.data(), static_cast<std::streamsize>(size));
  part.resize(file.gcount());
  return part;
}

std::vector<std::string> read_excerpt(const std::filesystem::path& path, bool from_end) {
  std::error_code missing;
  const uint64_t size = std::filesystem::file_size(path, missing);
  if (missing) return {};
  const uint64_t cut = size - std::min(size, max_excerpt_bytes);
  std::ifstream file(path);
  std::string text = read_part(file, from_end ? cut : 0, max_excerpt_bytes);
  if (cut > 0) text.insert(from_end ? 0 : text.size(), "...");
  std::istringstream stream(text);
  std::vector<std::string> lines;
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

uint64_t crop_start(uint64_t focus, uint64_t size) {
  return std::min(focus - std::min(focus, max_cropped_side / 2),
                  size - std::min(size, max_cropped_side));
}

// None if the file is too short.
std::vector<std::string> read_rows(const std::filesystem::path& path, uint64_t start,
                                   const CroppedBoard& board) {
  const BoardLayout& layout = board.drawing.layout;
  const uint64_t width = std::min(layout.width, max_cropped_side);
  std::ifstream file(path);
  std::vector<std::string> rows;
  while (rows.size() < std::min(layout.height, max_cropped_side)) {
    const uint64_t offset = start + (board.top + rows.size()) * layout.stride + board.left;
    if (rows.emplace_back(read_part(file, offset, width)).size() < width) return {};
  }
  return rows;
}

}  // namespace

std::optional<CroppedBoard> read_board(const std::filesystem::path& folder) try {
  std::ifstream file(folder / drawing_file);
  CroppedBoard board{parse_drawing_record(read_part(file, 0, max_drawing_bytes))};
  const BoardLayout& layout = board.drawing.layout;
  if (layout.stride == 0) return std::nullopt;
  const uint64_t focus = layout.offending.empty() ? 0 : layout.offending.front();
  board.left = crop_start(focus % layout.stride, layout.width);
  board.top = crop_start(focus / layout.stride, layout.height);
  board.instance = read_rows(folder / instance_file, layout.instance_start, board);
  if (board.instance.empty()) return std::nullopt;
  if (board.drawing.has_refuted_witness) {
    board.witness = read_rows(folder / witness_file, 0, board);
    if (board.witness.empty()) board.witness = read_rows(folder / answer_file, 0, board);
  }
  return board;
} catch (const InputError&) {
  return std::nullopt;
}

std::vector<std::string> read_start_of_answer(const std::filesystem::path& folder) {
  return read_excerpt(folder / answer_file, false);
}

std::vector<std::string> read_end_of_log(const std::filesystem::path& folder) {
  return read_excerpt(folder / log_file, true);
}

}  // namespace puzzlebench
