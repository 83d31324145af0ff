#include "core/base/instance_list.hpp"

namespace puzzlebench {

void InstanceList::take(std::string& instance, uint64_t line) {
  constexpr size_t big = size_t{64} << 10;
  if (empty() && instance.size() >= big) {
    text_.swap(instance);
    add_unwritten(text_.size(), line);
  } else {
    add(instance, line);
  }
  instance.clear();
}

void InstanceList::add_from(const InstanceList& other, size_t index) {
  add(other[index], other.line(index));
  if (!other.annotated()) return;
  set_expectation(size() - 1, other.expectation(index));
  set_stated_solution(size() - 1, other.stated_solution(index));
}

void InstanceList::set_expectation(size_t index, Expectation expectation) {
  note(index).expectation = expectation;
}

void InstanceList::set_stated_solution(size_t index, std::string_view solution) {
  Note& noted = note(index);
  noted.solution_offset = solutions_.size();
  noted.solution_size = solution.size();
  solutions_.append(solution);
}

void InstanceList::keep_first(size_t count) {
  if (count >= size()) return;
  text_size_ = offset(count);
  entries_.erase(entries_.begin() + static_cast<ptrdiff_t>(count), entries_.end());
  notes_.resize(std::min(notes_.size(), count));
}

void InstanceList::clear() {
  text_size_ = 0;
  entries_.clear();
  solutions_.clear();
  notes_.clear();
}

InstanceList::Note& InstanceList::note(size_t index) {
  while (notes_.size() <= index) notes_.emplace_back();
  return notes_[index];
}

}  // namespace puzzlebench
