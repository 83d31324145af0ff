#pragma once

namespace puzzlebench::roads {

// Positions in the strategy's list of counters.
enum BitmaskCounter { sweep_counter, chain_counter, lane_sweep_counter };

}  // namespace puzzlebench::roads
