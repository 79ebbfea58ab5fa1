//! The long loops of a sweep, which generated code hands over as runs.
//!
//! In a run each part of the option moves through the table by a fixed stride. A run with one part
//! and a periodic filter is a few stretches of [`lines`], whose sets of values are kept from state
//! to state. Any other is [`scan`]ned. Both are exact for any runs, so which one a loop takes, if
//! either, follows from the work that they turn out to need.

mod lines;
mod scan;
mod sinks;
mod site;
mod views;

use super::frontier::Frontier;
use crate::budget::Meter;
use crate::simd::Level;
use crate::values::cells::Cell;
use crate::values::vector::Processor;
use lines::Lines;
use scan::Scan;
pub use site::{Dial, Run, Site, Test};
#[cfg(feature = "jit")]
pub use site::{Divisor, MOST_MOVING, MOST_PARTS, MOST_VARIABLES, Part};
use views::Views;

/// The values of the options that generated code has looked at itself.
#[derive(Clone, Copy)]
pub enum Seen<'s> {
    Bits(u64),
    /// Those whose byte is this stamp. There is one for every value below the bound.
    Stamps(&'s [u8], u8),
}

impl Seen<'_> {
    #[inline(always)]
    fn has(self, value: usize) -> bool {
        match self {
            Self::Bits(bits) => bits.unbounded_shr(value as u32) & 1 == 1,
            Self::Stamps(stamps, stamp) => stamps.get(value) == Some(&stamp),
        }
    }

    #[inline(always)]
    fn word(self, index: usize) -> u64 {
        match self {
            Self::Bits(bits) => if index == 0 { bits } else { 0 },
            Self::Stamps(stamps, stamp) => {
                const LOW: u64 = u64::MAX / 255 * 127;
                let byte = |eight: &[u8; 8]| {
                    let others = u64::from_le_bytes(*eight) ^ (u64::MAX / 255 * u64::from(stamp));
                    let equal = !(((others & LOW) + LOW) | others | LOW);
                    (equal >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56
                };
                let stamps = stamps.get(64 * index..64 * index + 64).unwrap_or_default();
                stamps.as_chunks().0.iter().rev().fold(0, |word, eight| word << 8 | byte(eight))
            }
        }
    }
}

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
    /// Closes a long enough account, and says whether generated code would have been quicker.
    fn is_loss(&mut self) -> Option<bool> {
        const LONG: u64 = if cfg!(test) { 1 << 12 } else { 1 << 18 };
        let Self { turns, work } = *self;
        (turns.max(work) >= LONG).then(|| {
            *self = Self::default();
            2 * work > turns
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
    processor: Processor,
    /// Whether some scanned site has a test.
    has_tests: bool,
    /// Sixteen times a running mean of the latest values.
    typical: usize,
    scans: Account,
    /// For how many more reviews scans are off, and for how many they will be next time.
    rest: [u64; 2],
    meter: &'a Meter,
}

impl<'a> Runs<'a> {
    const OFF: Dial = Dial { fewest: i64::MAX, head: 0 };
    const FIRST_REST: u64 = 8;

    pub fn new(sites: Vec<Site>, most_runs: usize, volume: usize, meter: &'a Meter) -> Self {
        let lines = |site: &Site| {
            let is_line = site.parts.len() == 1 && !(site.has_fixed_parts || site.has_rows || site.has_test);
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
            processor: Processor::new(level()),
            has_tests: false,
            typical: 0,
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
                let is_loss = lines.account.is_loss() == Some(true);
                lines.has_clashed || (is_loss && lines.slides) || !lines.cover(bound, lines.slides || is_loss, self.volume, meter)
            });
            site.is_scanned = slot.is_none();
        }
        self.rest = match (self.scans.is_loss(), self.rest) {
            (Some(true), [_, next]) => [next, 2 * next],
            (Some(false), _) => [0, Self::FIRST_REST],
            (None, [left, next]) => [left.saturating_sub(1), next],
        };
        // A scan reads one residue class at a time, and a part that stays put along a row from any view.
        let step = |part: &site::Part, period: site::Divisor| if part.stride == 0 { 1 } else { part.stride * period.get() as isize };
        let scanned = self.sites.iter().filter(|site| site.is_scanned);
        let steps = scanned.clone().flat_map(|site| site.parts.iter().map(|part| step(part, site.period)));
        let may_scan = self.rest[0] == 0
            && self.processor.level() > Level::Portable
            && self.views.cover(steps, bound, end.min(self.volume), self.volume, meter);
        self.has_tests = scanned.into_iter().any(|site| site.has_test);
        let head = if self.has_tests { 8 + self.typical as i64 / 4 } else { 0 };
        for (dial, site) in self.dials.iter_mut().zip(&mut self.sites) {
            let period = i64::from(site.period.get());
            *dial = match site.is_scanned {
                false => Dial { fewest: 12 + 8 * period, head: 0 },
                true if !may_scan => Self::OFF,
                true if site.has_rows => Dial { fewest: 8, head: 0 },
                true => Dial { fewest: 16 + 16 * period, head },
            };
            site.parts.iter_mut().for_each(|part| part.view = self.views.of(step(part, site.period)));
        }
    }

    /// The value of the state at `index`, which has the first `count` runs, and the work. `None` if
    /// the test was declined.
    #[inline]
    pub fn mex<T: Cell>(&mut self, cells: Finals<T>, (index, count): (usize, usize), seen: Seen, test: Test) -> Option<(usize, u64)> {
        let (mut work, mut turns) = (8, 0);
        self.sets.clear();
        for run in &self.list[..count] {
            match &mut self.lines[run.site] {
                Some(lines) => work += lines.hold(run, &self.sites[run.site], index, cells, &mut self.sets)?,
                None => turns += run.turns * run.rows,
            }
        }
        let looked = Looked { sets: &self.sets, words: self.bound / 64, seen };
        let least = looked.least_gap();
        work += (least / 256 * self.sets.len()) as u64;
        if turns == 0 {
            return Some((least, work));
        }
        self.frontier.ends[self.lane] = index;
        let copying = self.views.catch_up(&self.frontier, cells);
        let (value, scanning) = self.scan(least, count, turns, looked, test)?;
        self.typical = self.typical + value - self.typical / 16;
        self.scans.turns += turns as u64;
        self.scans.work += copying + scanning;
        Some((value, work + copying + scanning))
    }

    /// The first gap from `value` on that the scanned runs leave, and the work.
    #[inline]
    fn scan(&self, mut value: usize, count: usize, turns: usize, looked: Looked, test: Test) -> Option<(usize, u64)> {
        // Each wanted value costs a hit, so the higher ones are sought only if the lower all turn up.
        let (likely, mut work) = (self.typical * 7 / 64 + 8, 10);
        // Collecting takes a pass for every 32 values, and sieving is slow to start.
        let collects = !self.has_tests && self.typical / 16 / 24 * turns < 2000;
        while value < self.bound {
            let (base, size) = if collects { (value & !31, 32) } else { (value & !255, 256) };
            let mut end = (base + size).min(if value < likely && !collects { likely } else { self.bound });
            let mut wanted = [0; 4];
            for word in value / 64..end.div_ceil(64) {
                let beyond = u64::MAX.unbounded_shl((end - 64 * word) as u32);
                wanted[word - base / 64] = (looked.gaps(word) & !beyond) >> (base % 64);
            }
            // Lower values have turned up already. Flagging needs one value that is not wanted.
            wanted[(value - base) / 64] &= u64::MAX << ((value - base) % 64);
            if wanted == [u64::MAX; 4] {
                (wanted[3], end) = (u64::MAX >> 1, end - 1);
            }
            let (views, runs, sites) = (&self.views, &self.list[..count], &self.sites[..]);
            let test = if self.has_tests { Some(&mut *test as Test) } else { None };
            work += self.processor.run(Scan { views, runs, sites, base, wanted: &mut wanted, collects, test })?;
            #[cfg(all(test, feature = "jit"))]
            super::tests::reach(match (collects, self.has_tests, sites[runs[0].site].has_rows) {
                (_, true, _) => "tested scan",
                (_, _, true) => "scan of rows",
                (true, ..) => "collecting scan",
                _ if views.high.is_empty() => "sieving scan",
                _ => "wide scan",
            });
            if let Some(word) = wanted.iter().position(|&word| word != 0) {
                return Some((base + 64 * word + wanted[word].trailing_zeros() as usize, work));
            }
            value = looked.gap_from(end);
        }
        Some((value, work))
    }
}

