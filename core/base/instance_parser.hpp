#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "core/base/instance_list.hpp"

namespace puzzlebench {

// The most cells that a board or map may have.
inline constexpr uint64_t max_cells = 100'000'000;

// What a user says of a file where its content leaves doubt, as typed. Empty for nothing.
struct ReadingOptions {
  std::string symbols;  // What they mean.
  std::string box;      // The shape of a grid's boxes.

  bool empty() const { return symbols.empty() && box.empty(); }
  bool operator==(const ReadingOptions&) const = default;
};

// Writes a witness in a file's own symbols. Empty if those are the canonical ones.
using Spelling = std::function<std::string(std::string_view witness)>;

struct Lines {
  size_t count = 0, bytes = 0;
};

// Turns the lines of one file into canonical instances. It is pushed lines, rather than pulling
// them, so that a caller on a pipe can answer what has arrived without waiting for more.
// Malformed input throws LineError. `out` may be another list at each call.
class InstanceParser {
 public:
  virtual ~InstanceParser() = default;

  // A longer line is refused before it has been read whole.
  virtual size_t max_line_bytes() const = 0;

  // Whether tabs at the ends of a line mean something, and so are left on it.
  virtual bool keeps_tabs() const { return false; }
  virtual bool keeps_spaces() const { return false; }  // And tabs.

  // Takes each line, blank ones too, without its line end and outer spaces and tabs; it holds no
  // NUL. Adds an instance as soon as it is certainly complete.
  virtual void take_line(std::string_view line, uint64_t number, InstanceList& out) = 0;

  // A shortcut for files of very many lines. `text` starts at line `number` and may end in
  // mid-line. Takes whole lines, with up to `most` instances, for as long as they are plain.
  virtual Lines take_plain_lines(std::string_view /*text*/, uint64_t /*number*/, size_t /*most*/,
                                 InstanceList& /*out*/) {
    return {};
  }

  // Offers what has come of a long line. If it is taken, the next call of this or of take_line()
  // goes on from there.
  virtual bool take_start_of_line(std::string_view /*text*/, uint64_t /*number*/,
                                  InstanceList& /*out*/) {
    return false;
  }

  // Whether lines to come may say more of the last instance. They are then read into the same
  // list, unless that means waiting for them.
  virtual bool may_add_to_last() const { return false; }

  // Whether it has whole instances, but would like to see more lines first. If those are slow to
  // come, it is told to stop.
  virtual bool is_holding_back() const { return false; }
  virtual void stop_holding_back(InstanceList& /*out*/) {}

  // The file has ended.
  virtual void finish(InstanceList& out) = 0;

  // It is known once there is an instance.
  virtual Spelling spelling() const { return {}; }
};

}  // namespace puzzlebench
