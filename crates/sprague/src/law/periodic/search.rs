//! Finds where the end of a table occurred before, in linear time and constant memory.

use crate::budget::Meter;
use crate::error::Result;
use crate::values::{Cells, with_cells};

const BLOCK: usize = 1 << 10;

/// A search for the least shift at which the `window` cells before `end` occur again.
#[derive(Clone, Copy)]
pub(super) struct Repeat {
    /// The earlier copy starts here or later.
    pub start: usize,
    pub end: usize,
    /// At least 1.
    pub window: usize,
    /// The shift is a multiple of this.
    pub stride: usize,
}

impl Repeat {
    pub fn at_end(end: usize, window: usize) -> Self {
        Self { start: 0, end, window: window.max(1), stride: 1 }
    }

    fn longest_shift(self) -> usize {
        self.end.saturating_sub(self.start).saturating_sub(self.window)
    }

    pub fn in_cells(self, cells: &Cells, meter: &Meter) -> Result<Option<usize>> {
        with_cells!(cells, cells => self.by_sieve(cells, meter))
    }

    /// The same for the differences of neighbours, so that the copy may be lower by a constant.
    pub fn in_differences(self, cells: &Cells, meter: &Meter) -> Result<Option<usize>> {
        let differences = Self { start: self.start + 1, ..self };
        differences.by_hash(|place| cells.get(place).wrapping_sub(cells.get(place - 1)), meter)
    }

    /// Tests a few cells of the window against a block of shifts at once, which vectorises. A table
    /// that nearly repeats lets too many shifts through, and is left to the hash.
    fn by_sieve<T>(self, cells: &[T], meter: &Meter) -> Result<Option<usize>>
    where
        T: Copy + Eq + Into<u64>,
    {
        const PROBES: usize = 24;
        let Self { end, window, stride, .. } = self;
        let (longest, mut compared) = (self.longest_shift(), 0);
        for least in (1..=longest).step_by(BLOCK) {
            meter.spend(BLOCK as u64 / 4)?;
            let most = longest.min(least + BLOCK - 1);
            let alive = &mut [true; BLOCK][..=most - least];
            for probe in (end - window..end).rev().step_by(window.div_ceil(PROBES)) {
                let (wanted, mut any) = (cells[probe], false);
                for (alive, &cell) in alive.iter_mut().zip(&cells[probe - most..]) {
                    *alive &= cell == wanted;
                    any |= *alive;
                }
                if !any {
                    break;
                }
            }
            if !alive.iter().fold(false, |any, &alive| any | alive) {
                continue;
            }
            for shift in (least..=most).filter(|shift| alive[most - shift] && shift % stride == 0) {
                let agrees = |place: usize| cells[place] == cells[place - shift];
                let first = agreeing_from(end - window..end, agrees, meter)?;
                if first == end - window {
                    return Ok(Some(shift));
                }
                compared += end - first;
                if compared > end {
                    return self.by_hash(|place| cells[place].into(), meter);
                }
            }
        }
        Ok(None)
    }

    /// Karp and Rabin's rolling hash. Every match is compared cell by cell.
    fn by_hash(self, cell: impl Fn(usize) -> u64, meter: &Meter) -> Result<Option<usize>> {
        const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
        let Self { end, window, stride, .. } = self;
        if self.longest_shift() == 0 {
            return Ok(None);
        }
        let poll = |count: usize| match count % BLOCK {
            0 => meter.spend(2 * BLOCK as u64),
            _ => Ok(()),
        };
        let (mut wanted, mut weight) = (0u64, 1u64);
        for place in (end - window..end).rev() {
            poll(place)?;
            wanted = wanted.wrapping_mul(BASE).wrapping_add(cell(place));
            weight = weight.wrapping_mul(BASE);
        }
        let mut hash = wanted;
        for shift in 1..=self.longest_shift() {
            poll(shift)?;
            let (gained, lost) = (cell(end - window - shift), cell(end - shift));
            hash = hash
                .wrapping_mul(BASE)
                .wrapping_add(gained.wrapping_sub(lost.wrapping_mul(weight)));
            if hash == wanted && shift % stride == 0 {
                let agrees = |place: usize| cell(place) == cell(place - shift);
                if agreeing_from(end - window..end, agrees, meter)? == end - window {
                    return Ok(Some(shift));
                }
            }
        }
        Ok(None)
    }
}

/// The least place from which `agrees` holds to the end of `places`.
pub(super) fn agreeing_from(
    places: std::ops::Range<usize>,
    agrees: impl Fn(usize) -> bool,
    meter: &Meter,
) -> Result<usize> {
    let mut end = places.end;
    while end > places.start {
        let start = end.saturating_sub(BLOCK).max(places.start);
        let failure = (start..end).rfind(|&place| !agrees(place));
        meter.spend((end - failure.unwrap_or(start)) as u64)?;
        if let Some(place) = failure {
            return Ok(place + 1);
        }
        end = start;
    }
    Ok(places.start)
}
