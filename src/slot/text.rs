//! Makes a maze from text, for a student's own tests.

use super::recorder::Recorder;
use super::{Forest, Maze};

impl Forest {
    /// Makes a forest for a test of your own. START's crumb is dropped, as the grader drops it.
    ///
    /// The text is that of a case's file, or a drawing with a line for each row. In a drawing, a
    /// space is open and `#` is a wall.
    pub fn from_text(text: &str) -> Result<Self, String> {
        let text = text.trim_start_matches('\u{feff}');
        if text.trim_start().starts_with(|first: char| first.is_ascii_digit()) {
            return Self::from_case(text);
        }
        let (squares, recorder) = drawing(text.lines())?;
        match squares.iter().find(|square| !matches!(square, ' ' | '#')) {
            Some(other) => Err(format!("a forest is drawn with spaces and '#', not {other:?}")),
            None => Ok(Self::new(&squares, recorder)),
        }
    }

    fn from_case(text: &str) -> Result<Self, String> {
        let (header, cells) = text.trim_start().split_once('\n').unwrap_or((text, ""));
        let (rows, cols) = match numbers(header).as_deref() {
            Some(&[side]) => (side, side),
            Some(&[rows, cols]) => (rows, cols),
            _ => return Err("the first line should hold only the forest's size".to_owned()),
        };
        let square = |word: &str| match word.to_lowercase().as_str() {
            "true" | "1" => Ok(' '),
            "false" | "0" => Ok('#'),
            _ => Err(format!("expected true, false, 1 or 0, but found {word:?}")),
        };
        let squares: Vec<char> = cells.split_whitespace().map(square).collect::<Result<_, _>>()?;
        if squares.is_empty() || squares.len() != usize::from(rows) * usize::from(cols) {
            return Err(format!("expected {rows}×{cols} cells, but found {}", squares.len()));
        }
        Ok(Self::new(&squares, Recorder::new(rows.into(), cols.into(), None)))
    }
}

impl Maze {
    /// Makes a maze for a test of your own, from a drawing with a line for each row.
    ///
    /// The text of a case's file works too. Its first line is the start's row and column, which is
    /// skipped here: pass those two numbers to `solve`.
    pub fn from_text(text: &str) -> Result<Self, String> {
        let mut lines = text.trim_start_matches('\u{feff}').lines().peekable();
        lines.next_if(|line| numbers(line).is_some_and(|start| start.len() == 2));
        drawing(lines).map(|(squares, recorder)| Self::new(&squares, recorder))
    }
}

fn numbers(line: &str) -> Option<Vec<u16>> {
    line.split_whitespace().map(|word| word.parse::<u16>().ok()).collect()
}

/// Empty lines above and below are dropped, and a short row is padded with spaces.
fn drawing<'a>(lines: impl Iterator<Item = &'a str>) -> Result<(Vec<char>, Recorder), String> {
    let mut rows = Vec::from_iter(lines.skip_while(|line| line.is_empty()));
    while rows.last().is_some_and(|line| line.is_empty()) {
        rows.pop();
    }
    let cols = rows.iter().map(|row| row.chars().count()).max().ok_or("the text has no rows")?;
    if rows.len().saturating_mul(cols) > 4_000_000 {
        return Err("the limit is 2,000×2,000 cells".to_owned());
    }
    let squares = rows.iter().flat_map(|row| row.chars().chain(std::iter::repeat(' ')).take(cols));
    Ok((squares.collect(), Recorder::new(rows.len() as i32, cols as i32, None)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_case_s_file_and_a_drawing_give_the_same_maze() {
        for text in ["2 3\r\ntrue true false\r\n0 1 1\r\n", "\n  #\n#\n"] {
            assert_eq!(Forest::from_text(text).unwrap().to_string(), ". #\n#  \n");
        }
        for text in ["\u{feff}1 1\n###\n#\n", "###\n#  "] {
            assert_eq!(Maze::from_text(text).unwrap().to_string(), "###\n#  \n");
        }
    }

    #[test]
    fn a_bad_text_is_refused_with_its_cause() {
        for (text, cause) in [
            ("", "no rows"),
            ("2\n1 1 1", "found 3"),
            ("0\n", "found 0"),
            ("1\nyes", "\"yes\""),
            (" x", "'x'"),
        ] {
            assert!(Forest::from_text(text).unwrap_err().contains(cause), "{text}");
        }
    }

    #[test]
    #[should_panic(expected = "(0, -1) is outside the maze")]
    fn a_step_off_the_edge_says_so() {
        Forest::from_text(" ").unwrap().is_open(0, -1);
    }
}
