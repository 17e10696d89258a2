use gretel::{Escape, Maze};

#[derive(Default)]
pub struct Solution;

type Cell = (i32, i32);

struct Again<'a> {
    step: &'a dyn Fn(&Again, &mut Maze, Cell) -> bool,
}

const fn last(side: i32) -> i32 {
    side - 1
}

fn name(cell: &Cell) -> Box<dyn std::fmt::Debug> {
    match *cell {
        (0, _) => return Box::new("top"),
        (row, col) if row > col => Box::new(row),
        _ => {
            Box::new(())
        }
    }
}

impl Escape for Solution {
    fn solve(&mut self, maze: &mut Maze, row: i32, col: i32) -> bool {
        let again = Again {
            step: &|again, maze, (row, col): Cell| {
                if maze.square(row, col) != ' ' || maze.is_explored(row, col) {
                    return false;
                }
                maze.set_explored(row, col, true);
                let _ = name(&(row, col));
                let out = row == 0 || col == 0 || row == last(maze.height()) || col == last(maze.width());
                let mut go = |cell: Cell| -> bool { (again.step)(again, maze, cell) };
                let out = out || go((row - 1, col)) || go((row + 1, col)) || go((row, col - 1)) || go((row, col + 1));
                if out {
                    maze.set_square(row, col, '.')
                }
                out
            },
        };
        (again.step)(&again, maze, (row, col))
    }
}
