//! Types, and walks over them.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::Arc;

use gainsay_tla_syntax::Name;
use rustc_hash::FxHashMap;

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
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Row {
    pub fields: BTreeMap<Name, Type>,
    pub rest: Option<u32>,
}

impl Type {
    /// Its variables from left to right, those of rows included, with repeats.
    pub(super) fn variables(&self) -> Vec<u32> {
        let mut variables = Vec::new();
        self.renamed(&mut |variable| {
            variables.push(variable);
            variable
        });
        variables
    }

    pub(super) fn renamed(&self, rename: &mut dyn FnMut(u32) -> u32) -> Type {
        if let Type::Variable(variable) = self {
            return Type::Variable(rename(*variable));
        }
        let Ok(mut renamed) = self.map_parts::<Infallible>(|part| Ok(part.renamed(rename)));
        if let Type::Record(row) | Type::Variant(row) = &mut renamed {
            Arc::make_mut(row).rest = row.rest.map(rename);
        }
        renamed
    }

    /// The same type with its variables numbered from 0, in order of appearance.
    pub(super) fn canonical(&self) -> Type {
        self.numbered(&mut FxHashMap::default())
    }

    /// As [`Type::canonical`], going on from the `numbers` that other types have used.
    pub(super) fn numbered(&self, numbers: &mut FxHashMap<u32, u32>) -> Type {
        self.renamed(&mut |variable| {
            let next = numbers.len() as u32;
            *numbers.entry(variable).or_insert(next)
        })
    }

    /// Replaces the types directly within this one.
    pub(super) fn map_parts<E>(
        &self,
        mut change: impl FnMut(&Type) -> Result<Type, E>,
    ) -> Result<Type, E> {
        Ok(match self {
            Type::Bool | Type::Int | Type::Str | Type::Uninterpreted(_) | Type::Variable(_) => {
                self.clone()
            }
            Type::Set(member) => set_of(change(member)?),
            Type::Seq(item) => Type::Seq(change(item)?.into()),
            Type::Function(key, value) => function(change(key)?, change(value)?),
            Type::Tuple(items) => Type::Tuple(items.iter().map(change).collect::<Result<_, E>>()?),
            Type::Record(row) => Type::Record(row.map_fields(change)?.into()),
            Type::Variant(row) => Type::Variant(row.map_fields(change)?.into()),
            Type::Operator(parameters, result) => {
                let parameters = parameters.iter().map(&mut change);
                Type::Operator(
                    parameters.collect::<Result<_, E>>()?,
                    change(result)?.into(),
                )
            }
        })
    }
}

impl Row {
    fn map_fields<E>(&self, mut change: impl FnMut(&Type) -> Result<Type, E>) -> Result<Row, E> {
        let mut fields = BTreeMap::new();
        for (name, field) in &self.fields {
            fields.insert(*name, change(field)?);
        }
        Ok(Row {
            fields,
            rest: self.rest,
        })
    }
}

pub(super) fn set_of(member: Type) -> Type {
    Type::Set(member.into())
}

pub(super) fn function(key: Type, value: Type) -> Type {
    Type::Function(key.into(), value.into())
}

/// Real numbers have no operators of their own, so they need no more than a name.
pub(super) fn real() -> Type {
    Type::Uninterpreted("Real".into())
}
