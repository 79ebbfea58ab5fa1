//! The fast evaluator: a rule compiled to machine code.
//!
//! Each driver here may decline any state, and the interpreter then deals with it. So meaning and
//! errors stay the interpreter's, and without the `jit` feature the drivers decline everything.

#![cfg_attr(not(feature = "jit"), allow(dead_code))]

#[cfg(feature = "jit")]
mod compile;
mod explorer;
mod factoring;
mod filler;
mod frontier;
mod host;
mod job;
mod lanes;
mod lister;
mod lost;
mod prober;
mod program;
mod runs;
mod sweeper;
#[cfg(all(test, feature = "jit"))]
mod tests;

pub(super) use explorer::Explorer;
pub(super) use lister::Lister;
pub(super) use prober::Prober;
pub(super) use sweeper::{Stop, Sweeper};
#[cfg(all(test, feature = "jit"))]
pub(super) use tests::reach;

#[cfg(not(feature = "jit"))]
mod compile {
    pub struct MachineCode {
        pub entry: *const u8,
    }

    pub fn compile(
        _: &crate::rule::Rule,
        _: &super::job::Job,
    ) -> Option<(MachineCode, super::host::Assets)> {
        None
    }
}
