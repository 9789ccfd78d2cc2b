//! Decides a temporal claim on the graph of a machine's states, under weak fairness on its steps.

use gainsay_tla_syntax::{Binder, Expr, ExprKind, Op, Pattern};

use super::action::{Bindings, Compiler, Stepper};
use super::{Behaviour, operands};

pub struct Judge<'a, 's, 'library> {
    pub behaviour: &'a Behaviour,
    pub compiler: &'a Compiler<'a>,
    pub stepper: &'a mut Stepper<'s, 'library>,
}

impl Judge<'_, '_, '_> {
    /// Every part is decided, since TLC evaluates the state predicates of all of them.
    pub fn holds(&mut self, claim: &Expr, bound: &Bindings) -> Option<bool> {
        let (op, parts) = match &claim.kind {
            ExprKind::Apply(op, parts) => (*op, parts.as_slice()),
            ExprKind::Bind(Binder::Forall, bounds, body) if let [only] = &bounds[..] => {
                let Pattern::Name(name) = only.pattern else {
                    return None;
                };
                let set = self.compiler.term(only.set.as_ref()?);
                return self.stepper.elements(&set, bound)?.into_iter().try_fold(
                    true,
                    |all, element| {
                        let bound = [bound.as_slice(), &[(name, element)]].concat();
                        Some(self.holds(body, &bound)? && all)
                    },
                );
            }
            _ => return None,
        };
        Some(match (op, parts) {
            (Op::And, _) => {
                let mut parts = parts.iter();
                parts.try_fold(true, |all, part| Some(self.holds(part, bound)? && all))?
            }
            (Op::If, [test, then, otherwise]) => {
                let verdicts = [self.holds(otherwise, bound)?, self.holds(then, bound)?];
                verdicts[usize::from(self.stepper.truth(&self.compiler.term(test), bound)?)]
            }
            (Op::Always, [inner]) => match operands(inner, Op::Eventually) {
                Some([goal]) => !self.avoiding(goal, bound)?.contains(&true),
                None => !self.truths(inner, bound)?.contains(&false),
            },
            (Op::Eventually, [goal]) => {
                !self.avoiding(goal, bound)?[..self.behaviour.initial].contains(&true)
            }
            (Op::LeadsTo, [cause, goal]) => {
                let (causes, avoids) = (self.truths(cause, bound)?, self.avoiding(goal, bound)?);
                !causes
                    .into_iter()
                    .zip(avoids)
                    .any(|both| both == (true, true))
            }
            _ => return None,
        })
    }

    /// The truth of a state predicate in each state.
    pub fn truths(&mut self, predicate: &Expr, bound: &Bindings) -> Option<Vec<bool>> {
        let predicate = self.compiler.term(predicate);
        let truth = |state| {
            let bindings = [self.behaviour.bindings(state), bound.clone()].concat();
            self.stepper.truth(&predicate, &bindings)
        };
        (0..self.behaviour.states.len()).map(truth).collect()
    }

    /// For each state, whether a fair behaviour from there never meets the goal. It may stop only
    /// where no step changes the state.
    fn avoiding(&mut self, goal: &Expr, bound: &Bindings) -> Option<Vec<bool>> {
        let mut avoids: Vec<bool> = self.truths(goal, bound)?.iter().map(|is| !is).collect();
        let must_leave = |state: usize, avoids: &[bool]| {
            let successors = self.behaviour.successors[state].iter();
            let mut others = successors.filter(|next| **next != state).peekable();
            others.peek().is_some() && others.all(|next| !avoids[*next])
        };
        while let Some(state) =
            (0..avoids.len()).find(|&state| avoids[state] && must_leave(state, &avoids))
        {
            avoids[state] = false;
        }
        Some(avoids)
    }
}
