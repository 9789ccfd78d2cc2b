//! Compares a type that has variables with one that a part of an entry has.

use gainsay_tla_semantics::types::{Row, Type};

/// What the variables of a polymorphic definition stand for in one call of it.
#[derive(Clone, Debug, Default)]
pub struct Instance(Vec<(u32, Type)>);

impl Instance {
    /// Whether `specific` is `general` with anything in place of each variable, which is noted.
    pub fn fit(&mut self, general: &Type, specific: &Type) -> bool {
        match (general, specific) {
            (Type::Variable(variable), _) => {
                if !matches!(specific, Type::Variable(_)) {
                    self.0.push((*variable, specific.clone()));
                }
                true
            }
            (Type::Set(own), Type::Set(other)) | (Type::Seq(own), Type::Seq(other)) => {
                self.fit(own, other)
            }
            (Type::Function(key, value), Type::Function(other_key, other_value)) => {
                self.fit(key, other_key) && self.fit(value, other_value)
            }
            (Type::Tuple(own), Type::Tuple(other)) => self.fit_all(own, other),
            (Type::Record(own), Type::Record(other))
            | (Type::Variant(own), Type::Variant(other)) => self.fit_row(own, other),
            (Type::Operator(own, result), Type::Operator(other, other_result)) => {
                self.fit_all(own, other) && self.fit(result, other_result)
            }
            _ => general == specific,
        }
    }

    /// Each variable with what it stood for, once for each place where it stands.
    pub fn into_noted(self) -> impl Iterator<Item = (u32, Type)> {
        self.0.into_iter()
    }

    fn fit_all(&mut self, general: &[Type], specific: &[Type]) -> bool {
        general.len() == specific.len()
            && (general.iter().zip(specific)).all(|(own, other)| self.fit(own, other))
    }

    fn fit_row(&mut self, general: &Row, specific: &Row) -> bool {
        (general.rest.is_some() || general.fields.len() == specific.fields.len())
            && general.fields.iter().all(|(name, own)| {
                let other = specific.fields.get(name);
                other.is_some_and(|other| self.fit(own, other))
            })
    }

    pub fn apply(&self, ty: &Type) -> Type {
        let all = |types: &[Type]| types.iter().map(|ty| self.apply(ty)).collect();
        let part = |ty: &Type| self.apply(ty).into();
        let fields = |row: &Row| Row {
            fields: (row.fields.iter().map(|(name, ty)| (*name, self.apply(ty)))).collect(),
            rest: row.rest,
        };
        match ty {
            Type::Bool | Type::Int | Type::Str | Type::Uninterpreted(_) => ty.clone(),
            Type::Variable(variable) => {
                let noted = self.0.iter().rfind(|(own, _)| own == variable);
                noted.map_or(ty, |(_, specific)| specific).clone()
            }
            Type::Set(member) => Type::Set(part(member)),
            Type::Seq(item) => Type::Seq(part(item)),
            Type::Function(key, value) => Type::Function(part(key), part(value)),
            Type::Tuple(items) => Type::Tuple(all(items)),
            Type::Record(row) => Type::Record(fields(row).into()),
            Type::Variant(row) => Type::Variant(fields(row).into()),
            Type::Operator(parameters, result) => Type::Operator(all(parameters), part(result)),
        }
    }
}
