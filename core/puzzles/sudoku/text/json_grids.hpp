// Finds the grids in JSON, and hands them on in order, each puzzle before its solution. A grid is a
// string, an array of cells or an array of rows, at any depth and under any key.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/puzzles/sudoku/text/json_tokens.hpp"

namespace puzzlebench::sudoku {

class JsonGrids {
 public:
  // What may be a grid.
  struct Value {
    std::string text;          // The lines that a text file would have.
    std::string cells;         // One byte each.
    uint64_t line = 0;         // 0 for no value.
    bool is_solution = false;  // By its key.

    void append(const Value& more, char between);
  };
  using Sink = std::function<void(const Value&)>;

  // Throws LineError.
  void take(std::span<const JsonToken> tokens, uint64_t line, const Sink& sink);

  bool is_within_document() const { return open_.size() > 1; }
  bool has_met_object() const { return has_met_object_; }

  // Whether it has gathered cells that it has not handed on.
  bool holds_cells() const;

  // Whether one more puzzle here would change nothing in how the rest is read.
  bool is_among_records() const { return open_.back().is_array && open_.back().puzzles != 1; }

 private:
  // An array or an object.
  struct Container {
    bool is_array = true;
    bool is_within_object = false;  // Or is one.
    bool holds_solutions = false;   // It lies under a key that says so.
    bool is_empty = true;
    std::string key;  // Of the member that is being read, or that this array is in.
    std::string first_key;
    Value scalars, rows;     // Of an array.
    size_t puzzles = 0;      // Among its members.
    std::string puzzle_key;  // Of an object's first puzzle.
    Value full_grid;         // Of an object. It waits for a puzzle that it may solve.
    Value piece;             // Of an object. It may be what is left of a puzzle.
  };

  void open(bool is_array);
  void close();
  void close_array(Container& array);
  void take_scalar(const JsonToken& token);
  bool take_value(Value& value);
  void take_member(const Value& grid, bool is_full);

  std::vector<Container> open_{1};  // The first stands for the file.
  std::string puzzle_key_;  // That held the last puzzle, and so must hold one in each record.
  std::pair<size_t, std::string> last_record_;  // Its depth and first key.
  bool has_met_object_ = false;
  uint64_t line_ = 0;
  const Sink* sink_ = nullptr;
  Value scalar_;
};

}  // namespace puzzlebench::sudoku
