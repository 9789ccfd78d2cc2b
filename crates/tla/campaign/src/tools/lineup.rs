//! Turns arguments and settings into the checkers in use, and the way to start each.

use std::collections::BTreeMap;
use std::path::PathBuf;

use gainsay_tla_checkers::generic::Profile;
use gainsay_tla_checkers::{Jar, Java, Launch, Stop, Tool, sha256};

use super::{CheckerName, locate};
use crate::{Corpus, Error};

#[derive(Default)]
pub struct Lineup {
    pub launches: BTreeMap<CheckerName, Launch>,
    pub generic: Option<Profile>,
    /// Of every checker in use.
    pub identities: BTreeMap<CheckerName, Identity>,
    /// Left out for want of a jar.
    pub absent: Vec<CheckerName>,
}

pub struct Identity {
    pub version: String,
    pub sha256: String,
}

impl Lineup {
    /// Without a choice, here or in the settings, every checker that can be run.
    pub fn new(
        corpus: &Corpus,
        chosen: Option<&Vec<CheckerName>>,
        arguments: &[(Tool, PathBuf)],
        stop: &Stop,
    ) -> Result<Lineup, Error> {
        let config = &corpus.config;
        let listed = config.chosen_checkers()?;
        let (chosen, generic) = (chosen.or(listed.as_ref()), config.generic_name());
        let all = Vec::from_iter(CheckerName::BUILT_IN.into_iter().chain(generic));
        let (mut lineup, mut jars) = (Lineup::default(), BTreeMap::new());
        for &name in chosen.unwrap_or(&all) {
            let Some(tool) = name.tool() else {
                let own = config
                    .checker_named(name)
                    .ok_or_else(|| Error::input(name.how_to_get()))?;
                lineup.add_generic(own, corpus, stop)?;
                continue;
            };
            match locate(tool, arguments, Some(config)) {
                Some(path) => drop(jars.insert(name, Jar::open(tool, &path)?)),
                None if chosen.is_some() => return Err(Error::unable(name.how_to_get())),
                None => lineup.absent.push(name),
            }
        }
        if !jars.is_empty() {
            lineup.add_jars(jars, corpus, stop)?;
        }
        Ok(lineup)
    }

    fn add_generic(
        &mut self,
        name: CheckerName,
        corpus: &Corpus,
        stop: &Stop,
    ) -> Result<(), Error> {
        self.generic = corpus.config.profile(stop)?;
        if let Some(Profile { executable, .. }) = &self.generic {
            let identity = Identity {
                version: format!("({})", executable.file_name().unwrap_or_default().display()),
                sha256: sha256(executable).map_err(Error::reading(executable))?,
            };
            self.identities.insert(name, identity);
        }
        Ok(())
    }

    fn add_jars(
        &mut self,
        jars: BTreeMap<CheckerName, Jar>,
        corpus: &Corpus,
        stop: &Stop,
    ) -> Result<(), Error> {
        let (java, class_path) = (Java::find(jars.values())?, corpus.class_path()?);
        let has_apalache = jars.contains_key(&CheckerName::Apalache);
        for (name, jar) in jars {
            let table = corpus.config.checker(name);
            // Beside Apalache, TLC has little to do.
            let default_heap = if name == CheckerName::Tlc && has_apalache {
                512
            } else {
                1024
            };
            let (version, sha256) = (jar.version.clone(), jar.sha256.clone());
            self.identities.insert(name, Identity { version, sha256 });
            let launch = Launch {
                java: java.clone(),
                jar,
                class_path: class_path.clone(),
                max_heap_mb: table.max_heap_mb.map_or(default_heap, |heap| heap.0 as u32),
                timeout: table.timeout(),
                stop: stop.clone(),
            };
            self.launches.insert(name, launch);
        }
        Ok(())
    }

    pub fn names(&self) -> impl Iterator<Item = CheckerName> {
        self.identities.keys().copied()
    }
}
