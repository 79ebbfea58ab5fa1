//! The Vietnamese of every message, by code. It is model-written.

pub(super) mod formula;
pub(super) mod part;
pub(super) mod reason;
pub(super) mod say;
mod summaries;

pub(crate) use summaries::{EXAMPLES, GAMES};

/// Makes a constant of each line, so that a code which lacks one does not compile.
macro_rules! templates {
    ($($code:ident $template:literal)*) => {
        $(#[allow(non_upper_case_globals)]
        pub(in crate::message) const $code: &str = $template;)*
    };
}
use templates;
