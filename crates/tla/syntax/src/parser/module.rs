//! A module and its units.

use std::mem;

use super::{Parse, Parser};
use crate::lexer::Kind;
use crate::{Module, Statement, Unit, Visibility};

impl Parser<'_> {
    pub(super) fn module(&mut self) -> Parse<Module> {
        let outer_aliases = mem::take(&mut self.type_aliases);
        self.bump();
        let (name, span) = self.word()?;
        self.expect(Kind::Separator)?;
        let extends = match self.eat(Kind::Extends) {
            true => self.list(Self::word)?,
            false => Vec::new(),
        };
        let mut units = Vec::new();
        while !self.eat(Kind::ModuleEnd) {
            units.extend(self.unit()?);
        }
        Ok(Module {
            name,
            span,
            extends,
            units,
            type_aliases: mem::replace(&mut self.type_aliases, outer_aliases),
        })
    }

    fn unit(&mut self) -> Parse<Option<Unit>> {
        let unit = match self.peek() {
            Kind::Separator => {
                self.bump();
                return Ok(None);
            }
            Kind::Use | Kind::Hide if self.ahead(1) != Kind::Only => {
                self.facts()?;
                return Ok(None);
            }
            Kind::Constant => {
                self.bump();
                Unit::Constants(self.list(Self::declaration)?)
            }
            Kind::Variable => {
                self.bump();
                Unit::Variables(self.list(Self::variable)?)
            }
            Kind::Recursive => self.recursive()?,
            Kind::Local => self.local()?,
            Kind::Instance => Unit::Instance(Visibility::Exported, self.instance()?),
            Kind::Identifier | Kind::Symbol(_) => self.definition(Visibility::Exported)?,
            Kind::Assume | Kind::Assumption => Unit::Assumption(self.assumption()?),
            Kind::Theorem => Unit::Theorem(self.theorem()?),
            Kind::ModuleStart => Unit::Module(self.nested(Self::module)?),
            Kind::End => return Err(self.unexpected("`====` to end the module")),
            Kind::Extends => {
                let help = "a module has one EXTENDS, directly after its first line";
                return Err(self.unexpected("a definition").with_help(help));
            }
            _ => return Err(self.unexpected("a definition, a declaration or `====`")),
        };
        Ok(Some(unit))
    }

    fn local(&mut self) -> Parse<Unit> {
        let annotation = self.annotation();
        self.bump();
        if self.at(Kind::Instance) {
            return Ok(Unit::Instance(Visibility::Local, self.instance()?));
        }
        let mut unit = self.definition(Visibility::Local)?;
        if let Unit::Definition(_, definition) = &mut unit {
            definition.annotation = definition.annotation.take().or(annotation);
        }
        Ok(unit)
    }

    fn assumption(&mut self) -> Parse<Statement> {
        let mut statement = self.statement_heading()?;
        statement.body = Some(self.expression()?);
        Ok(statement)
    }

    fn theorem(&mut self) -> Parse<Statement> {
        let mut statement = self.statement_heading()?;
        statement.body = self.claim()?;
        self.optional_proof(None)?;
        Ok(statement)
    }

    /// The keyword, and `name ==` if it is there.
    fn statement_heading(&mut self) -> Parse<Statement> {
        self.bump();
        let mut name = None;
        if self.ahead(1) == Kind::Defines {
            name = Some(self.identifier()?);
            self.bump();
        }
        Ok(Statement { name, body: None })
    }
}
