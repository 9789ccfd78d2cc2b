//! What keeps a definition out of a library: things that Apalache cannot take on the typed side,
//! and things that are not constant-level on TLC's side.

use gainsay_base::Diagnostic;
use gainsay_tla_syntax::{
    Binder, Category, Declaration, Definition, Expr, ExprKind, Form, Name, Op,
};
use rustc_hash::FxHashSet;

use crate::Spec;

/// Errors for all that bars `name`, or anything it calls, from the typed side of a library, and
/// warnings for ranges whose bounds are not constant.
pub fn to_apalache(spec: &Spec, name: Name) -> Vec<Diagnostic> {
    let mut remarks = Vec::from_iter(spec.definition(name).and_then(operator_parameter));
    let (constants, variables) = (names(&spec.constants), names(&spec.variables));
    let mut numbers = FxHashSet::default();
    for definition in spec.reachable([name]) {
        remarks.extend(recursion(definition));
        let mut local_numbers = Vec::new();
        let mut tautologies = FxHashSet::default();
        definition.body.walk(&mut |expr| {
            match &expr.kind {
                ExprKind::Let(locals, _) => {
                    remarks.extend(locals.iter().filter_map(recursion));
                    local_numbers.extend(locals.iter().filter_map(|it| note(it, &mut numbers)));
                }
                ExprKind::Apply(Op::In | Op::NotIn, operands) => {
                    if let Some(set) = operands.last().filter(|set| is_whole_type(set)) {
                        set.walk(&mut |part| _ = tautologies.insert(part.span));
                    }
                }
                ExprKind::Apply(Op::Range, bounds) => remarks.extend(range(expr, bounds, &numbers)),
                ExprKind::Call(name, _) if constants.contains(name) => {
                    let message = format!("a library operator cannot use the CONSTANT `{name}`");
                    remarks.push(Diagnostic::error(expr.span, message).with_help(PASS_IT));
                }
                _ => {}
            }
            remarks.extend(beyond_constant_level(expr, &variables));
            remarks.extend(unsupported(expr).filter(|_| !tautologies.contains(&expr.span)));
        });
        for local in local_numbers {
            numbers.remove(&local);
        }
        note(definition, &mut numbers);
    }
    remarks
}

/// Errors for the variables, actions and temporal operators in `name` and all that it calls.
pub fn to_constant_level(spec: &Spec, name: Name) -> Vec<Diagnostic> {
    let variables = names(&spec.variables);
    let mut errors = Vec::new();
    for definition in spec.reachable([name]) {
        let visit = &mut |expr| errors.extend(beyond_constant_level(expr, &variables));
        definition.body.walk(visit);
    }
    errors
}

const PASS_IT: &str = "pass it as an argument";

fn names(declarations: &[Declaration]) -> FxHashSet<Name> {
    declarations.iter().map(|each| each.name).collect()
}

fn operator_parameter(export: &Definition) -> Option<Diagnostic> {
    let parameter = export.parameters.iter().find(|each| each.arity > 0)?.name;
    let message =
        format!("a library operator must be first-order, but `{parameter}` is an operator");
    let help = "export a definition that passes a particular operator to this one";
    Some(Diagnostic::error(export.span, message).with_help(help))
}

fn recursion(definition: &Definition) -> Option<Diagnostic> {
    let name = definition.name;
    let mut is_recursive = definition.form == Form::Recursive;
    if definition.form == Form::Function {
        definition.body.walk(&mut |expr| {
            is_recursive |= matches!(expr.kind, ExprKind::Call(callee, _) if callee == name);
        });
    }
    is_recursive.then(|| {
        let message = format!("`{name}` is recursive, and Apalache does not support recursion");
        Diagnostic::error(definition.span, message).with_help("use ApaFoldSet or ApaFoldSeqLeft")
    })
}

fn beyond_constant_level(expr: &Expr, variables: &FxHashSet<Name>) -> Option<Diagnostic> {
    let error = |culprit: String| {
        let message = format!("a library operator must be constant-level, but this is {culprit}");
        Some(Diagnostic::error(expr.span, message))
    };
    match &expr.kind {
        ExprKind::Call(name, _) if variables.contains(name) => {
            Some(error(format!("the VARIABLE `{name}`"))?.with_help(PASS_IT))
        }
        ExprKind::Bind(Binder::TemporalForall | Binder::TemporalExists, ..) => {
            error("a temporal quantifier".into())
        }
        ExprKind::Apply(op, _) => match (op, op.category()) {
            (Op::Compose, _) | (_, Category::Action) => error("an action operator".into()),
            (Op::Guarantees, _) | (_, Category::Temporal | Category::Fairness) => {
                error("a temporal operator".into())
            }
            _ => None,
        },
        _ => None,
    }
}

fn unsupported(expr: &Expr) -> Option<Diagnostic> {
    let culprit = match &expr.kind {
        ExprKind::Decimal(_) => "real numbers".to_owned(),
        ExprKind::Bind(Binder::Forall | Binder::Exists | Binder::Choose, bounds, _)
            if bounds.iter().any(|bound| bound.set.is_none()) =>
        {
            "a quantifier or CHOOSE without a set".to_owned()
        }
        ExprKind::Apply(
            op @ (Op::Sequences
            | Op::Strings
            | Op::JavaTime
            | Op::TlcGet
            | Op::TlcSet
            | Op::Any
            | Op::ToString),
            _,
        ) => format!("`{}`", op.name()),
        _ => return None,
    };
    let message = format!("Apalache does not support {culprit}");
    Some(Diagnostic::error(expr.span, message))
}

/// Whether a set holds every value of its type. Apalache replaces membership in it by `TRUE`.
fn is_whole_type(set: &Expr) -> bool {
    match &set.kind {
        ExprKind::Apply(Op::Booleans | Op::Integers | Op::Strings, _) => true,
        ExprKind::Apply(Op::Sequences | Op::Powerset, sets) => sets.iter().all(is_whole_type),
        _ => false,
    }
}

fn range(range: &Expr, bounds: &[Expr], numbers: &FxHashSet<Name>) -> Option<Diagnostic> {
    if bounds.iter().all(|bound| is_number(bound, numbers)) {
        return None;
    }
    let message = "Apalache refuses `a..b` in most places unless its bounds are constant";
    let help = "filter a constant range, as in `{i \\in 1..20 : i <= n}`";
    Some(Diagnostic::warning(range.span, message).with_help(help))
}

/// Adds a definition to `numbers` if it names a constant number, and then returns its name.
fn note(definition: &Definition, numbers: &mut FxHashSet<Name>) -> Option<Name> {
    let is_constant = definition.parameters.is_empty() && is_number(&definition.body, numbers);
    (is_constant && numbers.insert(definition.name)).then_some(definition.name)
}

/// Whether Apalache's simplifier turns the expression into a literal.
fn is_number(expr: &Expr, numbers: &FxHashSet<Name>) -> bool {
    let mut pending = vec![expr];
    while let Some(expr) = pending.pop() {
        match &expr.kind {
            ExprKind::Int(_) => {}
            ExprKind::Call(name, _) if numbers.contains(name) => {}
            ExprKind::Apply(op, operands) if op.category() == Category::Arithmetic => {
                pending.extend(operands);
            }
            _ => return false,
        }
    }
    true
}
