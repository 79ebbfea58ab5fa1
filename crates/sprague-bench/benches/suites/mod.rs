//! A file per suite. Each checks the answers that it times, and prints its own tables.

mod growth;
mod octal;
mod prove;
mod quotient;
mod rules;
mod server;
mod setting;
mod solve;
mod winner;

use anyhow::Result;

use crate::workshop::Workshop;

type Suite = (&'static str, fn(&Workshop) -> Result<()>);

#[rustfmt::skip]
pub const SUITES: &[Suite] = &[
    ("winner", winner::run),
    ("solve", solve::run),
    ("rules", rules::run),
    ("growth", growth::run),
    ("quotient", quotient::run),
    ("prove", prove::run),
    ("setting", setting::run),
    ("server", server::run),
    ("octal", octal::run),
];
