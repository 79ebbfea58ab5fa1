//! The results as plain data. Terminal text and JSON show the same reports.

mod genus;
mod pattern;
mod quotient;
mod solution;
mod table;

pub use genus::Genus;
pub(crate) use pattern::Period;
pub use pattern::{Pattern, Status};
pub(crate) use quotient::Images;
pub use quotient::{Quotient, QuotientStatus};
pub use solution::{Heap, Move, Player, Solution, State};
pub use table::{Measure, RareHeaps, Summary, Table};
