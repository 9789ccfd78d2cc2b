//! Turns a fold into the recursion that TLC gets in its place.
//!
//! An entry holds the fold, and the name of its step says by which mechanism to recur. So the two
//! sides are equal and end by construction, and a reduction shrinks both at once.

use gainsay_tla_syntax::{Binder, Definition, Expr, ExprKind, Form, Name, Op};

use crate::called_names;
use crate::literal::{definition, int, is_name, let_in};
use crate::productions::forms::bind;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mechanism {
    Operator,
    /// A tail call, which passes the result so far.
    Accumulator,
    Mutual,
    Function,
    HigherOrder,
}

/// How the name of a step starts.
pub const STEMS: [(&str, Mechanism); 5] = [
    ("Ro", Mechanism::Operator),
    ("Ra", Mechanism::Accumulator),
    ("Rm", Mechanism::Mutual),
    ("Rf", Mechanism::Function),
    ("Rh", Mechanism::HigherOrder),
];

/// What a recursion takes apart.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Over {
    Set,
    /// A function, which loses a key at each level.
    Function,
    Sequence,
    Integer,
}

struct Fold<'a> {
    name: Name,
    mechanism: Mechanism,
    so_far: Name,
    item: Name,
    step: &'a Expr,
    start: &'a Expr,
    over: Over,
    whole: Expr,
}

/// One level of a recursion, in terms of what is left of the collection.
struct Level {
    /// The argument of the outermost call.
    first: Expr,
    is_last: Expr,
    item: Expr,
    next: Expr,
}

pub fn is_step(name: Name) -> bool {
    STEMS.iter().any(|(stem, _)| name.starts_with(stem)) && !name.contains('!')
}

/// The recursion for `LET step == ... IN fold`, if the step asks for one.
pub fn lowered(step: &Definition, fold: &Expr) -> Option<Expr> {
    let (_, mechanism) = STEMS.iter().find(|(stem, _)| step.name.starts_with(stem))?;
    let (ExprKind::Apply(op, operands), [so_far, item]) = (&fold.kind, &step.parameters[..]) else {
        return None;
    };
    let [passed, second, third] = operands.as_slice() else {
        return None;
    };
    let mut fold = Fold {
        name: step.name,
        mechanism: *mechanism,
        so_far: so_far.name,
        item: item.name,
        step: &step.body,
        start: second,
        over: Over::Set,
        whole: third.clone(),
    };
    match (op, &third.kind) {
        (Op::FoldSet, ExprKind::Apply(Op::Domain, function))
            if fold.mechanism != Mechanism::Function =>
        {
            (fold.over, fold.whole) = (Over::Function, function[0].clone());
        }
        (Op::FoldSet, _) => {}
        (Op::FoldSeq, _) => fold.over = Over::Sequence,
        (Op::Repeat, _) => fold.count_to(second, third),
        _ => return None,
    }
    is_name(passed, step.name).then(|| fold.recursion())
}

impl<'a> Fold<'a> {
    /// Apalache repeats a constant number of times, so a step that does nothing after round n
    /// stands for a recursion on n, clamped to that number.
    fn count_to(&mut self, most: &Expr, start: &'a Expr) {
        (self.over, self.start, self.whole) = (Over::Integer, start, most.clone());
        if let ExprKind::Apply(Op::If, arms) = &self.step.kind
            && let ExprKind::Apply(Op::AtMost, sides) = &arms[0].kind
            && is_name(&sides[0], self.item)
            && is_name(&arms[2], self.so_far)
            && !called_names(&sides[1])
                .iter()
                .any(|name| [self.item, self.so_far].contains(name))
        {
            let count = self.local("n");
            let limited = |op, limit: Expr, otherwise| {
                let is_beyond = Expr::apply(op, [Expr::name(count), limit.clone()]);
                Expr::apply(Op::If, [is_beyond, limit, otherwise])
            };
            let capped = limited(Op::Greater, most.clone(), Expr::name(count));
            let clamped = limited(Op::Less, int(0), capped);
            self.whole = let_in([plain(count, sides[1].clone())], clamped);
            self.step = &arms[1];
        }
    }

    fn local(&self, role: &str) -> Name {
        Name::from(&format!("{}_{role}", self.name))
    }

    /// `item` is the name under which the level's item is known.
    fn level(&self, item: Name) -> Level {
        let [all, rest, each] = ["all", "rest", "each"].map(|role| self.local(role));
        let (all, rest) = (|| Expr::name(all), || Expr::name(rest));
        let apply = |op, first, second| Expr::apply(op, [first, second]);
        let length = |sequence| Expr::apply(Op::Len, [sequence]);
        let is_forward = self.mechanism == Mechanism::Accumulator;
        let down = |first, item| Level {
            first,
            is_last: apply(Op::AtMost, rest(), int(0)),
            item,
            next: apply(Op::Minus, rest(), int(1)),
        };
        match self.over {
            Over::Set | Over::Function => {
                let keys = || match self.over {
                    Over::Set => rest(),
                    _ => Expr::apply(Op::Domain, [rest()]),
                };
                let taken = Expr::apply(Op::SetOf, [Expr::name(item)]);
                let mut next = apply(Op::SetMinus, keys(), taken);
                if self.over == Over::Function {
                    let image = apply(Op::Index, rest(), Expr::name(each));
                    next = bind(Binder::Function, each, next, image);
                }
                Level {
                    first: all(),
                    is_last: apply(Op::Equal, keys(), Expr::apply(Op::SetOf, [])),
                    item: bind(
                        Binder::Choose,
                        each,
                        keys(),
                        Expr::new(ExprKind::Bool(true)),
                    ),
                    next,
                }
            }
            Over::Sequence if self.mechanism == Mechanism::Function => {
                down(length(all()), apply(Op::Index, all(), rest()))
            }
            Over::Sequence if is_forward => Level {
                first: all(),
                is_last: apply(Op::Equal, rest(), Expr::apply(Op::TupleOf, [])),
                item: Expr::apply(Op::Head, [rest()]),
                next: Expr::apply(Op::Tail, [rest()]),
            },
            Over::Sequence => Level {
                first: all(),
                is_last: apply(Op::Equal, length(rest()), int(0)),
                item: apply(Op::Index, rest(), length(rest())),
                next: Expr::apply(
                    Op::SubSeq,
                    [rest(), int(1), apply(Op::Minus, length(rest()), int(1))],
                ),
            },
            Over::Integer if is_forward => Level {
                first: int(1),
                is_last: apply(Op::Greater, rest(), all()),
                item: rest(),
                next: apply(Op::Plus, rest(), int(1)),
            },
            Over::Integer => down(all(), rest()),
        }
    }

