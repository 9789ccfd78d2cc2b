//! How large an input may be. Every pass over a tree recurses, so these limits bound the stack.

pub const MAX_SOURCE_BYTES: usize = 16 << 20;

/// How many expressions, proofs and modules may enclose each other.
pub const MAX_NESTING: usize = 2_000;

/// The height of a tree: each operator of `a + b + c` adds a level, though nothing looks nested.
pub const MAX_HEIGHT: usize = 50_000;

/// How many nodes may arise from giving each name of `x, y \in S` its own copy of the set.
pub const MAX_COPIED_NODES: usize = 2_000_000;
