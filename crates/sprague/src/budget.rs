//! Time, memory, cancellation and progress: the one object that every long loop polls.

use std::cell::Cell;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::clock::Instant;
use crate::error::{Error, ErrorKind, Result};
use crate::message::{Message, Name, part, say};
use crate::method::{Attempt, Method};

/// How far a computation has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being counted, such as `heaps` or `states`.
    pub unit: &'static str,
    /// How many are done.
    pub done: u64,
    /// How many there will be, when that is known.
    pub total: Option<u64>,
}

type Watcher = Arc<dyn Fn(Progress) + Send + Sync>;
type Explainer = Arc<dyn Fn(&Attempt) + Send + Sync>;

/// The limits on a computation. The default is 30 seconds, 4 GiB and one thread.
///
/// Clones share their memory account and their cancellation.
///
/// ```
/// use sprague::{Budget, ErrorKind, Game, Position, SolveOptions};
///
/// let endless = Game::new("move n + 1")?;
/// let budget = Budget::default().with_memory_limit(1 << 20);
/// let result = endless.solve(&Position::new([0])?, &SolveOptions::default(), &budget);
/// assert_eq!(result.unwrap_err().kind(), ErrorKind::MemoryLimit);
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone)]
pub struct Budget {
    time_limit: Option<Duration>,
    started: Instant,
    memory_limit: u64,
    threads: usize,
    shared: Arc<Shared>,
    watcher: Option<Watcher>,
    explainer: Option<Explainer>,
    /// A bit for each method that a test has switched off.
    switched_off: u16,
    /// Tests of the time limit count work as time, so that the machine's speed does not matter.
    #[cfg(test)]
    pub(crate) times_by_work: bool,
}

#[derive(Default)]
struct Shared {
    memory_used: AtomicU64,
    cancelled: AtomicBool,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            // No unit test may depend on the machine's speed.
            time_limit: (!cfg!(test)).then_some(Duration::from_secs(30)),
            started: Instant::now(),
            memory_limit: 4 << 30,
            threads: 1,
            shared: Arc::default(),
            watcher: None,
            explainer: None,
            switched_off: 0,
            #[cfg(test)]
            times_by_work: false,
        }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("time_limit", &self.time_limit)
            .field("memory_limit", &self.memory_limit)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

const BEYOND_ANY_MACHINE: u64 = 1 << 42;

impl Budget {
    /// Limits the time, counted from now. `None` lifts the limit.
    #[must_use]
    pub fn with_time_limit(self, time_limit: Option<Duration>) -> Self {
        Self { time_limit, started: Instant::now(), ..self }
    }

    /// Limits the bytes that tables and searches may hold.
    #[must_use]
    pub fn with_memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: bytes, ..self }
    }

    /// Lets long tables of octal games or of several fields use this many threads, counting the
    /// caller's. The values are the same for any number. It is kept from 1 to 64, and is 1 without the
    /// `threads` feature.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        let most = if cfg!(feature = "threads") { 64 } else { 1 };
        Self { threads: threads.clamp(1, most), ..self }
    }

    /// Calls `watcher` about twenty times a second while work goes on.
    #[must_use]
    pub fn with_watcher(self, watcher: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { watcher: Some(Arc::new(watcher)), ..self }
    }

    /// Tells `explainer` of each method that a question tried, once the choice among them is over.
    ///
    /// ```
    /// use std::sync::mpsc::channel;
    ///
    /// use sprague::{Budget, Game, Method, Position, SolveOptions};
    ///
    /// let (sender, attempts) = channel();
    /// let budget = Budget::default().with_explainer(move |each| drop(sender.send(each.clone())));
    /// Game::new("kayles")?.solve(&Position::parse("1e18")?, &SolveOptions::default(), &budget)?;
    /// assert_eq!(attempts.try_iter().find(|each| each.served).unwrap().method, Method::Law);
    /// # Ok::<(), sprague::Error>(())
    /// ```
    #[must_use]
    pub fn with_explainer(self, explainer: impl Fn(&Attempt) + Send + Sync + 'static) -> Self {
        Self { explainer: Some(Arc::new(explainer)), ..self }
    }

    #[cfg(test)]
    pub(crate) fn without(self, method: Method) -> Self {
        Self { switched_off: self.switched_off | 1 << method as u16, ..self }
    }

    /// Stops all work under this budget and its clones, from any thread.
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// Some of the limit is left for the program itself, and for freed memory that the allocator keeps.
    fn usable_memory(&self) -> u64 {
        self.memory_limit - (self.memory_limit / 3).min(48 << 20)
    }

    fn memory_error(&self, what: Name, bytes: u64) -> Error {
        let limit = show_bytes(self.memory_limit);
        let message = if bytes / 2 > self.memory_limit {
            say::needs_memory(what(), show_bytes(bytes), limit)
        } else {
            say::reached_memory(what(), limit)
        };
        let help = if bytes > BEYOND_ANY_MACHINE {
            say::beyond_any_memory()
        } else {
            say::raise_memory_limit()
        };
        Error::new(ErrorKind::MemoryLimit, message).with_help(help)
    }
}

