// What the conformance suite's small instances do not reach: big and narrow maps, batches that mix
// sizes, and the bytes around a slot. The plugins are loaded as a host loads them.
#include <dlfcn.h>
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>
#include <cstdlib>
#include <stdexcept>

#include "core/abi/plugin.h"
#include "core/puzzles/roads/tests/maps.hpp"
#include "core/simd/dispatch.hpp"

namespace puzzlebench::roads {
namespace {

constexpr char untouched = '!';

// Maps among roads that are not theirs, and slots with a byte between them that must stay.
struct Batch {
  explicit Batch(const std::vector<std::string>& maps) {
    for (const std::string& map : maps) {
      spans.push_back({static_cast<uint32_t>(input.size()), static_cast<uint32_t>(map.size())});
      input += map + '#';
      expected += reference_answer(map) + untouched;
    }
    input.append(PB_INPUT_PADDING - 1, '#');
    expected.append(PB_INPUT_PADDING - 1, untouched);
  }

  std::string input, expected;
  std::vector<pb_span> spans;
};

struct Outcome {
  std::string output;
  std::vector<pb_claim> claims;
  std::array<uint64_t, PB_MAX_COUNTERS> counters{};
};

const pb_plugin& load_plugin(std::string_view strategy) {
  const std::string path = fmt::format("{}/roads-{}.so", PLUGIN_DIR, strategy);
  void* const library = dlopen(path.c_str(), RTLD_NOW);
  if (library == nullptr) throw std::runtime_error(dlerror());
  return *reinterpret_cast<decltype(&pb_plugin_v1)>(dlsym(library, "pb_plugin_v1"))();
}

Outcome run_strategy(std::string_view strategy, const Batch& batch, uint32_t stop = 0) {
  const pb_plugin& plugin = load_plugin(strategy);
  const pb_config config{.struct_size = sizeof(pb_config), .witnesses = 1, .limit = 1};
  std::array<char, 200> message{};
  void* const solver = plugin.create(&config, message.data(), message.size());
  Outcome outcome{std::string(batch.input.size(), untouched),
                  std::vector<pb_claim>(batch.spans.size())};
  const uint32_t n = std::min<uint32_t>(batch.spans.size(), plugin.max_batch);
  for (size_t first = 0; first < batch.spans.size(); first += n) {
    const pb_batch call{.struct_size = sizeof(pb_batch),
                        .n = n,
                        .input = reinterpret_cast<const uint8_t*>(batch.input.data()),
                        .instances = &batch.spans[first],
                        .output = reinterpret_cast<uint8_t*>(outcome.output.data()),
                        .slots = &batch.spans[first],
                        .claims = &outcome.claims[first],
                        .counters = outcome.counters.data(),
                        .stop = &stop};
    plugin.run(solver, &call);
  }
  plugin.destroy(solver);
  return outcome;
}

void expect_right_answers(std::string_view strategy, const Batch& batch) {
  const Outcome outcome = run_strategy(strategy, batch);
  for (size_t index = 0; index < batch.spans.size(); ++index) {
    const pb_span span = batch.spans[index];
    const pb_claim claim = outcome.claims[index];
    ASSERT_TRUE(claim.status == PB_ANSWERED && claim.count == 1 && claim.witnesses == 1);
    ASSERT_TRUE(outcome.output.substr(span.offset, span.size) ==
                batch.expected.substr(span.offset, span.size))
        << strategy << " is wrong on map " << index;
  }
  EXPECT_TRUE(outcome.output == batch.expected) << strategy << " wrote outside a slot";
}

void expect_fast_strategies_right(const Batch& batch) {
  expect_right_answers("queue", batch);
  for (const SimdTarget target : supported_simd_targets()) {
    const std::string name(simd_name(target));
    SCOPED_TRACE(name);
    setenv("PUZZLEBENCH_SIMD", name.c_str(), 1);
    expect_right_answers("bitmask", batch);
  }
  unsetenv("PUZZLEBENCH_SIMD");
}

TEST(Strategies, MatchTheReferenceOnSmallAndEdgeMaps) {
  for (const char* family : {"small", "edge"}) {
    const Batch batch(generate_maps(family, 700));
    expect_right_answers("naive", batch);
    expect_fast_strategies_right(batch);
  }
}

TEST(Strategies, MatchTheReferenceOnEveryLayoutAndShape) {
  Random random(3);
  std::vector<std::string> maps;
  for (const char* family : sized_families) {
    for (const char* size : {"27x10", "31x32", "32x32", "31x33", "3x2000", "201x160", "1100x30"}) {
      const std::string map = generate_maps(family, 1, size)[0];
      maps.push_back(map);
      for (int turns = 0; turns < 3; ++turns) puzzle().shuffle(map, random, maps.emplace_back());
    }
  }
  expect_fast_strategies_right(Batch(maps));
}

TEST(Strategies, SolveALoneMapOfEveryWidthUpToAWord) {
  for (int width = 1; width <= 66; ++width) {
    expect_fast_strategies_right(
        Batch(generate_maps("percolation", 1, fmt::format("{}x3", width))));
  }
}

// With one length of foot, a chain comes along the top just as another leaps up and off the map.
// A sanitised build sees whether that one then reads beyond the margin.
TEST(Strategies, LetAChainOverrunTheEdgeOfAWideMap) {
  const auto row = [](size_t roads) {
    return std::string(roads, '#') + std::string(3000 - roads, '.') + '\n';
  };
  for (size_t foot = 1; foot <= 12; ++foot) {
    expect_fast_strategies_right(Batch({row(100) + row(1) + row(1) + row(1) + row(foot)}));
  }
}

TEST(Strategies, ClaimNothingOnceStopped) {
  const Batch batch({generate_maps("spiral", 1)[0], generate_maps("spiral", 1, "99x99")[0]});
  for (const char* strategy : {"naive", "queue", "bitmask"}) {
    EXPECT_THAT(run_strategy(strategy, batch, 1).claims,
                testing::Each(testing::Field(&pb_claim::status, PB_STOPPED)));
  }
}

TEST(Bitmask, LeavesASpiralToOneChain) {
  const Outcome outcome = run_strategy("bitmask", Batch(generate_maps("spiral", 1, "401x401")));
  const uint64_t sweeps = outcome.counters[0];
  const uint64_t chains = outcome.counters[1];
  EXPECT_EQ(sweeps, 2);
  EXPECT_EQ(chains, 1);
}

}  // namespace
}  // namespace puzzlebench::roads
