//! What became of a user's claim about a game.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::{Move, State};
use crate::error::Error;
use crate::measure::Measure;
use crate::message::Message;

/// Whether a claim is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum DecisionStatus {
    /// It holds at every state.
    Proved,
    /// It is false.
    Refuted,
    /// It held wherever it was tested.
    Checked,
    /// It could not be tested well enough.
    Unknown,
}

/// Whether a claim is proved, refuted or only checked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Decision {
    /// The verdict.
    pub status: DecisionStatus,
    /// What the claim gives: Grundy values or outcomes.
    pub of: Measure,
    /// What proves the claim, how it fails, or why there is no proof.
    pub reason: String,
    /// The reason, and the fault of the counterexample.
    #[serde(skip)]
    pub(crate) words: Vec<Message>,
    /// Where a refuted claim fails.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Refutation>,
    /// The last heap of the table that agrees with a claim that is neither proved nor refuted.
    pub checked_up_to: Option<u64>,
    /// The limit that ended the work early.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<Error>,
}

/// A state where a claim or its induction step fails.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Refutation {
    /// The state, with its memory fields.
    pub state: State,
    /// What the claim says there. `None` if it has a fault, or cannot be worked out in 64 bits.
    pub claimed: Option<Claimed>,
    /// The truth, where it is known. The keys below then go by true values, and not by the claim's.
    pub actual: Option<Claimed>,
    /// A move that keeps the claimed value, or wins from a state that is claimed to be lost.
    #[cfg_attr(test, schemars(rename = "move"))]
    pub shown_by: Option<Move>,
    /// A lesser value that no option has. It is 0 if no move wins from a state that is claimed won.
    pub missing: Option<u64>,
    /// The fault in the claim's expression.
    pub fault: Option<String>,
    /// How many of the last fields of the state are the memory of a tuple.
    #[cfg_attr(test, schemars(skip))]
    pub tuple_memory: usize,
}

impl Serialize for Refutation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("state", &self.state.written(self.tuple_memory))?;
        map.serialize_entry("claimed", &self.claimed)?;
        map.serialize_entry("actual", &self.actual)?;
        map.serialize_entry("move", &self.shown_by)?;
        map.serialize_entry("missing", &self.missing)?;
        map.serialize_entry("fault", &self.fault)?;
        map.end()
    }
}

/// What a claim says of one state. In JSON it is a truth value or a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
#[non_exhaustive]
pub enum Claimed {
    /// Whether it is lost.
    Lost(bool),
    /// Its Grundy value.
    Grundy(i64),
}
