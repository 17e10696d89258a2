//! `assignment bundle`: gretel and an assignment, packed to run as a platform's job.

mod binary;

use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;

use super::{copy_of, fill};
use crate::assignment::{Assignment, SETTINGS_FILE};
use crate::error::{Blame, Result};
use crate::exercise::Audience;
use crate::files;
use crate::grade::Grade;
use crate::scan::Language;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Platform {
    Autolab,
    Gradescope,
}

/// A path with forward slashes, and its content.
type Packed = (String, Vec<u8>);

/// Gives the files to write. `binary` is a gretel for x86-64 Linux, if this one is not.
pub fn bundle(
    assignment: &Assignment,
    platform: Platform,
    out: &Path,
    binary: Option<&Path>,
) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    assignment.ensure_sound()?;
    let mut job = binary::files(binary)?;
    job.push(script("run", include_str!("run.sh")));
    // The bundle has every expected answer, so it needs no reference that a student could get at.
    let mut settings = assignment.settings.clone();
    settings.reference.clear();
    let settings = toml::to_string(&settings).or_grader("cannot write the settings")?;
    for (path, text) in assignment.exercise.own_files(&assignment.cases, Audience::Bundle) {
        job.push((format!("assignment/{}", path.display()), text.into_bytes()));
    }
    job.push((format!("assignment/{SETTINGS_FILE}"), settings.into_bytes()));
    for case in &assignment.cases {
        let files = copy_of(case, Path::new("assignment"));
        job.extend(
            files
                .map(|(path, text)| (path.to_string_lossy().replace('\\', "/"), text.into_bytes())),
        );
    }
    let setup = script("setup.sh", &setup_script(assignment));
    Ok(match platform {
        Platform::Autolab => {
            let tar = ("autograde.tar".to_owned(), tar(job).or_grader("cannot pack the bundle")?);
            let makefile = script("autograde-Makefile", include_str!("autograde.mk"));
            let others = [
                script("Dockerfile", include_str!("Dockerfile")),
                setup,
                script("problems.csv", &problems(assignment)),
            ];
            let is_earlier_bundle = out.join(&tar.0).exists();
            let named = [tar, makefile].into_iter().chain(others);
            let packed: Vec<_> = named.map(|(name, content)| (out.join(name), content)).collect();
            // With no earlier bundle here, a Dockerfile or setup.sh in this folder is the
            // instructor's own.
            if !is_earlier_bundle {
                files::refuse_existing(packed.iter().map(|(path, _)| path.clone()))?;
            }
            packed
        }
        Platform::Gradescope => {
            job.extend([setup, script("run_autograder", include_str!("run_autograder.sh"))]);
            let is_zip =
                out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
            let path = if is_zip { out.to_owned() } else { out.join("autograder.zip") };
            vec![(path, zip(job).or_grader("cannot pack the bundle")?)]
        }
    })
}

/// A text file of the bundle. A checkout on Windows may have given it CRLF line ends, which no
/// shell accepts.
fn script(name: &str, text: &str) -> Packed {
    (name.to_owned(), text.replace("\r\n", "\n").into_bytes())
}

fn setup_script(assignment: &Assignment) -> String {
    let (accepted, compilers) = (&assignment.settings.submission, assignment.settings.compilers);
    let only_for = |language: Language, version: String| {
        if accepted.allows(language) { version } else { String::new() }
    };
    let values = [
        ("java", only_for(Language::Java, compilers.oldest_java().to_string())),
        ("oldest_rust", only_for(Language::Rust, compilers.oldest_rust().to_string())),
        ("rust", only_for(Language::Rust, compilers.rust_to_install().to_string())),
    ];
    fill(include_str!("setup.sh"), &values)
}

fn problems(assignment: &Assignment) -> String {
    let [adjustments, cases, sweep] = Grade::PARTS;
    let points = assignment.settings.points;
    format!(
        "problem,max_score\n{adjustments},0\n{cases},{}\n{sweep},{}\n",
        points.cases, points.sweep
    )
}

fn mode(path: &str) -> u32 {
    if path.starts_with("assignment/") { 0o600 } else { 0o755 }
}

fn tar(files: Vec<Packed>) -> io::Result<Vec<u8>> {
    let mut tar = tar::Builder::new(Vec::new());
    for (path, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        header.set_mode(mode(&path));
        header.set_uid(0);
        header.set_gid(0);
        tar.append_data(&mut header, format!(".gretel-job/{path}"), &content[..])?;
    }
    tar.into_inner()
}

fn zip(files: Vec<Packed>) -> io::Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in files {
        zip.start_file(&path, SimpleFileOptions::default().unix_permissions(mode(&path)))?;
        zip.write_all(&content)?;
    }
    Ok(zip.finish()?.into_inner())
}
