//! State machines. One is an entry like any other, whose expression is the formula
//! `LET definitions IN Init /\ [][Next]_vars => Claim`, so it is stored and reduced like any other.

mod action;
mod behaviour;
mod claim;
mod draw;

pub use behaviour::{Behaviour, Fault, Run};
pub(crate) use draw::draw;
use gainsay_tla_semantics::Value;
use gainsay_tla_syntax::{Definition, Expr, ExprKind, Name, Op};

use crate::Variable;
use crate::literal::{let_in, literal};
use crate::reduce::with_calls_replaced;
use crate::shape::field;
use crate::sites::{children, is_closed, outer_definitions};

/// Stands for the tuple of the entry's variables.
pub const VARIABLES: &str = "vars";

pub struct Machine<'a> {
    pub definitions: Vec<&'a Definition>,
    pub init: &'a Expr,
    pub next: &'a Expr,
    /// `[]P`, or a temporal formula that is meant under weak fairness on `next`.
    pub claim: &'a Expr,
}

impl<'a> Machine<'a> {
    pub fn of(formula: &'a Expr) -> Option<Machine<'a>> {
        let (definitions, body) = outer_definitions(formula);
        let [specification, claim] = operands(body, Op::Implies)?;
        let [init, always] = operands(specification, Op::And)?;
        let [step] = operands(always, Op::Always)?;
        let [next, _] = operands(step, Op::Stutter)?;
        Some(Machine {
            definitions,
            init,
            next,
            claim,
        })
    }

    pub fn formula(&self) -> Expr {
        let step = Expr::apply(
            Op::Stutter,
            [self.next.clone(), Expr::name(VARIABLES.into())],
        );
        let always = Expr::apply(Op::Always, [step]);
        let specification = Expr::apply(Op::And, [self.init.clone(), always]);
        let formula = Expr::apply(Op::Implies, [specification, self.claim.clone()]);
        let definitions = self.definitions.iter();
        definitions.rfold(formula, |body, local| let_in([(*local).clone()], body))
    }

    /// The formula of the same machine with stuttering steps, and with an invariant that holds.
    pub(crate) fn holding(&self, behaviour: &Behaviour, variables: &[Variable]) -> Expr {
        let is_in = |state: &Value| {
            let equality = |held: &Variable| {
                let value = literal(field(state, &held.name)?, &held.ty);
                Some(Expr::apply(Op::Equal, [Expr::name(held.name), value]))
            };
            Expr::apply(
                Op::And,
                Vec::from_iter(variables.iter().filter_map(equality)),
            )
        };
        let is_reachable = Expr::apply(Op::Or, Vec::from_iter(behaviour.states.iter().map(is_in)));
        let invariant = self.invariant().filter(|_| behaviour.holds).cloned();
        let kept = variables
            .iter()
            .map(|held| Expr::apply(Op::Unchanged, [Expr::name(held.name)]));
        let stutter = Expr::apply(Op::And, Vec::from_iter(kept));
        Machine {
            definitions: self.definitions.clone(),
            init: self.init,
            next: &Expr::apply(Op::Or, [self.next.clone(), stutter]),
            claim: &Expr::apply(Op::Always, [invariant.unwrap_or(is_reachable)]),
        }
        .formula()
    }

    /// The state predicate, if the claim is that one always holds.
    pub fn invariant(&self) -> Option<&'a Expr> {
        let [predicate] = operands(self.claim, Op::Always)?;
        operands::<1>(predicate, Op::Eventually)
            .is_none()
            .then_some(predicate)
    }

    /// Whether TLC evaluates more than a variable under a prime or ENABLED, as it does for fairness.
    pub(crate) fn looks_ahead(&self) -> bool {
        let mut is_found = self.invariant().is_none();
        self.expanded(self.next).walk(&mut |expr| {
            let is_compound = |[inner]: &[Expr; 1]| !children(inner).is_empty();
            is_found |= operands::<1>(expr, Op::Enabled).is_some()
                || operands(expr, Op::Prime).is_some_and(is_compound);
        });
        is_found
    }

    /// The definitions that can be `CONSTANT`s, and the others.
    pub fn constants(&self) -> (Vec<&'a Definition>, Vec<&'a Definition>) {
        self.definitions.iter().partition(|definition| {
            definition.parameters.is_empty() && is_closed(&definition.body, |_| false)
        })
    }

    /// `part` with the definitions in the place of their calls.
    fn expanded(&self, part: &Expr) -> Expr {
        let definitions = self.definitions.iter();
        definitions.rfold(part.clone(), |part, local| {
            with_calls_replaced(&part, local)
        })
    }
}

fn operands<const N: usize>(expr: &Expr, op: Op) -> Option<&[Expr; N]> {
    match &expr.kind {
        ExprKind::Apply(own, operands) if *own == op => operands.as_slice().try_into().ok(),
        _ => None,
    }
}

/// The name by which the evaluator knows a variable's next value.
fn primed(variable: Name) -> Name {
    Name::from(&format!("{variable}'"))
}
