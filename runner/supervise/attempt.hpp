// One request to a worker, watched until it is done or has gone wrong.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "results/outcome.hpp"
#include "runner/supervise/worker_process.hpp"

namespace puzzlebench {

// Positions in a chunk, from begin to just before end.
struct Range {
  uint32_t begin, end;

  uint32_t size() const { return end - begin; }
};

struct Fault {
  Outcome outcome;
  std::string reason;
  uint32_t suspect;      // The likeliest instance.
  bool certain = false;  // It was the suspect, and the instances before it are answered.
};

struct Attempt {
  uint64_t wall_ns = 0, cpu_ns = 0, charged_ns = 0;  // Zero after a fault.
  uint64_t peak_memory_bytes = 0;
  bool worker_is_idle = false;  // And fit for another request.
  std::optional<Fault> fault;
};

// The time limit starts afresh whenever the worker shows progress: in a solo request when its
// cursor moves, and in a batch when another claim appears.
Attempt attempt(WorkerProcess& worker, const SharedInput& input, SharedOutput& output, Range range,
                bool solo, Limits limits);

}  // namespace puzzlebench
