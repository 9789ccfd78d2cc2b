//! Drives TLC and Apalache, on warm workers and through their own command lines.

mod answer;
pub mod apalache;
mod checker;
mod class_path;
mod distinct;
mod jvm;
mod linkage;
mod stop;
pub mod tlc;

pub use answer::Answer;
pub use checker::{Attempt, Checker, Halt, Replay};
pub use class_path::ClassPath;
pub use jvm::{BadJar, BadJava, Jar, Java, Launch, Tool, launcher, sha256};
pub use linkage::{Linkage, MODULE, Naming, is_free};
pub use stop::Stop;