pub(crate) fn show_bytes(bytes: u64) -> Message {
    if bytes == u64::MAX {
        return part::beyond_any_size();
    }
    let scale = bytes.max(1).ilog2() as usize / 10;
    let amount = bytes as f64 / (1u64 << (10 * scale)) as f64;
    let unit = ["bytes", "KB", "MB", "GB", "TB", "PB", "EB"][scale];
    format!("{} {unit}", (amount * 10.0).round() / 10.0).into()
}

/// Work is counted in units of about a nanosecond. Choices between methods go by this count
/// and not by the clock, so that an answer and its basis do not depend on the machine's load.
pub(crate) const MILLISECOND: u64 = 1_000_000;

/// One thread's running account against a [`Budget`].
pub(crate) struct Meter {
    budget: Budget,
    spent: Cell<u64>,
    next_poll: Cell<u64>,
    effort_end: Cell<u64>,
    progress: Cell<Progress>,
    last_report: Cell<Instant>,
    /// Time that the time limit does not count.
    waited: Cell<Duration>,
}

impl Meter {
    const POLL_EVERY: u64 = MILLISECOND / 4;
    const REPORT_EVERY: Duration = Duration::from_millis(50);

    pub fn new(budget: &Budget) -> Self {
        Self {
            budget: budget.clone(),
            spent: Cell::new(0),
            next_poll: Cell::new(Self::POLL_EVERY),
            effort_end: Cell::new(u64::MAX),
            progress: Cell::default(),
            last_report: Cell::new(budget.started),
            waited: Cell::default(),
        }
    }

    /// An account for another thread, with the same limits. Only this one reports progress.
    pub fn for_helper(&self) -> Self {
        let budget = Budget { watcher: None, ..self.budget.clone() };
        Self { waited: self.waited.clone(), ..Self::new(&budget) }
    }

    /// Records work, and fails once a limit is passed. Cheap enough for inner loops.
    #[inline]
    pub fn spend(&self, work: u64) -> Result<()> {
        let spent = self.spent.get().saturating_add(work);
        self.spent.set(spent);
        if spent >= self.next_poll.get() { self.poll() } else { Ok(()) }
    }

    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// Runs someone else's work, off the clock.
    pub fn wait_for<T>(&self, work: impl FnOnce() -> T) -> Result<T> {
        let start = Instant::now();
        let result = work();
        self.waited.set(self.waited.get() + start.elapsed());
        self.poll().map(|()| result)
    }

    /// Gives the work that follows the whole time limit again.
    pub fn restart_clock(&self) {
        self.waited.set(self.budget.started.elapsed());
    }

    pub fn allows(&self, method: Method) -> bool {
        self.budget.switched_off >> method as u16 & 1 == 0
    }

    pub fn is_explained(&self) -> bool {
        self.budget.explainer.is_some()
    }

    pub fn explain(&self, attempt: &Attempt) {
        self.budget.explainer.iter().for_each(|explainer| explainer(attempt));
    }

    pub fn time_limit(&self) -> Option<Duration> {
        self.budget.time_limit
    }

    pub fn memory_limit(&self) -> u64 {
        self.budget.memory_limit
    }

    pub fn threads(&self) -> usize {
        self.budget.threads
    }

    #[cold]
    fn poll(&self) -> Result<()> {
        let now = Instant::now();
        if let Some(watcher) = &self.budget.watcher
            && now - self.last_report.get() >= Self::REPORT_EVERY
        {
            self.last_report.set(now);
            watcher(self.progress.get());
        }
        if self.budget.shared.cancelled.load(Relaxed) {
            return Err(Error::new(ErrorKind::Cancelled, say::interrupted()));
        }
        let elapsed = (now - self.budget.started).saturating_sub(self.waited.get());
        #[cfg(test)]
        let elapsed =
            if self.budget.times_by_work { Duration::from_nanos(self.spent()) } else { elapsed };
        if self.budget.time_limit.is_some_and(|limit| elapsed >= limit) {
            return Err(self.time_error(say::time_is_up));
        }
        if self.spent() >= self.effort_end.get() {
            return Err(Error::out_of_effort());
        }
        self.next_poll.set(self.effort_end.get().min(self.spent() + Self::POLL_EVERY));
        Ok(())
    }

    fn time_error(&self, message: impl FnOnce(f64) -> Message) -> Error {
        let seconds = self.budget.time_limit.unwrap_or_default().as_secs_f64();
        Error::new(ErrorKind::TimeLimit, message(seconds)).with_help(say::raise_time_limit())
    }

    /// Refuses work that the current attempt has no room for, or that plainly cannot end in time.
    pub fn expect_work(&self, what: Name, work: u64) -> Result<()> {
        /// Estimates are rough, so only work this many times over the time limit is refused.
        const DOUBT: u128 = 20;
        let effort_end = self.effort_end.get();
        if effort_end < u64::MAX && self.spent().saturating_add(work) > effort_end {
            return Err(Error::out_of_effort());
        }
        match self.budget.time_limit {
            Some(limit) if u128::from(work) > limit.as_nanos().max(1 << 30) * DOUBT => {
                Err(self.time_error(|seconds| say::needs_time(what(), seconds)))
            }
            _ => Ok(()),
        }
    }

