//! Decides a temporal claim on a machine's behaviours.

use gainsay_tla_syntax::{Binder, Expr, ExprKind, Op, Pattern};

use super::action::{Bindings, Compiler, Stepper};
use super::tableau::{Formula, Tableau};
use super::{Behaviour, is_temporal, operands, primed};
use crate::sites::bare;

pub struct Judge<'a, 's, 'library> {
    behaviour: &'a Behaviour,
    compiler: Compiler<'a>,
    stepper: Stepper<'s, 'library>,
    tableau: Tableau,
}

pub struct Ruling {
    pub holds: bool,
    /// The fewest steps before a counterexample stutters for ever, if one does.
    pub stuttering: Option<usize>,
}

impl<'a, 's, 'library> Judge<'a, 's, 'library> {
    pub fn new(
        behaviour: &'a Behaviour,
        compiler: Compiler<'a>,
        stepper: Stepper<'s, 'library>,
    ) -> Self {
        Judge {
            behaviour,
            compiler,
            stepper,
            tableau: Tableau::new(behaviour.steps()),
        }
    }

    /// None unless a fair behaviour goes on from every state. A checker takes that for granted: it
    /// reports a violation of safety as soon as it has the steps that lead there.
    pub fn ruling(mut self, fairness: Option<&Expr>, claim: &Expr) -> Option<Ruling> {
        let fairness = match fairness {
            Some(fairness) if !is_fairness(fairness) => return None,
            Some(fairness) => self.formula(fairness, &Vec::new())?,
            None => Formula::All(Vec::new()),
        };
        let claim = self.formula(claim, &Vec::new())?;
        let mut fair = |may_recur: fn((usize, usize)) -> bool| {
            let mut all = (self.tableau).beginnings(may_recur, &mut self.stepper.budget)?;
            all.retain(|beginning| fairness.holds_of(beginning));
            Some(all)
        };
        let (all, stuttering) = (fair(|_| true)?, fair(|(from, to)| from == to)?);
        let mut states = 0..self.behaviour.states.len();
        let goes_on = states.all(|state| all.iter().any(|fair| fair.state == state));
        let [violation, stuttering] = [all, stuttering].map(|beginnings| {
            let mut initial = (beginnings.iter()).filter(|it| it.state < self.behaviour.initial);
            initial.find(|it| !claim.holds_of(it)).map(|it| it.length)
        });
        goes_on.then_some(Ruling {
            holds: violation.is_none(),
            stuttering,
        })
    }

    /// The truth of a state predicate in each state.
    pub fn truths(&mut self, predicate: &Expr, bound: &Bindings) -> Option<Vec<bool>> {
        let predicate = self.compiler.term(predicate)?;
        let truth = |state| {
            let bindings = [self.behaviour.bindings(state), bound.clone()].concat();
            self.stepper.truth(&predicate, &bindings)
        };
        (0..self.behaviour.states.len()).map(truth).collect()
    }

    fn predicate(&mut self, predicate: &Expr, bound: &Bindings) -> Option<Formula> {
        let truths = self.truths(predicate, bound)?;
        let steps = self.tableau.steps.iter();
        Some(Formula::Steps(steps.map(|step| truths[step.0]).collect()))
    }

    fn action(&mut self, action: &Expr, bound: &Bindings) -> Option<Formula> {
        let action = self.compiler.term(action)?;
        let truth = |&(from, to): &(usize, usize)| {
            let mut bindings = [self.behaviour.bindings(from), bound.clone()].concat();
            let next = self.behaviour.bindings(to).into_iter();
            bindings.extend(next.map(|(name, value)| (primed(name), value)));
            self.stepper.truth(&action, &bindings)
        };
        let truths = self.tableau.steps.iter().map(truth);
        truths.collect::<Option<_>>().map(Formula::Steps)
    }

    fn all(&mut self, parts: &[Expr], bound: &Bindings) -> Option<Vec<Formula>> {
        parts.iter().map(|part| self.formula(part, bound)).collect()
    }

