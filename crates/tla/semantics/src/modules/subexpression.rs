//! Resolves references to subexpressions, such as `Op(a)!2!(x)` and `Op!label`, by following the
//! selectors through the definition as it is written.

use gainsay_base::{Diagnostic, Span};
use gainsay_tla_syntax::{Expr, ExprKind, Name, Parameter, Selector, SelectorKind};

use super::call::{Callee, counted, miscounted};
use super::inlining::Closure;
use super::parts::{
    Operand, bound_names, find_label, is_let, operand, operand_count, unlabelled, values,
};
use super::resolver::{Resolved, Resolver};
use super::scope::{Meaning, Scope, Target};

/// A reference while it is being followed.
struct Selection<'a> {
    rest: &'a [Selector],
    /// The scope of the reference, where its arguments belong.
    caller: Scope,
    caller_context: Vec<Parameter>,
    /// The names that were given no values, in a reference that is passed as an operator.
    open: Vec<Parameter>,
    span: Span,
}

impl<'a> Resolver<'a> {
    pub fn subexpression(
        &mut self,
        callee: Callee,
        arguments: &'a [Expr],
        rest: &'a [Selector],
        caller: Scope,
        open: &mut Vec<Parameter>,
    ) -> Resolved<ExprKind> {
        let mut selection = Selection {
            rest,
            caller,
            caller_context: self.context.clone(),
            open: Vec::new(),
            span: callee.span,
        };
        let selected = self.enter(callee, arguments, &mut selection)?;
        open.extend(selection.open);
        Ok(selected.kind)
    }

    /// Goes on in the body of a definition or a named statement.
    fn enter(
        &mut self,
        callee: Callee,
        arguments: &'a [Expr],
        selection: &mut Selection<'a>,
    ) -> Resolved<Expr> {
        if !arguments.is_empty() && arguments.len() != callee.meaning.arities.len() {
            return Err(miscounted(&callee, arguments.len()));
        }
        let (parameters, body, outer, context) = match callee.meaning.target {
            Target::Inlined(index) => {
                let Closure {
                    text,
                    scope,
                    context,
                } = self.inlined[index].clone();
                (&[][..], text, scope, context)
            }
            Target::Defined { flat, .. } if let Some(written) = self.written.get(&flat) => {
                let Closure {
                    text,
                    scope,
                    context,
                } = written;
                (&text.parameters[..], &text.body, *scope, context.clone())
            }
            _ => return Err(has_no_parts(&callee)),
        };
        self.revisit(&context, callee, |resolver| {
            let scope = resolver.give(parameters, arguments, outer, selection)?;
            resolver.select(body, scope, selection)
        })
    }

    /// A scope in which the parameters stand for the arguments, or are left open if there are none.
    fn give(
        &mut self,
        parameters: &[Parameter],
        arguments: &'a [Expr],
        outer: Scope,
        selection: &mut Selection<'a>,
    ) -> Resolved<Scope> {
        let (scope, span) = (self.scopes.open(Some(outer)), selection.span);
        let mut targets = Vec::new();
        if arguments.is_empty() {
            // Their LAMBDA will also enclose the definitions of every `LET` passed on the way here.
            let open = self.unused_parameters(parameters);
            targets.extend(open.iter().map(|open| Target::Declared(open.name)));
            selection.open.extend(open);
        } else if arguments.len() != parameters.len() {
            let message = format!("a selector here needs {}", counted(parameters.len()));
            return Err(Diagnostic::error(span, message));
        }
        for (parameter, text) in parameters.iter().zip(arguments) {
            let index = self.inlined.len();
            self.inlined.push(Closure {
                text,
                scope: selection.caller,
                context: selection.caller_context.clone(),
            });
            // Its errors show even if the selected part does not use it.
            self.expand_argument(index, parameter.arity)?;
            targets.push(Target::Argument(index));
        }
        for (parameter, target) in parameters.iter().zip(targets) {
            let meaning = Meaning::new(target, parameter.arity, span);
            self.scopes.insert(scope, parameter.name, meaning);
        }
        Ok(scope)
    }

