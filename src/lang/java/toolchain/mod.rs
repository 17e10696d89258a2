//! Submissions share a compiler that is kept running, but each runs in JVMs of its own.

mod choice;
mod errors;
mod jdk;
mod prepare;
mod program;

use std::path::{Path, PathBuf};

use choice::choose_jdk;
use errors::{AS_GIVEN, Compiled, source_error};
use jdk::Jdk;
pub use prepare::without_package;
use prepare::{prepare, without_unreached};
use program::JavaProgram;

use super::{HARNESS, JavaRelease, terms};
use crate::contract::{Contract, OwnTypes};
use crate::error::{Context, Error, Result};
use crate::files;
use crate::lang::Language;
use crate::limits::Limits;
use crate::sandbox::Sandbox;
use crate::scan::{Outline, Solver, SourceError};
use crate::toolchain::server::{Reply, Request, Server, Servers};
use crate::toolchain::{Build, Host, Recording, Toolchain, kit};

pub struct Javac {
    jdk: Jdk,
    version: String,
    /// The release to compile for, if that is older than the JDK's own.
    older_release: Option<JavaRelease>,
    /// Holds the compiled runtime.
    kit: PathBuf,
    servers: Servers,
}

impl Javac {
    pub fn find(Host { cache, compilers, .. }: &Host) -> Result<Self> {
        let found = choose_jdk(compilers.java.unwrap_or(JavaRelease::OLDEST))?;
        let installed = format!("{} {}", found.home.display(), found.version);
        let sources = kit::embedded_files(&HARNESS);
        let paths = Vec::from_iter(sources.keys().copied());
        let (jdk, kit) =
            kit::prepare(cache, &installed, &sources, |kit| Jdk::set_up(&found, kit, &paths))?;
        let release = compilers.java.unwrap_or(found.release());
        Ok(Self {
            jdk,
            version: format!("{installed} for Java {release}"),
            older_release: (release < found.release()).then_some(release),
            kit,
            servers: Servers::default(),
        })
    }

    /// `line` says how to rewrite the text, and which method is the solver.
    fn compile(
        &self,
        [text, line]: [&str; 2],
        compiled: &Compiled<'_>,
        limits: &Limits,
        sandbox: &Sandbox,
    ) -> Result<Outcome> {
        let given =
            String::from_iter(compiled.course.given.iter().map(|file| {
                format!("{}\0{}\0", file.name, without_package(file).replace('\0', " "))
            }));
        let request = Request { files: &[("source", text), ("given", &given)], line };
        let start = || {
            let folder = files::scratch()?;
            jdk::copy_runtime(&self.kit, folder.path())
                .or_grader("cannot write to the scratch folder")?;
            let mut command = self.jdk.java(".".as_ref(), limits.compile_memory_mb / 2);
            command.arg("GretelCompiler");
            Server::start(command, folder, &self.jdk.folders, sandbox)
        };
        Ok(match self.servers.compile(&request, limits, start)? {
            Reply::Program(classes) => Outcome::Classes(classes),
            Reply::Errors(errors) => {
                Outcome::Errors(errors.iter().map(|error| source_error(error, compiled)).collect())
            }
            Reply::Limit(error) => Outcome::Limit(error),
            Reply::Died(how) => {
                return Err(Error::Grader(format!("the Java compiler failed {how}")));
            }
        })
    }
}

enum Outcome {
    Classes(Vec<u8>),
    Errors(Vec<SourceError>),
    Limit(SourceError),
}

impl Toolchain for Javac {
    fn version(&self) -> &str {
        &self.version
    }

    fn build<'a>(
        &'a self,
        outline: &Outline<'_>,
        contract: &Contract,
        recording: Recording,
        limits: &Limits,
        sandbox: &'a Sandbox,
    ) -> Result<Build<'a>> {
        let (solver, terms) = (Solver::of(outline, contract), terms::of(contract.subject));
        let given_class = terms.given_class.as_ref();
        let declarations = contract.interface().map(|all| all.in_language(Language::Java));
        let none = OwnTypes::default();
        let course = declarations.map_or(&none, |all| &all.own_types);
        let compile =
            |edited: &Outline<'_>, replaced: Option<&str>, release: Option<JavaRelease>| {
                let text = &prepare(edited, replaced, course);
                let line = &prepare::request(solver.as_ref(), &terms, recording, release);
                self.compile(
                    [text, line],
                    &Compiled { source: outline.source, given_class, course },
                    limits,
                    sandbox,
                )
            };
        // A student's copy of the given class may be a mere sketch, so ours is tried in its place first.
        // That cannot work if the solver is inside the copy.
        let given = given_class.map(|class| class.name);
        let has_copy = given.is_some_and(|name| outline.has_container(name));
        let needs_copy = has_copy && solver.as_ref().is_none_or(|solver| solver.class() == given);
        let compile_for = |release: Option<JavaRelease>| match compile(
            outline,
            given.filter(|_| !needs_copy),
            release,
        )? {
            Outcome::Errors(_) if has_copy && !needs_copy => compile(outline, None, release),
            // A student's `main` may use what they added to their own copy of a course's class.
            Outcome::Errors(errors)
                if errors.iter().any(|error| error.message.contains(AS_GIVEN)) =>
            {
                let graded = declarations.map(|all| all.locate_all(outline)).unwrap_or_default();
                compile(&Outline::of(&without_unreached(outline, &graded)), None, release)
            }
            reply => Ok(reply),
        };
        match compile_for(self.older_release)? {
            Outcome::Errors(mut errors) => {
                // The student's own `javac` may see nothing wrong, and they should be told why.
                if let (Some(release), Some(first)) = (self.older_release, errors.first_mut())
                    && matches!(compile_for(None)?, Outcome::Classes(_))
                {
                    first.advise(&format!(
                        "This needs a newer Java, but the assignment is graded with Java {release}."
                    ));
                }
                Ok(Build::failed(errors))
            }
            Outcome::Limit(error) => Ok(Build::Unexplained(vec![error])),
            Outcome::Classes(classes) => Ok(Build::Ready(Box::new(JavaProgram::new(
                self,
                sandbox,
                &classes,
                terms.harness,
            )?))),
        }
    }

    fn kit(&self) -> &Path {
        &self.kit
    }
}
