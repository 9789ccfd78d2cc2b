//! Drives TLC and Apalache, on warm workers and through their own command lines.

mod class_path;

pub use class_path::{ClassPath, ModuleText, Unreadable};
