//! The names by which a generated module knows a library's operators.

use std::collections::BTreeSet;

use gainsay_tla_generate::measure::bound_names;
use gainsay_tla_generate::recursion::STEMS;
use gainsay_tla_generate::{Entry, Export, Library};
use gainsay_tla_syntax::{Definition, Expr, ExprKind, Name, Notation, Op, Origin, Printer};
use rustc_hash::{FxHashMap, FxHashSet};

/// The name of the module that holds one entry.
pub const MODULE: &str = "FuzzInput";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    /// `Custom<hex of module>N<hex of operator>`, as FuzzTLA has them.
    Mangled,
    /// The author's names, except where two would clash.
    Plain,
}

pub struct Linkage<'a> {
    pub library: &'a Library,
    naming: Naming,
    renames: FxHashMap<Name, Name>,
}

impl<'a> Linkage<'a> {
    pub fn new(library: &'a Library, naming: Naming) -> Linkage<'a> {
        let mut taken = local_names(&library.typed.definitions);
        let mut rename = |name: Name| {
            let (module, operator) = name.split_once('!').unwrap_or(("", &name));
            let is_plain =
                naming == Naming::Plain && is_free(operator) && taken.insert(operator.into());
            match is_plain {
                true => Name::from(operator),
                false => Name::from(&format!(
                    "Custom{}N{}",
                    hex::encode(module),
                    hex::encode(operator)
                )),
            }
        };
        let names = library
            .typed
            .definitions
            .iter()
            .map(|definition| definition.name);
        Linkage {
            library,
            naming,
            renames: names.map(|name| (name, rename(name))).collect(),
        }
    }

    pub fn printer(&self, annotations: bool, notation: Notation) -> Printer<'_> {
        Printer {
            annotations,
            renames: Some(&self.renames),
            notation,
        }
    }

    pub fn name(&self, name: Name) -> Name {
        self.renames.get(&name).copied().unwrap_or(name)
    }

    pub(crate) fn instance_name(&self, export: &Export) -> String {
        match self.naming {
            Naming::Mangled => format!("Custom{}I", hex::encode(export.module.as_str())),
            Naming::Plain => format!("{}_Instance", export.module),
        }
    }

    /// The exports that any of the entries calls, in the library's order.
    pub(crate) fn called(&self, entries: &[&Entry]) -> Vec<&'a Export> {
        let called = entries.iter().flat_map(|entry| entry.exports(self.library));
        let called: FxHashSet<Name> = called.map(|export| export.name).collect();
        self.library
            .exports
            .iter()
            .filter(|export| called.contains(&export.name))
            .collect()
    }
}

/// Whether `name` is an identifier that no generated module defines or extends.
pub fn is_free(name: &str) -> bool {
    const OWN: &str =
        "Init Next Inv Fairness Spec Property CInit Entries Expression result TagFirst vars";
    const NUMBERED: &str = "v x t F L Entry Inner result CustomP";
    let (stem, _) = name.split_once(char::is_numeric).unwrap_or((name, ""));
    let stem = stem.trim_end_matches('_');
    let mut stems = NUMBERED.split(' ').chain(STEMS.map(|(stem, _)| stem));
    name.chars()
        .all(|character| character.is_ascii_alphanumeric() || character == '_')
        && OWN.split(' ').all(|own| own != name)
        && Op::ALL.iter().all(|op| op.name() != name)
        && crate::tlc::prelude_names().all(|own| own != name)
        && (stem == name || stems.all(|own| own != stem))
}

/// The names that the definitions bind, which no top-level name may repeat.
fn local_names(definitions: &[Definition]) -> FxHashSet<Name> {
    let parameters = definitions
        .iter()
        .flat_map(|definition| &definition.parameters);
    let bound = definitions
        .iter()
        .flat_map(|definition| bound_names(&definition.body));
    parameters
        .map(|parameter| parameter.name)
        .chain(bound)
        .collect()
}

/// The modules that these expressions use, since a checker reads all of each that is extended.
pub(crate) fn standard_modules<'a>(bodies: impl IntoIterator<Item = &'a Expr>) -> BTreeSet<Origin> {
    let mut origins = BTreeSet::from([Origin::Integers]);
    for body in bodies {
        body.walk(&mut |expr| {
            if let ExprKind::Apply(op, _) = expr.kind {
                origins.insert(op.origin().max(Origin::Integers));
            }
        });
    }
    origins
}
