//! A vector of values in the narrowest type that holds them.

use std::ops::Range;

use super::compiled_for::compiled_for;
use crate::budget::{Lease, Meter};
use crate::error::Result;
use crate::message::part;
use crate::simd::Level;

/// Not worked out yet.
pub(crate) const UNKNOWN: u64 = u64::MAX;
/// On the search's current path.
pub(crate) const OPEN: u64 = u64::MAX - 1;
/// In the table of a game with draws, play never ends. No such table comes from a search.
pub(crate) const DRAWN: u64 = OPEN;
/// One move from the goal, so it has no Grundy value.
pub(crate) const HOT: u64 = u64::MAX - 2;
/// Meets the goal, or is not valid. No move leads to the second kind.
pub(crate) const GOAL: u64 = u64::MAX - 3;

/// Whether a cell holds a number, and not one of the marks above.
#[inline]
pub(crate) fn is_value(cell: u64) -> bool {
    cell < GOAL
}

/// 1 for a won heap and 0 for a lost one, from its Grundy value.
#[inline]
pub(crate) fn outcome_of(cell: u64) -> u64 {
    if cell == GOAL { GOAL } else { (cell > 0).into() }
}

/// A type that cells are stored in. Its four largest numbers stand for the marks.
pub(crate) trait Cell: Copy + Ord + Into<u64> + Send + Sync + 'static {
    /// The least number that is a mark.
    const FIRST_MARK: u64;

    /// The low bits of `cell`, which keeps a mark a mark.
    fn narrow(cell: u64) -> Self;

    fn to_bytes(self) -> impl IntoIterator<Item = u8>;

    #[inline]
    fn widen(self) -> u64 {
        let cell = self.into();
        if cell < Self::FIRST_MARK { cell } else { cell - Self::FIRST_MARK + GOAL }
    }
}

macro_rules! cell_types {
    ($($type:ty),*) => {$(
        impl Cell for $type {
            const FIRST_MARK: u64 = <$type>::MAX as u64 - 3;

            #[inline]
            fn narrow(cell: u64) -> Self {
                cell as Self
            }

            #[inline]
            fn to_bytes(self) -> impl IntoIterator<Item = u8> {
                self.to_le_bytes()
            }
        }
    )*};
}
cell_types!(u8, u16, u32, u64);

#[derive(Clone, Debug)]
pub(crate) enum Cells {
    U8(Vec<u8>),
    U16(Vec<u16>),
    U32(Vec<u32>),
    U64(Vec<u64>),
}

/// Runs the same code on the vector inside [`Cells`], whatever its type.
macro_rules! with_cells {
    ($cells:expr, $vector:ident => $body:expr) => {
        match $cells {
            Cells::U8($vector) => $body,
            Cells::U16($vector) => $body,
            Cells::U32($vector) => $body,
            Cells::U64($vector) => $body,
        }
    };
}
pub(crate) use with_cells;

impl Default for Cells {
    fn default() -> Self {
        Self::U8(Vec::new())
    }
}

pub(crate) struct Totals {
    /// The largest value, and its first place within the range.
    pub max: Option<(u64, usize)>,
    pub zeros: u64,
    pub sum: u128,
}

impl Cells {
    #[inline]
    pub fn len(&self) -> usize {
        with_cells!(self, cells => cells.len())
    }

    /// The cell at `index`, which is unknown past the end.
    #[inline]
    pub fn get(&self, index: usize) -> u64 {
        with_cells!(self, cells => cells.get(index).map_or(UNKNOWN, |cell| cell.widen()))
    }

    /// The bytes of one cell.
    pub fn width(&self) -> usize {
        match self {
            Self::U8(_) => 1,
            Self::U16(_) => 2,
            Self::U32(_) => 4,
            Self::U64(_) => 8,
        }
    }

    #[inline]
    fn fits(&self, cell: u64) -> bool {
        cell.wrapping_add(4) <= u64::MAX >> (64 - 8 * self.width())
    }

    /// The first index from `start` on that holds `cell`.
    pub fn position_of(&self, cell: u64, start: usize) -> Option<usize> {
        with_cells!(self, cells => position_of(&cells[start..], Cell::narrow(cell)))
            .map(|index| start + index)
    }

    /// Turns Grundy values into 1 for a won heap and 0 for a lost one.
    pub fn reduce_to_outcomes(&mut self) {
        with_cells!(self, cells => cells.iter_mut().for_each(|cell| *cell = Cell::narrow(outcome_of(cell.widen()))));
    }

    /// The outcomes of the first `len` heaps, from their Grundy values.
    pub fn outcomes(&self, len: usize) -> Self {
        with_cells!(self, cells => Self::U8(cells[..len].iter().map(|cell| u8::narrow(outcome_of(cell.widen()))).collect()))
    }

    /// Replaces `bytes` by these cells, lowest byte first. A search in progress leaves no trace.
    pub fn encode(&self, range: Range<usize>, bytes: &mut Vec<u8>) {
        bytes.clear();
        with_cells!(self, cells => {
            let closed = |&cell: &_| if Cell::widen(cell) == OPEN { Cell::narrow(UNKNOWN) } else { cell };
            bytes.extend(cells[range].iter().map(closed).flat_map(Cell::to_bytes));
        })
    }

    /// Appends cells of this width, for which there is room.
    pub fn decode(&mut self, bytes: &[u8]) {
        let width = self.width();
        let number =
            |bytes: &[u8]| bytes.iter().rev().fold(0, |cell, &byte| cell << 8 | u64::from(byte));
        with_cells!(self, cells => extend_narrowed(cells, bytes.chunks_exact(width).map(number)))
    }

