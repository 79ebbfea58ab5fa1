//! Threads along the diagonals of a box. Each fills every so-manyth row, a stretch behind the row
//! before, which is enough where no move makes a later field grow.
//!
//! A thread waits only for the one before it, and stops only by itself or where that one did. So
//! the cells that get filled do not depend on the threads' pace, unless they mostly wait.

use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::thread;
use std::time::Duration;

use super::filler::{Filler, Sheet};
use super::frontier::Frontier;
use super::job::Exit;
use crate::clock::Instant;
use crate::error::Result;

#[repr(align(128))]
struct Lane {
    /// The index of its next cell.
    next: AtomicUsize,
    has_stopped: AtomicBool,
}

/// Stops a lane on the way out, even in a panic, so that no thread waits for ever.
struct Stopper<'l>(&'l Lane);

impl Drop for Stopper<'_> {
    fn drop(&mut self) {
        self.0.has_stopped.store(true, Release);
    }
}

pub struct Lanes {
    start: Frontier,
    /// The cells that are filled between two looks at the lane before.
    stretch: usize,
    lanes: Vec<Lane>,
}

/// How far the cells are final, and why the calling thread stopped: [`Exit::Full`] if the machine
/// has no cores to spare.
pub struct Ending {
    pub len: usize,
    pub exit: Result<Exit>,
}

impl Lanes {
    /// For the rows from `rows` on, each of `row` cells and about `work`. `None` if rows are too
    /// short to share.
    pub fn new(rows: usize, row: usize, work: u64, threads: usize) -> Option<Self> {
        const LEAST_WORK: u64 = if cfg!(test) { 1 } else { 3000 };
        const MOST_LANES: usize = 16;
        let stretches = (work / LEAST_WORK).min(row.min(8 * threads) as u64) as usize;
        let count = threads.min(stretches / 2).min(MOST_LANES);
        (count > 1).then(|| {
            let start = Frontier::of_rows(rows, row, count);
            let lane = |&next: &usize| Lane { next: next.into(), has_stopped: false.into() };
            Self {
                lanes: start.ends.iter().map(lane).collect(),
                stretch: row.div_ceil(stretches),
                start,
            }
        })
    }

    /// Fills rows until the box is full or a lane stops.
    ///
    /// # Safety
    /// As for [`Filler::fill`], with the first rows final and a format that keeps fields.
    #[allow(unsafe_code)]
    pub unsafe fn fill(&self, leader: &mut Filler, sheet: &Sheet) -> Ending {
        /// The compiler's recursion is bounded for this.
        const STACK: usize = 8 << 20;
        let (rule, meter) = (leader.programs.rule, leader.programs.meter);
        let (count, greatest) = (self.lanes.len(), leader.marker.bound() - 1);
        let first = (0..count).min_by_key(|&lane| self.start.ends[lane]).unwrap_or(0);
        let exit = thread::scope(|scope| {
            for lane in (0..count).filter(|&lane| lane != first) {
                let (meter, stopper) = (meter.for_helper(), Stopper(&self.lanes[lane]));
                let help = move || {
                    let mut filler = Filler::new(rule, sheet.format.measure, &meter);
                    filler.marker.admit(greatest);
                    // SAFETY: the caller's promise.
                    drop(unsafe { self.drive(&mut filler, sheet, lane, stopper, 0) });
                };
                // A thread that the system refuses is a lane that has stopped.
                drop(thread::Builder::new().stack_size(STACK).spawn_scoped(scope, help));
            }
            // SAFETY: the caller's promise.
            unsafe { self.drive(leader, sheet, first, Stopper(&self.lanes[first]), count - 1) }
        });
        let ends = self.lanes.iter().map(|lane| lane.next.load(Acquire));
        Ending { len: ends.fold(sheet.grid.len(), usize::min), exit }
    }

    /// Fills the rows of one lane, and charges its work again for each of so many `others`.
    #[allow(unsafe_code)]
    unsafe fn drive(
        &self,
        filler: &mut Filler,
        sheet: &Sheet,
        lane: usize,
        stopper: Stopper,
        others: usize,
    ) -> Result<Exit> {
        let (count, row, meter) = (self.lanes.len(), self.start.row, filler.programs.meter);
        let (before, volume) = (&self.lanes[(lane + count - 1) % count], sheet.grid.len());
        filler.frontier.clone_from(&self.start);
        let mut waits = Waits::default();
        for row_start in (self.start.ends[lane]..volume).step_by(count * row) {
            meter.set_progress("heaps", row_start as u64, Some(volume as u64));
            if others > 0 && waits.are_most() {
                return Ok(Exit::Full);
            }
            let mut next = row_start;
            while next < row_start + row {
                let end = (next + self.stretch).min(row_start + row);
                if !waits.wait_for(before, end.saturating_sub(row)) {
                    return Ok(Exit::Paused);
                }
                for back in (1..count).filter(|back| back * row <= row_start) {
                    let known = &mut filler.frontier.ends[(lane + count - back) % count];
                    let rest = if end == row_start + row { (count - 1) * row } else { 0 };
                    *known = (end - back * row + rest).max(*known);
                }
                let spent = meter.spent();
                // SAFETY: each earlier row is final as far along as this stretch goes, and no other
                // lane has this row.
                let exit = unsafe { filler.fill(sheet, lane, next..end) };
                next = filler.frontier.ends[lane];
                let rest = if next == row_start + row { (count - 1) * row } else { 0 };
                stopper.0.next.store(next + rest, Release);
                match exit? {
                    Exit::Done | Exit::Paused => {
                        meter.spend((meter.spent() - spent) * others as u64)?
                    }
                    other => return Ok(other),
                }
            }
        }
        #[cfg(all(test, feature = "jit"))]
        super::tests::reach("threads");
        Ok(Exit::Done)
    }
}

/// The time that a lane has waited, since its first wait, in which the others start.
#[derive(Default)]
struct Waits {
    since: Option<Instant>,
    waited: Duration,
}

impl Waits {
    /// Whether `lane` gets as far as `index`.
    fn wait_for(&mut self, lane: &Lane, index: usize) -> bool {
        const SPINS: u32 = 256;
        let (mut spins, mut start) = (0, None);
        loop {
            let has_stopped = lane.has_stopped.load(Acquire);
            let is_there = lane.next.load(Acquire) >= index;
            if is_there || has_stopped {
                match (start, self.since) {
                    (Some::<Instant>(start), Some(_)) => self.waited += start.elapsed(),
                    (Some(_), None) => self.since = Some(Instant::now()),
                    _ => {}
                }
                return is_there;
            }
            spins += u32::from(spins < SPINS);
            if spins < SPINS {
                std::hint::spin_loop();
            } else {
                start.get_or_insert_with(Instant::now);
                // The other thread may need this core.
                thread::yield_now();
            }
        }
    }

    /// On a busy machine each row can wait for a thread's next turn on a core, and one thread is far quicker.
    fn are_most(&self) -> bool {
        const LONG: Duration = Duration::from_millis(15);
        !cfg!(test)
            && self.waited > LONG
            && self.since.is_some_and(|since| 2 * self.waited > since.elapsed())
    }
}
