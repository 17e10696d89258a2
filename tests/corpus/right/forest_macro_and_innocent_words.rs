#![deny(warnings)]
//! A search for the way out, /* while /* nested */ loop */ with no loop in it.

#[derive(Default)]
pub struct Solution {
    found: bool,
}

pub const DIRECTIONS: [(i32, i32); 4] = [(0, 1), (0, -1), (1, 0), (-1, 0)];
pub const UNUSED: &str = r#"for "each" while"#;

macro_rules! retreat {
    ($solver:expr, $forest:expr, $cell:expr) => {
        gretel::HanselAndGretel::back_track($solver, $forest, $cell.0, $cell.1)
    };
}

impl Solution {
    fn find(&self, forest: &gretel::Forest, from: (i32, i32), r#loop: usize) -> Option<(i32, i32)> {
        let (row, col) = crate::DIRECTIONS.get(r#loop).map(|step| (from.0 + step.0, from.1 + step.1))?;
        let inside = (0..forest.rows()).contains(&row) && (0..forest.cols()).contains(&col);
        Some((row, col))
            .filter(|_| inside && forest.is_open(row, col) && !forest.has_crumb(row, col))
            .or_else(|| self.find(forest, from, r#loop + 1))
    }
}

impl gretel::HanselAndGretel for Solution {
    fn take_step(&mut self, forest: &mut gretel::Forest, row: i32, col: i32) -> (i32, i32) {
        self.found |= (row + 1, col + 1) == (forest.rows(), forest.cols());
        'forward: {
            if self.found || !forest.is_open(row, col) {
                break 'forward;
            }
            let Some(next) = self.find(forest, (row, col), 0) else {
                return retreat!(self, forest, (row, col));
            };
            forest.set_crumb(next.0, next.1, true);
            self.take_step(forest, next.0, next.1);
            self.take_step(forest, row, col);
        }
        (row, col)
    }

    fn back_track(&mut self, forest: &mut gretel::Forest, row: i32, col: i32) -> (i32, i32) {
        forest.set_crumb(row, col, row + col == 0);
        forest.block(row, col);
        (row, col)
    }
}

pub fn main() {
    println!("{}", DIRECTIONS.len());
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_direction_is_one_step() {
        for (down, right) in super::DIRECTIONS {
            assert_eq!(down.abs() + right.abs(), 1);
        }
    }
}