    /// Every predicate in it must have a value in every state, since TLC may evaluate any.
    fn formula(&mut self, formula: &Expr, bound: &Bindings) -> Option<Formula> {
        match &bare(formula).kind {
            _ if !is_temporal(formula) => self.predicate(formula, bound),
            ExprKind::Apply(op, parts) => self.operation(*op, parts, bound),
            ExprKind::Bind(binder @ (Binder::Forall | Binder::Exists), bounds, body)
                if let [only] = &bounds[..]
                    && let Pattern::Name(name) = only.pattern =>
            {
                let set = self.compiler.term(only.set.as_ref()?)?;
                let elements = self.stepper.elements(&set, bound)?.into_iter();
                let each = elements.map(|element| {
                    self.formula(body, &[bound.as_slice(), &[(name, element)]].concat())
                });
                let each: Vec<Formula> = each.collect::<Option<_>>()?;
                Some(match binder {
                    Binder::Forall => Formula::All(each),
                    _ => Formula::any(each),
                })
            }
            _ => None,
        }
    }

    fn operation(&mut self, op: Op, parts: &[Expr], bound: &Bindings) -> Option<Formula> {
        match (op, parts) {
            (Op::WeakFairness | Op::StrongFairness, [subscript, action]) => {
                let step = Expr::apply(Op::NoStutter, [action.clone(), subscript.clone()]);
                return self.fairness(op, step, bound);
            }
            (Op::Always, [inner]) if operands::<2>(inner, Op::Stutter).is_some() => {
                let body = self.action(inner, bound)?;
                return self.tableau.always(body);
            }
            (Op::Eventually, [inner]) if operands::<2>(inner, Op::NoStutter).is_some() => {
                let body = self.action(inner, bound)?;
                return self.tableau.eventually(body);
            }
            _ => {}
        }
        let parts = self.all(parts, bound)?;
        let part = |position: usize| parts[position].clone();
        match op {
            Op::And => Some(Formula::All(parts)),
            Op::Or => Some(Formula::any(parts)),
            Op::Not => Some(part(0).negated()),
            Op::Implies => Some(part(0).implies(part(1))),
            Op::Equivalent => Some(choice(part(0), part(1), part(1).negated())),
            Op::If => Some(choice(part(0), part(1), part(2))),
            Op::Always => self.tableau.always(part(0)),
            Op::Eventually => self.tableau.eventually(part(0)),
            Op::LeadsTo => {
                let goal = self.tableau.eventually(part(1))?;
                self.tableau.always(part(0).implies(goal))
            }
            _ => None,
        }
    }

    /// If the step is enabled for ever, or again and again, then it is taken again and again.
    fn fairness(&mut self, op: Op, step: Expr, bound: &Bindings) -> Option<Formula> {
        let taken = self.action(&step, bound)?;
        let enabled = self.predicate(&Expr::apply(Op::Enabled, [step]), bound)?;
        let mut recurs = |formula| {
            let eventually = self.tableau.eventually(formula)?;
            self.tableau.always(eventually)
        };
        match op {
            Op::WeakFairness => recurs(enabled.implies(taken)),
            _ => Some(recurs(enabled)?.implies(recurs(taken)?)),
        }
    }
}

fn choice(test: Formula, then: Formula, otherwise: Formula) -> Formula {
    let first = test.clone().implies(then);
    Formula::All(vec![first, test.negated().implies(otherwise)])
}

/// Anything else in a specification would restrict its initial states or its steps.
fn is_fairness(formula: &Expr) -> bool {
    match &formula.kind {
        ExprKind::Apply(Op::WeakFairness | Op::StrongFairness, _) => true,
        ExprKind::Apply(Op::And, parts) => parts.iter().all(is_fairness),
        ExprKind::Bind(Binder::Forall | Binder::Exists, _, body) => is_fairness(body),
        _ => false,
    }
}
