mod forms;
mod printers;
mod reach;

use super::*;

/// `body` is in the solving method, and `rest` beside it.
fn rust_loops(body: &str, rest: &str) -> usize {
    loop_count(
        Language::Rust,
        &format!("fn solve(&mut self, maze: &mut Maze) -> bool {{ {body} }}\n{rest}"),
    )
}

fn java_loops(body: &str, rest: &str) -> usize {
    loop_count(
        Language::Java,
        &format!("class A {{ static void solve(Maze m, int r, int c) {{ {body} }}\n{rest} }}"),
    )
}

/// `code` runs before a search that uses `row`, `col` and `self.path`.
fn rust_loops_before_search(code: &str, rest: &str) -> usize {
    let search = "if self.path.contains(&(row, col)) || !inside(maze, row, col) { return false; }
        maze.set_explored(row, col, true);
        self.solve(maze, row - 1, col)";
    loop_count(
        Language::Rust,
        &format!(
            "impl Escape for Solution {{
                fn solve(&mut self, maze: &mut Maze, mut row: i32, col: i32) -> bool {{ {code}\n{search} }}
            }}
            fn inside(maze: &Maze, row: i32, col: i32) -> bool {{ row < maze.height() && col < maze.width() }}
            {rest}"
        ),
    )
}

fn java_loops_before_search(code: &str, rest: &str) -> usize {
    let text = format!(
        "class A {{
            static int[] takeStep(boolean[][] maze, boolean[][] crumbs, int row, int col) {{ {code}
                if (open(maze, row, col + 1)) return takeStep(maze, crumbs, row, col + 1);
                return null;
            }}
            static boolean open(boolean[][] maze, int r, int c) {{ return c < maze.length && maze[r][c]; }}
            {rest} }}"
    );
    loops(&Outline::of(&source(Language::Java, &text)), Kind::HanselGretel.contract()).len()
}
