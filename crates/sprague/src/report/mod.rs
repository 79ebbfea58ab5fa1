//! The results as plain data. Terminal text and JSON show the same reports.

mod automaton;
mod decision;
mod genus;
mod package;
mod pattern;
mod quotient;
mod solution;
mod stress;
mod table;

pub use automaton::{Automaton, Transition};
pub use decision::{Claimed, Decision, DecisionStatus, Refutation};
pub use genus::Genus;
pub use package::{Mistake, Package, PackageFile, Subtask, WrongSolution};
pub use pattern::{NearMiss, Pattern, Status};
pub(crate) use quotient::Images;
pub use quotient::{Quotient, QuotientStatus};
pub use solution::{Heap, Move, MoveList, Outcome, Player, Solution, State};
pub use stress::{Counterexample, Stress, Verdict};
#[cfg(test)]
pub(crate) use table::{LostKeys, TableKeys};
pub use table::{RareHeaps, Summary, Table};
