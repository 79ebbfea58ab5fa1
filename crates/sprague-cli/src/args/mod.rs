//! The arguments that several commands share.

mod draw;
mod game;
mod limits;
mod memory;
mod numbers;
mod quotes;
mod saved;

pub use draw::DrawArgs;
pub use game::{GameArgs, PositionArgs};
pub use limits::{DEFAULT_TIME, ExplainArgs, LimitArgs, ThreadArgs, bytes, seconds};
pub use memory::machine_memory;
pub use numbers::{count, seed};
pub use quotes::Misquoted;
pub use saved::Saved;
