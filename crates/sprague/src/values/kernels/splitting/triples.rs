//! Which values three heaps can have, given the values that two heaps of each total can have.
//!
//! Values are sought 64 at a time, and only until none of them is missing. The least heaps that
//! give a value change slowly with the total, so those that helped last time are tried first.

use crate::budget::Meter;
use crate::error::Result;
use crate::values::vector::{Job, Vector};

/// Least heaps are tried, and remembered, in runs of this many.
const RUN: usize = 16;

/// A set of values for each total, stored word by word, since a search stays in one word.
#[derive(Default)]
pub(super) struct SetsByTotal {
    /// For each word, the first total that has it, and its contents from there on.
    words: Vec<(usize, Vec<u64>)>,
    totals: usize,
    /// The memory held.
    pub bytes: usize,
}

impl SetsByTotal {
    /// Adds the set of the next total. If it `accumulates`, it includes the one before.
    pub fn push(&mut self, set: &[u64], accumulates: bool) {
        self.words.resize(self.words.len().max(set.len()), (self.totals, Vec::new()));
        self.bytes = 0;
        for (index, (_, column)) in self.words.iter_mut().enumerate() {
            let before = column.last().filter(|_| accumulates).map_or(0, |&word| word);
            column.push(before | set.get(index).map_or(0, |&word| word));
            self.bytes += 8 * column.capacity();
        }
        self.totals += 1;
    }

    #[inline(always)]
    fn word(&self, total: usize, index: usize) -> u64 {
        let Some((first, column)) = self.words.get(index) else { return 0 };
        column.get(total.wrapping_sub(*first)).map_or(0, |&word| word)
    }

    /// One word of a run of totals, from `least` up.
    #[inline(always)]
    fn run(&self, least: usize, index: usize) -> [u64; RUN] {
        let Some((first, column)) = self.words.get(index) else { return [0; RUN] };
        match column.get(least.wrapping_sub(*first)..).and_then(<[u64]>::first_chunk) {
            Some(words) => *words,
            None if least + RUN <= *first => [0; RUN],
            None => std::array::from_fn(|step| self.word(least + step, index)),
        }
    }
}

/// One way to leave three heaps: their total, and the sets for the larger two.
pub(super) type Source<'a> = (usize, &'a SetsByTotal);

/// For each word of values, the sources and runs that have helped, the latest first.
#[derive(Default)]
pub(super) struct Hints(Vec<Vec<(u32, u32)>>);

impl Hints {
    const MOST: usize = 128;
    pub const BYTES_PER_WORD: usize = 16 * Self::MOST + 24;
}

/// Adds to `found` the values of word `index` that three heaps can have.
pub(super) struct Completing<'a> {
    pub index: usize,
    pub found: u64,
    pub sources: &'a [Source<'a>],
    pub values: &'a [u32],
    pub hints: &'a mut Hints,
    pub meter: &'a Meter,
}

impl Job for Completing<'_> {
    type Output = Result<u64>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Result<u64> {
        let Self { index, mut found, sources, values, hints: Hints(hints), meter } = self;
        hints.resize_with(hints.len().max(index + 1), Vec::new);
        let (hints, mut helped) = (&mut hints[index], 0);
        for place in 0..hints.len() {
            meter.spend(2 * RUN as u64)?;
            let (source, run) = hints[place];
            let new = run_values(sources[source as usize], run as usize, index, values) & !found;
            if new != 0 {
                found |= new;
                hints[helped..=place].rotate_right(1);
                helped += 1;
                if found == u64::MAX {
                    return Ok(found);
                }
            }
        }
        let runs = sources.iter().map(|(total, _)| (total / 3).div_ceil(RUN)).max().unwrap_or(0);
        for run in 0..runs {
            meter.spend((sources.len() * RUN) as u64)?;
            for (number, &source) in sources.iter().enumerate() {
                let new = run_values(source, run, index, values) & !found;
                if new != 0 {
                    found |= new;
                    hints.insert(helped.min(hints.len()), (number as u32, run as u32));
                    hints.truncate(Hints::MOST);
                    if found == u64::MAX {
                        return Ok(found);
                    }
                }
            }
        }
        Ok(found)
    }
}

/// Word `index` of the values of three heaps, one of which is in `run`.
#[inline(always)]
fn run_values((total, pairs): Source, run: usize, index: usize, values: &[u32]) -> u64 {
    let (first, end) = (RUN * run + 1, RUN * run + RUN + 1);
    let mut found = 0;
    if let Some(parts) = values[..total].get(first..).and_then(<[u32]>::first_chunk::<RUN>) {
        let (mut least, mut most) = (u32::MAX, 0);
        for &value in parts {
            (least, most) = (least.min(value), most.max(value));
        }
        // Heaps of a run mostly have close values, and then their partners' words are adjacent.
        if most / 64 - least / 64 < 4 {
            for high in least / 64..most / 64 + 1 {
                let words = pairs.run(total + 1 - end, index ^ high as usize);
                if words.iter().fold(0, |any, word| any | word) != 0 {
                    for (&word, &value) in words.iter().zip(parts.iter().rev()) {
                        found |= xor_members(if value / 64 == high { word } else { 0 }, value);
                    }
                }
            }
            return found;
        }
    }
    for (part, &value) in values.iter().enumerate().take(end.min(total)).skip(first) {
        found |= xor_members(pairs.word(total - part, index ^ (value as usize / 64)), value);
    }
    found
}

/// The set of each member xor the low six bits of `shift`.
#[inline(always)]
fn xor_members(mut set: u64, shift: u32) -> u64 {
    for step in [1, 2, 4, 8, 16] {
        let (low, by) = (u64::MAX / ((1 << step) + 1), shift & step);
        set = (set & low) << by | (set & !low) >> by;
    }
    set.rotate_left(shift & 32)
}
