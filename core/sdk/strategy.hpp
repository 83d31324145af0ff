// Turns a C++ class into a plugin:
//
//   struct Mine {
//     static constexpr sdk::About about{.name = "mine", .family = "mine", .formats = {"sudoku/1"}};
//     void solve(sdk::Job& job);
//   };
//   PB_EXPORT_STRATEGY(Mine)
//
// One object serves many instances, so it can keep its buffers. Its constructor may take the
// pb_config. A solver that wants many instances at once has solve_batch(const pb_batch&) instead.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <limits>
#include <new>
#include <span>
#include <string_view>
#include <type_traits>

#include "core/abi/plugin.h"

namespace puzzlebench::sdk {

// The lists end at their first null entry, so each keeps its last place free.
struct About {
  const char* name;
  const char* family;
  std::array<const char*, 4> formats;
  std::array<const char*, 8> tasks = {"solve", "count"};
  std::array<const char*, PB_MAX_COUNTERS + 1> counters = {};
  const char* version = "1";
};

// One instance of a batch, and the claim that is being made about it.
class Job {
 public:
  Job(const pb_batch& batch, uint32_t index, uint64_t limit, uint32_t wanted_witnesses)
      : batch_(batch), index_(index), limit_(limit), wanted_witnesses_(wanted_witnesses) {}

  std::string_view instance() const {
    const pb_span span = batch_.instances[index_];
    return {reinterpret_cast<const char*>(batch_.input) + span.offset, span.size};
  }

  uint64_t limit() const { return limit_; }
  uint64_t solutions() const { return claim_.count; }
  bool wants_witness() const { return claim_.witnesses < wanted_witnesses_; }
  bool stop_requested() const { return *batch_.stop != 0; }

  // Whether searching on is pointless: the limit is reached, or time is up.
  bool done() const { return claim_.count >= limit_ || stop_requested(); }

  // Counts a new solution. Returns where to write it, or an empty span when the host has enough.
  std::span<char> add_solution() {
    add_unwritten_solutions(1);
    if (!wants_witness()) return {};
    const pb_span slot = batch_.slots[index_];
    const size_t offset = slot.offset + size_t{claim_.witnesses++} * slot.size;
    return {reinterpret_cast<char*>(batch_.output) + offset, slot.size};
  }

  // For a puzzle from outside, whose answers are text of any length.
  void add_solution(std::string_view text) {
    add_solution();
    const pb_span* const slot = &batch_.slots[index_];
    if (batch_.write_answer == nullptr ||
        batch_.write_answer(batch_.host, slot, text.data(), text.size()) == 0) {
      give_up(PB_UNREADABLE, "its answer is too long");
    }
  }

  void add_unwritten_solutions(uint64_t count) {
    claim_.count += std::min(count, limit_ - claim_.count);
  }

  // `counter` is a position in About::counters.
  void add_to_counter(size_t counter, uint64_t amount) const { batch_.counters[counter] += amount; }

  // Withdraws the claim. The status is PB_UNSUPPORTED for an honest "I cannot".
  void give_up(uint32_t status, const char* why) {
    claim_.status = status;
    std::snprintf(batch_.message, batch_.message_size, "%s", why);
  }

  // Hands the claim to the host. A search that may have been cut short claims nothing.
  void publish() {
    const bool cut_short = claim_.count < limit_ && stop_requested();
    if (claim_.status == PB_UNSET) claim_.status = cut_short ? PB_STOPPED : PB_ANSWERED;
    batch_.claims[index_] = claim_;
  }

 private:
  const pb_batch& batch_;
  uint32_t index_;
  uint64_t limit_;
  uint32_t wanted_witnesses_;
  pb_claim claim_{};
};

template <class Solver>
class Adapter {
 public:
  static const pb_plugin* descriptor() {
    static constexpr pb_plugin plugin{
        .struct_size = sizeof(pb_plugin),
        .max_batch = takes_batches ? std::numeric_limits<uint32_t>::max() : 1,
        .name = Solver::about.name,
        .version = Solver::about.version,
        .family = Solver::about.family,
        .formats = Solver::about.formats.data(),
        .tasks = Solver::about.tasks.data(),
        .counter_names = Solver::about.counters.data(),
        .create = create,
        .run = run,
        .destroy = destroy};
    return &plugin;
  }

 private:
  static constexpr bool takes_batches =
      requires(Solver solver, pb_batch batch) { solver.solve_batch(batch); };

  explicit Adapter(const pb_config& config)
      : solver_(make_solver(config)), limit_(config.limit), witnesses_(config.witnesses) {}

  static Solver make_solver(const pb_config& config) {
    if constexpr (std::is_constructible_v<Solver, const pb_config&>) {
      return Solver(config);
    } else {
      return Solver();
    }
  }

  static void* create(const pb_config* config, char* error, size_t error_size) {
    try {
      return new Adapter(*config);
    } catch (const std::exception& failure) {
      std::snprintf(error, error_size, "%s", failure.what());
      return nullptr;
    }
  }

  // An exception from a batch is charged to its first instance, until the host narrows it down.
  static void run(void* self, const pb_batch* batch) noexcept {
    auto& adapter = *static_cast<Adapter*>(self);
    Job first(*batch, 0, adapter.limit_, adapter.witnesses_);
    try {
      if constexpr (takes_batches) {
        adapter.solver_.solve_batch(*batch);
        return;
      } else {
        adapter.solver_.solve(first);
      }
    } catch (const std::bad_alloc&) {
      first.give_up(PB_NO_MEMORY, "an allocation failed");
    } catch (const std::exception& failure) {
      first.give_up(PB_FAILED, failure.what());
    }
    first.publish();
  }

  static void destroy(void* self) { delete static_cast<Adapter*>(self); }

  Solver solver_;
  uint64_t limit_;
  uint32_t witnesses_;
};

}  // namespace puzzlebench::sdk

#define PB_EXPORT_STRATEGY(Solver) \
  const pb_plugin* pb_plugin_v1() { return puzzlebench::sdk::Adapter<Solver>::descriptor(); }
