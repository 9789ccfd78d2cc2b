//! The table of built-in operators: each one's name, module, category, IR name and type.

use strum::{EnumIter, IntoStaticStr};

/// Where an operator comes from: the language itself, or a standard module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, IntoStaticStr)]
pub enum Origin {
    Language,
    Naturals,
    Integers,
    Sequences,
    FiniteSets,
    #[strum(serialize = "TLC")]
    Tlc,
    Apalache,
    Variants,
}

/// A part of the language that a campaign can be told to leave out. `Core` always stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Category {
    Core,
    Action,
    Temporal,
    Fairness,
    Unbound,
    Exotic,
    Control,
    Label,
    Operator,
    Quantifier,
    BoolLogic,
    Arithmetic,
    Set,
    FiniteSet,
    Universe,
    Sequence,
    Function,
    Fold,
    Tuple,
    Record,
    Variant,
    Model,
}

struct Facts {
    name: &'static str,
    origin: Origin,
    category: Category,
    ir_name: &'static str,
    signature: &'static str,
}

macro_rules! operators {
    ($($(#[$doc:meta])* $op:ident: $name:literal, $origin:ident, $category:ident, $ir_name:literal, $signature:literal;)*) => {
        /// An operator whose meaning gainsay knows without a definition.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Op {
            $($(#[$doc])* $op,)*
        }

        impl Op {
            pub const ALL: &[Op] = &[$(Op::$op,)*];
        }

        const FACTS: &[Facts] = &[$(Facts {
            name: $name,
            origin: Origin::$origin,
            category: Category::$category,
            ir_name: $ir_name,
            signature: $signature,
        },)*];
    };
}

operators! {
    // Logic
    /// Any number of operands.
    And:              r"/\",              Language,   BoolLogic,   "AND",                        "";
    /// Any number of operands.
    Or:               r"\/",              Language,   BoolLogic,   "OR",                         "";
    Not:              "~",                Language,   BoolLogic,   "NOT",                        "(Bool) => Bool";
    Implies:          "=>",               Language,   BoolLogic,   "IMPLIES",                    "(Bool, Bool) => Bool";
    Equivalent:       "<=>",              Language,   BoolLogic,   "EQUIV",                      "(Bool, Bool) => Bool";
    Equal:            "=",                Language,   Core,        "EQ",                         "(a, a) => Bool";
    NotEqual:         "/=",               Language,   Core,        "NE",                         "(a, a) => Bool";
    If:               "IF",               Language,   Control,     "IF_THEN_ELSE",               "(Bool, a, a) => a";
    Booleans:         "BOOLEAN",          Language,   Universe,    "TlaBoolSet",                 "Set(Bool)";
    Strings:          "STRING",           Language,   Universe,    "TlaStrSet",                  "Set(Str)";

    // Sets
    /// `{a, b, ...}`
    SetOf:            "{}",               Language,   Set,         "SET_ENUM",                   "";
    In:               r"\in",             Language,   Set,         "SET_IN",                     "(a, Set(a)) => Bool";
    NotIn:            r"\notin",          Language,   Set,         "SET_NOT_IN",                 "(a, Set(a)) => Bool";
    Cup:              r"\cup",            Language,   Set,         "SET_UNION2",                 "(Set(a), Set(a)) => Set(a)";
    Cap:              r"\cap",            Language,   Set,         "SET_INTERSECT",              "(Set(a), Set(a)) => Set(a)";
    SetMinus:         r"\",               Language,   Set,         "SET_MINUS",                  "(Set(a), Set(a)) => Set(a)";
    Subseteq:         r"\subseteq",       Language,   Set,         "SET_SUBSET_EQ",              "(Set(a), Set(a)) => Bool";
    Powerset:         "SUBSET",           Language,   Set,         "SET_POWERSET",               "(Set(a)) => Set(Set(a))";
    Union:            "UNION",            Language,   Set,         "SET_UNARY_UNION",            "(Set(Set(a))) => Set(a)";
    /// Two or more operands.
    Product:          r"\X",              Language,   Tuple,       "SET_TIMES",                  "";

    // Functions
    /// `<<a, b, ...>>`, a tuple or a sequence.
    TupleOf:          "<<>>",             Language,   Core,        "TUPLE",                      "";
    /// `f[x]`; `f[x, y]` is `f[<<x, y>>]`.
    Index:            "_[_]",             Language,   Core,        "FUN_APP",                    "";
    Domain:           "DOMAIN",           Language,   Function,    "DOMAIN",                     "";
    /// `[S -> T]`
    FunctionSet:      "[->]",             Language,   Function,    "FUN_SET",                    "(Set(a), Set(b)) => Set(a -> b)";

    // Actions and time
    Prime:            "'",                Language,   Action,      "PRIME",                      "(a) => a";
    Unchanged:        "UNCHANGED",        Language,   Action,      "UNCHANGED",                  "(a) => Bool";
    Enabled:          "ENABLED",          Language,   Action,      "ENABLED",                    "(Bool) => Bool";
    /// `[A]_v`
    Stutter:          "[]_",              Language,   Action,      "STUTTER",                    "(Bool, a) => Bool";
    /// `<<A>>_v`
    NoStutter:        "<<>>_",            Language,   Action,      "NO_STUTTER",                 "(Bool, a) => Bool";
    Compose:          r"\cdot",           Language,   Exotic,      "COMPOSE",                    "(Bool, Bool) => Bool";
    Always:           "[]",               Language,   Temporal,    "GLOBALLY",                   "(Bool) => Bool";
    Eventually:       "<>",               Language,   Temporal,    "EVENTUALLY",                 "(Bool) => Bool";
    LeadsTo:          "~>",               Language,   Temporal,    "LEADS_TO",                   "(Bool, Bool) => Bool";
    Guarantees:       "-+->",             Language,   Exotic,      "GUARANTEES",                 "(Bool, Bool) => Bool";
    /// `WF_v(A)`
    WeakFairness:     "WF_",              Language,   Fairness,    "WEAK_FAIRNESS",              "(a, Bool) => Bool";
    /// `SF_v(A)`
    StrongFairness:   "SF_",              Language,   Fairness,    "STRONG_FAIRNESS",            "(a, Bool) => Bool";

    // Numbers
    Naturals:         "Nat",              Naturals,   Universe,    "TlaNatSet",                  "Set(Int)";
    Plus:             "+",                Naturals,   Arithmetic,  "PLUS",                       "(Int, Int) => Int";
    Minus:            "-",                Naturals,   Arithmetic,  "MINUS",                      "(Int, Int) => Int";
    Times:            "*",                Naturals,   Arithmetic,  "MULT",                       "(Int, Int) => Int";
    Div:              r"\div",            Naturals,   Arithmetic,  "DIV",                        "(Int, Int) => Int";
    Mod:              "%",                Naturals,   Arithmetic,  "MOD",                        "(Int, Int) => Int";
    Power:            "^",                Naturals,   Arithmetic,  "POW",                        "(Int, Int) => Int";
    Less:             "<",                Naturals,   Arithmetic,  "LT",                         "(Int, Int) => Bool";
    AtMost:           "<=",               Naturals,   Arithmetic,  "LE",                         "(Int, Int) => Bool";
    Greater:          ">",                Naturals,   Arithmetic,  "GT",                         "(Int, Int) => Bool";
    AtLeast:          ">=",               Naturals,   Arithmetic,  "GE",                         "(Int, Int) => Bool";
    Range:            "..",               Naturals,   Set,         "INT_RANGE",                  "(Int, Int) => Set(Int)";
    Integers:         "Int",              Integers,   Universe,    "TlaIntSet",                  "Set(Int)";
    Negate:           "-.",               Integers,   Arithmetic,  "UNARY_MINUS",                "(Int) => Int";

    // Sequences and finite sets
    Sequences:        "Seq",              Sequences,  Universe,    "Sequences!Seq",              "(Set(a)) => Set(Seq(a))";
    Len:              "Len",              Sequences,  Sequence,    "Sequences!Len",              "(Seq(a)) => Int";
    Concat:           r"\o",              Sequences,  Sequence,    "Sequences!Concat",           "(Seq(a), Seq(a)) => Seq(a)";
    Append:           "Append",           Sequences,  Sequence,    "Sequences!Append",           "(Seq(a), a) => Seq(a)";
    Head:             "Head",             Sequences,  Sequence,    "Sequences!Head",             "(Seq(a)) => a";
    Tail:             "Tail",             Sequences,  Sequence,    "Sequences!Tail",             "(Seq(a)) => Seq(a)";
    SubSeq:           "SubSeq",           Sequences,  Sequence,    "Sequences!SubSeq",           "(Seq(a), Int, Int) => Seq(a)";
    SelectSeq:        "SelectSeq",        Sequences,  Sequence,    "",                           "(Seq(a), (a) => Bool) => Seq(a)";
    IsFiniteSet:      "IsFiniteSet",      FiniteSets, FiniteSet,   "FiniteSets!IsFiniteSet",     "(Set(a)) => Bool";
    Cardinality:      "Cardinality",      FiniteSets, FiniteSet,   "FiniteSets!Cardinality",     "(Set(a)) => Int";

    // TLC
    MapsTo:           ":>",               Tlc,        Function,    "",                           "(a, b) => (a -> b)";
    Merge:            "@@",               Tlc,        Function,    "",                           "(a -> b, a -> b) => (a -> b)";
    Print:            "Print",            Tlc,        Exotic,      "",                           "(a, b) => b";
    PrintT:           "PrintT",           Tlc,        Exotic,      "",                           "(a) => Bool";
    Assert:           "Assert",           Tlc,        Exotic,      "",                           "(Bool, Str) => Bool";
    JavaTime:         "JavaTime",         Tlc,        Exotic,      "",                           "Int";
    TlcGet:           "TLCGet",           Tlc,        Exotic,      "",                           "(a) => b";
    TlcSet:           "TLCSet",           Tlc,        Exotic,      "",                           "(a, b) => Bool";
    TlcEval:          "TLCEval",          Tlc,        Exotic,      "",                           "(a) => a";
    Permutations:     "Permutations",     Tlc,        Function,    "",                           "(Set(a)) => Set(a -> a)";
    SortSeq:          "SortSeq",          Tlc,        Sequence,    "",                           "(Seq(a), (a, a) => Bool) => Seq(a)";
    RandomElement:    "RandomElement",    Tlc,        Exotic,      "",                           "(Set(a)) => a";
    Any:              "Any",              Tlc,        Exotic,      "",                           "a";
    ToString:         "ToString",         Tlc,        Exotic,      "",                           "(a) => Str";

    // Apalache
    FoldSet:          "ApaFoldSet",       Apalache,   Fold,        "Apalache!ApaFoldSet",        "((a, b) => a, a, Set(b)) => a";
    FoldSeq:          "ApaFoldSeqLeft",   Apalache,   Fold,        "Apalache!ApaFoldSeqLeft",    "((a, b) => a, a, Seq(b)) => a";
    Repeat:           "Repeat",           Apalache,   Fold,        "Apalache!Repeat",            "((a, Int) => a, Int, a) => a";
    MkSeq:            "MkSeq",            Apalache,   Sequence,    "Apalache!MkSeq",             "(Int, (Int) => a) => Seq(a)";
    SetAsFun:         "SetAsFun",         Apalache,   Function,    "Apalache!SetAsFun",          "(Set(<<a, b>>)) => (a -> b)";
    Assign:           ":=",               Apalache,   Action,      "Apalache!:=",                "(a, a) => Bool";
    Gen:              "Gen",              Apalache,   Exotic,      "Apalache!Gen",               "(Int) => a";
    Guess:            "Guess",            Apalache,   Exotic,      "Apalache!Guess",             "(Set(a)) => a";
    Skolem:           "Skolem",           Apalache,   Exotic,      "Apalache!Skolem",            "(Bool) => Bool";
    Expand:           "Expand",           Apalache,   Exotic,      "Apalache!Expand",            "(Set(a)) => Set(a)";
    ConstCardinality: "ConstCardinality", Apalache,   Exotic,      "Apalache!ConstCardinality",  "(Bool) => Bool";

    // Variants
    Variant:          "Variant",          Variants,   Variant,     "Variants!Variant",           "";
    VariantTag:       "VariantTag",       Variants,   Variant,     "Variants!VariantTag",        "";
    VariantFilter:    "VariantFilter",    Variants,   Variant,     "Variants!VariantFilter",     "";
    VariantGetOrElse: "VariantGetOrElse", Variants,   Variant,     "Variants!VariantGetOrElse",  "";
    VariantGetUnsafe: "VariantGetUnsafe", Variants,   Variant,     "Variants!VariantGetUnsafe",  "";
}

impl Op {
    /// The identifier or canonical symbol by which a module calls it.
    pub fn name(self) -> &'static str {
        FACTS[self as usize].name
    }

    pub fn origin(self) -> Origin {
        FACTS[self as usize].origin
    }

    pub fn category(self) -> Category {
        FACTS[self as usize].category
    }

    /// Its name in Apalache's IR, unless Apalache has it only as a definition.
    pub fn ir_name(self) -> Option<&'static str> {
        Some(FACTS[self as usize].ir_name).filter(|name| !name.is_empty())
    }

    /// Its type in Apalache's syntax, unless no single type describes it.
    pub fn signature(self) -> Option<&'static str> {
        Some(FACTS[self as usize].signature).filter(|signature| !signature.is_empty())
    }
}
