//! The growing boxes of states that automata are learnt from.

use std::rc::Rc;
use std::sync::Arc;

use super::sample::Subject;
use crate::automata::{Automaton, Numbers, Sample};
use crate::budget::Lease;
use crate::error::Result;
use crate::measure::Measure;
use crate::message::part;
use crate::proof::Arena;
use crate::rule::Evaluator;
use crate::values::{GOAL, Grid, HeapValues, UNKNOWN};

const FIRST_VOLUME: u64 = 1 << 9;
const LARGEST_VOLUME: u64 = 1 << 22;

/// The cells of a box of the numbers on an arena's tracks. Those outside its domain are unknown.
#[derive(Clone)]
pub(super) struct Table {
    cells: Rc<(Vec<u64>, Lease)>,
    sides: Vec<u64>,
    is_bounded: Vec<bool>,
}

impl Table {
    pub fn sample(&self, measure: Measure) -> Sample<'_> {
        let is_graph = measure == Measure::Grundy;
        Sample { cells: &self.cells.0, sides: &self.sides, is_bounded: &self.is_bounded, is_graph }
    }
}

pub(super) struct Learner<'a> {
    subject: Subject<'a>,
    arena: Rc<Arena<'a>>,
    /// The side of the next box, where a field's bound does not cut it short.
    side: u64,
    longest_side: u64,
    progress: Option<Progress<'a>>,
}

/// A box that is being computed.
struct Progress<'a> {
    /// `None` if it holds every state.
    domain: Option<Arc<Automaton>>,
    values: HeapValues<'a>,
    cells: Vec<u64>,
    lease: Lease,
}

impl<'a> Learner<'a> {
    /// No field goes beyond `up_to`.
    pub fn new(subject: Subject<'a>, arena: &Rc<Arena<'a>>, up_to: Option<u64>) -> Self {
        let longest_side =
            up_to.map_or(u64::MAX, |last| last.saturating_add(1)).min(LARGEST_VOLUME / 4);
        let mut learner =
            Self { subject, arena: arena.clone(), side: 4, longest_side, progress: None };
        while learner.grid().volume() < FIRST_VOLUME && 2 * learner.side <= longest_side {
            learner.side *= 2;
        }
        learner
    }

    fn grid(&self) -> Grid {
        let side = |bound: &Option<i128>| {
            bound.map_or(self.side, |bound| (bound + 1).min(self.side.into()) as u64)
        };
        Grid { sides: self.arena.bounds.iter().map(side).collect() }
    }

    /// Goes on from where it ran out of effort. `None` once the boxes are too large.
    pub fn next_table(&mut self) -> Result<Option<Table>> {
        let (Subject { rule, shape, measure, meter }, grid, arena) =
            (self.subject, self.grid(), &self.arena);
        let volume = grid.volume();
        if volume > LARGEST_VOLUME || self.side > self.longest_side {
            return Ok(None);
        }
        let Progress { domain, values, cells, .. } = match &mut self.progress {
            Some(progress) => progress,
            none => {
                let domain = arena.logic.is_satisfiable(&!arena.domain.clone())?;
                let domain = domain
                    .then(|| arena.logic.automaton(&arena.domain, &arena.tracks))
                    .transpose()?;
                let lease = meter.reserve(part::the_table, 8 * volume)?;
                let values = HeapValues::new(rule, shape, measure, meter);
                none.insert(Progress {
                    domain,
                    values,
                    cells: Vec::with_capacity(volume as usize),
                    lease,
                })
            }
        };
        if !rule.has_memory() && cells.is_empty() {
            values.sweep(&grid)?;
        }
        let (mut evaluator, mut tracks, mut state) =
            (Evaluator::new(rule, meter), Vec::new(), Vec::new());
        grid.read(cells.len(), &mut tracks);
        while (cells.len() as u64) < volume {
            meter.spend(if domain.is_some() { 80 } else { 15 })?;
            state.clear();
            state.extend(tracks.iter().zip(&arena.offsets).map(|(track, offset)| track - offset));
            let is_outside = |domain: &Arc<Automaton>| {
                !domain.accepts(&tracks.iter().map(|&track| track.into()).collect::<Numbers>())
            };
            cells.push(match () {
                () if domain.as_ref().is_some_and(is_outside) => UNKNOWN,
                () if evaluator.meets_goal(&state)? => GOAL,
                () => values.value(&state)?,
            });
            grid.advance(&mut tracks);
        }
        let is_bounded = Vec::from_iter(
            arena.bounds.iter().map(|bound| bound.is_some_and(|it| it < self.side.into())),
        );
        self.side = match is_bounded.iter().filter(|is_bounded| !**is_bounded).count() {
            0 => u64::MAX,
            1 => 4 * self.side,
            _ => 2 * self.side,
        };
        let cells = self.progress.take().map(|done| Rc::new((done.cells, done.lease)));
        Ok(cells.map(|cells| Table { cells, sides: grid.sides, is_bounded }))
    }
}
