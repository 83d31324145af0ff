// Says "no solution" at once, so that all the time measured around it is the harness's.
#include "core/sdk/strategy.hpp"

namespace {

struct Idle {
  static constexpr puzzlebench::sdk::About about{
      .name = "idle", .family = "idle", .formats = {"*"}};

  void solve(puzzlebench::sdk::Job& /*job*/) {}
};

}  // namespace

PB_EXPORT_STRATEGY(Idle)
