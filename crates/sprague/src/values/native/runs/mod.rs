//! The long loops of a sweep, which generated code hands over as runs.
//!
//! In a run each part of the option moves through the table by a fixed stride. A run with one part
//! and a periodic filter is a few stretches of [`lines`], whose sets of values are kept from state
//! to state. Any other is [`scan`]ned. Both are exact for any runs, so which one a loop takes, if
//! either, follows from the work that they turn out to need.

mod lines;
mod looked;
mod scan;
mod seeker;
mod sinks;
mod site;
mod views;

use super::frontier::Frontier;
use crate::budget::Meter;
use crate::simd::Level;
use crate::values::cells::Cell;
use lines::Lines;
use looked::Looked;
pub use looked::Seen;
use scan::Walk;
use seeker::Seeker;
pub use site::{Dial, Run, Site, Test};
#[cfg(feature = "jit")]
pub use site::{Divisor, MOST_MOVING, MOST_PARTS, MOST_VARIABLES, Part};
use views::Views;

/// The cells of a box that other threads may be writing to.
#[derive(Clone, Copy)]
pub struct Finals<T>(*const T);

#[allow(unsafe_code)]
impl<T: Cell> Finals<T> {
    /// # Safety
    /// Only cells that are final may be read.
    pub unsafe fn new(first: *const T) -> Self {
        Self(first)
    }

    #[inline(always)]
    pub fn get(self, index: usize) -> usize {
        // SAFETY: the promise to `new`.
        unsafe { self.0.add(index).read().into() as usize }
    }
}

/// The turns that runs have stood for, and the work that they took.
#[derive(Clone, Copy, Default)]
struct Account {
    turns: u64,
    work: u64,
}

impl Account {
    /// Closes a long enough account, and says whether eight turns took more than `most` work.
    fn is_loss(&mut self, most: u64) -> Option<bool> {
        const LONG: u64 = if cfg!(test) { 1 << 12 } else { 1 << 18 };
        let Self { turns, work } = *self;
        (turns.max(work) >= LONG).then(|| {
            *self = Self::default();
            8 * work > most * turns
        })
    }
}

pub struct Runs<'a> {
    sites: Vec<Site>,
    pub dials: Vec<Dial>,
    pub list: Vec<Run>,
    /// The final cells, and the lane of the state in hand.
    pub frontier: Frontier,
    pub lane: usize,
    volume: usize,
    /// A power of two above every value.
    pub bound: usize,
    lines: Vec<Option<Lines>>,
    /// The sets of the lines of the state in hand.
    sets: Vec<*const u64>,
    views: Views,
    seeker: Seeker,
    scans: Account,
    /// For how many more reviews scans are off, and for how many they will be next time.
    rest: [u64; 2],
    meter: &'a Meter,
}

impl<'a> Runs<'a> {
    const OFF: Dial = Dial { fewest: i64::MAX, head: 0 };
    /// The work of eight turns in generated code.
    const NATIVE: u64 = 6;
    const FIRST_REST: u64 = 8;
    /// A state with more turns to scan goes to the interpreter, which watches the limits.
    const MOST_TURNS: usize = 1 << 28;

    pub fn new(sites: Vec<Site>, most_runs: usize, volume: usize, meter: &'a Meter) -> Self {
        let lines = |site: &Site| {
            let is_line =
                site.parts.len() == 1 && !(site.has_fixed_parts || site.has_rows || site.has_test);
            Lines::new(site, volume, meter).filter(|_| is_line)
        };
        Self {
            dials: vec![Self::OFF; sites.len()],
            list: vec![Run::default(); most_runs],
            frontier: Frontier::of_prefix(0),
            lane: 0,
            volume,
            bound: 0,
            lines: sites.iter().map(lines).collect(),
            sets: Vec::new(),
            views: Views::new(meter),
            seeker: Seeker::new(level()),
            scans: Account::default(),
            rest: [0, Self::FIRST_REST],
            sites,
            meter,
        }
    }

    /// Sets the dials for the next call of the code, which stays below the cell `end`.
    pub fn review(&mut self, bound: usize, end: usize) {
        let meter = self.meter;
        self.bound = bound;
        for (slot, site) in self.lines.iter_mut().zip(&mut self.sites) {
            slot.take_if(|lines| {
                let is_loss = lines.account.is_loss(if lines.slides { Self::NATIVE } else { 1 })
                    == Some(true);
                lines.has_clashed
                    || (is_loss && lines.slides)
                    || !lines.cover(bound, lines.slides || is_loss, self.volume, meter)
            });
            site.is_scanned = slot.is_none();
        }
        self.rest = match (self.scans.is_loss(Self::NATIVE), self.rest) {
            (Some(true), [_, next]) => [next, 2 * next],
            (Some(false), _) => [0, Self::FIRST_REST],
            (None, [left, next]) => [left.saturating_sub(1), next],
        };
        // A scan reads one residue class at a time, and a part that stays put along a row from any view.
        let step = |part: &site::Part, period: site::Divisor| {
            if part.stride == 0 { 1 } else { part.stride * period.get() as isize }
        };
        let scanned = self.sites.iter().filter(|site| site.is_scanned);
        let steps =
            scanned.clone().flat_map(|site| site.parts.iter().map(|part| step(part, site.period)));
        let may_scan = self.rest[0] == 0
            && level() > Level::Portable
            && self.views.cover(steps, bound, end.min(self.volume), self.volume, meter);
        self.seeker.has_tests = scanned.into_iter().any(|site| site.has_test);
        let head = self.seeker.head();
        for (dial, site) in self.dials.iter_mut().zip(&mut self.sites) {
            let period = i64::from(site.period.get());
            *dial = match site.is_scanned {
                false => Dial { fewest: 12 + 8 * period, head: 0 },
                true if !may_scan => Self::OFF,
                true if site.has_rows => Dial { fewest: 8, head: 0 },
                true => Dial { fewest: 16 + 16 * period, head },
            };
            site.parts
                .iter_mut()
                .for_each(|part| part.view = self.views.of(step(part, site.period)));
        }
    }

    /// The value of the state at `index`, which has the first `count` runs, and the work. `None` if
    /// the test was declined, or they are too long.
    #[inline]
    pub fn mex<T: Cell>(
        &mut self,
        cells: Finals<T>,
        (index, count): (usize, usize),
        seen: Seen,
        test: Test,
    ) -> Option<(usize, u64)> {
        let (mut work, mut turns) = (8, 0);
        self.sets.clear();
        for run in &self.list[..count] {
            match &mut self.lines[run.site] {
                Some(lines) => {
                    work += lines.hold(run, &self.sites[run.site], index, cells, &mut self.sets)?
                }
                None => turns += run.turns * run.rows,
            }
            (turns <= Self::MOST_TURNS).then_some(())?;
        }
        let looked = Looked { sets: &self.sets, bound: self.bound, seen };
        let least = looked.least_gap();
        work += (least / 256 * self.sets.len()) as u64;
        if turns == 0 {
            return Some((least, work));
        }
        self.frontier.ends[self.lane] = index;
        let copying = self.views.catch_up(&self.frontier, cells);
        let walk =
            Walk { views: &self.views, runs: &self.list[..count], sites: &self.sites, base: 0 };
        let (value, scanning) = self.seeker.first_gap(walk, least, turns, looked, test)?;
        self.scans.turns += turns as u64;
        self.scans.work += copying + scanning;
        Some((value, work + copying + scanning))
    }
}

#[cfg(not(all(test, feature = "jit")))]
fn level() -> Level {
    Level::best()
}

#[cfg(all(test, feature = "jit"))]
use super::tests::level;
