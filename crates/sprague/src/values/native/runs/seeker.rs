//! Chooses the scans that find a state's value.

use super::Test;
use super::looked::Looked;
use super::scan::{Collect, Flag, Sift, Walk};
use super::sinks::flagged;
use crate::simd::Level;
use crate::values::vector::Processor;

pub struct Seeker {
    processor: Processor,
    /// Whether some scanned site has a test.
    pub has_tests: bool,
    /// Sixteen times a running mean of the latest values.
    typical: usize,
    flags: Vec<u8>,
}

impl Seeker {
    pub fn new(level: Level) -> Self {
        Self { processor: Processor::new(level), has_tests: false, typical: 0, flags: Vec::new() }
    }

    /// The turns that loops should take themselves, since testing a hit costs many turns.
    pub fn head(&self) -> i64 {
        if self.has_tests { 8 + self.typical as i64 / 4 } else { 0 }
    }

    /// The first gap from `value` on that the runs of `walk` leave, which have so many `turns`, and
    /// the work. `None` if the test was declined.
    #[inline]
    pub fn first_gap(
        &mut self,
        walk: Walk,
        mut value: usize,
        turns: usize,
        looked: Looked,
        test: Test,
    ) -> Option<(usize, u64)> {
        let (typical, mut work) = (self.typical / 16, 30);
        // Each wanted value costs a hit, so the higher ones are sought only if the lower all turn up.
        let likely = typical * 7 / 4 + 8;
        // Collecting takes a pass for every 32 values, and sifting is slow to start.
        let collects = !self.has_tests && typical / 24 * turns < 2000;
        while value < looked.bound {
            // Flagging all values takes about half a unit of work for each turn.
            let is_long = work + ((typical / 256) * (500 + typical / 2)) as u64 > turns as u64 / 2;
            if is_long && !self.has_tests && looked.bound > 256 && (value >= 64 || typical >= 256) {
                (value, work) = self.by_flags(walk, value, looked, work);
                break;
            }
            let (base, size) = if collects { (value & !31, 32) } else { (value & !255, 256) };
            let mut end =
                (base + size).min(if value < likely && !collects { likely } else { looked.bound });
            let mut wanted = [0; 4];
            for word in value / 64..end.div_ceil(64) {
                let beyond = u64::MAX.unbounded_shl((end - 64 * word) as u32);
                wanted[word - base / 64] = (looked.gaps(word) & !beyond) >> (base % 64);
            }
            // Lower values have turned up already. A sieve needs one value that is not wanted.
            wanted[(value - base) / 64] &= u64::MAX << ((value - base) % 64);
            if wanted == [u64::MAX; 4] {
                (wanted[3], end) = (u64::MAX >> 1, end - 1);
            }
            let (walk, test) =
                (Walk { base, ..walk }, self.has_tests.then_some(&mut *test as Test));
            work += match collects {
                true => self.processor.run(Collect(walk, &mut wanted[0])),
                false => self.processor.run(Sift(walk, &mut wanted, test))?,
            };
            #[cfg(all(test, feature = "jit"))]
            for (path, is_taken) in [
                ("tested scan", self.has_tests),
                ("scan of rows", walk.sites.iter().any(|site| site.has_rows)),
                (if collects { "collecting scan" } else { "sieving scan" }, true),
                (if collects { "wide collecting" } else { "wide sieving" }, looked.bound > 256),
            ] {
                is_taken.then(|| super::super::reach(path));
            }
            if let Some(word) = wanted.iter().position(|&word| word != 0) {
                value = base + 64 * word + wanted[word].trailing_zeros() as usize;
                break;
            }
            value = looked.gap_from(end);
        }
        self.typical = self.typical + value - typical;
        Some((value, work))
    }

    #[inline(never)]
    fn by_flags(
        &mut self,
        walk: Walk,
        value: usize,
        looked: Looked,
        mut work: u64,
    ) -> (usize, u64) {
        self.flags.resize(1 << 16, 0);
        self.flags[..looked.bound].fill(0);
        let flags = &mut self.flags.as_chunks_mut().0[0];
        work += self.processor.run(Flag(walk, flags)) + looked.bound as u64 / 64;
        #[cfg(all(test, feature = "jit"))]
        super::super::reach("flagging scan");
        for (block, flags) in
            flags[..looked.bound].as_chunks().0.iter().enumerate().skip(value / 256)
        {
            for (word, flagged) in
                (4 * block..).zip(flagged(flags)).filter(|(_, flagged)| *flagged != u64::MAX)
            {
                if let gaps @ 1.. = looked.gaps(word) & !flagged {
                    return (64 * word + gaps.trailing_zeros() as usize, work + 10 * block as u64);
                }
            }
        }
        (looked.bound, work)
    }
}
