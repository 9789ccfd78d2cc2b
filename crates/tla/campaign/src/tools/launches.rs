//! Turns arguments and settings into the way to start each checker.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use gainsay_tla_checkers::{Jar, Java, Launch, Stop, Tool};

use super::{CheckerName, locate};
use crate::{Corpus, Error};

/// How to start each checker in use, and the names of those that are left out for want of a jar.
pub fn launches(
    corpus: &Corpus,
    chosen: Option<&Vec<CheckerName>>,
    arguments: &[(Tool, PathBuf)],
    stop: &Stop,
) -> Result<(BTreeMap<CheckerName, Launch>, Vec<CheckerName>), Error> {
    let config = &corpus.config;
    let chosen = chosen.or(config.tables.workflow.checkers.as_ref());
    let (mut jars, mut absent) = (BTreeMap::new(), Vec::new());
    for &name in chosen.map_or(&CheckerName::ALL[..], Vec::as_slice) {
        match locate(name.tool(), arguments, Some(config)) {
            Some(path) => drop(jars.insert(name, Jar::open(name.tool(), &path)?)),
            None if chosen.is_some() => return Err(Error::unable(name.how_to_get())),
            None => absent.push(name),
        }
    }
    if jars.is_empty() {
        return Ok((BTreeMap::new(), absent));
    }
    let java = Java::find(jars.values())?;
    let class_path = corpus.class_path()?;
    let has_apalache = jars.contains_key(&CheckerName::Apalache);
    let launch = |(name, jar): (CheckerName, Jar)| {
        let table = config.checker(name);
        // Beside Apalache, TLC has little to do.
        let default_heap = if name == CheckerName::Tlc && has_apalache {
            512
        } else {
            1024
        };
        let max_heap_mb = table.max_heap_mb.map_or(default_heap, |heap| heap.0 as u32);
        let timeout = Duration::from_secs(table.timeout_sec.map_or(30, |seconds| seconds.0 as u64));
        let (java, class_path, stop) = (java.clone(), class_path.clone(), stop.clone());
        (
            name,
            Launch {
                java,
                jar,
                class_path,
                max_heap_mb,
                timeout,
                stop,
            },
        )
    };
    Ok((jars.into_iter().map(launch).collect(), absent))
}
