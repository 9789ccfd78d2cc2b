//! Prints each form of expression.

use std::fmt::Write;

use gainsay_base::Integer;

use super::Writer;
use super::grouping::Shape;
use crate::{
    Accessor, Binder, Bound, Expr, ExprKind, Fixity, Name, Op, Parsed, Pattern, Selector,
    SelectorKind, Symbol, Update,
};

impl Writer<'_> {
    pub(super) fn expression(&mut self, expr: &Expr) {
        if let Some((symbol, operands)) = self.operation(expr) {
            return self.symbolic(symbol, operands);
        }
        match &expr.kind {
            ExprKind::Bool(true) => self.text("TRUE"),
            ExprKind::Bool(false) => self.text("FALSE"),
            ExprKind::Int(number) => self.integer(number),
            ExprKind::Decimal(digits) => self.text(digits),
            ExprKind::Str(text) => self.string(text),
            ExprKind::Call(name, arguments) => self.call(*name, arguments),
            ExprKind::Apply(op, operands) => self.built_in(*op, operands),
            ExprKind::Bind(binder, bounds, body) => self.binding(*binder, bounds, body),
            ExprKind::Record(fields) => self.fields(fields, " |-> "),
            ExprKind::RecordSet(fields) => self.fields(fields, " : "),
            ExprKind::Field(record, field) => {
                self.closed(record);
                self.text(".");
                self.text(field);
            }
            ExprKind::Except(function, updates) => {
                self.text("[");
                self.bracketed(function);
                self.text(" EXCEPT ");
                self.separated(updates, ", ", Self::update);
                self.text("]");
            }
            ExprKind::At => self.text("@"),
            ExprKind::Case(arms, other) => self.case(arms, other.as_deref()),
            ExprKind::Let(definitions, body) if definitions.is_empty() => self.expression(body),
            ExprKind::Let(definitions, body) => {
                self.text("LET ");
                self.definitions(definitions.iter(), " ");
                self.after("IN ", body);
            }
            ExprKind::Lambda(parameters, body) => {
                self.text("LAMBDA ");
                self.separated(parameters, ", ", Self::parameter);
                self.after(" : ", body);
            }
            ExprKind::Parsed(parsed) => self.parsed(parsed),
        }
    }

    pub(super) fn after(&mut self, text: &str, expr: &Expr) {
        self.punctuation(text);
        self.expression(expr);
    }

    fn grouped_if(&mut self, needed: bool, expr: &Expr) {
        if !needed {
            return self.expression(expr);
        }
        self.after("(", expr);
        self.text(")");
    }

    fn closed(&mut self, expr: &Expr) {
        self.grouped_if(!matches!(self.shape(expr), Shape::Closed), expr);
    }

    /// An expression that must leave what follows it alone.
    fn delimited(&mut self, expr: &Expr) {
        self.grouped_if(matches!(self.shape(expr), Shape::Open), expr);
    }

    /// An expression directly within `{ }` or `[ ]`.
    fn bracketed(&mut self, expr: &Expr) {
        self.grouped_if(self.resembles_bound(expr), expr);
    }

    fn integer(&mut self, number: &Integer) {
        if number.to_i32() == Some(i32::MIN) {
            // TLC reads the digits before the sign, and 2^31 is too large for it.
            return self.text("-2147483647 - 1");
        }
        // Writing to a string cannot fail.
        let _ = match number.to_i32().filter(|_| self.style.notation.synonyms) {
            Some(small @ 4..8) => write!(self.out, r"\b{small:b}"),
            Some(small @ 8..32) => write!(self.out, r"\o{small:o}"),
            Some(small @ 32..) => write!(self.out, r"\h{small:x}"),
            _ => write!(self.out, "{number}"),
        };
    }

    fn string(&mut self, text: &str) {
        self.text("\"");
        for character in text.chars() {
            match character {
                '"' => self.text("\\\""),
                '\\' => self.text("\\\\"),
                '\n' => self.text("\\n"),
                '\r' => self.text("\\r"),
                '\t' => self.text("\\t"),
                '\u{c}' => self.text("\\f"),
                _ => self.out.push(character),
            }
        }
        self.text("\"");
    }

    fn call(&mut self, name: Name, arguments: &[Expr]) {
        let name = self.renamed(name);
        // Beside a parenthesis, a bare `*` would open a comment and `+` would be `(+)`.
        let is_word = name.ends_with(|last: char| last.is_alphanumeric() || last == '_');
        let padding = if is_word { "" } else { " " };
        self.text(padding);
        self.text(&name);
        self.text(padding);
        self.parenthesised(arguments, Self::expression);
    }

    fn symbolic(&mut self, symbol: &Symbol, operands: &[Expr]) {
        if self.is_bulleted(symbol) {
            return self.bullets(symbol, operands);
        }
        let spelling = self.spelling(symbol);
        for (position, operand) in operands.iter().enumerate() {
            if symbol.fixity == Fixity::Prefix {
                self.text(spelling);
                if spelling.ends_with(char::is_alphabetic) {
                    self.text(" ");
                }
            } else if position > 0 {
                self.text(" ");
                self.text(spelling);
                self.text(" ");
            }
            let shape = self.shape(operand);
            let is_wanted = self.style.notation.parentheses && !matches!(shape, Shape::Closed);
            self.grouped_if(is_wanted || !shape.fits_under(symbol, position), operand);
        }
        if symbol.fixity == Fixity::Postfix {
            self.text(spelling);
        }
    }

    fn built_in(&mut self, op: Op, operands: &[Expr]) {
        match (op, operands) {
            (Op::And, []) => self.text("TRUE"),
            (Op::Or, []) => self.text("FALSE"),
            (Op::And | Op::Or, [only]) => {
                self.text("(");
                self.text(op.name());
                self.after(" ", only);
                self.text(")");
            }
            (Op::If, [condition, then, otherwise]) => {
                self.after("IF ", condition);
                self.after(" THEN ", then);
                self.after(" ELSE ", otherwise);
            }
            (Op::SetOf, _) => {
                self.text("{");
                self.separated(operands, ", ", Self::bracketed);
                self.text("}");
            }
            (Op::TupleOf, _) => {
                self.punctuation("<<");
                self.separated(operands, ", ", Self::expression);
                self.punctuation(">>");
            }
            (Op::Index, [function, index]) => {
                self.closed(function);
                self.index(index);
            }
            (Op::FunctionSet, [domain, range]) => {
                self.text("[");
                self.bracketed(domain);
                self.after(" -> ", range);
                self.text("]");
            }
            (Op::Stutter, [action, subscript]) => {
                self.text("[");
                self.bracketed(action);
                self.subscript("]_", subscript);
            }
            (Op::NoStutter, [action, subscript]) => {
                self.after("<<", action);
                self.subscript(">>_", subscript);
            }
            (Op::WeakFairness | Op::StrongFairness, [subscript, action]) => {
                self.subscript(op.name(), subscript);
                self.grouped_if(true, action);
            }
            _ => {
                self.text(op.name());
                self.parenthesised(operands, Self::expression);
            }
        }
    }

    fn index(&mut self, index: &Expr) {
        self.text("[");
        self.bracketed(index);
        self.text("]");
    }

    fn subscript(&mut self, opening: &str, subscript: &Expr) {
        let bare = match &subscript.kind {
            ExprKind::Call(_, arguments) => arguments.is_empty(),
            kind => matches!(kind, ExprKind::Apply(Op::TupleOf, _)),
        };
        self.text(opening);
        self.grouped_if(!bare, subscript);
    }

    fn binding(&mut self, binder: Binder, bounds: &[Bound], body: &Expr) {
        let (opening, middle, closing) = match binder {
            Binder::Forall => (r"\A ", " : ", ""),
            Binder::Exists => (r"\E ", " : ", ""),
            Binder::TemporalForall => (r"\AA ", " : ", ""),
            Binder::TemporalExists => (r"\EE ", " : ", ""),
            Binder::Choose => ("CHOOSE ", " : ", ""),
            Binder::Filter => ("{", " : ", "}"),
            Binder::Function => ("[", " |-> ", "]"),
            Binder::Map => return self.map(bounds, body),
        };
        self.punctuation(opening);
        self.bounds(bounds);
        self.after(middle, body);
        self.text(closing);
    }

    fn map(&mut self, bounds: &[Bound], body: &Expr) {
        self.text("{");
        match self.shape(body) {
            Shape::Open => self.delimited(body),
            _ => self.bracketed(body),
        }
        self.text(" : ");
        self.bounds(bounds);
        self.text("}");
    }

    pub(super) fn bounds(&mut self, bounds: &[Bound]) {
        self.separated(bounds, ", ", |writer, bound| {
            match &bound.pattern {
                Pattern::Name(name) => writer.name(*name),
                Pattern::Tuple(names) => {
                    writer.text("<<");
                    writer.separated(names.iter().copied(), ", ", Self::name);
                    writer.text(">>");
                }
            }
            if let Some(set) = &bound.set {
                writer.punctuation(r" \in ");
                writer.delimited(set);
            }
        });
    }

    fn fields(&mut self, fields: &[(Name, Expr)], arrow: &str) {
        self.text("[");
        self.separated(fields, ", ", |writer, (field, value)| {
            writer.text(field);
            writer.after(arrow, value);
        });
        self.text("]");
    }

    fn update(&mut self, update: &Update) {
        self.text("!");
        for accessor in &update.path {
            match accessor {
                Accessor::Index(index) => self.index(index),
                Accessor::Field(field) => {
                    self.text(".");
                    self.text(field);
                }
            }
        }
        self.after(" = ", &update.value);
    }

    fn case(&mut self, arms: &[(Expr, Expr)], other: Option<&Expr>) {
        self.text("CASE ");
        self.separated(arms, " [] ", |writer, (guard, result)| {
            writer.delimited(guard);
            writer.punctuation(" -> ");
            writer.delimited(result);
        });
        if let Some(other) = other {
            self.after(" [] OTHER -> ", other);
        }
    }

    fn parsed(&mut self, parsed: &Parsed) {
        match parsed {
            Parsed::Label(label, names, body) => {
                self.text(label);
                self.parenthesised(names, |writer, name| writer.name(*name));
                self.after(" :: ", body);
            }
            Parsed::Path(selectors) => self.separated(selectors, "!", Self::selector),
            Parsed::Let(units, body) => {
                self.text("LET ");
                self.separated(units, " ", Self::local_unit);
                self.after(" IN ", body);
            }
        }
    }

    fn selector(&mut self, selector: &Selector) {
        match selector.kind {
            SelectorKind::Name(name) => self.call(name, &selector.arguments),
            SelectorKind::Operand(position) => self.text(&position.to_string()),
            SelectorKind::LastOperand => self.text(">> "),
            SelectorKind::Body => self.parenthesised(&selector.arguments, Self::expression),
            SelectorKind::OpenBody => self.text("@"),
            SelectorKind::Whole => self.text(": "),
        }
    }
}
