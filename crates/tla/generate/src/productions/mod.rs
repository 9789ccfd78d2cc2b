//! The table of productions, and the weights that one stretch of entries gives them.
//!
//! A production returns `None` where it does not apply. A forward one may return an expression
//! that has no value, which the builder drops. A backward one must return the goal's value.

pub mod calls;
mod folds;
mod forms;
mod functions;
mod integers;
mod logic;
mod records;
mod sequences;
mod sets;
mod spelled_sets;
mod wrappers;

use gainsay_base::Random;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Category, Category as C, Expr};

use crate::Settings;
use crate::builder::{Builder, Goal};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Gives {
    Bool,
    Int,
    Str,
    Set,
    Seq,
    Function,
    Tuple,
    Record,
    Variant,
    /// In the table: every type. Of a goal: a type that has no productions of its own.
    Any,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Forward,
    Backward,
    Both,
}

pub struct Production {
    /// The key in `weights`. Rows that write the same construct share it.
    name: &'static str,
    gives: Gives,
    direction: Direction,
    weight: u32,
    needs: &'static [Category],
    pub build: fn(&mut Builder, Goal) -> Option<Expr>,
}

macro_rules! productions {
    ($($name:literal $gives:ident $direction:ident $weight:literal [$($need:ident)*] $build:path;)*) => {
        &[$(Production {
            name: $name,
            gives: Gives::$gives,
            direction: Direction::$direction,
            weight: $weight,
            needs: &[$(C::$need),*],
            build: $build,
        },)*]
    };
}

const PRODUCTIONS: &[Production] = productions! {
    "library_call"         Any      Forward  30 []                              calls::any;

    "if_then_else"         Any      Both      5 [Control]                       wrappers::if_then_else;
    "case"                 Any      Both      2 [Control]                       wrappers::case;
    "let"                  Any      Both      4 [Operator]                      wrappers::let_in;
    "operator_application" Any      Both      3 [Operator]                      wrappers::local_operator;
    "bounded_choose"       Any      Both      2 [Quantifier Set]                wrappers::choose_equal;
    "bounded_choose"       Any      Forward   2 [Quantifier Set]                wrappers::choose;
    "function_application" Any      Both      2 [Function Set]                  wrappers::constant_function;
    "function_application" Any      Forward   3 [Function Set]                  functions::application;
    "head"                 Any      Both      1 [Sequence]                      sequences::head;
    "sequence_item"        Any      Forward   2 [Sequence]                      sequences::item;
    "tuple_item"           Any      Both      1 [Tuple]                         records::tuple_item;
    "record_field"         Any      Both      2 [Record]                        records::field;
    "variant_get_or_else"  Any      Both      1 [Variant]                       records::get_or_else;
    "variant_get_unsafe"   Any      Both      1 [Variant]                       records::get_unsafe;
    "fold_sequence"        Any      Forward   3 [Fold Sequence Operator]        folds::over_sequence;
    "fold_set"             Any      Both      2 [Fold Set Operator]             folds::over_singleton;
    "repeat"               Any      Forward   1 [Fold Operator]                 folds::repeat;

    "not"                  Bool     Both      4 [BoolLogic]                     logic::not;
    "and"                  Bool     Forward   5 [BoolLogic]                     logic::and;
    "or"                   Bool     Forward   5 [BoolLogic]                     logic::or;
    "implies"              Bool     Forward   3 [BoolLogic]                     logic::implies;
    "equivalent"           Bool     Forward   2 [BoolLogic]                     logic::equivalent;
    "equal"                Bool     Both     22 []                              logic::equal;
    "not_equal"            Bool     Both      6 []                              logic::not_equal;
    "less_than"            Bool     Forward   3 [Arithmetic]                    logic::less;
    "less_equal"           Bool     Forward   3 [Arithmetic]                    logic::at_most;
    "greater_than"         Bool     Forward   3 [Arithmetic]                    logic::greater;
    "greater_equal"        Bool     Forward   3 [Arithmetic]                    logic::at_least;
    "in"                   Bool     Forward  12 [Set]                           logic::member;
    "not_in"               Bool     Forward   4 [Set]                           logic::not_member;
    "in_universe"          Bool     Forward   3 [Set Universe]                  logic::in_universe;
    "subset_equal"         Bool     Forward   8 [Set]                           logic::subset;
    "forall_bounded"       Bool     Forward   7 [Quantifier Set]                logic::forall;
    "exists_bounded"       Bool     Forward   7 [Quantifier Set]                logic::exists;
    "is_finite_set"        Bool     Forward   1 [FiniteSet Set]                 logic::is_finite;
    "fold_set"             Bool     Forward   2 [Fold Set Operator BoolLogic]   folds::over_set;

    "plus"                 Int      Both     12 [Arithmetic]                    integers::plus;
    "minus"                Int      Both      8 [Arithmetic]                    integers::minus;
    "multiply"             Int      Both      5 [Arithmetic]                    integers::times;
    "unary_minus"          Int      Both      2 [Arithmetic]                    integers::negate;
    "divide"               Int      Forward   4 [Arithmetic]                    integers::divide;
    "modulo"               Int      Forward   4 [Arithmetic]                    integers::modulo;
    "exponent"             Int      Forward   2 [Arithmetic]                    integers::power;
    "cardinality"          Int      Forward  10 [FiniteSet Set]                 integers::cardinality;
    "length"               Int      Forward   6 [Sequence]                      integers::length;
    "fold_set"             Int      Forward   4 [Fold Set Operator Arithmetic]  folds::over_set;

    "variant_tag"          Str      Forward   8 [Variant]                       records::tag;

    "enum_set"             Set      Forward  12 [Set]                           sets::enumeration;
    "set_union"            Set      Forward  10 [Set]                           sets::cup;
    "set_intersection"     Set      Forward   6 [Set]                           sets::cap;
    "set_difference"       Set      Forward   6 [Set]                           sets::minus;
    "union_all"            Set      Forward   4 [Set]                           sets::union;
    "set_filter"           Set      Forward  10 [Set]                           sets::filter;
    "set_map"              Set      Forward  10 [Set]                           sets::map;
    "interval"             Set      Forward   6 [Set]                           sets::interval;
    "power_set"            Set      Forward  25 [Set]                           sets::powerset;
    "cartesian_product"    Set      Forward  25 [Set Tuple]                     sets::product;
    "record_set"           Set      Forward  25 [Set Record]                    sets::records;
    "function_set"         Set      Forward  25 [Set Function]                  sets::functions;
    "domain"               Set      Forward   4 [Set Function]                  sets::domain;
    "variant_filter"       Set      Forward   2 [Set Variant]                   sets::variant_filter;
    "fold_set"             Set      Forward   3 [Fold Set Operator]             folds::over_set;
    "enum_set"             Set      Backward 12 [Set]                           spelled_sets::enumeration;
    "set_union"            Set      Backward 10 [Set]                           spelled_sets::cup;
    "set_intersection"     Set      Backward  6 [Set]                           spelled_sets::cap;
    "set_difference"       Set      Backward  6 [Set]                           spelled_sets::minus;
    "union_all"            Set      Backward  4 [Set]                           spelled_sets::union;
    "set_filter"           Set      Backward  8 [Set]                           spelled_sets::filter;
    "set_map"              Set      Backward  6 [Set]                           spelled_sets::map;
    "interval"             Set      Backward 30 [Set]                           spelled_sets::interval;
    "boolean_set"          Set      Both     10 [Set Universe]                  spelled_sets::booleans;
    "power_set"            Set      Backward 30 [Set]                           spelled_sets::powerset;
    "cartesian_product"    Set      Backward 30 [Set Tuple]                     spelled_sets::product;
    "domain"               Set      Backward  4 [Set Function]                  spelled_sets::domain;

    "sequence_literal"     Seq      Both     12 [Sequence]                      sequences::enumeration;
    "append"               Seq      Both     10 [Sequence]                      sequences::append;
    "concatenate"          Seq      Both     10 [Sequence]                      sequences::concatenate;
    "tail"                 Seq      Both      6 [Sequence]                      sequences::tail;
    "subsequence"          Seq      Both      8 [Sequence]                      sequences::subsequence;
    "select_sequence"      Seq      Forward   6 [Sequence Operator]             sequences::select;
    "make_sequence"        Seq      Forward   4 [Sequence Operator]             sequences::make;
    "except"               Seq      Both      6 [Sequence Function]             functions::except;

    "function_definition"  Function Forward  25 [Function]                      functions::constructor;
    "function_definition"  Function Backward 12 [Function Control]              functions::by_cases;
    "function_merge"       Function Both     12 [Function]                      functions::merge;
    "function_pair"        Function Both     10 [Function]                      functions::pair;
    "set_as_function"      Function Both      5 [Function Tuple]                functions::from_pairs;
    "except"               Function Both     14 [Function]                      functions::except;

    "tuple_literal"        Tuple    Both     30 [Tuple]                         records::tuple;
    "except"               Tuple    Both      6 [Tuple Function]                functions::except;
    "record_literal"       Record   Both     30 [Record]                        records::record;
    "except"               Record   Both     12 [Record Function]               functions::except;
    "variant_literal"      Variant  Both     30 [Variant]                       records::variant;
};

