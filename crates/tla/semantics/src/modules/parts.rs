//! The parts of a written expression, as the selectors of a subexpression count and name them.

use gainsay_tla_syntax::{Expr, ExprKind, Name, Op, Parameter, Parsed, Selector, SelectorKind};

pub(super) fn values(names: &[Name]) -> Vec<Parameter> {
    names
        .iter()
        .map(|&name| Parameter { name, arity: 0 })
        .collect()
}

fn as_label(expr: &Expr) -> Option<(Name, &[Name], &Expr)> {
    match &expr.kind {
        ExprKind::Parsed(parsed) if let Parsed::Label(name, names, body) = &**parsed => {
            Some((*name, names, body))
        }
        _ => None,
    }
}

pub(super) fn unlabelled(mut expr: &Expr) -> &Expr {
    while let Some((_, _, body)) = as_label(expr) {
        expr = body;
    }
    expr
}

pub(super) fn is_let(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Parsed(parsed) => matches!(**parsed, Parsed::Let(..)),
        kind => matches!(kind, ExprKind::Let(..)),
    }
}

/// The label's names and body, unless another label or a definition encloses it. The `LET`s that
/// it stands under are added to `lets`, innermost first.
pub(super) fn find_label<'a>(
    wanted: Name,
    expr: &'a Expr,
    lets: &mut Vec<&'a Expr>,
) -> Option<(&'a [Name], &'a Expr)> {
    if let Some((name, names, body)) = as_label(expr) {
        return (name == wanted).then_some((names, body));
    }
    let mut children = Vec::new();
    expr.for_each_child(|child| children.push(child));
    if !is_let(expr) {
        return children
            .iter()
            .find_map(|child| find_label(wanted, child, lets));
    }
    let found = find_label(wanted, children.last()?, lets)?;
    lets.push(expr);
    Some(found)
}

pub(super) fn bound_names(expr: &Expr) -> Option<(Vec<Parameter>, &Expr)> {
    match &expr.kind {
        ExprKind::Bind(_, bounds, body) => {
            let names = bounds
                .iter()
                .flat_map(|bound| values(bound.pattern.names()));
            Some((names.collect(), body))
        }
        ExprKind::Lambda(parameters, body) => Some((parameters.clone(), body)),
        _ => None,
    }
}

pub(super) enum Operand<'a> {
    Written(&'a Expr),
    Field(Name),
    /// The `a /\ b` of `a /\ b /\ c`.
    Chain(Op, &'a [Expr]),
}

/// The operator and operands of `a /\ b /\ c`, which SANY reads as `(a /\ b) /\ c`.
fn as_chain(expr: &Expr) -> Option<(Op, &[Expr])> {
    let ExprKind::Call(name, operands) = &expr.kind else {
        return None;
    };
    let op = [Op::And, Op::Or]
        .into_iter()
        .find(|op| *name == op.name())?;
    Some((op, operands))
}

pub(super) fn operand_count(expr: &Expr) -> usize {
    match &expr.kind {
        ExprKind::Field(..) => 2,
        ExprKind::Case(arms, other) => arms.len() + usize::from(other.is_some()),
        _ if as_chain(expr).is_some() => 2,
        _ => operands(expr).len(),
    }
}

fn operands(expr: &Expr) -> Vec<&Expr> {
    match &expr.kind {
        ExprKind::Call(_, operands) | ExprKind::Apply(_, operands) => operands.iter().collect(),
        ExprKind::Record(fields) | ExprKind::RecordSet(fields) => {
            fields.iter().map(|(_, value)| value).collect()
        }
        ExprKind::Bind(_, bounds, _) => {
            let mut sets: Vec<&Expr> = bounds
                .iter()
                .filter_map(|bound| bound.set.as_ref())
                .collect();
            // `x, y \in S` has one set, of which the tree holds two copies.
            sets.dedup_by_key(|set| set.span);
            sets
        }
        ExprKind::Except(function, updates) => {
            let values = updates.iter().map(|update| &update.value);
            std::iter::once(&**function).chain(values).collect()
        }
        ExprKind::Field(record, _) => vec![record],
        _ => Vec::new(),
    }
}

/// Takes the next selector if it picks one of two operands, and says whether that is the first.
fn next_is_first(rest: &mut &[Selector]) -> Option<bool> {
    let is_first = match rest.first()?.kind {
        SelectorKind::Operand(1) => true,
        SelectorKind::Operand(2) | SelectorKind::LastOperand => false,
        _ => return None,
    };
    *rest = &rest[1..];
    Some(is_first)
}

/// Operand number `position`. An arm of a `CASE` and a link of a chain take further selectors.
pub(super) fn operand<'a>(
    expr: &'a Expr,
    position: usize,
    rest: &mut &[Selector],
) -> Option<Operand<'a>> {
    if let Some((op, mut links)) = as_chain(expr) {
        let mut is_first = matches!(position, 1 | 2).then_some(position == 1)?;
        loop {
            links = match (is_first, links) {
                (false, [.., last]) | (true, [last, _]) => return Some(Operand::Written(last)),
                _ => links.split_last()?.1,
            };
            match next_is_first(rest) {
                Some(next) => is_first = next,
                None => return Some(Operand::Chain(op, links)),
            }
        }
    }
    let index = position.checked_sub(1)?;
    match &expr.kind {
        ExprKind::Field(_, name) if position == 2 => Some(Operand::Field(*name)),
        ExprKind::Case(arms, other) => match (arms.get(index), next_is_first(rest)?) {
            (Some((guard, _)), true) => Some(guard),
            (Some((_, result)), false) => Some(result),
            (None, false) if index == arms.len() => other.as_deref(),
            (None, _) => None,
        }
        .map(Operand::Written),
        _ => operands(expr).get(index).copied().map(Operand::Written),
    }
}
