//! Contracts: what a definition's type asks of its arguments and promises of its result.

use gainsay_base::{Diagnostic, Span};

use crate::contents::Contents;
use crate::primitive::Primitive;
use crate::program::{Definition, GlobalId, ModuleId, Program};
use crate::term::*;

/// A type split into base types and formulas, over the global's own parameter variables.
#[derive(Clone, Debug)]
pub struct Contract {
    /// With their refinements stripped.
    pub parameters: Vec<Binder>,
    /// The parameters' refinements, left to right.
    pub refinements: Vec<Term>,
    pub requires: Vec<Term>,
    /// A lemma has none.
    pub result: Option<Binder>,
    /// The result's refinements, then the conjuncts of `ensures`.
    pub ensures: Vec<Term>,
}

pub struct Predicate {
    pub parameters: Vec<Binder>,
    pub formula: Term,
}

/// What `test` and `qcheck` do with a definition.
pub enum Role<'p> {
    Contract,
    /// It promises nothing, but its body can still fail.
    Function,
    Skipped(&'p Diagnostic),
}

impl Contract {
    pub(crate) fn new(program: &Program, id: GlobalId) -> Contract {
        let global = &program[id];
        let mut refinements = Vec::new();
        let parameters = global
            .parameters
            .iter()
            .map(|binder| stripped(program, binder, &mut refinements))
            .collect();
        let requires = global
            .outcome
            .requires
            .iter()
            .flat_map(|formula| conjuncts(program, formula))
            .collect();
        let variable = match (&global.outcome.ensures, global.outcome.result.kind()) {
            (Some((variable, _)), _) => variable.clone(),
            (None, Kind::Refine(binder, _)) => Variable::new(binder.variable.name()),
            (None, _) => Variable::new("result"),
        };
        let mut ensures = Vec::new();
        let result = stripped(
            program,
            &Binder::explicit(variable, global.outcome.result.clone()),
            &mut ensures,
        );
        ensures.extend(
            global
                .outcome
                .ensures
                .iter()
                .flat_map(|row| conjuncts(program, &row.1)),
        );
        if global.is_lemma() {
            let unit = Term::built(Kind::Literal(Literal::Unit));
            ensures = ensures
                .iter()
                .map(|formula| formula.substitute(&result.variable, &unit))
                .collect();
        }
        let result = (!global.is_lemma()).then_some(result);
        Contract {
            parameters,
            refinements,
            requires,
            result,
            ensures,
        }
    }

    pub fn preconditions(&self) -> impl Iterator<Item = &Term> {
        self.refinements.iter().chain(&self.requires)
    }

    pub fn pre(&self, program: &Program) -> Predicate {
        Predicate {
            parameters: self.parameters.clone(),
            formula: conjunction(program, self.preconditions().cloned()),
        }
    }

    pub fn post(&self, program: &Program) -> Predicate {
        Predicate {
            parameters: self
                .parameters
                .iter()
                .chain(&self.result)
                .cloned()
                .collect(),
            formula: conjunction(program, self.ensures.iter().cloned()),
        }
    }
}

impl Program {
    pub fn contract(&self, id: GlobalId) -> &Contract {
        self[id].contract.get_or_init(|| Contract::new(self, id))
    }

    /// What to call a parameter: its name in the `val`, else in the `let`.
    pub fn parameter_name(&self, id: GlobalId, index: usize) -> Name {
        let declared = self[id]
            .parameters
            .get(index)
            .map(|binder| binder.variable.name());
        let mut names = declared
            .into_iter()
            .chain(self[id].written_names.get(index).copied());
        let values = self[id]
            .parameters
            .iter()
            .take(index)
            .filter(|binder| !self.is_sort(&binder.ty));
        names
            .find(|name| *name != "_")
            .unwrap_or_else(|| format!("x{}", values.count() + 1).into())
    }

