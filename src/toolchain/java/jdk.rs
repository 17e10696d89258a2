//! Finds the JDK, and compiles the runtime with it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::toolchain::kit::{Installation, run_tool};

/// The folder that [`copy_runtime`] makes.
pub const RUNTIME_COPY: &str = "runtime";
/// A JVM reads file names in the locale's encoding, and the plain `C` locale has only ASCII.
const LOCALE: (&str, &str) = ("LC_ALL", "C.UTF-8");
const OLDEST: u32 = 17;
const GET_JAVA: &str = "install a JDK, version 17 or later (default-jdk-headless on Debian and Ubuntu, or https://adoptium.net)";

#[derive(Serialize, Deserialize)]
pub struct Jdk {
    java: PathBuf,
    pub version: String,
    /// Its home folder, and the folders that links in there lead to.
    pub folders: Vec<PathBuf>,
}

impl Installation for Jdk {
    fn compiler(&self) -> &Path {
        &self.java
    }
}

pub fn find_javac() -> Result<PathBuf> {
    let in_home =
        || which::which(Path::new(&std::env::var_os("JAVA_HOME")?).join("bin/javac")).ok();
    which::which("javac")
        .ok()
        .or_else(in_home)
        .ok_or_else(|| Error::Grader(format!("`javac` was not found on the PATH; {GET_JAVA}")))
}

/// Copies the compiled runtime into the scratch folder, where a relative path can name it. The
/// cache's own path may have a `:` in it, which a class path cannot hold.
pub fn copy_runtime(kit: &Path, scratch: &Path) -> io::Result<()> {
    let copy = scratch.join(RUNTIME_COPY);
    fs::create_dir(&copy)?;
    for entry in fs::read_dir(kit)? {
        let (path, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
        if path.extension().is_some_and(|ending| ending == "class") {
            fs::copy(path, copy.join(name))?;
        }
    }
    Ok(())
}

impl Jdk {
    pub fn set_up(javac: &Path, kit: &Path, sources: &[&Path]) -> Result<Self> {
        let settings = run_tool(
            Command::new(javac).envs([LOCALE]).args(["-J-XshowSettings:properties", "-version"]),
        )
        .map_err(|cause| cause.advising(GET_JAVA))?;
        let setting = |name: &str| {
            settings.lines().find_map(|line| line.trim().strip_prefix(name)?.strip_prefix(" = "))
        };
        let release =
            setting("java.specification.version").and_then(|number| number.parse::<u32>().ok());
        let (Some(OLDEST..), Some(home)) = (release, setting("java.home").map(Path::new)) else {
            return Err(Error::Grader(format!("{} is too old; {GET_JAVA}", javac.display())));
        };
        let sources = sources.iter().map(|path| Path::new("src").join(path));
        // The usual way of joining strings adds to the start-up time of every JVM.
        run_tool(
            Command::new(javac)
                .envs([LOCALE])
                .current_dir(kit)
                .args(["-cp", "src", "-d", ".", "-proc:none", "-XDstringConcat=inline"])
                .args(sources),
        )?;

        // Debian keeps the settings in /etc, and conda its libraries two folders up.
        let linked = ["lib/jvm.cfg", "conf/net.properties", "lib/../../libz.so.1"];
        let elsewhere = linked
            .iter()
            .filter_map(|file| Some(home.join(file).canonicalize().ok()?.parent()?.to_owned()));
        Ok(Self {
            java: home.join("bin").join(format!("java{}", std::env::consts::EXE_SUFFIX)),
            version: format!(
                "{} {}",
                home.display(),
                setting("java.runtime.version").unwrap_or_default()
            ),
            folders: elsewhere.chain([home.to_owned()]).collect(),
        })
    }

    /// A command for a JVM that starts quickly, with few threads. The caller adds the main class.
    /// `scratch` is the relative path from where the JVM starts to the scratch folder.
    pub fn java(&self, scratch: &Path, heap_mb: u32) -> Command {
        let mut command = Command::new(&self.java);
        command.env_clear().envs([LOCALE]);
        command.args([
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            "-XX:ActiveProcessorCount=1",
            "-XX:-MaxFDLimit",
        ]);
        command.args([
            "-XX:+DisableAttachMechanism",
            "-XX:MaxJavaStackTraceDepth=64",
            "-Xlog:disable",
            "-Dfile.encoding=UTF-8",
        ]);
        // Without -Xrs a JVM that is told to stop just exits, which would look like the solver's doing.
        command.arg("-Xrs").arg(format!("-Xmx{}m", heap_mb.max(16)));
        command.arg("-cp").arg(scratch.join(RUNTIME_COPY));
        command
    }
}
