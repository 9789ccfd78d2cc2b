//! Entries that tell what a failure needs: repairs of its parts, and plain uses of them.

use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Expr, ExprKind, Op};

use super::{Candidate, Reducer, fresh_literal};
use crate::builder::variable_name;
use crate::sites::{bare, children, has_infinite_set, is_literal, rewritten, sites};
use crate::{Entry, Variable};

impl Reducer<'_> {
    /// `entry` with the literal of its value in place of each innermost subterm that has one and for
    /// which `is_suspect` holds, unless there is none.
    pub fn repaired(&mut self, entry: &Entry, is_suspect: &dyn Fn(&Expr) -> bool) -> Option<Entry> {
        let mut is_changed = false;
        let mut literal = |expr: &Expr| {
            let (value, ty) = is_suspect(expr).then(|| self.known(entry, expr))??;
            Some(fresh_literal(&value, ty.as_ref())).filter(|literal| !has_infinite_set(literal))
        };
        let expression = rewritten(&entry.expression, &mut |expr| {
            let mut inner = sites(expr).into_iter().skip(1).rev();
            let is_innermost = is_suspect(expr) && inner.all(|inner| literal(inner).is_none());
            let literal = is_innermost.then(|| literal(expr))??;
            is_changed = true;
            Some(literal)
        });
        is_changed.then(|| self.admit(Candidate::new(entry, expression)))?
    }

    /// The closed operations that have no closed operation inside them. In a reduced entry these
    /// are what the failure needs, while what surrounds them only makes it show.
    pub fn innermost<'e>(&self, entry: &'e Entry) -> Vec<&'e Expr> {
        let is_operation = |expr: &Expr| {
            let is_variable = matches!(&expr.kind, ExprKind::Call(name, _) if self.library.export(*name).is_none());
            !is_literal(expr) && !is_variable && self.is_closed(entry, expr)
        };
        let mut all = sites(&entry.expression);
        all.retain(|site| is_operation(site) && !sites(site).into_iter().skip(1).any(is_operation));
        if all.is_empty() {
            vec![&entry.expression]
        } else {
            all
        }
    }

    /// The plainest uses of two values in `entry` that have one type: their comparison, and a choice
    /// between them. A checker does both within many other operations, each of which shows a fault
    /// in them its own way. None if the entry is such a use itself.
    pub fn plainest_uses(&mut self, entry: &Entry) -> Vec<Entry> {
        const MOST_OPERANDS: usize = 5;
        let innermost = self.innermost(entry);
        let mut operands = sites(&entry.expression).split_off(1);
        let is_innermost = |site: &Expr| innermost.iter().any(|own| std::ptr::eq(*own, site));
        operands.retain(|site| is_literal(site) && !is_scalar(site) || is_innermost(site));
        let typed = operands
            .iter()
            .map(|site| Some((*site, self.known(entry, site)?.1)));
        let typed = Vec::from_iter(typed.flatten().take(MOST_OPERANDS));
        let is_plainest = matches!(
            bare(&entry.expression).kind,
            ExprKind::Apply(Op::Equal | Op::If, _)
        ) && children(&entry.expression)
            .iter()
            .all(|site| is_literal(site) || is_innermost(site) || is_scalar(site));
        let mut uses = Vec::new();
        for (position, (left, ty)) in typed.iter().enumerate().filter(|_| !is_plainest) {
            for (right, _) in typed[position + 1..].iter().filter(|(_, own)| own == ty) {
                let equation = Expr::apply(Op::Equal, [Expr::clone(left), Expr::clone(right)]);
                uses.push(Candidate::new(entry, equation));
                uses.extend(
                    [(left, right), (right, left)]
                        .map(|(taken, other)| choice(entry, taken, other)),
                );
            }
        }
        uses.into_iter().filter_map(|one| self.admit(one)).collect()
    }
}

fn is_scalar(expr: &Expr) -> bool {
    children(expr).is_empty() && !matches!(bare(expr).kind, ExprKind::Apply(..))
}

/// `IF v THEN taken ELSE other`. A condition in a variable is out of reach of constant folding.
fn choice(entry: &Entry, taken: &Expr, other: &Expr) -> Candidate {
    let unused = (0..)
        .map(variable_name)
        .find(|name| entry.variables.iter().all(|held| held.name != *name));
    let condition = Variable {
        name: unused.expect("the variables are finitely many"),
        ty: Type::Bool,
        value: Value::Bool(true),
    };
    let choice = Expr::apply(
        Op::If,
        [Expr::name(condition.name), taken.clone(), other.clone()],
    );
    let mut candidate = Candidate::new(entry, choice);
    candidate.variables.push(condition);
    candidate
}
