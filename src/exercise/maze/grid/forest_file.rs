//! Hansel and Gretel's files: a size, then a boolean for each cell.

use super::{BadMaze, Cell, Grid, OPEN, TRAIL, WALL};
use crate::exercise::maze::Kind;
use crate::text;

pub fn resembles(text: &str) -> bool {
    let mut words = words(text).take(64).peekable();
    let Some((first_line, _)) = words.next().filter(|(_, word)| number(word).is_some()) else {
        return text
            .split_whitespace()
            .next()
            .is_some_and(|word| word.len() > 1 && boolean(word).is_some());
    };
    if words.peek().is_none_or(|&(line, _)| line != first_line) {
        return true;
    }
    let cells: Vec<&str> = words.skip(1).map(|(_, word)| word).collect();
    // A file with no cells after its first line could also be an escape maze with no walls, but
    // that would have more lines.
    let is_whole = !cells.is_empty() || text.lines().count() == 1;
    is_whole && cells.iter().all(|word| boolean(word).is_some())
        || cells.iter().any(|word| word.len() > 1 && boolean(word).is_some())
}

pub fn read(text: &str, start: Option<Cell>) -> Result<Grid, BadMaze> {
    if start.is_some_and(|start| start != Cell::default()) {
        return BadMaze::at(1, "Hansel and Gretel always start at 0,0; leave out --start");
    }
    let (mut last_line, rows, cols, header_words) = read_header(text)?;
    BadMaze::check_size(last_line, rows, cols)?;
    let mut squares = Vec::new();
    for (line, word) in words(text).skip(header_words) {
        last_line = line;
        match boolean(word) {
            None => {
                return BadMaze::at(
                    line,
                    format!("expected true, false, 1 or 0, but found {}", quote(word)),
                );
            }
            Some(_) if squares.len() == rows * cols => {
                return BadMaze::at(
                    line,
                    format!(
                        "there are more than the {rows}×{cols} cells that the header announces"
                    ),
                );
            }
            Some(open) => squares.push(if open { OPEN } else { WALL }),
        }
    }
    if squares.len() < rows * cols {
        let found = text::count(squares.len(), "cell");
        return BadMaze::at(
            last_line,
            format!("the file ends after {found}, but the header announces {rows}×{cols}"),
        );
    }
    let (rows, cols) = (rows as i32, cols as i32);
    Ok(Grid { kind: Kind::HanselGretel, rows, cols, squares, start: Cell::default() })
}

/// The header's line, the rows, the columns, and how many words it has.
fn read_header(text: &str) -> Result<(usize, usize, usize, usize), BadMaze> {
    let mut all = words(text);
    let Some((line, first)) = all.next() else {
        return BadMaze::at(1, "the file is empty; it should begin with the maze's size");
    };
    let Some(rows) = number(first) else {
        return BadMaze::at(line, format!("expected the maze's size, but found {}", quote(first)));
    };
    let second = all.next().and_then(|(at, word)| Some((at, number(word)?)));
    let has_cols = match (second, all.next()) {
        (None, _) => false,
        (Some((_, 2..)), _) => true,
        // A second number of 0 or 1 could be the columns, or the first cell. It is the columns if
        // it ends the first line. Otherwise the count of the words decides.
        (Some((at, _)), Some((next, _))) if at == line && next != line => true,
        (Some((at, _)), _) => at == line && words(text).count() - 1 != rows.saturating_mul(rows),
    };
    Ok(match second {
        Some((_, cols)) if has_cols => (line, rows, cols, 2),
        _ => (line, rows, rows, 1),
    })
}

pub fn write(grid: &Grid) -> String {
    let Grid { rows, cols, .. } = grid;
    let mut text = if rows == cols { format!("{rows}\n") } else { format!("{rows} {cols}\n") };
    for row in grid.squares.chunks(*cols as usize) {
        let cell = |&square: &char| if square == OPEN { "true" } else { "false" };
        text += &row.iter().map(cell).collect::<Vec<_>>().join(" ");
        text.push('\n');
    }
    text
}

pub fn write_out(grid: &Grid, picture: &[char]) -> String {
    let mut text = String::with_capacity(picture.len() * 6 + grid.rows as usize);
    for row in picture.chunks(grid.cols as usize) {
        text.extend(row.iter().map(|&square| if square == TRAIL { "true " } else { "false " }));
        text.push('\n');
    }
    text
}

/// The picture of an `.out`, if it holds exactly one boolean for each cell.
pub fn read_trail(grid: &Grid, out: &str) -> Option<Vec<char>> {
    let crumbs: Vec<bool> = out.split_whitespace().map(boolean).collect::<Option<_>>()?;
    let draw = |(&crumb, &square): (&bool, &char)| if crumb { TRAIL } else { square };
    (crumbs.len() == grid.size()).then(|| crumbs.iter().zip(&grid.squares).map(draw).collect())
}

fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines())
        .flat_map(|(at, line)| line.split_whitespace().map(move |word| (at, word)))
}

/// A number too large to hold is still a number, so that it is refused for its size.
fn number(word: &str) -> Option<usize> {
    word.bytes().all(|byte| byte.is_ascii_digit()).then(|| word.parse().unwrap_or(usize::MAX))
}

fn boolean(word: &str) -> Option<bool> {
    let is = |digit: &str, name: &str| word == digit || word.eq_ignore_ascii_case(name);
    if is("1", "true") { Some(true) } else { is("0", "false").then_some(false) }
}

fn quote(word: &str) -> String {
    format!("`{}`", text::shorten(word, 30).escape_debug())
}
