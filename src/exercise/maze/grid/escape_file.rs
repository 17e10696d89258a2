//! Escape's files: a line with the start, then the maze as it is drawn.

use super::{BadMaze, Cell, Grid, OPEN, TRAIL};
use crate::exercise::maze::Kind;
use crate::text;

type Line<'a> = (usize, &'a str);

pub fn read(text: &str, start: Option<Cell>) -> Result<Grid, BadMaze> {
    // The size is checked first, since a list of a huge file's lines would take much more memory
    // than its text.
    let rows = text.lines().filter(|line| !line.trim().is_empty()).skip(1);
    let (count, width) = rows
        .fold((0, 1), |(count, width), row| (count + 1, row.trim_end().chars().count().max(width)));
    BadMaze::check_size(1, count.max(1), width)?;
    let all: Vec<Line> = (1..).zip(without_padding(text)).collect();
    let first = all.iter().position(|(_, line)| !line.trim().is_empty());
    let header = first.and_then(|at| Some((at, all[at].1.parse::<Cell>().ok()?)));
    let header_line = first.map_or(1, |at| at + 1);
    if all.is_empty() {
        return BadMaze::at(1, "the file is empty");
    }
    let Some(start) = start.or(header.map(|(_, cell)| cell)) else {
        return BadMaze::at(
            header_line,
            "expected the start, as `ROW COL`; add that line or give --start ROW,COL",
        );
    };
    let lines = maze_lines(&all[header.map_or(0, |(at, _)| at + 1)..], start);
    let cols = lines.iter().map(|(_, line)| line.chars().count().max(1)).max().unwrap_or(0);
    BadMaze::check_size(header_line, lines.len(), cols)?;

    let mut squares = Vec::with_capacity(lines.len() * cols);
    for (row, &(at, line)) in lines.iter().enumerate() {
        for (column, square) in (1..).zip(line.chars()) {
            if let Some(cause) = objection_to(square) {
                return BadMaze::at(
                    at,
                    format!("column {column} is {}, {cause}", text::name_of(square)),
                );
            }
            squares.push(square);
        }
        squares.resize((row + 1) * cols, OPEN);
    }
    let (rows, cols) = (lines.len() as i32, cols as i32);
    let grid = Grid { kind: Kind::Escape, rows, cols, squares, start };
    match grid.index(start) {
        Some(_) => Ok(grid),
        None => BadMaze::at(
            header_line,
            format!(
                "the start {start} is outside the {rows}×{cols} maze (rows and columns count from 0)"
            ),
        ),
    }
}

/// Spaces that end every line, even the start's, are padding, and not a column of exits.
fn without_padding(text: &str) -> impl Iterator<Item = &str> {
    let lines = || text.lines().map(without_trailing_tabs);
    let has_start = lines()
        .find(|line| !line.trim().is_empty())
        .is_some_and(|line| line.parse::<Cell>().is_ok());
    let spaces = lines()
        .filter(|line| !line.is_empty())
        .map(|line| line.len() - line.trim_end_matches(' ').len());
    let padding = spaces.min().filter(|_| has_start).unwrap_or(0);
    lines().map(move |line| &line[..line.len().saturating_sub(padding)])
}

fn without_trailing_tabs(line: &str) -> &str {
    let bare = line.trim_end_matches([' ', '\t']);
    if line[bare.len()..].contains('\t') { bare } else { line }
}

/// The lines that are rows of the maze.
///
/// An empty line within the maze is an open row whose spaces an editor removed, unless the whole
/// file is double-spaced. An empty line above or below the maze is dropped, unless the start makes
/// sense only if that line is a row.
fn maze_lines<'a>(lines: &[Line<'a>], start: Cell) -> Vec<Line<'a>> {
    let filled = |(_, line): &Line| !line.is_empty();
    let (Some(first), Some(last)) = (lines.iter().position(filled), lines.iter().rposition(filled))
    else {
        return lines.to_vec();
    };
    let rows = &lines[first..=last];
    if first > 0
        && rows.iter().enumerate().all(|(at, line)| filled(line) == (at % 2 == 0))
        && rows.len() > 1
    {
        return rows.iter().step_by(2).copied().collect();
    }
    let starts_open = |rows: &[Line]| {
        let row = rows.get(start.row as usize);
        row.map(|(_, line)| {
            line.chars().nth(start.col as usize).is_none_or(|square| square == OPEN)
        })
    };
    let has_gap_on_top = rows[0].1.contains(OPEN);
    match (starts_open(rows), starts_open(&lines[..=last])) {
        (Some(false), Some(true)) if has_gap_on_top => &lines[..=last],
        (None, Some(_)) => &lines[..=last],
        (None, None) if starts_open(lines).is_some() => &lines[..=start.row as usize],
        _ => rows,
    }
    .to_vec()
}

fn objection_to(square: char) -> Option<&'static str> {
    if square == TRAIL {
        Some("which only an answer may hold; an open square is a space")
    } else if square != OPEN
        && (square.is_whitespace()
            || square.is_control()
            || matches!(square, '\u{200b}' | '\u{feff}'))
    {
        Some("which looks open but would be a wall; use a space or a visible character")
    } else {
        None
    }
}

pub fn write(grid: &Grid) -> String {
    format!("{} {}\n{}", grid.start.row, grid.start.col, write_out(grid, &grid.squares))
}

pub fn write_out(grid: &Grid, picture: &[char]) -> String {
    picture.chunks(grid.cols as usize).flat_map(|row| row.iter().chain(&['\n'])).collect()
}
