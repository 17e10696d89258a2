use std::collections::HashMap;
use std::sync::{Arc, OnceLock, RwLock};

use super::Toolchain;
use crate::cache::Cache;
use crate::contract::Contracts;
use crate::error::Result;
use crate::interrupt;
use crate::lang::{Compilers, Language};
use crate::sandbox::Sandbox;

/// A language's compiler is looked for only when it is first needed.
type LazyToolchain = Arc<OnceLock<Result<Box<dyn Toolchain>>>>;

/// The machine that gretel runs on.
#[derive(Clone)]
pub struct Host {
    // Fields are dropped in order. These come first, so that their processes have ended by the time
    // that a temporary cache is removed.
    toolchains: HashMap<Language, LazyToolchain>,
    /// The contracts that it can build solutions to.
    pub known: Contracts,
    pub compilers: Compilers,
    pub sandbox: Arc<Sandbox>,
    pub cache: Arc<Cache>,
    /// A thread holds this for reading while it runs a process, and for writing if it needs the
    /// machine to itself.
    pub turns: Arc<RwLock<()>>,
}

impl Host {
    pub fn detect() -> Result<Self> {
        interrupt::catch();
        Ok(Self::new(Sandbox::detect()?, Cache::open()?))
    }

    pub fn new(sandbox: Sandbox, cache: Cache) -> Self {
        Self {
            toolchains: Language::all().map(|language| (language, Arc::default())).collect(),
            known: Contracts::default(),
            compilers: Compilers::default(),
            sandbox: sandbox.into(),
            cache: cache.into(),
            turns: Arc::default(),
        }
    }

    /// The same machine, for these contracts and compilers. The two share each toolchain that serves
    /// both, and with it a warm Java compiler.
    pub fn building_for(&self, known: Contracts, compilers: Compilers) -> Self {
        let subjects = |known: Contracts| Vec::from_iter(known.iter().map(|each| each.subject));
        let has_same_contracts = subjects(self.known) == subjects(known);
        let mut host = Self { known, compilers, ..self.clone() };
        for (language, toolchain) in &mut host.toolchains {
            if self.compilers != compilers || language.kit_has_contracts() && !has_same_contracts {
                *toolchain = Arc::default();
            }
        }
        host
    }

    /// A host on which every language's toolchain is one that `make` gives.
    #[cfg(test)]
    pub fn with_toolchains(make: impl Fn() -> Box<dyn Toolchain>) -> Result<Self> {
        let host = Self::new(Sandbox::detect()?, Cache::temporary()?);
        host.toolchains.values().for_each(|place| drop(place.set(Ok(make()))));
        Ok(host)
    }

    pub fn toolchain(&self, language: Language) -> Result<&dyn Toolchain> {
        let found = self.toolchains[&language].get_or_init(|| language.toolchain(self));
        found.as_deref().map_err(Clone::clone)
    }
}
