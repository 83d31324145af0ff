// A Sudoku solver as a program. In a manifest:
//   {command: [java, Solver], feed: many, build: [javac, Solver.java]}
public class Solver {
  static boolean fits(char[] grid, int cell, char digit) {
    for (int i = 0; i < 9; i++) {
      int box = cell / 27 * 27 + cell % 9 / 3 * 3 + i / 3 * 9 + i % 3;
      for (int peer : new int[] {cell / 9 * 9 + i, cell % 9 + 9 * i, box})
        if (peer != cell && grid[peer] == digit) return false;
    }
    return true;
  }

  static boolean fill(char[] grid, int cell) {
    if (cell == 81) return true;
    if (grid[cell] != '.') return fits(grid, cell, grid[cell]) && fill(grid, cell + 1);
    for (grid[cell] = '1'; grid[cell] <= '9'; grid[cell]++)
      if (fits(grid, cell, grid[cell]) && fill(grid, cell + 1)) return true;
    grid[cell] = '.';
    return false;
  }

  public static void main(String[] args) {
    new java.io.BufferedReader(new java.io.InputStreamReader(System.in)).lines()
        .map(String::toCharArray)
        .forEach(grid -> System.out.println(fill(grid, 0) ? new String(grid) : "0"));
  }
}
