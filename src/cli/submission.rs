//! Finding one submission and its assignment, for `check` and `solve`.

use std::path::Path;

use crate::error::{Error, Result};
use crate::intake::{self, Item};
use crate::maze::Kind;
use crate::scan::Source;

/// The one source at `path`, named as the user would name it.
pub fn find_source(path: &Path, kind: Option<Kind>) -> Result<Option<Source>> {
    let items = intake::list(path, None)?;
    let name = |item: &Item| {
        let is_itself = path.is_file() && item.path == [crate::files::name(path)];
        let full = if is_itself { path.to_owned() } else { path.join(item.shown()) };
        crate::text::one_line(&full.strip_prefix(".").unwrap_or(&full).to_string_lossy())
    };
    match &intake::candidates(&items, kind)[..] {
        [] => Ok(None),
        [item] => Ok(item.source().map(|source| Source { name: name(item), ..source.clone() })),
        several => {
            let names: Vec<String> = several.iter().take(5).map(|item| name(item)).collect();
            Err(Error::Input(format!(
                "{} files could be the submission, so name one: {}",
                several.len(),
                names.join(", ")
            )))
        }
    }
}

pub fn unknown_assignment(path: &Path) -> Error {
    Error::Input(format!(
        "found no solution in {} that says which assignment it is for; give --assignment hansel-gretel or --assignment escape",
        path.display()
    ))
}
