//! The table's values as two planes of bytes, forwards and backwards. With AVX2 a filter would
//! otherwise spend half its time on turning and narrowing values of two bytes.

use crate::budget::{Lease, Meter};
use crate::message::part;
use crate::values::cells::Cell;
use crate::values::vector::code_of;

/// The codes and the high bytes of 64 heaps for each chunk.
pub(super) type Stretch<'p> = [&'p [[u8; 64]]; 2];

pub(super) struct BytePlanes {
    /// Each holds heap n at n, and again at n from its end.
    planes: [Vec<u8>; 2],
    len: usize,
    _lease: Lease,
}

impl BytePlanes {
    /// Makes `planes` hold `values`, or be `None` if the memory is short.
    pub fn update<T: Cell>(planes: &mut Option<Self>, values: &[T], meter: &Meter) {
        if planes.as_ref().is_none_or(|old| old.planes[0].len() < 2 * values.len()) {
            *planes = None;
            let (mut lease, size) = (meter.lease(part::the_table), 3 * values.len() as u64);
            let mut plane =
                || lease.filled(0, size).ok().filter(|_| size < meter.free_memory() / 8);
            let (Some(codes), Some(highs)) = (plane(), plane()) else { return };
            *planes = Some(Self { planes: [codes, highs], len: 0, _lease: lease });
        }
        let Some(Self { planes: [codes, highs], len, .. }) = planes else { return };
        let last = codes.len() - 1;
        for (heap, &value) in values.iter().enumerate().skip(std::mem::replace(len, values.len())) {
            let value = value.into() as usize;
            for place in [heap, last - heap] {
                (codes[place], highs[place]) = (code_of(value), (value >> 8) as u8);
            }
        }
    }

    /// So many chunks from the heap `first` up, and from `partner` down, if it holds `len` heaps.
    pub fn stretches(
        &self,
        len: usize,
        first: usize,
        partner: usize,
        count: usize,
    ) -> Option<[Stretch<'_>; 2]> {
        let from = |place: usize| {
            self.planes.each_ref().map(|plane| &plane[place..].as_chunks().0[..count])
        };
        (self.len == len).then(|| [from(first), from(self.planes[0].len() - 1 - partner)])
    }
}
