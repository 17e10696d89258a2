use std::collections::HashMap;
use std::sync::{OnceLock, RwLock};

use super::Toolchain;
use crate::cache::Cache;
use crate::contract::Contracts;
use crate::error::Result;
use crate::interrupt;
use crate::lang::{Compilers, Language};
use crate::sandbox::Sandbox;

/// The machine that gretel runs on. A language's compiler is looked for only when it is first needed.
pub struct Host {
    // Fields are dropped in order. These come first, so that their processes have ended by the time
    // that a temporary cache is removed.
    toolchains: HashMap<Language, OnceLock<Result<Box<dyn Toolchain>>>>,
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
        let toolchains = Language::all().map(|language| (language, OnceLock::new())).collect();
        Self { toolchains, known, compilers, sandbox, cache, turns: RwLock::default() }
    }

    /// Whether the kits that it has built would serve for these contracts and compilers too.
    pub fn can_build_for(&self, known: Contracts, compilers: Compilers) -> bool {
        let own_part = |known: Contracts| known.own.map(|contract| contract.subject);
        own_part(self.known) == own_part(known) && self.compilers == compilers
    }

    /// A host on which every language's toolchain is one that `make` gives.
    #[cfg(test)]
    pub fn with_toolchains(make: impl Fn() -> Box<dyn Toolchain>) -> Result<Self> {
        let host = Self::new(
            Contracts::default(),
            Compilers::default(),
            Sandbox::detect()?,
            Cache::temporary()?,
        );
        host.toolchains.values().for_each(|place| drop(place.set(Ok(make()))));
        Ok(host)
    }

    pub fn toolchain(&self, language: Language) -> Result<&dyn Toolchain> {
        let found = self.toolchains[&language].get_or_init(|| language.toolchain(self));
        found.as_deref().map_err(Clone::clone)
    }
}
