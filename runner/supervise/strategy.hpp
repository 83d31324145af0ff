#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace puzzlebench {

// What a plugin says of itself.
struct Description {
  std::string name, version, family;
  std::vector<std::string> formats, tasks, counter_names;
  uint32_t max_batch = 1;
};

// A plugin, and how to run it.
struct Strategy {
  std::string name;
  std::filesystem::path plugin;
  std::vector<std::pair<std::string, std::string>> options;
  bool bundled = false;
  bool batches = true;  // If not, it gets one instance at a time even if its plugin takes more.
  Description description;
};

struct Limits {
  std::optional<std::chrono::nanoseconds> time;  // For one instance.
  std::optional<uint64_t> memory_bytes;          // For one worker, with the processes below it.
};

}  // namespace puzzlebench
