// Tries a command on instances whose answers we know, in a folder that it may litter.
#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runner/engine/verifier.hpp"
#include "runner/plan/tool.hpp"

namespace puzzlebench {

using Texts = std::vector<std::string>;

// The first instance that a program did not get right.
struct Miss {
  std::string instance;
  Outcome outcome;
  std::string reason, log;
  bool has_grid = false;      // It printed one of the right size, other than an echo.
  std::optional<int> status;  // An exit status that was taken for a crash.
};

class Trials {
 public:
  // `size` is the families' option of that name, for every instance.
  Trials(const Puzzle& puzzle, std::optional<uint64_t> size);

  const Puzzle& puzzle() const { return *question_.puzzle; }

  // `recipe` is the keys of a manifest's `generate`, but for the count.
  std::string with_size(std::string_view recipe) const;
  Texts generate(std::string_view recipe, uint64_t count) const;

  // With `feed: one` this ends early, and finds nothing, once it has taken a few seconds.
  std::optional<Miss> find_miss(Command command, std::span<const std::string> instances);
  std::optional<Miss> find_miss(const Command& command, const std::string& instance) {
    return find_miss(command, {&instance, 1});
  }

  // The least that any start of the program took which gave right answers.
  std::chrono::nanoseconds quickest_answer() const { return quickest_answer_; }

  std::chrono::nanoseconds time_limit = std::chrono::seconds(2);

 private:
  std::optional<Miss> attempt(const Strategy& strategy, std::span<const std::string> instances);

  std::optional<uint64_t> size_;
  Question question_;
  std::vector<Strategy> opinion_givers_;
  OpinionSources opinion_sources_;
  Verifier verifier_;
  ScratchFolder scratch_;
  std::chrono::nanoseconds quickest_answer_ = std::chrono::hours(1);
};

}  // namespace puzzlebench
