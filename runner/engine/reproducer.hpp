// A failure leaves a folder under failures/ with all that is needed to see it again.
#pragma once

#include <filesystem>
#include <string>

#include "results/evidence.hpp"
#include "runner/judge/testimony.hpp"
#include "runner/plan/plan.hpp"

namespace puzzlebench {

inline constexpr auto failures_folder = "failures";
inline constexpr auto replay_file = "replay.yaml";  // Lists the failing strategy first.

struct Reproducer {
  const Corpus& corpus;
  const Entrant& entrant;
  const Claim& claim;
  Finding finding;
  std::string_view instance;
  std::string log;
};

// Returns the folder, relative to the run's. Throws InputError.
std::string write_reproducer(const std::filesystem::path& run_directory, const Reproducer& failure);

}  // namespace puzzlebench
