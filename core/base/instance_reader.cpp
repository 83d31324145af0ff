#include "core/base/instance_reader.hpp"

#include <limits>

#include "core/base/input_error.hpp"

namespace puzzlebench {
namespace {

constexpr size_t long_line_bytes = size_t{256} << 10;

// Long enough that a writer which is about to go on, or to close the pipe, does so in time.
constexpr std::chrono::milliseconds patience(500);

bool is_full(const InstanceList& list, ListLimits limits) {
  return list.size() >= limits.instances || list.text().size() >= limits.bytes;
}

bool is_surplus(const InstanceList& list, size_t index, ListLimits limits) {
  return index > 0 && (index >= limits.instances || list.offset(index) >= limits.bytes);
}

}  // namespace

InstanceReader::InstanceReader(InputFile file, std::unique_ptr<InstanceParser> parser)
    : parser_(std::move(parser)), lines_(std::move(file), parser_->max_line_bytes()) {
  if (parser_->keeps_tabs()) lines_.keep_tabs();
  if (parser_->keeps_spaces()) lines_.keep_spaces();
}

bool InstanceReader::read(InstanceList& out, ListLimits limits) {
  out.clear();
  while (surplus_taken_ < surplus_.size() && !is_full(out, limits)) {
    out.add_from(surplus_, surplus_taken_++);
  }
  try {
    if (!failure_ && surplus_taken_ == surplus_.size()) parse_into(out, limits);
  } catch (const LineError& error) {
    failure_ = std::make_exception_ptr(InputError(name(), error.line(), error.what()));
  } catch (const InputError&) {
    failure_ = std::current_exception();
  }
  set_aside_surplus(out, limits);
  if (out.empty() && failure_) std::rethrow_exception(failure_);
  return !out.empty();
}

void InstanceReader::parse_into(InstanceList& out, ListLimits limits) {
  while (!finished_ && wants_more(out, limits)) {
    if (take_plain_lines(out, limits)) continue;
    if (const auto line = lines_.next()) {
      parser_->take_line(*line, lines_.line_number(), out);
    } else if (offer_start_of_line(out)) {
      continue;
    } else if (!out.empty() && lines_.fill_would_wait()) {
      return;
    } else if (parser_->is_holding_back() && lines_.fill_would_wait(patience)) {
      parser_->stop_holding_back(out);
    } else if (!lines_.fill()) {
      finished_ = true;
      parser_->finish(out);
    }
  }
}

// What a file says of an instance must not depend on where a list ends. So a full list reads on
// while that may grow, until it has an instance too many.
bool InstanceReader::wants_more(const InstanceList& out, ListLimits limits) const {
  return !is_full(out, limits) ||
         (!is_surplus(out, out.size() - 1, limits) && parser_->may_add_to_last());
}

bool InstanceReader::offer_start_of_line(InstanceList& out) {
  if (lines_.ahead().size() < long_line_bytes) return false;
  std::string_view text = lines_.start_of_line();
  const size_t bytes = text.size();
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  if (text.empty() || !parser_->take_start_of_line(text, lines_.line_number() + 1, out))
    return false;
  lines_.skip(0, bytes);
  return true;
}

bool InstanceReader::take_plain_lines(InstanceList& out, ListLimits limits) {
  if (is_full(out, limits)) return false;
  const Lines taken =
      parser_->take_plain_lines(lines_.ahead().substr(0, limits.bytes - out.text().size()),
                                lines_.line_number() + 1, limits.instances - out.size(), out);
  lines_.skip(taken.count, taken.bytes);
  return taken.count > 0;
}

void InstanceReader::set_aside_surplus(InstanceList& out, ListLimits limits) {
  size_t kept = out.size();
  while (kept > 0 && is_surplus(out, kept - 1, limits)) --kept;
  if (kept == out.size()) return;
  surplus_.clear();
  surplus_taken_ = 0;
  for (size_t index = kept; index < out.size(); ++index) surplus_.add_from(out, index);
  out.keep_first(kept);
}

InstanceList read_all(std::string_view text, std::unique_ptr<InstanceParser> parser) {
  InstanceReader reader(InputFile::of_text(text, "text"), std::move(parser));
  constexpr size_t no_limit = std::numeric_limits<size_t>::max();
  InstanceList all;
  InstanceList none;
  reader.read(all, {no_limit, no_limit});
  reader.read(none, {no_limit, no_limit});  // Raises an error that follows the last instance.
  return all;
}

}  // namespace puzzlebench
