//! Finite octal games: chooses between scanning every heap and the sparse-space method.

use super::classes::{COMMON, Classes};
use super::crew::{Crew, with_crew};
use super::digits::Digits;
use super::marks::{GROUP, marking_work};
use super::scan::Scanner;
use super::sparse::Sparse;
use super::{BLOCK, VALUES};
use crate::budget::Meter;
use crate::error::Result;
use crate::simd::Level;
use crate::values::cells::Cell;
use crate::values::kernels::Kernel;
use crate::values::vector::Processor;
use crate::values::{Cells, Column, Grid, with_cells};

/// Everything here follows from the values so far, and is rebuilt from them when need be.
pub(super) struct Octal<'a> {
    meter: &'a Meter,
    scanner: Scanner,
    sparse: Option<Sparse>,
    /// How many heaps the scanner and the sparse method know of.
    known: usize,
    /// The even and the odd heaps of each value, among those from 1 to below `counted`.
    counts: Vec<[u64; 2]>,
    counted: usize,
    /// The best classes when they were last sought, and the number of rare heaps then.
    best: Option<(Classes, u64)>,
    /// The heaps since then that were not added as part of a block.
    surprises: u64,
    next_review: usize,
    /// Whether to use the sparse method even where it is slower.
    insists: bool,
}

impl<'a> Octal<'a> {
    /// The latest heaps stand for the next ones.
    const SAMPLE: usize = 4096;
    /// This bounds the memory for rare heaps.
    const MOST_OFFSETS: u64 = 1 << 20;

    pub fn new(digits: Digits, level: Level, meter: &'a Meter) -> Self {
        Self {
            next_review: digits.greatest.saturating_add(4 * Scanner::FEWEST_SPLITS),
            meter,
            scanner: Scanner::new(digits, Processor::new(level)),
            sparse: None,
            known: 0,
            counts: Vec::new(),
            counted: 1,
            best: None,
            surprises: 0,
            insists: false,
        }
    }

    #[cfg(test)]
    pub fn insisting(self) -> Self {
        Self { insists: true, ..self }
    }

    /// Adds values up to `end`, or up to one that needs a wider type, which it returns.
    fn fill<T: Cell>(
        &mut self,
        values: &mut Vec<T>,
        end: usize,
        crew: &mut Crew,
    ) -> Result<Option<u64>> {
        while values.len() < end {
            self.meter.set_progress("heaps", values.len() as u64, Some(end as u64));
            self.catch_up(values)?;
            if values.len() >= self.next_review {
                self.review(values)?;
            }
            let stop = end.min(self.next_review);
            let next = match &mut self.sparse {
                Some(sparse) => {
                    let next = sparse.advance(values, stop, &mut self.scanner, crew);
                    self.known = values.len();
                    next
                }
                None => self.scanner.advance(values, stop, crew),
            };
            match next? {
                Some(value) if value < T::FIRST_MARK => values.push(T::narrow(value)),
                None => {}
                wide => return Ok(wide),
            }
        }
        Ok(None)
    }

    /// Takes in the heaps that were not added as part of a block.
    fn catch_up<T: Cell>(&mut self, values: &[T]) -> Result<()> {
        let (n, new) = (values.len(), &values[self.known..]);
        let Some(&largest) = new.iter().max() else { return Ok(()) };
        self.scanner.max = self.scanner.max.max(largest.into() as usize);
        self.surprises += new.len() as u64;
        self.known = n;
        if let Some(mut sparse) = self.sparse.take() {
            let next_review = std::mem::replace(&mut self.next_review, n);
            if new.len() == 1 && sparse.size == self.scanner.size() {
                sparse.add_heap(n - 1, largest.into() as u16, &self.scanner)?;
                self.sparse = Some(sparse);
                if self.best.is_some_and(|(_, rare)| self.surprises < 64 + rare / 4) {
                    self.next_review = next_review;
                }
            }
        }
        Ok(())
    }

    /// Chooses the method, the classes and the codes to mark for the next stretch of heaps.
    fn review<T: Cell>(&mut self, values: &[T]) -> Result<()> {
        let (n, size) = (values.len(), self.scanner.size());
        if size > VALUES {
            (self.sparse, self.next_review) = (None, usize::MAX);
            return Ok(());
        }
        let (classes, rare) = match self.best {
            Some(best) if self.surprises == 0 => best,
            _ => self.best_classes(values)?,
        };
        let offsets = rare * self.scanner.digits.splits.len() as u64;
        let sample = n - Self::SAMPLE.min(n / 4)..n;
        self.meter.spend(4 * sample.len() as u64)?;
        let mut frequency = vec![0; size];
        // How many heaps of the sample need each number of groups. Rare ones count under 0.
        let mut needs = vec![0; size.div_ceil(2 * GROUP) + 1];
        for heap in sample.clone() {
            let value = values[heap].into() as u16;
            let codes = classes.tag(value, heap).checked_sub(COMMON).map(|code| code + 1);
            let codes = codes.map_or(0, |codes| codes.max(classes.rare_below(value)));
            needs[usize::from(codes).div_ceil(GROUP)] += 1;
            frequency[usize::from(value)] += 1;
        }
        let (heaps, scan) = (sample.len() as u64, self.scanner.value_work(n, size_of::<T>()));
        let work = |groups: usize| {
            let marking = marking_work(self.scanner.processor, offsets as usize * 3 / 2, groups);
            let beyond: u64 = needs[groups + 1..].iter().sum();
            (heaps / BLOCK as u64 + needs[0]) * (marking + 600)
                + needs[0] * scan
                + beyond * (2 * offsets + 200)
        };
        let groups = (1..needs.len()).min_by_key(|&groups| work(groups)).unwrap_or(1);
        let pays = offsets <= Self::MOST_OFFSETS && work(groups) < heaps.saturating_mul(scan);
        let kept = self.sparse.take().filter(|old| old.classes == classes && !old.is_cramped(n));
        if pays || self.insists {
            let mut sparse =
                kept.map_or_else(|| Sparse::new(values, classes, &self.scanner, self.meter), Ok)?;
            (sparse.groups, sparse.checker.frequency) = (groups, frequency);
            self.sparse = Some(sparse);
        }
        self.next_review = n + n / 8;
        Ok(())
    }

    fn best_classes<T: Cell>(&mut self, values: &[T]) -> Result<(Classes, u64)> {
        let meter = self.meter;
        self.counts.resize(self.scanner.size(), [0; 2]);
        for stretch in values[self.counted..].chunks(1 << 16) {
            meter.spend(stretch.len() as u64)?;
            for (heap, &value) in (self.counted..).zip(stretch) {
                self.counts[value.into() as usize][heap % 2] += 1;
            }
            self.counted += stretch.len();
        }
        meter.spend(20 * self.counts.len() as u64)?;
        self.surprises = 0;
        Ok(*self.best.insert(Classes::best(&self.counts, self.scanner.digits.parity())))
    }
}

impl Kernel for Octal<'_> {
    fn extend(&mut self, column: &mut Column, grid: &Grid) -> Result<()> {
        let end = grid.len();
        with_crew(self.meter, |crew| {
            while let Some(wide) =
                with_cells!(&mut column.cells, values => self.fill(values, end, crew)?)
            {
                column.push(wide)?;
            }
            Ok(())
        })
    }
}
