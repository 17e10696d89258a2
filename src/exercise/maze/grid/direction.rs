use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text;

/// A place that may lie outside the maze. Rows and columns count from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default, Serialize, Deserialize)]
pub struct Cell {
    pub row: i32,
    pub col: i32,
}

impl Cell {
    pub fn towards(self, direction: Direction) -> Self {
        let (down, right) = direction.offset();
        Self { row: self.row + down, col: self.col + right }
    }

    pub fn direction_to(self, other: Self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.towards(direction) == other)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "({}, {})", self.row, self.col)
    }
}

impl FromStr for Cell {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text.split(|ch: char| ch == ',' || ch.is_whitespace());
        let mut numbers = parts.filter(|part| !part.is_empty()).map(str::parse::<i32>);
        match (numbers.next(), numbers.next(), numbers.next()) {
            (Some(Ok(row)), Some(Ok(col)), None) => Ok(Self { row, col }),
            _ => Err("expected a row and a column, like 6,1".to_owned()),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Right,
    Left,
    Down,
    Up,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Right, Self::Left, Self::Down, Self::Up];

    /// The change of row and of column.
    pub fn offset(self) -> (i32, i32) {
        match self {
            Self::Right => (0, 1),
            Self::Left => (0, -1),
            Self::Down => (1, 0),
            Self::Up => (-1, 0),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Left => "left",
            Self::Down => "down",
            Self::Up => "up",
        }
    }

    pub fn arrow(self) -> char {
        match self {
            Self::Right => '→',
            Self::Left => '←',
            Self::Down => '↓',
            Self::Up => '↑',
        }
    }

    /// The edge of the maze that lies this way.
    pub fn edge(self) -> &'static str {
        match self {
            Self::Down => "bottom",
            Self::Up => "top",
            sideways => sideways.name(),
        }
    }
}

/// A set of directions, or of the edges that lie in them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Directions(u8);

impl Directions {
    pub const ALL: Self = Self(15);

    /// Every set but the empty one.
    pub fn each() -> impl Iterator<Item = Self> {
        (1..=15).map(Self)
    }

    pub fn has(self, direction: Direction) -> bool {
        self.0 & Self::from(direction).0 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |&direction| self.has(direction))
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Such as "left or up".
    pub fn names(self) -> String {
        text::listed(&Vec::from_iter(self.iter().map(Direction::name)), "or")
    }

    /// Such as "the bottom and right edges".
    pub fn edges(self) -> String {
        let order = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];
        let edges = order.into_iter().filter(|&direction| self.has(direction)).map(Direction::edge);
        let ending = if self.count() > 1 { "s" } else { "" };
        format!("the {} edge{ending}", text::listed(&Vec::from_iter(edges), "and"))
    }
}

impl From<Direction> for Directions {
    fn from(direction: Direction) -> Self {
        Self(1 << direction as u8)
    }
}

impl FromIterator<Direction> for Directions {
    fn from_iter<I: IntoIterator<Item = Direction>>(all: I) -> Self {
        Self(all.into_iter().fold(0, |set, direction| set | Self::from(direction).0))
    }
}

/// Each direction once, in the order they are tried.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Direction>")]
pub struct Order(pub [Direction; 4]);

impl Order {
    pub fn all() -> impl Iterator<Item = Self> {
        let spell = |code: usize| [6, 4, 2, 0].map(|shift| Direction::ALL[code >> shift & 3]);
        (0..256).filter_map(move |code| Self::try_from(spell(code).to_vec()).ok())
    }
}

impl TryFrom<Vec<Direction>> for Order {
    type Error = &'static str;

    fn try_from(directions: Vec<Direction>) -> Result<Self, Self::Error> {
        let complete = Direction::ALL.iter().all(|direction| directions.contains(direction));
        match directions.try_into() {
            Ok(four) if complete => Ok(Self(four)),
            _ => Err("an order names right, left, down and up, each once"),
        }
    }
}

impl FromStr for Order {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = |word: &str| {
            let named = |direction: &Direction| direction.name().eq_ignore_ascii_case(word.trim());
            Direction::ALL.into_iter().find(named).ok_or(format!("`{word}` is not a direction"))
        };
        Ok(text.split(',').map(read).collect::<Result<Vec<_>, _>>()?.try_into()?)
    }
}

impl fmt::Display for Order {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0.map(Direction::name).join(", "))
    }
}
