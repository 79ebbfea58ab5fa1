//! The flags that describe a problem's input and output.

use sprague::Format;

use super::{Order, seed};

#[derive(clap::Args)]
#[command(next_help_heading = "The problem's format")]
pub struct FormatArgs {
    /// One case; `{k}` is a constant of the rule [default: '{count}\n{heaps}']
    #[arg(long, value_name = "TEMPLATE")]
    case: Option<String>,
    /// The input starts with the number of cases
    #[arg(long, value_name = "A..B")]
    cases: Option<String>,
    /// The heaps in a case, or the items for `state h...`
    #[arg(long, value_name = "A..B")]
    heaps: Option<String>,
    /// Each field of a heap; repeat it for a range per field
    #[arg(long, value_name = "A..B")]
    size: Vec<String>,
    /// For `state h...`, the items are increasing, decreasing, nondecreasing or nonincreasing
    #[arg(long, value_name = "ORDER")]
    sorted: Option<String>,
    /// A constant that each case gives; `S=C..D of A..B` is C to D distinct numbers (repeatable)
    #[arg(long, value_name = "NAME=A..B")]
    vary: Vec<String>,
    /// The answer to a won case; it may show {heap}, {from}, {take} and {to} [default: first]
    #[arg(long, value_name = "TEMPLATE", allow_hyphen_values = true)]
    won: Option<String>,
    /// The answer to a lost case [default: second]
    #[arg(long, value_name = "TEMPLATE", allow_hyphen_values = true)]
    lost: Option<String>,
    /// Any winning move is a right answer
    #[arg(long)]
    any_move: bool,
    /// Which winning move the answer shows
    #[arg(long, value_name = "ORDER", default_value = "largest", ignore_case = true)]
    prefer: Order,
}

type Setter = fn(Format, &str) -> Format;

/// The flags that take text, by their names.
pub const TEXT_FLAGS: [(&str, Setter); 8] = [
    ("case", Format::case),
    ("cases", Format::cases),
    ("heaps", Format::heaps),
    ("size", Format::size),
    ("sorted", Format::sorted),
    ("vary", Format::vary),
    ("won", Format::won),
    ("lost", Format::lost),
];

impl FormatArgs {
    pub fn format(&self) -> Format {
        let Self { case, cases, heaps, size, sorted, vary, won, lost, .. } = self;
        let [case, cases, heaps, sorted, won, lost] =
            [case, cases, heaps, sorted, won, lost].map(Option::as_slice);
        let flags = [case, cases, heaps, size, sorted, vary, won, lost].into_iter().zip(TEXT_FLAGS);
        let format = Format::default().any_move(self.any_move).prefer(self.prefer.into());
        flags.fold(format, |format, (texts, (_, set))| {
            texts.iter().fold(format, |format, text| set(format, unshielded(text)))
        })
    }
}

/// The flags of the commands that draw cases.
#[derive(clap::Args)]
pub struct DrawArgs {
    /// The same seed gives the same cases [default: a fixed one]
    #[arg(long, value_name = "N", value_parser = seed)]
    pub seed: Option<u64>,
    /// Refuse answers that rest on a pattern without a proof
    #[arg(long)]
    pub proved: bool,
}

/// An argument such as `-1` was given a space before it, to tell it from a flag.
pub fn unshielded(text: &str) -> &str {
    text.strip_prefix(' ').filter(|rest| rest.starts_with('-')).unwrap_or(text)
}
