//! An entry as patterns see it: shaped like Apalache's IR, typed, and with each call beside the
//! body that it stands for.

mod calls;
mod forms;

use std::rc::Rc;
use std::sync::Arc;

use gainsay_base::Integer;
use gainsay_tla_generate::Entry;
use gainsay_tla_generate::literal::literal;
use gainsay_tla_generate::sites::bare;
use gainsay_tla_semantics::Spec;
use gainsay_tla_semantics::types::{PartTypes, Type, infer_parts};
use gainsay_tla_syntax::{Expr, Name, Op, Parameter};
use rustc_hash::FxHashMap;

use super::names;
use super::types::Instance;

/// Definitions that each call the one before twice make a view of exponential size.
const MOST_NODES: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Label {
    Bool(bool),
    Int(Integer),
    Str(Arc<str>),
    Name(Name),
    Operator(Name),
}

/// A position in [`View::nodes`].
pub type NodeId = usize;
/// The same for nodes that are structurally equal.
pub type Shape = usize;

#[derive(Debug)]
pub struct Node {
    pub label: Label,
    pub operands: Vec<NodeId>,
    /// What it also counts as: a call's body, or what a parameter or a defined name stands for.
    pub meaning: Option<NodeId>,
    pub shape: Shape,
    pub ty: Option<Type>,
    /// Where it is written. This only serves to find the expression again.
    pub source: Option<*const Expr>,
}

pub struct View {
    pub nodes: Vec<Node>,
    /// The expression, and the literal that gives each variable its value.
    pub roots: Vec<NodeId>,
}

impl View {
    /// None if it would be too large.
    pub fn new(entry: &Entry, spec: &Spec) -> Option<View> {
        let free = || {
            entry
                .variables
                .iter()
                .map(|held| (held.name, held.ty.clone()))
        };
        let literals: Vec<Expr> = (entry.variables.iter())
            .map(|held| literal(&held.value, &held.ty))
            .collect();
        let types = entry.variables.iter().map(|held| Some(&held.ty));
        let mut builder = Builder {
            spec,
            types: PartTypes::default(),
            nodes: Vec::new(),
            shapes: FxHashMap::default(),
        };
        let mut roots = Vec::new();
        for (root, ty) in
            (literals.iter().zip(types)).chain([(&entry.expression, entry.ty.as_ref())])
        {
            builder.types = infer_parts(spec, free(), root, ty).unwrap_or_default();
            roots.push(builder.expression(root, &Scope::default())?);
        }
        let nodes = builder.nodes;
        Some(View { nodes, roots })
    }
}

#[derive(Clone, Default)]
struct Scope<'a> {
    names: Vec<(Name, Meaning<'a>)>,
    /// What `@` stands for.
    old: Option<NodeId>,
    instance: Instance,
}

#[derive(Clone)]
enum Meaning<'a> {
    Argument(NodeId),
    /// The body of a local definition without parameters, which all its uses share.
    Shared(NodeId),
    /// Parameters, a body, and the scope in which these are written.
    Operator(&'a [Parameter], &'a Expr, Rc<Scope<'a>>),
}

struct Builder<'a> {
    spec: &'a Spec,
    types: PartTypes,
    nodes: Vec<Node>,
    shapes: FxHashMap<(Label, Vec<Shape>), Shape>,
}

impl<'a> Builder<'a> {
    fn add(&mut self, label: Label, operands: Vec<NodeId>) -> NodeId {
        let shapes = operands.iter().map(|id| self.nodes[*id].shape).collect();
        let fresh = self.shapes.len();
        let ty = match label {
            Label::Int(_) => Some(Type::Int),
            Label::Str(_) => Some(Type::Str),
            _ => None,
        };
        self.nodes.push(Node {
            shape: *self.shapes.entry((label.clone(), shapes)).or_insert(fresh),
            label,
            operands,
            meaning: None,
            ty,
            source: None,
        });
        self.nodes.len() - 1
    }

    fn operator(&mut self, name: &str, operands: impl Into<Vec<NodeId>>) -> NodeId {
        self.add(Label::Operator(name.into()), operands.into())
    }

    fn built_in(&mut self, op: Op, operands: impl Into<Vec<NodeId>>) -> NodeId {
        self.operator(&names::of_operator(op), operands)
    }

    fn name(&mut self, name: Name) -> NodeId {
        self.add(Label::Name(name), Vec::new())
    }

    fn field(&mut self, name: Name) -> NodeId {
        self.add(Label::Str(name.as_str().into()), Vec::new())
    }

    /// A name that is nothing but `meaning`, and so is equal to it.
    fn alias(&mut self, name: Name, meaning: NodeId) -> NodeId {
        let id = self.name(name);
        self.nodes[id].meaning = Some(meaning);
        self.nodes[id].shape = self.nodes[meaning].shape;
        id
    }

    fn all(
        &mut self,
        parts: impl IntoIterator<Item = &'a Expr>,
        scope: &Scope<'a>,
    ) -> Option<Vec<NodeId>> {
        parts
            .into_iter()
            .map(|part| self.expression(part, scope))
            .collect()
    }

    fn expression(&mut self, written: &'a Expr, scope: &Scope<'a>) -> Option<NodeId> {
        if self.nodes.len() > MOST_NODES {
            return None;
        }
        let id = self.form(bare(written), scope)?;
        let node = &mut self.nodes[id];
        node.source = Some(written);
        if let Some(ty) = self.types.of(written) {
            node.ty = Some(scope.instance.apply(ty));
        }
        Some(id)
    }
}
