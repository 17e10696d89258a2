//! Submissions share a compiler that is kept running, but each runs in JVMs of its own.

mod choice;
mod jdk;
mod prepare;
mod program;
mod server;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use choice::choose_jdk;
use jdk::Jdk;
pub use prepare::without_package;
use prepare::{prepare, without_unreached};
use program::JavaProgram;
use server::{AS_GIVEN, Reply, Request, Server};

use super::{HARNESS, JavaRelease, terms};
use crate::contract::{Contract, OwnTypes};
use crate::error::{Error, Result};
use crate::lang::Language;
use crate::limits::Limits;
use crate::sandbox::Sandbox;
use crate::scan::{Outline, Solver};
use crate::toolchain::{Build, Host, Recording, Toolchain, kit};

pub struct Javac {
    jdk: Jdk,
    version: String,
    /// The release to compile for, if that is older than the JDK's own.
    older_release: Option<JavaRelease>,
    /// Holds the compiled runtime.
    kit: PathBuf,
    idle_servers: Mutex<Vec<Server>>,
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
            idle_servers: Mutex::default(),
        })
    }

    fn compile(&self, request: &Request<'_>, limits: &Limits, sandbox: &Sandbox) -> Result<Reply> {
        let idle = || self.idle_servers.lock().unwrap_or_else(PoisonError::into_inner);
        let compile = |server: Server| {
            let (reply, server) = server.compile(request, limits)?;
            idle().extend(server);
            Ok(reply)
        };
        let spare = idle().pop();
        // A warm server may have died while idle, or reached a limit through earlier sources.
        match spare.map(compile) {
            None | Some(Ok(Reply::Limit(_)) | Err(Error::Grader(_))) => {
                compile(Server::start(&self.jdk, &self.kit, limits, sandbox)?)
            }
            Some(reply) => reply,
        }
    }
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
                    &Request { source: outline.source, text, line, given_class, course },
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
            Reply::Errors(_) if has_copy && !needs_copy => compile(outline, None, release),
            // A student's `main` may use what they added to their own copy of a course's class.
            Reply::Errors(errors)
                if errors.iter().any(|error| error.message.contains(AS_GIVEN)) =>
            {
                let graded = declarations.map(|all| all.locate_all(outline)).unwrap_or_default();
                compile(&Outline::of(&without_unreached(outline, &graded)), None, release)
            }
            reply => Ok(reply),
        };
        match compile_for(self.older_release)? {
            Reply::Errors(mut errors) => {
                // The student's own `javac` may see nothing wrong, and they should be told why.
                if let (Some(release), Some(first)) = (self.older_release, errors.first_mut())
                    && matches!(compile_for(None)?, Reply::Classes(_))
                {
                    first.advise(&format!(
                        "This needs a newer Java, but the assignment is graded with Java {release}."
                    ));
                }
                Ok(Build::failed(errors))
            }
            Reply::Limit(error) => Ok(Build::Unexplained(vec![error])),
            Reply::Classes(classes) => Ok(Build::Ready(Box::new(JavaProgram::new(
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
