#include "core/puzzles/roads/referee/layouts.hpp"

#include <limits>
#include <vector>

namespace puzzlebench::roads {
namespace {

constexpr int rooms_per_braid_loop = 1000;
constexpr int shortest_block = 6, longest_block = 16;
constexpr int shortest_cul_de_sac = 2, longest_cul_de_sac = 7;

// The rooms of the maze are the tiles whose coordinates are both even.
void draw_perfect_maze(Canvas& canvas, Random& random) {
  std::vector<Point> trail{{0, 0}};
  canvas.set(trail.back(), road);
  while (!trail.empty()) {
    const Point room = trail.back();
    std::array<Point, clockwise.size()> exits{};
    size_t exit_count = 0;
    for (const Point step : clockwise) {
      if (canvas.is_empty(room + step * 2)) exits[exit_count++] = step;
    }
    if (exit_count == 0) {
      trail.pop_back();
      continue;
    }
    const Point step = exits[random.below(exit_count)];
    canvas.pave_line(room + step, step, 2);
    trail.push_back(room + step * 2);
  }
}

void draw_corner_loop(Canvas& canvas) {
  canvas.pave_line({0, 0}, east, 2);
  canvas.pave_line({0, 1}, east, 2);
}

// Streets that run the way of `along`: one at each edge, and others a block apart.
void draw_streets(Canvas& canvas, Random& random, Point along) {
  const Point across{along.y, along.x};
  const int length = along.x != 0 ? canvas.width() : canvas.height();
  const int far_edge = (along.x != 0 ? canvas.height() : canvas.width()) - 1;
  int street = 0;
  do {
    canvas.pave_line(across * street, along, length);
    street += random.between(shortest_block, longest_block);
  } while (street + shortest_block <= far_edge);
  canvas.pave_line(across * far_edge, along, length);
}

}  // namespace

void draw_braid(Canvas& canvas, Random& random) {
  draw_perfect_maze(canvas, random);
  const int columns = (canvas.width() + 1) / 2;
  const int rows = (canvas.height() + 1) / 2;
  int loops = 2 + columns * rows / rooms_per_braid_loop;
  // About half of the tries meet a wall, but a tiny maze may have none left.
  for (int tries = 32 * loops; tries > 0 && loops > 0; --tries) {
    const Point room = Point{random.between(0, columns - 1), random.between(0, rows - 1)} * 2;
    const Point step = random.chance(0.5) ? east : south;
    if (canvas.is_empty(room + step) && canvas.is_road(room + step * 2)) {
      canvas.set(room + step, road);
      --loops;
    }
  }
}

void draw_percolation(Canvas& canvas, Random& random, double density) {
  for (int y = 0; y < canvas.height(); ++y) {
    for (int x = 0; x < canvas.width(); ++x) {
      canvas.set({x, y}, random.chance(density) ? road : empty);
    }
  }
}

void draw_city(Canvas& canvas, Random& random) {
  draw_streets(canvas, random, east);
  draw_streets(canvas, random, south);
  for (int tries = canvas.width() * canvas.height() / 2; tries > 0; --tries) {
    const Point mouth = canvas.random_tile(random);
    if (!canvas.is_road(mouth)) continue;
    const Point step = clockwise[random.below(clockwise.size())];
    canvas.pave_dead_end(mouth, step, random.between(shortest_cul_de_sac, longest_cul_de_sac));
  }
}

void draw_spiral(Canvas& canvas, Random& /*random*/) {
  draw_corner_loop(canvas);
  Point tip{1, 0};
  for (size_t turns = 0;; ++turns) {
    const Point step = clockwise[turns % clockwise.size()];
    const int length = canvas.pave_dead_end(tip, step, std::numeric_limits<int>::max());
    if (length == 0) return;
    tip = tip + step * length;
  }
}

void draw_comb(Canvas& canvas, Random& random) {
  draw_corner_loop(canvas);
  canvas.pave_line({0, 0}, east, canvas.width());
  for (int x = 3; x < canvas.width(); x += 2) {
    canvas.pave_line({x, 0}, south, random.between(canvas.height() / 2 + 1, canvas.height()));
  }
}

}  // namespace puzzlebench::roads
