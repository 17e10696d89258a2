//! The expected and the actual trail, side by side. Nothing is told by colour alone.

use colored::Color;

use super::drawing::View;
use super::grid::{Cell, OPEN, TRAIL};
use crate::text::{self, Paint};

const LEGEND: [&str; 5] =
    ["● trail", "· open", "✗ should not be marked", "○ should be marked", "▲ the wrong step"];

impl View {
    pub fn to_text(&self, paint: Paint) -> String {
        let window = &self.window;
        let gap = if window.cols.len() <= 17 { " " } else { "" };
        let width = window.cols.len() * (1 + gap.len());
        let margin = (window.rows.end - 1).to_string().len();
        let between = " ".repeat(3 + "expected".len().saturating_sub(width));
        let ruler: String = window.cols.clone().map(|col| format!("{}{gap}", col % 10)).collect();
        let mut lines = vec![
            format!("{:margin$} {:width$}   yours", "", "expected"),
            paint.colour(
                &format!("{:margin$} {ruler}{between}{}", "", ruler.trim_end()),
                Color::BrightBlack,
            ),
        ];
        for (row, (expected, actual)) in
            window.rows.clone().zip(self.expected.iter().zip(&self.actual))
        {
            let draw = |found: &str, misstep: Option<Cell>| -> String {
                let squares = window.cols.clone().zip(expected.chars().zip(found.chars()));
                let glyphs = squares.map(|(col, (expected, found))| {
                    square(expected, found, misstep == Some(Cell { row, col }), paint)
                });
                glyphs.map(|glyph| glyph + gap).collect()
            };
            let number = paint.colour(&format!("{row:margin$}"), Color::BrightBlack);
            lines.push(format!(
                "{number} {}{between}{}",
                draw(expected, None),
                draw(actual, self.misstep).trim_end()
            ));
        }
        let is_used =
            |entry: &&str| lines.iter().any(|line| entry.starts_with(|glyph| line.contains(glyph)));
        let legend: Vec<&str> = LEGEND.into_iter().filter(is_used).collect();
        lines.extend((!legend.is_empty()).then(|| legend.join("   ")));
        if !window.is_whole {
            let (rows, cols) = (&window.rows, &window.cols);
            lines.push(format!(
                "Only rows {} to {} and columns {} to {} are shown.",
                rows.start,
                rows.end - 1,
                cols.start,
                cols.end - 1
            ));
        }
        lines.join("\n")
    }
}

fn square(expected: char, found: char, is_misstep: bool, paint: Paint) -> String {
    match (expected, found) {
        _ if is_misstep && expected == found => paint.colour("▲", Color::Red),
        (TRAIL, TRAIL) => paint.colour("●", Color::Cyan),
        (TRAIL, _) => paint.colour("○", Color::Yellow),
        _ if expected != found => paint.colour("✗", Color::Red),
        (OPEN, _) => "·".to_owned(),
        (wall, _) => text::printable(&wall.to_string()),
    }
}
