//! Compiled code with all that it needs to run.

use std::ops::{Index, IndexMut};

use super::compile::{MachineCode, compile};
use super::frontier::Frontier;
use super::host::{Host, Register};
use super::job::{Exit, FUEL, Job};
use super::runs::{Run, Runs};
use crate::budget::{Lease, MILLISECOND, Meter};
use crate::error::{ErrorKind, Result};
use crate::message::part;
use crate::numbers::Primes;
use crate::rule::{Move, Rule};
use crate::values::Grid;

/// How long the interpreter works before the rule is compiled. Builds with debug assertions hardly
/// wait, so that small tests run native code too.
pub const WARM_UP: u64 = if cfg!(debug_assertions) { MILLISECOND / 20 } else { MILLISECOND / 2 };

pub struct Program<'a> {
    pub job: Job,
    code: MachineCode,
    host: Host<'a>,
    primes: Primes,
    may_sieve: bool,
    meter: &'a Meter,
    _buffers: Lease,
}

impl<'a> Program<'a> {
    pub fn new(rule: &'a Rule, job: Job, meter: &'a Meter) -> Option<Self> {
        const MOST_RUNS: usize = 1 << 12;
        let (code, mut assets) = compile(rule, &job)?;
        let sites = std::mem::take(&mut assets.sites);
        let is_nested = |each: &Move| each.clauses.iter().filter(|it| it.is_loop()).count() > 1;
        let most_runs = sites.len() * if rule.moves.iter().any(is_nested) { MOST_RUNS } else { 1 };
        let most_runs = most_runs.min(MOST_RUNS);
        let words: usize = assets.buffers.iter().map(Vec::len).sum();
        let bytes = 8 * words + most_runs * size_of::<Run>();
        let _buffers = meter.reserve(part::the_compiled_rule, bytes as u64).ok()?;
        let (mut host, primes) = (Host::new(rule, assets, meter), Primes::new(meter));
        if let (Job::Sweep(_, sides), 1..) = (&job, most_runs) {
            let volume = Grid { sides: sides.clone() }.len();
            host.runs = Some(Box::new(Runs::new(sites, most_runs, volume, meter)));
        }
        Some(Self { job, code, host, primes, may_sieve: true, meter, _buffers })
    }

    pub fn tries_lost(&self) -> bool {
        self.host.assets.tries_lost
    }

    /// Readies the runs of a sweep for the cells of `lane` below `end`, with values below `bound`.
    pub fn review_runs(&mut self, frontier: &Frontier, lane: usize, bound: usize, end: usize) {
        let Some(runs) = &mut self.host.runs else { return };
        (runs.frontier.row, runs.lane) = (frontier.row, lane);
        runs.frontier.ends.clone_from(&frontier.ends);
        runs.review(bound, end);
        let (list, dials) = (runs.list.as_mut_ptr_range(), runs.dials.as_ptr());
        (self[Register::Runs], self[Register::RunsEnd]) = (list.start as i64, list.end as i64);
        self[Register::Dials] = dials as i64;
    }

    /// Runs the code once. [`Self::pay`] must follow, when what was done has been put away.
    ///
    /// # Safety
    /// The registers hold what the job asks for, and the memory that they name is as it says.
    #[allow(unsafe_code)]
    #[inline]
    pub unsafe fn run(&mut self) -> Exit {
        self[Register::PrimeBits] = self.primes.bits().as_ptr() as i64;
        self[Register::PrimeList] = self.primes.list().as_ptr() as i64;
        self[Register::PrimeCount] = self.primes.list().len() as i64;
        self[Register::SieveEnd] = self.primes.end();
        (self[Register::Fuel], self[Register::WantsSieve]) = (FUEL, 0);
        // SAFETY: the caller's promise.
        let exit = unsafe { self.host.enter(self.code.entry) };
        if self[Register::WantsSieve] != 0 && self.may_sieve { Exit::Paused } else { exit }
    }

    /// Counts the work of the last run, and lengthens the sieve if it asked for that.
    #[inline]
    pub fn pay(&mut self) -> Result<()> {
        self.meter.spend((FUEL - self[Register::Fuel]) as u64 + 10)?;
        if self[Register::WantsSieve] != 0 && self.may_sieve {
            let end = self.primes.end();
            match self.primes.extend_to(end + end / 4, self.meter) {
                Err(error) if error.kind() != ErrorKind::MemoryLimit => return Err(error),
                _ => self.may_sieve = self.primes.end() > end,
            }
        }
        Ok(())
    }
}

impl Index<Register> for Program<'_> {
    type Output = i64;

    fn index(&self, register: Register) -> &i64 {
        &self.host.registers[register as usize]
    }
}

impl IndexMut<Register> for Program<'_> {
    fn index_mut(&mut self, register: Register) -> &mut i64 {
        &mut self.host.registers[register as usize]
    }
}

/// Holds the program for the latest job.
pub struct Programs<'a> {
    pub rule: &'a Rule,
    pub meter: &'a Meter,
    latest: Option<Program<'a>>,
    has_failed: bool,
}

impl<'a> Programs<'a> {
    pub fn new(rule: &'a Rule, meter: &'a Meter) -> Self {
        Self { rule, meter, latest: None, has_failed: false }
    }

    /// `None` from the first job on that could not be compiled.
    #[inline]
    pub fn get(&mut self, job: &Job) -> Option<&mut Program<'a>> {
        if !self.has_failed && self.latest.as_ref().is_none_or(|program| program.job != *job) {
            self.latest = None;
            self.latest = Program::new(self.rule, job.clone(), self.meter);
            self.has_failed = self.latest.is_none();
        }
        self.latest.as_mut()
    }
}
