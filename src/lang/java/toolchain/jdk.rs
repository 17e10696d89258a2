//! A JDK, with the runtime that it has compiled.

use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::choice::FoundJdk;
use crate::error::Result;
use crate::toolchain::kit::{Installation, run_tool};

/// The folder that [`copy_runtime`] makes.
pub const RUNTIME_COPY: &str = "runtime";
/// A JVM reads file names in the locale's encoding, and the plain `C` locale has only ASCII.
pub const LOCALE: (&str, &str) = ("LC_ALL", "C.UTF-8");

#[derive(Serialize, Deserialize)]
pub struct Jdk {
    java: PathBuf,
    /// Its home folder, and the folders that links in there lead to.
    pub folders: Vec<PathBuf>,
}

impl Installation for Jdk {
    fn compiler(&self) -> &Path {
        &self.java
    }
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
    pub fn set_up(FoundJdk { home, .. }: &FoundJdk, kit: &Path, sources: &[&Path]) -> Result<Self> {
        let tool = |name: &str| home.join("bin").join(name).with_extension(EXE_EXTENSION);
        let sources = sources.iter().map(|path| Path::new("src").join(path));
        // The usual way of joining strings adds to the start-up time of every JVM.
        run_tool(
            Command::new(tool("javac"))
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
        Ok(Self { java: tool("java"), folders: elsewhere.chain([home.to_owned()]).collect() })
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