    /// Runs `method` with at most `effort` units of work. `None` if that was not enough.
    pub fn attempt<T>(&self, effort: u64, method: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        let outer_end = self.effort_end.get();
        let own_end = self.spent().saturating_add(effort);
        self.effort_end.set(own_end.min(outer_end));
        self.next_poll.set(self.next_poll.get().min(own_end));
        let result = method();
        self.effort_end.set(outer_end);
        match result {
            Err(error) if error.is_out_of_effort() && self.spent() < outer_end => Ok(None),
            other => other.map(Some),
        }
    }

    /// As [`Self::attempt`], but the effort of an attempt around it cannot cut it short. It is for
    /// work that is kept for all later callers, and that short turns would only start again.
    pub fn apart<T>(&self, effort: u64, method: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        let outer_end = self.effort_end.replace(u64::MAX);
        let result = self.attempt(effort, method);
        self.effort_end.set(outer_end);
        self.next_poll.set(self.next_poll.get().min(outer_end));
        result
    }

    pub fn set_progress(&self, unit: &'static str, done: u64, total: Option<u64>) {
        self.progress.set(Progress { unit, done, total });
    }

    /// Moves the progress on, towards the same total.
    pub fn set_done(&self, done: u64) {
        self.progress.set(Progress { done, ..self.progress.get() });
    }

    /// The work in all of the task in hand, if it has a known size and `so_far` got it this far.
    pub fn projected_work(&self, so_far: u64) -> Option<u64> {
        let Progress { done, total, .. } = self.progress.get();
        Some((so_far as f64 * total? as f64 / done.max(1) as f64) as u64)
    }

    /// Opens an empty account for the memory of `what`.
    pub fn lease(&self, what: Name) -> Lease {
        Lease { budget: self.budget.clone(), what, bytes: 0 }
    }

    /// Sets `bytes` aside for `what`, until the lease is dropped.
    pub fn reserve(&self, what: Name, bytes: u64) -> Result<Lease> {
        let mut lease = self.lease(what);
        lease.resize(bytes)?;
        Ok(lease)
    }

    pub fn free_memory(&self) -> u64 {
        self.budget.usable_memory().saturating_sub(self.budget.shared.memory_used.load(Relaxed))
    }

    /// Checks that a short-lived value may take `bytes`. Several live at once, and each is
    /// copied as it grows, so one gets only a share of the free memory.
    pub fn check_room(&self, what: Name, bytes: u64) -> Result<()> {
        if bytes > self.free_memory() / 8 {
            return Err(self.budget.memory_error(what, bytes));
        }
        Ok(())
    }
}

/// Memory that is charged to a budget for as long as this value lives.
#[derive(Debug)]
pub(crate) struct Lease {
    budget: Budget,
    what: Name,
    bytes: u64,
}

impl Lease {
    pub fn resize(&mut self, bytes: u64) -> Result<()> {
        let change = |used: u64| {
            let total = (used - self.bytes).checked_add(bytes)?;
            (bytes <= self.bytes || total <= self.budget.usable_memory()).then_some(total)
        };
        match self.budget.shared.memory_used.fetch_update(Relaxed, Relaxed, change) {
            Ok(_) => self.bytes = bytes,
            Err(_) => return Err(self.budget.memory_error(self.what, bytes)),
        }
        Ok(())
    }

    /// Grows to at least `bytes`, in steps, so that it can be called for every item.
    #[inline]
    pub fn cover(&mut self, bytes: usize) -> Result<()> {
        let bytes = bytes as u64;
        if bytes <= self.bytes { Ok(()) } else { self.resize(bytes + bytes / 32 + 4096) }
    }

    /// A vector of `len` copies of `item`, charged to this lease on top of what it holds.
    pub fn filled<T: Clone>(&mut self, item: T, len: u64) -> Result<Vec<T>> {
        let bytes = len.saturating_mul(size_of::<T>() as u64);
        self.resize(self.bytes.saturating_add(bytes))?;
        let mut items = Vec::new();
        self.allocate(&mut items, len)?;
        items.resize(len as usize, item);
        Ok(items)
    }

    /// Makes room for `len` items that this lease has paid for. The machine may still refuse.
    pub fn allocate<T>(&self, items: &mut Vec<T>, len: u64) -> Result<()> {
        match usize::try_from(len) {
            Ok(len) if items.try_reserve_exact(len.saturating_sub(items.len())).is_ok() => Ok(()),
            _ => {
                let size = show_bytes(len.saturating_mul(size_of::<T>() as u64));
                let message = say::machine_refused((self.what)(), size);
                Err(Error::new(ErrorKind::MemoryLimit, message))
            }
        }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.budget.shared.memory_used.fetch_sub(self.bytes, Relaxed);
    }
}
