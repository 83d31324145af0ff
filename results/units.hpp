// Quantities for people to read, to three significant digits.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "results/outcome.hpp"

namespace puzzlebench {

std::string format_figure(double value);      // 1.23, 12.3, 123, 1230
std::string format_factor(double ratio);      // 0.00123x, 1.23x, 1,230x
std::string format_duration(double time_ns);  // 812 ns, 1.20 ms
std::string format_rate(double per_second);   // 1.23 M/s
std::string format_bytes(uint64_t bytes);     // 4.00 MiB
std::string format_count(uint64_t count);     // 49,158, exactly

// "1 instance", "49,158 instances".
std::string format_count(uint64_t count, std::string_view noun);

// "97 verified, 3 wrong", with each part passed through `paint`.
std::string format_outcomes(const OutcomeCounts& counts,
                            const std::function<std::string(Outcome, std::string)>& paint);

}  // namespace puzzlebench
