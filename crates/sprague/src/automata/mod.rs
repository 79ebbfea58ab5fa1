//! Finite automata over tuples of natural numbers. They know nothing of games.
//!
//! A tuple is read most significant digit first, all its numbers at once and padded with zeros. The
//! sets that automata accept are closed under and, or, not and "there is", and hold every linear
//! relation. So a [`Formula`] of such relations is decided by building its automaton.

mod compile;
mod formula;
mod learning;
mod listed;
mod mona;
mod numeration;
mod operations;
mod relations;
mod table;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use compile::Logic;
pub(crate) use formula::{Definition, Formula, Node, Sum, Var};
pub(crate) use learning::{Sample, learn};
pub(crate) use listed::Listed;
pub(crate) use mona::Mona;
pub(crate) use numeration::Numeration;
pub(crate) use relations::Relation;
pub(crate) use table::Automaton;
pub(crate) use words::Numbers;
