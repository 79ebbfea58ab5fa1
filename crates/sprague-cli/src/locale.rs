//! The language of the terminal. It is English until a command adopts the user's.

use std::env;
use std::sync::OnceLock;

use sprague::{Locale, Translate};

const OWN_VARIABLE: &str = "SPRAGUE_LANG";

static LOCALE: OnceLock<Locale> = OnceLock::new();

/// Follows `SPRAGUE_LANG`, or else the locale's variables, or else the system's setting.
/// It gives a warning if `SPRAGUE_LANG` names no known language.
pub fn adopt() -> Option<String> {
    let read = |name| env::var(name).ok().filter(|tag| !tag.trim().is_empty());
    let own = read(OWN_VARIABLE);
    let unknown = own.as_ref().filter(|tag| Locale::from_tag(tag).is_none());
    let warning = unknown.map(|tag| format!("{OWN_VARIABLE} must be `en` or `vi`, not `{tag}`"));
    // `sys_locale` reads these only on some systems, and lets `LANGUAGE` override `LC_ALL=C`.
    let tag = own.or_else(|| ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(read));
    let locale = tag.or_else(sys_locale::get_locale).and_then(|tag| Locale::from_tag(&tag));
    LOCALE.get_or_init(|| locale.unwrap_or_default());
    warning
}

pub fn is_vietnamese() -> bool {
    LOCALE.get() == Some(&Locale::Vietnamese)
}

/// One of the texts of `report`, in the terminal's language.
pub fn local(report: &impl Translate, english: &str) -> String {
    match LOCALE.get() {
        None | Some(Locale::English) => english.to_owned(),
        Some(&locale) => report.translations(locale).of(english).to_owned(),
    }
}
