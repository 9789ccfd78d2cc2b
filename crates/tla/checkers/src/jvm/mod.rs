//! Java, the checkers' jars, and the confined JVMs that run them.

mod jar;
mod java;
mod process;

pub use jar::{BadJar, Jar, Tool, sha256};
pub use java::{BadJava, Java};
pub(crate) use process::{Heard, Process, Program};
pub use process::{LAUNCHER, Launch, write_launcher};
