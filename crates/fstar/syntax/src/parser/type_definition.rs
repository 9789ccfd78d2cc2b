//! What follows `type` or `class`.

use super::expression::domain;
use super::{Parsed, Parser};
use crate::lexer::TokenKind;
use crate::*;

impl Parser {
    pub(super) fn types(&mut self) -> Parsed<DeclarationKind> {
        self.advance();
        let mut definitions = Vec::new();
        while definitions.is_empty() || self.eat("and") {
            let definition = self.nested(|parser| parser.type_definition(&mut definitions))?;
            definitions.push(definition);
        }
        Ok(DeclarationKind::Types(definitions))
    }

    /// The record of each `C { x:t }` in it joins `group`.
    fn type_definition(&mut self, group: &mut Vec<TypeDefinition>) -> Parsed<TypeDefinition> {
        self.skip_attributes()?;
        let span = self.peek().span;
        // It was no keyword in 2019, and Prims declared it.
        let name = match self.mark() {
            "decreases" => self.advance(),
            _ => self.path()?.name,
        };
        let before = self.weight();
        let parameters = self.parameters(false)?;
        let weight = self.weight() - before;
        let kind = self.eat(":").then(|| self.annotation()).transpose()?;
        let body = if !self.eat("=") {
            TypeBody::Abstract
        } else if self.eat("{") {
            TypeBody::Record(self.separated(";", "}", Self::field_declaration)?)
        } else if self.at_variants() {
            TypeBody::Variants(self.variants((&parameters, weight), group)?)
        } else {
            TypeBody::Synonym(self.term()?)
        };
        Ok(TypeDefinition {
            name,
            span,
            parameters,
            kind,
            body,
        })
    }

    fn at_variants(&self) -> bool {
        let constructor = self.peek().kind == TokenKind::Upper;
        self.mark() == "|"
            || (constructor && matches!(self.mark_ahead(1), "|" | ":" | "of"))
            || (self.at_declaration() && self.peek().indentation == Some(0))
    }

    fn field_declaration(&mut self) -> Parsed<(Name, Expr)> {
        self.deepen()?;
        let superclass = self.eat("{|");
        self.qualifier()?;
        let name = self.value_name()?;
        self.expect(":")?;
        let ty = self.statement()?;
        if superclass {
            self.expect("|}")?;
        }
        Ok((name, ty))
    }

    fn variants(
        &mut self,
        (parameters, weight): (&[Parameter], usize),
        group: &mut Vec<TypeDefinition>,
    ) -> Parsed<Vec<Variant>> {
        let mut variants = Vec::new();
        while self.eat("|") || (variants.is_empty() && self.peek().kind == TokenKind::Upper) {
            self.skip_attributes()?;
            let span = self.peek().span;
            let name = self.identifier(TokenKind::Upper)?;
            let shape = if self.eat(":") {
                VariantShape::Signature(self.statement()?)
            } else if self.eat("of") {
                VariantShape::Of(self.statement()?)
            } else if self.eat("{") {
                self.count_copies(weight)?;
                let record = TypeDefinition {
                    name: format!("{}_payload", name.to_lowercase()).into(),
                    span,
                    parameters: parameters.to_vec(),
                    kind: None,
                    body: TypeBody::Record(self.separated(";", "}", Self::field_declaration)?),
                };
                let ty = applied_to_parameters(&record);
                group.push(record);
                match self.eat(":") {
                    true => {
                        let payload = domain(ty, false);
                        let arrow = ExprKind::Arrow(payload.into(), self.statement()?.into());
                        VariantShape::Signature(self.node(span, arrow))
                    }
                    false => VariantShape::Of(ty),
                }
            } else {
                VariantShape::Constant
            };
            variants.push(Variant { name, span, shape });
        }
        Ok(variants)
    }
}

fn applied_to_parameters(definition: &TypeDefinition) -> Expr {
    let span = definition.span;
    let named = |name: Name| Expr {
        kind: ExprKind::Name(Path::plain(&name)),
        span,
    };
    let argument = |parameter: &Parameter| Argument {
        value: match parameter.pattern.kind {
            PatternKind::Variable(name) => named(name),
            _ => Expr {
                kind: ExprKind::Wildcard,
                span,
            },
        },
        implicit: parameter.implicit,
    };
    let arguments = definition.parameters.iter().map(argument).collect();
    Expr {
        kind: ExprKind::Apply(named(definition.name).into(), arguments),
        span,
    }
}
