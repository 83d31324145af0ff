#include "runner/worker/host.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include "runner/worker/process_tree.hpp"

namespace puzzlebench {
namespace {

void put(protocol::Text& text, const char* value) {
  std::snprintf(text.data(), text.size(), "%s", value != nullptr ? value : "");
}

void put_list(protocol::Text& text, const char* const* items) {
  std::string lines;
  for (; items != nullptr && *items != nullptr; ++items) lines.append(*items).push_back('\n');
  put(text, lines.c_str());
}

// Tells the worker above us, if there is one, that its solver's answers may be those of a bundled
// strategy. Then names our own Control to any worker below us.
void announce_to_workers(int output_descriptor) {
  constexpr auto variable = "PUZZLEBENCH_WORKER";
  if (const char* const above = std::getenv(variable)) {
    std::fstream(above, std::ios::in | std::ios::out).put(1);
  }
  const std::string own =
      "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(output_descriptor);
  setenv(variable, own.c_str(), 1);
}

}  // namespace

Host::Host(int input_descriptor, int output_descriptor)
    : input_(input_descriptor, PROT_READ),
      output_(output_descriptor, PROT_READ | PROT_WRITE),
      output_descriptor_(output_descriptor) {
  output_.cover(sizeof(protocol::Control));
  prctl(PR_SET_CHILD_SUBREAPER, 1);  // So that a solver's orphans are seen as our children.
  announce_to_workers(output_descriptor);
}

void Host::load(const std::string& path) {
  clock_.start(false, true);
  plugin_ = load_plugin(path);
  control().max_batch = plugin_.max_batch;
  put(control().name, plugin_.name);
  put(control().version, plugin_.version);
  put(control().family, plugin_.family);
  put_list(control().formats, plugin_.formats);
  put_list(control().tasks, plugin_.tasks);
  put_list(control().counter_names, plugin_.counter_names);
}

void Host::create(const SolverConfig& config) {
  solver_.emplace(plugin_, config);
  witnesses_ = config.witnesses;
  clock_.stop();
  keeps_helper_processes_ = has_running_children();
  ready_times_ = clock_.read();
}

protocol::Reply Host::serve(const protocol::Request& request) {
  input_.cover(request.input_bytes);
  output_.cover(request.output_bytes);
  pb_batch batch = protocol::make_batch(input_.at<uint8_t>(0), output_.at<uint8_t>(0), {request.n});
  if (request.is_command != 0) {
    batch.set_clock_running = set_clock_running;
    batch.note_ended = [](void* host, int id) { static_cast<Host*>(host)->clock_.note_ended(id); };
  }
  batch.write_answer = write_answer;
  batch.host = this;
  slots_ = batch.output;

  // An answer from an earlier call must not pass for a new one.
  const pb_span last = batch.slots[request.end - 1];
  const size_t begin = batch.slots[request.begin].offset;
  std::memset(batch.output + begin, 0, last.offset + size_t{witnesses_} * last.size - begin);

  keeps_helper_processes_ |= request.stays_alive != 0;
  uint32_t end = request.end;
  if (request.solo != 0) {
    laps_.emplace(control().latencies_ns.data(), request.begin);
  } else {
    laps_.reset();
  }
  const uint32_t first_timed = request.begin + request.run_up;
  if (request.run_up > 0) {
    // Calls of the same size take the same paths through the solver.
    const uint32_t size = request.end - first_timed;
    for (uint32_t first = request.begin; first < first_timed; first += size)
      solver_->run(batch, first, std::min(size, first_timed - first));
    control().counters = {};
  }
  clock_.start(request.is_command != 0, keeps_helper_processes_);
  if (laps_) {
    end = run_solo(batch, request, *laps_);
  } else {
    solver_->run(batch, first_timed, request.end - first_timed);
  }
  clock_.stop();
  const bool lingering = left_a_process({batch.claims + request.begin, batch.claims + end});
  const protocol::Times times = clock_.read();
  if (laps_) laps_->finish(times);
  return {.kind = protocol::Reply::Kind::done,
          .end = end,
          .left_a_process = lingering ? 1U : 0U,
          .times = times,
          .peak_memory_bytes = SolverClock::peak_memory_bytes()};
}

uint32_t Host::run_solo(const pb_batch& batch, const protocol::Request& request,
                        LapClock& laps) const {
  protocol::Control& shared = control();
  laps.start();
  for (uint32_t i = request.begin; i < request.end; ++i) {
    shared.cursor.store(i, std::memory_order_release);
    solver_->run(batch, i, 1);
    laps.lap();
    const bool winds_up = shared.wind_up.load(std::memory_order_relaxed) != 0;
    if (batch.claims[i].status != PB_ANSWERED || winds_up) return i + 1;
  }
  return request.end;
}

void Host::set_clock_running(void* host, int is_running) {
  Host& self = *static_cast<Host*>(host);
  is_running != 0 ? self.clock_.resume() : self.clock_.pause();
  if (self.laps_) is_running != 0 ? self.laps_->resume() : self.laps_->pause();
}

int Host::write_answer(void* host, const pb_span* slot, const char* text, size_t size) {
  const Host& self = *static_cast<const Host*>(host);
  uint8_t* const place = self.slots_ + slot->offset;
  if (size < slot->size) {
    *std::copy_n(text, size, place) = '\0';
    return 1;
  }
  const protocol::LongAnswer note{.size = size};
  if (size > PB_MAX_ANSWER_BYTES || slot->size < sizeof note) return 0;
  std::memcpy(place, &note, sizeof note);
  const ssize_t written =
      pwrite(self.output_descriptor_, text, size, protocol::LongAnswer::offset_for(*slot));
  return written == static_cast<ssize_t>(size) ? 1 : 0;
}

// After right answers, a child may take as long to end as the supervisor allows.
bool Host::left_a_process(std::span<const pb_claim> claims) const {
  if (keeps_helper_processes_ || !has_running_children()) return false;
  const auto is_answered = [](const pb_claim& claim) { return claim.status == PB_ANSWERED; };
  if (!std::ranges::all_of(claims, is_answered)) return true;
  control().awaits_children = 1;
  while (TEMP_FAILURE_RETRY(wait(nullptr)) > 0) {
  }
  return false;
}

}  // namespace puzzlebench
