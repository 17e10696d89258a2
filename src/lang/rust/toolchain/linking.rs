//! The ways in which a submission is linked.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde::{Deserialize, Serialize};

use crate::toolchain::kit::run_tool;

/// The slot as a shared library, which brings `std` and the C library with it.
pub const SHARED_SLOT: &str = "libgretel.so";

#[derive(Serialize, Deserialize)]
pub enum Linking {
    /// As `rustc` does by default.
    Plain,
    /// By `link.sh`, with these flags. It is the quickest.
    Quick(Vec<String>),
    /// With the C library built in, so that the program need not open any file in order to start.
    Static,
}

impl Linking {
    pub fn flags(&self) -> Vec<String> {
        match self {
            Self::Plain => Vec::new(),
            Self::Quick(flags) => flags.clone(),
            Self::Static => vec!["-Ctarget-feature=+crt-static".to_owned()],
        }
    }

    /// The flag that gives the linker this argument.
    pub fn argument(&self, argument: &str) -> String {
        let through_cc = if matches!(self, Self::Quick(_)) { "" } else { "-Wl," };
        format!("-Clink-arg={through_cc}{argument}")
    }

    /// Adds what quick linking needs to the kit, if this machine can make it. `libraries` is where
    /// `std` is.
    pub fn quick(kit: &Path, libraries: &Path) -> Option<Self> {
        let loader = match (std::env::consts::OS, std::env::consts::ARCH) {
            ("linux", "x86_64") => "/lib64/ld-linux-x86-64.so.2",
            ("linux", "aarch64") => "/lib/ld-linux-aarch64.so.1",
            _ => return None,
        };
        let cc =
            |arguments: &[&str]| run_tool(Command::new("cc").current_dir(kit).args(arguments)).ok();
        let library = |start: &str, end: &str| {
            let mut names = fs::read_dir(libraries)
                .ok()?
                .flatten()
                .flat_map(|entry| entry.file_name().into_string());
            let name = names.find(|name| name.starts_with(start) && name.ends_with(end))?;
            libraries.join(name).into_os_string().into_string().ok()
        };
        // A shared object can be run once it names the loader.
        fs::write(
            kit.join("src/loader.s"),
            format!(".section .interp,\"a\"\n.string \"{loader}\"\n"),
        )
        .ok()?;
        cc(&["-c", "src/loader.s"])?;
        cc(&[
            "-shared",
            "-Wl,-Bsymbolic-functions,--no-as-needed,--whole-archive,libgretel.rlib,--no-whole-archive",
            &library("libstd-", ".so")?,
            &library("libcompiler_builtins-", ".rlib")?,
            "-lm",
            &format!("-Wl,-z,noexecstack,-rpath={}", libraries.to_str()?),
            &format!("-o{SHARED_SLOT}"),
        ])?;
        run_tool(Command::new("install").current_dir(kit).args(["src/link.sh", "link.sh"])).ok()?;
        let (kit, start) = (kit.to_str()?, cc(&["-print-file-name=Scrt1.o"])?);
        Some(Self::Quick(vec![
            "-Cprefer-dynamic".to_owned(),
            "-Clinker-flavor=ld".to_owned(),
            format!("-Clinker={kit}/link.sh"),
            format!("-Clink-arg={}", start.trim()),
            format!("-Clink-arg={kit}/loader.o"),
            format!("-Clink-arg={kit}/{SHARED_SLOT}"),
        ]))
    }
}
