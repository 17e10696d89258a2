//! The files of an assignment, from a folder or from the binary.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use itertools::Itertools;

use super::{HomeworkSettings, Settings};
use crate::error::{Context, Result, ensure, refuse};
use crate::exercise::{BUILT_IN, BUILT_IN_PREFIX};
use crate::toolchain::embedded_files;
use crate::{files, shell, text};

pub const SETTINGS_FILE: &str = "gretel.toml";

pub const HIDDEN: &str = "hidden";

/// The other folders of `cases/` are examples, and are not built in.
static EMBEDDED: [(&str, Dir<'_>); 2] = [
    ("hansel-gretel", include_dir!("$CARGO_MANIFEST_DIR/cases/hansel-gretel")),
    ("escape", include_dir!("$CARGO_MANIFEST_DIR/cases/escape")),
];

/// The texts of a case's two files.
pub struct CaseFiles {
    pub name: String,
    pub hidden: bool,
    pub path: PathBuf,
    pub input: String,
    pub out: Option<String>,
}

pub struct Folder {
    pub settings: Settings,
    /// The visible ones first, by name within each group.
    pub cases: Vec<CaseFiles>,
    pub path: Option<PathBuf>,
}

impl Folder {
    /// The assignment of a command: the one that is `named`, or else the one whose
    /// `gretel.toml` is in or above the first of the command's `files` that has any.
    pub fn find(named: Option<&Path>, files: &[&Path]) -> Option<PathBuf> {
        named.map(Path::to_owned).or_else(|| files.iter().find_map(|file| Self::above(file)))
    }

    pub fn above(file: &Path) -> Option<PathBuf> {
        let file = file.canonicalize().ok()?;
        file.ancestors().find(|folder| folder.join(SETTINGS_FILE).is_file()).map(Path::to_owned)
    }

    /// `name` is a folder, or a built-in assignment with or without [`BUILT_IN_PREFIX`].
    pub fn named(name: &Path) -> Result<Self> {
        let word = name.display();
        match Self::built_in_named(name) {
            Some(_) if Self::is_assignment(name) => refuse!(
                "`{word}` is both a built-in assignment and a folder here. \
                 Write ./{word} for the folder, or {BUILT_IN_PREFIX}{word} for the built-in one"
            ),
            Some(built_in) => Self::embedded(built_in),
            None => Self::open(name),
        }
    }

    pub fn built_in_named(name: &Path) -> Option<&'static str> {
        let word = name.to_str()?;
        Some(BUILT_IN.named(word.strip_prefix(BUILT_IN_PREFIX).unwrap_or(word))?.name)
    }

    /// `path` is a folder, or its `gretel.toml`.
    pub fn root_of(path: &Path) -> PathBuf {
        if path.ends_with(SETTINGS_FILE) { path.with_file_name(".") } else { path.to_owned() }
    }

    /// How a command must name the assignment in this folder.
    pub fn argument_for(folder: &Path) -> String {
        let name = folder.to_string_lossy();
        if BUILT_IN.named(&name).is_some() { format!("./{name}") } else { shell::path(&name) }
    }

    /// Whether the folder has settings, and is not a student's project.
    pub fn is_assignment(folder: &Path) -> bool {
        let is_handout =
            |text: &str| text.lines().any(|line| line.trim_start().starts_with("[handout"));
        let file = folder.join(SETTINGS_FILE);
        file.is_file() && !files::read_text(&file).is_ok_and(|text| is_handout(&text))
    }

    pub fn embedded(name: &str) -> Result<Self> {
        let root = Path::new(name);
        let files = embedded_files_of(name);
        let read = |path: &Path| Ok(files.get(path).map(|&text| text.to_owned()));
        let list = |folder: &Path| {
            Ok(files.keys().filter(|path| path.parent() == Some(folder)).cloned().collect())
        };
        let file = root.join(SETTINGS_FILE);
        let settings = Settings::parse(files.get(&file).unwrap_or(&""), &file)?;
        Ok(Self { settings, cases: read_cases(root, list, read)?, path: None })
    }

    /// The text of a built-in `gretel.toml`, with its comments.
    pub fn embedded_settings(name: &str) -> String {
        embedded_files_of(name)
            .remove(&Path::new(name).join(SETTINGS_FILE))
            .unwrap_or_default()
            .to_owned()
    }

    pub fn open(path: &Path) -> Result<Self> {
        let root = &Self::root_of(path);
        let file = root.join(SETTINGS_FILE);
        let (shown, built_in) = (path.display(), BUILT_IN.iter().map(|each| each.name).join(", "));
        ensure!(
            file.is_file(),
            "`{shown}` is not an assignment: expected {built_in}, or a folder that holds {SETTINGS_FILE}"
        );
        if let Some((_, whole)) = HomeworkSettings::open(&file)? {
            let parts = whole.parts.iter().map(|part| Self::argument_for(&root.join(&part.path)));
            refuse!("`{shown}` has parts, so name one of those: {}", parts.format(", "));
        }
        let settings = Settings::parse(&files::read_text(&file)?, &file)?;
        let read = |path: &Path| path.is_file().then(|| files::read_text(path)).transpose();
        let cases = match settings.handout {
            Some(handout) if handout.built_in => Self::embedded(settings.kind.into())?.cases,
            Some(_) => read_cases(&root.join("cases"), list_folder, read)?,
            None => read_cases(root, list_folder, read)?,
        };
        Ok(Self { settings, cases, path: Some(root.to_owned()) })
    }
}

/// Each path begins with the assignment's name.
pub fn embedded_files_of(name: &str) -> BTreeMap<PathBuf, &'static str> {
    let folder = EMBEDDED.iter().filter(|(known, _)| *known == name);
    folder
        .flat_map(|(_, folder)| embedded_files(folder))
        .map(|(path, text)| (Path::new(name).join(path), text))
        .collect()
}

fn list_folder(folder: &Path) -> Result<Vec<PathBuf>> {
    match fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
    {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        paths => paths.or_input(format_args!("cannot read {}", folder.display())),
    }
}

fn read_cases(
    root: &Path,
    list: impl Fn(&Path) -> Result<Vec<PathBuf>>,
    read: impl Fn(&Path) -> Result<Option<String>>,
) -> Result<Vec<CaseFiles>> {
    let mut cases: Vec<CaseFiles> = Vec::new();
    for (folder, hidden) in [(root.to_owned(), false), (root.join(HIDDEN), true)] {
        let mut paths = list(&folder)?;
        paths.retain(|path| {
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))
        });
        paths.sort();
        for path in paths {
            let name = text::one_line(&path.file_stem().unwrap_or_default().to_string_lossy());
            if let Some(twin) = cases.iter().find(|case| case.name == name) {
                let (first, second) = (twin.path.display(), path.display());
                refuse!("{first} and {second} are both named `{name}`; rename one");
            }
            if !name.starts_with('.')
                && let Some(input) = read(&path)?
            {
                cases.push(CaseFiles {
                    name,
                    hidden,
                    input,
                    out: read(&path.with_extension("out"))?,
                    path,
                });
            }
        }
    }
    Ok(cases)
}
