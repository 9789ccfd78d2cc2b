//! Puts a library's definitions into an entry, where a reduction can shrink them.

use gainsay_tla_semantics::Spec;
use gainsay_tla_syntax::{Definition, Expr, ExprKind, Form, Name, Pattern};

use crate::literal::{is_name, let_in};
use crate::sites::rewritten;
use crate::{called_names, measure};

/// `expr` inside a LET with the definitions that it needs from one side, unless it needs none.
pub fn unfolded(expr: &Expr, side: &Spec) -> Option<Expr> {
    let definitions = side.reachable(called_names(expr));
    // Every copied name gets a number that the entry's own names stay below.
    let mut numbers = measure::bound_names(expr).len() + 1_000..;
    let mut fresh = |stem: &str, name: Name| {
        (
            name,
            Name::from(&format!("{stem}{}", numbers.next().unwrap_or(0))),
        )
    };
    let globals: Vec<(Name, Name)> = definitions
        .iter()
        .map(|definition| fresh("F", definition.name))
        .collect();
    let copies = definitions
        .iter()
        .map(|definition| with_locals_renamed(definition, |name| Some(fresh("x", name))));
    let whole = within(copies.collect(), expr.clone());
    (!definitions.is_empty()).then(|| renamed(&whole, &globals))
}

/// The body of a LET in which one of its definitions stands wherever it was called. The others
/// stay, as does that one if it is also passed to an operator.
pub fn inlined(definitions: &[Definition], position: usize, body: &Expr) -> Expr {
    let local = &definitions[position];
    let mut others = definitions.to_vec();
    others.remove(position);
    let whole = with_calls_replaced(&within(others, body.clone()), local);
    if called_names(&whole).contains(&local.name) {
        let_in([local.clone()], whole)
    } else {
        whole
    }
}

pub fn with_calls_replaced(whole: &Expr, callee: &Definition) -> Expr {
    rewritten(whole, &mut |expr| match &expr.kind {
        ExprKind::Call(name, arguments)
            if *name == callee.name && arguments.len() == callee.parameters.len() =>
        {
            let pairs = || callee.parameters.iter().zip(arguments);
            let operators = pairs().filter_map(|(own, argument)| match &argument.kind {
                ExprKind::Call(passed, _) if own.arity > 0 => Some((own.name, *passed)),
                _ => None,
            });
            let body = renamed(&callee.body, &Vec::from_iter(operators));
            Some(rewritten(&body, &mut |inner| {
                let (_, argument) = pairs().find(|(own, _)| is_name(inner, own.name))?;
                Some(with_calls_replaced(argument, callee))
            }))
        }
        _ => None,
    })
}

/// The definition with other names for those of its parameters and bound names that `rename` gives one.
pub fn with_locals_renamed(
    definition: &Definition,
    rename: impl FnMut(Name) -> Option<(Name, Name)>,
) -> Definition {
    let whole = let_in([definition.clone()], Expr::new(ExprKind::At));
    let renames: Vec<(Name, Name)> = measure::bound_names(&whole)
        .into_iter()
        .skip(1)
        .filter_map(rename)
        .collect();
    match renamed(&whole, &renames).kind {
        ExprKind::Let(mut copies, _) => copies.remove(0),
        _ => definition.clone(),
    }
}

/// A LET for each definition, or one for all if they may call each other.
fn within(definitions: Vec<Definition>, body: Expr) -> Expr {
    if definitions
        .iter()
        .any(|local| local.form == Form::Recursive)
    {
        return let_in(definitions, body);
    }
    definitions
        .into_iter()
        .rfold(body, |body, local| let_in([local], body))
}

fn renamed(expr: &Expr, renames: &[(Name, Name)]) -> Expr {
    fn rename(expr: &mut Expr, renames: &[(Name, Name)]) {
        let mut names: Vec<&mut Name> = Vec::new();
        match &mut expr.kind {
            ExprKind::Call(name, _) => names.push(name),
            ExprKind::Lambda(parameters, _) => {
                names.extend(parameters.iter_mut().map(|one| &mut one.name))
            }
            ExprKind::Bind(_, bounds, _) => {
                bounds
                    .iter_mut()
                    .for_each(|bound| match &mut bound.pattern {
                        Pattern::Name(name) => names.push(name),
                        Pattern::Tuple(several) => names.extend(several),
                    })
            }
            ExprKind::Let(locals, _) => locals.iter_mut().for_each(
                |Definition {
                     name, parameters, ..
                 }| {
                    names.push(name);
                    names.extend(parameters.iter_mut().map(|one| &mut one.name));
                },
            ),
            _ => {}
        }
        for name in names {
            *name = renames
                .iter()
                .find(|(from, _)| from == name)
                .map_or(*name, |(_, to)| *to);
        }
        expr.for_each_child_mut(|child| rename(child, renames));
    }
    let mut copy = expr.clone();
    rename(&mut copy, renames);
    copy
}
