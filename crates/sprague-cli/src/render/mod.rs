//! Reports and errors as text for people.

pub mod diagnostic;
