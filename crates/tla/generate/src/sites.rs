//! The places in an expression that can be edited or taken out on their own.

use gainsay_tla_syntax::{Definition, Expr, ExprKind, Name, Op};

use crate::literal::{ascription, is_name};
use crate::{called_names, measure};

/// Every subterm, parents first. An ascription and the expression in it are one site.
pub fn sites(expr: &Expr) -> Vec<&Expr> {
    let mut all = vec![expr];
    children(expr)
        .into_iter()
        .for_each(|child| all.extend(sites(child)));
    all
}

pub fn children(expr: &Expr) -> Vec<&Expr> {
    let mut children = Vec::new();
    bare(expr).for_each_child(|child| children.push(child));
    children
}

/// `expr` without the ascriptions around it.
pub fn bare(expr: &Expr) -> &Expr {
    ascription(expr).map_or(expr, |(inner, _)| bare(inner))
}

/// The definitions of the LETs that `expr` starts with, and what they surround.
pub fn outer_definitions(mut expr: &Expr) -> (Vec<&Definition>, &Expr) {
    let mut definitions = Vec::new();
    while let ExprKind::Let(locals, body) = &expr.kind {
        definitions.extend(locals);
        expr = body;
    }
    (definitions, expr)
}

/// Whether `expr` has a set that is infinite, unless something in it is empty.
pub fn has_infinite_set(expr: &Expr) -> bool {
    has_operator(expr, |op| {
        matches!(
            op,
            Op::Naturals | Op::Integers | Op::Strings | Op::Sequences
        )
    })
}

pub fn has_operator(expr: &Expr, test: impl Fn(Op) -> bool) -> bool {
    let mut is_found = false;
    expr.walk(&mut |expr| is_found |= matches!(expr.kind, ExprKind::Apply(op, _) if test(op)));
    is_found
}

/// A copy of `whole` in which `edit` has replaced the subterms for which it gives a replacement.
pub fn rewritten(whole: &Expr, edit: &mut impl FnMut(&Expr) -> Option<Expr>) -> Expr {
    fn rewrite(original: &Expr, copy: &mut Expr, edit: &mut impl FnMut(&Expr) -> Option<Expr>) {
        if let Some(replacement) = edit(original) {
            *copy = replacement;
            return;
        }
        let mut originals = Vec::new();
        original.for_each_child(|child| originals.push(child));
        let mut originals = originals.into_iter();
        copy.for_each_child_mut(|copy| {
            originals
                .next()
                .into_iter()
                .for_each(|child| rewrite(child, copy, edit))
        });
    }
    let mut copy = whole.clone();
    rewrite(whole, &mut copy, edit);
    copy
}

/// A copy of `whole` with `replacement` at `site`, which must be borrowed from `whole`.
pub fn replaced(whole: &Expr, site: &Expr, replacement: &Expr) -> Expr {
    rewritten(whole, &mut |expr| {
        std::ptr::eq(expr, site).then(|| replacement.clone())
    })
}

pub fn substituted(whole: &Expr, name: Name, replacement: &Expr) -> Expr {
    rewritten(whole, &mut |expr| {
        is_name(expr, name).then(|| replacement.clone())
    })
}

/// Whether `expr` mentions no `@` and no name but its own and those that are `global`.
/// This relies on an entry's never binding one name both outside and inside a subterm.
pub fn is_closed(expr: &Expr, global: impl Fn(Name) -> bool) -> bool {
    let own = measure::bound_names(expr);
    !matches!(expr.kind, ExprKind::Lambda(..))
        && !has_free_at(expr)
        && called_names(expr)
            .into_iter()
            .all(|name| own.contains(&name) || global(name))
}

fn has_free_at(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::At => true,
        ExprKind::Except(function, _) => has_free_at(function),
        _ => children(expr).into_iter().any(has_free_at),
    }
}

/// Whether `expr` does nothing but write a value out.
pub fn is_literal(expr: &Expr) -> bool {
    let is_constructor = matches!(
        bare(expr).kind,
        ExprKind::Bool(_)
            | ExprKind::Int(_)
            | ExprKind::Str(_)
            | ExprKind::Record(_)
            | ExprKind::Apply(Op::SetOf | Op::TupleOf | Op::Variant | Op::SetAsFun, _)
    );
    is_constructor && children(expr).into_iter().all(is_literal)
}
