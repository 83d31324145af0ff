// What the supervisor and a worker share: two regions of memory, and a socket for short messages.
//
//   input  (read-only to the worker)   instances[n] | slots[n] | text | padding
//   output                             Control | claims[n] | witnesses | padding
//
// A worker is started as
//   puzzlebench-worker SOCKET INPUT OUTPUT PLUGIN [FORMAT TASK LIMIT WITNESSES [KEY VALUE]...]
// and sends `ready` or `load_failed`. Without a format it only describes the plugin. It answers
// each Request with `done`. However it ends, its keeper then sends `ended`.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "core/abi/plugin.h"

namespace puzzlebench::protocol {

inline constexpr uint32_t max_instances = 4096;

using Text = std::array<char, 1024>;  // A C string. Lists have a newline after each item.

struct Control {
  // Set by a worker that the solver has started, as a command does that calls `puzzlebench solve`.
  // That worker may be of another release, so this stays first.
  uint32_t ran_our_solver;
  std::atomic<uint32_t> cursor;   // In a solo request, the instance being solved.
  std::atomic<uint32_t> wind_up;  // Ends a solo request once the present instance is answered.
  std::atomic<uint32_t> awaits_children;  // All is answered, but a child of the solver lives on.
  uint32_t stop;  // Written through std::atomic_ref; plugins read it as volatile.
  std::array<uint64_t, PB_MAX_COUNTERS> counters;
  Text message;

  uint32_t max_batch;
  Text name, version, family, formats, tasks, counter_names;
  std::array<float, max_instances> latencies_ns;  // By position, after a solo request.
};

// A free answer that its slot cannot hold lies far past the mapped part of the output, which is a
// sparse file, and the slot has this in its place.
struct LongAnswer {
  std::array<char, 8> mark{'\0', 'l', 'o', 'n', 'g'};
  uint64_t size = 0;

  static constexpr int64_t offset_for(pb_span slot) {
    return (int64_t{1} << 40) + int64_t{slot.offset} * PB_MAX_ANSWER_BYTES;
  }
};

// Where things lie for a chunk of n instances.
struct Layout {
  size_t n;

  constexpr size_t slots() const { return n * sizeof(pb_span); }
  constexpr size_t text() const { return 2 * n * sizeof(pb_span); }

  static constexpr size_t claims() { return sizeof(Control); }
  constexpr size_t witnesses() const { return claims() + n * sizeof(pb_claim); }
};

// A whole chunk, as a plugin sees it.
inline pb_batch make_batch(const uint8_t* input, uint8_t* output, Layout layout) {
  auto& control = *reinterpret_cast<Control*>(output);
  return {.struct_size = sizeof(pb_batch),
          .n = static_cast<uint32_t>(layout.n),
          .input = input + layout.text(),
          .instances = reinterpret_cast<const pb_span*>(input),
          .output = output + layout.witnesses(),
          .slots = reinterpret_cast<const pb_span*>(input + layout.slots()),
          .claims = reinterpret_cast<pb_claim*>(output + Layout::claims()),
          .counters = control.counters.data(),
          .stop = &control.stop,
          .message = control.message.data(),
          .message_size = control.message.size()};
}

struct Request {
  uint64_t input_bytes, output_bytes;  // The regions' sizes, which only grow.
  uint32_t n;
  uint32_t begin, end;
  uint32_t solo;         // One instance to a call, stopping after the first that is not answered.
  uint32_t is_command;   // The plugin only feeds a program, which is the solver.
  uint32_t stays_alive;  // That program lives on after the request.
  uint32_t run_up;       // So many instances at the start of a batch are solved first, untimed.
};

// See solver_clock.hpp.
struct Times {
  uint64_t started_ns;  // By the steady clock, which all processes share.
  uint64_t wall_ns, cpu_ns;
  uint64_t idle_ns;  // Asleep or blocked.
  bool is_exact;     // If not, some of that may be time for which a thread or child had no core.
};

struct Reply {
  enum class Kind : uint32_t { ready, load_failed, done, ended };

  Kind kind;
  int32_t wait_status;      // For `ended`.
  uint32_t end;             // The position after the last instance that the solver was given.
  uint32_t left_a_process;  // It gave up on an instance, and has a child still.
  Times times;              // For `ready`, those of loading and creating the solver.
  uint64_t peak_memory_bytes;
};

}  // namespace puzzlebench::protocol
