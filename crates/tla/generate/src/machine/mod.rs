//! State machines. One is an entry like any other, whose expression is the formula
//! `LET definitions IN Init /\ [][Next]_vars /\ Fairness => Claim`, so it is stored and reduced
//! like any other.

mod action;
mod behaviour;
mod claim;
mod draw;
mod tableau;
mod term;

pub use behaviour::{Behaviour, Fault, Run};
pub(crate) use draw::draw;
use gainsay_tla_semantics::Value;
use gainsay_tla_syntax::{Category, Definition, Expr, ExprKind, Form, Name, Op};
pub(crate) use term::is_modal;

use crate::literal::{let_in, literal};
use crate::reduce::with_calls_replaced;
use crate::shape::field;
use crate::sites::{
    children, has_operator, is_closed, outer_definitions, rewritten, sites, substituted,
};
use crate::{Variable, called_names};

/// Stands for the tuple of the entry's variables.
pub const VARIABLES: &str = "vars";

#[derive(Clone)]
pub struct Machine<'a> {
    pub definitions: Vec<&'a Definition>,
    pub init: &'a Expr,
    pub next: &'a Expr,
    pub fairness: Option<&'a Expr>,
    pub claim: &'a Expr,
}

impl<'a> Machine<'a> {
    pub fn of(formula: &'a Expr) -> Option<Machine<'a>> {
        let (definitions, body) = outer_definitions(formula);
        let [specification, claim] = operands(body, Op::Implies)?;
        let (init, always, fairness) = match operands(specification, Op::And) {
            Some([init, always, fairness]) => (init, always, Some(fairness)),
            None => operands(specification, Op::And).map(|[init, always]| (init, always, None))?,
        };
        let [step] = operands(always, Op::Always)?;
        let [next, _] = operands(step, Op::Stutter)?;
        Some(Machine {
            definitions,
            init,
            next,
            fairness,
            claim,
        })
    }

    /// `Init /\ [][Next]_vars /\ Fairness`
    pub fn specification(&self) -> Expr {
        let step = Expr::apply(
            Op::Stutter,
            [self.next.clone(), Expr::name(VARIABLES.into())],
        );
        let always = Expr::apply(Op::Always, [step]);
        let conjuncts = [self.init.clone(), always].into_iter();
        Expr::apply(
            Op::And,
            Vec::from_iter(conjuncts.chain(self.fairness.cloned())),
        )
    }

    pub fn formula(&self) -> Expr {
        let formula = Expr::apply(Op::Implies, [self.specification(), self.claim.clone()]);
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
            fairness: None,
            claim: &Expr::apply(Op::Always, [invariant.unwrap_or(is_reachable)]),
        }
        .formula()
    }

    /// The state predicate, if the claim is only that one always holds.
    pub fn invariant(&self) -> Option<&'a Expr> {
        let [predicate] = operands(self.claim, Op::Always)?;
        let is_action = operands::<2>(predicate, Op::Stutter).is_some();
        let is_state = !is_action && !is_temporal(&self.inlined(predicate));
        (is_state && self.fairness.is_none()).then_some(predicate)
    }

    /// Whether TLC evaluates more than a variable under a prime or ENABLED, as it does for fairness.
    pub(crate) fn looks_ahead(&self) -> bool {
        let enables = |op: Op| op == Op::Enabled || op.category() == Category::Fairness;
        let is_compound = |[inner]: &[Expr; 1]| !children(inner).is_empty();
        let primes_more = |site: &&Expr| operands(site, Op::Prime).is_some_and(is_compound);
        let parts = [self.next, self.claim].into_iter().chain(self.fairness);
        (parts.map(|part| self.expanded(part, &[])))
            .any(|part| has_operator(&part, enables) || sites(&part).iter().any(primes_more))
    }

    /// The definitions that can be `CONSTANT`s, and the others.
    pub fn constants(&self) -> (Vec<&'a Definition>, Vec<&'a Definition>) {
        self.definitions.iter().partition(|definition| {
            let body = &definition.body;
            definition.parameters.is_empty()
                && is_closed(body, |_| false)
                && !has_operator(body, is_modal)
        })
    }

    /// `part` with the definitions in the place of their calls.
    fn inlined(&self, part: &Expr) -> Expr {
        let definitions = self.definitions.iter();
        definitions.rfold(part.clone(), |part, local| {
            with_calls_replaced(&part, local)
        })
    }

    /// The same for `vars`, and for every LET that has a prime or a temporal operator in it.
    fn expanded(&self, part: &Expr, variables: &[Name]) -> Expr {
        let all = Vec::from_iter(variables.iter().copied().map(Expr::name));
        let all = Expr::apply(Op::TupleOf, all);
        without_modal_lets(&substituted(&self.inlined(part), VARIABLES.into(), &all))
    }
}

fn without_modal_lets(expr: &Expr) -> Expr {
    rewritten(expr, &mut |site| match &site.kind {
        ExprKind::Let(locals, body)
            if let [local] = locals.as_slice()
                && local.form == Form::Operator
                && has_operator(site, is_modal) =>
        {
            let inlined = with_calls_replaced(body, local);
            (!called_names(&inlined).contains(&local.name)).then(|| without_modal_lets(&inlined))
        }
        _ => None,
    })
}

fn is_temporal(expr: &Expr) -> bool {
    has_operator(expr, |op| {
        matches!(op.category(), Category::Temporal | Category::Fairness)
    })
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
