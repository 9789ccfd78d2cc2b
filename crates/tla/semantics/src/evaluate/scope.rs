//! What local names stand for. Frames live in one stack and refer to each other by index, so a
//! recursive definition makes no cycle of owners.

use gainsay_tla_syntax::{Definition, Expr, Form, Name, Parameter};

use super::choice::Stamp;
use super::term::Term;
use super::trace::{Flags, Trace};
use crate::Value;

/// The memory of a longer stack of frames is not kept for the next evaluation.
const MOST_RECYCLED_FRAMES: usize = 1 << 12;

/// A frame, and through it all the names visible there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope(usize);

impl Scope {
    /// The top level of the specification.
    pub const SPEC: Scope = Scope(usize::MAX);
    /// The same, but a binding hides a definition.
    pub const ENTRY: Scope = Scope(usize::MAX - 1);
}

/// An operator or a definition without parameters, with the scope in which it was written.
#[derive(Clone, Copy)]
pub struct Closure<'a> {
    pub parameters: &'a [Parameter],
    pub body: &'a Expr,
    pub scope: Scope,
    pub form: Form,
}

impl<'a> Closure<'a> {
    #[inline]
    pub fn of(definition: &'a Definition, scope: Scope) -> Closure<'a> {
        Closure {
            parameters: &definition.parameters,
            body: &definition.body,
            scope,
            form: definition.form,
        }
    }

    #[inline]
    pub fn anonymous(parameters: &'a [Parameter], body: &'a Expr, scope: Scope) -> Closure<'a> {
        Closure {
            parameters,
            body,
            scope,
            form: Form::Operator,
        }
    }
}

pub enum Slot<'a> {
    /// A term, and the flags that count once it is used.
    Ready(Term, Flags),
    /// Evaluated when first needed.
    Delayed(Closure<'a>, Option<(Term, Trace, Stamp)>),
    Operator(Closure<'a>),
    /// Stands for any value at all.
    Hole,
    /// Stands for any set from which `CHOOSE` takes this element.
    Remaining(Value),
}

impl<'a> Slot<'a> {
    #[inline]
    pub fn value(value: Value) -> Slot<'a> {
        Slot::Ready(value.into(), Flags::default())
    }

    #[inline]
    pub fn delayed(expr: &'a Expr, scope: Scope) -> Slot<'a> {
        Slot::Delayed(Closure::anonymous(&[], expr, scope), None)
    }
}

struct Frame<'a> {
    /// `None` for the `@` of an `EXCEPT`.
    name: Option<Name>,
    parent: Scope,
    /// Tells this frame from earlier ones at the same index.
    serial: u64,
    slot: Slot<'a>,
}

#[derive(Default)]
pub struct Scopes<'a> {
    frames: Vec<Frame<'a>>,
    /// This many frames stay until the evaluation ends.
    pinned: usize,
    serials: u64,
}

impl<'a> Scopes<'a> {
    /// An empty stack in the same memory, for the expressions of another evaluation.
    pub fn emptied<'b>(mut self) -> Scopes<'b> {
        self.frames.clear();
        self.frames.shrink_to(MOST_RECYCLED_FRAMES);
        Scopes {
            frames: self.frames.into_iter().map_while(|_| None).collect(),
            pinned: 0,
            serials: 0,
        }
    }

    #[inline(always)]
    pub fn bind(&mut self, parent: Scope, name: impl Into<Option<Name>>, slot: Slot<'a>) -> Scope {
        self.serials += 1;
        self.frames.push(Frame {
            name: name.into(),
            parent,
            serial: self.serials,
            slot,
        });
        Scope(self.frames.len() - 1)
    }

    /// Binds the definitions of a `LET`.
    pub fn define(&mut self, mut scope: Scope, definitions: &'a [Definition]) -> Scope {
        let whole = Scope((self.frames.len() + definitions.len()).wrapping_sub(1));
        let is_recursive = definitions
            .iter()
            .any(|other| other.form == Form::Recursive);
        for definition in definitions {
            let visible = match definition.form {
                _ if is_recursive => whole,
                Form::Function => Scope(self.frames.len()),
                _ => scope,
            };
            let closure = Closure::of(definition, visible);
            let slot = match closure.parameters {
                [] => Slot::Delayed(closure, None),
                _ => Slot::Operator(closure),
            };
            scope = self.bind(scope, definition.name, slot);
        }
        scope
    }

    /// The frame that binds `name`, or else the top level below `scope`.
    #[inline]
    pub fn find(&self, mut scope: Scope, name: Option<Name>) -> Result<Scope, Scope> {
        while let Some(frame) = self.frames.get(scope.0) {
            if frame.name == name {
                return Ok(scope);
            }
            scope = frame.parent;
        }
        Err(scope)
    }

    /// The frames of the last `count` names bound in `scope`, from the last to the first.
    #[inline]
    pub fn innermost(&self, scope: Scope, count: usize) -> impl Iterator<Item = Scope> {
        let parent = |scope: &Scope| self.frames.get(scope.0).map(|frame| frame.parent);
        std::iter::successors(Some(scope), parent).take(count)
    }

    #[inline]
    pub fn slot(&self, frame: Scope) -> &Slot<'a> {
        &self.frames[frame.0].slot
    }

    #[inline]
    pub fn slot_mut(&mut self, frame: Scope) -> &mut Slot<'a> {
        &mut self.frames[frame.0].slot
    }

    /// Equal only for closures that are the same code in the same scope.
    #[inline]
    pub fn identity(&self, closure: &Closure<'a>) -> (usize, u64) {
        let serial = self
            .frames
            .get(closure.scope.0)
            .map_or(0, |frame| frame.serial);
        (std::ptr::from_ref(closure.body).addr(), serial)
    }

    /// Keeps all that is bound now, for a lazy term that may outlive its scope. Gives the number
    /// of frames that were not kept before.
    pub fn pin(&mut self) -> usize {
        self.frames.len() - std::mem::replace(&mut self.pinned, self.frames.len())
    }

    /// Like [`Scopes::pin`], until the result is given to [`Scopes::unpin`].
    #[inline]
    pub fn pin_for_now(&mut self) -> usize {
        std::mem::replace(&mut self.pinned, self.frames.len())
    }

    /// For when no lazy term that was made in the meantime can still be reached.
    #[inline]
    pub fn unpin(&mut self, pinned: usize) {
        self.pinned = pinned;
    }

    #[inline]
    pub fn mark(&self) -> usize {
        self.frames.len()
    }

    #[inline]
    pub fn release(&mut self, mark: usize) {
        self.frames.truncate(mark.max(self.pinned));
    }
}
