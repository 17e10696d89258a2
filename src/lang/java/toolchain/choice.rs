//! Chooses between the JDK on the `PATH` and the one in `JAVA_HOME`.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::jdk::LOCALE;
use crate::error::{Error, Result};
use crate::lang::java::JavaRelease;
use crate::toolchain::kit::run_tool;

pub struct FoundJdk {
    pub home: PathBuf,
    /// Such as `17.0.15`.
    pub version: String,
}

/// Gives the newer of the two, which compiles all that the older one does.
pub fn choose_jdk(oldest: JavaRelease) -> Result<FoundJdk> {
    let advice = format!(
        "install a JDK, version {oldest} or later (openjdk-{oldest}-jdk-headless on Debian and Ubuntu, \
         or https://adoptium.net), and put it on the PATH or in JAVA_HOME"
    );
    let home = std::env::var_os("JAVA_HOME").filter(|home| !home.is_empty());
    let places = home.map(|home| Path::new(&home).join("bin/javac")).into_iter();
    let compilers = places.chain(["javac".into()]).filter_map(|place| which::which(place).ok());
    let newest = compilers
        .map(|javac| FoundJdk::holding(&javac).map_or_else(|| FoundJdk::behind(&javac), Ok))
        .max_by_key(|found| found.as_ref().ok().map(FoundJdk::release));
    let trouble = match newest {
        Some(Ok(found)) if found.release() >= oldest => return Ok(found),
        Some(Ok(FoundJdk { home, version })) => {
            format!("the JDK {version} in {} is too old", home.display())
        }
        Some(Err(cause)) => return Err(cause.advising(&advice)),
        None => "`javac` was not found on the PATH".to_owned(),
    };
    Err(Error::Grader(format!("{trouble}; {advice}")))
}

impl FoundJdk {
    pub fn release(&self) -> JavaRelease {
        let number = self.version.split(|ch: char| !ch.is_ascii_digit()).next();
        JavaRelease(number.and_then(|number| number.parse().ok()).unwrap_or(0))
    }

    /// The JDK that this file is part of, once links are followed. It starts no process.
    fn holding(javac: &Path) -> Option<Self> {
        let home = dunce::canonicalize(javac).ok()?.parent()?.parent()?.to_owned();
        let facts = std::fs::read_to_string(home.join("release")).ok()?;
        let version = facts.lines().find_map(|line| line.strip_prefix("JAVA_VERSION="))?;
        Some(Self { version: version.trim_matches('"').to_owned(), home })
    }

    /// The JDK that a launcher starts, such as macOS's or a version manager's. It must be asked each
    /// time, since it stays the same file when the JDK is switched.
    fn behind(launcher: &Path) -> Result<Self> {
        let question = ["-J-XshowSettings:properties", "-J-version"];
        let settings = run_tool(Command::new(launcher).envs([LOCALE]).args(question))?;
        let setting = |name: &str| {
            settings.lines().find_map(|line| line.trim().strip_prefix(name)?.strip_prefix(" = "))
        };
        let (home, version) =
            setting("java.home").zip(setting("java.version")).ok_or_else(|| {
                Error::Grader(format!("{} is too old, or is part of no JDK", launcher.display()))
            })?;
        Ok(Self { home: home.into(), version: version.to_owned() })
    }
}
