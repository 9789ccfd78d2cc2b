//! Made-up functions. A random one is almost never an order, an equivalence or associative, so
//! functions that are such by construction are offered too, and the precondition takes its pick.

use std::rc::Rc;

use gainsay_fstar_semantics::evaluate::*;
use gainsay_fstar_semantics::primitive::Primitive::{self, *};

use super::{Search, Style};
use crate::world::{World, argument_print, fingerprint};

/// The rules, simplest first. A seed is drawn in place of each 1.
pub(crate) const RULES: [Rule; 25] = [
    Rule::Simplest,
    Rule::Identity,
    Rule::Formula(AtMost),
    Rule::Formula(AtLeast),
    Rule::Formula(Less),
    Rule::Formula(Equal),
    Rule::Formula(Subtract),
    Rule::Formula(Add),
    Rule::Formula(Multiply),
    Rule::Constant(1),
    Rule::Lawful(Law::First, 0),
    Rule::Lawful(Law::Second, 0),
    Rule::Lawful(Law::Larger, 0),
    Rule::Lawful(Law::Smaller, 0),
    Rule::Lawful(Law::Ranks(Equal), 1),
    Rule::Lawful(Law::Ranks(AtMost), 1),
    Rule::Lawful(Law::Ranks(Less), 1),
    Rule::Lawful(Law::Ranks(Subtract), 1),
    Rule::Lawful(Law::Classes(Equal), 1),
    Rule::Lawful(Law::Classes(AtMost), 1),
    Rule::Lawful(Law::Classes(Less), 1),
    Rule::Lawful(Law::Classes(Subtract), 1),
    Rule::Lawful(Law::Larger, 1),
    Rule::Lawful(Law::Symmetric, 1),
    Rule::Random(1),
];

fn seeded(rule: Rule, seed: u64) -> Rule {
    match rule {
        Rule::Lawful(law, 1..) => Rule::Lawful(law, seed),
        Rule::Random(_) => Rule::Random(seed),
        Rule::Constant(_) => Rule::Constant(seed),
        _ => rule,
    }
}

/// The types of a function's first two arguments, and what it gives after each.
struct Signature {
    domain: Word,
    after_one: Word,
    second: Option<(Word, Word)>,
}

fn is_alike(heap: &Heap, one: Word, other: Word) -> bool {
    match (heap.unrefined(one), heap.unrefined(other)) {
        (Some(Type::Data(one, _)), Some(Type::Data(other, _))) => one == other,
        (Some(Type::Primitive(one)), Some(Type::Primitive(other))) => one == other,
        (Some(one), Some(other)) => one.is_integer() && other.is_integer(),
        _ => false,
    }
}

impl Signature {
    fn allows(&self, heap: &Heap, rule: Rule) -> bool {
        let is = |ty: Word, primitive| matches!(heap.ty(ty), Some(Type::Primitive(own)) if own == primitive);
        let is_numeric = |ty: Word| heap.unrefined(ty).is_some_and(Type::is_integer);
        let (second, result) = self.second.unwrap_or((Word::UNKNOWN, Word::UNKNOWN));
        let suits = |operator: Primitive| match operator {
            Add | Subtract | Multiply => is(result, Int),
            _ => is(result, Bool) || matches!(heap.ty(result), Some(Type::Sort(_))),
        };
        match rule {
            Rule::Simplest | Rule::Constant(_) | Rule::Random(_) => true,
            Rule::Identity => {
                self.domain == self.after_one
                    || (is(self.after_one, Int) && is_numeric(self.domain))
            }
            _ if !is_alike(heap, self.domain, second) => false,
            Rule::Formula(operator) => is_numeric(self.domain) && suits(operator),
            Rule::Lawful(Law::Ranks(operator) | Law::Classes(operator), _) => suits(operator),
            Rule::Lawful(Law::Symmetric, _) => true,
            Rule::Lawful(..) => is_alike(heap, self.domain, result),
        }
    }
}

