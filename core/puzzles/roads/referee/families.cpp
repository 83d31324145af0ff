#include "core/puzzles/roads/referee/families.hpp"

#include <array>

#include "core/base/instance_parser.hpp"
#include "core/base/text_grid.hpp"
#include "core/puzzles/roads/referee/layouts.hpp"

namespace puzzlebench::roads {
namespace {

using Layout = void(Canvas&, Random&);

constexpr uint64_t longest_side = 10'000;
static_assert(longest_side * longest_side <= max_cells);

constexpr FamilyOption side_option(std::string_view name, std::string_view help, double fallback) {
  return {name, help, FamilyOption::Type::whole, fallback, 1, longest_side};
}

constexpr FamilyOption width_option = side_option("width", "tiles in a row", 27);
constexpr FamilyOption height_option = side_option("height", "rows", 10);
constexpr FamilyOption density_option{"density", "the chance that a tile is a road",
                                      FamilyOption::Type::real, 0.6};

Canvas canvas_for(const FamilySettings& settings) {
  return {settings.whole("width"), settings.whole("height")};
}

Generated with_one_solution(std::string map) { return {std::move(map), Bounds::exactly(1)}; }

template <Layout draw>
Generated generate_layout(Random& random, const FamilySettings& settings, uint64_t /*index*/) {
  Canvas canvas = canvas_for(settings);
  draw(canvas, random);
  return with_one_solution(std::move(canvas).text());
}

Generated generate_percolation(Random& random, const FamilySettings& settings, uint64_t /*index*/) {
  Canvas canvas = canvas_for(settings);
  draw_percolation(canvas, random, settings.real("density"));
  return with_one_solution(std::move(canvas).text());
}

// From no roads at all to nothing else.
void draw_any_density(Canvas& canvas, Random& random) {
  draw_percolation(canvas, random, random.between(0, 10) / 10.0);
}

// Any layout with up to `most_flips` tiles changed, in any orientation.
Generated generate_mixture(int width, int height, int most_flips, Random& random) {
  constexpr std::array<Layout*, 6> layouts{draw_braid, draw_city,        draw_spiral,
                                           draw_comb,  draw_any_density, draw_any_density};
  Canvas canvas(width, height);
  layouts[random.below(layouts.size())](canvas, random);
  for (int flips = random.between(0, most_flips); flips > 0; --flips) {
    const Point tile = canvas.random_tile(random);
    canvas.set(tile, canvas.is_road(tile) ? empty : road);
  }
  const std::string upright = std::move(canvas).text();
  std::string turned;
  append_random_symmetry(TextGrid(upright), random, turned);
  return with_one_solution(std::move(turned));
}

Generated generate_small(Random& random, const FamilySettings& /*settings*/, uint64_t /*index*/) {
  const int width = random.between(2, 9);
  const int height = random.between(2, 9);
  return generate_mixture(width, height, 3, random);
}

// Each side is near a power of two, where a row or its newline meets the end of a word or vector.
Generated generate_edge(Random& random, const FamilySettings& /*settings*/, uint64_t /*index*/) {
  const auto near_power_of_two = [&](int exponent) {
    return std::max(1, (1 << exponent) + random.between(-2, 1));
  };
  constexpr int longest_exponent = 10;
  constexpr int area_exponent = 12;  // Small enough for a solver that takes quadratic time.
  const int long_exponent = random.between(0, longest_exponent);
  const int short_exponent =
      random.between(0, std::min(long_exponent, area_exponent - long_exponent));
  const int width = near_power_of_two(long_exponent);
  const int height = near_power_of_two(short_exponent);
  return generate_mixture(width, height, 6, random);
}

}  // namespace

const std::vector<Family>& map_families() {
  static const std::vector<Family> families{
      {"braid",
       "a maze with a few loops and long, winding dead ends",
       {width_option, height_option},
       generate_layout<draw_braid>},
      {"percolation",
       "independent random tiles",
       {width_option, height_option, density_option},
       generate_percolation},
      {"city",
       "a grid of streets with short culs-de-sac",
       {width_option, height_option},
       generate_layout<draw_city>},
      {"spiral",
       "one dead end that fills the map",
       {width_option, height_option},
       generate_layout<draw_spiral>},
      {"comb",
       "long, straight dead ends side by side",
       {width_option, height_option},
       generate_layout<draw_comb>},
      {"small", "all layouts, mutated, at up to 9x9", {}, generate_small},
      {"edge", "degenerate and mutated maps whose sides are near powers of two", {}, generate_edge},
  };
  return families;
}

}  // namespace puzzlebench::roads
