//! Resolves references to subexpressions, such as `Op(a)!2!(x)` and `Op!label`, by following the
//! selectors through the definition as it is written.

use gainsay_base::{Diagnostic, Span};
use gainsay_tla_syntax::{Definition, Expr, ExprKind, Name, Parameter, Selector, SelectorKind};

use super::call::{Callee, counted, miscounted, not_an_operator};
use super::parts::{
    Operand, bound_names, find_label, is_let, operand, operand_count, unlabelled, values,
};
use super::resolver::{Closure, Resolved, Resolver};
use super::scope::{Meaning, Scope, Target};

/// A reference while it is being followed.
struct Selection<'a> {
    rest: &'a [Selector],
    /// The scope of the reference, where its arguments belong.
    caller: Scope,
    /// The names that were given no values, in a reference that is passed as an operator.
    open: Vec<Parameter>,
    span: Span,
}

impl<'a> Resolver<'a> {
    pub fn inlined_expression(&self, callee: &Callee) -> Resolved<Closure<'a, Expr>> {
        match callee.meaning.target {
            Target::Inlined(index) if self.shares_context(callee) => Ok(self.inlined[index]),
            _ => Err(out_of_reach(callee)),
        }
    }

    /// Whether the parameters of instances that the callee's text may use are in force here.
    fn shares_context(&self, callee: &Callee) -> bool {
        let given = callee.instance_arguments.iter().zip(&self.context);
        let same = given.take_while(|(argument, parameter)| {
            matches!(argument.kind, ExprKind::Call(name, _) if name == parameter.name)
        });
        same.count() >= callee.meaning.context
    }

    fn written_definition(&self, callee: &Callee) -> Resolved<Closure<'a, Definition>> {
        let written = match callee.meaning.target {
            Target::Defined { flat, .. } if self.shares_context(callee) => self.written.get(&flat),
            _ => None,
        };
        written.copied().ok_or_else(|| out_of_reach(callee))
    }

    pub fn subexpression(
        &mut self,
        callee: &Callee,
        arguments: &'a [Expr],
        rest: &'a [Selector],
        arity: usize,
        caller: Scope,
    ) -> Resolved<ExprKind> {
        let mut selection = Selection {
            rest,
            caller,
            open: Vec::new(),
            span: callee.span,
        };
        let mark = self.naming.mark();
        let body = self.replaying(|resolver| resolver.enter(callee, arguments, &mut selection))?;
        self.naming.release(mark);
        match (selection.open.len(), arity) {
            (0, 0) => Ok(body.kind),
            (open, _) if open == arity => Ok(ExprKind::Lambda(selection.open, Box::new(body))),
            (open, 0) => {
                let message = format!("this subexpression needs {}", counted(open));
                Err(Diagnostic::error(callee.span, message))
            }
            _ => Err(not_an_operator(arity, callee.span)),
        }
    }

    /// Goes on in the body of a definition.
    fn enter(
        &mut self,
        callee: &Callee,
        arguments: &'a [Expr],
        selection: &mut Selection<'a>,
    ) -> Resolved<Expr> {
        if !arguments.is_empty() && arguments.len() != callee.meaning.arities.len() {
            return Err(miscounted(callee, arguments.len()));
        }
        if let Target::Inlined(_) = callee.meaning.target {
            let (body, scope) = self.inlined_expression(callee)?;
            return self.select(body, scope, selection);
        }
        let (definition, outer) = self.written_definition(callee)?;
        let scope = self.give(&definition.parameters, arguments, outer, selection)?;
        self.select(&definition.body, scope, selection)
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
        if arguments.is_empty() {
            for parameter in parameters {
                // Its LAMBDA will also enclose the definitions of every `LET` passed on the way here.
                let name = self.naming.local_never_given(parameter.name);
                let meaning = Meaning::new(Target::Declared(name), parameter.arity, span);
                self.scopes.insert(scope, parameter.name, meaning);
                selection.open.push(Parameter { name, ..*parameter });
            }
        } else if arguments.len() != parameters.len() {
            let message = format!("a selector here needs {}", counted(parameters.len()));
            return Err(Diagnostic::error(span, message));
        }
        for (parameter, argument) in parameters.iter().zip(arguments) {
            let meaning = self.given(parameter, argument, selection.caller)?;
            self.scopes.insert(scope, parameter.name, meaning);
        }
        Ok(scope)
    }

    fn given(
        &mut self,
        parameter: &Parameter,
        argument: &'a Expr,
        caller: Scope,
    ) -> Resolved<Meaning> {
        self.argument(argument, parameter.arity, caller)?;
        match &argument.kind {
            _ if parameter.arity == 0 => Ok(self.inline(argument, caller, argument.span)),
            ExprKind::Call(name, _) => self.meaning(caller, *name, argument.span),
            _ => Err(Diagnostic::error(
                argument.span,
                "in a reference to a subexpression, gainsay takes an operator only by its name",
            )),
        }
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
            resolver.enter(&callee, &selector.arguments, selection)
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

fn out_of_reach(callee: &Callee) -> Diagnostic {
    let message = format!(
        "gainsay cannot refer to the text of `{}` from here",
        callee.name
    );
    let help =
        "only a finished definition of a module has parts, and not in an instance with parameters";
    Diagnostic::error(callee.span, message).with_help(help)
}
