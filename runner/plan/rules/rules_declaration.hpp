// A puzzle from outside, as a manifest's `puzzles` declares it. Bad ones throw InputError.
#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "runner/strategy/declaration.hpp"

namespace puzzlebench {

inline constexpr std::string_view answer_placeholder = "answer";

struct RulesDeclaration {
  PlacedText name;
  std::filesystem::path folder;  // Where the rules run.
  std::string python;            // A file in that folder. Optional if there is a `check`.
  std::vector<std::string> interpreter{"python3"};
  std::vector<std::string> check;  // A program that takes the place of the file's check().
  std::string records = "lines";   // What an instance is: "lines", "blocks" or "files".
  std::string answers;             // The same for an answer, where there are many.
  std::vector<std::string> no_solution;
  PlacedText reference;  // A strategy; none if its text is empty.
  std::string easiest;

  // For one call of the rules.
  std::chrono::nanoseconds time_limit = std::chrono::seconds(10);
  uint64_t memory_limit_bytes = uint64_t{4} << 30;

  static RulesDeclaration read(PlacedText name, const YamlNode& node,
                               const std::filesystem::path& manifest_folder);

  // For a manifest in `new_folder`, which finds the rules even after both have moved.
  void write(YAML::Emitter& out, const std::filesystem::path& new_folder) const;

  // Those of its words that are files, as seen from its folder.
  std::vector<std::filesystem::path> own_files() const;
};

}  // namespace puzzlebench
