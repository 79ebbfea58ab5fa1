//! Threads that share short rounds of tasks. The tasks never depend on how many threads there are.

// A round lends its tasks to threads that outlive it, which the compiler cannot check.
#![allow(unsafe_code)]

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize};
use std::thread::{self, Scope, Thread};
use std::time::Duration;

use crate::budget::{MILLISECOND, Meter};
use crate::clock::Instant;
use crate::error::Result;

/// Less work than this is done without starting a thread.
const ALONE: u64 = if cfg!(test) { 1 } else { 3 * MILLISECOND };
/// A thread sleeps once it has waited this long, which is about what waking it costs.
const PATIENCE: Duration = Duration::from_micros(60);

/// Runs a task, given how many were unclaimed with it.
type Round<'r> = &'r (dyn Fn(usize) + Sync);

#[derive(Default)]
#[repr(align(128))]
struct Board {
    /// Points to a [`Round`] for as long as a task is unfinished.
    round: AtomicPtr<()>,
    unclaimed: AtomicUsize,
    unfinished: AtomicUsize,
    dismissed: AtomicBool,
}

impl Board {
    /// Does tasks until none is unclaimed.
    fn work(&self, leader: &Thread) {
        while let Ok(left) = self.unclaimed.fetch_update(Acquire, Relaxed, |n| n.checked_sub(1)) {
            let _finish = Finally(|| {
                if self.unfinished.fetch_sub(1, AcqRel) == 1 {
                    leader.unpark();
                }
            });
            // SAFETY: the claimed task is unfinished, and `share` does not return before it is.
            let round = unsafe { *self.round.load(Relaxed).cast::<Round>() };
            round(left);
        }
    }

    fn serve(&self, leader: &Thread) {
        while !self.dismissed.load(Relaxed) {
            self.work(leader);
            // Yielding leaves a busy core to others, and the leader then does the tasks itself.
            let is_called = || self.unclaimed.load(Relaxed) > 0 || self.dismissed.load(Relaxed);
            wait(is_called, thread::yield_now);
        }
    }
}

fn wait(is_ready: impl Fn() -> bool, pause: impl Fn()) {
    let mut since = None;
    loop {
        for _ in 0..64 {
            if is_ready() {
                return;
            }
            std::hint::spin_loop();
        }
        if since.get_or_insert_with(Instant::now).elapsed() < PATIENCE {
            pause();
        } else {
            thread::park();
        }
    }
}

/// Runs on the way out, even in a panic, so that no thread waits for ever.
struct Finally<F: FnMut()>(F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        self.0();
    }
}

pub(super) struct Crew<'scope, 'env> {
    pub meter: &'env Meter,
    scope: &'scope Scope<'scope, 'env>,
    board: &'env Board,
    leader: Thread,
    helpers: Vec<Thread>,
    most_helpers: usize,
    worked: u64,
}

/// Runs `lead` with a crew of the meter's number of threads, counting this one.
pub(super) fn with_crew<R>(meter: &Meter, lead: impl FnOnce(&mut Crew) -> R) -> R {
    let (board, leader, most_helpers) = (&Board::default(), thread::current(), meter.threads() - 1);
    thread::scope(|scope| {
        lead(&mut Crew { meter, scope, board, leader, helpers: vec![], most_helpers, worked: 0 })
    })
}

impl Crew<'_, '_> {
    /// Charges the work of every thread to the meter.
    pub fn spend(&mut self, work: u64) -> Result<()> {
        self.worked += work;
        self.meter.spend(work)
    }

    /// Does `own` on this thread, and `run` once for each task on whichever is free, first ones first.
    pub fn share<T: Send, R>(
        &mut self,
        tasks: &mut [T],
        run: impl Fn(&mut T) + Sync,
        own: impl FnOnce() -> R,
    ) -> R {
        let count = tasks.len();
        self.hire(count);
        if self.helpers.is_empty() || count == 0 {
            let result = own();
            tasks.iter_mut().for_each(run);
            return result;
        }
        let (board, first) = (self.board, AtomicPtr::new(tasks.as_mut_ptr()));
        // SAFETY: each `left` from `count` down to 1 is claimed once, so no task is lent twice.
        let round: Round = &|left| run(unsafe { &mut *first.load(Relaxed).add(count - left) });
        board.round.store((&raw const round).cast_mut().cast(), Relaxed);
        board.unfinished.store(count, Relaxed);
        board.unclaimed.store(count, Release);
        let _finish = Finally(|| {
            // Tasks are left unclaimed only by a panic.
            board.unfinished.fetch_sub(board.unclaimed.swap(0, Relaxed), Relaxed);
            wait(|| board.unfinished.load(Acquire) == 0, || ());
        });
        self.helpers.iter().take(count).for_each(Thread::unpark);
        let result = own();
        board.work(&self.leader);
        result
    }

    fn hire(&mut self, tasks: usize) {
        while self.helpers.len() < self.most_helpers.min(tasks) && self.worked >= ALONE {
            let (board, leader) = (self.board, self.leader.clone());
            match thread::Builder::new().spawn_scoped(self.scope, move || board.serve(&leader)) {
                Ok(helper) => self.helpers.push(helper.thread().clone()),
                // The work can do without the threads that the system refuses.
                Err(_) => self.most_helpers = self.helpers.len(),
            }
        }
    }
}

impl Drop for Crew<'_, '_> {
    fn drop(&mut self) {
        self.board.dismissed.store(true, Relaxed);
        self.helpers.iter().for_each(Thread::unpark);
    }
}
