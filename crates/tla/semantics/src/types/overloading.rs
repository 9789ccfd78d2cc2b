//! The forms that have several types: `<<a, b>>`, `f[x]`, `r.x` and `DOMAIN f`. Each waits until
//! one reading is left. As in Apalache, none is guessed, and none outlasts its definition.

use gainsay_base::{Diagnostic, Span};
use gainsay_tla_syntax::Name;

use super::inference::{Inference, Inferred, Stop};
use super::term::{function, set_of};
use super::{Row, Type};

pub(super) struct Overload {
    /// The tuple, sequence, record or function in question.
    pub subject: Type,
    pub usage: Usage,
    pub span: Span,
}

pub(super) enum Usage {
    Literal(Vec<(Type, Span)>),
    /// With the type of the result.
    Index(Key, Type),
    /// With the type of the members.
    Domain(Type),
}

/// Only a literal can select from a tuple or a record.
pub(super) enum Key {
    Position(i64),
    Field(Name),
    Computed(Type, Span),
}

impl Inference {
    pub(super) fn overload(&mut self, subject: &Type, usage: Usage, span: Span) -> Inferred<()> {
        let subject = subject.clone();
        let overload = Overload {
            subject,
            usage,
            span,
        };
        self.decide_or_wait(overload)
    }

    /// Decides all that can be decided by now.
    pub(super) fn decide_some(&mut self) -> Inferred<()> {
        while self.review() {
            self.frame.watched.clear();
            // Knowledge flows both inwards and outwards, so the rounds alternate in direction.
            for overload in std::mem::take(&mut self.frame.undecided).into_iter().rev() {
                self.decide_or_wait(overload)?;
            }
        }
        Ok(())
    }

    /// Whether anything that an undecided form waits for has changed since the last review.
    fn review(&mut self) -> bool {
        let last = std::mem::replace(&mut self.frame.reviewed, self.unifier.mark());
        let is_watched = |variable| self.frame.watched.contains(&variable);
        !self.frame.undecided.is_empty() && self.unifier.changed_since(last).any(is_watched)
    }

    fn decide_or_wait(&mut self, overload: Overload) -> Inferred<()> {
        if self.decide(&overload)? {
            return Ok(());
        }
        let mut clues = vec![&overload.subject];
        match &overload.usage {
            Usage::Literal(items) => clues.extend(items.iter().map(|item| &item.0)),
            Usage::Index(Key::Computed(key, _), _) | Usage::Domain(key) => clues.push(key),
            Usage::Index(..) => {}
        }
        for clue in clues {
            let variables = self.resolve(clue, overload.span)?.variables();
            self.frame.watched.extend(variables);
        }
        self.frame.undecided.push(overload);
        Ok(())
    }

    /// `remedy` says where an annotation would settle what remains open.
    pub(super) fn decide_all(&mut self, remedy: impl FnOnce() -> String) -> Inferred<()> {
        self.decide_some()?;
        let Some(first) = self.frame.undecided.iter().min_by_key(|each| each.span) else {
            return Ok(());
        };
        let readings = match first.usage {
            Usage::Literal(_) => "this is a tuple or a sequence",
            Usage::Index(Key::Position(_), _) => "this selects from a tuple, sequence or function",
            Usage::Index(Key::Field(_), _) => "this selects from a record or a function",
            Usage::Index(Key::Computed(..), _) => "this selects from a sequence or a function",
            Usage::Domain(_) => "this is the domain of a function, sequence, tuple or record",
        };
        let error = Diagnostic::error(first.span, format!("cannot tell whether {readings}"));
        Err(error.with_help(remedy()).into())
    }

    fn decide(&mut self, overload: &Overload) -> Inferred<bool> {
        if let Type::Variable(_) = self.unifier.head(&overload.subject) {
            let Some(only) = self.only_reading(&overload.usage) else {
                return Ok(false);
            };
            self.expect(&overload.subject, &only, overload.span)?;
        }
        let (subject, span) = (self.unifier.head(&overload.subject), overload.span);
        match &overload.usage {
            Usage::Literal(items) => self.literal(&subject, items, span)?,
            Usage::Index(key, result) => {
                let selected = self.select(&subject, key, span)?;
                self.expect(result, &selected, span)?;
            }
            Usage::Domain(member) => {
                let key = match &subject {
                    Type::Function(key, _) => Type::clone(key),
                    Type::Seq(_) | Type::Tuple(_) => Type::Int,
                    Type::Record(_) => Type::Str,
                    _ => return Err(self.misuse(&subject, "has no domain", span)),
                };
                self.expect(&set_of(member.clone()), &set_of(key), span)?;
            }
        }
        Ok(true)
    }

