use std::sync::{OnceLock, RwLock};

use super::java::Java;
use super::rust::Rust;
use super::{Compilers, Toolchain};
use crate::cache::Cache;
use crate::contract::Contracts;
use crate::error::Result;
use crate::interrupt;
use crate::sandbox::Sandbox;
use crate::scan::Language;

/// The machine that gretel runs on. A language's compiler is looked for only when it is first needed.
pub struct Host {
    // Fields are dropped in order. These come first, so that their processes have ended by the time
    // that a temporary cache is removed.
    rust: OnceLock<Result<Rust>>,
    java: OnceLock<Result<Java>>,
    /// The contracts that it can build solutions to.
    pub known: Contracts,
    pub compilers: Compilers,
    pub sandbox: Sandbox,
    pub cache: Cache,
    /// A thread holds this for reading while it runs a process, and for writing if it needs the
    /// machine to itself.
    pub turns: RwLock<()>,
}

impl Host {
    pub fn detect(known: Contracts, compilers: Compilers) -> Result<Self> {
        interrupt::catch();
        Ok(Self::new(known, compilers, Sandbox::detect()?, Cache::open()?))
    }

    pub fn new(known: Contracts, compilers: Compilers, sandbox: Sandbox, cache: Cache) -> Self {
        Self {
            rust: OnceLock::new(),
            java: OnceLock::new(),
            known,
            compilers,
            sandbox,
            cache,
            turns: RwLock::default(),
        }
    }

    /// Whether the kits that it has built would serve for these contracts and compilers too.
    pub fn can_build_for(&self, known: Contracts, compilers: Compilers) -> bool {
        let own_part = |known: Contracts| known.own.map(|contract| contract.rust.crate_root);
        own_part(self.known) == own_part(known) && self.compilers == compilers
    }

    pub fn toolchain(&self, language: Language) -> Result<&dyn Toolchain> {
        Ok(match language {
            Language::Rust => self
                .rust
                .get_or_init(|| Rust::find(&self.cache, &self.sandbox, self.known, self.compilers))
                .as_ref()
                .map_err(Clone::clone)?,
            Language::Java => self
                .java
                .get_or_init(|| Java::find(&self.cache, self.known, self.compilers))
                .as_ref()
                .map_err(Clone::clone)?,
        })
    }
}
