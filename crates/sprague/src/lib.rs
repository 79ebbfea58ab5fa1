//! An engine for impartial heap games: who wins, with which move, and why.
//!
//! A [`Game`] is the rule of one heap, and a [`Position`] is any number of heaps.
//!
//! ```
//! use sprague::{Budget, Game, Player, Position, SolveOptions};
//!
//! let game = Game::new("take divisors(n)")?;
//! let position = Position::parse("12 1")?;
//! let solution = game.solve(&position, &SolveOptions::default(), &Budget::default())?;
//! assert_eq!(solution.winner, Player::First);
//! assert_eq!(solution.moves.unwrap()[0].take, Some(3));
//! # Ok::<(), sprague::Error>(())
//! ```
//!
//! A table holds the values of single heaps. Every result says how it is known.
//!
//! ```
//! use sprague::{Basis, Budget, Game, TableOptions};
//!
//! let table = Game::new("squares")?.table(0..=5, &TableOptions::default(), &Budget::default())?;
//! assert_eq!(table.values().flatten().collect::<Vec<_>>(), [0, 1, 0, 1, 2, 0]);
//! assert_eq!(table.basis(), &Basis::Computed);
//! # Ok::<(), sprague::Error>(())
//! ```

#![warn(missing_docs)]

pub mod api;
mod automata;
mod basis;
mod budget;
mod cases;
mod catalogue;
mod checkpoint;
mod claim;
mod clock;
mod code;
mod error;
mod example;
mod format;
mod game;
pub mod judge;
mod law;
mod locale;
mod measure;
mod message;
mod method;
mod misere;
mod numbers;
mod package;
mod play;
mod position;
mod proof;
mod report;
mod rule;
mod script;
mod shape;
mod simd;
mod slips;
mod solver;
mod syntax;
mod term;
mod text;
mod translate;
mod typed;
mod values;
mod warning;

pub use basis::Basis;
pub use budget::{Budget, Progress};
pub use cases::{Reply, StressOptions, TestsOptions};
pub use catalogue::BuiltIn;
pub use checkpoint::CheckpointStore;
pub use claim::{Export, ProveOptions};
pub use code::{Code, CodeOptions, Language};
pub use error::{Error, ErrorKind, Location, Result};
pub use example::Example;
pub use format::Format;
pub use game::{Game, GameBuilder};
pub use locale::Locale;
pub use measure::Measure;
pub use method::{Attempt, Method};
pub use misere::QuotientOptions;
pub use package::Layout;
pub use play::{Opponent, Play, Turn};
pub use position::Position;
pub use report::{
    Automaton, Claimed, Counterexample, Decision, DecisionStatus, Genus, Heap, Mistake, Move,
    MoveList, NearMiss, Outcome, Package, PackageFile, Pattern, Player, Quotient, QuotientStatus,
    RareHeaps, Refutation, Solution, State, Status, Stress, Subtask, Summary, Table, Transition,
    Verdict, WrongSolution,
};
pub use script::{Run, RunOptions};
pub use solver::{PatternOptions, Prefer, SolveOptions, TableOptions};
pub use term::Law;
pub use text::decode_text;
pub use translate::{Translate, Translations};
pub use warning::{Warning, WarningCode};

// The random rules and the naive engine of the tests also test private stages from the inside.
#[cfg(test)]
extern crate self as sprague;
#[cfg(test)]
#[allow(dead_code, unused_imports)]
#[path = "../tests/engine/naive/mod.rs"]
mod naive;
#[cfg(test)]
#[allow(dead_code)]
#[path = "../tests/engine/random_rules/mod.rs"]
mod random_rules;
