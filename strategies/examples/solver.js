// A Sudoku solver as a program. In a manifest: {command: [node, solver.js], feed: many}
/* eslint-env node */
"use strict";

const cells = [...Array(81).keys()];
const units = cells.map((i) => [i % 9, i - i % 9, i - i % 27 + i % 9 - i % 3]);
const peers = cells.map((i) =>
  cells.filter((j) => j !== i && units[i].some((unit, k) => unit === units[j][k])));

/** @type {(grid: string[], cell: number) => boolean} */
const fill = (grid, cell) => {
  if (cell === 81) return true;
  const given = grid[cell];
  for (grid[cell] of given === "." ? "123456789" : given) {
    if (peers[cell].every((peer) => grid[peer] !== grid[cell]) && fill(grid, cell + 1)) return true;
  }
  grid[cell] = given;
  return false;
};

require("readline").createInterface({input: process.stdin}).on("line", (line) => {
  const grid = [...line];
  console.log(fill(grid, 0) ? grid.join("") : "0");
});
