//! Writes a game as a program to submit.

mod sketch;

pub use sketch::Language;
