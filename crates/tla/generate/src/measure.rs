//! Measures expressions: their nodes, their richness, and the categories that they use.

use std::collections::BTreeSet;

use gainsay_tla_semantics::Value;
use gainsay_tla_syntax::{Binder, Category, Expr, ExprKind, Form, Name, Op};

use crate::literal::{LAMBDA_STEM, ascription};

/// Calls `action` on `expr` and all below it, parents first, looking through ascriptions.
pub fn visit<'a>(expr: &'a Expr, action: &mut impl FnMut(&'a Expr)) {
    match ascription(expr) {
        Some((inner, _)) => visit(inner, action),
        None => {
            action(expr);
            expr.for_each_child(|child| visit(child, action));
        }
    }
}

/// The operator applications, names and scalar literals in `expr`, as TLC gets it.
pub fn nodes(expr: &Expr) -> usize {
    let (mut count, mut named_lambdas) = (0, 0);
    visit(expr, &mut |expr| {
        count += 1;
        if let ExprKind::Let(locals, _) = &expr.kind {
            named_lambdas += locals
                .iter()
                .filter(|local| local.name.starts_with(LAMBDA_STEM))
                .count();
        }
    });
    count - named_lambdas
}

/// The scalars and collections that make up `value`, keys included.
pub fn value_nodes(value: &Value) -> usize {
    1 + match value {
        Value::Set(items) | Value::Tuple(items) => items.iter().map(value_nodes).sum(),
        Value::Function(pairs) => pairs
            .iter()
            .map(|(key, result)| value_nodes(key) + value_nodes(result))
            .sum(),
        _ => 0,
    }
}

/// The sum of the sizes of the collection literals, each times `base` per literal around it.
pub fn richness(expr: &Expr, base: f64) -> f64 {
    let mut below = 0.0;
    expr.for_each_child(|child| below += richness(child, base));
    match &expr.kind {
        ExprKind::Apply(Op::SetOf | Op::TupleOf, items) => items.len() as f64 + base * below,
        ExprKind::Record(fields) => fields.len() as f64 + base * below,
        _ => below,
    }
}

pub fn categories(expr: &Expr) -> BTreeSet<Category> {
    let mut found = BTreeSet::new();
    visit(expr, &mut |expr| found.extend([category(expr)]));
    found
}

fn category(expr: &Expr) -> Category {
    match &expr.kind {
        ExprKind::Apply(op, _) => op.category(),
        ExprKind::Bind(Binder::Filter | Binder::Map, ..) => Category::Set,
        ExprKind::Bind(Binder::Function, ..) => Category::Function,
        ExprKind::Bind(..) => Category::Quantifier,
        ExprKind::Record(_) | ExprKind::RecordSet(_) | ExprKind::Field(..) => Category::Record,
        ExprKind::Except(..) => Category::Function,
        ExprKind::Case(..) => Category::Control,
        ExprKind::Let(..) | ExprKind::Lambda(..) => Category::Operator,
        _ => Category::Core,
    }
}

/// The name of the operator or form at the top of `expr`; none for a scalar, a call, or the
/// LET that only names a LAMBDA.
pub fn construct(expr: &Expr) -> Option<&'static str> {
    Some(match &expr.kind {
        ExprKind::Apply(op, _) => op.name(),
        ExprKind::Bind(Binder::Forall | Binder::TemporalForall, ..) => r"\A",
        ExprKind::Bind(Binder::Exists | Binder::TemporalExists, ..) => r"\E",
        ExprKind::Bind(Binder::Choose, ..) => "CHOOSE",
        ExprKind::Bind(Binder::Filter, ..) => r"{x \in S : P}",
        ExprKind::Bind(Binder::Map, ..) => r"{e : x \in S}",
        ExprKind::Bind(Binder::Function, ..) => r"[x \in S |-> e]",
        ExprKind::Record(_) => "[a |-> e]",
        ExprKind::RecordSet(_) => "[a : S]",
        ExprKind::Field(..) => "r.a",
        ExprKind::Except(..) => "EXCEPT",
        ExprKind::Case(..) => "CASE",
        ExprKind::Let(locals, _) => match locals.first()? {
            local if local.form == Form::Recursive => "RECURSIVE",
            local if local.form == Form::Function => "f[x] == e",
            local if local.name.starts_with(LAMBDA_STEM) => return None,
            _ => "LET",
        },
        ExprKind::Lambda(..) => "LAMBDA",
        _ => return None,
    })
}

/// Every name that [`construct`] gives.
pub fn construct_names() -> impl Iterator<Item = &'static str> {
    let forms = [
        r"\A",
        r"\E",
        "CHOOSE",
        r"{x \in S : P}",
        r"{e : x \in S}",
        r"[x \in S |-> e]",
        "[a |-> e]",
        "[a : S]",
        "r.a",
        "EXCEPT",
        "CASE",
        "RECURSIVE",
        "f[x] == e",
        "LET",
        "LAMBDA",
    ];
    Op::ALL.iter().map(|op| op.name()).chain(forms)
}

/// The names that binders, LAMBDAs and LETs introduce anywhere in `expr`.
pub fn bound_names(expr: &Expr) -> Vec<Name> {
    let mut names = Vec::new();
    expr.walk(&mut |expr| match &expr.kind {
        ExprKind::Bind(_, bounds, _) => {
            names.extend(bounds.iter().flat_map(|bound| bound.pattern.names()))
        }
        ExprKind::Lambda(parameters, _) => {
            names.extend(parameters.iter().map(|parameter| parameter.name))
        }
        ExprKind::Let(locals, _) => {
            for local in locals {
                names.push(local.name);
                names.extend(local.parameters.iter().map(|parameter| parameter.name));
            }
        }
        _ => {}
    });
    names
}
