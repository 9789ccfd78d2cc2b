//! Resolves a module: what it extends, then its units in order.

use gainsay_tla_syntax::{Declaration, Module, Name, Statement, Unit, Visibility};
use rustc_hash::{FxHashMap, FxHashSet};

use super::definition::{Block, Placement};
use super::import::{Interface, NestedModule, Reading};
use super::loading::Loaded;
use super::resolver::{Resolved, Resolver};
use super::scope::{Exports, Meaning, Scope, Target};

use crate::Spec;

impl Resolver<'_> {
    pub fn flatten(root: &Module, loaded: &Loaded) -> Resolved<Spec> {
        let nothing = Exports::default();
        let mut resolver = Resolver::new(&nothing);
        resolver.loaded = Some(loaded);
        resolver.assuming = extended_by(root, loaded);
        resolver.naming.survey(root, loaded, &resolver.assuming);
        let scope = resolver.scopes.open(None);
        resolver.module(root, scope, true, &mut Reading::default())?;

        let mut others: Vec<&Module> = loaded.0.values().map(|other| &other.module).collect();
        others.sort_by_key(|module| module.span);
        let modules = others.into_iter().chain([root]);
        let type_aliases = modules.flat_map(|module| module.type_aliases.iter().cloned());
        let mut meanings = resolver.scopes.take(scope);
        meanings.retain(|_, meaning| !matches!(meaning.target, Target::Inlined(_)));
        Ok(Spec {
            name: root.name,
            type_aliases: type_aliases.collect(),
            exports: Exports {
                meanings,
                flat_names: resolver.naming.top_level,
            },
            ..resolver.spec
        })
    }
}

/// The names of a module and of all that it extends.
fn extended_by(root: &Module, loaded: &Loaded) -> FxHashSet<Name> {
    let mut names = FxHashSet::default();
    let mut pending = vec![root];
    while let Some(module) = pending.pop() {
        if names.insert(module.name) {
            let extended = module
                .extends
                .iter()
                .filter_map(|(name, _)| loaded.0.get(name));
            pending.extend(extended.map(|extended| &extended.module));
        }
    }
    names
}

impl<'a> Resolver<'a> {
    pub fn module(
        &mut self,
        module: &'a Module,
        scope: Scope,
        is_root: bool,
        reading: &mut Reading,
    ) -> Resolved<Interface> {
        let mut offered = Offered::default();
        for &(name, span) in &module.extends {
            let extended = self.import(name, span, reading)?;
            self.admit(&extended.parameters, scope, span)?;
            self.admit(&extended.definitions, scope, span)?;
            offered
                .parameters
                .extend(extended.parameters.iter().map(|(name, _)| name));
            offered
                .definitions
                .extend(extended.definitions.iter().map(|(name, _)| name));
        }
        let mut block = Block {
            scope,
            module: module.name,
            is_root,
            placement: reading.placement,
            awaited: FxHashMap::default(),
        };
        let outer_modules = self.nested.len();
        let locals = local_definitions(module);
        for unit in &module.units {
            self.unit(unit, &locals, &mut block, reading, &mut offered)?;
        }
        block.check_nothing_awaited()?;
        self.nested.truncate(outer_modules);
        Ok(Interface {
            parameters: self.meanings(offered.parameters, scope),
            definitions: self.meanings(offered.definitions, scope),
        })
    }

    fn meanings(&self, mut names: Vec<Name>, scope: Scope) -> Vec<(Name, Meaning)> {
        let mut seen = FxHashSet::default();
        names.retain(|&name| seen.insert(name));
        let meaning = |name| Some((name, self.scopes.find(scope, name)?.clone()));
        names.into_iter().filter_map(meaning).collect()
    }

