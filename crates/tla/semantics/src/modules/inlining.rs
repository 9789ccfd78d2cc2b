//! Written text that is resolved anew where it is used: what an instance substitutes, the formula
//! of a named statement, and the definition that a subexpression is taken from.

use std::mem;

use gainsay_base::Span;
use gainsay_tla_syntax::{Definition, Expr, ExprKind, Form, Name, Parameter};

use super::call::Callee;
use super::expression::with_definitions;
use super::resolver::{Resolved, Resolver};
use super::scope::{Meaning, Scope, Target};

/// Written text with the scope that its names belong to.
#[derive(Clone)]
pub(super) struct Closure<'a, T> {
    pub text: &'a T,
    pub scope: Scope,
    /// The parameters of the instances around it.
    pub context: Vec<Parameter>,
}

impl<'a> Resolver<'a> {
    pub fn closure<T>(&self, text: &'a T, scope: Scope) -> Closure<'a, T> {
        Closure {
            text,
            scope,
            context: self.context.clone(),
        }
    }

    /// A meaning that stands for `expr`, a value or an operator, as it reads in `scope`.
    pub fn inline(&mut self, expr: &'a Expr, arity: usize, scope: Scope, span: Span) -> Meaning {
        self.inlined.push(self.closure(expr, scope));
        Meaning {
            context: self.context.len(),
            ..Meaning::new(Target::Inlined(self.inlined.len() - 1), arity, span)
        }
    }

    /// The value or the operator that [`Target::Inlined`] stands for.
    pub fn expand(&mut self, index: usize, callee: Callee) -> Resolved<Expr> {
        let Closure {
            text,
            scope,
            context,
        } = self.inlined[index].clone();
        let arity = callee.meaning.arities.len();
        self.revisit(&context, callee, |resolver| {
            resolver.argument(text, arity, scope)
        })
    }

    /// The value or the operator that [`Target::Argument`] stands for.
    pub fn expand_argument(&mut self, index: usize, arity: usize) -> Resolved<Expr> {
        let Closure {
            text,
            scope,
            context,
        } = self.inlined[index].clone();
        self.replay(context, |resolver| resolver.argument(text, arity, scope))
    }

    /// Resolves text that was written under the parameters `context`. If the callee gives them
    /// other arguments than themselves, the result is `LET part(parameters) == ... IN part(...)`.
    pub fn revisit(
        &mut self,
        context: &[Parameter],
        mut callee: Callee,
        resolve: impl FnOnce(&mut Self) -> Resolved<Expr>,
    ) -> Resolved<Expr> {
        let arguments = callee.take_instance_arguments(context.len());
        let is_itself = |(argument, parameter): (&Expr, &Parameter)| matches!(&argument.kind, ExprKind::Call(name, own) if *name == parameter.name && own.is_empty());
        let in_force = arguments
            .iter()
            .zip(&self.context)
            .filter(|&pair| is_itself(pair));
        if in_force.count() == context.len() {
            return self.replay(self.context.clone(), resolve);
        }
        let mark = self.naming.mark();
        let parameters = self.unused_parameters(context);
        let body = self.replay(parameters.clone(), resolve)?;
        self.naming.release(mark);
        let span = callee.span;
        let kind = self.call_in_place(parameters, body, arguments, span);
        Ok(Expr { kind, span })
    }

    fn replay<T>(&mut self, context: Vec<Parameter>, resolve: impl FnOnce(&mut Self) -> T) -> T {
        let outer = mem::replace(&mut self.context, context);
        let resolved = self.replaying(resolve);
        self.context = outer;
        resolved
    }

    /// Parameters like these, which can enclose any tree that was finished before.
    pub fn unused_parameters(&mut self, like: &[Parameter]) -> Vec<Parameter> {
        let unused = |parameter: &Parameter| Parameter {
            name: self.naming.local_never_given(parameter.name),
            arity: parameter.arity,
        };
        like.iter().map(unused).collect()
    }

    /// Applies an expanded value or operator to its arguments.
    pub fn call_expanded(&mut self, expanded: Expr, arguments: Vec<Expr>) -> ExprKind {
        match expanded.kind {
            ExprKind::Lambda(parameters, body) => {
                self.call_in_place(parameters, *body, arguments, expanded.span)
            }
            ExprKind::Call(name, _) if !arguments.is_empty() => ExprKind::Call(name, arguments),
            value => value,
        }
    }

    fn call_in_place(
        &mut self,
        parameters: Vec<Parameter>,
        body: Expr,
        arguments: Vec<Expr>,
        span: Span,
    ) -> ExprKind {
        let mark = self.naming.mark();
        let name = self.naming.local_never_given(Name::from("part"));
        self.naming.release(mark);
        let definition = Definition {
            name,
            parameters,
            body,
            form: Form::Operator,
            annotation: None,
            span,
        };
        let kind = ExprKind::Call(name, arguments);
        with_definitions(vec![definition], Expr { kind, span })
    }
}
