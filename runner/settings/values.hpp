// The values that both manifests and the command line take. Bad ones throw InputError.
#pragma once

#include <chrono>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>

#include "runner/judge/question.hpp"

namespace puzzlebench {

// `what` names the value in the message.
uint64_t read_whole(std::string_view what, std::string_view text, uint64_t least,
                    uint64_t most = std::numeric_limits<uint64_t>::max());

std::chrono::nanoseconds read_duration(std::string_view text);  // 250ms, 1.5s, 2min
uint64_t read_bytes(std::string_view text);                     // 512MiB, 2GB

// The position of `text` among the choices.
size_t read_choice(std::string_view what, std::string_view text,
                   const std::vector<std::string_view>& choices);

const Puzzle& find_puzzle(std::string_view name);

// Without a name, the puzzle's only family.
const Family& choose_family(const Puzzle& puzzle, std::string_view name);

// A count stops at 2 unless there is a limit, which no other task takes.
Question make_question(const Puzzle& puzzle, std::string_view task, std::optional<uint64_t> limit);

}  // namespace puzzlebench
