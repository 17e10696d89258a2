//! A gretel that starts on the platform's image, however old that is.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::Packed;
use crate::error::{Context, Result, refuse};
use crate::files;

const WAY_OUT: &str = "the platforms run x86-64 Linux. Give --binary the gretel of this version from the release's \
    x86_64-unknown-linux-musl archive, or make the bundle in a Linux container";

/// The given binary; or else this one, with the loader and the libraries that it runs on.
pub fn files(given: Option<&Path>) -> Result<Vec<Packed>> {
    let own = std::env::current_exe().or_grader("cannot find gretel's own file")?;
    let path = given.unwrap_or(&own);
    let binary = fs::read(path).or_input(format_args!("cannot read {}", path.display()))?;
    let is_for_platforms =
        binary.starts_with(b"\x7fELF\x02") && binary.get(18..20) == Some(&[62, 0]);
    if !is_for_platforms {
        refuse!("{} cannot go into a bundle: {WAY_OUT}", path.display());
    }
    let mut packed = vec![("gretel".to_owned(), binary)];
    // A static binary needs no libraries. What `ldd` then prints has no path in it, so nothing is
    // added.
    let listed = given.is_none().then(|| Command::new("ldd").arg(&own).output().ok()).flatten();
    for line in
        String::from_utf8_lossy(&listed.map(|output| output.stdout).unwrap_or_default()).lines()
    {
        let Some(library) = line
            .split_whitespace()
            .map(Path::new)
            .rfind(|word| word.is_absolute() && word.is_file())
        else {
            continue;
        };
        let name = files::name(library);
        let name = if name.starts_with("ld-") { "loader" } else { &name };
        packed.push((
            format!("lib/{name}"),
            fs::read(library).or_grader(format_args!("cannot read {}", library.display()))?,
        ));
    }
    Ok(packed)
}
