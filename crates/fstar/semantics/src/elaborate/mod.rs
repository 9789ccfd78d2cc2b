//! From syntax to the core language: resolves names and infers what contracts need, namely
//! implicit arguments and the types of binders. It checks shapes, and proves nothing.

mod annotation;
mod application;
mod class;
mod data;
mod declaration;
mod definition;
mod equality;
mod expression;
mod limits;
mod local;
mod meta;
mod overload;
mod pattern;
mod proof;
mod quantifier;
mod record;
mod types;
mod unify;

pub use declaration::SYNTAX_ERROR;
pub(crate) use limits::Allowance;

use gainsay_base::{Diagnostic, Span};
use gainsay_fstar_syntax::{Expr, Path};
use rustc_hash::FxHashMap;

use crate::modules::{INCLUDE_HELP, Loader};
use crate::primitive::Primitive;
use crate::program::{Definition, GlobalId, ModuleId, Program};
use crate::term::*;

type Elaborated<T> = Result<T, Diagnostic>;

/// The state of inference within one declaration.
pub(crate) struct Elaborator<'l, 'f> {
    loader: &'l mut Loader<'f>,
    module: ModuleId,
    locals: Vec<Local>,
    metas: Vec<meta::Meta>,
    /// The `'a`s that no binder declares.
    type_variables: Vec<(Name, Term)>,
    /// The instances of type classes that are yet to be found.
    wanted: Vec<class::Wanted>,
    /// The parameters of sort `Type` that are used as propositions.
    propositions: Vec<Variable>,
    /// For each quantified variable with no written type, the refinements that its uses ask for.
    demands: FxHashMap<Variable, Vec<Term>>,
    /// Whether this is a body that will be run, and whose parameters have the types that F* gives.
    asserts_annotations: bool,
    /// Whether `NAME_pre` exists without a splice.
    sees_all_predicates: bool,
    /// The globals that this declaration has made or defined.
    defined: Vec<GlobalId>,
    /// Some function is applied to itself, which unfolding might go on doing for ever.
    has_infinite_type: bool,
}

struct Local {
    name: Name,
    /// A local that is beyond us is an error only where it is used.
    meaning: Elaborated<Binder>,
}

impl<'l, 'f> Elaborator<'l, 'f> {
    pub fn new(loader: &'l mut Loader<'f>, module: ModuleId) -> Self {
        Elaborator {
            loader,
            module,
            locals: Vec::new(),
            metas: Vec::new(),
            type_variables: Vec::new(),
            wanted: Vec::new(),
            propositions: Vec::new(),
            demands: FxHashMap::default(),
            asserts_annotations: false,
            sees_all_predicates: false,
            defined: Vec::new(),
            has_infinite_type: false,
        }
    }

    pub fn closed_expression(&mut self, expression: &Expr) -> Elaborated<Term> {
        self.sees_all_predicates = true;
        self.loader.allowance.renew(expression.span);
        let (term, _) = self.infer(expression)?;
        self.find_instances();
        let term = self.finish(&term);
        self.within_limits(expression.span).map(|()| term)
    }

    fn program(&self) -> &Program {
        &self.loader.program
    }

    fn primitive(&self, primitive: Primitive) -> Term {
        self.program().primitive(primitive)
    }

    /// Runs `rule`, then forgets the locals that it declared.
    fn scoped<T>(&mut self, rule: impl FnOnce(&mut Self) -> T) -> T {
        let count = self.locals.len();
        let result = rule(self);
        self.locals.truncate(count);
        result
    }

    fn declare(&mut self, name: Name, binder: &Binder) {
        self.locals.push(Local {
            name,
            meaning: Ok(binder.clone()),
        });
    }

    fn local(&self, path: Path) -> Option<&Local> {
        let unqualified = |local: &&Local| path.module.is_none() && local.name == path.name;
        self.locals.iter().rev().find(unqualified)
    }

