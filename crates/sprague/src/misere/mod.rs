//! Misère play, where the last move loses.

mod presentation;
pub(crate) mod quotient;
mod relations;

pub use presentation::QuotientOptions;
pub(crate) use presentation::{Presentation, quotient_report};
pub(crate) use quotient::QuotientSearch;
