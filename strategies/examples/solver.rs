// A Sudoku solver as a program. In a manifest:
//   {command: [./solver], feed: many, build: [rustc, -O, solver.rs]}
fn fill(grid: &mut [u8], cell: usize) -> bool {
    if cell == 81 {
        return true;
    }
    let given = grid[cell];
    let units = |i: usize| [i / 9, 9 + i % 9, 18 + i / 27 * 3 + i % 9 / 3];
    let is_peer = |i: usize| i != cell && (0..3).any(|k| units(i)[k] == units(cell)[k]);
    for digit in if given == b'.' { b'1'..=b'9' } else { given..=given } {
        grid[cell] = digit;
        if (0..81).all(|i| grid[i] != digit || !is_peer(i)) && fill(grid, cell + 1) {
            return true;
        }
    }
    grid[cell] = given;
    false
}

fn main() {
    for line in std::io::stdin().lines() {
        let mut grid = line.unwrap().into_bytes();
        let is_solved = fill(&mut grid, 0);
        println!("{}", if is_solved { std::str::from_utf8(&grid).unwrap() } else { "0" });
    }
}
