//! A law that is an automaton.

use serde::Serialize;

/// An automaton that reads several numbers at once. It starts in state 0, takes the most
/// significant digits first, and pads the numbers with zeros to one length.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Automaton {
    /// How numbers are written, such as `base 2` or `the Fibonacci numeration`.
    pub numeration: String,
    /// The numbers that it reads, as expressions in the fields and the value `g`.
    pub tracks: Vec<String>,
    /// Whether it accepts each state together with its Grundy value, on the last track. If not,
    /// it accepts the lost states.
    pub has_value: bool,
    /// How many states it has. They are numbered from 0.
    pub states: u32,
    /// The states in which it accepts.
    pub accepting: Vec<u32>,
    /// Digits that have no transition from a state are rejected there.
    pub transitions: Vec<Transition>,
}

/// A step of an automaton.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Transition {
    /// The state before it.
    pub from: u32,
    /// A digit for each track.
    pub digits: Vec<u8>,
    /// The state after it.
    pub to: u32,
}
