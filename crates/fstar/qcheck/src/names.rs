//! OCaml names. No two globals share one, so nothing is ever hidden.

use gainsay_fstar_semantics::program::{Definition, GlobalId, ModuleId, Program};
use gainsay_fstar_semantics::term::Variable;
use gainsay_fstar_syntax::operator::identifier_of;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Instance, Writer};

const RESERVED: &str = "and as assert asr begin class constraint do done downto else end exception \
    external false for fun function functor if in include inherit initializer land lazy let lor lsl \
    lsr lxor match method mod module mutable new nonrec object of open or private rec sig struct then \
    to true try type val virtual when while with _ z not ignore failwith yield list option int bool unit \
    string Some None";

pub(crate) struct Names {
    globals: FxHashMap<GlobalId, String>,
    taken: FxHashSet<String>,
}

pub(crate) fn identifier(name: &str, capital: bool) -> String {
    let plain = |c: char| {
        if c.is_ascii_alphanumeric() || c == '\'' {
            c
        } else {
            '_'
        }
    };
    let mut name: String = identifier_of(name.trim_start_matches('\''))
        .chars()
        .map(plain)
        .collect();
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        name.insert(0, 'x');
    }
    let first = &mut name[..1];
    if capital {
        first.make_ascii_uppercase()
    } else {
        first.make_ascii_lowercase()
    }
    name
}

impl Names {
    pub fn new(program: &Program, root: ModuleId) -> Names {
        let mut names = Names {
            globals: FxHashMap::default(),
            taken: RESERVED.split(' ').map(String::from).collect(),
        };
        let (own, others): (Vec<_>, Vec<_>) =
            program.all().partition(|&id| program[id].module == root);
        for id in own.into_iter().chain(others) {
            let global = &program[id];
            let home = program
                .module(global.module)
                .name
                .trim_start_matches("FStar.")
                .split('.')
                .next();
            let mut name = match &global.definition {
                Definition::Projector(..) | Definition::Discriminator(_) => continue,
                _ if global.module == root => identifier_of(&global.name),
                _ => format!(
                    "{}_{}",
                    home.unwrap_or_default().to_lowercase(),
                    identifier_of(&global.name)
                ),
            };
            name = identifier(
                &name,
                matches!(global.definition, Definition::Constructor(_)),
            );
            while !names.taken.insert(name.clone()) {
                name.push('_');
            }
            names.globals.insert(id, name);
        }
        names
    }
}

impl Writer<'_> {
    pub(crate) fn name(&self, id: GlobalId) -> String {
        self.names.globals.get(&id).cloned().unwrap_or_default()
    }

    pub(crate) fn fresh(&mut self, wanted: &str) -> String {
        let mut name = identifier(if wanted == "_" { "x" } else { wanted }, false);
        while self.names.taken.contains(&name) || !self.local_names.insert(name.clone()) {
            name.push('\'');
        }
        name
    }

    pub(crate) fn bind(&mut self, variable: &Variable, wanted: &str) -> String {
        let name = self.fresh(wanted);
        self.variables.insert(variable.clone(), name.clone());
        name
    }

    /// Runs `write`, whose locals then go out of scope.
    pub(crate) fn scoped<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.variables.clone(), self.local_names.clone());
        let result = write(self);
        (self.variables, self.local_names) = outer;
        result
    }

    /// Runs `write` for another top-level definition, in the midst of this one.
    pub(crate) fn apart<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let calls_subjects = std::mem::take(&mut self.calls_subjects);
        let instance = std::mem::replace(&mut self.instance, Instance::Generic);
        let result = self.scoped(|this| {
            this.variables.clear();
            this.local_names.clear();
            write(this)
        });
        (self.calls_subjects, self.instance) = (calls_subjects, instance);
        result
    }
}

/// A record's field.
pub(crate) fn label(variable: &Variable) -> String {
    let name = identifier(&variable.name(), false);
    if RESERVED.split(' ').any(|word| word == name) {
        name + "_"
    } else {
        name
    }
}
