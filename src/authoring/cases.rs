//! `assignment new`, `generate` and `expect`.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use fastrand::Rng;

use super::{File, case_files};
use crate::assignment::{Assignment, Folder, SETTINGS_FILE, Settings};
use crate::error::{Error, Result};
use crate::files;
use crate::maze::{Kind, MazeStyle, Order};
use crate::reference::{self, SolvedMaze, with_stack_for};

/// What to generate.
pub struct Recipe {
    pub count: usize,
    pub size: (i32, i32),
    pub style: MazeStyle,
    pub seed: u64,
    pub hidden: bool,
}

/// The shipped visible cases, and hidden ones that nobody has seen.
pub fn new(folder: &Path, kind: Kind, seed: u64) -> Result<()> {
    let shipped = Assignment::built_in(kind)?;
    let mut written: Vec<File> = vec![(SETTINGS_FILE.into(), Folder::embedded_settings(kind))];
    for case in shipped.cases.iter().filter(|case| !case.hidden) {
        written.extend(case_files(Path::new(""), &case.name, false, &case.solved));
    }
    // Fair in every order, so that the order can be changed later.
    let (orders, mut rng) = (Vec::from_iter(Order::all()), Rng::with_seed(seed));
    for (name, side, style) in [
        ("many-branches", 13, MazeStyle::Perfect),
        ("rejoining-paths", 11, MazeStyle::Cycles),
        ("large-maze", 17, MazeStyle::Perfect),
    ] {
        let solved = draw(&shipped.settings, (side, side), style, &orders, &mut rng)?;
        written.extend(case_files(Path::new(""), name, true, &solved));
    }
    files::write_new(folder, &written)
}

/// Gives the paths of the new mazes. Their names say nothing of the seed.
pub fn generate(folder: &Path, recipe: &Recipe) -> Result<Vec<PathBuf>> {
    let Folder { settings, mazes, path } = open_own(folder)?;
    let style = recipe
        .style
        .to_possible_value()
        .map(|value| value.get_name().to_owned())
        .unwrap_or_default();
    let names = (1..).map(|number| format!("{style}-{}x{}-{number}", recipe.size.0, recipe.size.1));
    let mut rng = Rng::with_seed(recipe.seed);
    let mut written: Vec<File> = Vec::new();
    for name in names.filter(|name| mazes.iter().all(|maze| maze.name != *name)).take(recipe.count)
    {
        let solved = draw(&settings, recipe.size, recipe.style, &[settings.order()], &mut rng)?;
        written.extend(case_files(Path::new(""), &name, recipe.hidden, &solved));
    }
    let folder = path.unwrap_or_default();
    files::write_new(&folder, &written)?;
    Ok(written.into_iter().step_by(2).map(|(path, _)| folder.join(path)).collect())
}

/// Gives how many `.out` files there are, and how many of them changed.
pub fn expect(folder: &Path) -> Result<(usize, usize)> {
    let assignment = Assignment::read(open_own(folder)?)?;
    for case in &assignment.cases {
        if let Some(how) = &case.solved.astray {
            return Err(Error::Input(format!(
                "{}: {how}; nothing was written",
                case.path.display()
            )));
        }
    }
    let mut changed = 0;
    for case in &assignment.cases {
        let (path, out) = (case.path.with_extension("out"), case.solved.expected_out());
        if std::fs::read(&path).ok().as_deref() != Some(out.as_bytes()) {
            files::write(&path, out)?;
            changed += 1;
        }
    }
    Ok((assignment.cases.len(), changed))
}

fn open_own(folder: &Path) -> Result<Folder> {
    let opened = Folder::open(folder)?;
    match opened.settings.handout {
        Some(_) => Err(Error::Input(format!(
            "{} is a student's project; make an assignment with `gretel assignment new`",
            folder.display()
        ))),
        None => Ok(opened),
    }
}

fn draw(
    settings: &Settings,
    size: (i32, i32),
    style: MazeStyle,
    orders: &[Order],
    rng: &mut Rng,
) -> Result<SolvedMaze> {
    let cells = (size.0 * size.1) as usize;
    settings.solve(with_stack_for(cells, || {
        reference::generate(settings.kind, size, style, orders, rng)
    })?)
}
