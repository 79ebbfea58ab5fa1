//! What is legal, but probably not what the user meant.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::error::{Location, write_message};
use crate::message::{Argument, Message, Phrase};

/// A text with many slips gets a warning for only so many of them.
pub(crate) const MOST_WARNINGS: usize = 5;

/// The kind of a [`Warning`]. In JSON it is the name in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum WarningCode {
    /// `or`, `and`, `|` or `&` stands between the items of a list: `take 1 or 2`.
    OperatorAsComma,
    /// `and` stands before a statement's condition: `take 2 and n > 5`.
    AndAsIf,
    /// Only the first of several numbers is compared: `if t == 1 or 3`.
    UncomparedNumber,
    /// A subtraction stands for a range: `take 1-3`.
    MinusAsRange,
    /// A range runs downwards, so it is empty: `take 3..1`.
    EmptyRange,
    /// One number is read as several: `1,000` or `1 000 000`.
    ThousandsSeparator,
    /// Xor stands for a power: `t^2`.
    CaretAsPower,
    /// No small heap has a move.
    NoMoves,
    /// Several items are read as one number: `0011`.
    LeadingZero,
    /// A solution prints the right tokens on other lines than the answer's.
    LineBreaks,
    /// An input goes on after all that its problem reads.
    InputLeftOver,
    /// Inputs that are drawn by chance seldom meet a `require`.
    RareRequirement,
    /// A tuple is compared with a list, which it never equals: `h[:2] == [1, 0]`.
    TupleAgainstList,
}

/// A likely mistake that changes no result: the text keeps its meaning.
///
/// ```
/// use sprague::{Game, WarningCode};
///
/// let game = Game::new("take 1, 3 or 4")?;
/// let slip = &game.warnings()[0];
/// assert_eq!(slip.code, WarningCode::OperatorAsComma);
/// assert_eq!(slip.help.as_deref(), Some("did you mean `take 1, 3, 4`?"));
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Slip"))]
#[non_exhaustive]
pub struct Warning {
    /// Its kind.
    pub code: WarningCode,
    /// How the text is read, in one sentence.
    pub message: String,
    /// The likely text, or what else the user can do.
    pub help: Option<String>,
    /// The place in the user's text.
    pub location: Option<Location>,
    arguments: BTreeMap<&'static str, Argument>,
    /// The help, with its code.
    pub(crate) advice: Option<Phrase>,
    #[serde(skip)]
    pub(crate) phrase: Phrase,
}

impl Warning {
    /// `message` has the same code as the warning.
    pub(crate) fn new(
        code: WarningCode,
        message: Message,
        help: Message,
        location: Option<Location>,
    ) -> Self {
        let (phrase, advice) = (Phrase::from(message), Phrase::from(help));
        let (Phrase { message, arguments, .. }, help) =
            (phrase.clone(), Some(advice.message.clone()));
        Self { code, message, help, location, arguments, advice: Some(advice), phrase }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_message(f, &self.message, self.location.as_ref(), self.help.as_deref())
    }
}
