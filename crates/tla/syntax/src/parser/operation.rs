//! Prefix, infix and postfix operators, by ranges of precedence; labels and bulleted lists.

use gainsay_base::{Diagnostic, Span};

use super::{Parse, Parser};
use crate::lexer::Kind;
use crate::{Expr, ExprKind, Fixity, Name, Op, Parsed, Symbol};

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parse<Expr> {
        self.operation(None)
    }

    /// The operand of the operator on its left, if there is one.
    fn operation(&mut self, left: Option<&'static Symbol>) -> Parse<Expr> {
        self.nested(|parser| {
            let start = parser.span();
            let mut expr = parser.operand(left)?;
            while let Some(right) = parser.next_operator(left)? {
                let operands = parser.operands(expr, right)?;
                expr = parser.finish(start, ExprKind::Call(right.name().into(), operands));
                parser.grow()?;
                if right.fixity == Fixity::Postfix {
                    expr = parser.accessors(start, expr)?;
                }
            }
            Ok(expr)
        })
    }

    /// The operator that comes next, unless the one on the left takes the operand between them.
    fn next_operator(&self, left: Option<&Symbol>) -> Parse<Option<&'static Symbol>> {
        let right = match self.peek() {
            Kind::Symbol(right) if right.fixity != Fixity::Prefix => right,
            _ => return Ok(None),
        };
        match left {
            None => Ok(Some(right)),
            Some(left) if right.binds_tighter_than(left) => Ok(Some(right)),
            Some(left) if left.binds_tighter_than(right) => Ok(None),
            Some(left) if left == right && left.fixity != Fixity::Infix => Ok(None),
            // What a newer SANY refuses, such as `SUBSET S \ T`, keeps the meaning that it had.
            Some(left) if left.has_two_ranges() => Ok(None),
            Some(left) => Err(conflict(left, right, self.span())),
        }
    }

    fn take_operator(&mut self) {
        if let Kind::Symbol(symbol) = self.peek() {
            self.last_operator = Some(symbol);
        }
        self.bump();
    }

    fn operands(&mut self, first: Expr, symbol: &'static Symbol) -> Parse<Vec<Expr>> {
        self.take_operator();
        if symbol.fixity == Fixity::Postfix {
            return Ok(vec![first]);
        }
        let mut operands = vec![first, self.operation(Some(symbol))?];
        while symbol.fixity == Fixity::Chain && self.at(Kind::Symbol(symbol)) {
            self.take_operator();
            operands.push(self.operation(Some(symbol))?);
        }
        Ok(operands)
    }

    fn operand(&mut self, left: Option<&'static Symbol>) -> Parse<Expr> {
        let start = self.span();
        if let Some(prefix) = self.prefix_operator() {
            // Only unary minus is held to its precedence here: `a * -b` is an error.
            if let Some(left) = left
                && prefix.applied() == "-"
                && left.binds_tighter_than(prefix)
            {
                return Err(conflict(left, prefix, start));
            }
            self.take_operator();
            let operand = self.operation(Some(prefix))?;
            return Ok(self.finish(start, ExprKind::Call(prefix.name().into(), vec![operand])));
        }
        let is_name = self.at(Kind::Identifier);
        let primary = self.primary()?;
        if is_name && self.at(Kind::LabelMark) {
            return self.labelled(primary, left);
        }
        self.accessors(start, primary)
    }

    fn prefix_operator(&self) -> Option<&'static Symbol> {
        let Kind::Symbol(symbol) = self.peek() else {
            return None;
        };
        match symbol.name() {
            "-" => Symbol::of(Op::Negate),
            "-." => None,
            _ => Some(symbol).filter(|symbol| symbol.fixity == Fixity::Prefix),
        }
    }

    /// Any number of `[index]` and `.field`, which bind tighter than every operator.
    fn accessors(&mut self, start: Span, mut expr: Expr) -> Parse<Expr> {
        loop {
            let kind = match self.peek() {
                Kind::OpenBracket => {
                    let index = self.index()?;
                    self.last_operator = None;
                    ExprKind::Apply(Op::Index, vec![expr, index])
                }
                Kind::Dot => {
                    self.bump();
                    ExprKind::Field(Box::new(expr), self.word()?.0)
                }
                _ => return Ok(expr),
            };
            expr = self.finish(start, kind);
            self.grow()?;
        }
    }

    fn labelled(&mut self, label: Expr, left: Option<&Symbol>) -> Parse<Expr> {
        let Some((name, parameters)) = as_label(&label) else {
            let error = Diagnostic::error(label.span, "what stands before `::` is not a label");
            return Err(error.with_help("a label is a name, with the bound names as its arguments"));
        };
        self.bump();
        let body_start = self.span();
        let body = self.expression()?;
        // A parenthesised body starts after its parenthesis. SANY compares the operator on the
        // left with the last one of the body, not with its outermost.
        if let (Some(left), Some(last)) = (left, self.last_operator)
            && body.span.start == body_start.start
            && is_infix_or_postfix(&body)
            && !last.binds_tighter_than(left)
        {
            let message = "without this label the expression would be grouped differently";
            return Err(Diagnostic::error(label.span, message).with_help("add parentheses"));
        }
        let labelled = Parsed::Label(name, parameters, body);
        Ok(self.finish(label.span, ExprKind::Parsed(Box::new(labelled))))
    }

    /// The items whose bullets are the next token's symbol, in the next token's column.
    pub(super) fn bulleted_list(&mut self, op: Op) -> Parse<ExprKind> {
        let bullet = self.token(0);
        let outer = std::mem::replace(&mut self.fence, bullet.column);
        let mut items = Vec::new();
        while (self.token(0).kind, self.token(0).column) == (bullet.kind, bullet.column) {
            self.bump();
            items.push(self.expression()?);
        }
        self.fence = outer;
        Ok(ExprKind::Apply(op, items))
    }
}

fn is_infix_or_postfix(expr: &Expr) -> bool {
    let ExprKind::Call(name, _) = expr.kind else {
        return false;
    };
    name != Op::Product.name()
        && Symbol::named(name).is_some_and(|symbol| symbol.fixity != Fixity::Prefix)
}

fn as_label(expr: &Expr) -> Option<(Name, Vec<Name>)> {
    let ExprKind::Call(name, arguments) = &expr.kind else {
        return None;
    };
    let parameter = |argument: &Expr| match &argument.kind {
        ExprKind::Call(name, arguments) if arguments.is_empty() => Some(*name),
        _ => None,
    };
    let parameters: Option<_> = arguments.iter().map(parameter).collect();
    Some((*name, parameters?))
}

fn conflict(left: &Symbol, right: &Symbol, span: Span) -> Diagnostic {
    let message = match left == right {
        true => format!("`{}` is not associative", left.applied()),
        false => format!(
            "precedence conflict between `{}` and `{}`",
            left.applied(),
            right.applied()
        ),
    };
    Diagnostic::error(span, message).with_help("add parentheses to say which applies first")
}
