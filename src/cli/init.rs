use std::path::PathBuf;

use super::{Exit, line_to_stderr, line_to_stdout};
use crate::assignment::Homework;
use crate::authoring::{Project, project, what_to_publish};
use crate::error::Result;
use crate::lang::Language;
use crate::{files, shell, text};

const EXAMPLES: &str = "\
Examples:
  gretel init my-maze
  gretel init my-maze --assignment escape --lang java
  gretel init handout --assignment my-assignment";

/// Write a student's starter project. Never overwrites
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct InitCommand {
    dir: PathBuf,
    /// hansel-gretel, escape, or an assignment's folder
    #[arg(long, value_name = "A", default_value = "built-in:hansel-gretel")]
    assignment: PathBuf,
    /// [default: that of the reference, or rust for a maze]
    #[arg(long)]
    lang: Option<Language>,
    /// The git repository whose release of gretel the project's workflow installs [default: its variable GRETEL_GIT]
    #[arg(long, value_name = "URL")]
    install_from: Option<String>,
}

impl InitCommand {
    pub fn run(self) -> Result<Exit> {
        let (homework, install_from) =
            (Homework::open(&self.assignment)?, self.install_from.as_deref());
        let Project { files, sources, own } = project(&homework, self.lang, install_from)?;
        files::write_new(&self.dir, &files)?;
        own.iter()
            .try_for_each(|path| line_to_stdout(&format!("Used your {}.", path.display())))?;
        let sources =
            Vec::from_iter(sources.iter().map(|path| self.dir.join(path).display().to_string()));
        line_to_stdout(&format!(
            "Read {}, write {}, then run `gretel check {}`.",
            self.dir.join("README.md").display(),
            text::listed(&sources, "and"),
            shell::path(&self.dir.to_string_lossy())
        ))?;
        // Students start the built-in assignments themselves, and have nothing to publish.
        let is_for_a_class = homework.folder.is_some() || install_from.is_some();
        if let Some(advice) = what_to_publish(install_from).filter(|_| is_for_a_class) {
            line_to_stderr(&format!("\n{advice}"));
        }
        Ok(Exit::Done)
    }
}
