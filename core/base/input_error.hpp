// Bad usage or input, and the helpers that word it. It ends a command with status 2.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace puzzlebench {

class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  // Reads "FILE:LINE: cause".
  InputError(std::string_view file, uint64_t line, std::string_view cause);
};

// Thrown by code that knows the line but not the file.
class LineError : public std::runtime_error {
 public:
  LineError(uint64_t line, const std::string& cause) : std::runtime_error(cause), line_(line) {}
  uint64_t line() const { return line_; }

 private:
  uint64_t line_;
};

// Throws an InputError that reads "what: " and then errno's meaning.
[[noreturn]] void throw_system_error(std::string_view what);

// The text with control characters and invalid UTF-8 escaped, so that a terminal only shows it.
std::string printable(std::string_view text);

// Users' text for a message: printable, in quotes, and cut short if it is long.
std::string quote(std::string_view text);

// "unknown strategy 'lane'; did you mean 'lanes'?", or the choices if none is close.
std::string unknown_name(std::string_view what, std::string_view name,
                         const std::vector<std::string_view>& choices);

}  // namespace puzzlebench