    fn lookup(&mut self, path: Path, span: Span) -> Elaborated<Option<GlobalId>> {
        let Some(name) = path.module else {
            let scope = &self.program().module(self.module).scope;
            return Ok(self.program().resolve(self.module, scope, path.name));
        };
        match self.loader.module_named_in(self.module, name) {
            Some(module) if module == self.module => Ok(self.program().find(module, &path.name)),
            Some(module) => {
                let program = self.program();
                // The built-in modules are one another's friends.
                let is_friend = program.module(self.module).built_in
                    || program.module(self.module).friends.contains(&module);
                let own = program.find(module, &path.name).filter(|_| is_friend);
                Ok(own.or_else(|| program.exported(module, path.name)))
            }
            None => {
                let aliases = &self.program().module(self.module).scope.aliases;
                let alias = aliases.iter().rev().find(|row| row.0 == name);
                let message = format!("module {} was not found", alias.map_or(name, |row| row.1));
                Err(Diagnostic::error(span, message).with_help(INCLUDE_HELP))
            }
        }
    }

    fn global(&mut self, path: Path, span: Span) -> Elaborated<GlobalId> {
        let id = match self.lookup(path, span)? {
            Some(id) => id,
            None => self.missing_global(path, span)?,
        };
        match &self.program()[id].definition {
            Definition::Unusable { problem, .. } if problem.message.starts_with("needs `") => {
                Err(problem.clone())
            }
            Definition::Unusable { problem, .. } => {
                let message = format!("needs `{}`: {}", path.name, problem.message);
                Err(Diagnostic {
                    message,
                    ..problem.clone()
                })
            }
            _ => Ok(id),
        }
    }

    fn missing_global(&mut self, path: Path, span: Span) -> Elaborated<GlobalId> {
        let stem = path
            .name
            .strip_suffix("_pre")
            .or(path.name.strip_suffix("_post"));
        if let Some(stem) = stem.filter(|_| self.sees_all_predicates) {
            let stem = Path {
                name: stem.into(),
                ..path
            };
            if self.lookup(stem, span)?.is_some() {
                let subject = self.global(stem, span)?;
                let [pre, post] = self.define_predicates(subject);
                return Ok(if path.name.ends_with("_pre") {
                    pre
                } else {
                    post
                });
            }
        }
        Err(match path.module {
            Some(_) => Diagnostic::error(span, format!("`{path}` is not defined")),
            None => self.loader.unknown_name(self.module, path.name, span),
        })
    }

    /// A name as a term, and its type.
    fn name(&mut self, path: Path, span: Span) -> Elaborated<(Term, Term)> {
        if let Some(local) = self.local(path) {
            let binder = local.meaning.clone()?;
            return Ok((binder.variable.term().at(span), binder.ty));
        }
        let sort = match path.name.as_str() {
            "Type" | "Type0" => Some(Sort::Type),
            "eqtype" | "eqtype_u" => Some(Sort::Eqtype),
            "prop" | "logical" => Some(Sort::Prop),
            _ => None,
        };
        match (path.name.as_str(), sort) {
            (_, Some(sort))
                if self
                    .lookup(path, span)?
                    .is_none_or(|id| self.program().is_from(id, "Prims", &path.name)) =>
            {
                Ok((Term::new(Kind::Sort(sort), span), universe()))
            }
            ("True" | "l_True", _) => Ok((Term::boolean(true).at(span), proposition())),
            ("False" | "l_False", _) => Ok((Term::boolean(false).at(span), proposition())),
            (name, _) if name.starts_with('\'') => Ok((self.type_variable(path.name), universe())),
            _ => {
                let id = self.global(path, span)?;
                Ok((Term::global(id).at(span), self.program()[id].ty.clone()))
            }
        }
    }

    fn type_variable(&mut self, name: Name) -> Term {
        if let Some(known) = self.type_variables.iter().find(|row| row.0 == name) {
            return known.1.clone();
        }
        let meta = self.meta(meta::Origin::Named(name));
        self.type_variables.push((name, meta.clone()));
        meta
    }
}

fn universe() -> Term {
    Term::built(Kind::Sort(Sort::Type))
}

fn proposition() -> Term {
    Term::built(Kind::Sort(Sort::Prop))
}

fn unsupported<T>(span: Span, what: &str) -> Elaborated<T> {
    Err(Diagnostic::error(span, format!("{what} cannot be run")))
}
