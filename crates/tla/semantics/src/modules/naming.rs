//! Chooses flat names. A name stays as written unless that would clash with another.

use gainsay_tla_syntax::{Module, Name, Unit, Visibility};
use rustc_hash::{FxHashMap, FxHashSet};

use super::loading::Loaded;

/// How many local names have been given so far.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(super) struct Moment(usize);

pub(super) struct Naming<'a> {
    /// The flat names of a finished specification, when an expression is resolved within one.
    settled: &'a FxHashSet<Name>,
    /// What any module declares or defines, which no local name may hide.
    reserved: FxHashSet<Name>,
    /// The names that the root module sees, and the modules that it has them from.
    public: FxHashSet<Name>,
    public_modules: FxHashSet<Name>,
    pub top_level: FxHashSet<Name>,
    /// The local names that enclose the place being resolved, innermost last.
    locals: Vec<Name>,
    local_set: FxHashSet<Name>,
    now: Moment,
    /// When each name was last given to a local.
    last_given: FxHashMap<Name, Moment>,
    /// The last suffix that [`Naming::never_given`] tried, by stem.
    suffixes: FxHashMap<Name, usize>,
}

impl<'a> Naming<'a> {
    pub fn new(settled: &'a FxHashSet<Name>) -> Self {
        Naming {
            settled,
            reserved: FxHashSet::default(),
            public: FxHashSet::default(),
            public_modules: FxHashSet::default(),
            top_level: FxHashSet::default(),
            locals: Vec::new(),
            local_set: FxHashSet::default(),
            now: Moment::default(),
            last_given: FxHashMap::default(),
            suffixes: FxHashMap::default(),
        }
    }

    /// Only the modules in `extended` keep their constants and variables.
    pub fn survey(&mut self, root: &Module, loaded: &Loaded, extended: &FxHashSet<Name>) {
        self.reserve(root, true);
        for loaded in loaded.0.values() {
            self.reserve(&loaded.module, extended.contains(&loaded.module.name));
        }
        self.publish(root, loaded, true);
    }

    fn reserve(&mut self, module: &Module, keeps_parameters: bool) {
        for unit in &module.units {
            match unit {
                Unit::Module(nested) => self.reserve(nested, false),
                Unit::Constants(_) | Unit::Variables(_) if !keeps_parameters => {}
                _ => self.reserved.extend(flat_names(unit)),
            }
        }
    }

    fn publish(&mut self, module: &Module, loaded: &Loaded, is_root: bool) {
        if !self.public_modules.insert(module.name) {
            return;
        }
        let mut imported: Vec<Name> = module.extends.iter().map(|(name, _)| *name).collect();
        for unit in &module.units {
            match unit {
                Unit::Definition(Visibility::Local, _) | Unit::Instance(Visibility::Local, _)
                    if !is_root => {}
                Unit::Instance(_, instance) if instance.name.is_none() => {
                    imported.push(instance.module);
                }
                _ => self.public.extend(flat_names(unit)),
            }
        }
        for imported in imported.iter().filter_map(|name| loaded.0.get(name)) {
            self.publish(&imported.module, loaded, false);
        }
    }

    /// Names a top-level definition of `module`. One that the root module cannot see gives way to
    /// one that it can.
    pub fn top_level(&mut self, name: Name, module: Name, is_exported: bool) -> Name {
        let is_public = is_exported && self.public_modules.contains(&module);
        if (is_public || !self.public.contains(&name)) && self.top_level.insert(name) {
            return name;
        }
        let flat = self.never_given(identifier(&format!("{module}_{name}")));
        self.top_level.insert(flat);
        flat
    }

    /// Names a parameter, a bound name or a `LET` definition, until it is released.
    pub fn local(&mut self, name: Name) -> Name {
        self.hold(self.free(name))
    }

    /// A local name that no finished tree binds.
    pub fn local_never_given(&mut self, name: Name) -> Name {
        let flat = self.never_given(identifier(&name));
        self.hold(flat)
    }

    fn never_given(&mut self, stem: Name) -> Name {
        let mut name = stem;
        while self.last_given.contains_key(&name) || self.is_taken(name) {
            let suffix = self.suffixes.entry(stem).or_default();
            *suffix += 1;
            name = Name::from(&format!("{stem}_{suffix}"));
        }
        name
    }

    /// A local name that was given to nothing after `moment`.
    pub fn local_unused_since(&mut self, name: Name, moment: Moment) -> Name {
        let flat = self.free(name);
        if self
            .last_given
            .get(&flat)
            .is_some_and(|&given| given > moment)
        {
            return self.local_never_given(name);
        }
        self.hold(flat)
    }

    pub fn now(&self) -> Moment {
        self.now
    }

    fn hold(&mut self, name: Name) -> Name {
        self.now.0 += 1;
        self.last_given.insert(name, self.now);
        self.local_set.insert(name);
        self.locals.push(name);
        name
    }

    /// To be passed to [`Naming::release`].
    pub fn mark(&self) -> usize {
        self.locals.len()
    }

    /// Frees the local names that were given since `mark`.
    pub fn release(&mut self, mark: usize) {
        for name in self.locals.drain(mark..) {
            self.local_set.remove(&name);
        }
    }

    fn is_taken(&self, name: Name) -> bool {
        let sets = [&self.local_set, &self.reserved, &self.top_level];
        self.settled.contains(&name) || sets.iter().any(|set| set.contains(&name))
    }

    /// `name`, or else the first identifier like it that nothing in scope has.
    fn free(&self, name: Name) -> Name {
        let is_path = name.contains('!') && name != "!!";
        if !is_path && !self.is_taken(name) {
            return name;
        }
        let stem = identifier(&name);
        let (mut name, mut suffix) = (stem, 0);
        while self.is_taken(name) {
            suffix += 1;
            name = Name::from(&format!("{stem}_{suffix}"));
        }
        name
    }
}

fn flat_names(unit: &Unit) -> Vec<Name> {
    match unit {
        Unit::Constants(declarations) | Unit::Variables(declarations) => {
            declarations.iter().map(|declared| declared.name).collect()
        }
        Unit::Definition(_, definition) => vec![definition.name],
        _ => Vec::new(),
    }
}

/// An identifier that resembles `name`, which may be a path or hold an operator symbol.
fn identifier(name: &str) -> Name {
    let is_allowed = |character: &char| character.is_ascii_alphanumeric() || *character == '_';
    let mut word: String = name.replace('!', "_").chars().filter(is_allowed).collect();
    if word.is_empty() || word.ends_with('_') {
        word.push_str("op");
    }
    Name::from(&word)
}
