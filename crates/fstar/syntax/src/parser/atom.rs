//! Terms that need no parentheses as arguments.

use super::{Parsed, Parser};
use crate::lexer::TokenKind;
use crate::*;

impl Parser {
    pub(super) fn at_argument(&self) -> bool {
        match self.peek().kind {
            TokenKind::Lower => {
                self.mark_ahead(1) != ":" && !self.at_pulse_function() && !self.at_scrutinee_name()
            }
            TokenKind::Keyword => matches!(self.mark(), "_" | "begin"),
            TokenKind::Symbol if self.mark() == "{" => !self.braces_refine,
            TokenKind::Symbol => matches!(
                self.mark(),
                "(" | "[" | "(|" | "%[" | "[|" | "!" | "`%" | "`#" | "`@"
            ),
            TokenKind::End | TokenKind::Block | TokenKind::Invalid(_) => false,
            _ => true,
        }
    }

    pub(super) fn atom(&mut self) -> Parsed<Expr> {
        let enclosed = |parser: &mut Self| parser.with_equals_ending(false, Self::selections);
        self.nested(|parser| parser.with_braces_refining(false, enclosed))
    }

    fn selections(&mut self) -> Parsed<Expr> {
        let start = self.peek().span;
        let kind = self.primary()?;
        let mut atom = self.node(start, kind);
        while self.touches(0) {
            let kind = match self.mark() {
                "." if self.touches(1) => {
                    self.advance();
                    ExprKind::Field(atom.into(), self.path()?)
                }
                ".[" => ExprKind::Infix(".[]".into(), atom.into(), self.enclosed("]")?),
                ".(" => ExprKind::Infix(".()".into(), atom.into(), self.enclosed(")")?),
                _ => break,
            };
            self.sink()?;
            atom = self.node(start, kind);
        }
        Ok(atom)
    }

    fn enclosed(&mut self, close: &str) -> Parsed<Box<Expr>> {
        self.advance();
        let inner = self.term()?;
        self.eat(";");
        self.expect(close)?;
        Ok(inner.into())
    }

    fn primary(&mut self) -> Parsed<ExprKind> {
        let kind = match self.peek().kind.clone() {
            _ if self.at_sequence() => return self.sequence(),
            TokenKind::Lower | TokenKind::Upper => return self.name(),
            TokenKind::Literal(literal) => ExprKind::Literal(literal),
            TokenKind::MachineInteger(value, module) => ExprKind::MachineInteger(value, module),
            TokenKind::Real => ExprKind::Unsupported("a real number"),
            _ if self.mark() == "_" => ExprKind::Wildcard,
            _ => return self.bracketed(),
        };
        self.advance();
        Ok(kind)
    }

    fn at_sequence(&self) -> bool {
        self.peek().text == "seq" && self.mark_ahead(1) == "!" && self.mark_ahead(2) == "["
    }

    /// `seq![a; b]`.
    fn sequence(&mut self) -> Parsed<ExprKind> {
        let start = self.peek().span;
        self.position += 2;
        let conversion = Path::within("FStar.Seq", "seq_of_list");
        let function = self.node(start, ExprKind::Name(conversion));
        let items = self.bracketed()?;
        let argument = Argument::explicit(self.node(start, items));
        Ok(ExprKind::Apply(function.into(), vec![argument]))
    }

    fn name(&mut self) -> Parsed<ExprKind> {
        let mut path = self.path()?;
        if !path.name.starts_with(char::is_uppercase) || !self.touches(0) {
            return Ok(ExprKind::Name(path));
        }
        if self.mark() == ".(" {
            self.tokens[self.position].text = "(".into();
            let start = self.peek().span;
            let inner = self.bracketed()?;
            return Ok(ExprKind::Open(
                path.to_string().into(),
                self.node(start, inner).into(),
            ));
        }
        if self.eat("?") {
            let field = match self.touches(0) && self.eat(".") {
                true => format!(".{}", self.identifier(TokenKind::Lower)?),
                false => String::new(),
            };
            path.name = format!("{}?{field}", path.name).into();
        }
        Ok(ExprKind::Name(path))
    }

    fn bracketed(&mut self) -> Parsed<ExprKind> {
        if let Some(name) = self.operator_name() {
            return Ok(ExprKind::Name(Path::plain(&name)));
        }
        Ok(match self.mark() {
            "(" if self.mark_ahead(1) == ")" => {
                self.position += 2;
                ExprKind::Literal(Literal::Unit)
            }
            "(" => ExprKind::Parenthesized(self.enclosed(")")?),
            "begin" => ExprKind::Parenthesized(self.enclosed("end")?),
            "[" => {
                self.advance();
                ExprKind::List(self.separated(";", "]", Self::statement)?)
            }
            "%[" => {
                self.advance();
                ExprKind::Lexicographic(self.separated(";", "]", Self::statement)?)
            }
            "(|" => {
                self.advance();
                let item = |parser: &mut Self| parser.operators(operator::Level::Assign);
                ExprKind::DependentTuple(self.separated(",", "|)", item)?)
            }
            "{" => self.record()?,
            "[|" => {
                self.skip_group()?;
                ExprKind::Unsupported("an array")
            }
            "!" => {
                self.advance();
                self.skip_group()?;
                ExprKind::Unsupported("a reference to the heap")
            }
            "`" | "`%" | "`#" | "`@" => {
                self.advance();
                self.atom()?;
                ExprKind::Unsupported("a quotation")
            }
            _ => return self.expected("an expression"),
        })
    }

    fn record(&mut self) -> Parsed<ExprKind> {
        self.advance();
        let start = self.position;
        let has_base = self.field_name().is_err() || !matches!(self.mark(), "=" | ";" | "}");
        self.position = start;
        let mut base = None;
        if has_base {
            base = Some(self.application()?.into());
            self.expect("with")?;
        }
        Ok(ExprKind::Record(
            base,
            self.separated(";", "}", Self::record_field)?,
        ))
    }

    fn field_name(&mut self) -> Parsed<Path> {
        match self.operator_name() {
            Some(name) => Ok(Path::plain(&name)),
            None => self.path(),
        }
    }

    fn record_field(&mut self) -> Parsed<(Path, Expr)> {
        let start = self.peek().span;
        let field = self.field_name()?;
        let value = match self.eat("=") {
            true => self.statement()?,
            false => self.node(start, ExprKind::Name(Path::plain(&field.name))),
        };
        Ok((field, value))
    }
}
