//! Options in one flat form, shared by the interpreter, native code and every search.

use crate::budget::{Lease, Meter};
use crate::error::Result;
use crate::message::part;

/// One option: the heaps that a move leaves. Each part is the words `times, length, fields…`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choice<'a>(pub &'a [i64]);

impl<'a> Choice<'a> {
    /// Each state that is left, with its number of copies.
    #[inline]
    pub fn parts(self) -> impl Iterator<Item = (&'a [i64], i64)> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let [times, length, tail @ ..] = rest else { return None };
            let (state, tail) = tail.split_at(*length as usize);
            rest = tail;
            Some((state, *times))
        })
    }

    /// Appends `times` copies of `state` to the words of an option.
    pub fn push_part(words: &mut Vec<i64>, state: &[i64], times: i64) {
        words.extend([times, state.len() as i64]);
        words.extend_from_slice(state);
    }

    /// Whether no field is negative.
    pub fn is_legal(self) -> bool {
        self.0.iter().all(|&word| word >= 0)
    }
}

/// A list of options, each stored as its number of words and then those words.
pub(crate) struct Options {
    pub words: Vec<i64>,
    pub lease: Lease,
}

impl Options {
    pub fn new(meter: &Meter) -> Self {
        Self { words: Vec::new(), lease: meter.lease(part::the_list_of_one_states_moves) }
    }

    pub fn clear(&mut self) {
        self.words.clear();
    }

    #[inline]
    pub fn push(&mut self, choice: Choice) -> Result<()> {
        self.lease.cover((self.words.len() + choice.0.len() + 1) * 8)?;
        self.words.push(choice.0.len() as i64);
        self.words.extend_from_slice(choice.0);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Choice<'_>> {
        let mut rest = &self.words[..];
        std::iter::from_fn(move || {
            let (length, tail) = rest.split_first()?;
            let (words, tail) = tail.split_at(*length as usize);
            rest = tail;
            Some(Choice(words))
        })
    }
}
