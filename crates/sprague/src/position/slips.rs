//! Positions that are legal, but likely meant otherwise: `1 000 000` and `0011`.

use super::parse::{Word, words};
use crate::error::{Location, shorten};
use crate::message::say;
use crate::warning::{MOST_WARNINGS, Warning, WarningCode};

/// The spaces that typesetters put between thousands, and nobody between heaps.
const THIN_SPACES: [&str; 3] = ["\u{2007}", "\u{2009}", "\u{202f}"];

pub(super) fn find(name: &str, text: &str) -> Vec<Warning> {
    let mut items = words(text).flat_map(split_at_commas).peekable();
    let mut found = Vec::new();
    while let Some(head) = items.next().filter(|_| found.len() < MOST_WARNINGS) {
        let mut warn = |code, end: usize, message, help| {
            let location = Some(Location::find(name, text, head.start, end));
            found.push(Warning::new(code, message, help, location));
        };
        let mut end = head.start + head.text.len();
        if !is_digits(head.text) {
            continue;
        }
        if has_leading_zero(head.text) {
            let shown = shorten(head.text, 40);
            let number = head.text.parse::<u64>().unwrap_or_default();
            let spread = Vec::from_iter(shown.chars().map(String::from)).join(" ");
            let message = say::leading_zero(shown, number);
            let help = say::spread_or_number(spread, number);
            warn(WarningCode::LeadingZero, end, message, help);
            continue;
        }
        let mark = items.peek().map_or("", |next| &text[end..next.start]);
        let is_mark = matches!(mark, " " | "," | ", " | "\u{a0}") || THIN_SPACES.contains(&mark);
        let (mut count, mut has_zero) = (1, false);
        while let Some(group) = items.next_if(|next| {
            let is_group = next.text.len() == 3 && is_digits(next.text);
            is_mark && is_group && head.text != "0" && text[end..next.start] == *mark
        }) {
            (end, count) = (group.start + 3, count + 1);
            has_zero |= has_leading_zero(group.text);
        }
        // `3 100 200` is three heaps.
        if has_zero || (count > 1 && head.text.len() <= 3 && THIN_SPACES.contains(&mark)) {
            let typed = &text[head.start..end];
            let message = say::thousands_separator(shorten(typed, 40), count);
            let help = say::did_you_mean(shorten(&typed.replace(mark, ""), 40));
            warn(WarningCode::ThousandsSeparator, end, message, help);
        }
    }
    found
}

pub(super) fn has_leading_zero(word: &str) -> bool {
    matches!(word.as_bytes(), [b'0', b'0'..=b'9', ..])
}

fn is_digits(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The numbers of a word, without CSV quotes.
fn split_at_commas(word: Word<'_>) -> impl Iterator<Item = Word<'_>> {
    let mut at = word.start;
    word.text.split([',', '"']).filter_map(move |text| {
        let start = at;
        at += text.len() + 1;
        (!text.is_empty()).then_some(Word { text, start })
    })
}
