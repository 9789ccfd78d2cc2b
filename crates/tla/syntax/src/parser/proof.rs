//! Checks the syntax of proofs and of `ASSUME ... PROVE`, and keeps nothing of them.

use gainsay_base::Diagnostic;

use super::{Parse, Parser};
use crate::lexer::Kind;
use crate::{Expr, Op, Visibility};

/// What stands between a step's `<` and `>`.
#[derive(Clone, Copy, PartialEq)]
enum Level {
    Number(u64),
    /// `<*>`
    Current,
    /// `<+>`
    Deeper,
}

impl Parser<'_> {
    /// What a theorem or a step asserts; the result is absent for `ASSUME ... PROVE`.
    pub(super) fn claim(&mut self) -> Parse<Option<Expr>> {
        if !self.at_sequent(0) {
            return self.expression().map(Some);
        }
        self.bump();
        self.nested(|parser| parser.list(Self::hypothesis))?;
        self.expect(Kind::Prove)?;
        self.expression()?;
        Ok(None)
    }

    fn at_sequent(&self, distance: usize) -> bool {
        matches!(self.ahead(distance), Kind::Assume | Kind::BoxAssume)
    }

    fn hypothesis(&mut self) -> Parse<()> {
        if self.ahead(1) == Kind::LabelMark && self.at_sequent(2) {
            self.identifier()?;
            self.bump();
        }
        let is_new = self.eat(Kind::New);
        if self.eat(Kind::Variable) {
            self.identifier()?;
        } else if self.eat(Kind::Level) {
            self.declaration()?;
        } else if self.eat(Kind::Constant) || is_new {
            if self.declaration()?.arity == 0 && self.eat_symbol(Op::In.name()) {
                self.expression()?;
            }
        } else {
            self.claim()?;
        }
        Ok(())
    }

    /// `BY`, `USE` or `HIDE`, with the facts and definitions that it names.
    pub(super) fn facts(&mut self) -> Parse<()> {
        let may_restrict = !self.at(Kind::Hide);
        self.bump();
        if may_restrict {
            self.eat(Kind::Only);
        }
        let names_step = self.in_proof && self.at(Kind::StepName);
        let names_fact = self.starts_expression(0) && !self.starts_definition(0);
        if names_step || names_fact || self.at(Kind::Module) {
            self.list(Self::fact)?;
        }
        if self.eat(Kind::Def) {
            self.list(Self::fact)?;
        }
        Ok(())
    }

    fn fact(&mut self) -> Parse<()> {
        match self.eat(Kind::Module) {
            true => self.identifier().map(drop),
            false => self.argument().map(drop),
        }
    }

    fn step_level(&self) -> Option<Level> {
        if !matches!(self.peek(), Kind::StepName | Kind::StepStart) {
            return None;
        }
        let (level, _) = self.lexeme()[1..].split_once('>')?;
        Some(match level {
            "*" => Level::Current,
            "+" => Level::Deeper,
            digits => Level::Number(digits.parse().unwrap_or(u64::MAX)),
        })
    }

    /// Whether a proof starts here, for a step of level `outer` or else for a theorem.
    fn at_proof(&self, outer: Option<u64>) -> bool {
        match (self.step_level(), outer) {
            (None, _) => matches!(self.peek(), Kind::Proof | Kind::By | Kind::TerminalProof),
            (Some(_), None) | (Some(Level::Deeper), _) => true,
            (Some(Level::Current), Some(_)) => false,
            (Some(Level::Number(level)), Some(outer)) => level > outer,
        }
    }

    pub(super) fn optional_proof(&mut self, outer: Option<u64>) -> Parse<()> {
        if !self.at_proof(outer) {
            return Ok(());
        }
        self.eat(Kind::Proof);
        match self.peek() {
            Kind::By => self.facts(),
            Kind::TerminalProof => self.expect(Kind::TerminalProof).map(drop),
            _ => {
                self.in_proof = true;
                self.nested(|parser| parser.steps(outer))?;
                self.in_proof = outer.is_some();
                Ok(())
            }
        }
    }

    /// The steps of one level, up to their `QED` and its proof.
    fn steps(&mut self, outer: Option<u64>) -> Parse<()> {
        let least = outer.map_or(0, |outer| outer.saturating_add(1));
        let level = match self.step_level() {
            Some(Level::Number(level)) if level >= least => level,
            Some(Level::Current | Level::Deeper) => least,
            _ => return Err(self.unexpected(&format!("a step of level {least} or more"))),
        };
        loop {
            self.bump();
            if self.eat(Kind::Qed) {
                return self.optional_proof(Some(level));
            }
            self.step(level)?;
            let next = self.step_level();
            if next != Some(Level::Current) && next != Some(Level::Number(level)) {
                let error = self.unexpected(&format!("a step of level {level}"));
                return Err(error.with_help("each level of a proof ends with a QED step"));
            }
        }
    }

    fn step(&mut self, level: u64) -> Parse<()> {
        if self.step_without_proof()? {
            if self.at_proof(Some(level)) {
                let message = "the step before this proof takes none";
                return Err(Diagnostic::error(self.span(), message));
            }
            return Ok(());
        }
        if self.eat(Kind::Pick) {
            self.bounds_or_names()?;
            self.expect(Kind::Colon)?;
            self.expression()?;
        } else if self.eat(Kind::Case) {
            self.expression()?;
        } else {
            self.eat(Kind::Suffices);
            self.claim()?;
        }
        self.optional_proof(Some(level))
    }

    /// Reads a step of a kind that has no proof, if one comes next.
    fn step_without_proof(&mut self) -> Parse<bool> {
        if self.at(Kind::Use) || self.at(Kind::Hide) {
            self.facts()?;
        } else if self.at(Kind::Instance) {
            self.instance()?;
        } else if self.eat(Kind::Define) || self.starts_definition(0) {
            self.definition(Visibility::Exported)?;
            while self.starts_definition(0) {
                self.definition(Visibility::Exported)?;
            }
        } else if self.eat(Kind::Have) {
            self.expression()?;
        } else if self.eat(Kind::Take) {
            self.bounds_or_names()?;
        } else if self.eat(Kind::Witness) {
            self.list(Self::expression)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }
}