    fn unit(
        &mut self,
        unit: &'a Unit,
        locals: &FxHashSet<Name>,
        block: &mut Block,
        reading: &Reading,
        offered: &mut Offered,
    ) -> Resolved<()> {
        match unit {
            Unit::Constants(declarations) | Unit::Variables(declarations) => {
                for declaration in declarations {
                    self.parameter(unit, declaration, block, reading)?;
                    offered.parameters.push(declaration.name);
                }
            }
            Unit::Recursive(declarations) => {
                for declaration in declarations {
                    let visibility = match locals.contains(&declaration.name) {
                        true => Visibility::Local,
                        false => Visibility::Exported,
                    };
                    self.declare_recursive(declaration, visibility, block)?;
                }
            }
            Unit::Definition(visibility, definition) => {
                self.define(definition, *visibility, block)?;
                offered.add(*visibility, [definition.name]);
            }
            Unit::Instance(visibility, instance) => {
                offered.add(*visibility, self.instance(instance, *visibility, block)?);
            }
            Unit::Assumption(statement) | Unit::Theorem(statement) => {
                let counts = matches!(unit, Unit::Assumption(_))
                    && reading.substitutions.is_none()
                    && self.assuming.contains(&block.module);
                self.statement(statement, counts, block.scope)?;
                offered.add(Visibility::Exported, statement.name.map(|(name, _)| name));
            }
            Unit::Module(module) => self.nest(module, block.scope)?,
        }
        Ok(())
    }

    fn parameter(
        &mut self,
        unit: &Unit,
        declaration: &Declaration,
        block: &Block,
        reading: &Reading,
    ) -> Resolved<()> {
        let Declaration { name, span, .. } = *declaration;
        let substitutions = reading.substitutions.as_ref();
        if let Some(substitute) = substitutions.and_then(|all| all.get(&name)) {
            let meaning = Meaning {
                span,
                ..substitute.clone()
            };
            return self.declare(block.scope, name, meaning);
        }
        if self.naming.top_level.insert(name) {
            match unit {
                Unit::Constants(_) => self.spec.constants.push(declaration.clone()),
                _ => self.spec.variables.push(declaration.clone()),
            }
        }
        let meaning = Meaning::new(Target::Declared(name), declaration.arity, span);
        self.declare(block.scope, name, meaning)
    }

    /// The name of a statement stands for its formula, and adds no definition.
    fn statement(
        &mut self,
        statement: &'a Statement,
        is_assumed: bool,
        scope: Scope,
    ) -> Resolved<()> {
        if let Some(body) = &statement.body {
            let resolved = self.expression(body, scope)?;
            self.spec.assumptions.extend(is_assumed.then_some(resolved));
        }
        let Some((name, span)) = statement.name else {
            return Ok(());
        };
        let meaning = match &statement.body {
            Some(body) => self.inline(body, 0, scope, span),
            None => Meaning::new(Target::Sequent, 0, span),
        };
        self.declare(scope, name, meaning)
    }

    /// Checks a nested module where it stands, and keeps it for the instances that follow.
    fn nest(&mut self, module: &'a Module, scope: Scope) -> Resolved<()> {
        let mut placeholders = FxHashMap::default();
        for declaration in self.parameters_of(module)? {
            let Declaration {
                name, arity, span, ..
            } = *declaration;
            placeholders.insert(name, Meaning::new(Target::Declared(name), arity, span));
        }
        let placement = Placement {
            in_let: Some(self.context.len()),
            ..Placement::default()
        };
        let mut reading = Reading::of_instance(placement, placeholders);
        let kept = self.let_definitions.len();
        self.within(scope, |resolver, inner| {
            resolver.module(module, inner, false, &mut reading)
        })?;
        self.let_definitions.truncate(kept);
        self.nested.push(NestedModule { module, scope });
        Ok(())
    }
}

/// The names of an [`Interface`] in the making.
#[derive(Default)]
struct Offered {
    parameters: Vec<Name>,
    definitions: Vec<Name>,
}

impl Offered {
    fn add(&mut self, visibility: Visibility, names: impl IntoIterator<Item = Name>) {
        if visibility == Visibility::Exported {
            self.definitions.extend(names);
        }
    }
}

fn local_definitions(module: &Module) -> FxHashSet<Name> {
    let local = |unit: &Unit| match unit {
        Unit::Definition(Visibility::Local, definition) => Some(definition.name),
        _ => None,
    };
    module.units.iter().filter_map(local).collect()
}
