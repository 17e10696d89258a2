//! Where one of the instructor's files is, in a way that survives a move.

use std::path::{Component, Path, PathBuf};

use crate::files;

#[derive(Debug, Clone, PartialEq)]
pub struct FileLocation {
    /// This finds the file if the results folder is moved alone.
    pub absolute: String,
    /// The path from the results folder. This finds the file if the two are moved together.
    pub relative: Option<String>,
}

impl FileLocation {
    pub fn of(path: &Path, out: &Path) -> Self {
        let (path, out) = (files::real_path(path), files::real_path(out));
        let shared =
            path.components().zip(out.components()).take_while(|(one, other)| one == other).count();
        let up = out.components().skip(shared).map(|_| Component::ParentDir);
        let parts =
            up.chain(path.components().skip(shared)).map(|part| part.as_os_str().to_string_lossy());
        let relative = (shared > 0).then(|| Vec::from_iter(parts).join("/"));
        Self { absolute: path.to_string_lossy().into_owned(), relative }
    }

    pub fn absolute(path: String) -> Self {
        Self { absolute: path, relative: None }
    }

    pub fn name(&self) -> String {
        self.absolute.rsplit(['/', '\\']).next().unwrap_or_default().to_owned()
    }

    /// Where it may be now, likeliest first.
    pub fn paths(&self, out: &Path) -> Vec<PathBuf> {
        let beside = self.relative.iter().map(|relative| files::real_path(&out.join(relative)));
        beside.chain([PathBuf::from(&self.absolute)]).collect()
    }

    pub fn is_at(&self, path: &Path, out: &Path) -> bool {
        self.paths(out).contains(&files::real_path(path))
    }

    /// Which of the known files is the one at `path`. It is the one that was in that place, or else
    /// one of the same name that is no longer where it was.
    pub fn find(places: &[Self], path: &Path, out: &Path) -> Option<usize> {
        let path = files::real_path(path);
        let has_moved = |place: &Self| {
            place.name() == files::name(&path) && !place.paths(out).iter().any(|old| old.exists())
        };
        places
            .iter()
            .position(|place| place.is_at(&path, out))
            .or_else(|| places.iter().position(has_moved))
    }
}
