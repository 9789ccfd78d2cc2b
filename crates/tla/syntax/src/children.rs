//! Visits the direct subexpressions of an expression, without allocating.

use crate::{Accessor, Expr, ExprKind, Parsed, Unit};

/// One body for the shared and the exclusive visitor, so that they cannot differ in order.
macro_rules! visit_children {
    ($expr:ident, $visit:ident $(, $mut:tt)?) => {
        match &$($mut)? $expr.kind {
            ExprKind::Bool(_)
            | ExprKind::Int(_)
            | ExprKind::Decimal(_)
            | ExprKind::Str(_)
            | ExprKind::At => {}
            ExprKind::Call(_, operands) | ExprKind::Apply(_, operands) => {
                for operand in operands {
                    $visit(operand);
                }
            }
            ExprKind::Bind(_, bounds, body) => {
                for bound in bounds {
                    if let Some(set) = &$($mut)? bound.set {
                        $visit(set);
                    }
                }
                $visit(body);
            }
            ExprKind::Record(fields) | ExprKind::RecordSet(fields) => {
                for (_, value) in fields {
                    $visit(value);
                }
            }
            ExprKind::Field(inner, _) | ExprKind::Lambda(_, inner) => $visit(inner),
            ExprKind::Except(function, updates) => {
                $visit(function);
                for update in updates {
                    for accessor in &$($mut)? update.path {
                        if let Accessor::Index(index) = accessor {
                            $visit(index);
                        }
                    }
                    $visit(&$($mut)? update.value);
                }
            }
            ExprKind::Case(arms, other) => {
                for (guard, result) in arms {
                    $visit(guard);
                    $visit(result);
                }
                if let Some(other) = other {
                    $visit(other);
                }
            }
            ExprKind::Let(definitions, body) => {
                for definition in definitions {
                    $visit(&$($mut)? definition.body);
                }
                $visit(body);
            }
            ExprKind::Parsed(parsed) => match &$($mut)? **parsed {
                Parsed::Label(_, _, body) => $visit(body),
                Parsed::Path(selectors) => {
                    for selector in selectors {
                        for argument in &$($mut)? selector.arguments {
                            $visit(argument);
                        }
                    }
                }
                Parsed::Let(units, body) => {
                    for unit in units {
                        match unit {
                            Unit::Definition(_, definition) => $visit(&$($mut)? definition.body),
                            Unit::Instance(_, instance) => {
                                for substitution in &$($mut)? instance.substitutions {
                                    $visit(&$($mut)? substitution.value);
                                }
                            }
                            _ => {}
                        }
                    }
                    $visit(body);
                }
            },
        }
    };
}

impl Expr {
    /// Visits the direct subexpressions: a binder's sets before its body, a `LET`'s definitions
    /// before its body, and all others from left to right.
    pub fn for_each_child<'a>(&'a self, mut visit: impl FnMut(&'a Expr)) {
        visit_children!(self, visit);
    }

    /// In the order of [`Expr::for_each_child`].
    pub fn for_each_child_mut<'a>(&'a mut self, mut visit: impl FnMut(&'a mut Expr)) {
        visit_children!(self, visit, mut);
    }

    /// Visits this expression and all within it, each before its children.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        self.for_each_child(|child| child.walk(visit));
    }
}
