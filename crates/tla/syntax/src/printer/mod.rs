//! Prints a tree as TLA+ that SANY reads back as the same tree.
//!
//! The exception is a function definition `f[x \in S] == e` whose `S` holds a `LET` or an `[A]_v`:
//! SANY may refuse it however it is written.

mod definition;
mod expression;
mod grouping;
mod notation;

use std::fmt;

pub use notation::Notation;
use rustc_hash::FxHashMap;

use crate::{Definition, Expr, Name};

#[derive(Clone, Copy, Debug, Default)]
pub struct Printer<'a> {
    /// Whether a definition's `@type` is printed before it.
    pub annotations: bool,
    /// What to print in place of a name, wherever it is defined, bound or used. A flattened name
    /// such as `I!Op` needs an entry for its definition to be TLA+.
    pub renames: Option<&'a FxHashMap<Name, Name>>,
    pub notation: Notation,
}

impl Printer<'_> {
    pub fn expression(&self, expr: &Expr, out: &mut String) {
        self.writer(out).expression(expr);
    }

    /// A line for each definition, after one that declares the recursive ones.
    pub fn definitions<'d>(
        &self,
        definitions: impl IntoIterator<Item = &'d Definition, IntoIter: Clone>,
        out: &mut String,
    ) {
        self.writer(out).definitions(definitions.into_iter(), "\n");
    }

    fn writer<'w>(&'w self, out: &'w mut String) -> Writer<'w> {
        Writer { style: *self, out }
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        Printer::default().expression(self, &mut text);
        f.write_str(&text)
    }
}

struct Writer<'a> {
    style: Printer<'a>,
    out: &'a mut String,
}

impl Writer<'_> {
    fn text(&mut self, text: &str) {
        self.out.push_str(text);
    }

    fn renamed(&self, name: Name) -> Name {
        let renamed = self.style.renames.and_then(|renames| renames.get(&name));
        renamed.copied().unwrap_or(name)
    }

    fn name(&mut self, name: Name) {
        self.text(&self.renamed(name));
    }

    fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        separator: &str,
        mut write: impl FnMut(&mut Self, T),
    ) {
        for (position, item) in items.into_iter().enumerate() {
            if position > 0 {
                self.text(separator);
            }
            write(self, item);
        }
    }

    /// `(a, b)`, or nothing if there are no items.
    fn parenthesised<T>(&mut self, items: &[T], write: impl FnMut(&mut Self, &T)) {
        if !items.is_empty() {
            self.text("(");
            self.separated(items, ", ", write);
            self.text(")");
        }
    }
}
