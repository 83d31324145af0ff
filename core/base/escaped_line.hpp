// Any text as part of one line, for talking to python_driver.py.
#pragma once

#include <string>
#include <string_view>

namespace puzzlebench {

// A backslash, a line end and a tab each become a backslash and a letter.
inline void append_escaped(std::string& line, std::string_view text) {
  for (const char c : text) {
    const char letter = c == '\n'   ? 'n'
                        : c == '\r' ? 'r'
                        : c == '\t' ? 't'
                        : c == '\\' ? 'b'
                                    : '\0';
    if (letter != '\0') line += '\\';
    line += letter != '\0' ? letter : c;
  }
}

inline std::string unescaped(std::string_view line) {
  std::string text;
  for (size_t at = 0; at < line.size(); ++at) {
    const bool is_escape = line[at] == '\\' && at + 1 < line.size();
    const char c = line[is_escape ? ++at : at];
    text += !is_escape ? c : c == 'n' ? '\n' : c == 'r' ? '\r' : c == 't' ? '\t' : '\\';
  }
  return text;
}

}  // namespace puzzlebench
