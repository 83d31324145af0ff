#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace puzzlebench::sudoku {

struct JsonToken {
  enum class Kind { array, object, end, key, string, scalar };

  Kind kind;
  std::string text;
};

// Parses a stream of JSON documents as it arrives. The library parses only whole documents, and
// pulls its input. So the text is cut after values, and each piece is made whole with the brackets
// that are open at its ends.
class JsonTokens {
 public:
  // Takes a line, or a part of one. Gives the tokens of all that can be parsed by now, which last
  // until the next call, or nothing if the text is not JSON.
  std::optional<std::span<const JsonToken>> take(std::string_view text, bool ends_line);

  bool is_between_documents() const {
    return open_.empty() && unparsed_.find_first_not_of(" \t\n") == std::string::npos;
  }

  // Whether the last line ended as it began, so that it could come again.
  bool may_repeat_line() const { return may_repeat_line_; }

  // What has been taken but not parsed, with its line ends.
  const std::string& unparsed() const { return unparsed_; }

  // After a fault: the library's words, and whether the text up to the fault had a key.
  const std::string& fault() const { return fault_; }
  bool has_met_key() const { return has_met_key_; }

 private:
  // A place just after a value, or after the comma that follows it.
  struct Cut {
    size_t offset = 0;
    std::string open;  // The brackets there.
    bool is_after_comma = false;

    bool operator==(const Cut&) const = default;
  };

  void scan(size_t from);
  std::optional<std::span<const JsonToken>> parse_up_to(const Cut& cut);

  std::string unparsed_, open_, piece_;
  bool is_in_string_ = false, is_escaped_ = false;
  char last_sign_ = '\0';  // Outside strings.
  Cut parsed_, latest_;
  bool has_cause_to_cut_ = false, may_repeat_line_ = false;
  std::vector<JsonToken> tokens_;
  std::string fault_;
  bool has_met_key_ = false;
};

}  // namespace puzzlebench::sudoku
