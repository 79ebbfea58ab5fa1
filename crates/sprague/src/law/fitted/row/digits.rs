//! Recursion on digits: each class of heaps mk + r is affine in k, or follows a smaller heap.
//!
//! A class that has no such case is split by its next digit, which also finds the kernel of an
//! automatic sequence.

use super::recursion::{Class, Link, Recursion};
use super::{first_cells, law_from, listed};
use crate::budget::{MILLISECOND, Meter};
use crate::error::Result;
use crate::law::fitted::Guesses;
use crate::law::sample::Row;
use crate::values::{UNKNOWN, is_value};

const LARGEST_BASE: i64 = 16;
const LARGEST_MODULUS: i64 = 128;
const MOST_CLASSES: usize = 24;
/// Every case rests on at least this many cells.
const LEAST_SUPPORT: i64 = 12;
/// Only values below this are mapped by a table.
const MAPPED: usize = 8;

pub(in crate::law::fitted) fn fit(row: &Row) -> Result<Guesses> {
    let (cells, past_marks) = first_cells(row)?;
    let (cells, meter, mut guesses) = (&cells, row.subject.meter, Guesses::new());
    // A law that can be inverted finds moves among any number of options, so it comes first.
    for only_copies in [true, false] {
        for base in 2..=LARGEST_BASE {
            let start = (cells.len() / 8).min(48).max(past_marks * base as usize);
            let mut search =
                Search { cells, start: start as i64, base, only_copies, meter, found: vec![] };
            let is_found = meter.attempt(MILLISECOND / 2, || search.split(1, 0))? == Some(true);
            // Without a link it is a period, which is another family's.
            if is_found && search.found.iter().any(|class| class.link.is_some()) {
                let recursion = Recursion::new(search.found);
                if recursion.has_chains || !only_copies {
                    guesses.extend(law_from(recursion, row, start)?);
                }
            }
        }
        if !guesses.is_empty() {
            break;
        }
    }
    Ok(guesses)
}

struct Search<'s> {
    cells: &'s [u64],
    start: i64,
    base: i64,
    only_copies: bool,
    meter: &'s Meter,
    found: Vec<Class>,
}

impl Search<'_> {
    /// Finds cases for all of a class, by its next digit.
    fn split(&mut self, step: i64, residue: i64) -> Result<bool> {
        let modulus = step * self.base;
        if modulus > LARGEST_MODULUS
            || self.cells.len() as i64 - self.start < modulus * LEAST_SUPPORT
        {
            return Ok(false);
        }
        for residue in (0..self.base).map(|digit| residue + digit * step) {
            match self.case(modulus, residue)? {
                Some(class) => self.found.push(class),
                None if self.split(modulus, residue)? => {}
                None => return Ok(false),
            }
        }
        Ok(self.found.len() <= MOST_CLASSES)
    }

    fn case(&self, modulus: i64, residue: i64) -> Result<Option<Class>> {
        let first = (self.start - residue + modulus - 1).max(0) / modulus;
        let last = (self.cells.len() as i64 - 1 - residue) / modulus;
        let cell = |k: i64| self.cells[(modulus * k + residue) as usize];
        let class = |factor, offset, link| Some(Class { modulus, residue, factor, offset, link });
        self.meter.spend(2 * last as u64)?;
        let factor = cell(last) as i64 - cell(last - 1) as i64;
        if (0..=modulus).contains(&factor) {
            let offset = cell(last) as i64 - factor * last;
            let fits = (first..last).all(|k| cell(k) as i64 == factor * k + offset);
            if fits && offset <= residue + (modulus - factor) * 16 {
                return Ok(class(factor, offset, None));
            }
        }
        // Plain copies come first, as they are the simplest.
        for may_change in [false, true].into_iter().filter(|&may| !(may && self.only_copies)) {
            for factor in (1..=modulus).filter(|a| *a < LARGEST_BASE || modulus % a == 0) {
                let (usual, unusual) = match factor == modulus {
                    true => (0..residue, vec![]),
                    false => (0..factor, vec![factor, -1, factor + 1, -2]),
                };
                for offset in usual.chain(unusual) {
                    let is_smaller =
                        (0..modulus * first + residue).contains(&(factor * first + offset));
                    let pairs = (first..last + 1)
                        .map(|k| (self.cells[(factor * k + offset) as usize], cell(k)));
                    if is_smaller && let Some(link) = self.link(pairs, may_change)? {
                        return Ok(class(factor, offset, Some(link)));
                    }
                }
            }
        }
        Ok(None)
    }

    /// The simplest function that takes the first of each pair to the second.
    fn link(
        &self,
        pairs: impl Iterator<Item = (u64, u64)> + Clone,
        may_change: bool,
    ) -> Result<Option<Link>> {
        let Some((from, to)) = pairs.clone().next() else { return Ok(None) };
        let mut work = 10;
        let mut fits = |link: &Link| {
            pairs.clone().inspect(|_| work += 3).all(|(from, to)| link.apply(from) == to)
        };
        let mut link = match may_change {
            false => Some(Link::Plus(0)).filter(&mut fits),
            true => [Link::Plus(to.wrapping_sub(from) as i64), Link::Xor(from ^ to)]
                .into_iter()
                .find(&mut fits),
        };
        if link.is_none() && may_change {
            let mut images = [UNKNOWN; MAPPED];
            let is_map = pairs.inspect(|_| work += 3).all(|(from, to)| {
                from < MAPPED as u64
                    && [UNKNOWN, to].contains(&std::mem::replace(&mut images[from as usize], to))
            });
            if is_map {
                // A value that has no image yet might turn up there later.
                work += self.cells.len() as u64;
                let has_image = |&value: &u64| listed(&images, value).is_some_and(is_value);
                let is_total = self.cells[self.start as usize..].iter().all(has_image);
                let len = images.iter().rposition(|&to| is_value(to)).map_or(0, |last| last + 1);
                link = is_total.then(|| Link::Map(images[..len].to_vec()));
            }
        }
        self.meter.spend(work)?;
        Ok(link)
    }
}
