//! An engine for impartial heap games: who wins, with which move, and why.

#![warn(missing_docs)]

mod basis;
mod budget;
mod catalogue;
mod divisor_game;
mod error;
mod game;
mod law;
mod numbers;
mod position;
mod report;
mod rule;
mod shape;
mod simd;
mod solver;
mod syntax;
mod text;
mod values;

pub use basis::Basis;
pub use budget::{Budget, Progress};
pub use catalogue::BuiltIn;
pub use error::{Error, ErrorKind, Location, Result};
pub use game::{Game, GameBuilder};
pub use position::Position;
pub use report::{Heap, Measure, Move, Player, Solution, State, Summary, Table};
pub use solver::{Prefer, SolveOptions, TableOptions};
pub use text::decode_text;
