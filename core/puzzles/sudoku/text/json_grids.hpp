// Finds the grids in JSON, and hands them on as the lines that a text file would have. A grid is a
// string, an array of cells or an array of rows, at any depth and under any key.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/puzzles/sudoku/text/json_tokens.hpp"

namespace puzzlebench::sudoku {

class JsonGrids {
 public:
  using LineSink = std::function<void(std::string_view line, uint64_t number)>;

  // Throws LineError.
  void take(const std::vector<JsonToken>& tokens, uint64_t line, const LineSink& sink);

  bool has_met_object() const { return has_met_object_; }

 private:
  // What may be a grid.
  struct Value {
    std::string text;   // Its lines.
    std::string cells;  // One byte each.
    uint64_t line = 0;

    void append(const Value& more, char between);
  };

  // An array or an object.
  struct Container {
    bool is_array = false;
    bool is_within_object = false;  // Or is one.
    bool holds_solutions = false;   // It lies under a key that says so.
    bool is_empty = true;
    std::string key;         // Of the member that is being read, or that this array is in.
    Value scalars, rows;     // Of an array.
    size_t puzzles = 0;      // Among its members.
    std::string puzzle_key;  // Of an object's first puzzle.
    Value early_solution;    // Of an object. It waits for its puzzle.
    bool is_early_one_named = false;
  };

  void open(bool is_array);
  void close();
  void close_array(Container array);
  void take_scalar(const JsonToken& token);
  bool take_value(const Value& value);
  void hand_on(const Value& value, bool is_solution = false) const;

  std::vector<Container> open_;
  std::string puzzle_key_;  // That held the last puzzle, and so must hold one in each record.
  bool has_met_object_ = false;
  uint64_t line_ = 0;
  const LineSink* sink_ = nullptr;
};

}  // namespace puzzlebench::sudoku
