//! Literals, names with their arguments, and paths such as `I(a)!Op!2`.

use gainsay_base::{Diagnostic, Integer};

use super::{Parse, Parser};
use crate::lexer::{self, Kind};
use crate::{Binder, Expr, ExprKind, Name, Op, Parameter, Parsed, Selector, SelectorKind};

impl Parser<'_> {
    pub(super) fn primary(&mut self) -> Parse<Expr> {
        let start = self.span();
        let kind = match self.peek() {
            Kind::OpenParenthesis => return self.parenthesised(),
            Kind::Number => self.number(),
            Kind::String => Ok(self.string()),
            Kind::At => {
                self.bump();
                Ok(ExprKind::At)
            }
            Kind::Identifier => self.path(),
            Kind::StepName if self.in_proof && !self.lexeme().starts_with("<+") => self.path(),
            Kind::Symbol(symbol) => match (symbol.name(), self.ahead(1)) {
                (r"/\", _) => self.bulleted_list(Op::And),
                (r"\/", _) => self.bulleted_list(Op::Or),
                (_, Kind::OpenParenthesis | Kind::Bang) => self.path(),
                _ => Err(self.unexpected("an expression")),
            },
            Kind::OpenBrace => self.braces(),
            Kind::OpenBracket => self.brackets(),
            Kind::OpenAngle => self.angles(),
            Kind::WeakFairness => self.fairness(Op::WeakFairness),
            Kind::StrongFairness => self.fairness(Op::StrongFairness),
            Kind::Forall => self.quantifier(Binder::Forall),
            Kind::Exists => self.quantifier(Binder::Exists),
            Kind::TemporalForall => self.quantifier(Binder::TemporalForall),
            Kind::TemporalExists => self.quantifier(Binder::TemporalExists),
            Kind::Choose => self.choose(),
            Kind::If => self.conditional(),
            Kind::Case => self.case(),
            Kind::Let => self.let_in(),
            _ => Err(self.unexpected("an expression")),
        }?;
        Ok(self.finish(start, kind))
    }

    pub(super) fn parenthesised(&mut self) -> Parse<Expr> {
        let opening = self.expect(Kind::OpenParenthesis)?;
        let inner = self.expression()?;
        self.close(opening, Kind::CloseParenthesis)?;
        Ok(inner)
    }

    fn number(&mut self) -> Parse<ExprKind> {
        let whole = self.lexeme();
        if (self.ahead(1), self.ahead(2)) == (Kind::Dot, Kind::Number) {
            self.position += 2;
            let decimal = format!("{whole}.{}", self.lexeme());
            self.bump();
            return Ok(ExprKind::Decimal(decimal.into()));
        }
        Ok(ExprKind::Int(self.integer()?))
    }

    fn integer(&mut self) -> Parse<Integer> {
        let lexeme = self.lexeme();
        let number = match lexer::base(lexeme) {
            Some(base) => Integer::parse(&lexeme[2..], base),
            None => Integer::parse(lexeme, 10),
        };
        let number = number.ok_or_else(|| self.unexpected("a number"))?;
        self.bump();
        Ok(number)
    }

    fn string(&mut self) -> ExprKind {
        let quoted = self.lexeme();
        let mut characters = quoted[1..quoted.len() - 1].chars();
        let mut text = String::new();
        while let Some(character) = characters.next() {
            match character {
                '\\' => text.extend(characters.next().and_then(lexer::unescape)),
                _ => text.push(character),
            }
        }
        self.bump();
        ExprKind::Str(text.into())
    }

    /// A name with its arguments, and any selectors after it.
    pub(super) fn path(&mut self) -> Parse<ExprKind> {
        let (mut selectors, mut last) = (Vec::new(), self.selector()?);
        while self.eat(Kind::Bang) {
            selectors.push(last);
            last = self.selector()?;
        }
        Ok(join_path(selectors, last))
    }

    fn selector(&mut self) -> Parse<Selector> {
        let start = self.span();
        let kind = self.selector_kind()?;
        let takes_arguments = matches!(kind, SelectorKind::Name(_) | SelectorKind::Body);
        let mut arguments = Vec::new();
        if takes_arguments && self.at(Kind::OpenParenthesis) {
            let opening = self.bump();
            arguments = self.list(Self::argument)?;
            self.close(opening, Kind::CloseParenthesis)?;
        }
        Ok(Selector {
            kind,
            arguments,
            span: self.since(start),
        })
    }

    fn selector_kind(&mut self) -> Parse<SelectorKind> {
        let kind = match self.peek() {
            Kind::Identifier => return Ok(SelectorKind::Name(self.name()?)),
            Kind::OpenParenthesis => return Ok(SelectorKind::Body),
            Kind::Number => {
                let position = self.integer()?.to_i64().and_then(|n| n.try_into().ok());
                return Ok(SelectorKind::Operand(position.unwrap_or(usize::MAX)));
            }
            Kind::Symbol(symbol) => SelectorKind::Name(symbol.name().into()),
            Kind::StepName => SelectorKind::Name(self.lexeme().into()),
            Kind::OpenAngle => SelectorKind::Operand(1),
            Kind::CloseAngle => SelectorKind::LastOperand,
            Kind::At => SelectorKind::OpenBody,
            Kind::Colon => SelectorKind::Whole,
            _ => return Err(self.unexpected("a name or a selector after `!`")),
        };
        self.bump();
        Ok(kind)
    }

    /// An expression, a `LAMBDA` or a bare operator symbol.
    pub(super) fn argument(&mut self) -> Parse<Expr> {
        let start = self.span();
        match self.peek() {
            Kind::Lambda => self.lambda(),
            Kind::Symbol(symbol) if self.at_bare_symbol() => {
                // SANY refuses only the ASCII spellings.
                if symbol.name() == Op::Product.name() && self.lexeme().is_ascii() {
                    let message = r"`\X` cannot be passed as an operator";
                    return Err(Diagnostic::error(start, message));
                }
                self.bump();
                Ok(self.finish(start, ExprKind::Call(symbol.name().into(), Vec::new())))
            }
            _ => self.expression(),
        }
    }

    /// Whether no operand follows the symbol that comes next.
    fn at_bare_symbol(&self) -> bool {
        let followed_by_operand = self.starts_expression(1) || self.ahead(1) == Kind::Bang;
        !followed_by_operand || self.starts_definition(1)
    }

    pub(super) fn starts_expression(&self, distance: usize) -> bool {
        matches!(
            self.ahead(distance),
            Kind::Identifier
                | Kind::Number
                | Kind::String
                | Kind::Symbol(_)
                | Kind::At
                | Kind::OpenParenthesis
                | Kind::OpenBrace
                | Kind::OpenBracket
                | Kind::OpenAngle
                | Kind::Forall
                | Kind::Exists
                | Kind::TemporalForall
                | Kind::TemporalExists
                | Kind::WeakFairness
                | Kind::StrongFairness
                | Kind::Choose
                | Kind::If
                | Kind::Case
                | Kind::Let
        )
    }

    fn lambda(&mut self) -> Parse<Expr> {
        let start = self.bump();
        let names = self.list(Self::name)?;
        self.expect(Kind::Colon)?;
        let body = Box::new(self.expression()?);
        let parameter = |name: Name| Parameter { name, arity: 0 };
        let parameters = names.into_iter().map(parameter).collect();
        Ok(self.finish(start, ExprKind::Lambda(parameters, body)))
    }
}

fn join_path(mut selectors: Vec<Selector>, last: Selector) -> ExprKind {
    match last.kind {
        SelectorKind::Name(name) if selectors.is_empty() => match name.as_str() {
            "TRUE" | "FALSE" if last.arguments.is_empty() => ExprKind::Bool(name == "TRUE"),
            _ => ExprKind::Call(name, last.arguments),
        },
        _ => {
            selectors.push(last);
            ExprKind::Parsed(Box::new(Parsed::Path(selectors)))
        }
    }
}
