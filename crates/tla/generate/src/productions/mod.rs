//! The table of productions.
//!
//! A production returns `None` where it does not apply. A forward one may return an expression
//! that has no value, which the builder drops. A backward one must return the goal's value.

pub mod calls;
mod folds;
pub mod forms;
mod functions;
mod integers;
mod logic;
mod mix;
mod records;
pub mod recursions;
mod sequences;
mod sets;
mod spelled_sets;
mod universes;
mod untyped;
mod updates;
mod wrappers;

use gainsay_tla_syntax::{Category, Category as C, Expr};

pub use mix::Mix;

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

/// The families to which a production is confined.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Only {
    Library,
    Recursion,
    Spelling,
    Untyped,
}

pub struct Production {
    /// The key in `weights`. Rows that write the same construct share it.
    name: &'static str,
    gives: Gives,
    direction: Direction,
    weight: u32,
    needs: &'static [Category],
    only: Option<Only>,
    pub build: fn(&mut Builder, Goal) -> Option<Expr>,
}

impl Production {
    pub fn is_typed(&self) -> bool {
        self.only != Some(Only::Untyped)
    }
}

macro_rules! productions {
    ($($name:literal $gives:ident $direction:ident $weight:literal [$($need:ident)*] $build:path $(, $only:ident)?;)*) => {
        &[$(Production {
            name: $name,
            gives: Gives::$gives,
            direction: Direction::$direction,
            weight: $weight,
            needs: &[$(C::$need),*],
            only: [$(Some(Only::$only),)? None][0],
            build: $build,
        },)*]
    };
}

const PRODUCTIONS: &[Production] = productions! {
    "library_call"         Any      Forward  30 []                              calls::any, Library;
    "recursion"            Any      Forward  10 [Fold Operator]                 recursions::any, Recursion;

    "if_then_else"         Any      Both      5 [Control]                       wrappers::if_then_else;
    "case"                 Any      Both      2 [Control]                       wrappers::case;
    "let"                  Any      Both      4 [Operator]                      wrappers::let_in;
    "operator_application" Any      Both      3 [Operator]                      wrappers::local_operator;
    "operator_application" Any      Both      1 [Operator]                      wrappers::higher_order;
    "operator_application" Any      Both      4 [Operator]                      wrappers::closure;
    "function_application" Any      Both      1 [Function Set Operator]         wrappers::local_function;
    "function_application" Any      Forward   1 [Function Set Universe]         universes::application, Spelling;
    "set_map"              Any      Both      1 [Quantifier Set]                wrappers::mapped;
    "tlc_eval"             Any      Both      1 [Exotic]                        untyped::evaluated, Untyped;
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
    "in_universe"          Bool     Forward   3 [Set Universe]                  universes::member;
    "in_universe"          Bool     Forward   9 [Set Universe]                  universes::member, Spelling;
    "in_universe"          Bool     Forward   4 [Set Universe]                  universes::subset, Spelling;
    "in_universe"          Bool     Forward   8 [Set Universe FiniteSet]        universes::property, Spelling;
    "exists_bounded"       Bool     Both      3 [Quantifier Set]                wrappers::quantified;
    "bounded_choose"       Bool     Forward   3 [Quantifier Set]                untyped::same_choice, Untyped;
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
    "concatenate"          Str      Both      4 [Sequence]                      untyped::joined_strings, Untyped;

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
    "record_set"           Set      Backward 30 [Set Record]                    spelled_sets::records;
    "function_set"         Set      Backward 30 [Set Function]                  spelled_sets::functions;
    "sequence_set"         Set      Backward 10 [Set Sequence Universe]         spelled_sets::sequences, Spelling;
    "domain"               Set      Backward  6 [Set Function]                  spelled_sets::domain;
    "in_universe"          Set      Both      5 [Set Universe]                  universes::finite_part, Spelling;
    "permutations"         Set      Forward  10 [Set Function]                  untyped::permutations, Untyped;
    "retype"               Set      Both     25 [Set Function]                  untyped::retyped, Untyped;

    "sequence_literal"     Seq      Both     12 [Sequence]                      sequences::enumeration;
    "append"               Seq      Both     10 [Sequence]                      sequences::append;
    "concatenate"          Seq      Both     10 [Sequence]                      sequences::concatenate;
    "tail"                 Seq      Both      6 [Sequence]                      sequences::tail;
    "subsequence"          Seq      Both      8 [Sequence]                      sequences::subsequence;
    "select_sequence"      Seq      Forward   6 [Sequence Operator]             sequences::select;
    "make_sequence"        Seq      Forward   4 [Sequence Operator]             sequences::make;
    "except"               Seq      Both      6 [Sequence Function]             updates::except;
    "except"               Seq      Both      1 [Sequence Function]             updates::idle;
    "sort_sequence"        Seq      Forward   6 [Sequence Operator]             untyped::sorted, Untyped;
    "retype"               Seq      Both     40 [Function]                      untyped::retyped, Untyped;
    "function_definition"  Seq      Both      6 [Function]                      untyped::rebuilt, Untyped;

    "function_definition"  Function Forward  25 [Function]                      functions::constructor;
    "function_definition"  Function Backward 12 [Function Control]              functions::by_cases;
    "function_merge"       Function Both     12 [Function]                      functions::merge;
    "function_pair"        Function Both     10 [Function]                      functions::pair;
    "set_as_function"      Function Both      5 [Function Tuple]                functions::from_pairs;
    "except"               Function Both     14 [Function]                      updates::except;
    "except"               Function Both      3 [Function]                      updates::idle;
    "retype"               Function Both     25 [Function]                      untyped::retyped, Untyped;
    "function_definition"  Function Both      4 [Function]                      untyped::rebuilt, Untyped;

    "tuple_literal"        Tuple    Both     30 [Tuple]                         records::tuple;
    "except"               Tuple    Both      6 [Tuple Function]                updates::except;
    "retype"               Tuple    Both     20 [Function]                      untyped::retyped, Untyped;
    "function_merge"       Tuple    Both      8 [Function]                      untyped::merged_pairs, Untyped;
    "function_definition"  Tuple    Both      6 [Function]                      untyped::rebuilt, Untyped;
    "record_literal"       Record   Both     30 [Record]                        records::record;
    "except"               Record   Both     12 [Record Function]               updates::except;
    "retype"               Record   Both     20 [Function]                      untyped::retyped, Untyped;
    "function_merge"       Record   Both      8 [Function]                      untyped::merged_pairs, Untyped;
    "function_definition"  Record   Both      6 [Function]                      untyped::rebuilt, Untyped;
    "variant_literal"      Variant  Both     30 [Variant]                       records::variant;
};

/// The names that `weights` may give, besides library operators. Some repeat.
pub fn names() -> impl Iterator<Item = &'static str> {
    PRODUCTIONS.iter().map(|production| production.name)
}
