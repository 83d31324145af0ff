#include "board/game/puzzle_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <filesystem>
#include <limits>

#include "core/base/input_error.hpp"
#include "core/base/instance_reader.hpp"
#include "core/puzzles/sudoku/model/shape.hpp"
#include "core/puzzles/sudoku/puzzle.hpp"

namespace puzzlebench::board {
namespace {

// Looks for a stop at each line, since any number of comments may lie between two puzzles.
class StoppableParser final : public InstanceParser {
 public:
  explicit StoppableParser(std::stop_token stop) : stop_(std::move(stop)) {}

  size_t max_line_bytes() const override { return parser_->max_line_bytes(); }
  bool keeps_tabs() const override { return parser_->keeps_tabs(); }
  bool may_add_to_last() const override { return parser_->may_add_to_last(); }
  void finish(InstanceList& out) override { parser_->finish(out); }

  void take_line(std::string_view line, uint64_t number, InstanceList& out) override {
    check_stop(number);
    parser_->take_line(line, number, out);
  }

  bool take_start_of_line(std::string_view text, uint64_t number, InstanceList& out) override {
    check_stop(number);
    return parser_->take_start_of_line(text, number, out);
  }

 private:
  void check_stop(uint64_t line) const {
    if (stop_.stop_requested()) throw LineError(line, "reading was stopped");
  }

  std::unique_ptr<InstanceParser> parser_ = sudoku::puzzle().make_parser();
  std::stop_token stop_;
};

// Ends the page before its first puzzle of another size, as a fault of the file would.
void keep_playable(Page& page, const std::string& file_name) {
  InstanceList playable;
  for (size_t index = 0; index < page.puzzles.size(); ++index) {
    const std::string_view puzzle = page.puzzles[index];
    if (sudoku::is_classic(puzzle)) {
      playable.add(puzzle);
      continue;
    }
    page.fault = fmt::format(
        "{0}: puzzle {1} is {2}x{2}, but the board plays only 9x9; `puzzlebench solve sudoku` "
        "takes every size",
        printable(file_name), page.number * puzzles_per_page + index + 1,
        sudoku::shape_of(puzzle).side());
    page.puzzles = std::move(playable);
    page.has_next = false;
    return;
  }
}

}  // namespace

PuzzleFile PuzzleFile::open(const std::string& path) {
  // A pipe could keep us waiting, and cannot be read again for another page.
  std::error_code left_to_open;
  const std::filesystem::file_status status = std::filesystem::status(path, left_to_open);
  if (exists(status) && !is_regular_file(status)) {
    throw InputError(path + ": this is a folder, pipe or device; choose a file");
  }
  return PuzzleFile({InputFile::open(path).descriptor, std::filesystem::path(path).filename()});
}

PuzzleFile PuzzleFile::of_text(std::string_view text, const std::string& name) {
  return PuzzleFile(InputFile::of_text(text, name));
}

Page PuzzleFile::read_page(uint64_t number, const std::stop_token& stop) const {
  constexpr ListLimits one_page{puzzles_per_page, std::numeric_limits<size_t>::max()};
  Page page;
  try {
    Descriptor copy(fcntl(file_.descriptor.get(), F_DUPFD_CLOEXEC, 0));
    if (lseek(copy.get(), 0, SEEK_SET) != 0) throw_system_error(name());
    InstanceReader reader({std::move(copy), name()}, std::make_unique<StoppableParser>(stop));
    reader.read(page.puzzles, one_page);
    for (InstanceList next; reader.read(next, one_page);) {
      page.has_next = page.number == number;
      if (page.has_next) break;
      std::swap(page.puzzles, next);
      ++page.number;
    }
  } catch (const std::exception& error) {
    page.fault = error.what();
  }
  keep_playable(page, name());
  return page;
}

}  // namespace puzzlebench::board