impl<'p> Search<'p> {
    pub(super) fn function(
        &self,
        machine: &mut Machine<'p>,
        domain: Word,
        codomain: Word,
        hint: Word,
    ) -> Evaluated<Word> {
        if is_proof(machine, codomain) {
            return Err(Stop::unsupported(
                "an argument is itself a lemma, which cannot be made up",
            ));
        }
        let after_one = result_type(machine, codomain);
        let second = match machine.heap.ty(after_one) {
            Some(Type::Arrow(second, rest)) => Some((second, result_type(machine, rest))),
            _ => None,
        };
        let signature = Signature {
            domain,
            after_one,
            second,
        };
        let allowed = |rule: &Rule| signature.allows(&machine.heap, *rule);
        let mut rules: Vec<Rule> = RULES.into_iter().filter(allowed).collect();
        let hinted = match machine.heap.callable(hint) {
            Some(Callable::Generated(hint)) => Some(hint.rule).filter(allowed),
            _ => None,
        };
        rules.splice(..0, hinted);
        self.truncated.set(true);
        let option = self.choose(rules.len());
        let rule = if self.is_random() && (hinted.is_none() || self.strays()) {
            let random = &mut *self.random.borrow_mut();
            let tabled = random.chance(if rules.len() > 5 { 0.3 } else { 0.6 });
            let place = if tabled {
                rules.len() - 1
            } else {
                random.below(rules.len())
            };
            seeded(rules[place], random.bits() | 1)
        } else {
            rules[option]
        };
        let place = RULES.iter().position(|&plain| plain == seeded(rule, 1));
        self.note_rank(place.unwrap_or(RULES.len()) as u64);
        Ok(machine.heap.generated(domain, codomain, rule))
    }
}

/// What a function gives, if that does not depend on its argument.
fn result_type(machine: &mut Machine, codomain: Word) -> Word {
    (machine.apply(codomain, &[Word::UNKNOWN], Hope::Any)).unwrap_or(Word::UNKNOWN)
}

/// Whether a function yields only a fact. It may never be called, and yet need not exist.
fn is_proof(machine: &mut Machine, codomain: Word) -> bool {
    let result = result_type(machine, codomain);
    match machine.heap.unrefined(result) {
        Some(Type::Arrow(_, rest)) => is_proof(machine, rest),
        Some(Type::Primitive(Unit)) => matches!(machine.heap.ty(result), Some(Type::Refine(..))),
        // The result is a proposition about the argument, or a type computed from it.
        base => base.is_none(),
    }
}

/// A result of type `ty` for complete arguments: what the rule says, as far as the type allows.
pub(crate) fn apply_rule<'p>(
    machine: &mut Machine<'p>,
    world: &Rc<World<'p>>,
    rule: Rule,
    arguments: &[Word],
    ty: Word,
    test: impl Fn(&Search<'p>, &mut Machine<'p>, Word) -> Evaluated<()>,
) -> Evaluated<Word> {
    let rank = |word: Word, seed: u64| match word.as_small() {
        Some(number) if seed == 0 => number,
        _ => (argument_print(machine, seed, &[word]) >> 8) as i64,
    };
    let (mut style, mut seed) = (Style::SIMPLEST, 0);
    let hint = match (rule, arguments) {
        (Rule::Simplest, _) => Word::UNKNOWN,
        (Rule::Constant(salt), _) => {
            (style, seed) = (Style::random(salt as i32 >> 1 & 1, 3), salt);
            Word::UNKNOWN
        }
        (Rule::Identity, &[.., last]) => last,
        (Rule::Formula(operator), &[.., left, right]) => {
            (machine.binary(operator, left, right, Hope::Any)).unwrap_or(Word::UNKNOWN)
        }
        (Rule::Lawful(law, salt), &[.., left, right]) => {
            let [one, other] = [left, right].map(|word| rank(word, salt));
            let mut relate = |operator, order: std::cmp::Ordering| {
                machine.binary(operator, Word::int(order as i32), Word::int(0), Hope::Any)
            };
            match law {
                Law::Ranks(operator) => relate(operator, one.cmp(&other))?,
                Law::Classes(operator) => relate(operator, (one % 3).cmp(&(other % 3)))?,
                Law::Larger => [right, left][usize::from(one >= other)],
                Law::Smaller => [right, left][usize::from(one <= other)],
                Law::First => left,
                Law::Second => right,
                Law::Symmetric => {
                    style = Style::random(2, 3);
                    seed = fingerprint(&machine.heap, (one.min(other), one.max(other)), &[]).0;
                    Word::UNKNOWN
                }
            }
        }
        _ => {
            (style, seed) = (
                Style::random(2, 3),
                argument_print(machine, rule, arguments),
            );
            Word::UNKNOWN
        }
    };
    let search = Search::new(world, style, seed);
    search.invent(machine, ty, hint, |machine, word| {
        test(&search, machine, word)
    })
}