/// The names that `weights` may give, besides library operators. Some repeat.
pub fn names() -> impl Iterator<Item = &'static str> {
    PRODUCTIONS.iter().map(|production| production.name)
}

/// A draw of weights. Leaving some productions out and favouring others makes rare
/// combinations common for a while.
pub struct Mix {
    /// For each kind of goal, the weight of each row of the table.
    weights: Vec<Vec<u32>>,
    pub export_weights: Vec<u32>,
}

impl Mix {
    pub fn new(random: &mut Random, settings: &Settings, export_weights: Vec<u32>) -> Mix {
        let mut weights = vec![vec![0; PRODUCTIONS.len()]; 2 * (Gives::Any as usize + 1)];
        for (row, production) in PRODUCTIONS.iter().enumerate() {
            let factor =
                [0, 1, 1, 1, 4][random.below(5)] * u32::from(settings.allows(production.needs));
            let weight =
                (production.weight * factor).saturating_mul(settings.weight(production.name));
            for (slot, weights) in weights.iter_mut().enumerate() {
                let other_way = if slot % 2 == 0 {
                    Direction::Backward
                } else {
                    Direction::Forward
                };
                let fits = production.gives == Gives::Any || production.gives as usize == slot / 2;
                weights[row] = if fits && production.direction != other_way {
                    weight
                } else {
                    0
                };
            }
        }
        Mix {
            weights,
            export_weights,
        }
    }

    pub fn draw(&self, random: &mut Random, goal: Goal) -> Option<&'static Production> {
        let slot = 2 * gives(goal.ty) as usize + usize::from(goal.value.is_some());
        random
            .weighted(&self.weights[slot])
            .map(|row| &PRODUCTIONS[row])
    }
}

fn gives(ty: &Type) -> Gives {
    match ty {
        Type::Bool => Gives::Bool,
        Type::Int => Gives::Int,
        Type::Str => Gives::Str,
        Type::Set(_) => Gives::Set,
        Type::Seq(_) => Gives::Seq,
        Type::Function(..) => Gives::Function,
        Type::Tuple(_) => Gives::Tuple,
        Type::Record(_) => Gives::Record,
        Type::Variant(_) => Gives::Variant,
        _ => Gives::Any,
    }
}
