//! Type variables and their unification, rows included. Every step can be undone.

use std::collections::BTreeMap;

use super::limits::{TooLarge, Walk};
use super::{Row, Type};

#[derive(Clone, Copy, Debug)]
pub(super) enum Clash {
    Different,
    /// A type would have to contain itself.
    Infinite,
    TooLarge,
}

impl From<TooLarge> for Clash {
    fn from(_: TooLarge) -> Clash {
        Clash::TooLarge
    }
}

#[derive(Clone)]
enum Slot {
    /// With the nesting level of the outermost definition that knows the variable.
    Free(u32),
    /// The variable of a row is bound to a record, whether it ends a record or a variant.
    Bound(Type),
}

/// A moment to which a [`Unifier`] can return.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark(usize);

#[derive(Default)]
pub(super) struct Unifier {
    slots: Vec<Slot>,
    overwritten: Vec<(u32, Slot)>,
    /// How many definitions enclose what is being inferred.
    pub level: u32,
}

impl Unifier {
    /// The number that the next variable will have.
    pub fn next_variable(&self) -> u32 {
        self.slots.len() as u32
    }

    pub fn variable(&mut self) -> u32 {
        self.slots.push(Slot::Free(self.level));
        self.next_variable() - 1
    }

    pub fn fresh(&mut self) -> Type {
        Type::Variable(self.variable())
    }

    /// Whether no enclosing definition knows this variable, so that it can be generalised.
    pub fn is_local(&self, variable: u32) -> bool {
        matches!(self.slots[variable as usize], Slot::Free(level) if level > self.level)
    }

    pub fn mark(&self) -> Mark {
        Mark(self.overwritten.len())
    }

    pub fn changed_since(&self, mark: Mark) -> impl Iterator<Item = u32> {
        self.overwritten[mark.0..].iter().map(|change| change.0)
    }

    pub fn undo(&mut self, mark: Mark) {
        for (variable, slot) in self.overwritten.drain(mark.0..).rev() {
            self.slots[variable as usize] = slot;
        }
    }

