//! The oracle: a second reading of the rule language, and searches that know no theory.
//!
//! It shares no code with the engine, and is written to be plainly right rather than fast.
//! Wherever it gives `None` it has no opinion: the rule has a fault or a cycle, or the game is too
//! large for it.

mod expression;
mod mex;
mod reader;
mod rules;
mod whole;

pub use mex::Mex;
pub use rules::{Rules, evaluate};
pub use whole::{Play, Search};

/// All the fields of one heap.
pub type Heap = Vec<i64>;
