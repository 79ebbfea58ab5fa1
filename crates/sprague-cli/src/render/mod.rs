//! Reports as text.

pub mod bfile;
pub mod board;
pub mod columns;
pub mod decision;
pub mod genus;
pub mod lost;
pub mod pattern;
pub mod quotient;
pub mod solution;
pub mod stress;
pub mod summary;
pub mod table;
pub mod tests;
pub mod words;

/// Layouts that have a choice stay this narrow. It is fixed, so that output is the same anywhere.
const LINE_WIDTH: usize = 80;
