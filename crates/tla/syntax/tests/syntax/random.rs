//! Random trees over every form and every operator symbol, and their way through text and back.

use gainsay_base::{Random, Span};
use gainsay_tla_syntax::{
    Accessor, Binder, Bound, Definition, Expr, ExprKind, Fixity, Form, Name, Notation, Op,
    Parameter, Pattern, Printer, SYMBOLS, Symbol, Update,
};

use crate::outline::{self, Chains};

pub fn tree(index: u64) -> Expr {
    let mut trees = Trees(Random::new(1, index));
    let depth = 1 + trees.0.below(4);
    trees.expression(depth)
}

struct Trees(Random);

impl Trees {
    fn name(&mut self) -> Name {
        Name::from(self.0.pick(&["a", "b", "_c", "1st", "o"]).unwrap())
    }

    fn some<T>(&mut self, least: usize, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..least + self.0.below(2)).map(|_| item(self)).collect()
    }

    fn leaf(&mut self) -> Expr {
        Expr::new(match self.0.below(8) {
            0 => ExprKind::Int(self.0.within(-2..=2).into()),
            1 => ExprKind::Bool(self.0.chance(0.5)),
            2 => ExprKind::Str("\"\\\n\t*)".into()),
            3 => ExprKind::At,
            _ => ExprKind::Call(self.name(), Vec::new()),
        })
    }

    fn expression(&mut self, depth: usize) -> Expr {
        let Some(depth) = depth.checked_sub(1).filter(|_| self.0.chance(0.9)) else {
            return self.leaf();
        };
        let child = |trees: &mut Self| trees.expression(depth);
        let field = |trees: &mut Self| (trees.name(), child(trees));
        Expr::new(match self.0.below(20) {
            0..=9 => return self.operation(depth),
            10..=12 => return self.bracketed(depth),
            13 | 14 => self.binding(depth),
            15 if self.0.chance(0.5) => ExprKind::Record(self.some(1, field)),
            15 => ExprKind::RecordSet(self.some(1, field)),
            16 if self.0.chance(0.5) => ExprKind::Field(Box::new(child(self)), self.name()),
            16 => ExprKind::Except(Box::new(child(self)), self.some(1, |t| t.update(depth))),
            17 => ExprKind::Case(
                self.some(1, |trees| (child(trees), child(trees))),
                self.0.chance(0.5).then(|| Box::new(child(self))),
            ),
            18 => ExprKind::Let(self.some(1, |t| t.definition(depth)), Box::new(child(self))),
            _ => ExprKind::Call(self.name(), self.some(1, |trees| trees.argument(depth))),
        })
    }

    /// Half of the symbols are those with a built-in meaning, which meet most often in practice.
    fn operation(&mut self, depth: usize) -> Expr {
        let built_in = self.0.pick(Op::ALL).and_then(|op| Symbol::of(*op));
        let symbol = built_in.unwrap_or_else(|| self.0.pick(SYMBOLS).unwrap());
        let count = match symbol.fixity {
            Fixity::Chain => 2 + self.0.below(2),
            _ => symbol.arity(),
        };
        let operands: Vec<Expr> = (0..count).map(|_| self.expression(depth)).collect();
        Expr::call(symbol.name().into(), operands)
    }

    fn bracketed(&mut self, depth: usize) -> Expr {
        let any = self.0.below(3);
        let forms = [
            (Op::If, 3),
            (Op::SetOf, any),
            (Op::TupleOf, any),
            (Op::Index, 2),
            (Op::FunctionSet, 2),
            (Op::Stutter, 2),
            (Op::NoStutter, 2),
            (Op::WeakFairness, 2),
            (Op::And, 1),
            (Op::In, 2),
        ];
        let (op, count) = *self.0.pick(&forms).unwrap();
        let operands: Vec<Expr> = (0..count).map(|_| self.expression(depth)).collect();
        Expr::apply(op, operands)
    }

    fn bound(&mut self, depth: usize) -> Bound {
        Bound {
            pattern: match self.0.chance(0.8) {
                true => Pattern::Name(self.name()),
                false => Pattern::Tuple(self.some(1, Self::name)),
            },
            set: Some(self.expression(depth)),
            span: Span::NONE,
        }
    }

    fn binding(&mut self, depth: usize) -> ExprKind {
        use Binder::{Choose, Exists, Filter, Forall, Function, Map};
        let binder = *self
            .0
            .pick(&[Forall, Exists, Choose, Filter, Map, Function])
            .unwrap();
        let bounds = match binder {
            Choose | Filter => vec![self.bound(depth)],
            _ => self.some(1, |trees| trees.bound(depth)),
        };
        ExprKind::Bind(binder, bounds, Box::new(self.expression(depth)))
    }

    fn update(&mut self, depth: usize) -> Update {
        let path = self.some(1, |trees| match trees.0.chance(0.5) {
            true => Accessor::Field(trees.name()),
            false => Accessor::Index(trees.expression(depth)),
        });
        let value = self.expression(depth);
        Update { path, value }
    }

    fn parameter(&mut self, arity: usize) -> Parameter {
        let name = self.name();
        Parameter { name, arity }
    }

    fn argument(&mut self, depth: usize) -> Expr {
        match self.0.below(6) {
            0 => Expr::name(Name::from(self.0.pick(&["*", "+", "-.", "/"]).unwrap())),
            1 => {
                let parameters = self.some(1, |trees| trees.parameter(0));
                Expr::new(ExprKind::Lambda(
                    parameters,
                    Box::new(self.expression(depth)),
                ))
            }
            _ => self.expression(depth),
        }
    }

    fn definition(&mut self, depth: usize) -> Definition {
        let (mut parameters, mut body) = (Vec::new(), self.expression(depth));
        let mut form = Form::Operator;
        if self.0.chance(0.2) {
            // SANY cannot find the start of a definition whose heading holds a `LET` or `]_`.
            let bounds = self.some(1, |trees| trees.bound(0));
            body = Expr::new(ExprKind::Bind(Binder::Function, bounds, Box::new(body)));
            form = Form::Function;
        } else {
            let arity = self.0.below(3);
            parameters = self.some(0, |trees| trees.parameter(arity));
        }
        Definition {
            name: self.name(),
            parameters,
            body,
            form,
            annotation: None,
            span: Span::NONE,
        }
    }
}