    /// The definitions of a module that can be tested or must be reported, in order.
    pub fn targets(&self, module: ModuleId) -> Vec<(GlobalId, Role<'_>)> {
        let role = |id: GlobalId| {
            let global = &self[id];
            let promises = || !self.contract(id).ensures.is_empty();
            match &global.definition {
                Definition::Unusable {
                    problem,
                    reported: true,
                } => Some(Role::Skipped(problem)),
                _ if global.is_lemma() => Some(Role::Contract),
                Definition::Opaque(problem) if problem.message.starts_with(crate::SYNTAX_ERROR) => {
                    Some(Role::Skipped(problem))
                }
                _ if global.extracted || global.yields_type() => None,
                Definition::Opaque(problem) if promises() => Some(Role::Skipped(problem)),
                Definition::Body(_) if promises() => Some(Role::Contract),
                Definition::Body(_) => Some(Role::Function),
                _ => None,
            }
        };
        self.module(module)
            .globals
            .iter()
            .filter_map(|&id| Some((id, role(id)?)))
            .collect()
    }
}

pub(crate) fn conjunction(program: &Program, formulas: impl Iterator<Item = Term>) -> Term {
    let join = |left: Term, right| program.operation(Primitive::Conjunction, [left, right]);
    formulas.reduce(join).unwrap_or(Term::boolean(true))
}

/// The parts of a formula that must all hold, in the order in which they may be evaluated.
pub fn conjuncts(program: &Program, formula: &Term) -> Vec<Term> {
    match (program.as_operation(formula), formula.kind()) {
        (Some((Primitive::And | Primitive::Conjunction | Primitive::Lift, operands)), _) => {
            operands
                .iter()
                .flat_map(|operand| conjuncts(program, &operand.value))
                .collect()
        }
        (_, Kind::Literal(Literal::Bool(true))) => Vec::new(),
        _ => vec![formula.clone()],
    }
}

/// `ty` without the refinements at its top. A synonym is unfolded only if it hides one.
pub fn base_type(program: &Program, ty: &Term) -> Term {
    strip(program, ty, &Term::built(Kind::Unknown), &mut Vec::new())
}

/// The binder with its base type. What its type says beyond that goes into `formulas`.
pub fn stripped(program: &Program, binder: &Binder, formulas: &mut Vec<Term>) -> Binder {
    Contents::new(program).stripped(binder, formulas)
}

pub(crate) fn strip(program: &Program, ty: &Term, value: &Term, formulas: &mut Vec<Term>) -> Term {
    if let Kind::Refine(binder, formula) = ty.kind() {
        let base = strip(program, &binder.ty, value, formulas);
        formulas.extend(conjuncts(
            program,
            &formula.substitute(&binder.variable, value),
        ));
        return base;
    }
    let Some(unfolded) = program.unfold(ty) else {
        return ty.clone();
    };
    let first = formulas.len();
    let base = strip(program, &unfolded, value, formulas);
    // Point at the user's `nat`, and not into the library that defines it.
    for formula in &mut formulas[first..] {
        if formula.span.source != ty.span.source && ty.span != Span::NONE {
            formula.span = ty.span;
        }
    }
    if formulas.len() == first {
        ty.clone()
    } else {
        base
    }
}

/// Whether `term` has a value whatever guarded it where it was written.
pub(crate) fn is_total(program: &Program, term: &Term) -> bool {
    !term.any(&|part| match *part.kind() {
        Kind::Global(id) => match program[id].definition {
            Definition::Projector(constructor, _) => program
                .data(constructor)
                .is_some_and(|data| data.constructors.len() > 1),
            Definition::Primitive(primitive) => matches!(
                primitive,
                Primitive::Divide | Primitive::Remainder | Primitive::Pow2
            ),
            // A refinement inside a type, as in `list nat`, is not one that a guard could establish.
            _ => {
                let mut demands = Vec::from_iter(program[id].outcome.requires.clone());
                for binder in &program[id].parameters {
                    strip(program, &binder.ty, &binder.variable.term(), &mut demands);
                }
                !program[id].yields_type() && !demands.is_empty()
            }
        },
        _ => false,
    })
}
