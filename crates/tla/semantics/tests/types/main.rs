//! Type inference, the checks on libraries, and the recursion library's interface.

mod cases;
mod library;
mod load;
mod outside;
mod portability;
mod spelling;
