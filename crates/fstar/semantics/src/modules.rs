//! Finds and loads modules, each when a name first leads to it.

use std::sync::Arc;

use gainsay_base::{Diagnostic, Span};
use gainsay_fstar_syntax::{self as syntax, DeclarationKind, Name};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::elaborate::{Allowance, Elaborator};
use crate::library;
use crate::program::{Definition, Module, ModuleId, PRIMS, Program};
use crate::scope::Opened;
use crate::term::Term;

pub struct SourceFile {
    /// As messages show it.
    pub path: String,
    pub text: String,
}

#[derive(Default)]
pub struct ModuleFiles {
    pub interface: Option<SourceFile>,
    pub implementation: Option<SourceFile>,
}

/// Where modules come from. The built-in ones are tried after it.
pub trait ModuleFinder {
    /// The files of the module with this full name, or why they cannot be read.
    fn find(&self, module: &str) -> Result<Option<ModuleFiles>, String>;
}

pub struct Loader<'f> {
    pub(crate) program: Program,
    finder: &'f dyn ModuleFinder,
    /// By lower-case name, since F* ignores the case of module names.
    loaded: FxHashMap<String, Option<ModuleId>>,
    pub(crate) effects: FxHashSet<Name>,
    pub(crate) allowance: Allowance,
    /// Files that were found and could not be read in full.
    pub problems: Vec<String>,
}

