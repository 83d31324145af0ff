#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>

#include "runner/strategy/strategy.hpp"
#include "runner/supervise/gauges.hpp"
#include "runner/supervise/shared_memory.hpp"

namespace puzzlebench {

// One running worker. Destroying it ends the worker and everything that the worker started.
class WorkerProcess {
 public:
  // Returns once the plugin is ready for `question`, or only loaded if that is null. Throws
  // InputError if the plugin cannot be loaded, declines, crashes or hangs on the way.
  WorkerProcess(const Strategy& strategy, const Question* question, const SharedInput& input,
                SharedOutput& output, Limits limits);

  void send(const protocol::Request& request);

  // Waits for a reply, and meanwhile keeps the log pipe from filling. Throws Halted.
  std::optional<protocol::Reply> receive(std::chrono::nanoseconds patience);

  // Notes in the gauges what the worker has used since the last look or request.
  void look(std::initializer_list<TimeGauge*> times, MemoryGauge& memory);

  // How much of that span of the steady clock passed while the runner was suspended.
  uint64_t suspended_ns(uint64_t from_ns, uint64_t to_ns) const;

  // Stops the solver's processes where they are, or lets them go on.
  bool is_runnable() const;
  void set_paused(bool paused);

  const protocol::Times& ready_times() const { return ready_times_; }
  const Description& description() const { return description_; }

  // The end of what the worker has printed since the last request.
  const std::string& log() const { return log_; }

 private:
  // The keeper, which exits when the socket closes, and is then reaped.
  struct Keeper {
    pid_t id = 0;
    Descriptor socket;
    ~Keeper();
  };

  void spawn(const Strategy& strategy, const Question* question, const SharedInput& input,
             const SharedOutput& output);
  std::optional<std::string> await_ready(const protocol::Control& control, Limits limits);
  void read_log();
  void note_wakeup();

  Descriptor log_pipe_;
  Keeper keeper_;
  std::string log_;
  Description description_;
  protocol::Times ready_times_{};
  std::chrono::steady_clock::time_point last_wakeup_ = std::chrono::steady_clock::now();
  std::chrono::nanoseconds unseen_{0};  // Since the last look, without suspensions.
  std::vector<std::pair<uint64_t, uint64_t>> suspensions_ns_;  // Since the last request.
};

// Loads the plugin in a worker of its own, to hear what it is; with a question, it is made ready
// too. Throws InputError.
Description describe(const Strategy& strategy, const Question* question = nullptr,
                     Limits limits = {});

// The C string in a field of Control, even if a plugin has left it unterminated.
std::string text_of(const protocol::Text& text);

}  // namespace puzzlebench
