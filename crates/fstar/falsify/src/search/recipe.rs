//! How to build a value with one constructor: where each field comes from, and which are recursive.

use gainsay_fstar_semantics::evaluate::Routine;
use gainsay_fstar_semantics::program::{GlobalId, Program};
use gainsay_fstar_semantics::term::{Argument, Binder, Kind, Variable};

pub(crate) struct Recipe {
    pub constructor: GlobalId,
    pub fields: Vec<Field>,
    /// How many fields are recursive.
    pub(super) branches: usize,
    /// The indices of the result, from the parameters and all fields.
    pub(super) indices: Vec<Routine>,
    /// Its type is indexed by data, as a typing judgement is by a term. A value of it is a
    /// derivation, which is built first and shapes its indices.
    pub(super) is_rule: bool,
}

pub(crate) struct Field {
    /// From the type's parameters and the fields before it. None if it is the constructor's own.
    pub(super) ty: Option<Routine>,
    /// Where it stands in an index of the result, if it is to be taken from there.
    pub(super) part: Option<Part>,
    /// It can hold the constructor's own type, at some depth.
    pub(super) recursive: bool,
    /// It is of that very type, whatever the indices.
    pub is_subtree: bool,
}

pub(super) struct Part {
    pub index: usize,
    /// Each constructor on the way down, and which of its fields.
    pub path: Vec<(GlobalId, usize)>,
}

impl Recipe {
    /// One for each constructor of a type.
    pub fn all(program: &Program, ty: GlobalId) -> Vec<Recipe> {
        let constructors = program.data(ty).map_or(&[][..], |data| &data.constructors);
        (constructors.iter())
            .map(|&constructor| Recipe::new(program, ty, constructor))
            .collect()
    }

    fn new(program: &Program, owner: GlobalId, constructor: GlobalId) -> Recipe {
        let (global, binders) = (&program[constructor], program.fields(constructor));
        let count = global.parameters.len() - binders.len();
        let result = program.shape(&global.outcome.result);
        let indices = result.spine().1.get(count..).unwrap_or_default();
        let is_data = |index: &Binder| program.inductive_head(&index.ty).is_some();
        let is_rule = program[owner].parameters.iter().skip(count).any(is_data);
        let field = |(index, binder): (usize, &Binder)| {
            let shape = program.shape(&binder.ty);
            let is_own = binder.ty.call().is_some_and(|(id, arguments)| {
                let mut pairs = arguments.iter().zip(&global.parameters);
                id == owner
                    && indices.is_empty()
                    && pairs.all(|(argument, own)| argument.value.is(&own.variable))
            });
            // Types and functions cannot be made equal to an index afterwards.
            let is_taken =
                is_rule || program.is_sort(&shape) || matches!(shape.kind(), Kind::Arrow(..));
            let earlier = &global.parameters[..count + index];
            Field {
                ty: (!is_own).then(|| Routine::new(program, earlier, &binder.ty)),
                part: part(program, indices, &binder.variable).filter(|_| is_taken),
                recursive: program.can_hold(&shape, owner),
                is_subtree: shape.call().is_some_and(|call| call.0 == owner),
            }
        };
        let fields: Vec<Field> = binders.iter().enumerate().map(field).collect();
        Recipe {
            constructor,
            branches: fields.iter().filter(|field| field.recursive).count(),
            fields,
            indices: (indices.iter())
                .map(|index| Routine::new(program, &global.parameters, &index.value))
                .collect(),
            is_rule,
        }
    }
}

/// The first place where `variable` stands in `terms` with only constructors above it.
fn part(program: &Program, terms: &[Argument], variable: &Variable) -> Option<Part> {
    terms.iter().enumerate().find_map(|(index, term)| {
        if term.value.is(variable) {
            return Some(Part {
                index,
                path: Vec::new(),
            });
        }
        let (constructor, arguments) = term.value.call()?;
        program.owner(constructor)?;
        let parameters = program.data(constructor)?.parameters;
        let mut inner = part(program, arguments.get(parameters..)?, variable)?;
        inner.path.insert(0, (constructor, inner.index));
        Some(Part { index, ..inner })
    })
}