    /// Follows variables until the outermost constructor shows, if it is known.
    pub fn head<'a>(&'a self, mut ty: &'a Type) -> Type {
        while let Type::Variable(variable) = ty
            && let Slot::Bound(bound) = &self.slots[*variable as usize]
        {
            ty = bound;
        }
        ty.clone()
    }

    /// All that is known of a type.
    pub fn resolve(&self, ty: &Type) -> Result<Type, Clash> {
        self.resolve_within(ty, &mut Walk::default(), 0)
    }

    fn resolve_within(&self, ty: &Type, walk: &mut Walk, depth: usize) -> Result<Type, Clash> {
        walk.visit(depth)?;
        let head = match self.head(ty) {
            Type::Record(row) => Type::Record(self.whole_row(&row)?.into()),
            Type::Variant(row) => Type::Variant(self.whole_row(&row)?.into()),
            other => other,
        };
        head.map_parts(|part| self.resolve_within(part, walk, depth + 1))
    }

    /// The row with the fields that its variable has come to stand for.
    fn whole_row(&self, row: &Row) -> Result<Row, Clash> {
        let mut whole = row.clone();
        while let Some(rest) = whole.rest {
            match self.head(&Type::Variable(rest)) {
                Type::Variable(free) => {
                    whole.rest = Some(free);
                    break;
                }
                Type::Record(more) => {
                    whole.fields.extend(more.fields.clone());
                    whole.rest = more.rest;
                }
                _ => return Err(Clash::Different),
            }
        }
        Ok(whole)
    }

    /// Makes two types equal, or changes nothing.
    pub fn unify(&mut self, one: &Type, other: &Type) -> Result<(), Clash> {
        let mark = self.mark();
        self.unify_within(one, other, &mut Walk::default(), 0)
            .inspect_err(|_| self.undo(mark))
    }

    fn unify_within(
        &mut self,
        one: &Type,
        other: &Type,
        walk: &mut Walk,
        depth: usize,
    ) -> Result<(), Clash> {
        walk.visit(depth)?;
        let (one, other) = (self.head(one), self.head(other));
        let pairs: Vec<(Type, Type)> = match (&one, &other) {
            (Type::Variable(a), Type::Variable(b)) if a == b => return Ok(()),
            // The older variable stays, which keeps chains short.
            (Type::Variable(a), Type::Variable(b)) if a < b => return self.bind(*b, &one),
            (Type::Variable(variable), ty) | (ty, Type::Variable(variable)) => {
                return self.bind(*variable, ty);
            }
            (Type::Bool, Type::Bool) | (Type::Int, Type::Int) | (Type::Str, Type::Str) => vec![],
            (Type::Uninterpreted(a), Type::Uninterpreted(b)) if a == b => vec![],
            (Type::Set(a), Type::Set(b)) | (Type::Seq(a), Type::Seq(b)) => paired([&**a], [&**b]),
            (Type::Function(a, b), Type::Function(c, d)) => paired([&**a, b], [&**c, d]),
            (Type::Tuple(a), Type::Tuple(b)) if a.len() == b.len() => paired(&**a, &**b),
            (Type::Operator(a, b), Type::Operator(c, d)) if a.len() == c.len() => {
                paired(a.iter().chain([&**b]), c.iter().chain([&**d]))
            }
            (Type::Record(a), Type::Record(b)) | (Type::Variant(a), Type::Variant(b)) => {
                self.align_rows(a, b)?
            }
            _ => return Err(Clash::Different),
        };
        (pairs.iter()).try_for_each(|(a, b)| self.unify_within(a, b, walk, depth + 1))
    }

    /// Gives each row the fields that only the other has, and pairs up those of both.
    fn align_rows(&mut self, one: &Row, other: &Row) -> Result<Vec<(Type, Type)>, Clash> {
        let (one, mut other) = (self.whole_row(one)?, self.whole_row(other)?);
        let mut shared = Vec::new();
        let mut only_in_one = BTreeMap::new();
        for (name, field) in one.fields {
            match other.fields.remove(&name) {
                Some(counterpart) => shared.push((field, counterpart)),
                None => _ = only_in_one.insert(name, field),
            }
        }
        let rest = match (one.rest, other.rest) {
            (a, b) if a == b && only_in_one.is_empty() && other.fields.is_empty() => a,
            (a, b) if a == b => return Err(Clash::Different),
            (Some(a), Some(b)) if only_in_one.is_empty() && other.fields.is_empty() => {
                Some(a.min(b))
            }
            (Some(_), Some(b)) if only_in_one.is_empty() => Some(b),
            (Some(a), Some(_)) if other.fields.is_empty() => Some(a),
            (Some(_), Some(_)) => Some(self.variable()),
            _ => None,
        };
        for (variable, fields) in [(one.rest, other.fields), (other.rest, only_in_one)] {
            match variable {
                _ if variable == rest && fields.is_empty() => {}
                Some(variable) => {
                    self.bind(variable, &Type::Record(Row { fields, rest }.into()))?
                }
                None => return Err(Clash::Different),
            }
        }
        Ok(shared)
    }

    fn bind(&mut self, variable: u32, ty: &Type) -> Result<(), Clash> {
        let Slot::Free(level) = self.slots[variable as usize] else {
            return Err(Clash::Different);
        };
        let resolved = self.resolve(ty)?;
        for inner in resolved.variables() {
            if inner == variable {
                return Err(Clash::Infinite);
            }
            if matches!(self.slots[inner as usize], Slot::Free(deeper) if deeper > level) {
                self.overwrite(inner, Slot::Free(level));
            }
        }
        self.overwrite(variable, Slot::Bound(ty.clone()));
        Ok(())
    }

    fn overwrite(&mut self, variable: u32, slot: Slot) {
        let old = std::mem::replace(&mut self.slots[variable as usize], slot);
        self.overwritten.push((variable, old));
    }
}

fn paired<'a>(
    one: impl IntoIterator<Item = &'a Type>,
    other: impl IntoIterator<Item = &'a Type>,
) -> Vec<(Type, Type)> {
    (one.into_iter().cloned())
        .zip(other.into_iter().cloned())
        .collect()
}
