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

impl Callee {
    /// The last `count` of the arguments of instances; a shared module needs none of the others.
    pub fn take_instance_arguments(&mut self, count: usize) -> Vec<Expr> {
        let unused = self.instance_arguments.len().saturating_sub(count);
        self.instance_arguments.split_off(unused)
    }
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

    fn arguments(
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
                let mut all = callee.take_instance_arguments(leading);
                all.extend(arguments);
                return Ok(ExprKind::Call(flat, all));
            }
            Target::InstanceParameter(position) => {
                return Ok(ExprKind::Call(self.context[position].name, arguments));
            }
            Target::Inlined(index) => {
                let expanded = self.expand(index, callee)?;
                return Ok(self.call_expanded(expanded, arguments));
            }
            Target::Argument(index) => {
                let expanded = self.expand_argument(index, arguments.len())?;
                return Ok(self.call_expanded(expanded, arguments));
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
        match callee.meaning.target {
            Target::Declared(flat) | Target::Defined { flat, leading: 0 } => {
                Ok(ExprKind::Call(flat, Vec::new()))
            }
            _ => self.with_open_parameters(arity, span, |resolver, open| {
                let arguments = resolver.leave_open(&callee, open);
                resolver.apply(callee, arguments)
            }),
        }
    }

    /// A value if `arity` is 0, and otherwise a `LAMBDA` of the parameters that `resolve` leaves open.
    fn with_open_parameters(
        &mut self,
        arity: usize,
        span: Span,
        resolve: impl FnOnce(&mut Self, &mut Vec<Parameter>) -> Resolved<ExprKind>,
    ) -> Resolved<ExprKind> {
        let (mark, mut open) = (self.naming.mark(), Vec::new());
        let kind = resolve(self, &mut open)?;
        self.naming.release(mark);
        match (open.len(), arity) {
            (0, 0) => Ok(kind),
            (missing, 0) => Err(Diagnostic::error(
                span,
                format!("this lacks {}", counted(missing)),
            )),
            _ if open.len() == arity => Ok(ExprKind::Lambda(open, Box::new(Expr { kind, span }))),
            _ => Err(not_an_operator(arity, span)),
        }
    }

    /// Leaves the callee's parameters open, and returns them as its arguments.
    fn leave_open(&mut self, callee: &Callee, open: &mut Vec<Parameter>) -> Vec<Expr> {
        let encloses_nothing = callee.instance_arguments.is_empty();
        let first = open.len();
        for &arity in callee.meaning.arities.iter() {
            let name = Name::from(&format!("arg{}", open.len() + 1));
            let name = match encloses_nothing {
                true => self.naming.local(name),
                false => self.naming.local_never_given(name),
            };
            open.push(Parameter { name, arity });
        }
        let arguments = open[first..].iter();
        arguments
            .map(|parameter| use_of(parameter, callee.span))
            .collect()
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
        self.with_open_parameters(arity, span, |resolver, open| {
            let (mut current, mut rest) = (first, rest);
            let mut callee = resolver.callee(member_name(first)?, first.span, scope)?;
            loop {
                if callee.meaning.target != Target::Instance && !rest.is_empty() {
                    callee.span = span;
                    return resolver.subexpression(callee, &current.arguments, rest, scope, open);
                }
                let arguments = match arity > 0 && current.arguments.is_empty() {
                    true => resolver.leave_open(&callee, open),
                    false => resolver.arguments(&callee, &current.arguments, scope)?,
                };
                let [next, after @ ..] = rest else {
                    return resolver.apply(callee, arguments);
                };
                callee.instance_arguments.extend(arguments);
                callee.name = Name::from(&format!("{}!{}", callee.name, member_name(next)?));
                callee.meaning = resolver.meaning(scope, callee.name, next.span)?;
                callee.span = first.span.to(next.span);
                (current, rest) = (next, after);
            }
        })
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

fn use_of(parameter: &Parameter, span: Span) -> Expr {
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

fn not_an_operator(arity: usize, span: Span) -> Diagnostic {
    let message = format!("an operator of {} is needed here", counted(arity));
    Diagnostic::error(span, message)
}
