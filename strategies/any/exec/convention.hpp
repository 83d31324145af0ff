// How a program wants to be called, and what it means by its output and its exit status.
//
// The plugin's options are the keys of a manifest's command, once for each value, such as
// `statuses`, `env.NAME` and `input.blank`. The runner has checked all but the patterns.
// It adds `argument`, for each word; `directory`; `many`, if it sends batches; `alive`, to feed one
// process all of them; and `ends_each`, for a blank line after each instance, as python_driver.py
// wants. For a puzzle from outside it adds `records` and `answers`, which say what one of each is.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/abi/plugin.h"
#include "core/answers/answer_reader.hpp"
#include "core/answers/free_answers.hpp"
#include "strategies/any/exec/input_layout.hpp"

namespace puzzlebench::exec {

struct Convention {
  // Also sets this process's folder and environment, for the program. Throws InputError.
  explicit Convention(const pb_config& config);

  // Nothing for a status that is a crash.
  std::optional<Statement> meaning_of(int wait_status) const;

  std::vector<std::string> command, encode, decode;
  InputLayout input;
  Wording wording;
  std::set<int> statuses, no_solution_statuses, gave_up_statuses;
  bool stays_alive = false, takes_many = false;
  std::optional<FreeAnswers::Split> free_split;  // Of a batch's answers to a puzzle from outside.
  std::string scratch_folder;  // It does not exist yet. Empty if there can be none.
};

}  // namespace puzzlebench::exec
