#include "results/evidence.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>

#include "core/base/input_error.hpp"
#include "core/base/program_log.hpp"

namespace puzzlebench {
namespace {

// A fault lies in one place, and its surroundings fit a phone. With none, or with one that spans a
// Sudoku's row, more has to be seen.
constexpr uint64_t close_crop_side = 13, wide_crop_side = 30;
constexpr uint64_t max_excerpt_bytes = 600, max_excerpt_lines = 10;
constexpr uint64_t max_log_bytes = 1 << 16, max_searched_bytes = 1 << 20, max_header_bytes = 60;
constexpr uint64_t max_drawing_bytes = 1 << 14;

std::string read_part(std::ifstream& file, uint64_t offset, uint64_t size) {
  std::string part(size, '\0');
  file.seekg(static_cast<std::streamoff>(offset));
  file.read(part.data(), static_cast<std::streamsize>(size));
  part.resize(file.gcount());
  return part;
}

std::string read_start(const std::filesystem::path& path, uint64_t size) {
  std::error_code missing;
  std::ifstream file(path);
  return read_part(file, 0, std::min<uint64_t>(size, std::filesystem::file_size(path, missing)));
}

std::vector<std::string> excerpt_of(std::string text, bool from_end) {
  if (text.size() > max_excerpt_bytes) {
    text = from_end ? "..." + text.substr(text.size() - max_excerpt_bytes)
                    : text.substr(0, max_excerpt_bytes) + "...";
  }
  std::istringstream stream(text);
  std::vector<std::string> lines;
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  if (lines.size() <= max_excerpt_lines) return lines;
  if (from_end) lines.erase(lines.begin(), lines.end() - max_excerpt_lines);
  lines.resize(max_excerpt_lines);
  (from_end ? lines.front() : lines.back()) = "...";
  return lines;
}

uint64_t crop_side(const BoardLayout& layout) {
  return layout.offending.empty() || layout.box_side > 0 ? wide_crop_side : close_crop_side;
}

uint64_t crop_start(uint64_t focus, uint64_t size, uint64_t side) {
  return std::min(focus - std::min(focus, side / 2), size - std::min(size, side));
}

// None if the file is too short.
std::vector<std::string> read_rows(const std::filesystem::path& path, uint64_t start,
                                   const CroppedBoard& board) {
  const BoardLayout& layout = board.drawing.layout;
  const uint64_t width = std::min(layout.width, crop_side(layout));
  std::ifstream file(path);
  std::vector<std::string> rows;
  while (rows.size() < std::min(layout.height, crop_side(layout))) {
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
  const std::string start = read_start(folder / instance_file, max_searched_bytes);
  board.header =
      start.substr(0, std::min({layout.instance_start, start.find('\n'), max_header_bytes}));
  const size_t first_filled = start.find_first_not_of(layout.blank + '\n', layout.instance_start);
  uint64_t focus = first_filled == std::string::npos ? 0 : first_filled - layout.instance_start;
  if (!layout.offending.empty()) focus = layout.offending.front();
  board.left = crop_start(focus % layout.stride, layout.width, crop_side(layout));
  board.top = crop_start(focus / layout.stride, layout.height, crop_side(layout));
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
  return excerpt_of(read_start(folder / answer_file, max_excerpt_bytes + 1), false);
}

LogExcerpts read_log(const std::filesystem::path& folder) {
  const std::string text = read_start(folder / log_file, max_log_bytes);
  const ProgramLog log(text);
  return {excerpt_of(std::string(log.errors), true), excerpt_of(std::string(log.output), false)};
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("_-+./:=@").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return word + "'";
}

}  // namespace puzzlebench
