//! The reductions that only a state machine has.

use gainsay_tla_syntax::{Expr, ExprKind, Op};

use super::fresh_literal;
use crate::Variable;
use crate::literal::is_name;
use crate::machine::{Machine, VARIABLES, is_modal};
use crate::sites::{has_operator, replaced, rewritten, sites, substituted};

/// The formula without one of its variables, with a constant for an action or a temporal formula,
/// or with steps that change nothing.
pub fn plainer(formula: &Expr, variables: &[Variable]) -> Vec<Expr> {
    let mut all = Vec::from_iter(variables.iter().map(|gone| without_variable(formula, gone)));
    let stutter = Expr::apply(Op::Unchanged, [Expr::name(VARIABLES.into())]);
    all.extend(Machine::of(formula).map(|machine| replaced(formula, machine.next, &stutter)));
    for site in sites(formula) {
        if has_operator(site, is_modal) {
            let constants = [true, false].map(|truth| Expr::new(ExprKind::Bool(truth)));
            all.extend(
                constants
                    .iter()
                    .map(|constant| replaced(formula, site, constant)),
            );
        }
    }
    all
}

/// The formula without what assigns the variable, and with a value for its other uses.
fn without_variable(formula: &Expr, variable: &Variable) -> Expr {
    let is_variable = |expr: &Expr| match &expr.kind {
        ExprKind::Apply(Op::Prime, inner) => is_name(&inner[0], variable.name),
        _ => is_name(expr, variable.name),
    };
    let truth = || Expr::new(ExprKind::Bool(true));
    let unassigned = rewritten(formula, &mut |site| match &site.kind {
        ExprKind::Apply(Op::Equal | Op::In | Op::Unchanged, operands)
        | ExprKind::Call(_, operands)
            if operands.first().is_some_and(is_variable) =>
        {
            Some(truth())
        }
        ExprKind::Apply(Op::Unchanged, kept) => {
            let ExprKind::Apply(Op::TupleOf, parts) = &kept[0].kind else {
                return None;
            };
            let mut others = parts.iter().filter(|part| !is_variable(part)).cloned();
            let kept = match parts.len() {
                2 if parts.iter().any(is_variable) => others.next()?,
                _ => Expr::apply(Op::TupleOf, Vec::from_iter(others)),
            };
            Some(Expr::apply(Op::Unchanged, [kept]))
        }
        _ => None,
    });
    let value = fresh_literal(&variable.value, Some(&variable.ty));
    substituted(&unassigned, variable.name, &value)
}
