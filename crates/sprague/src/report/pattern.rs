//! The law behind a table.

use serde::Serialize;

use super::{Automaton, State};
use crate::error::{Error, Result};
use crate::measure::Measure;
use crate::message::{Message, say};
use crate::term::Law;

/// How far a law can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// A theorem shows that it holds for ever.
    Proved,
    /// It held wherever it was tested.
    Checked,
    /// No law was found.
    None,
}

/// A game's law, or what was tried in vain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Pattern {
    /// Whether there is a law, and how it is known.
    pub status: Status,
    /// What the law gives: Grundy values, or outcomes where only they follow one.
    pub of: Measure,
    /// The law's family, such as `periodic`.
    pub kind: Option<&'static str>,
    /// The law as a person would write it.
    pub formula: Option<String>,
    /// The law in the rule language, where `g(…)` is the law itself. For outcomes it is the
    /// condition for a lost state. `None` if only an algorithm or a very long table gives the law.
    pub expression: Option<String>,
    /// The condition for the states that the law covers, unless it covers all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub domain: Option<String>,
    /// The fields that `expression` speaks of, as `state` lists them: `a, b` or `h...`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<String>,
    /// The theorem behind a proved law. With no law, why the likeliest one was refused.
    pub reason: Option<String>,
    /// The last heap that the law rests on, or with no law the last one computed. `None` for a
    /// theorem that needs no table.
    pub checked_up_to: Option<u64>,
    /// The least heap from which the period holds.
    pub preperiod: Option<u64>,
    /// The least period.
    pub period: Option<u64>,
    /// How much the values rise in one period. `None` also where that depends on the residue.
    pub saltus: Option<u64>,
    /// The automaton of a law of that kind, unless it has over 65,536 transitions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub automaton: Option<Automaton>,
    /// With no law, the families that were tried.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tried: Vec<&'static str>,
    /// With no law, the given fields of the first lost states.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub first_lost: Vec<State>,
    /// With no law, the simple one that comes nearest, unless `reason` names one that fits the table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nearest_miss: Option<NearMiss>,
    /// The limit that ended the search early.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<Error>,
    /// The formula, the reason and what was tried.
    #[serde(skip)]
    pub(crate) words: Vec<Message>,
}

/// A simple law that is right at most small states.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct NearMiss {
    /// Its condition for a lost state, in the rule language.
    pub lost: String,
    /// How many states it was tried on.
    pub states: u64,
    /// How many of those it gets right.
    pub right: u64,
    /// The given fields of the first states that it gets wrong.
    pub fails_at: Vec<State>,
}

impl Pattern {
    /// The law as a function of states. It is an error if there is no `expression`.
    pub fn law(&self) -> Result<Law> {
        let stated = self.state.as_ref().zip(self.expression.as_ref());
        let (state, expression) = stated.ok_or_else(|| Error::input(say::no_expression()))?;
        Law::new(state, expression, self.domain.as_deref())
    }
}
