#include "results/gate/rounds.hpp"

#include <algorithm>
#include <cmath>

namespace puzzlebench {
namespace {

void play_round(PairedWork& work, Random& random, WindowTimes& times) {
  const size_t window = times.next_window();
  RoundTimes& times_ns = times[window];
  std::array order{Side::baseline, Side::candidate};
  random.shuffle(order);
  work.start_round(order);
  for (const Side side : order) times_ns[side].emplace_back();
  for (size_t slice = 0; slice < work.slices(window); ++slice) {
    random.shuffle(order);
    for (const Side side : order)
      times_ns[side].back().push_back(work.time_ns(side, window, slice));
  }
}

}  // namespace

Timing play_until_decided(PairedWork& work, Rule rule, Random& random) {
  constexpr double patience_ns = 120e9;  // Once all is covered, no later look is begun.
  const double risk = total_risk / static_cast<double>(looks.size() * rule.groups);
  const std::optional<double> first_ratio = work.first_pass_ratio();
  WindowTimes times(work.windows());
  Timing timing;
  for (const size_t rounds : looks) {
    while (times.rounds() < rounds) play_round(work, random, times);
    timing = times.weigh(rule.threshold, risk);
    const bool is_decided = timing.decision != Decision::inconclusive;
    if (times.covers_all()) {
      const bool has_interval = std::ldexp(risk, static_cast<int>(rounds)) >= 2;
      if (is_decided || (has_interval && work.spent_ns() > patience_ns)) break;
    } else if (is_decided && first_ratio &&
               (*first_ratio > 1 + rule.threshold) == (timing.decision == Decision::fail)) {
      break;
    }
  }
  return timing;
}

// The longer it has taken, the wider an interval will do.
Timing play_until_precise(PairedWork& work, Random& random) {
  constexpr size_t least_rounds = 9;
  constexpr std::array<std::pair<double, double>, 4> enough{
      {{0, 0.003}, {1e9, 0.005}, {1.7e9, 0.01}, {6e9, 0.02}}};
  constexpr double patience_ns = 30e9, first_pass_noise = 0.05;
  const std::optional<double> first_ratio = work.first_pass_ratio();
  WindowTimes times(work.windows());
  while (true) {
    play_round(work, random, times);
    const size_t rounds = times.rounds();
    if (rounds < least_rounds || rounds % 3 != 0) continue;
    Timing timing = times.weigh(0.02, total_risk);
    timing.decision = Decision::pass;
    const auto [ratio, lower, upper] = timing.ratio;
    // A large step is plain, and need not be known as finely.
    const double slack = std::min(std::abs(std::log(ratio)) / 10, 0.1);
    const bool is_borne_out =
        first_ratio && std::abs(*first_ratio / ratio - 1) < first_pass_noise + slack;
    if (!times.covers_all() && !is_borne_out) continue;
    const double half_width = (upper - lower) / 2 / ratio;
    const auto is_met = [&](auto limits) {
      return work.spent_ns() >= limits.first && half_width <= std::max(limits.second, slack);
    };
    if (std::ranges::any_of(enough, is_met) || work.spent_ns() > patience_ns ||
        rounds >= looks.back())
      return timing;
  }
}

}  // namespace puzzlebench
