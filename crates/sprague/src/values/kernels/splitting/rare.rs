//! The rare heaps of a finished table, under the classes that have the fewest.

use super::classes::Classes;
use super::digits::Digits;
use crate::shape::Shape;
use crate::simd::Level;
use crate::values::cells::Cell;
use crate::values::compiled_for::compiled_for;
use crate::values::{Cells, with_cells};

/// The rare heaps of the table's last part, which has at least this many, rule out most classes.
const SAMPLE: usize = if cfg!(test) { 1 << 8 } else { 1 << 16 };
/// Counting every value costs about as much as trying this many classes.
const MOST_TRIES: usize = 8;

/// What the rare heaps of a finite octal game depend on, beside its values.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sparseness {
    parity: Option<usize>,
}

impl Sparseness {
    pub fn of(shape: &Shape) -> Option<Self> {
        let Shape::Breaking(game) = shape else { return None };
        let digits = Digits::of(game)?;
        (!digits.splits.is_empty()).then(|| Self { parity: digits.parity() })
    }

    /// How many of the first `len` heaps are rare, and the last. `max` is their largest value.
    pub fn rare_heaps(self, cells: &Cells, len: usize, max: u64) -> Option<(u64, Option<u64>)> {
        let size = (usize::from(u16::try_from(max).ok()?) + 1).next_power_of_two().max(2);
        with_cells!(cells, values => self.fewest(&values[..len], size))
    }

    fn fewest<T: Cell>(self, values: &[T], size: usize) -> Option<(u64, Option<u64>)> {
        let rated = |first: usize| {
            let mut counts = vec![[0; 2]; size];
            for (heap, &value) in values.iter().enumerate().skip(first) {
                counts[value.into() as usize][heap % 2] += 1;
            }
            Classes::rated(&counts, self.parity).collect::<Vec<_>>()
        };
        let least = |rated: &[(Classes, u64)]| Some(rated.iter().min_by_key(|each| each.1)?.0);
        let mut rivals = rated(values.len().saturating_sub(SAMPLE.max(values.len() / 64)));
        let likely = least(&rivals)?;
        let found = count(values, likely);
        rivals.retain(|&(_, rare)| rare <= found.0);
        if rivals.len() > MOST_TRIES {
            rivals = vec![(least(&rated(0))?, 0)];
        }
        let counted =
            |&(classes, _): &_| if classes == likely { found } else { count(values, classes) };
        rivals.iter().map(counted).min_by_key(|&(rare, _)| rare)
    }
}

fn count<T: Cell>(values: &[T], classes: Classes) -> (u64, Option<u64>) {
    const STRETCH: usize = 1 << 12;
    let is_rare = |heap: usize| classes.is_rare(values[heap].into() as u16, heap as u16);
    let (mut total, mut end) = (0, 0);
    for (first, stretch) in (0..).step_by(STRETCH).zip(values.chunks(STRETCH)) {
        let rare = compiled_for(
            Level::best(),
            #[inline(always)]
            || {
                let (mut rare, mut heap) = (0_u16, first as u16);
                for &value in stretch {
                    rare += u16::from(classes.is_rare(value.into() as u16, heap));
                    heap = heap.wrapping_add(1);
                }
                rare
            },
        );
        total += u64::from(rare);
        end = if rare > 0 { first + stretch.len() } else { end };
    }
    (total, (0..end).rfind(|&heap| is_rare(heap)).map(|heap| heap as u64))
}
