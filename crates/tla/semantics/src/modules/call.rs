//! Resolves the uses of names: calls, paths through instances, and operators passed as arguments.

use gainsay_base::{Diagnostic, Span};
use gainsay_tla_syntax::{Expr, ExprKind, Name, Op, Parameter, Parsed, Selector, SelectorKind};

use super::resolver::{Resolved, Resolver};
use super::scope::{Meaning, Scope, Target};

/// An operator, with the arguments of the instances that it was reached through.
pub(super) struct Callee {
    pub name: Name,
    pub meaning: Meaning,
    /// Those of the instances in force at its definition, then those that the path gives.
    pub instance_arguments: Vec<Expr>,
    pub span: Span,
}

impl<'a> Resolver<'a> {
    pub fn call(
        &mut self,
        name: Name,
        arguments: &'a [Expr],
        span: Span,
        scope: Scope,
    ) -> Resolved<ExprKind> {
        let callee = self.callee(name, span, scope)?;
        let arguments = match callee.meaning.target {
            Target::BuiltIn(Op::And | Op::Or | Op::Product) if arguments.len() > 2 => {
                self.all(arguments, scope)?
            }
            _ => self.arguments(&callee, arguments, scope)?,
        };
        self.apply(callee, arguments)
    }

    pub fn callee(&self, name: Name, span: Span, scope: Scope) -> Resolved<Callee> {
        let meaning = self.meaning(scope, name, span)?;
        let context = self.context.iter().take(meaning.context);
        let instance_arguments = context.map(|parameter| use_of(parameter, span)).collect();
        Ok(Callee {
            name,
            meaning,
            instance_arguments,
            span,
        })
    }

    pub fn arguments(
        &mut self,
        callee: &Callee,
        arguments: &'a [Expr],
        scope: Scope,
    ) -> Resolved<Vec<Expr>> {
        let arities = &callee.meaning.arities;
        if arities.len() != arguments.len() {
            return Err(miscounted(callee, arguments.len()));
        }
        let mut resolved = Vec::with_capacity(arguments.len());
        for (argument, &arity) in arguments.iter().zip(arities.iter()) {
            resolved.push(self.argument(argument, arity, scope)?);
        }
        Ok(resolved)
    }

    fn apply(&mut self, mut callee: Callee, arguments: Vec<Expr>) -> Resolved<ExprKind> {
        let (name, span) = (callee.name, callee.span);
        let message = match callee.meaning.target {
            Target::BuiltIn(op) => return Ok(ExprKind::Apply(op, arguments)),
            Target::Declared(flat) => return Ok(ExprKind::Call(flat, arguments)),
            Target::Defined { flat, leading } => {
                let unused = callee.instance_arguments.len().saturating_sub(leading);
                let mut all = callee.instance_arguments.split_off(unused);
                all.extend(arguments);
                return Ok(ExprKind::Call(flat, all));
            }
            Target::Inlined(_) => {
                let (expr, scope) = self.inlined_expression(&callee)?;
                let expr = self.replaying(|resolver| resolver.expression(expr, scope))?;
                return Ok(expr.kind);
            }
            Target::Instance => {
                format!("`{name}` is an instance; name a definition as `{name}!Op`")
            }
            Target::Sequent => format!("`{name}` names an ASSUME ... PROVE, which has no value"),
        };
        Err(Diagnostic::error(span, message))
    }

    /// What stands for a parameter of this arity: a value, or else an operator.
    pub fn argument(&mut self, expr: &'a Expr, arity: usize, scope: Scope) -> Resolved<Expr> {
        if arity == 0 {
            return self.expression(expr, scope);
        }
        let span = expr.span;
        let kind = match &expr.kind {
            ExprKind::Call(name, arguments) if arguments.is_empty() => {
                let callee = self.callee(*name, span, scope)?;
                self.as_operator(callee, arity)?
            }
            ExprKind::Lambda(parameters, body) if parameters.len() == arity => {
                self.within(scope, |resolver, scope| {
                    let parameters = resolver.bind_all(scope, parameters, span)?;
                    let body = resolver.expression(body, scope)?;
                    Ok(ExprKind::Lambda(parameters, Box::new(body)))
                })?
            }
            ExprKind::Parsed(parsed) if let Parsed::Path(selectors) = &**parsed => {
                self.path(selectors, arity, span, scope)?
            }
            _ => return Err(not_an_operator(arity, span)),
        };
        Ok(Expr { kind, span })
    }

