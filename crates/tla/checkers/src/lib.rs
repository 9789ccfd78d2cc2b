//! Drives TLC and Apalache, on warm workers and through their own command lines, and any other
//! checker through its command line.

mod answer;
pub mod apalache;
mod checker;
mod class_path;
mod distinct;
mod enclosure;
pub mod generic;
mod jvm;
mod linkage;
mod source_file;
mod stop;
pub mod tlc;

pub use answer::Answer;
pub use checker::{Attempt, Checker, Halt, Input, Replay};
pub use class_path::ClassPath;
pub use jvm::{BadJar, BadJava, Jar, Java, LAUNCHER, Launch, Tool, sha256, write_launcher};
pub use linkage::{Linkage, MODULE, Naming, is_free};
pub use source_file::{read_source, read_within};
pub use stop::Stop;
