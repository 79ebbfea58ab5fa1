//! The built-ins. Most are written once, as the sketches in `portable.py`. The rest are an
//! expression in each language, or a piece of that language's file here.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::layout::{BREAK, Page};
use super::tree::Type::{self, Bool, Int, List, Nothing, Rows, Text};
use super::{Language, Streams};

pub(super) const PORTABLE: &str = include_str!("portable.py");

/// Those that some language does not take from [`PORTABLE`].
const SIGNATURES: [(&str, &[Type], Type); 39] = [
    ("min", &[Int, Int], Int),
    ("max", &[Int, Int], Int),
    ("abs", &[Int], Int),
    ("len", &[List], Int),
    ("int", &[Bool], Int),
    ("sorted", &[List], List),
    ("list", &[List], List),
    ("append", &[List, Int], Nothing),
    ("sort", &[List], Nothing),
    ("pop", &[List], Nothing),
    ("clear", &[List], Nothing),
    // Lengthens a list to so many items, with copies of a number.
    ("resize", &[List, Int, Int], Nothing),
    ("no_rows", &[], Rows),
    ("len", &[Rows], Int),
    ("list", &[Rows], Rows),
    ("append", &[Rows, List], Nothing),
    ("sort", &[Rows], Nothing),
    // A key that is not there has the value -2.
    ("recall", &[Int], Int),
    ("remember", &[Int, Int], Nothing),
    ("forget", &[], Nothing),
    ("recall_tuple", &[List], Int),
    ("remember_tuple", &[List, Int], Nothing),
    ("forget_tuples", &[], Nothing),
    // The place of the next word among those of the text, and the places of its letters.
    ("read_choice", &[Text], Int),
    ("read_letters", &[Text], List),
    // Whether the input ends, or goes on with the words of the text, which it then reads.
    ("is_at_end", &[Text], Bool),
    ("gcd", &[Int, Int], Int),
    ("isqrt", &[Int], Int),
    ("popcount", &[Int], Int),
    ("trailing_zeros", &[Int], Int),
    ("bit_length", &[Int], Int),
    ("floor_div", &[Int, Int], Int),
    ("floor_mod", &[Int, Int], Int),
    ("mul_mod", &[Int, Int, Int], Int),
    ("pow_mod", &[Int, Int, Int], Int),
    ("compare_products", &[Int, Int, Int, Int], Int),
    ("wrapping_add", &[Int, Int], Int),
    ("read_int", &[], Int),
    ("give_up", &[Text], Nothing),
];

/// What the hand-written half of a checker or a validator gives to the sketch. `cpp.txt` explains them.
const HOOKS: [(&str, &[Type], Type); 14] = [
    ("match_gap", &[Int], Int),
    ("match_text", &[Int, Text], Int),
    ("match_number", &[Int, Int], Int),
    ("number_place", &[Int], Int),
    ("number_at", &[Int], Int),
    ("steps_to", &[Int, Int, Int], Int),
    ("require", &[Bool, Text], Nothing),
    ("require_column", &[Int, Int, Int, Int, Text], Nothing),
    ("require_lengths", &[Int, Int, Text], Nothing),
    ("require_total", &[Int, Int, Text], Nothing),
    ("require_tree", &[Int, Int, Text], Nothing),
    ("require_promise", &[Text, Int, Text], Nothing),
    ("end_item", &[Int], Nothing),
    ("end_read", &[], Nothing),
];

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    SIGNATURES.iter().chain(&HOOKS).map(|(name, ..)| *name).chain(["write", "write_int"])
}

pub(super) fn result(name: &str, arguments: &[Type]) -> Option<Type> {
    let mut all = SIGNATURES.iter().chain(&HOOKS);
    all.find(|known| (known.0, known.1) == (name, arguments)).map(|known| known.2)
}

/// The portable built-ins that the language has a better way to.
pub(super) fn replaced_in(language: Language) -> &'static [&'static str] {
    match language {
        Language::Python => &["gcd", "floor_div", "floor_mod", "pow_mod"],
        _ => &[],
    }
}

/// An import or a definition. In its file it follows a line `== name needs...`.
struct Piece {
    name: &'static str,
    /// `numbers` or `words`, after a slash in its name, if it serves only that kind of input.
    input: &'static str,
    needs: &'static str,
    text: &'static str,
}

fn pieces(language: Language) -> impl DoubleEndedIterator<Item = Piece> {
    let file = match language {
        Language::Cpp => include_str!("cpp.txt"),
        Language::Python => include_str!("python.txt"),
        Language::Rust => include_str!("rust.txt"),
        Language::Pascal => include_str!("pascal.txt"),
    };
    let sections: Vec<_> = file.trim_start_matches("== ").split("\n== ").collect();
    sections.into_iter().map(|section| {
        let (head, text) = section.split_once('\n').unwrap_or((section, ""));
        let (name, needs) = head.trim().split_once(' ').unwrap_or((head.trim(), ""));
        let (name, input) = name.split_once('/').unwrap_or((name, ""));
        Piece { name, input, needs, text }
    })
}

pub(super) fn defined_in(language: Language) -> impl Iterator<Item = &'static str> {
    pieces(language).map(|piece| piece.name)
}

/// The pieces that a program has asked for.
#[derive(Default)]
pub(super) struct Needs(RefCell<BTreeSet<&'static str>>);

impl Needs {
    pub fn add(&self, name: &'static str) -> &'static str {
        self.0.borrow_mut().insert(name);
        name
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.borrow().contains(name)
    }

    /// Writes the pieces, and what they need, which stands earlier in their file. Those of one line
    /// stand together.
    pub fn write(&self, language: Language, streams: Streams, page: &mut Page) {
        let other_input = if streams.filler.is_some() { "words" } else { "numbers" };
        let is_wanted = |piece: &Piece| self.has(piece.name) && piece.input != other_input;
        for piece in pieces(language).rev().filter(is_wanted) {
            self.0.borrow_mut().extend(piece.needs.split_whitespace());
        }
        let filler = filler_literal(language, streams.filler.unwrap_or_default());
        let [input, output] = streams.files.cloned().unwrap_or_default();
        let filled = |line: &str| {
            line.replace("@IN@", &input).replace("@OUT@", &output).replace("@FILLER@", &filler)
        };
        for piece in pieces(language).filter(is_wanted) {
            if piece.text.trim().contains('\n') {
                page.gap();
            }
            piece.text.lines().for_each(|line| page.line(filled(line)));
        }
    }
}

/// The bytes of `text`, a byte-order mark and a no-break space, but for blanks and digits.
fn filler_literal(language: Language, text: &str) -> String {
    let all = text.bytes().chain("\u{feff}\u{a0}".bytes());
    let bytes: BTreeSet<u8> = all.filter(|byte| *byte > b' ' && !byte.is_ascii_digit()).collect();
    let spell = |&byte: &u8| {
        let is_plain = byte.is_ascii_graphic() && !b"\"'\\?".contains(&byte);
        match language {
            Language::Pascal if is_plain => format!("'{}'", char::from(byte)),
            Language::Pascal => format!("#{byte}"),
            _ if is_plain => char::from(byte).to_string(),
            Language::Cpp => format!("\\{byte:03o}"),
            _ => format!("\\x{byte:02x}"),
        }
    };
    let spelt: Vec<String> = bytes.iter().map(spell).collect();
    match language {
        Language::Pascal => spelt.join(&format!(",{BREAK}")),
        Language::Cpp => format!("\"{}\"", spelt.concat()),
        _ => format!("b\"{}\"", spelt.concat()),
    }
}
