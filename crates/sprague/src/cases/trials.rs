//! Runs a solution on inputs, and remembers which ones it passed.

use std::io;

use rustc_hash::FxHashSet;

use super::form::Solved;
use super::referee::{Fault, other_line_breaks};
use super::workshop::{Workshop, digest};
use crate::error::{Error, Result};
use crate::package::Test;
use crate::report::Verdict;
use crate::warning::Warning;

/// How one run of a solution ended, with what it printed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// It ended normally.
    Output(Vec<u8>),
    /// It printed so much that it was stopped. That counts as a wrong answer.
    Flood(Vec<u8>),
    /// It ended with a failure.
    Crash {
        /// What it printed before.
        output: Vec<u8>,
        /// How it ended, such as `exit status 1`.
        cause: String,
    },
    /// It was stopped because it took too long.
    Timeout(Vec<u8>),
}

/// Someone's solution: it gets one whole input, and tells how its run ended.
pub type Submission<'s> = &'s mut dyn FnMut(&str) -> io::Result<Reply>;

impl Reply {
    pub(super) fn output(&self) -> &[u8] {
        match self {
            Self::Output(output) | Self::Flood(output) | Self::Timeout(output) => output,
            Self::Crash { output, .. } => output,
        }
    }

    pub(super) fn verdict(&self) -> Verdict {
        match self {
            Self::Output(_) | Self::Flood(_) => Verdict::Wrong,
            Self::Crash { .. } => Verdict::Crash,
            Self::Timeout(_) => Verdict::Timeout,
        }
    }
}

pub(super) struct Failure {
    /// The cases of the input, without the copies that fill it up to the least number.
    pub cases: Vec<Solved>,
    pub input: String,
    pub expected: String,
    pub reply: Reply,
    /// For a run that ended normally.
    pub fault: Option<Fault>,
}

impl Failure {
    /// The index of the case to blame.
    pub fn culprit(&self) -> usize {
        let last = self.cases.len() - 1;
        self.fault.as_ref().map_or(last, |fault| fault.case.min(last))
    }
}

pub(super) struct Trials<'t, 'w, 'a> {
    pub workshop: &'t mut Workshop<'w, 'a>,
    solution: Submission<'t>,
    /// Digests of the inputs that were run.
    pub tried: FxHashSet<u64>,
    pub runs: u64,
    pub cases: u64,
    pub timeouts: u32,
    /// The first output that passed with other line breaks than the answer's.
    pub line_breaks: Option<Warning>,
}

impl<'t, 'w, 'a> Trials<'t, 'w, 'a> {
    pub fn new(workshop: &'t mut Workshop<'w, 'a>, solution: Submission<'t>) -> Self {
        let tried = FxHashSet::default();
        Self { workshop, solution, tried, runs: 0, cases: 0, timeouts: 0, line_breaks: None }
    }

    /// Runs the solution on one input, unless it has had that input.
    pub fn run(&mut self, mut all: Vec<Solved>) -> Result<Option<Failure>> {
        let (count, meter) = (all.len(), self.workshop.meter());
        let Some(Test { input, answer: expected }) = self.workshop.test(&mut all)? else {
            return Ok(None);
        };
        if !self.tried.insert(digest(&input)) {
            return Ok(None);
        }
        (self.runs, self.cases) =
            (self.runs + 1, self.cases + all.iter().map(|it| it.positions).sum::<u64>());
        meter.set_progress("runs", self.runs, None);
        let reply = meter.wait_for(|| (self.solution)(&input))?;
        let reply = reply.map_err(|error| Error::input(error.to_string()))?;
        self.timeouts += u32::from(matches!(reply, Reply::Timeout(_)));
        let fault = match &reply {
            Reply::Output(output) => match self.workshop.fault_in(&all, &expected, output)? {
                None => {
                    let is_free = self.workshop.answerer.outline.answers_vary;
                    let check = || other_line_breaks(&expected, output, is_free);
                    self.line_breaks = self.line_breaks.take().or_else(check);
                    return Ok(None);
                }
                fault => fault,
            },
            _ => None,
        };
        all.truncate(count);
        Ok(Some(Failure { cases: all, input, expected, reply, fault }))
    }
}
