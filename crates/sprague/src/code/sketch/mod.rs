//! Sketches: programs in a small part of Python, from which all four languages are written.
//!
//! - Top level: constants, constant tables, lists that functions fill, and `def`s, each defined
//!   before its use. The program starts at `def main():`.
//! - Types: 64-bit ints, bools, lists of ints, and `rows`, which are lists of lists and start as
//!   `no_rows()`. A parameter is an int unless it is annotated. Assigning or appending a list
//!   copies it, and passing it does not.
//! - `table: int8 = []` and `int32` declare a list at the top level whose items fit that size. It is only
//!   indexed, measured, lengthened and cleared, and its items are set by `=` alone.
//! - Statements: assignments, `append`, `resize`, `pop`, `clear`, `sort`, `if`, `while`, `for` over a range or a list,
//!   `break`, `continue`, `return`, calls, and comments, which are carried over.
//! - Nothing may overflow, and `//` and `%` are for operands that are not negative.
//! - The built-ins are listed in [`built_ins`]. `give_up` ends the program with a message on
//!   standard error, and so does `read_int` where it finds no number.
//! - `recall`, `remember` and `forget` use the language's hash table, whose keys are numbers or lists.
//! - A sketch that has a `def judge` in place of `main` is half of a C++ program. The other half
//!   calls that function, and defines `read_int`, `give_up` and the hooks.

mod built_ins;
mod cpp;
mod declare;
mod effects;
mod layout;
mod lex;
mod liveness;
mod names;
mod parse;
mod pascal;
mod python;
mod rust;
mod sequence;
mod simplify;
#[cfg(test)]
mod tests;
mod tree;
mod types;
mod width;

use crate::error::{Error, Result};
use crate::message::say;

/// Where a sketch starts: as a whole program, and as half of one.
pub(super) const ENTRIES: [&str; 2] = ["main", JUDGE];
pub(super) const JUDGE: &str = "judge";

/// A language that programs are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// C++11 or later.
    Cpp,
    /// Python 3.6 or later.
    Python,
    /// Rust of any edition.
    Rust,
    /// Free Pascal.
    Pascal,
}

/// Where a program reads and writes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Streams<'a> {
    /// With it the input is only numbers, between blanks and these characters. Without, it is words.
    pub filler: Option<&'a str>,
    /// The files that it uses if the first exists. Their names need no escapes.
    pub files: Option<&'a [String; 2]>,
}

/// One source file that starts with `header_comment`, which may be any text.
pub(crate) fn translate(
    sketch: &str,
    language: Language,
    header_comment: &str,
    streams: Streams,
) -> Result<String> {
    let mut program = parse::program(sketch, language)?;
    for at in 0..program.functions.len() {
        // A function sees those before it in their final form.
        let mut function = program.functions[at].clone();
        types::infer(&program, &mut function)?;
        simplify::function(&program, &mut function, language);
        effects::infer(&program, &mut function);
        if language != Language::Python {
            sequence::function(&program, &mut function, language);
            liveness::drop_dead_stores(&program, &mut function);
            effects::infer(&program, &mut function);
            declare::variables(&program, &mut function);
        }
        program.functions[at] = function;
    }
    effects::keep_what_main_uses(&mut program)?;
    let source = match language {
        Language::Cpp => cpp::source(&program, streams),
        Language::Python => python::source(&program, streams),
        Language::Rust => rust::source(&program, streams),
        Language::Pascal => pascal::source(&program, streams),
    };
    let mut page = layout::Page::new(language);
    page.header(header_comment);
    Ok(page.finish() + &source)
}

/// A sketch is the engine's own work, so a fault in it is none of the user's.
fn fault(cause: impl std::fmt::Display) -> Error {
    Error::fixed_limit(say::no_program(cause))
}
