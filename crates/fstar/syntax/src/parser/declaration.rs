//! Declarations, and recovery after one that cannot be read.

use gainsay_base::Diagnostic;

use super::{Parsed, Parser};
use crate::lexer::TokenKind;
use crate::*;

#[rustfmt::skip]
const QUALIFIERS: &[&str] = &[
    "abstract", "assume", "inline", "inline_for_extraction", "irreducible", "logic", "new", "noeq",
    "noextract", "opaque", "private", "reflectable", "reifiable", "total", "unfold", "unfoldable",
    "unopteq",
];

#[rustfmt::skip]
const OPENERS: &[&str] = &[
    "class", "effect", "exception", "friend", "include", "instance", "layered_effect", "let",
    "module", "new_effect", "open", "sub_effect", "type", "val", "%splice", "[@", "[@@",
];

impl Parser {
    pub(super) fn module(&mut self) -> Module {
        let mut module = Module::default();
        while self.peek().kind != TokenKind::End {
            let (first, start) = (self.position, self.peek().span);
            let qualifiers = self.qualifiers().unwrap_or_default();
            let kind = match self.nested(|parser| parser.whole_declaration(&mut module, qualifiers))
            {
                Ok(kind) => kind,
                Err(problem) => {
                    self.position = first;
                    Some(DeclarationKind::Unreadable(
                        self.skip_declaration(),
                        problem,
                    ))
                }
            };
            let measures = std::mem::take(&mut self.measures);
            if let Some(kind) = kind.filter(|_| !qualifiers.expects_failure) {
                module.declarations.push(Declaration {
                    kind,
                    span: self.since(start),
                    qualifiers,
                    measures,
                });
            }
        }
        module
    }

    fn at_pragma(&self) -> bool {
        self.mark().len() > 1 && self.mark().starts_with('#')
    }

    pub(super) fn at_pulse_function(&self) -> bool {
        let word = |distance| self.ahead(distance).text.as_str();
        let qualified = matches!(word(0), "ghost" | "atomic" | "unobservable") && word(1) == "fn";
        self.peek().indentation == Some(0) && (word(0) == "fn" || qualified)
    }

    pub(super) fn at_declaration(&self) -> bool {
        matches!(self.peek().kind, TokenKind::End | TokenKind::Block)
            || OPENERS.contains(&self.mark())
            || QUALIFIERS.contains(&self.mark())
            || self.at_pragma()
            || self.at_pulse_function()
    }

    /// Moves to the next declaration that is indented no further than this one, and returns the
    /// name that this one seems to declare.
    fn skip_declaration(&mut self) -> Option<Name> {
        let margin = self.peek().indentation.unwrap_or(0);
        while self.at_declaration() && self.mark().starts_with('[') && self.skip_group().is_ok() {}
        while QUALIFIERS.contains(&self.mark()) {
            self.advance();
        }
        let declares = self.at_declaration();
        if self.at_pulse_function() && self.peek().text != "fn" {
            self.advance();
        }
        self.advance();
        self.eat("rec");
        let named = matches!(self.peek().kind, TokenKind::Lower | TokenKind::Upper);
        let name = (declares && named).then_some(self.peek().text);
        while !(self.at_declaration() && self.peek().indentation.is_some_and(|at| at <= margin)) {
            self.advance();
        }
        name
    }

    fn whole_declaration(
        &mut self,
        module: &mut Module,
        qualifiers: Qualifiers,
    ) -> Parsed<Option<DeclarationKind>> {
        let kind = self.declaration(module, qualifiers)?;
        self.eat(";;");
        // Stray text at the margin is a fault of its own, and not of the declaration above it.
        if self.at_declaration() || self.peek().indentation == Some(0) {
            Ok(kind)
        } else {
            self.expected("the end of the declaration")
        }
    }

    fn qualifiers(&mut self) -> Parsed<Qualifiers> {
        let first = self.position;
        self.skip_attributes()?;
        while QUALIFIERS.contains(&self.mark()) {
            self.advance();
            self.skip_attributes()?;
        }
        let words = &self.tokens[first..=self.position];
        let says = |wanted: &[&str]| {
            words
                .iter()
                .any(|word| wanted.contains(&word.text.as_str()))
        };
        Ok(Qualifiers {
            assumed: says(&["assume"]),
            abstracted: says(&["abstract"]),
            private: says(&["private"]),
            without_equality: says(&["noeq"]),
            class: says(&["class", "tcclass"]),
            instance: says(&["instance", "tcinstance"]),
            expects_failure: says(&["expect_failure", "expect_lax_failure"]),
            preprocessed: says(&["preprocess_with"]),
        })
    }

