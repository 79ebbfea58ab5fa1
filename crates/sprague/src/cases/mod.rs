//! Cases of a problem, made to order: to stress a solution, and for a judge's tests.

mod balance;
mod draw;
mod group;
mod hunt;
mod mistakes;
mod referee;
mod sample;
mod shown_move;
mod shrink;
mod small;
mod stress;
mod suite;
mod trials;
mod workshop;

pub use stress::StressOptions;
pub(crate) use stress::stress;
pub use suite::TestsOptions;
pub(crate) use suite::tests;
pub use trials::Reply;
