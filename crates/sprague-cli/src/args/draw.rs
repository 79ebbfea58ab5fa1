//! The flags of the commands that draw cases.

use super::seed;

#[derive(clap::Args)]
pub struct DrawArgs {
    /// The same seed gives the same cases [default: a fixed one]
    #[arg(long, value_name = "N", value_parser = seed)]
    pub seed: Option<u64>,
    /// Refuse answers that rest on a pattern without a proof
    #[arg(long)]
    pub proved: bool,
}
