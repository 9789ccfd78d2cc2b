//! Turns a predicate on one state or two into an expression that the evaluator can run: primes
//! become names, and so does each ENABLED, whose value the explorer finds first.

use gainsay_tla_syntax::{Category, Expr, ExprKind, Name, Op};

use super::action::{Action, Compiler};
use super::primed;
use crate::called_names;
use crate::literal::{equal, prime, untyped};
use crate::sites::{rewritten, sites};

/// How the name that stands for an ENABLED starts.
pub const ENABLED: &str = "ENABLED";

/// An expression without primes, as each checker gets it.
pub struct Term {
    pub typed: Expr,
    pub recursive: Expr,
    pub enablings: Vec<Enabling>,
}

/// `ENABLED action`, in the present state or in the next.
pub struct Enabling {
    pub name: Name,
    pub is_primed: bool,
    pub action: Action,
}

impl Compiler<'_> {
    /// None for a temporal formula, and for what is primed twice.
    pub fn term(&self, expr: &Expr) -> Option<Term> {
        let mut enablings = Vec::new();
        let typed = self.unprimed(expr, false, &mut enablings)?;
        (!primes_a_parameter(expr)).then(|| Term {
            recursive: untyped(&typed),
            typed,
            enablings,
        })
    }

    fn unprimed(&self, expr: &Expr, is_primed: bool, found: &mut Vec<Enabling>) -> Option<Expr> {
        let mut is_sound = true;
        let unprimed = rewritten(expr, &mut |site| match &site.kind {
            ExprKind::Apply(op, parts) if is_modal(*op) => {
                let plain = self.modal(*op, parts, is_primed, found);
                is_sound &= plain.is_some();
                plain
            }
            _ if is_primed => Some(Expr::name(primed(self.variable(site)?))),
            _ => None,
        });
        is_sound.then_some(unprimed)
    }

    fn modal(
        &self,
        op: Op,
        parts: &[Expr],
        is_primed: bool,
        found: &mut Vec<Enabling>,
    ) -> Option<Expr> {
        let stays = |kept: &Expr| equal(prime(kept.clone()), kept.clone());
        let meaning = match (op, parts) {
            _ if self.is_initial => return None,
            (Op::Enabled, [action]) => {
                let name = Name::from(&format!("{ENABLED} {}", found.len()));
                let action = self.action(action)?;
                found.push(Enabling {
                    name,
                    is_primed,
                    action,
                });
                return Some(Expr::name(name));
            }
            _ if is_primed => return None,
            (Op::Prime, [inner]) => return self.unprimed(inner, true, found),
            (Op::Unchanged, [kept]) => stays(kept),
            (Op::Stutter, [action, kept]) => Expr::apply(Op::Or, [action.clone(), stays(kept)]),
            (Op::NoStutter, [action, kept]) => {
                let changes = Expr::apply(Op::Not, [stays(kept)]);
                Expr::apply(Op::And, [action.clone(), changes])
            }
            _ => return None,
        };
        self.unprimed(&meaning, false, found)
    }
}

/// Whether the operator looks beyond the present state.
pub fn is_modal(op: Op) -> bool {
    use Category::{Action, Fairness, Temporal};
    matches!(op.category(), Action | Temporal | Fairness)
}

/// A prime reaches through a definition or a parameter to the variables behind it, which a renaming
/// cannot follow.
fn primes_a_parameter(expr: &Expr) -> bool {
    let outer = defined_names(expr);
    sites(expr).into_iter().any(|site| match &site.kind {
        ExprKind::Apply(op, _) if is_modal(*op) && !outer.is_empty() => {
            let own = defined_names(site);
            let mut names = called_names(site).into_iter();
            names.any(|name| outer.contains(&name) && !own.contains(&name))
        }
        _ => false,
    })
}

/// The names that LETs and LAMBDAs introduce anywhere in `expr`.
fn defined_names(expr: &Expr) -> Vec<Name> {
    let mut names = Vec::new();
    expr.walk(&mut |expr| match &expr.kind {
        ExprKind::Lambda(parameters, _) => names.extend(parameters.iter().map(|one| one.name)),
        ExprKind::Let(locals, _) => locals.iter().for_each(|local| {
            names.push(local.name);
            names.extend(local.parameters.iter().map(|one| one.name));
        }),
        _ => {}
    });
    names
}
