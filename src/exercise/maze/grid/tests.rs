use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

pub fn any_grid() -> impl Strategy<Value = Grid> {
    (any::<bool>(), 1..8, 1..8, any::<u64>()).prop_map(|(escape, rows, cols, seed)| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let kind = if escape { Kind::Escape } else { Kind::HanselGretel };
        let mut grid = Grid::filled(kind, rows, cols, OPEN);
        for square in grid.squares.iter_mut().filter(|_| rng.u8(..4) == 0).collect::<Vec<_>>() {
            *square = if escape { rng.choice(['#', 'X', '1', '█']).unwrap() } else { WALL };
        }
        if escape {
            grid.start = grid.cell(rng.usize(..grid.size()));
        }
        grid
    })
}

pub fn read(text: &str) -> Grid {
    Grid::read(Kind::of_maze(text), "maze", text, None).unwrap()
}

fn refusal(kind: Kind, text: &str) -> String {
    Grid::read(kind, "m.txt", text, None).unwrap_err().to_string()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn readers_undo_writers(grid in any_grid()) {
        prop_assert_eq!(Grid::read(grid.kind, "maze", &grid.to_file(), None).unwrap(), grid);
    }

    #[test]
    fn any_text_is_a_whole_maze_or_an_error(text in "(true|false|[0-3]|-1|99999999999999999999|[ \n\t#.,é]){0,24}") {
        for kind in [Kind::of_maze(&text), Kind::HanselGretel, Kind::Escape] {
            if let Ok(grid) = Grid::read(kind, "maze", &text, None) {
                prop_assert_eq!(grid.size(), (grid.rows * grid.cols) as usize);
                prop_assert!(grid.index(grid.start).is_some());
            }
        }
    }
}

#[test]
fn a_forest_may_be_spelled_in_many_ways() {
    let clean = read("2\ntrue true\nfalse true\n");
    for text in [
        "\n2\n\nTRUE\tTrue\n\nFALSE true",
        "2 2\n1 1\n0 1\n",
        "2 1 1 0 1",
        "2 2 1 1 0 1",
        "2\n1\n1\n0\n1\n",
    ] {
        assert_eq!(read(text), clean, "{text:?}");
    }
    assert_eq!(read("2 1\n1\n0\n").squares, [OPEN, WALL]);
    assert_eq!(read("1 1").squares, [OPEN]);
}

#[test]
fn an_escape_maze_survives_its_editor() {
    let clean = read("1 1\n###\n#  \n   \n###\n");
    for text in [
        "1 1\n###\n#\n\n###",
        "1 1  \n###  \n#    \n     \n###  \n",
        "\n1\t1\n\n###\t\n#\n\n###\n\n\n",
        "1,1\n\n###\n\n#\n\n \n\n###\n\n",
    ] {
        assert_eq!(read(text), clean, "{text:?}");
    }
}

#[test]
fn an_empty_outer_line_is_a_row_if_the_start_needs_it() {
    assert_eq!(read("0 0\n\n"), read("0 0\n \n"));
    assert_eq!(read("1 1\n\n# #\n###\n"), read("1 1\n   \n# #\n###\n"));
    assert_eq!(read("2 1\n###\n# #\n\n\n"), read("2 1\n###\n# #\n   \n"));
}

#[test]
fn a_bad_maze_is_refused_with_its_line_and_cause() {
    for (kind, text, expected) in [
        (
            Kind::HanselGretel,
            "2\ntrue true\ntrue yes\n",
            "m.txt:3: expected true, false, 1 or 0, but found `yes`",
        ),
        (Kind::HanselGretel, "2\ntrue true\n", "m.txt:2: the file ends after 2 cells"),
        (Kind::HanselGretel, "1\ntrue\ntrue\n", "m.txt:3: there are more than"),
        (Kind::HanselGretel, "2001\n", "m.txt:1: 2001×2001 is too large"),
        (Kind::HanselGretel, "0\n", "m.txt:1: a maze needs"),
        (Kind::Escape, "1 1\n###\n#.#\n", "m.txt:3: column 2 is '.'"),
        (Kind::Escape, "1 1\n###\n#\u{a0}#\n", "m.txt:3: column 2 is a no-break space"),
        (Kind::Escape, "5 1\n###\n", "m.txt:1: the start (5, 1) is outside"),
        (Kind::Escape, "###\n", "m.txt:1: expected the start"),
    ] {
        assert!(refusal(kind, text).starts_with(expected), "{}", refusal(kind, text));
    }
}

#[test]
fn there_are_24_orders() {
    assert_eq!(Order::all().count(), 24);
    assert!("right,right,down,up".parse::<Order>().is_err());
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_maze_survives_being_one_word_of_a_command(grid in any_grid(), wall in "[#_/%'\"$`\\\\Ж‘]") {
        let wall = if grid.kind == Kind::Escape { wall.chars().next().unwrap() } else { WALL };
        let squares = grid.squares.iter().map(|&square| if square == OPEN { OPEN } else { wall }).collect();
        let grid = Grid { squares, ..grid };
        let word = grid.to_one_line();
        prop_assert!(word.chars().all(|ch| ch.is_ascii_alphanumeric() || "#+*|_/%".contains(ch)));
        prop_assert_eq!(Grid::from_one_line(grid.kind, &word).unwrap(), grid);
    }
}
