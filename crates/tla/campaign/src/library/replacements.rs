//! Apalache reads its own versions of some community modules, whatever the class path holds.

use std::path::PathBuf;

use gainsay_tla_checkers::ClassPath;
use gainsay_tla_semantics::modules::{FoundModule, ModuleFinder};

/// Each module, and the file in Apalache's jar that stands in for it.
const REPLACED: [(&str, &str); 5] = [
    ("BagsExt", "__rewire_bags_ext_in_apalache"),
    ("FiniteSetsExt", "__rewire_finite_sets_ext_in_apalache"),
    ("Folds", "__rewire_folds_in_apalache"),
    ("Functions", "__rewire_functions_in_apalache"),
    ("SequencesExt", "__rewire_sequences_ext_in_apalache"),
];

/// The replacements call these, whose definitions in the jar are placeholders for built-ins.
const INTERNAL: [(&str, &str); 2] = [
    (
        "__apalache_folds",
        "LOCAL INSTANCE Apalache
         __ApalacheFoldSet(Step(_, _), start, set) == ApaFoldSet(Step, start, set)
         __ApalacheFoldSeq(Step(_, _), start, items) == ApaFoldSeqLeft(Step, start, items)
         __ApalacheMkSeq(length, Item(_)) == MkSeq(length, Item)",
    ),
    (
        "__apalache_internal",
        "LOCAL INSTANCE Sequences
         __ApalacheSeqCapacity(items) == Len(items)
         __NotSupportedByModelChecker(message) == CHOOSE none \\in {} : TRUE",
    ),
];

/// Finds modules as Apalache does, if its jar is at hand.
pub struct WithReplacements<'a> {
    class_path: &'a ClassPath,
    jar: ClassPath,
}

impl WithReplacements<'_> {
    pub fn new(class_path: &ClassPath, jar: Option<PathBuf>) -> WithReplacements<'_> {
        WithReplacements {
            class_path,
            jar: ClassPath::new(jar.into_iter().collect()),
        }
    }
}

impl ModuleFinder for WithReplacements<'_> {
    fn find(&self, name: &str) -> Result<Option<FoundModule>, String> {
        if let Some((_, units)) = INTERNAL.iter().find(|(module, _)| *module == name) {
            let text = format!("---- MODULE {name} ----\n{units}\n====");
            return Ok(Some(FoundModule {
                place: format!("{name}.tla (built in)"),
                text,
            }));
        }
        let file = REPLACED
            .iter()
            .find(|(module, _)| *module == name)
            .map(|(_, file)| file);
        match file.map(|file| self.jar.find(file)).transpose()?.flatten() {
            Some(replacement) => Ok(Some(replacement)),
            None => self.class_path.find(name),
        }
    }
}
