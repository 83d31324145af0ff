#include "runner/supervise/watch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "core/base/spawn.hpp"
#include "results/units.hpp"
#include "runner/supervise/pace.hpp"

namespace puzzlebench {

using namespace std::chrono_literals;
using protocol::Reply;

Attempt Watch::until_over(Limits limits) {
  limits_ = limits;
  const auto interval = std::min(limits.look_interval, limits.time.value_or(1h) / 4);
  const auto turn_end = std::chrono::steady_clock::now() + turn_time;
  uint32_t seen = solo_ ? range_.begin : 0;
  TimeGauge time;
  TimeGauge turn;
  while (true) {
    if (const auto reply = worker_.receive(interval)) return concluded(*reply);
    if (!limits.memory_bytes && !limits.time) continue;
    const bool is_turn_over = std::chrono::steady_clock::now() > turn_end;
    if (is_turn_over) output_.control().wind_up = 1;
    const auto asleep_before = turn.asleep();
    worker_.look({&time, &turn}, memory_);
    seen_asleep_ = seen_asleep_.value_or(0ns) + turn.asleep() - asleep_before;
    const uint32_t now_at = progress();
    const bool is_still = std::exchange(seen, now_at) == now_at;
    // The memory is this instance's only if it was running at the last look too.
    if (is_over_memory_limit()) return out_of_memory(solo_ && is_still);
    if (!is_still) time = {};
    if (limits.time && time.used() > *limits.time) return out_of_time();
    if (!is_turn_over || !takes_turns_ || solo_ || has_overrun_ || is_still) continue;
    if (const auto end = first_unanswered(); end > range_.begin)
      return hand_over(*end, turn.used());
  }
}

uint32_t Watch::cursor() const {
  return std::clamp(output_.control().cursor.load(), range_.begin, range_.end - 1);
}

uint32_t Watch::status(uint32_t index) const {
  return std::atomic_ref(output_.claims()[index].status).load(std::memory_order_relaxed);
}

uint32_t Watch::progress() {
  if (output_.control().awaits_children != 0) return range_.end + 1;
  if (solo_) return cursor();
  uint32_t claims = 0;
  for (uint32_t i = range_.begin; i < range_.end; ++i) claims += status(i) != PB_UNSET ? 1 : 0;
  // A plugin that takes claims back must not put off its time limit for ever.
  return most_claims_ = std::max(most_claims_, claims);
}

std::optional<uint32_t> Watch::first_unanswered() const {
  for (uint32_t i = range_.begin; i < range_.end; ++i) {
    if (status(i) != PB_ANSWERED) return i;
  }
  return std::nullopt;
}

uint32_t Watch::suspect() const {
  return solo_ ? cursor() : first_unanswered().value_or(range_.end - 1);
}

bool Watch::is_over_memory_limit() const {
  return limits_.memory_bytes && memory_.peak_bytes() > *limits_.memory_bytes;
}

Attempt Watch::failed(Outcome outcome, std::string reason, uint32_t index, bool certain) const {
  const Range given{range_.begin, solo_ ? index + 1 : range_.end};
  return {.range = given,
          .peak_memory_bytes = memory_.peak_bytes(),
          .failure = {{outcome, std::move(reason), index, certain || given.size() == 1}}};
}

Attempt Watch::out_of_memory(bool certain) const {
  return failed(Outcome::memory, "it used more than " + format_bytes(*limits_.memory_bytes),
                suspect(), certain);
}

// Its time is a rough one, which the last piece puts right.
Attempt Watch::hand_over(uint32_t end, std::chrono::nanoseconds used) {
  worker_.set_paused(true);
  const auto used_ns = static_cast<uint64_t>(used.count());
  handed_over_ns_ += used_ns;
  most_claims_ = 0;
  return {.range = {std::exchange(range_.begin, end), end},
          .cost = {used_ns, used_ns, used_ns},
          .peak_memory_bytes = memory_.peak_bytes(),
          .keeps_worker = true,
          .goes_on = true};
}

Attempt Watch::out_of_time() {
  protocol::Control& control = output_.control();
  const bool left_a_process = control.awaits_children != 0;
  Attempt result =
      left_a_process
          ? failed(Outcome::crash, "it left a child process running", suspect(), false)
          : failed(Outcome::timeout, "no answer in " + format_duration(limits_.time->count()),
                   suspect(), solo_);
  result.cost.wall_ns = result.cost.time_ns = limits_.time->count();
  result.ran_out_of_time = true;
  if (left_a_process) return result;
  if (!result.failure->certain && !std::exchange(has_overrun_, true)) {
    worker_.set_paused(true);
    result.failure->is_paused = true;
    return result;
  }
  // A plugin that notices the stop flag in time is spared being started again.
  control.wind_up = 1;
  std::atomic_ref(control.stop).store(1);
  if (const auto reply = worker_.receive(20ms); reply && reply->kind == Reply::Kind::done) {
    memory_.note(reply->peak_memory_bytes);
    result.keeps_worker = reply->left_a_process == 0 && !is_over_memory_limit();
  }
  return result;
}

// A process that is left may be from an earlier instance, so then nothing is certain.
Attempt Watch::unanswered(uint32_t index, bool left_a_process) const {
  const std::string message = text_of(output_.control().message);
  const auto as = [&](Outcome outcome, const char* fallback) {
    Attempt result =
        failed(outcome, message.empty() ? fallback : message, index, solo_ && !left_a_process);
    result.keeps_worker =
        !left_a_process && (outcome == Outcome::refused || outcome == Outcome::wrong);
    return result;
  };
  switch (status(index)) {
    case PB_NOT_STARTED:
      throw InputError(message);
    case PB_UNSUPPORTED:
      return as(Outcome::refused, "the strategy cannot answer this instance");
    case PB_NO_MEMORY:
      return as(Outcome::memory, "the strategy ran out of memory");
    case PB_UNREADABLE:
      return as(Outcome::wrong, "the answer is unreadable");
    case PB_FAILED:
      return as(Outcome::crash, "the strategy reported a failure");
    default:
      return as(Outcome::crash, "it returned without setting the status PB_ANSWERED");
  }
}

Attempt Watch::concluded(const Reply& reply) {
  if (reply.kind != Reply::Kind::done) {
    return failed(Outcome::crash, "its process " + describe_wait_status(reply.wait_status),
                  suspect(), solo_);
  }
  range_.end = std::clamp(reply.end, range_.begin + 1, range_.end);
  memory_.note(reply.peak_memory_bytes);
  if (is_over_memory_limit()) return out_of_memory(false);
  const auto index = first_unanswered();
  Attempt result =
      index ? unanswered(*index, reply.left_a_process != 0)
            : Attempt{
                  .range = range_, .peak_memory_bytes = memory_.peak_bytes(), .keeps_worker = true};
  result.cost = cost_of(reply.times);
  return result;
}

Cost Watch::cost_of(const protocol::Times& times) {
  // The solver may have worked on while only the runner was suspended, so its CPU time stands.
  const uint64_t off_core_ns = times.wall_ns - std::min(times.cpu_ns, times.wall_ns);
  const uint64_t suspended_ns = std::min(
      off_core_ns, worker_.suspended_ns(times.started_ns, times.started_ns + times.wall_ns));
  suspended_ns_ = std::min(suspended_ns, times.idle_ns);
  uint64_t idle_ns = times.idle_ns - suspended_ns_;
  // The worker cannot tell how long threads and children that have ended waited for a core.
  // A look or two can miss a sleep, so a short request keeps the worker's figure.
  const bool is_long = std::chrono::nanoseconds(times.wall_ns) > 3 * limits_.look_interval;
  if (!times.is_exact && seen_asleep_ && is_long) {
    const auto most = *seen_asleep_ > 0ns ? *seen_asleep_ + 2 * limits_.look_interval : 0ns;
    idle_ns = std::min<uint64_t>(idle_ns, most.count());
  }
  const auto rest = [&](uint64_t total_ns) {
    return total_ns - std::min(total_ns, handed_over_ns_);
  };
  return {.wall_ns = rest(times.wall_ns - suspended_ns),
          .cpu_ns = rest(times.cpu_ns),
          .time_ns = rest(times.cpu_ns + idle_ns),
          .counters = output_.control().counters};
}

}  // namespace puzzlebench
