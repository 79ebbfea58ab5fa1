//! The languages that the engine speaks.

/// The language of messages, formulas and reasons. Reports are in English, and
/// [`Translate`](crate::Translate) gives their texts in another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Locale {
    /// `en`.
    #[default]
    English,
    /// `vi`. Its texts are model-written.
    Vietnamese,
}

impl Locale {
    /// The language of a tag such as `vi`, `vi-VN` or `en_US.UTF-8`, if the engine speaks it.
    pub fn from_tag(tag: &str) -> Option<Self> {
        match tag.trim().split(['-', '_', '.', '@']).next()?.to_ascii_lowercase().as_str() {
            "en" => Some(Self::English),
            "vi" => Some(Self::Vietnamese),
            _ => None,
        }
    }
}
