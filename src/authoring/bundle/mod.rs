//! `assignment bundle`: gretel and an assignment, packed to run as a platform's job.

mod binary;

use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use zip::write::SimpleFileOptions;

use super::starter::students_copy;
use super::{File, copy_of, copy_of_parts, fill, with_versions};
use crate::assignment::{Assignment, Homework, SETTINGS_FILE};
use crate::error::{Context, Result, refuse};
use crate::exercise::Audience;
use crate::files;
use crate::grade::Grade;
use crate::lang::Language;
use crate::points::Points;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Platform {
    Autolab,
    Gradescope,
    Classroom50,
}

pub const AUTOLAB_TAR: &str = "autograde.tar";
pub const CLASSROOM50_SCRIPT: &str = "autograder.py";
const GRADESCOPE_ZIP: &str = "autograder.zip";

/// A path with forward slashes, and its content.
type Packed = (String, Vec<u8>);

/// Gives the files to write. `binary` is a gretel for x86-64 Linux, if this one is not.
pub fn bundle(
    homework: &Homework,
    platform: Platform,
    out: &Path,
    binary: Option<&Path>,
) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    homework.ensure_sound()?;
    let mut job = binary::files(binary)?;
    job.push(script("run", include_str!("run.sh")));
    let copy = match platform {
        Platform::Autolab | Platform::Gradescope => {
            copy_of_parts(homework, Audience::Bundle, |each, _| whole_copy(each))?
        }
        Platform::Classroom50 => {
            copy_of_parts(homework, Audience::Student, |each, _| students_copy(each))?
        }
    };
    job.extend(copy.into_iter().map(|(path, text)| {
        (format!("assignment/{}", path.to_string_lossy().replace('\\', "/")), text.into_bytes())
    }));
    let setup = script("setup.sh", &setup_script(homework));
    Ok(match platform {
        Platform::Autolab => {
            let scripts = vec![
                script("autograde-Makefile", include_str!("autograde.mk")),
                script("Dockerfile", include_str!("Dockerfile")),
                setup,
                script("problems.csv", &problems(homework)),
            ];
            in_folder(out, AUTOLAB_TAR, job, scripts)?
        }
        Platform::Classroom50 => {
            refuse_secrets_in(out, homework)?;
            let scripts = vec![script(CLASSROOM50_SCRIPT, include_str!("autograder.py"))];
            in_folder(out, "gretel-job.tar", job, scripts)?
        }
        Platform::Gradescope => {
            job.extend([setup, script("run_autograder", include_str!("run_autograder.sh"))]);
            let is_zip =
                out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
            let path = if is_zip { out.to_owned() } else { out.join(GRADESCOPE_ZIP) };
            vec![(path, zip(job).or_grader("cannot pack the bundle")?)]
        }
    })
}

/// It has every expected answer, so it needs no reference that a student could get at.
fn whole_copy(assignment: &Assignment) -> Result<Vec<File>> {
    let mut settings = assignment.settings.clone();
    settings.drop_sources();
    let settings = toml::to_string(&settings).or_grader("cannot write the settings")?;
    let mut files = assignment.exercise.own_files(&assignment.cases, Audience::Bundle);
    files.push((SETTINGS_FILE.into(), settings));
    files.extend(assignment.cases.iter().flat_map(|case| copy_of(case, Path::new(""))));
    Ok(files)
}

/// The job as a tar of that name, with the scripts beside it.
fn in_folder(
    out: &Path,
    tar_name: &str,
    job: Vec<Packed>,
    scripts: Vec<Packed>,
) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let tar = (tar_name.to_owned(), tar(job).or_grader("cannot pack the bundle")?);
    let packed = Vec::from_iter(
        [tar].into_iter().chain(scripts).map(|(name, content)| (out.join(name), content)),
    );
    // With no earlier bundle here, a script in this folder is the instructor's own.
    if !out.join(tar_name).exists() {
        files::refuse_existing(packed.iter().map(|(path, _)| path.clone()))?;
    }
    Ok(packed)
}

/// All that is in this folder will be published.
fn refuse_secrets_in(out: &Path, homework: &Homework) -> Result<()> {
    let whole = homework.assignments().filter(|each| each.settings.handout.is_none());
    let own = whole
        .filter_map(|each| each.folder.clone())
        .find(|folder| files::real_path(folder).starts_with(files::real_path(out)));
    let bundles = [AUTOLAB_TAR, GRADESCOPE_ZIP].map(|name| out.join(name));
    match own.or(bundles.into_iter().find(|path| path.exists())) {
        Some(secret) => refuse!(
            "Classroom 50 would publish {}, with its hidden cases; choose another --out",
            secret.display()
        ),
        None => Ok(()),
    }
}

/// A text file of the bundle. A checkout on Windows may have given it CRLF line ends, which no
/// shell accepts.
fn script(name: &str, text: &str) -> Packed {
    (name.to_owned(), text.replace("\r\n", "\n").into_bytes())
}

fn setup_script(homework: &Homework) -> String {
    let install = |language: Language| {
        with_versions(language.install_script(), language, homework.compilers())
    };
    let mut scripts = homework.languages().into_iter().map(install);
    fill(include_str!("setup.sh"), &[("languages", scripts.join("\n"))])
}

fn problems(homework: &Homework) -> String {
    let points = || homework.assignments().map(|each| each.settings.points);
    let maxima = [
        Points::ZERO,
        points().map(|each| each.cases).sum(),
        points().map(|each| each.sweep).sum(),
    ];
    let marks =
        (!homework.items.is_empty()).then(|| (Grade::MARKS_PROBLEM, homework.manual_points()));
    let rows = Grade::PROBLEMS.into_iter().zip(maxima).chain(marks).sorted();
    format!("problem,max_score\n{}", rows.map(|(name, most)| format!("{name},{most}\n")).join(""))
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
