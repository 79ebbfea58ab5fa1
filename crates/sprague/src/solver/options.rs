//! What a caller may ask of the solver. Each field is also a flag, a key of the API and a keyword.

use serde::Deserialize;

use crate::error::{Error, Result};
use crate::measure::Measure;
use crate::message::say;
use crate::report::{Outcome, Solution};
#[cfg(feature = "clap")]
use crate::typed::{Choice, number};

/// The order of winning moves. Remaining ties go to the lexicographically least `to`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Prefer {
    /// The largest amount, then the largest heap, then the lowest heap number.
    #[default]
    Largest,
    /// The smallest amount, then the lowest heap number.
    Smallest,
    /// The win in the fewest moves, then as [`Prefer::Largest`].
    Fastest,
}

/// How to solve a position. Start from the default and set fields.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// List every winning move, best first.
    #[cfg_attr(feature = "clap", arg(long))]
    pub all: bool,
    /// Which winning move comes first.
    #[cfg_attr(feature = "clap", arg(long, value_name = "ORDER", default_value = "largest"))]
    #[cfg_attr(feature = "clap", arg(ignore_case = true, value_parser = Prefer::parser()))]
    pub prefer: Prefer,
    /// Ask only who wins, which can be much faster than finding values.
    #[cfg_attr(feature = "clap", arg(long))]
    pub outcome: bool,
    /// Count the moves left when the winner hurries and the loser stalls.
    #[cfg_attr(feature = "clap", arg(long))]
    pub length: bool,
    /// Refuse an answer that rests on a pattern without a proof.
    #[cfg_attr(feature = "clap", arg(long))]
    pub proved: bool,
    /// Where nothing surer answers, accept a guess from the starts that are small enough to compute.
    #[cfg_attr(feature = "clap", arg(long))]
    pub guess: bool,
    /// Keep to [`Prefer::Largest`] in a game with `draws` too. The largest win may go round in
    /// circles there, so as the default it gives way to one of the fastest.
    #[cfg_attr(feature = "clap", arg(skip))]
    #[serde(skip)]
    pub strict_order: bool,
    /// Accept a drawn position, which [`Solution::outcome`](crate::Solution::outcome) then tells.
    /// Without this a draw is an error, so a caller that reads only `winner` is never misled.
    #[cfg_attr(feature = "clap", arg(skip))]
    #[serde(skip)]
    pub allow_draw: bool,
}

impl SolveOptions {
    /// Whether no order of moves was asked for.
    pub(crate) fn is_order_open(&self) -> bool {
        self.prefer == Prefer::Largest && !self.strict_order
    }

    /// The answer for a caller of the library.
    pub(crate) fn admit(&self, solution: Solution) -> Result<Solution> {
        if solution.outcome() == Outcome::Drawn && !self.allow_draw {
            return Err(Error::input(say::draw_without_winner()).with_help(say::allow_draw()));
        }
        Ok(solution)
    }
}

/// How to make a table. Start from the default and set fields.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct TableOptions {
    /// What to list. The default is the Grundy value, or in misère play and with `draws` the outcome.
    #[cfg_attr(feature = "clap", arg(long, value_name = "VALUE"))]
    #[cfg_attr(feature = "clap", arg(ignore_case = true, value_parser = Measure::parser()))]
    pub of: Option<Measure>,
    /// For `state h...`, the number of items in the tuple.
    #[cfg_attr(feature = "clap", arg(long, value_name = "K"))]
    pub items: Option<usize>,
    /// List the lost states in place of the values.
    #[cfg_attr(feature = "clap", arg(long))]
    pub lost: bool,
    /// Compute every value, even where a law gives it.
    #[cfg_attr(feature = "clap", arg(long))]
    pub no_pattern: bool,
    /// Refuse values that rest on a pattern without a proof.
    #[cfg_attr(feature = "clap", arg(long))]
    pub proved: bool,
}

/// How to look for a law. Start from the default and set fields.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct PatternOptions {
    /// What the law must give. By default it gives Grundy values, or else outcomes.
    #[cfg_attr(feature = "clap", arg(long, value_name = "VALUE", ignore_case = true))]
    #[cfg_attr(feature = "clap", arg(value_parser = Measure::among(Measure::has_laws)))]
    pub of: Option<Measure>,
    /// Compute the heaps up to this one. By default the search ends after a few seconds' work.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = number))]
    pub up_to: Option<u64>,
    /// Look only for a law that can be proved.
    #[cfg_attr(feature = "clap", arg(long))]
    pub proved: bool,
}
