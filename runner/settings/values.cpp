#include "runner/settings/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "core/abi/plugin.h"
#include "core/base/input_error.hpp"
#include "core/base/numbers.hpp"

namespace puzzlebench {
namespace {

struct Unit {
  std::string_view name;
  double size;
};

std::optional<double> parse_quantity(std::string_view text, std::initializer_list<Unit> units) {
  const size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const auto number = parse_real(text.substr(0, digits));
  text.remove_prefix(digits);
  if (text.starts_with(' ')) text.remove_prefix(1);
  const auto* const unit = std::ranges::find(units, text, &Unit::name);
  if (!number || unit == units.end()) return std::nullopt;
  return std::round(*number * unit->size);
}

}  // namespace

uint64_t read_whole(std::string_view what, std::string_view text, uint64_t least, uint64_t most) {
  const auto value = parse_whole(text);
  if (!value || *value < least || *value > most) {
    throw InputError(fmt::format("{} must be a whole number from {} to {}, not {}", what, least,
                                 most, quote(text)));
  }
  return *value;
}

std::chrono::nanoseconds read_duration(std::string_view text) {
  const auto time_ns =
      parse_quantity(text, {{"ms", 1e6}, {"s", 1e9}, {"m", 60e9}, {"min", 60e9}, {"h", 3600e9}});
  if (!time_ns || *time_ns < 1e6 || *time_ns > 1000 * 3600e9) {
    throw InputError(fmt::format(
        "{} is not a time from 1ms to 1000h; write one like 250ms, 1.5s, 2min or 1h", quote(text)));
  }
  return std::chrono::nanoseconds(static_cast<int64_t>(*time_ns));
}

uint64_t read_bytes(std::string_view text) {
  const auto bytes = parse_quantity(text, {{"KiB", 0x1p10},
                                           {"MiB", 0x1p20},
                                           {"GiB", 0x1p30},
                                           {"TiB", 0x1p40},
                                           {"KB", 1e3},
                                           {"MB", 1e6},
                                           {"GB", 1e9},
                                           {"TB", 1e12}});
  if (!bytes || *bytes < 16 * 0x1p20 || *bytes > 1000 * 0x1p40) {
    throw InputError(fmt::format(
        "{} is not a memory size from 16MiB to 1000TiB; write one like 512MiB, 2GiB or 4GB",
        quote(text)));
  }
  return static_cast<uint64_t>(*bytes);
}

size_t read_choice(std::string_view what, std::string_view text,
                   const std::vector<std::string_view>& choices) {
  const auto found = std::ranges::find(choices, text);
  if (found == choices.end()) throw InputError(unknown_name(what, text, choices));
  return found - choices.begin();
}

const Puzzle& find_puzzle(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Puzzle* puzzle : all_puzzles()) names.push_back(puzzle->facts().name);
  return *all_puzzles()[read_choice("puzzle", name, names)];
}

const Family& choose_family(const Puzzle& puzzle, std::string_view name) {
  const std::vector<Family>& families = puzzle.families();
  if (families.empty()) {
    throw InputError(
        fmt::format("the rules of {} have no function generate()", quote(puzzle.facts().name)));
  }
  if (!name.empty()) return find_family(families, name);
  if (families.size() == 1) return families.front();
  std::string names;
  for (const Family& family : families) names.append(names.empty() ? "" : ", ").append(family.name);
  throw InputError("a family is required; choose from " + names);
}

Question make_question(const Puzzle& puzzle, std::string_view task, std::optional<uint64_t> limit) {
  read_choice(fmt::format("{} task", puzzle.facts().name), task, puzzle.facts().tasks);
  Question question{
      .puzzle = &puzzle, .task = std::string(task), .analysis = puzzle.analysis(task)};
  if (question.counts()) {
    question.limit = limit.value_or(2);
    question.witnesses = std::min<uint64_t>(question.limit, PB_MAX_WITNESSES);
  } else if (limit) {
    throw InputError(fmt::format("a limit is for the task count, not for {}", task));
  }
  return question;
}

}  // namespace puzzlebench
