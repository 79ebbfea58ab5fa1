//! Grids whose moves are rays: each line of the grid remembers the cells that it has seen.

use std::ops::Range;

use super::settle::Summary;
use super::value_set::Chunk;
use super::{Kernel, Task};
use crate::budget::Lease;
use crate::error::Result;
use crate::measure::Measure;
use crate::message::part;
use crate::shape::{Rays, Shape};
use crate::simd::Level;
use crate::values::compiled_for::compiled_for;
use crate::values::{Column, Grid};

/// A ray whose sets would take more bytes than this for each cell is walked instead.
const MOST_BYTES_PER_CELL: u64 = 32;

pub(super) fn recognise(task: Task<'_>) -> Option<Box<dyn Kernel + '_>> {
    at_level(task, Level::best())
}

pub(super) fn at_level(task: Task<'_>, level: Level) -> Option<Box<dyn Kernel + '_>> {
    let Shape::Rays(moves) = task.shape else { return None };
    (!moves.rays.is_empty()).then(|| Box::new(RayKernel { task, level, moves, board: None }) as _)
}

struct RayKernel<'a> {
    task: Task<'a>,
    level: Level,
    moves: &'a Rays,
    board: Option<Board<'a>>,
}

/// A move's direction within one grid.
struct Direction<'a> {
    stride: &'a [i64],
    /// How far the cell one stride back is in row order.
    offset: usize,
    /// The most strides that one move takes.
    longest: usize,
    /// How many of them the row in hand allows.
    reach: usize,
    /// What a stride takes from the last field.
    across: usize,
}

/// The `offset` lines of a ray that are in use at one time. A cell takes over the line of the cell
/// `offset` before it, which is either its neighbour on that line or the end of another.
struct Ring<'a> {
    direction: Direction<'a>,
    lines: Range<usize>,
    line: usize,
}

struct Board<'a> {
    rings: Vec<Ring<'a>>,
    /// The moves whose options are looked at one by one.
    walks: Vec<Direction<'a>>,
    /// For Grundy values, `width` chunks for each line. Line 0 is for the walks.
    sets: Vec<Chunk>,
    width: usize,
    /// How many chunks at the start of each set are full.
    full: Vec<usize>,
    /// For other measures, one for each line.
    summaries: Vec<Summary>,
    _lease: Lease,
}

impl Kernel for RayKernel<'_> {
    fn extend(&mut self, column: &mut Column, grid: &Grid) -> Result<()> {
        let (task, volume, mut state) = (self.task, grid.volume(), Vec::new());
        // The lines' sets are not saved, so a grid that a checkpoint left unfinished starts again.
        if self.board.is_none() && (column.cells.len() as u64) < volume {
            column.clear();
        }
        while let index = column.cells.len()
            && (index as u64) < volume
        {
            let board = match &mut self.board {
                Some(board) => board,
                empty => empty.insert(Board::new(task, self.moves, grid)?),
            };
            task.meter.set_progress("heaps", index as u64, Some(volume));
            grid.read(index, &mut state);
            let (first, side) =
                (state.pop().unwrap_or(0) as usize, grid.sides[state.len()] as usize);
            for each in
                board.rings.iter_mut().map(|ring| &mut ring.direction).chain(&mut board.walks)
            {
                let room =
                    state.iter().zip(each.stride).filter_map(|(field, by)| field.checked_div(*by));
                each.reach = room.fold(each.longest, |reach, room| reach.min(room as usize));
            }
            compiled_for(
                self.level,
                #[inline(always)]
                || match (board.rings.len(), board.walks.len()) {
                    // Known counts let the compiler unroll the loops over the moves.
                    (2, 0) => board.push_row(column, first..side, &task, (2, 0)),
                    (3, 0) => board.push_row(column, first..side, &task, (3, 0)),
                    counts => board.push_row(column, first..side, &task, counts),
                },
            )?;
        }
        Ok(())
    }
}

impl<'a> Direction<'a> {
    /// `None` if not even one stride fits the grid.
    fn new(stride: &'a [i64], most: u64, grid: &Grid) -> Option<Self> {
        let offset = grid.index(stride)?;
        let room = grid
            .sides
            .iter()
            .zip(stride)
            .filter_map(|(side, &by)| (side - 1).checked_div(by as u64));
        let (longest, across) = (room.fold(most, u64::min) as usize, *stride.last()? as usize);
        Some(Self { stride, offset, longest, reach: 0, across })
    }

    #[inline]
    fn starts_line(&self, place: usize) -> bool {
        self.reach == 0 || place < self.across
    }

    /// The cells of the options of the next state, whose last field is `place`.
    #[inline]
    fn options(&self, column: &Column, place: usize) -> impl Iterator<Item = u64> {
        let fitting = (1..self.reach + 1).take_while(move |count| count * self.across <= place);
        fitting.map(|count| column.cells.get(column.cells.len() - count * self.offset))
    }
}

impl Ring<'_> {
    #[inline]
    fn turn(&mut self) {
        self.line = if self.line + 1 == self.lines.end { self.lines.start } else { self.line + 1 };
    }
}

