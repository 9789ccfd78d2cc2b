//! The limits on a tree's depth and size, within which every later pass may recurse.

use gainsay_base::Diagnostic;

use super::{Parsed, Parser};

const DEEPEST: usize = 2000;
const MOST_ITEMS: usize = 20_000;
/// A list becomes nested constructors, whose levels take less stack than most.
const ITEMS_PER_LEVEL: usize = 16;
/// Beyond as many as the file has.
const MOST_COPIED_TOKENS: usize = 100_000;

impl Parser {
    /// Reads a subtree one level down.
    pub(super) fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let (depth, bottom) = (self.depth, std::mem::take(&mut self.bottom));
        let result = self.deepen().and_then(|()| rule(self));
        (self.depth, self.bottom) = (depth, self.bottom.max(bottom));
        result
    }

    /// Puts what follows one level down, until the enclosing [`Parser::nested`] ends.
    pub(super) fn deepen(&mut self) -> Parsed<()> {
        self.depth += 1;
        self.reach(self.depth)
    }

    /// Puts what the enclosing [`Parser::nested`] has read one level down, as a left operand.
    pub(super) fn sink(&mut self) -> Parsed<()> {
        self.reach(self.bottom + 1)
    }

    /// Counts the items that were just read.
    pub(super) fn count_items(&mut self, count: usize) -> Parsed<()> {
        if count > MOST_ITEMS {
            return self.refuse(format!("this has more than {MOST_ITEMS} items"));
        }
        self.reach(self.bottom + count / ITEMS_PER_LEVEL)
    }

    /// How many tokens have gone into the tree, copies included.
    pub(super) fn weight(&self) -> usize {
        self.position + self.copied
    }

    /// Counts the tokens of a type that is written once and stands for several.
    pub(super) fn count_copies(&mut self, tokens: usize) -> Parsed<()> {
        if self.copied + tokens > self.tokens.len() + MOST_COPIED_TOKENS {
            return self.refuse("this type is too large to give to so many names".into());
        }
        self.copied += tokens;
        Ok(())
    }

    fn reach(&mut self, depth: usize) -> Parsed<()> {
        self.bottom = self.bottom.max(depth);
        if depth > DEEPEST {
            return self.refuse(format!("this is nested more than {DEEPEST} levels deep"));
        }
        Ok(())
    }

    fn refuse(&self, message: String) -> Parsed<()> {
        Err(Diagnostic::error(self.peek().span, message))
    }
}