    fn recursion(&self) -> Expr {
        let (definitions, call) = match self.mechanism {
            Mechanism::Operator => self.operator(),
            Mechanism::Accumulator => self.accumulator(),
            Mechanism::Mutual => self.mutual(),
            Mechanism::Function => self.function(),
            Mechanism::HigherOrder => return self.higher_order(),
        };
        let whole = plain(self.local("all"), self.whole.clone());
        let_in([whole], let_in(definitions, call))
    }

    /// The start at the last level, and otherwise the step on the result of `recur`.
    fn descent(&self, level: Level, recur: impl FnOnce(Expr) -> Expr) -> Expr {
        let locals = [
            plain(self.item, level.item),
            plain(self.so_far, recur(level.next)),
        ];
        let step = let_in(locals, self.step.clone());
        Expr::apply(Op::If, [level.is_last, self.start.clone(), step])
    }

    fn operator(&self) -> (Vec<Definition>, Expr) {
        let level = self.level(self.item);
        let call = Expr::call(self.name, [level.first.clone()]);
        let body = self.descent(level, |next| Expr::call(self.name, [next]));
        (
            vec![recursive(self.name, &[self.local("rest")], body)],
            call,
        )
    }

    fn accumulator(&self) -> (Vec<Definition>, Expr) {
        let level = self.level(self.item);
        let recur = Expr::call(self.name, [level.next, self.step.clone()]);
        let step = let_in([plain(self.item, level.item)], recur);
        let body = Expr::apply(Op::If, [level.is_last, Expr::name(self.so_far), step]);
        (
            vec![recursive(
                self.name,
                &[self.local("rest"), self.so_far],
                body,
            )],
            Expr::call(self.name, [level.first, self.start.clone()]),
        )
    }

    fn mutual(&self) -> (Vec<Definition>, Expr) {
        let (level, rest, other) = (
            self.level(self.item),
            self.local("rest"),
            self.local("step"),
        );
        let hand_over = Expr::call(other, [Expr::name(rest), level.item]);
        let test = Expr::apply(Op::If, [level.is_last, self.start.clone(), hand_over]);
        let so_far = plain(self.so_far, Expr::call(self.name, [level.next]));
        let step = let_in([so_far], self.step.clone());
        let definitions = vec![
            recursive(self.name, &[rest], test),
            recursive(other, &[rest, self.item], step),
        ];
        (definitions, Expr::call(self.name, [level.first]))
    }

    fn function(&self) -> (Vec<Definition>, Expr) {
        let level = self.level(self.item);
        let at = |key| Expr::apply(Op::Index, [Expr::name(self.name), key]);
        let call = at(level.first.clone());
        let domain = match self.over {
            Over::Set => Expr::apply(Op::Powerset, [level.first.clone()]),
            _ => Expr::apply(Op::Range, [int(0), level.first.clone()]),
        };
        let body = self.descent(level, at);
        let function = Definition {
            form: Form::Function,
            ..plain(
                self.name,
                bind(Binder::Function, self.local("rest"), domain, body),
            )
        };
        (vec![function], call)
    }

    /// TLA+ lets no RECURSIVE operator take an operator, though SANY may overlook it. So one that
    /// does take one holds the recursion.
    fn higher_order(&self) -> Expr {
        let [step, start, all, inner, rest, item] =
            ["step", "start", "all", "inner", "rest", "item"].map(|role| self.local(role));
        let level = self.level(item);
        let stepped = Expr::call(step, [Expr::call(inner, [level.next]), Expr::name(item)]);
        let stepped = let_in([plain(item, level.item)], stepped);
        let body = Expr::apply(Op::If, [level.is_last, Expr::name(start), stepped]);
        let body = let_in(
            [recursive(inner, &[rest], body)],
            Expr::call(inner, [level.first]),
        );
        let mut outer = definition(self.name, &[step, start, all], body, None);
        outer.parameters[0].arity = 2;
        let own = definition(
            self.name,
            &[self.so_far, self.item],
            self.step.clone(),
            None,
        );
        let lambda = Expr::new(ExprKind::Lambda(own.parameters, Box::new(own.body)));
        let arguments = [lambda, self.start.clone(), self.whole.clone()];
        let_in([outer], Expr::call(self.name, arguments))
    }
}

fn plain(name: Name, body: Expr) -> Definition {
    definition(name, &[], body, None)
}

fn recursive(name: Name, parameters: &[Name], body: Expr) -> Definition {
    Definition {
        form: Form::Recursive,
        ..definition(name, parameters, body, None)
    }
}
