#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/host/loaded_plugin.hpp"
#include "runner/worker/mapping.hpp"
#include "runner/worker/protocol.hpp"
#include "runner/worker/solver_clock.hpp"

namespace puzzlebench {

// Runs one plugin on the supervisor's requests, and clocks it.
class Host {
 public:
  Host(int input_descriptor, int output_descriptor);

  // Both throw std::runtime_error.
  void load(const std::string& path);
  void create(const SolverConfig& config);

  protocol::Reply serve(const protocol::Request& request);
  const protocol::Times& ready_times() const { return ready_times_; }
  protocol::Control& control() const { return *output_.at<protocol::Control>(0); }

 private:
  uint32_t run_solo(const pb_batch& batch, const protocol::Request& request, LapClock& laps) const;
  static void set_clock_running(void* host, int is_running);
  static int write_answer(void* host, const pb_span* slot, const char* text, size_t size);
  bool left_a_process(std::span<const pb_claim> claims) const;

  Mapping input_, output_;
  int output_descriptor_;
  uint8_t* slots_ = nullptr;  // Of the present request.
  pb_plugin plugin_{};
  std::optional<PluginSolver> solver_;
  uint32_t witnesses_ = 0;
  bool keeps_helper_processes_ = false;
  SolverClock clock_;
  std::optional<LapClock> laps_;
  protocol::Times ready_times_{};
};

}  // namespace puzzlebench
