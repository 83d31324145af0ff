#include "core/puzzles/sudoku/text/json_tokens.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/puzzles/sudoku/text/fields.hpp"

namespace puzzlebench::sudoku {
namespace {

using Json = nlohmann::json;

struct TokenCollector {
  using Kind = JsonToken::Kind;

  // Old tokens are written over, to keep their buffers.
  bool add(Kind kind, std::string_view text = "") {
    if (count == tokens.size()) tokens.emplace_back();
    tokens[count].kind = kind;
    tokens[count++].text = text;
    return true;
  }

  bool null() { return add(Kind::scalar, "null"); }
  bool boolean(bool value) { return add(Kind::scalar, value ? "true" : "false"); }
  bool number_integer(int64_t value) { return add(Kind::scalar, std::to_string(value)); }
  bool number_unsigned(uint64_t value) { return add(Kind::scalar, std::to_string(value)); }
  bool number_float(double /*value*/, const std::string& text) { return add(Kind::scalar, text); }
  bool string(std::string& text) { return add(Kind::string, text); }
  static bool binary(Json::binary_t& /*bytes*/) { return false; }
  bool start_object(size_t /*size*/) { return add(Kind::object); }
  bool key(std::string& text) { return add(Kind::key, text); }
  bool end_object() { return add(Kind::end); }
  bool start_array(size_t /*size*/) { return add(Kind::array); }
  bool end_array() { return add(Kind::end); }

  // The library's line and column are those of the piece.
  bool parse_error(size_t /*offset*/, const std::string& /*token*/, const Json::exception& error) {
    const std::string_view words = error.what();
    const size_t dash = words.find(" - ");
    fault = words.substr(dash == words.npos ? 0 : dash + 3, words.find("; last read") - dash - 3);
    return false;
  }

  std::vector<JsonToken>& tokens;
  std::string& fault;
  size_t count = 0;
};

}  // namespace

std::optional<std::span<const JsonToken>> JsonTokens::take(std::string_view text, bool ends_line) {
  const size_t from = unparsed_.size();
  unparsed_ += text;
  scan(from);
  // Whole lines are cut only at their ends, and a line with just a number is not worth a cut.
  const bool cuts = ends_line ? latest_.offset == unparsed_.size() && has_cause_to_cut_ : true;
  const bool is_broken = ends_line && (is_in_string_ || (open_.empty() && !cuts && !text.empty()));
  if (is_broken) latest_ = {unparsed_.size(), open_};
  std::optional tokens = std::span<const JsonToken>();
  may_repeat_line_ = false;
  if ((cuts && latest_.offset > 0) || is_broken) {
    tokens = parse_up_to(latest_);
    if (!tokens) return tokens;
    unparsed_.erase(0, std::exchange(latest_.offset, 0));
    may_repeat_line_ = from == 0 && parsed_ == latest_;
    parsed_ = latest_;
    has_cause_to_cut_ = false;
  }
  if (ends_line && !unparsed_.empty()) unparsed_ += '\n';
  return tokens;
}

void JsonTokens::scan(size_t from) {
  const auto allow_cut = [&](size_t after, bool is_after_comma) {
    latest_.offset = after + 1;
    if (latest_.open != open_) latest_.open = open_;
    latest_.is_after_comma = is_after_comma;
  };
  for (size_t at = from; at < unparsed_.size(); ++at) {
    while (is_in_string_ && !is_escaped_ && at + 1 < unparsed_.size() &&
           !is_one_of("\"\\", unparsed_[at]))
      ++at;
    const char c = unparsed_[at];
    if (is_in_string_) {
      if (std::exchange(is_escaped_, !is_escaped_ && c == '\\') || c != '"') continue;
      is_in_string_ = false;
      has_cause_to_cut_ = true;
      if (open_.ends_with('[') || last_sign_ == ':') allow_cut(at, false);
    } else if (c == '"') {
      is_in_string_ = true;
    } else if (c == '[' || c == '{') {
      open_ += last_sign_ = c;
    } else if (c == ']' || c == '}') {
      if (!open_.empty()) open_.pop_back();
      has_cause_to_cut_ = true;
      allow_cut(at, false);
    } else if (c == ',' || c == ':') {
      last_sign_ = c;
      if (c == ',') allow_cut(at, true);
    } else if (c >= 'A') {
      has_cause_to_cut_ = true;
    }
  }
}

std::optional<std::span<const JsonToken>> JsonTokens::parse_up_to(const Cut& cut) {
  piece_.clear();
  for (const char bracket : parsed_.open) piece_ += bracket == '[' ? "[" : R"({"":)";
  if (!piece_.empty()) piece_ += parsed_.is_after_comma ? "0," : "0 ";
  const size_t keys_before = std::ranges::count(parsed_.open, '{');
  const size_t tokens_before = piece_.empty() ? 0 : parsed_.open.size() + keys_before + 1;
  piece_.append(unparsed_, 0, cut.offset - (cut.is_after_comma ? 1 : 0));
  for (size_t depth = cut.open.size(); depth-- > 0;) piece_ += cut.open[depth] == '[' ? ']' : '}';

  TokenCollector collector{tokens_, fault_};
  const bool is_json = Json::sax_parse(piece_, &collector);
  const std::span<const JsonToken> tokens(tokens_.data(), collector.count);
  has_met_key_ = std::ranges::count(tokens, JsonToken::Kind::key, &JsonToken::kind) > 0;
  if (!is_json) return std::nullopt;
  if (tokens.size() < tokens_before + cut.open.size() || tokens[0].kind > JsonToken::Kind::object) {
    fault_ = "expected an array or an object";
    return std::nullopt;
  }
  return tokens.first(tokens.size() - cut.open.size()).subspan(tokens_before);
}

}  // namespace puzzlebench::sudoku
