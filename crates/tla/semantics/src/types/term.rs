//! Types, and how annotations spell them.

use std::collections::BTreeMap;
use std::sync::Arc;

use gainsay_tla_syntax::Name;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Type {
    Bool,
    Int,
    Str,
    /// An uninterpreted type such as `NODE`, whose values are the strings `"n1_OF_NODE"`.
    Uninterpreted(Name),
    Variable(u32),
    Set(Arc<Type>),
    Seq(Arc<Type>),
    Function(Arc<Type>, Arc<Type>),
    Tuple(Arc<[Type]>),
    Record(Arc<Row>),
    Variant(Arc<Row>),
    Operator(Arc<[Type]>, Arc<Type>),
}

/// The fields of a record or the tags of a variant, and the variable that stands for any others.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Row {
    pub fields: BTreeMap<Name, Type>,
    pub rest: Option<u32>,
}
