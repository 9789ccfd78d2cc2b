//! What a name means, given what has been opened and included.

use crate::program::{GlobalId, ModuleId, PRIMS, Program};
use crate::term::Name;

/// What `open` and `module A = B` have done so far.
#[derive(Clone, Default)]
pub(crate) struct Scope {
    pub opened: Vec<Opened>,
    /// Opened names that are no known module: namespaces, or missing modules.
    pub namespaces: Vec<Name>,
    pub aliases: Vec<(Name, Name)>,
}

/// Each name is looked for in all of them.
const MOST_OPENS: usize = 1000;

impl Scope {
    pub fn is_full(&self) -> bool {
        self.namespaces.len() + self.aliases.len() >= MOST_OPENS
    }
}

#[derive(Clone)]
pub(crate) struct Opened {
    pub module: ModuleId,
    /// The names in `open M { a, b as c }`, as they are known here and there.
    pub only: Option<Vec<(Name, Name)>>,
}

impl Program {
    /// What a module offers under `name`, itself or through `include`.
    pub(crate) fn exported(&self, module: ModuleId, name: Name) -> Option<GlobalId> {
        let mut found = Vec::new();
        self.exports(module, name, &mut found);
        found.first().copied()
    }

    fn exports(&self, module: ModuleId, name: Name, found: &mut Vec<GlobalId>) {
        let module = self.module(module);
        let own = module
            .interface
            .as_ref()
            .unwrap_or(&module.names)
            .get(&name);
        found.extend(own.filter(|&&id| !self[id].private));
        for &inner in module.includes.iter().rev() {
            self.exports(inner, name, found);
        }
    }

    /// What an unqualified name means, unless types say otherwise.
    pub(crate) fn resolve(&self, module: ModuleId, scope: &Scope, name: Name) -> Option<GlobalId> {
        self.meanings(module, scope, name).first().copied()
    }

    /// All that an unqualified name can mean, the latest `open` or definition first.
    pub(crate) fn meanings(&self, module: ModuleId, scope: &Scope, name: Name) -> Vec<GlobalId> {
        let mut own = self.module(module).names.get(&name).copied();
        // A listed type brings its constructors, fields and methods, so the rest only comes last.
        let (mut found, mut unlisted) = (Vec::new(), Vec::new());
        for (index, opened) in scope.opened.iter().enumerate().rev() {
            found.extend(own.take_if(|own| self[*own].opens_before > index));
            let listed = opened.only.iter().flatten().find(|row| row.0 == name);
            let (name, found) = match (listed, &opened.only) {
                (Some(row), _) => (row.1, &mut found),
                (None, None) => (name, &mut found),
                (None, Some(_)) => (name, &mut unlisted),
            };
            if self.module(module).friends.contains(&opened.module) {
                found.extend(self.module(opened.module).names.get(&name));
            }
            self.exports(opened.module, name, found);
        }
        found.extend(own);
        let primitive = self.exported(PRIMS, name);
        found.extend(primitive.into_iter().chain(unlisted));
        // Machine integers got `+` in 2026. In older files it must still mean that of `int`.
        if primitive.is_some() && !name.starts_with(char::is_alphabetic) {
            found.sort_by_key(|&id| {
                let home = self.module(self[id].module);
                home.built_in && self[id].module != PRIMS && home.name != "FStar.Int"
            });
        }
        found
    }
}
