/* A Sudoku plugin in C. Put your own solver in place of fill(). */
#include <string.h>

#include "core/abi/plugin.h"

static int fits(const uint8_t* grid, int cell, int digit) {
  const int row = cell / 9, column = cell % 9, box = row / 3 * 27 + column / 3 * 3;
  for (int i = 0; i < 9; ++i) {
    const int peers[] = {row * 9 + i, i * 9 + column, box + i / 3 * 9 + i % 3};
    for (int k = 0; k < 3; ++k) {
      if (peers[k] != cell && grid[peers[k]] == digit) return 0;
    }
  }
  return 1;
}

static int fill(uint8_t* grid, int cell) {
  if (cell == 81) return 1;
  if (grid[cell] != '.') return fits(grid, cell, grid[cell]) && fill(grid, cell + 1);
  for (grid[cell] = '1'; grid[cell] <= '9'; ++grid[cell]) {
    if (fits(grid, cell, grid[cell]) && fill(grid, cell + 1)) return 1;
  }
  grid[cell] = '.';
  return 0;
}

/* max_batch is 1, so a batch is one puzzle. */
static void run(void* self, const pb_batch* batch) {
  (void)self;
  uint8_t* grid = batch->output + batch->slots[0].offset;
  memcpy(grid, batch->input + batch->instances[0].offset, 81);
  const uint32_t solved = fill(grid, 0);
  batch->claims[0] = (pb_claim){.count = solved, .witnesses = solved, .status = PB_ANSWERED};
}

const pb_plugin* pb_plugin_v1(void) {
  static const char *const formats[] = {"sudoku/1", NULL}, *const tasks[] = {"solve", NULL};
  static const pb_plugin plugin = {.struct_size = sizeof plugin,
                                   .max_batch = 1,
                                   .name = "example-c",
                                   .family = "example",
                                   .formats = formats,
                                   .tasks = tasks,
                                   .run = run};
  return &plugin;
}
