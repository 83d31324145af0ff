#include "runner/micro/flags.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <cstdlib>
#include <span>

#include "core/base/input_error.hpp"
#include "core/base/numbers.hpp"
#include "runner/cli/commands.hpp"
#include "runner/cli/terminal.hpp"

namespace puzzlebench {
namespace {

// The library reserves memory for all of them at once.
constexpr uint64_t max_repetitions = 100'000;

// As the library reads it: the last flag, or else the environment.
std::string flag_value(std::span<char* const> flags, std::string_view prefix,
                       const char* variable) {
  const char* const inherited = std::getenv(variable);
  std::string value = inherited != nullptr ? inherited : "";
  for (const std::string_view flag : flags) {
    if (flag.starts_with(prefix)) value = flag.substr(prefix.size());
  }
  return value;
}

void check_repetitions(const std::string& typed) {
  const uint64_t repetitions = parse_whole(typed).value_or(0);
  if (typed.empty() || (repetitions >= 1 && repetitions <= max_repetitions)) return;
  throw InputError(fmt::format("--benchmark_repetitions must be from 1 to {}, not {}",
                               max_repetitions, quote(typed)));
}

// The library calls this for a flag with a bad value, and would then exit with status 0.
void refuse_flags() {
  say("a --benchmark_ flag has a bad value (see puzzlebench micro --help)");
  std::exit(exit_bad_input);
}

}  // namespace

MicroFlags read_flags(int count, char** words) {
  std::vector<char*> typed(words, words + count);
  check_repetitions(flag_value(typed, "--benchmark_repetitions=", "BENCHMARK_REPETITIONS"));
  MicroFlags flags{
      .format = flag_value(typed, "--benchmark_format=", "BENCHMARK_FORMAT"),
      .out = flag_value(typed, "--benchmark_out=", "BENCHMARK_OUT"),
      .out_format = flag_value(typed, "--benchmark_out_format=", "BENCHMARK_OUT_FORMAT")};

  // It takes a second reporter only with a file to open.
  std::string no_file = "--benchmark_out=/dev/null";
  if (!flags.out.empty()) typed.push_back(no_file.data());
  count = static_cast<int>(typed.size());
  typed.push_back(nullptr);
  benchmark::Initialize(&count, typed.data(), refuse_flags);
  if (count < 2) throw InputError("this program is started by `puzzlebench micro`");
  if (count > 2) {
    throw InputError(
        fmt::format("{} is not a flag of Google Benchmark, or has a bad value (see "
                    "puzzlebench micro --help)",
                    quote(typed[2])));
  }
  flags.manifest = typed[1];
  return flags;
}

}  // namespace puzzlebench
