//! A user's own guess at a law: proved, refuted, checked, or written out for another prover.

mod export;
mod guess;
mod inquiry;
mod refutation;
mod step;
mod suspects;
mod table;

pub use export::Export;

use serde::Deserialize;

use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::game::Game;
use crate::report::Decision;
#[cfg(feature = "clap")]
use crate::typed::text;
use guess::Guess;

/// The claim to decide. Start from the default and set one field.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(required = true, multiple = false))]
#[serde(default)]
#[non_exhaustive]
pub struct ProveOptions {
    /// The claim that a state is lost exactly when this holds.
    #[cfg_attr(feature = "clap", arg(long, value_name = "EXPR", value_parser = text))]
    #[cfg_attr(feature = "clap", arg(allow_hyphen_values = true))]
    pub lost: Option<String>,
    /// The claim that this is the Grundy value of every state.
    #[cfg_attr(feature = "clap", arg(long, value_name = "EXPR", value_parser = text))]
    #[cfg_attr(feature = "clap", arg(allow_hyphen_values = true))]
    pub grundy: Option<String>,
}

impl Game {
    /// Proves or refutes a claim about every state, or checks it where neither can be done.
    ///
    /// The claim may use the rule's fields, constants and functions, and `g(…)` for itself.
    ///
    /// ```
    /// use sprague::{Budget, DecisionStatus, Game, ProveOptions, State};
    ///
    /// let mut claim = ProveOptions::default();
    /// claim.lost = Some("n % 3 == 0".to_owned());
    /// let decide = |rule| Game::new(rule)?.prove(&claim, &Budget::default());
    /// assert_eq!(decide("take powers(2, n)")?.status, DecisionStatus::Proved);
    /// assert_eq!(decide("take 1, 2, 999")?.counterexample.unwrap().state, State::Size(999));
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn prove(&self, options: &ProveOptions, budget: &Budget) -> Result<Decision> {
        self.analysis().check_play_ends()?;
        let meter = &Meter::new(budget);
        inquiry::decide(self.settled()?, &Guess::read(self, options, meter)?, meter)
    }
}
