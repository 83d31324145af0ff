// Road networks, each drawn on an empty canvas of any size in time proportional to its area.
#pragma once

#include "core/base/random.hpp"
#include "core/puzzles/roads/referee/canvas.hpp"

namespace puzzlebench::roads {

// A depth-first maze with a few more walls opened: long, winding dead ends.
void draw_braid(Canvas& canvas, Random& random);

// Each tile is a road with probability `density`.
void draw_percolation(Canvas& canvas, Random& random, double density);

// A grid of streets with short, branching culs-de-sac.
void draw_city(Canvas& canvas, Random& random);

// One dead end that winds inwards from a loop in the corner. It uses no randomness.
void draw_spiral(Canvas& canvas, Random& random);

// Long teeth that hang from the top row, with a loop in the corner.
void draw_comb(Canvas& canvas, Random& random);

}  // namespace puzzlebench::roads
