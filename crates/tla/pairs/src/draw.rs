//! Draws arguments at random, in several styles. Within one tuple, scalars often recur, since
//! faults and preconditions turn on coincidences.

use gainsay_base::Random;
use gainsay_tla_generate::draw::{LIMITS, some_size, some_value};
use gainsay_tla_generate::shape::{self, items, set_of, small_int};
use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use rustc_hash::FxHashMap;

use crate::hints::Hints;
use crate::typed::{assemble, parts};

/// The most items of a collection whose size comes from a hint.
const MOST_ITEMS: i64 = 300;
/// Past this many scalars in a tuple, its collections stay empty.
const MOST_SCALARS: usize = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Up to six items, from a few small integers.
    Dense,
    /// Values from the source, their neighbours, sums and products.
    Hinted,
    /// The limits of 32 bits, and integers of every length.
    Extreme,
    /// Up to sixteen items, or about as many as a number in the source.
    Long,
}

pub struct Drawer {
    pub hints: Hints,
    pub random: Random,
    integers: Vec<i64>,
    symbols: FxHashMap<Type, Vec<Value>>,
    style: Style,
    /// The small integers of this tuple lie in `least..=least + spread`.
    least: i64,
    spread: i64,
    drawn: Vec<i64>,
    scalars: usize,
}

impl Drawer {
    pub fn new(mut hints: Hints, random: Random) -> Drawer {
        Drawer {
            integers: hints.of(&Type::Int).iter().filter_map(small_int).collect(),
            hints,
            random,
            symbols: FxHashMap::default(),
            style: Style::Dense,
            least: 0,
            spread: 0,
            drawn: Vec::new(),
            scalars: 0,
        }
    }

    pub fn arguments(&mut self, types: &[Type], style: Style) -> Vec<Value> {
        self.begin(style);
        types.iter().map(|ty| self.value(ty, 0)).collect()
    }

    /// `arguments` with one small change, so that a precondition that they meet may still hold.
    pub fn varied(&mut self, arguments: &[Value], types: &[Type]) -> Vec<Value> {
        let style = [Style::Dense, Style::Dense, Style::Hinted][self.random.below(3)];
        self.begin(style);
        let tuple = Value::tuple(arguments.iter().cloned());
        items(&self.vary(&tuple, &Type::Tuple(types.into()))).to_vec()
    }

    fn begin(&mut self, style: Style) {
        self.style = style;
        self.least = [0, 0, 1, 1, -1, -3][self.random.below(6)];
        self.spread = self.random.within(2..=9);
        self.drawn.clear();
        self.scalars = 0;
    }

    fn vary(&mut self, value: &Value, ty: &Type) -> Value {
        let typed = parts(value, ty).unwrap_or_default();
        let mut values: Vec<Value> = typed.iter().map(|(part, _)| part.clone()).collect();
        let grows = values.is_empty() || values.len() < 12 && self.random.chance(0.5);
        match ty {
            Type::Set(_) | Type::Seq(_) | Type::Function(..) if grows => {
                let added: Vec<Value> = shape::parts(ty)
                    .iter()
                    .map(|ty| self.value(ty, 1))
                    .collect();
                let position = added.len() * self.random.below(values.len() / added.len() + 1);
                values.splice(position..position, added);
            }
            _ if values.is_empty() || matches!(ty, Type::Variant(_)) => return self.value(ty, 1),
            _ => {
                let position = self.random.below(values.len());
                values[position] = self.vary(&typed[position].0, typed[position].1);
            }
        }
        assemble(ty, values)
    }

    /// `depth` counts the collections around the value.
    fn value(&mut self, ty: &Type, depth: usize) -> Value {
        self.scalars += 1;
        match ty {
            Type::Int => return Value::int(self.integer()),
            Type::Bool => return some_value(&mut self.random, ty, 0),
            Type::Str | Type::Uninterpreted(_) => return self.symbol(ty),
            _ => {}
        }
        if let Some(hint) = self.hint(ty, 0.2) {
            return hint;
        }
        let values = match ty {
            Type::Set(element) => self.distinct(element, depth),
            Type::Seq(item) => self.sequence(item, depth),
            Type::Function(key, result) => {
                let keys = self.keys(key, depth).into_iter();
                let pair = |key| [key, self.value(result, depth + 1)];
                keys.flat_map(pair).collect()
            }
            Type::Variant(row) => {
                let chosen = self.random.below(row.fields.len().max(1));
                return match row.fields.iter().nth(chosen) {
                    Some((tag, carried)) => Value::variant(tag, self.value(carried, depth)),
                    None => Value::variant("Other", Value::int(0)),
                };
            }
            _ => shape::parts(ty)
                .iter()
                .map(|part| self.value(part, depth))
                .collect(),
        };
        assemble(ty, values)
    }

