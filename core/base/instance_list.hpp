#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/bounds.hpp"

namespace puzzlebench {

// What a corpus says of an instance beside its text.
struct Expectation {
  Bounds stated;  // By the file or manifest, which may be mistaken.
  Bounds proved;  // By a construction, or by a solution that has been checked.
};

// Consecutive instances in one buffer, which clear() keeps for the next ones.
class InstanceList {
 public:
  size_t size() const { return entries_.size(); }
  bool empty() const { return entries_.empty(); }

  // All instances, back to back.
  std::string_view text() const { return {text_.data(), text_size_}; }
  size_t offset(size_t index) const { return entries_[index].offset; }
  std::string_view operator[](size_t index) const {
    return {text_.data() + entries_[index].offset, entries_[index].size};
  }

  // Where the instance starts in its file, from 1; 0 if it has no file.
  uint64_t line(size_t index) const { return entries_[index].line; }

  Expectation expectation(size_t index) const {
    return index < notes_.size() ? notes_[index].expectation : Expectation{};
  }

  // The solution that the file gives beside the instance, unchecked. Empty if it gives none.
  std::string_view stated_solution(size_t index) const {
    if (index >= notes_.size()) return {};
    return {solutions_.data() + notes_[index].solution_offset, notes_[index].solution_size};
  }

  // Whether any instance has an expectation or a stated solution.
  bool annotated() const { return !notes_.empty(); }

  // Where the next instances will lie. They may be written before they are added.
  char* room_for(size_t bytes) {
    if (text_size_ + bytes > text_.size()) text_.resize(text_size_ + bytes);
    return text_.data() + text_size_;
  }

  // Adds an instance, and returns where to write it.
  char* add_unwritten(size_t size, uint64_t line) {
    char* const place = room_for(size);
    entries_.emplace_back(std::exchange(text_size_, text_size_ + size), size, line);
    return place;
  }

  void add(std::string_view instance, uint64_t line = 0) {
    std::ranges::copy(instance, add_unwritten(instance.size(), line));
  }

  // Like add(), but empties `instance` and, rather than copy a big one, may swap buffers.
  void take(std::string& instance, uint64_t line);

  // Adds instance `index` of another list, with all that is said of it.
  void add_from(const InstanceList& other, size_t index);

  void set_expectation(size_t index, Expectation expectation);
  void set_stated_solution(size_t index, std::string_view solution);
  void forget_notes() { notes_.clear(); }  // Expectations and stated solutions.
  void keep_first(size_t count);
  void clear();

 private:
  struct Entry {
    // Built in place: copying it from a temporary stalls on stores that have only just been made.
    Entry(size_t start, size_t bytes, uint64_t number) : offset(start), size(bytes), line(number) {}

    size_t offset, size;
    uint64_t line;
  };
  struct Note {
    Expectation expectation;
    size_t solution_offset = 0, solution_size = 0;
  };

  Note& note(size_t index);

  std::string text_;  // It never shrinks; the instances are its first text_size_ bytes.
  size_t text_size_ = 0;
  std::vector<Entry> entries_;
  std::string solutions_;
  std::vector<Note> notes_;  // Ends at the last instance that has one; most lists have none.
};

}  // namespace puzzlebench
