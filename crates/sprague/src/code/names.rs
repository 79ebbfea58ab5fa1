//! Keeps the names of the rule, the law and the rest of a program apart.

use rustc_hash::FxHashSet;

/// Starts a local name that gives way if something else has it. No user's text holds this mark.
pub(super) const FLEXIBLE: char = '\u{1}';

const HELPERS: &str = include_str!("parts/helpers.py");

/// The sketch language's own words, and Python's.
const RESERVED: &str = "and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return try while \
    with yield append sort range min max abs len int sorted list gcd isqrt popcount \
    trailing_zeros bit_length is_prime prime_factors divisors floor_div floor_mod \
    compare_products wrapping_add read_int give_up write write_int \
    pop clear resize int8 int32 no_rows rows recall remember forget recall_tuple remember_tuple forget_tuples \
    read_choice read_letters is_at_end match_gap match_text match_number number_place number_at steps_to require";

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == FLEXIBLE
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

/// A line in pieces, of which every second one is a text with its quotes.
fn pieces(mut line: &str) -> impl Iterator<Item = &str> {
    let mut is_text = true;
    std::iter::from_fn(move || {
        is_text = !is_text;
        let mut is_escaped = is_text;
        let quote = line.find(|c| {
            let was_escaped = is_escaped;
            is_escaped = c == '\\' && !was_escaped;
            c == '"' && !was_escaped
        });
        let piece;
        (piece, line) = line.split_at(quote.map_or(line.len(), |at| at + usize::from(is_text)));
        (!piece.is_empty() || !line.is_empty()).then_some(piece)
    })
}

/// Whether the program's own parts have a constant of this name.
pub(super) fn is_constant(name: &str) -> bool {
    const OWN: &str = "LARGEST FULL UNKNOWN OPEN LOST WON DRAWN ENDLESS IMAGES IS_LOST GENERATORS PRODUCTS NIM_SUMS";
    name.starts_with("LIST_") || OWN.split(' ').any(|own| own == name)
}

/// The words outside comments and texts.
pub(super) fn words(sketch: &str) -> impl Iterator<Item = &str> {
    let code = sketch.lines().filter(|line| !is_comment(line));
    let code = code.flat_map(|line| pieces(line).step_by(2));
    code.flat_map(|line| line.split(|c| !is_in_word(c))).filter(|word| !word.is_empty())
}

/// `wish` in the letters that every language takes.
pub(super) fn plain(wish: &str) -> String {
    let is_plain = wish.starts_with(|c: char| c.is_ascii_alphabetic())
        && wish.len() < 30
        && wish.chars().all(is_in_word);
    if is_plain { wish.to_ascii_lowercase() } else { "t".to_owned() }
}

/// The names that a sketch defines at its top level.
fn globals(sketch: &str) -> impl Iterator<Item = &str> {
    let heads = sketch.lines().filter(|line| line.starts_with(is_in_word));
    heads.filter_map(|line| words(line).find(|word| *word != "def"))
}

fn renamed(sketch: &str, old: &str, new: &str) -> String {
    let rename = |word: &str| match word.strip_prefix(old) {
        Some(end) if !end.starts_with(is_in_word) => format!("{new}{end}"),
        _ => word.to_owned(),
    };
    let parts = sketch.split_inclusive('\n').flat_map(|line| pieces(line).enumerate());
    let in_code = |(place, piece): (usize, &str)| match place % 2 {
        0 => piece.split_inclusive(|c| !is_in_word(c)).map(rename).collect(),
        _ => piece.to_owned(),
    };
    parts.map(in_code).collect()
}

/// The helpers that `functions` use, each before its first use.
pub(super) fn needed_helpers<'f>(functions: impl Iterator<Item = &'f String>) -> Vec<String> {
    let mut used: FxHashSet<&str> = functions.flat_map(|each| words(each)).collect();
    let mut needed = Vec::new();
    for helper in HELPERS.rsplit("\n\n\n") {
        if globals(helper).any(|name| used.contains(name)) {
            used.extend(words(helper));
            needed.insert(0, helper.to_owned());
        }
    }
    needed
}

/// One sketch of the `helpers`, a law and the `own` parts, which call only the law's `interface`.
pub(super) fn joined(helpers: &[String], law: &str, interface: &[&str], own: &[String]) -> String {
    let own_words: FxHashSet<&str> =
        helpers.iter().chain(own).flat_map(|part| words(part)).collect();
    let clashes = globals(law).filter(|name| own_words.contains(name) && !interface.contains(name));
    let law = clashes.fold(law.to_owned(), |law, name| {
        let suffix = if name.contains(char::is_lowercase) { "of_law" } else { "OF_LAW" };
        renamed(&law, name, &format!("{name}_{suffix}"))
    });
    let everywhere = globals(&law).chain(helpers.iter().chain(own).flat_map(|part| globals(part)));
    let everywhere: Vec<&str> = everywhere.chain(RESERVED.split_whitespace()).collect();
    // The law's function has flexible names, which the fixed ones of its guide must not displace.
    let parts = helpers
        .iter()
        .map(String::as_str)
        .chain(law.split("\n\n"))
        .chain(own.iter().map(String::as_str));
    let parts = parts.map(|part| settled(part, &everywhere));
    let parts = parts.filter(|part| !part.is_empty()).map(|part| format!("{}\n", part.trim()));
    parts.collect::<Vec<_>>().join("\n")
}

/// Gives each flexible name of one function a spelling that is free.
fn settled(function: &str, everywhere: &[&str]) -> String {
    let fixed = words(function).chain(everywhere.iter().copied());
    let mut taken: FxHashSet<String> = fixed.map(str::to_owned).collect();
    let mut text = function.to_owned();
    let mut done = FxHashSet::default();
    for word in words(function).filter(|word| done.insert(*word)) {
        let Some(wish) = word.strip_prefix(FLEXIBLE) else { continue };
        let mut spellings =
            [wish.to_owned()].into_iter().chain((1..).map(|n| format!("{wish}_{n}")));
        let name = spellings.find(|name| taken.insert(name.clone())).unwrap_or_default();
        text = renamed(&text, word, &name);
    }
    text
}