    /// The bare name where that is enough, and otherwise a `LAMBDA` that makes the call.
    fn as_operator(&mut self, callee: Callee, arity: usize) -> Resolved<ExprKind> {
        let (arities, span) = (&callee.meaning.arities, callee.span);
        if arities.len() != arity {
            let help = format!("`{}` takes {}", callee.name, counted(arities.len()));
            return Err(not_an_operator(arity, span).with_help(help));
        }
        if arities.iter().any(|&arity| arity > 0) {
            let message = format!(
                "`{}` takes an operator, so it cannot be passed",
                callee.name
            );
            return Err(Diagnostic::error(span, message));
        }
        if let Target::Declared(flat) | Target::Defined { flat, leading: 0 } = callee.meaning.target
        {
            return Ok(ExprKind::Call(flat, Vec::new()));
        }
        let mark = self.naming.mark();
        let parameters = self.fresh_parameters(arity, &callee.instance_arguments);
        let arguments = parameters.iter().map(|parameter| use_of(parameter, span));
        let kind = self.apply(callee, arguments.collect())?;
        self.naming.release(mark);
        Ok(ExprKind::Lambda(parameters, Box::new(Expr { kind, span })))
    }

    /// Parameters that no name bound within `enclosed` hides.
    pub fn fresh_parameters(&mut self, count: usize, enclosed: &[Expr]) -> Vec<Parameter> {
        for expr in enclosed {
            expr.walk(&mut |expr| self.naming.avoid_names_bound_by(expr));
        }
        let fresh = |position| Parameter {
            name: self.naming.local(Name::from(&format!("arg{position}"))),
            arity: 0,
        };
        (1..=count).map(fresh).collect()
    }

    /// `I(a)!J!Op(b)!...`, as a value or as an operator of the given arity.
    pub fn path(
        &mut self,
        selectors: &'a [Selector],
        arity: usize,
        span: Span,
        scope: Scope,
    ) -> Resolved<ExprKind> {
        let [first, rest @ ..] = selectors else {
            return Err(Diagnostic::error(span, "this path is empty"));
        };
        let (mut current, mut rest) = (first, rest);
        let mut callee = self.callee(member_name(first)?, first.span, scope)?;
        while let (Target::Instance, [next, after @ ..]) = (callee.meaning.target, rest) {
            let arguments = self.arguments(&callee, &current.arguments, scope)?;
            callee.instance_arguments.extend(arguments);
            callee.name = Name::from(&format!("{}!{}", callee.name, member_name(next)?));
            callee.meaning = self.meaning(scope, callee.name, next.span)?;
            (current, rest) = (next, after);
        }
        callee.span = span;
        if !rest.is_empty() {
            return self.subexpression(&callee, &current.arguments, rest, arity, scope);
        }
        match (arity, current.arguments.is_empty()) {
            (0, _) => {
                let arguments = self.arguments(&callee, &current.arguments, scope)?;
                self.apply(callee, arguments)
            }
            (_, true) => self.as_operator(callee, arity),
            (_, false) => Err(not_an_operator(arity, span)),
        }
    }
}

fn member_name(selector: &Selector) -> Resolved<Name> {
    match selector.kind {
        SelectorKind::Name(name) => Ok(name),
        _ => Err(Diagnostic::error(
            selector.span,
            "expected the name of a definition of this instance",
        )),
    }
}

pub(super) fn use_of(parameter: &Parameter, span: Span) -> Expr {
    Expr {
        span,
        ..Expr::name(parameter.name)
    }
}

pub(super) fn counted(arguments: usize) -> String {
    match arguments {
        0 => "no arguments".to_owned(),
        1 => "1 argument".to_owned(),
        _ => format!("{arguments} arguments"),
    }
}

pub(super) fn miscounted(callee: &Callee, given: usize) -> Diagnostic {
    let needed = counted(callee.meaning.arities.len());
    let message = format!("`{}` takes {needed}, but is given {given}", callee.name);
    Diagnostic::error(callee.span, message)
}

pub(super) fn not_an_operator(arity: usize, span: Span) -> Diagnostic {
    let message = format!("an operator of {} is needed here", counted(arity));
    Diagnostic::error(span, message)
}