#[test]
fn a_printed_tree_is_read_back_as_itself() {
    for tree in (0..10_000).map(tree) {
        let text = tree.to_string();
        let read = crate::expression(&text).unwrap_or_else(|error| panic!("{text}\n{error}"));
        let outline = |expr| outline::of_expression(expr, Chains::AsWritten);
        assert_eq!(outline(read), outline(tree), "{text}");
    }
}

/// Each index has its own choice of the other notations.
pub fn in_some_notation(index: u64, unicode: bool) -> String {
    let notation = Notation {
        bullets: index & 1 == 0,
        synonyms: index & 2 == 0,
        parentheses: index & 4 == 0,
        unicode: unicode && index & 8 == 0,
    };
    let mut text = String::new();
    Printer {
        notation,
        ..Printer::default()
    }
    .expression(&tree(index), &mut text);
    text
}

#[test]
fn a_tree_is_read_back_as_itself_in_any_notation() {
    for index in 0..10_000 {
        let text = in_some_notation(index, true);
        let read = crate::expression(&text).unwrap_or_else(|error| panic!("{text}\n{error}"));
        let outline = |expr| outline::of_expression(expr, Chains::AsWritten);
        assert_eq!(outline(read), outline(tree(index)), "{text}");
    }
}

#[test]
fn a_text_with_a_piece_cut_out_is_read_or_refused_with_its_place() {
    for index in 0..3_000 {
        let mut random = Random::new(2, index);
        let mut text = tree(index).to_string();
        let start = random.below(text.len());
        text.replace_range(start..text.len().min(start + 1 + random.below(4)), "");
        if let Err(error) = crate::expression(&text) {
            assert!(error.contains("input:1:"), "{text}\n{error}");
        }
    }
}