    fn declaration(
        &mut self,
        module: &mut Module,
        qualifiers: Qualifiers,
    ) -> Parsed<Option<DeclarationKind>> {
        if self.at_pragma() {
            self.advance();
            if let TokenKind::Literal(_) = self.peek().kind {
                self.advance();
            }
            return Ok(None);
        }
        if self.peek().kind == TokenKind::Block {
            let block = self.advance();
            let words = block.split(|c: char| !c.is_alphanumeric() && c != '_');
            let mut words = words.skip_while(|word| *word != "fn").skip(1);
            let name = words.find(|word| !word.is_empty() && *word != "rec");
            return Ok(name.map(|name| DeclarationKind::Pulse(name.into())));
        }
        if self.peek().text == "fn" || self.at_pulse_function() {
            return Ok(self.skip_declaration().map(DeclarationKind::Pulse));
        }
        if self.mark() == "instance" && self.mark_ahead(1) == "val" {
            self.advance();
        }
        match self.mark() {
            "module" | "open" | "include" | "friend" => self.module_directive(module),
            "val" => self.signature().map(Some),
            "let" | "instance" => self.top_level_let().map(Some),
            "type" | "class" => self.types().map(Some),
            "%splice" => self.splice(),
            "effect" | "new_effect" | "layered_effect" => {
                Ok(self.skip_declaration().map(DeclarationKind::Effect))
            }
            "sub_effect" | "exception" => {
                self.skip_declaration();
                Ok(None)
            }
            _ if qualifiers.assumed => {
                let name = self.identifier(TokenKind::Upper)?;
                self.expect(":")?;
                Ok(Some(DeclarationKind::Axiom(name, self.statement()?)))
            }
            _ => self.expected("a declaration"),
        }
    }

    fn module_directive(&mut self, module: &mut Module) -> Parsed<Option<DeclarationKind>> {
        let keyword = self.advance();
        let name = self.module_name()?;
        let listed = self
            .eat("{")
            .then(|| self.separated(",", "}", Self::import));
        let listed = listed.transpose()?;
        Ok(match keyword.as_str() {
            "open" if let Some(listed) = listed => Some(DeclarationKind::OpenOnly(name, listed)),
            "open" => Some(DeclarationKind::Open(name)),
            "include" => Some(DeclarationKind::Include(name)),
            "module" if self.eat("=") => Some(DeclarationKind::Alias(name, self.module_name()?)),
            "module" => {
                module.name = Some(name);
                None
            }
            _ => Some(DeclarationKind::Friend(name)),
        })
    }

    fn import(&mut self) -> Parsed<(Name, Name)> {
        let name = |parser: &mut Self| match parser.operator_name() {
            Some(name) => Ok(name),
            None => Ok::<_, Diagnostic>(parser.path()?.name),
        };
        let original = name(self)?;
        if self.peek().text != "as" {
            return Ok((original, original));
        }
        self.advance();
        Ok((name(self)?, original))
    }

    pub(super) fn value_name(&mut self) -> Parsed<Name> {
        match self.operator_name() {
            Some(name) => Ok(name),
            None => self.identifier(TokenKind::Lower),
        }
    }

    fn signature(&mut self) -> Parsed<DeclarationKind> {
        self.advance();
        let name_span = self.peek().span;
        let name = self.value_name()?;
        let parameters = self.parameters(false)?;
        self.expect(":")?;
        let mut signature = self.statement()?;
        for parameter in parameters.into_iter().rev() {
            let span = parameter.pattern.span.to(signature.span);
            signature = Expr {
                kind: ExprKind::Arrow(parameter.into(), signature.into()),
                span,
            };
        }
        Ok(DeclarationKind::Val {
            name,
            name_span,
            signature,
        })
    }

    fn top_level_let(&mut self) -> Parsed<DeclarationKind> {
        self.advance();
        Ok(DeclarationKind::Let(self.bindings()?))
    }

    /// Whether a `let` defines a name, and does not take a value apart.
    pub(super) fn at_binding(&mut self) -> bool {
        let start = self.position;
        let named = self.eat("rec") || self.value_name().is_ok();
        let found = named && !matches!(self.mark(), "," | "::");
        self.position = start;
        found
    }

    pub(super) fn bindings(&mut self) -> Parsed<Bindings> {
        let recursive = self.eat("rec");
        let mut bindings = vec![self.binding()?];
        while self.eat("and") {
            self.deepen()?;
            bindings.push(self.binding()?);
        }
        Ok(Bindings {
            recursive,
            bindings,
        })
    }

    fn binding(&mut self) -> Parsed<Binding> {
        self.skip_attributes()?;
        let span = self.peek().span;
        let anonymous = self.mark() == "_" || (self.mark() == "(" && self.mark_ahead(1) == ")");
        let name = match anonymous {
            true => self.skip_group().map(|()| "_".into())?,
            false => self.value_name()?,
        };
        let parameters = self.parameters(false)?;
        let result = self.eat(":").then(|| self.annotation()).transpose()?;
        self.expect("=")?;
        let body = self.with_equals_ending(false, Self::term)?;
        Ok(Binding {
            name,
            span,
            parameters,
            result,
            body,
        })
    }

    /// Any splice but `make_pre_post` runs a tactic, and declares nothing that can be known.
    fn splice(&mut self) -> Parsed<Option<DeclarationKind>> {
        self.advance();
        self.skip_group()?;
        let start = self.position;
        self.skip_group()?;
        let end = std::mem::replace(&mut self.position, start + 1);
        let ours = self
            .path()
            .is_ok_and(|tactic| tactic.name == "make_pre_post");
        let mut target = None;
        if ours {
            self.eat("(");
            self.expect("`%")?;
            target = Some(DeclarationKind::MakePrePost(self.path()?));
        }
        self.position = end;
        Ok(target)
    }
}