impl<'a> Board<'a> {
    fn new(task: Task, moves: &'a Rays, grid: &Grid) -> Result<Self> {
        let fitting = |strides: &'a [Vec<i64>], most| -> Vec<_> {
            strides.iter().filter_map(|stride| Direction::new(stride, most, grid)).collect()
        };
        let (rays, mut walks) = (fitting(&moves.rays, u64::MAX), fitting(&moves.steps, 1));
        let is_grundy = task.measure == Measure::Grundy;
        let width =
            rays.iter().chain(&walks).map(|each| each.longest).sum::<usize>() / Chunk::BITS + 1;
        let line_bytes =
            if is_grundy { width * size_of::<Chunk>() + 8 } else { size_of::<Summary>() };
        // The rest of the memory is for the table to widen into.
        let (mut spare, mut rings, mut count) = (task.meter.free_memory() / 2, Vec::new(), 1);
        for direction in rays {
            let bytes = (direction.offset as u64).saturating_mul(line_bytes as u64);
            if bytes > spare.min(grid.volume().saturating_mul(MOST_BYTES_PER_CELL)) {
                walks.push(direction);
                continue;
            }
            let lines = count..count + direction.offset;
            (spare, count) = (spare - bytes, lines.end);
            rings.push(Ring { direction, line: lines.start, lines });
        }
        let mut lease = task.meter.lease(part::the_lines_of_the_grid);
        let (sets, summaries) = if is_grundy { (count as u64, 0) } else { (0, count as u64) };
        Ok(Self {
            rings,
            walks,
            sets: lease.filled(Chunk::EMPTY, sets * width as u64)?,
            width,
            full: lease.filled(0, sets)?,
            summaries: lease.filled(Summary::EMPTY, summaries)?,
            _lease: lease,
        })
    }

    /// Adds the rest of a row. `counts` are those of the rings and the walks.
    #[inline(always)]
    fn push_row(
        &mut self,
        column: &mut Column,
        mut places: Range<usize>,
        task: &Task,
        counts: (usize, usize),
    ) -> Result<()> {
        while !places.is_empty() {
            let mut work = 0;
            while work < 1 << 14
                && let Some(place) = places.next()
            {
                work += match task.measure {
                    Measure::Grundy => self.push_value(column, place, counts)?,
                    _ => self.push_summary(column, place, task)?,
                };
            }
            task.meter.spend(work as u64)?;
        }
        Ok(())
    }

    /// Adds the next state's Grundy value, and gives the work.
    #[inline(always)]
    fn push_value(
        &mut self,
        column: &mut Column,
        place: usize,
        counts: (usize, usize),
    ) -> Result<usize> {
        let (width, sets, full) = (self.width, &mut self.sets[..], &mut self.full[..]);
        let (rings, walks) = (&mut self.rings[..counts.0], &self.walks[..counts.1]);
        let (mut first, mut work) = (0, 12);
        for ring in &*rings {
            if ring.direction.starts_line(place) {
                sets[ring.line * width..][..width].fill(Chunk::EMPTY);
                full[ring.line] = 0;
            }
            first = first.max(full[ring.line]);
        }
        for walk in walks {
            for value in walk.options(column, place) {
                let chunk = &mut sets[value as usize / Chunk::BITS];
                (*chunk, work) = (chunk.with(&Chunk::of(value as usize)), work + 4);
            }
        }
        // A state has fewer options than a set has bits, so this ends.
        let mut index = first;
        let value = loop {
            let walked = if walks.is_empty() { Chunk::EMPTY } else { sets[index] };
            let seen =
                rings.iter().fold(walked, |seen, ring| seen.with(&sets[ring.line * width + index]));
            if !seen.is_full() {
                // Hidden, so that the search for the gap does not break up the vectors above.
                break index * Chunk::BITS + std::hint::black_box(seen).first_gap();
            }
            index += 1;
        };
        for walk in walks {
            walk.options(column, place)
                .for_each(|value| sets[value as usize / Chunk::BITS] = Chunk::EMPTY);
        }
        column.push(value as u64)?;
        for ring in &mut *rings {
            let chunk = &mut sets[ring.line * width + index];
            *chunk = chunk.with(&Chunk::of(value));
            if full[ring.line] == index && chunk.is_full() {
                let (set, full) = (&sets[ring.line * width..][..width], &mut full[ring.line]);
                *full += set[*full..].iter().take_while(|chunk| chunk.is_full()).count();
            }
            ring.turn();
        }
        Ok(work + (index - first + 2) * rings.len())
    }

    /// Adds the next state's outcome or length, and gives the work.
    #[inline]
    fn push_summary(&mut self, column: &mut Column, place: usize, task: &Task) -> Result<usize> {
        let (mut options, mut work) = (Summary::EMPTY, 3 + 2 * self.rings.len());
        for ring in &self.rings {
            if ring.direction.starts_line(place) {
                self.summaries[ring.line] = Summary::EMPTY;
            }
            options = options.with(self.summaries[ring.line]);
        }
        for cell in self.walks.iter().flat_map(|walk| walk.options(column, place)) {
            (options, work) = (options.with(Summary::of(cell, task)), work + 2);
        }
        let cell = options.cell(task);
        column.push(cell)?;
        for ring in &mut self.rings {
            self.summaries[ring.line] = self.summaries[ring.line].with(Summary::of(cell, task));
            ring.turn();
        }
        Ok(work)
    }
}
