//! Entries that tell what a failure needs: repairs of its parts, and plain uses of them.

use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Expr, ExprKind, Name, Op};

use super::{Candidate, Reducer, fresh_literal};
use crate::builder::variable_name;
use crate::literal::equal;
use crate::sites::{bare, children, has_infinite_set, is_literal, replaced, rewritten, sites};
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
            !is_constant(expr) && !is_variable && self.is_closed(entry, expr)
        };
        let mut all = sites(&entry.expression);
        all.retain(|site| is_operation(site) && !sites(site).into_iter().skip(1).any(is_operation));
        if all.is_empty() {
            vec![&entry.expression]
        } else {
            all
        }
    }

    /// The entry with the plainest uses of its values: a choice between two in the place of an
    /// innermost operation, and a comparison or a choice by itself. A checker does these within many
    /// other operations, each of which shows a fault in them its own way.
    pub fn plainest_uses(&mut self, entry: &Entry) -> Vec<Entry> {
        const MOST_OPERANDS: usize = 5;
        let (whole, innermost) = (&entry.expression, self.innermost(entry));
        let is_innermost = |site: &Expr| innermost.iter().any(|own| std::ptr::eq(*own, site));
        let mut operands = sites(whole).split_off(1);
        operands.retain(|site| is_literal(site) && !is_scalar(site) || is_innermost(site));
        let known = operands.into_iter().filter_map(|site| {
            let (value, ty) = self.known(entry, site)?;
            Some((site, fresh_literal(&value, ty.as_ref()), ty))
        });
        let known = Vec::from_iter(known.take(MOST_OPERANDS));
        let mut uses = Vec::new();
        for (position, &(left, ref literal, ref ty)) in known.iter().enumerate() {
            for &(right, ..) in known[position + 1..].iter().filter(|it| it.2 == *ty) {
                if sites(left).iter().any(|inner| std::ptr::eq(*inner, right)) {
                    uses.push(choosing(entry, left, [literal, right]));
                    continue;
                }
                uses.push(Candidate::new(entry, equal(left.clone(), right.clone())));
                uses.extend(
                    [[left, right], [right, left]].map(|arms| choosing(entry, whole, arms)),
                );
            }
        }
        uses.into_iter().filter_map(|one| self.admit(one)).collect()
    }
}

/// Whether it does no more than write out a value, which may be an infinite set.
fn is_constant(expr: &Expr) -> bool {
    match &bare(expr).kind {
        ExprKind::Apply(Op::Naturals | Op::Integers | Op::Strings, _) => true,
        ExprKind::Apply(Op::SetOf, elements) => elements.iter().all(is_constant),
        _ => is_literal(expr),
    }
}

fn is_scalar(expr: &Expr) -> bool {
    children(expr).is_empty() && !matches!(bare(expr).kind, ExprKind::Apply(..))
}

/// The entry with `IF v THEN taken ELSE other` at the site. A condition in a variable is out of
/// reach of constant folding.
fn choosing(entry: &Entry, site: &Expr, [taken, other]: [&Expr; 2]) -> Candidate {
    let is_unused = |name: &Name| entry.variables.iter().all(|held| held.name != *name);
    let name = (0..)
        .map(variable_name)
        .find(is_unused)
        .expect("an entry has few variables");
    let choice = Expr::apply(Op::If, [Expr::name(name), taken.clone(), other.clone()]);
    let mut candidate = Candidate::new(entry, replaced(&entry.expression, site, &choice));
    candidate.variables.push(Variable {
        name,
        ty: Type::Bool,
        value: Value::Bool(true),
    });
    candidate
}