    fn hint(&mut self, ty: &Type, probability: f64) -> Option<Value> {
        if self.style != Style::Hinted || !self.random.chance(probability) {
            return None;
        }
        self.random.pick(&self.hints.of(ty)).cloned()
    }

    fn size(&mut self, depth: usize) -> usize {
        match self.style {
            _ if self.scalars > MOST_SCALARS => 0,
            _ if depth > 0 => some_size(&mut self.random, if depth == 1 { 4 } else { 2 }),
            Style::Dense => some_size(&mut self.random, 6),
            Style::Hinted | Style::Extreme => some_size(&mut self.random, 4),
            Style::Long => {
                let hint = self.some_hint();
                let size = match (5..=MOST_ITEMS).contains(&hint) && self.random.chance(0.7) {
                    true => hint + self.random.within(-1..=2),
                    false if self.random.chance(0.2) => self.random.within(0..=4),
                    false => {
                        self.random.within(5..=9)
                            + self.random.within(0..=1) * self.random.within(0..=7)
                    }
                };
                self.spread = self.spread.max(2 * size);
                size as usize
            }
        }
    }

    fn distinct(&mut self, ty: &Type, depth: usize) -> Vec<Value> {
        let size = self.size(depth);
        let mut elements = Vec::with_capacity(size);
        for _ in 0..3 * size {
            let element = self.value(ty, depth + 1);
            if !elements.contains(&element) {
                elements.push(element);
            }
            if elements.len() == size {
                break;
            }
        }
        elements
    }

    fn sequence(&mut self, ty: &Type, depth: usize) -> Vec<Value> {
        let size = self.size(depth);
        let mut items: Vec<Value> = (0..size).map(|_| self.value(ty, depth + 1)).collect();
        match self.random.below(10) {
            0 | 1 => items.sort(),
            2 => items.sort_by(|one, other| other.cmp(one)),
            _ => {}
        }
        items
    }

    /// Real functions are mostly total on a constant set, or on an interval.
    fn keys(&mut self, ty: &Type, depth: usize) -> Vec<Value> {
        let domains = self.hints.of(&set_of(ty));
        match (self.random.below(6), self.random.pick(&domains)) {
            (0..=2, Some(domain)) if self.scalars <= MOST_SCALARS && !items(domain).is_empty() => {
                items(domain).to_vec()
            }
            (3, _) if *ty == Type::Int => {
                let keys = (self.least..).map(Value::int);
                keys.take(self.size(depth)).collect()
            }
            _ => self.distinct(ty, depth),
        }
    }

    fn symbol(&mut self, ty: &Type) -> Value {
        if !self.symbols.contains_key(ty) {
            self.symbols.insert(ty.clone(), self.hints.symbols(ty));
        }
        let symbols = &self.symbols[ty];
        let reach = match self.style {
            Style::Dense => symbols.len().min(self.spread as usize),
            _ => symbols.len(),
        };
        symbols[self.random.below(reach)].clone()
    }

    fn integer(&mut self) -> i64 {
        let small = self.least + self.random.within(0..=self.spread);
        let number = match (self.style, self.random.below(10)) {
            (Style::Dense | Style::Long, _) | (_, 0 | 1) => return small,
            (_, 2) => self.random.pick(&self.drawn).copied().unwrap_or(small),
            (Style::Hinted, _) => self.near_hint(),
            (_, 3..=5) => LIMITS[self.random.below(LIMITS.len())],
            (_, 6) => self.round_number(),
            _ => self.random.within(i32::MIN.into()..=i32::MAX.into()) >> self.random.below(28),
        };
        let number = number.clamp(i32::MIN.into(), i32::MAX.into());
        self.drawn.push(number);
        number
    }

    /// A power of 2 or 10, a neighbour of one, or the negation of these.
    fn round_number(&mut self) -> i64 {
        let (base, most) = [(2_i64, 31), (10, 9)][self.random.below(2)];
        let power = base.pow(self.random.within(1..=most) as u32);
        (power + self.random.within(-1..=1)) * [1, 1, -1][self.random.below(3)]
    }

    /// Of two, the larger: the small ones are tried anyway.
    fn some_hint(&mut self) -> i64 {
        let mut pick = || self.random.pick(&self.integers).copied().unwrap_or(0);
        std::cmp::max_by_key(pick(), pick(), |hint| hint.abs().min(5))
    }

    fn near_hint(&mut self) -> i64 {
        let hint = self.some_hint();
        match self.random.below(16) {
            0..=6 => hint,
            7 | 8 => hint + 1,
            9 => hint - 1,
            10 => -hint + self.random.within(-1..=1),
            11 => hint + self.some_hint() * self.random.within(-1..=12),
            12 => hint * self.some_hint() + self.random.within(-1..=1),
            13 => hint - self.drawn.iter().sum::<i64>(),
            _ => self.random.within(0..=2 * hint.abs() + 20),
        }
    }
}
