//! Text as people save it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// Decodes a saved file: UTF-8 or UTF-16, with or without a byte-order mark.
///
/// Anything else is read as Windows-1252, which keeps digits, letters and no-break spaces, so a
/// comment in a legacy code page does no harm.
///
/// ```
/// assert_eq!(sprague::decode_text(b"\xff\xfe4\x002\x00"), "42");
/// ```
pub fn decode_text(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess_encoding(bytes), 0));
    encoding.decode_without_bom_handling(&bytes[mark..]).0
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    // Rules and positions are mostly ASCII, which UTF-16 pads with zero bytes.
    let start = &bytes[..bytes.len().min(256)];
    let zeros = |side: usize| start.iter().skip(side).step_by(2).filter(|&&b| b == 0).count();
    match (zeros(0), zeros(1)) {
        (_, odd) if odd * 4 > start.len() => UTF_16LE,
        (even, _) if even * 4 > start.len() => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

/// White space, with the invisible marks that editors and web pages leave behind.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{1a}')
}

/// In lower case and without accents, as Vietnamese is often typed.
pub fn unaccented(text: &str) -> String {
    let letters = text.nfd().filter(|&c| !is_combining_mark(c));
    String::from_iter(letters).to_lowercase().replace('đ', "d")
}

/// `1 heap`, `2 heaps`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The items with `, ` between them.
pub(crate) fn listed<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
