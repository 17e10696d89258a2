use gretel::*;

#[derive(Default)]
pub struct Solution {}

fn free(f: &Forest, r: i32, c: i32) -> bool {
    f.is_open(r, c) && !f.has_crumb(r, c)
}

impl HanselAndGretel for Solution {
    fn take_step(&mut self, f: &mut Forest, r: i32, c: i32) -> (i32, i32) {
        if !f.is_open(0, 0) {
            return (r, c);
        }
        f.set_crumb(r, c, true);
        if r == f.rows() - 1 && c == f.cols() - 1 {
            (r, c)
        } else if c + 1 < f.cols() && free(f, r, c + 1) {
            self.take_step(f, r, c + 1)
        } else if c > 0 && free(f, r, c - 1) {
            self.take_step(f, r, c - 1)
        } else if r + 1 < f.rows() && free(f, r + 1, c) {
            self.take_step(f, r + 1, c)
        } else if r > 0 && free(f, r - 1, c) {
            self.take_step(f, r - 1, c)
        } else {
            self.back_track(f, r, c)
        }
    }

    fn back_track(&mut self, f: &mut Forest, r: i32, c: i32) -> (i32, i32) {
        if r == 0 && c == 0 {
            return (r, c);
        }
        f.block(r, c);
        f.set_crumb(r, c, false);
        if c + 1 < f.cols() && f.has_crumb(r, c + 1) {
            self.take_step(f, r, c + 1)
        } else if c > 0 && f.has_crumb(r, c - 1) {
            self.take_step(f, r, c - 1)
        } else if r + 1 < f.rows() && f.has_crumb(r + 1, c) {
            self.take_step(f, r + 1, c)
        } else {
            self.take_step(f, r - 1, c)
        }
    }
}