/// The values that a state is known to have among its options before any scan.
#[derive(Clone, Copy)]
struct Looked<'l> {
    /// Each has so many words.
    sets: &'l [*const u64],
    words: usize,
    seen: Seen<'l>,
}

impl Looked<'_> {
    /// So many words from `first` on, of the union of the sets.
    #[allow(unsafe_code)]
    #[inline(always)]
    fn union<const COUNT: usize>(self, first: usize) -> [u64; COUNT] {
        let sets = if first + COUNT <= self.words { self.sets } else { &[] };
        sets.iter().fold([0; COUNT], |union, set| {
            // SAFETY: the sets have these words, and no line changes until the next state.
            std::array::from_fn(|word| union[word] | unsafe { set.add(first + word).read() })
        })
    }

    #[inline(always)]
    fn gaps(self, word: usize) -> u64 {
        match self.union(word) {
            [u64::MAX] => 0,
            [lines] => !(lines | self.seen.word(word)),
        }
    }

    #[inline(always)]
    fn least_gap(self) -> usize {
        let mut word = 0;
        while self.union::<4>(word).iter().fold(u64::MAX, |all, word| all & word) == u64::MAX {
            word += 4;
        }
        while self.union(word) == [u64::MAX] {
            word += 1;
        }
        let gap = 64 * word + self.union::<1>(word)[0].trailing_ones() as usize;
        if self.seen.has(gap) { self.gap_from(gap) } else { gap }
    }

    #[inline]
    fn gap_from(self, start: usize) -> usize {
        let (mut word, mut gaps) = (start / 64, self.gaps(start / 64) & u64::MAX << (start % 64));
        while gaps == 0 {
            word += 1;
            gaps = self.gaps(word);
        }
        64 * word + gaps.trailing_zeros() as usize
    }
}

#[cfg(not(all(test, feature = "jit")))]
fn level() -> Level {
    Level::best()
}

#[cfg(all(test, feature = "jit"))]
use super::tests::level;