    /// The type of an unknown subject, if its use leaves no choice.
    fn only_reading(&mut self, usage: &Usage) -> Option<Type> {
        match usage {
            Usage::Literal(items) => {
                let mark = self.unifier.mark();
                let mut neighbours = items.windows(2);
                let are_alike =
                    neighbours.all(|pair| self.unifier.unify(&pair[0].0, &pair[1].0).is_ok());
                self.unifier.undo(mark);
                (!are_alike).then(|| Type::Tuple(items.iter().map(|item| item.0.clone()).collect()))
            }
            Usage::Index(Key::Computed(key, _), result) => match self.unifier.head(key) {
                Type::Variable(_) | Type::Int => None,
                key => Some(function(key, result.clone())),
            },
            Usage::Index(..) => None,
            Usage::Domain(member) => match self.unifier.head(member) {
                Type::Variable(_) | Type::Int | Type::Str => None,
                key => Some(function(key, self.unifier.fresh())),
            },
        }
    }

    fn literal(&mut self, subject: &Type, items: &[(Type, Span)], span: Span) -> Inferred<()> {
        for (position, (item, place)) in items.iter().enumerate() {
            let expected = match subject {
                Type::Seq(expected) => expected,
                Type::Tuple(expected) if expected.len() == items.len() => &expected[position],
                _ => {
                    let found = Type::Tuple(items.iter().map(|item| item.0.clone()).collect());
                    return self.expect(subject, &found, span);
                }
            };
            self.expect(expected, item, *place)?;
        }
        Ok(())
    }

    fn select(&mut self, subject: &Type, key: &Key, span: Span) -> Inferred<Type> {
        let (found, place) = match key {
            Key::Position(_) => (&Type::Int, span),
            Key::Field(_) => (&Type::Str, span),
            Key::Computed(found, place) => (found, *place),
        };
        let complaint = match (subject, key) {
            (Type::Function(expected, value), _) => {
                self.expect(expected, found, place)?;
                return Ok(Type::clone(value));
            }
            (Type::Seq(item), Key::Position(_) | Key::Computed(..)) => {
                self.expect(&Type::Int, found, place)?;
                return Ok(Type::clone(item));
            }
            (Type::Tuple(items), Key::Position(position)) => {
                if (1..=items.len() as i64).contains(position) {
                    return Ok(items[*position as usize - 1].clone());
                }
                format!("has no item {position}")
            }
            (Type::Record(row), Key::Field(name)) => match self.field(subject, row, *name) {
                Some(field) => return Ok(field),
                None => format!("has no field `{name}`"),
            },
            (_, Key::Field(_)) => "has no fields".to_owned(),
            (Type::Tuple(_), _) => "takes only a literal number as an index".to_owned(),
            (Type::Record(_), _) => "takes only a literal string as an index".to_owned(),
            _ => "cannot be applied to an argument".to_owned(),
        };
        Err(self.misuse(subject, &complaint, span))
    }

    fn field(&mut self, record: &Type, row: &Row, name: Name) -> Option<Type> {
        if let Some(field) = row.fields.get(&name) {
            return Some(field.clone());
        }
        let field = self.unifier.fresh();
        let wanted = Type::Record(self.open_row(name, &field).into());
        self.unifier.unify(record, &wanted).ok()?;
        Some(field)
    }

    /// A row of this field and any others.
    pub(super) fn open_row(&mut self, name: Name, field: &Type) -> Row {
        Row {
            fields: [(name, field.clone())].into(),
            rest: Some(self.unifier.variable()),
        }
    }

    fn misuse(&self, subject: &Type, complaint: &str, span: Span) -> Stop {
        match self.resolve(subject, span) {
            Ok(subject) => {
                let message = format!("a value of type `{}` {complaint}", subject.canonical());
                Diagnostic::error(span, message).into()
            }
            Err(stop) => stop,
        }
    }
}
