//! Finds and parses every module that a root module needs.

use gainsay_base::{Diagnostic, Sources, Span};
use gainsay_tla_syntax::{Expr, ExprKind, Module, Name, Origin, Parsed, Unit, parse_module};
use rustc_hash::FxHashMap;

use super::standard::StandardModule;
use super::{FoundModule, ModuleFinder};

/// How long a chain of modules that extend or instantiate each other may be.
const MAX_MODULE_DEPTH: usize = 500;

pub(super) struct LoadedModule {
    pub module: Module,
    pub origin: Option<Origin>,
    pub is_built_in: bool,
    /// Whether it declares, or extends a module that declares, a constant or a variable.
    pub has_parameters: bool,
}

#[derive(Default)]
pub(super) struct Loaded(pub FxHashMap<Name, LoadedModule>);

impl Loaded {
    pub fn dependencies(
        root: &Module,
        finder: &dyn ModuleFinder,
        sources: &mut Sources,
    ) -> Result<Loaded, Diagnostic> {
        let mut loader = Loader {
            finder,
            sources,
            loaded: Loaded::default(),
            chain: Vec::new(),
        };
        loader.load_dependencies(root)?;
        Ok(loader.loaded)
    }
}

struct Loader<'a> {
    finder: &'a dyn ModuleFinder,
    sources: &'a mut Sources,
    loaded: Loaded,
    /// The modules whose dependencies are being loaded, outermost first.
    chain: Vec<Name>,
}

impl Loader<'_> {
    fn load_dependencies(&mut self, module: &Module) -> Result<(), Diagnostic> {
        let mut references = References::default();
        references.module(module);
        self.chain.push(module.name);
        for (name, span) in references.external {
            self.load(name, span)?;
        }
        self.chain.pop();
        Ok(())
    }

    fn load(&mut self, name: Name, span: Span) -> Result<(), Diagnostic> {
        if self.loaded.0.contains_key(&name) {
            return Ok(());
        }
        self.check_chain(name, span)?;
        let (found, standard) = self.find(name, span)?;
        let source = self.sources.add(found.place, &found.text);
        let module = parse_module(self.sources, source)?;
        if module.name != name {
            let message = format!("the file of module {name} holds module {}", module.name);
            let error = Diagnostic::error(module.span, message);
            return Err(error.with_help("a module and its file need the same name"));
        }
        self.load_dependencies(&module)?;
        let declares = |unit: &Unit| matches!(unit, Unit::Constants(_) | Unit::Variables(_));
        let mut extended = module.extends.iter();
        let has_parameters = module.units.iter().any(declares)
            || extended.any(|(name, _)| self.loaded.0[name].has_parameters);
        let loaded = LoadedModule {
            module,
            origin: standard.and_then(|standard| standard.origin),
            is_built_in: standard.is_some(),
            has_parameters,
        };
        self.loaded.0.insert(name, loaded);
        Ok(())
    }

    fn check_chain(&self, name: Name, span: Span) -> Result<(), Diagnostic> {
        let message = match self.chain.iter().position(|&outer| outer == name) {
            Some(start) => {
                let cycle: Vec<&str> = self.chain[start..].iter().map(Name::as_str).collect();
                let cycle = cycle.join(" -> ");
                format!("module {name} depends on itself: {cycle} -> {name}")
            }
            None if self.chain.len() >= MAX_MODULE_DEPTH => {
                format!("modules depend on each other past the limit of {MAX_MODULE_DEPTH} levels")
            }
            None => return Ok(()),
        };
        Err(Diagnostic::error(span, message))
    }

    fn find(
        &self,
        name: Name,
        span: Span,
    ) -> Result<(FoundModule, Option<&'static StandardModule>), Diagnostic> {
        let standard = StandardModule::named(name);
        if !standard.is_some_and(StandardModule::outranks_files) {
            let found = self.finder.find(&name);
            if let Some(found) = found.map_err(|cause| Diagnostic::error(span, cause))? {
                return Ok((found, None));
            }
        }
        let Some(built_in) = standard else {
            let error = Diagnostic::error(span, format!("cannot find module {name}"));
            let help = format!("put {name}.tla beside this file, or in a folder that is searched");
            return Err(error.with_help(help));
        };
        let found = FoundModule {
            place: format!("{name}.tla (built in)"),
            text: built_in.text.to_owned(),
        };
        Ok((found, standard))
    }
}

/// The modules that a module names, apart from those nested within it.
#[derive(Default)]
struct References {
    external: Vec<(Name, Span)>,
    nested: Vec<Name>,
}

impl References {
    fn add(&mut self, name: Name, span: Span) {
        if !self.nested.contains(&name) {
            self.external.push((name, span));
        }
    }

    fn module(&mut self, module: &Module) {
        let visible = self.nested.len();
        for &(name, span) in &module.extends {
            self.add(name, span);
        }
        for unit in &module.units {
            self.unit(unit);
        }
        self.nested.truncate(visible);
    }

    fn unit(&mut self, unit: &Unit) {
        match unit {
            Unit::Constants(_) | Unit::Variables(_) | Unit::Recursive(_) => {}
            Unit::Definition(_, definition) => self.expression(&definition.body),
            Unit::Instance(_, instance) => {
                self.add(instance.module, instance.span);
                for substitution in &instance.substitutions {
                    self.expression(&substitution.value);
                }
            }
            Unit::Assumption(statement) | Unit::Theorem(statement) => {
                statement.body.iter().for_each(|body| self.expression(body));
            }
            Unit::Module(nested) => {
                self.module(nested);
                self.nested.push(nested.name);
            }
        }
    }

    fn expression(&mut self, expr: &Expr) {
        expr.walk(&mut |expr| {
            if let ExprKind::Parsed(parsed) = &expr.kind
                && let Parsed::Let(units, _) = &**parsed
            {
                for unit in units {
                    if let Unit::Instance(_, instance) = unit {
                        self.add(instance.module, instance.span);
                    }
                }
            }
        });
    }
}