    fn select(
        &mut self,
        expr: &'a Expr,
        scope: Scope,
        selection: &mut Selection<'a>,
    ) -> Resolved<Expr> {
        let [selector, rest @ ..] = selection.rest else {
            return self.expression(expr, scope);
        };
        self.deeper(selector.span, |resolver| {
            if let SelectorKind::Name(name) = selector.kind {
                return resolver.select_named(name, selector, expr, scope, selection);
            }
            selection.rest = rest;
            resolver.select_part(selector, unlabelled(expr), scope, selection)
        })
    }

    fn select_part(
        &mut self,
        selector: &'a Selector,
        expr: &'a Expr,
        scope: Scope,
        selection: &mut Selection<'a>,
    ) -> Resolved<Expr> {
        let missing = || Diagnostic::error(selector.span, "the expression has no such part");
        let position = match selector.kind {
            SelectorKind::Operand(position) => position,
            SelectorKind::LastOperand => operand_count(expr),
            SelectorKind::Body | SelectorKind::OpenBody => {
                let (names, body) = bound_names(expr).ok_or_else(missing)?;
                let scope = self.give(&names, &selector.arguments, scope, selection)?;
                return self.select(body, scope, selection);
            }
            SelectorKind::Whole | SelectorKind::Name(_) => {
                return self.select(expr, scope, selection);
            }
        };
        if is_let(expr) && position == 1 {
            return self.select_in_let(expr, scope, |resolver, body, scope| {
                resolver.select(body, scope, selection)
            });
        }
        match operand(expr, position, &mut selection.rest).ok_or_else(missing)? {
            Operand::Written(operand) => self.select(operand, scope, selection),
            _ if !selection.rest.is_empty() => Err(missing()),
            Operand::Field(name) => Ok(Expr {
                kind: ExprKind::Str(name.as_str().into()),
                span: expr.span,
            }),
            Operand::Chain(op, operands) => Ok(Expr {
                kind: ExprKind::Apply(op, self.all(operands, scope)?),
                span: expr.span,
            }),
        }
    }

    fn select_in_let(
        &mut self,
        expr: &'a Expr,
        scope: Scope,
        select: impl FnOnce(&mut Self, &'a Expr, Scope) -> Resolved<Expr>,
    ) -> Resolved<Expr> {
        let (kind, span) = (self.let_in(expr, scope, select)?, expr.span);
        Ok(Expr { kind, span })
    }

    /// A label within `expr`, or a definition of the `LET` that it is.
    fn select_named(
        &mut self,
        name: Name,
        selector: &'a Selector,
        expr: &'a Expr,
        scope: Scope,
        selection: &mut Selection<'a>,
    ) -> Resolved<Expr> {
        selection.rest = &selection.rest[1..];
        let mut lets = Vec::new();
        if let Some((names, body)) = find_label(name, expr, &mut lets) {
            let scope = self.give(&values(names), &selector.arguments, scope, selection)?;
            return self.select_under(&lets, body, scope, selection);
        }
        let missing = || {
            let message = format!("there is no label or LET definition `{name}` here");
            Diagnostic::error(selector.span, message)
        };
        if !is_let(unlabelled(expr)) {
            return Err(missing());
        }
        self.select_in_let(unlabelled(expr), scope, |resolver, _, scope| {
            if !resolver.scopes.holds(scope, name) {
                return Err(missing());
            }
            let callee = resolver.callee(name, selector.span, scope)?;
            resolver.enter(callee, &selector.arguments, selection)
        })
    }

    /// Goes on in `body`, under the definitions of `lets`, which are listed innermost first.
    fn select_under(
        &mut self,
        lets: &[&'a Expr],
        body: &'a Expr,
        scope: Scope,
        selection: &mut Selection<'a>,
    ) -> Resolved<Expr> {
        let [inner @ .., outermost] = lets else {
            return self.select(body, scope, selection);
        };
        self.select_in_let(outermost, scope, |resolver, _, scope| {
            resolver.select_under(inner, body, scope, selection)
        })
    }
}

fn has_no_parts(callee: &Callee) -> Diagnostic {
    let message = format!("the parts of `{}` cannot be selected here", callee.name);
    let help = "within a module, a finished definition or a named formula has parts";
    Diagnostic::error(callee.span, message).with_help(help)
}