impl<'f> Loader<'f> {
    pub fn new(finder: &'f dyn ModuleFinder) -> Loader<'f> {
        let mut loader = Loader {
            program: Program::default(),
            finder,
            loaded: FxHashMap::default(),
            effects: library::EFFECTS.iter().map(|&name| name.into()).collect(),
            allowance: Allowance::new(),
            problems: Vec::new(),
        };
        loader.load("Prims", library::module("Prims").unwrap_or_default(), true);
        for alias in ["fstar.pervasives", "fstar.pervasives.native"] {
            loader.loaded.insert(alias.into(), Some(PRIMS));
        }
        loader
    }

    /// Loads the module under test. `name` serves if the files have no `module` line.
    pub fn root(&mut self, name: &str, files: ModuleFiles) -> ModuleId {
        self.load(name, files, false)
    }

    /// Reads an expression in the scope at the end of `module`, where every `NAME_pre` and
    /// `NAME_post` exists.
    pub fn expression(&mut self, module: ModuleId, text: &str) -> Result<Term, Diagnostic> {
        let source = self.program.sources.add("<expression>", text);
        let expression = syntax::parse_expression(&self.program.sources, source)?;
        Elaborator::new(self, module).closed_expression(&expression)
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    pub fn finish(self) -> Program {
        self.program
    }

    fn load(&mut self, name: &str, files: ModuleFiles, built_in: bool) -> ModuleId {
        let id = ModuleId(self.program.modules.len());
        let interface_only = files.implementation.is_none();
        let mut module = Module {
            name: name.into(),
            built_in,
            ..Module::default()
        };
        let [interface, implementation] = [files.interface, files.implementation].map(|file| {
            let file = file?;
            let source = self.program.sources.add(file.path, &file.text);
            let tree = syntax::parse_module(&self.program.sources, source);
            module.name = tree.name.unwrap_or(module.name);
            module.source = Some(source);
            Some(tree)
        });
        self.loaded
            .entry(module.name.to_lowercase())
            .or_insert(Some(id));
        self.program.modules.push(module);
        if let Some(interface) = interface {
            self.declare_all(id, &interface);
            self.program.modules[id.0].interface = Some(self.program.module(id).names.clone());
        }
        if let Some(implementation) = implementation {
            self.declare_all(id, &implementation);
        }
        self.settle_declared(id, interface_only);
        id
    }

    fn declare_all(&mut self, id: ModuleId, tree: &syntax::Module) {
        for declaration in &tree.declarations {
            match declaration.kind {
                DeclarationKind::Open(_)
                | DeclarationKind::OpenOnly(..)
                | DeclarationKind::Include(_)
                | DeclarationKind::Alias(..)
                    if self.program.module(id).scope.is_full() =>
                {
                    let name = self.program.module(id).name;
                    let problem =
                        format!("{name} opens too many modules, so the rest of it is left out");
                    return self.problems.push(problem);
                }
                DeclarationKind::Open(name) if name == "SpecExtraction" => self.program.modules
                    [id.0]
                    .tactic_opens
                    .push(declaration.span),
                DeclarationKind::Open(name) => self.open(id, name, None),
                DeclarationKind::OpenOnly(name, ref only) => {
                    self.open(id, name, Some(only.clone()))
                }
                DeclarationKind::Include(name) => {
                    let included = self.module_named_in(id, name);
                    let included =
                        included.filter(|other| *other != id && !self.includes(*other, id));
                    self.program.modules[id.0].includes.extend(included);
                    self.open(id, name, None);
                }
                DeclarationKind::Friend(name) => {
                    let friend = self.module_named_in(id, name);
                    self.program.modules[id.0].friends.extend(friend);
                }
                DeclarationKind::Alias(short, name) => {
                    Arc::make_mut(&mut self.program.modules[id.0].scope)
                        .aliases
                        .push((short, name));
                }
                DeclarationKind::Effect(name)
                    if !["Tot", "GTot", "Pure", "Ghost", "Lemma"].contains(&name.as_str()) =>
                {
                    self.effects.insert(name);
                }
                _ => Elaborator::new(self, id).declaration(declaration),
            }
        }
    }

    fn includes(&self, outer: ModuleId, inner: ModuleId) -> bool {
        let direct = &self.program.module(outer).includes;
        direct
            .iter()
            .any(|&next| next == inner || self.includes(next, inner))
    }

    /// A `val` that was never defined is assumed, unless its definition is merely out of sight.
    fn settle_declared(&mut self, module: ModuleId, interface_only: bool) {
        for id in self.program.module(module).globals.clone() {
            let global = &mut self.program[id];
            if let Definition::Declared = global.definition {
                let message = format!(
                    "`{}` is declared in an interface whose `.fst` file is missing",
                    global.name
                );
                global.definition = match interface_only {
                    _ if global.is_lemma() => Definition::Proved,
                    true => Definition::Opaque(Diagnostic::error(global.span, message)),
                    false => Definition::Assumed,
                };
            }
        }
    }

    pub(crate) fn open(&mut self, within: ModuleId, name: Name, only: Option<Vec<(Name, Name)>>) {
        let found = self.module_named_in(within, name);
        let module = &mut self.program.modules[within.0];
        module.star_multiplies |= name == "FStar.Mul";
        let scope = Arc::make_mut(&mut module.scope);
        scope
            .opened
            .extend(found.map(|module| Opened { module, only }));
        scope.namespaces.push(name);
    }

    /// The module that `name` means within another, through aliases and opened namespaces.
    pub(crate) fn module_named_in(&mut self, within: ModuleId, name: Name) -> Option<ModuleId> {
        let module = self.program.module(within);
        let (own, scope) = (module.name, module.scope.clone());
        let alias = scope.aliases.iter().rev().find(|row| row.0 == name);
        let name = alias.map_or(name, |row| row.1);
        if name == own {
            return Some(within);
        }
        let enclosing = own.as_str().rsplit_once('.').map(|parts| parts.0);
        let namespaces = scope
            .namespaces
            .iter()
            .rev()
            .map(Name::as_str)
            .chain(enclosing);
        let qualified = namespaces
            .chain(["FStar"])
            .map(|namespace| format!("{namespace}.{name}"));
        let candidates = [name.to_string()].into_iter().chain(qualified);
        candidates
            .filter(|full| *full != *own)
            .find_map(|full| self.module_named(&full))
    }

    pub(crate) fn module_named(&mut self, name: &str) -> Option<ModuleId> {
        if let Some(known) = self.loaded.get(&name.to_lowercase()) {
            return *known;
        }
        let found = self.finder.find(name).unwrap_or_else(|problem| {
            self.problems.push(problem);
            None
        });
        // An interface alone cannot be run, so a built-in module of that name serves better.
        let found =
            found.filter(|files| files.implementation.is_some() || library::module(name).is_none());
        let id = match found {
            Some(files) => {
                // Claimed first, so that a file with another `module` line cannot load itself.
                let next = ModuleId(self.program.modules.len());
                self.loaded.insert(name.to_lowercase(), Some(next));
                Some(self.load(name, files, false))
            }
            None => library::module(name).map(|files| self.load(name, files, true)),
        };
        self.loaded.insert(name.to_lowercase(), id);
        id
    }

    /// Why `name` has no meaning within a module.
    pub(crate) fn unknown_name(&mut self, within: ModuleId, name: Name, span: Span) -> Diagnostic {
        let opened = self.program.module(within).scope.namespaces.clone();
        let missing = opened
            .iter()
            .filter(|&&name| self.module_named_in(within, name).is_none());
        let missing: Vec<&str> = missing.map(Name::as_str).collect();
        if missing.is_empty() {
            return Diagnostic::error(span, format!("`{name}` is not defined"));
        }
        let message = format!(
            "`{name}` is not defined, and module {} was not found",
            missing.join(", ")
        );
        Diagnostic::error(span, message).with_help(INCLUDE_HELP)
    }
}

pub(crate) const INCLUDE_HELP: &str = "name the folder that holds the module with --include";
