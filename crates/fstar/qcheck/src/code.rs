//! Terms as OCaml. Types and proofs are erased, and propositions become booleans.

use gainsay_base::Integer;
use gainsay_fstar_semantics::primitive::Primitive;
use gainsay_fstar_semantics::term::*;

use crate::types::beyond;
use crate::{Translated, Writer};

pub(crate) fn integer(number: &Integer) -> String {
    match number.to_i32() {
        Some(0..) => format!("(z {number})"),
        Some(_) => format!("(z ({number}))"),
        None => format!("(Z.of_string \"{number}\")"),
    }
}

pub(crate) fn string(text: &str) -> String {
    let escaped = |byte: u8| match byte {
        b' '..=b'~' if byte != b'"' && byte != b'\\' => char::from(byte).to_string(),
        _ => format!("\\{byte:03}"),
    };
    format!("\"{}\"", text.bytes().map(escaped).collect::<String>())
}

pub(crate) fn literal(literal: &Literal) -> String {
    match literal {
        Literal::Unit => "()".into(),
        Literal::Bool(truth) => truth.to_string(),
        Literal::Int(number) => integer(number),
        Literal::Char(character) => u32::from(*character).to_string(),
        Literal::String(text) => string(text),
    }
}

pub(crate) fn indented(text: &str) -> String {
    text.replace('\n', "\n  ")
}

/// A term's text, which is always atomic, without its outermost parentheses.
pub(crate) fn bare(text: &str) -> &str {
    let inner = text
        .strip_prefix('(')
        .and_then(|text| text.strip_suffix(')'));
    inner.filter(|inner| !inner.is_empty()).unwrap_or(text)
}

pub(crate) fn call(function: &str, arguments: &[String]) -> String {
    if arguments.is_empty() {
        function.into()
    } else {
        format!("({function} {})", arguments.join(" "))
    }
}

/// The body of a recursive function, which spends from the budget of the input at hand.
pub(crate) fn counted(body: &str) -> String {
    format!("(Runtime.step ();\n{})", bare(body))
}

impl Writer<'_> {
    /// The result is atomic: a name, or enclosed as a whole.
    pub(crate) fn term(&mut self, term: &Term) -> Translated {
        match term.kind() {
            Kind::Variable(variable) => self
                .variables
                .get(variable)
                .cloned()
                .map_or_else(|| beyond(term, "a type used as a value"), Ok),
            Kind::Literal(value) => Ok(literal(value)),
            Kind::Global(_) | Kind::Apply(..) => self.application(term),
            Kind::If(condition, yes, no) => {
                let (condition, yes, no) = (self.term(condition)?, self.term(yes)?, self.term(no)?);
                let gap = if yes.len() + no.len() > 50 { "\n" } else { " " };
                Ok(format!(
                    "(if {} then {}{gap}else {})",
                    bare(&condition),
                    indented(&yes),
                    indented(&no)
                ))
            }
            Kind::Quantified(kind, binder, body) => self.quantified(*kind, binder, body, term),
            Kind::Refine(binder, formula)
                if self.program.is_primitive_type(&binder.ty, Primitive::Unit) =>
            {
                self.term(formula)
            }
            Kind::Lambda(..) | Kind::Let(..) | Kind::LetRec(..) | Kind::Match(..) => {
                self.scoped(|this| this.binding_form(term))
            }
            Kind::Unknown | Kind::Meta(_) => {
                beyond(term, "an implicit argument that was not inferred")
            }
            Kind::Sort(_) | Kind::Refine(..) | Kind::Arrow(..) => {
                beyond(term, "a type used as a value")
            }
        }
    }

    fn recursive_function(&mut self, function: &Term) -> Translated {
        match function.kind() {
            Kind::Lambda(binder, body) if self.is_erased(binder) => self.recursive_function(body),
            Kind::Lambda(binder, body) => self.scoped(|this| {
                let name = this.bind(&binder.variable, &binder.variable.name());
                let body = this.recursive_function(body)?;
                Ok(format!("(fun {name} -> {})", indented(bare(&body))))
            }),
            _ => Ok(counted(&self.term(function)?)),
        }
    }

    fn binding_form(&mut self, term: &Term) -> Translated {
        match term.kind() {
            Kind::Lambda(binder, body) if self.is_erased(binder) => self.term(body),
            Kind::Lambda(binder, body) => {
                let name = self.bind(&binder.variable, &binder.variable.name());
                Ok(format!(
                    "(fun {name} -> {})",
                    indented(bare(&self.term(body)?))
                ))
            }
            Kind::Let(variable, _, body) if !body.mentions(variable) => self.term(body),
            Kind::Let(variable, value, body) => {
                let value = self.term(value)?;
                let name = self.bind(variable, &variable.name());
                Ok(format!(
                    "(let {name} = {} in\n{})",
                    indented(bare(&value)),
                    bare(&self.term(body)?)
                ))
            }
            Kind::LetRec(members, body) => {
                let names: Vec<String> = members
                    .iter()
                    .map(|member| self.bind(&member.0, &member.0.name()))
                    .collect();
                let row = |(name, member): (&String, &(Variable, Term))| {
                    Ok(format!(
                        "{name} = {}",
                        indented(&self.recursive_function(&member.1)?)
                    ))
                };
                let rows = names
                    .iter()
                    .zip(members)
                    .map(row)
                    .collect::<Translated<Vec<_>>>()?;
                Ok(format!(
                    "(let rec {} in\n{})",
                    rows.join("\nand "),
                    bare(&self.term(body)?)
                ))
            }
            Kind::Match(scrutinee, arms) => {
                let mut text = format!("(match {} with", bare(&self.term(scrutinee)?));
                for arm in arms {
                    text += &self.arm(arm)?;
                }
                Ok(text + ")")
            }
            _ => self.term(term),
        }
    }
}