    pub fn totals(&self, range: Range<usize>) -> Totals {
        with_cells!(self, cells => compiled_for(Level::best(), #[inline(always)] || totals(&cells[range])))
    }
}

fn extend_narrowed<T: Cell>(cells: &mut Vec<T>, more: impl Iterator<Item = u64>) {
    cells.extend(more.map(T::narrow));
}

fn position_of<T: Cell>(cells: &[T], wanted: T) -> Option<usize> {
    // A test of a whole block has no early exit, so it vectorises.
    const BLOCK: usize = 256;
    let block = cells
        .chunks(BLOCK)
        .position(|block| block.iter().fold(false, |found, &cell| found | (cell == wanted)))?;
    Some(block * BLOCK + cells[block * BLOCK..].iter().position(|&cell| cell == wanted)?)
}

#[inline(always)]
fn totals<T: Cell>(cells: &[T]) -> Totals {
    // Short blocks let narrow cells be added in 32 bits, which vectorises well.
    const BLOCK: usize = 1 << 12;
    let value = |&cell: &T| if cell.into() < T::FIRST_MARK { cell } else { T::narrow(0) };
    let (mut max, mut zeros, mut sum) = (T::narrow(0), 0, 0);
    for block in cells.chunks(BLOCK) {
        let (mut narrow_sum, mut count) = (0u32, 0u16);
        for cell in block {
            (max, count) = (max.max(value(cell)), count + u16::from((*cell).into() == 0));
            match size_of::<T>() {
                ..=2 => narrow_sum += value(cell).into() as u32,
                _ => sum += u128::from(value(cell).into()),
            }
        }
        (zeros, sum) = (zeros + u64::from(count), sum + u128::from(narrow_sum));
    }
    Totals { max: position_of(cells, max).map(|index| (max.into(), index)), zeros, sum }
}

/// Cells that are being filled, charged to the budget, and widened when a value needs it.
pub(crate) struct Column {
    pub cells: Cells,
    /// How many cells are paid for.
    room: usize,
    lease: Lease,
}

impl Column {
    pub fn new(meter: &Meter) -> Self {
        Self { cells: Cells::default(), room: 0, lease: meter.lease(part::the_table) }
    }

    /// Pays for `len` cells in all, so that a table that cannot fit is refused before it starts.
    pub fn reserve(&mut self, len: u64) -> Result<()> {
        if len > self.room as u64 {
            self.lease.resize(len.saturating_mul(self.cells.width() as u64))?;
            with_cells!(&mut self.cells, cells => self.lease.allocate(cells, len))?;
            self.room = len as usize;
        }
        Ok(())
    }

    #[inline]
    pub fn set(&mut self, index: usize, cell: u64) -> Result<()> {
        self.admit(cell)?;
        with_cells!(&mut self.cells, cells => cells[index] = Cell::narrow(cell));
        Ok(())
    }

    /// Adds a cell for which there is room.
    #[inline(always)]
    pub fn push(&mut self, cell: u64) -> Result<()> {
        self.admit(cell)?;
        with_cells!(&mut self.cells, cells => cells.push(Cell::narrow(cell)));
        Ok(())
    }

    /// Repeats the last `period` cells until there are `len`, for which there is room.
    pub fn repeat(&mut self, period: usize, len: usize, meter: &Meter) -> Result<()> {
        const BLOCK: usize = 1 << 16;
        let first = self.cells.len().saturating_sub(period);
        while self.cells.len() < len {
            let done = self.cells.len();
            meter.set_progress("heaps", done as u64, Some(len as u64));
            meter.spend(BLOCK as u64 / 4)?;
            let from = first + (done - first) % period;
            let count = (done - from).min(len - done).min(BLOCK);
            with_cells!(&mut self.cells, cells => cells.extend_from_within(from..from + count));
        }
        Ok(())
    }

    pub fn clear(&mut self) {
        with_cells!(&mut self.cells, cells => cells.clear())
    }

    /// Makes the cells of an empty column so many bytes wide.
    pub fn start_with_width(&mut self, width: usize) -> Result<()> {
        while self.cells.width() < width {
            self.widen()?;
        }
        Ok(())
    }

    /// Widens the cells until `cell` fits. Kernels call it for every cell.
    #[inline(always)]
    pub fn admit(&mut self, cell: u64) -> Result<()> {
        while !self.cells.fits(cell) {
            self.widen()?;
        }
        Ok(())
    }

    #[cold]
    fn widen(&mut self) -> Result<()> {
        let (width, room) = (self.cells.width() as u64, self.room as u64);
        self.lease.resize((2 * room).saturating_mul(width))?;
        let (lease, room) = (&self.lease, self.room);
        self.cells = match &mut self.cells {
            Cells::U8(cells) => Cells::U16(widened(cells, room, lease)?),
            Cells::U16(cells) => Cells::U32(widened(cells, room, lease)?),
            Cells::U32(cells) => Cells::U64(widened(cells, room, lease)?),
            Cells::U64(_) => return Ok(()),
        };
        Ok(())
    }
}

/// Moves `cells` to a vector with `room` for wide ones. A page takes memory only once it is
/// written, and the narrow cells are given back on the way, so the two never outweigh the result.
fn widened<T: Cell, Wide: Cell>(
    cells: &mut Vec<T>,
    room: usize,
    lease: &Lease,
) -> Result<Vec<Wide>> {
    const STEP: usize = 1 << 20;
    let mut wide = Vec::new();
    lease.allocate(&mut wide, room as u64)?;
    // A vector can give back only its end.
    cells.reverse();
    while !cells.is_empty() {
        let rest = cells.len().saturating_sub(STEP);
        wide.extend(cells[rest..].iter().rev().map(|cell| Wide::narrow(cell.widen())));
        cells.truncate(rest);
        cells.shrink_to_fit();
    }
    Ok(wide)
}
