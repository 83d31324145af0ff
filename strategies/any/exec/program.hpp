#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/abi/plugin.h"
#include "core/base/line_reader.hpp"

namespace puzzlebench::exec {

// One run of a program. Destroying it kills the program if that is still running.
class Program {
 public:
  // The program reads `input` from a file in memory or, if there is none, what feed() gives it from
  // a pipe. Throws InputError if it cannot be started.
  Program(const std::vector<std::string>& command, std::optional<std::string_view> input);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  // The text is written as the program takes it, and has to last until then.
  void feed(std::string_view input) { unsent_ = input; }
  void keep_spaces() { output_->keep_spaces(); }
  void set_max_line_bytes(size_t bytes) { output_->set_max_line_bytes(bytes); }

  // The next line of its output; nothing at the end. Throws InputError for what is not text.
  // While answers are `owed`, a child of the program may write on after it has ended.
  std::optional<std::string_view> read_line(size_t owed);

  // All of its output, in place of lines. Throws InputError if that is endless.
  std::string read_all();

  bool has_ended() const { return id_ == 0; }

  // Waits for the program to end, tells the batch's host, and returns the wait status.
  int await_end(const pb_batch& batch);

 private:
  bool await_output(size_t owed);
  bool sleep_until_output(size_t owed);
  void send_some();

  pid_t id_ = 0;
  bool is_quick_ = true;
  Descriptor input_pipe_;
  std::string_view unsent_;
  std::optional<LineReader> output_;
};

}  // namespace puzzlebench::exec
