//! Values that are chosen in one step: booleans, text, functions and types.

use std::rc::Rc;

use gainsay_base::Random;
use gainsay_fstar_semantics::evaluate::*;
use gainsay_fstar_semantics::primitive::Primitive;

use super::{Order, Search, Vacancy, is_integer};

const LETTERS: [char; 12] = ['a', 'b', 'c', 'd', 'e', 'z', 'A', 'Z', '0', '9', ' ', '-'];

fn letter(random: &mut Random) -> char {
    let reach = if random.chance(0.6) { 3 } else { LETTERS.len() };
    LETTERS[random.below(reach)]
}

fn rank(character: char) -> u64 {
    u64::from(character.max('a') as u32 - character.min('a') as u32)
}

fn unrefined(ty: &Value) -> Option<&Rc<Type>> {
    let Value::Type(shape) = ty else { return None };
    match &**shape {
        Type::Refine(base, _) => unrefined(base),
        _ => Some(shape),
    }
}

impl Search<'_> {
    pub(super) fn boolean(&self, hint: &Value, hope: Hope) -> bool {
        let truth = match (hope, hint) {
            (Hope::Truth(truth), _) => truth,
            (_, Value::Bool(hint)) => self.flip(Some(*hint), 0.5),
            _ => self.flip(None, 0.5),
        };
        self.note_complexity(truth.into());
        truth
    }

    /// Draws for a type with too many values to offer them all.
    fn sample(&self) -> (usize, Random) {
        self.truncated.set(true);
        let (option, mut random) = self.choose(4);
        (option, Random::new(random.bits(), option as u64))
    }

    fn written(&self, random: &mut Random) -> Option<&Value> {
        random
            .pick(&self.world.catalog.strings)
            .filter(|_| self.style.order == Order::Random && random.chance(0.25))
    }

    pub(super) fn character(&self, hint: &Value) -> char {
        let (option, mut random) = self.sample();
        let character = match (hint, self.written(&mut random), self.style.order) {
            (Value::Char(hint), ..) if option == 0 => *hint,
            (_, Some(Value::Char(written)), _) => *written,
            (.., Order::Random) => letter(&mut random),
            _ => LETTERS[option],
        };
        self.note_complexity(rank(character));
        character
    }

    pub(super) fn string(&self, vacancy: &Vacancy) -> Value {
        let (option, mut random) = self.sample();
        let text = match (&vacancy.hint, self.written(&mut random), self.style.order) {
            (Value::String(hint), ..) if option == 0 => hint.to_string(),
            _ if self.style.scatter_abstract => format!("{:012x}", random.bits() >> 16),
            (_, Some(Value::String(written)), _) => written.to_string(),
            (.., Order::Random) => (0..random.within(0..=i64::from(vacancy.size.max(1))))
                .map(|_| letter(&mut random))
                .collect(),
            _ => "a".repeat(option),
        };
        self.note_complexity(text.chars().map(rank).sum());
        Value::String(text.into())
    }

    /// A type for a type parameter.
    pub(super) fn instance(&self, hint: &Value) -> Value {
        if !self.style.finite_types {
            return Value::of_type(Type::Primitive(Primitive::Int));
        }
        self.truncated.set(true);
        let count = match unrefined(hint).map(|shape| &**shape) {
            Some(Type::Below(count)) => *count,
            _ => self
                .choose(1)
                .1
                .within(2..=i64::from(self.style.size).clamp(2, 7)),
        };
        self.note_complexity(count as u64);
        Value::of_type(Type::Below(count))
    }

    /// A function. A random one is almost never an order, so the usual orders are offered too.
    pub(super) fn function(
        &self,
        machine: &mut Machine,
        domain: &Value,
        codomain: &Value,
        hint: &Value,
    ) -> Evaluated {
        if is_proof(machine, codomain) {
            return Err(Stop::unsupported(
                "an argument is itself a lemma, which cannot be made up",
            ));
        }
        self.truncated.set(true);
        let mut rules = vec![Rule::Simplest];
        rules.extend(special_rules(machine, domain, codomain));
        let (option, mut random) = self.choose(rules.len() + 3);
        let plain = rules.clone();
        rules.extend([(); 3].map(|()| Rule::Random(random.bits())));
        if self.style.order == Order::Random {
            random.shuffle(&mut rules[1..]);
            rules.rotate_left(usize::from(random.chance(0.95)));
        }
        if let Value::Function(hint) = hint
            && let Function::Generated(hint) = &**hint
            && (matches!(hint.rule, Rule::Random(_)) || plain.contains(&hint.rule))
        {
            rules.insert(0, hint.rule);
        }
        let rule = rules[option];
        self.note_complexity(
            plain
                .iter()
                .position(|&each| each == rule)
                .unwrap_or(plain.len()) as u64,
        );
        Ok(Value::Function(
            Function::Generated(Generated {
                codomain: codomain.clone(),
                rule,
                calls: Default::default(),
            })
            .into(),
        ))
    }
}

/// Whether a function yields only a fact. It may never be called, and yet need not exist.
fn is_proof(machine: &mut Machine, codomain: &Value) -> bool {
    let result = match machine.apply(codomain, &[Value::Unknown], Hope::Any) {
        Ok(result) => result,
        // The result is a proposition about the argument, or a type computed from it.
        Err(_) => return true,
    };
    match (&result, unrefined(&result).map(|shape| &**shape)) {
        (_, Some(Type::Arrow(_, rest))) => is_proof(machine, rest),
        (Value::Type(whole), Some(Type::Primitive(Primitive::Unit))) => {
            matches!(**whole, Type::Refine(..))
        }
        (_, base) => base.is_none(),
    }
}

/// The identity and the comparisons, where the type allows them.
fn special_rules(machine: &mut Machine, domain: &Value, codomain: &Value) -> Vec<Rule> {
    use Primitive::*;
    let mut result_of =
        |codomain: &Value| match machine.apply(codomain, &[Value::Unknown], Hope::Any) {
            Ok(Value::Type(result)) => Some(result),
            _ => None,
        };
    let (Some(from), Some(result)) = (unrefined(domain), result_of(codomain)) else {
        return Vec::new();
    };
    match (&**from, &*result) {
        (Type::Primitive(Int), Type::Primitive(Int)) => vec![Rule::Identity],
        _ if Rc::ptr_eq(from, &result) => vec![Rule::Identity],
        (_, Type::Arrow(second, rest))
            if is_integer(from) && unrefined(second).is_some_and(|second| is_integer(second)) =>
        {
            let relates = matches!(
                result_of(rest).as_deref(),
                Some(Type::Primitive(Bool) | Type::Sort(_))
            );
            [AtMost, AtLeast, Less, Equal]
                .into_iter()
                .filter(|_| relates)
                .map(Rule::Relation)
                .collect()
        }
        _ => Vec::new(),
    }
}
