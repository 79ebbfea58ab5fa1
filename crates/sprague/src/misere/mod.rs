//! Misère play, where the last move loses.

pub(crate) mod quotient;
