//! Definitions, declarations and instances, with the annotations before them.

use gainsay_base::{Diagnostic, Span};

use super::{Parse, Parser};
use crate::lexer::Kind;
use crate::{
    Annotation, Binder, Declaration, Definition, ExprKind, Fixity, Form, Instance, Name, Parameter,
    Substitution, Symbol, Unit, Visibility, annotation,
};

/// What stands before `==`.
struct Heading {
    name: Name,
    span: Span,
    parameters: Vec<Parameter>,
}

impl Parser<'_> {
    /// Whether a heading and `==` start at `distance`.
    pub(super) fn starts_definition(&self, distance: usize) -> bool {
        let ahead = |more| self.ahead(distance + more);
        let length = match (ahead(0), ahead(1)) {
            (Kind::Symbol(symbol), Kind::Identifier) if symbol.fixity == Fixity::Prefix => 2,
            (Kind::Identifier, Kind::Symbol(symbol)) if symbol.fixity == Fixity::Postfix => 2,
            (Kind::Identifier, Kind::Symbol(_)) if ahead(2) == Kind::Identifier => 3,
            (Kind::Identifier, Kind::OpenParenthesis | Kind::OpenBracket) => {
                self.after_brackets(distance + 1) - distance
            }
            (Kind::Identifier, _) => 1,
            _ => return false,
        };
        ahead(length) == Kind::Defines
    }

    /// The distance to what follows the bracket that opens at `distance`.
    fn after_brackets(&self, mut distance: usize) -> usize {
        let mut depth = 0;
        loop {
            match self.ahead(distance) {
                Kind::OpenParenthesis | Kind::OpenBracket => depth += 1,
                Kind::CloseParenthesis | Kind::CloseBracket | Kind::CloseBracketSubscript => {
                    depth -= 1;
                }
                Kind::End => return distance,
                _ => {}
            }
            distance += 1;
            if depth == 0 {
                return distance;
            }
        }
    }

    /// The `@type` in the comments before the next token. Aliases there go to the module.
    pub(super) fn annotation(&mut self) -> Option<Annotation> {
        let start = self.tokens[self.position.checked_sub(1)?].end;
        let span = Span::new(self.source, start as usize..self.token(0).start as usize);
        let comments = &self.text[span.range()];
        let aliases = annotation::find("@typeAlias", comments, span);
        self.type_aliases.extend(aliases);
        annotation::find("@type", comments, span).into_iter().next()
    }

    /// An operator, a function or a named instance.
    pub(super) fn definition(&mut self, visibility: Visibility) -> Parse<Unit> {
        let annotation = self.annotation();
        let may_be_instance =
            !matches!(self.ahead(1), Kind::Symbol(_)) && self.at(Kind::Identifier);
        let is_function = self.at(Kind::Identifier) && self.ahead(1) == Kind::OpenBracket;
        let heading = self.heading()?;
        let (form, body) = if is_function {
            let opening = self.bump();
            let bounds = self.nested(Self::bounds)?;
            self.close(opening, Kind::CloseBracket)?;
            self.expect(Kind::Defines)?;
            let kind = ExprKind::Bind(Binder::Function, bounds, Box::new(self.expression()?));
            (Form::Function, self.finish(heading.span, kind))
        } else {
            self.expect(Kind::Defines)?;
            if may_be_instance && self.at(Kind::Instance) {
                let instance = Instance {
                    name: Some((heading.name, heading.span)),
                    parameters: heading.parameters,
                    ..self.instance()?
                };
                return Ok(Unit::Instance(visibility, instance));
            }
            (Form::Operator, self.expression()?)
        };
        let definition = Definition {
            name: heading.name,
            parameters: heading.parameters,
            body,
            form,
            annotation,
            span: heading.span,
        };
        Ok(Unit::Definition(visibility, definition))
    }

    fn heading(&mut self) -> Parse<Heading> {
        if self.at(Kind::Identifier) && !matches!(self.ahead(1), Kind::Symbol(_)) {
            let (name, span) = self.identifier()?;
            let parameters = self.optional_list(|parser| {
                let Declaration { name, arity, .. } = parser.declaration()?;
                Ok(Parameter { name, arity })
            })?;
            return Ok(Heading {
                name,
                span,
                parameters,
            });
        }
        if !self.starts_definition(0) {
            return Err(self.no_heading());
        }
        self.symbolic_heading(|parser| {
            let name = parser.name()?;
            Ok(Parameter { name, arity: 0 })
        })
        .map(|(symbol, span, parameters)| Heading {
            name: symbol.name().into(),
            span,
            parameters,
        })
    }

    fn no_heading(&mut self) -> Diagnostic {
        if !self.eat(Kind::Identifier) {
            return self.unexpected("a definition");
        }
        let help = "a definition is `name == ...`; in an expression, an operator is missing here";
        self.unexpected("`==`").with_help(help)
    }

    /// `-. a`, `a + b` or `a ^+`, where `operand` reads the `a` and the `b`.
    fn symbolic_heading<T>(
        &mut self,
        operand: impl Fn(&mut Self) -> Parse<T>,
    ) -> Parse<(&'static Symbol, Span, Vec<T>)> {
        let mut operands = Vec::new();
        if !matches!(self.peek(), Kind::Symbol(_)) {
            operands.push(operand(self)?);
        }
        let symbol = match self.peek() {
            Kind::Symbol(symbol) if (symbol.fixity == Fixity::Prefix) == operands.is_empty() => {
                symbol
            }
            _ if operands.is_empty() => return Err(self.unexpected("a name")),
            _ => return Err(self.unexpected("an infix or postfix operator")),
        };
        let span = self.bump();
        if symbol.fixity != Fixity::Postfix {
            operands.push(operand(self)?);
        }
        Ok((symbol, span, operands))
    }

    /// `(a, b)`, or nothing.
    fn optional_list<T>(&mut self, item: impl FnMut(&mut Self) -> Parse<T>) -> Parse<Vec<T>> {
        if !self.at(Kind::OpenParenthesis) {
            return Ok(Vec::new());
        }
        let opening = self.bump();
        let items = self.list(item)?;
        self.close(opening, Kind::CloseParenthesis)?;
        Ok(items)
    }

    /// `c`, `F(_, _)`, `_ + _`, `-. _` or `_ ^+`.
    pub(super) fn declaration(&mut self) -> Parse<Declaration> {
        let annotation = self.annotation();
        let blank = |parser: &mut Self| parser.expect(Kind::Underscore);
        let (name, span, blanks) = match self.peek() {
            Kind::Underscore | Kind::Symbol(_) => {
                let (symbol, span, blanks) = self.symbolic_heading(blank)?;
                (symbol.name().into(), span, blanks)
            }
            _ => {
                let (name, span) = self.identifier()?;
                (name, span, self.optional_list(blank)?)
            }
        };
        Ok(Declaration {
            name,
            arity: blanks.len(),
            annotation,
            span,
        })
    }

    pub(super) fn variable(&mut self) -> Parse<Declaration> {
        let annotation = self.annotation();
        let (name, span) = self.identifier()?;
        Ok(Declaration {
            name,
            arity: 0,
            annotation,
            span,
        })
    }

    pub(super) fn recursive(&mut self) -> Parse<Unit> {
        self.bump();
        Ok(Unit::Recursive(self.list(Self::declaration)?))
    }

    pub(super) fn instance(&mut self) -> Parse<Instance> {
        self.bump();
        let (module, span) = self.word()?;
        let substitutions = match self.eat(Kind::With) {
            true => self.list(Self::substitution)?,
            false => Vec::new(),
        };
        Ok(Instance {
            name: None,
            parameters: Vec::new(),
            module,
            span,
            substitutions,
        })
    }

    fn substitution(&mut self) -> Parse<Substitution> {
        let (name, span) = match self.peek() {
            Kind::Symbol(symbol) => (symbol.name().into(), self.bump()),
            _ => self.identifier()?,
        };
        self.expect(Kind::Substitutes)?;
        let value = self.argument()?;
        Ok(Substitution { name, span, value })
    }
}
