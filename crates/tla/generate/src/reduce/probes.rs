//! Entries that tell what a failure needs: repairs of its parts, and equations between them.

use gainsay_tla_semantics::Value;
use gainsay_tla_syntax::{Expr, ExprKind, Op};

use super::{Candidate, Reducer, fresh_literal};
use crate::Entry;
use crate::sites::{has_infinite_set, is_literal, rewritten, sites};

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

    /// The equations that hold between innermost operations and are smaller than `entry`. A checker
    /// compares values within many other operations, each of which shows a wrong equality its own way.
    pub fn equations(&mut self, entry: &Entry) -> Vec<Entry> {
        const MOST_OPERATIONS: usize = 4;
        let mut operations = self.innermost(entry);
        operations.truncate(MOST_OPERATIONS);
        let mut equations = Vec::new();
        for (position, &left) in operations.iter().enumerate() {
            for &right in &operations[position + 1..] {
                let equation = Expr::apply(Op::Equal, [left.clone(), right.clone()]);
                equations.extend(self.part(entry, &equation));
            }
        }
        let holds = |one: &Entry| one.expected.value() == Some(&Value::Bool(true));
        equations.retain(|one| holds(one) && one.nodes() < entry.nodes());
        equations
    }
}
