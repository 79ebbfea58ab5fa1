//! Memoised depth-first search on its own stack, for any graph of moves.

use super::cells::{HOT, OPEN, UNKNOWN};
use super::moves::{Listing, Moves};
use super::store::{Id, Store};
use super::valuation::Valuation;
use crate::budget::{Lease, Meter};
use crate::error::{Error, Result};
use crate::measure::Measure;
use crate::message::{count_of, part, say};
use crate::numbers::mex;
use crate::rule::Options;

/// Marks the stack entries that are on the current path. The others wait for their turn.
const ON_PATH: Id = 1 << 63;

/// Outcomes and lengths do not add up, so for those no option may have several parts.
pub(super) struct Search<'a, M> {
    pub moves: M,
    pub store: Store,
    /// It takes the place of the measure, where there is one.
    pub valuation: Option<&'a dyn Valuation>,
    measure: Measure,
    misere: bool,
    meter: &'a Meter,
    stack: Vec<Id>,
    options: Options,
    /// The value of each option of the state in hand.
    found: Vec<u64>,
    /// The states that it still needs, with their distance from it.
    missing: Vec<(u64, Id)>,
    seen: Vec<bool>,
    state: Vec<i64>,
    lease: Lease,
}

impl<'a, M: Moves> Search<'a, M> {
    pub fn new(moves: M, measure: Measure, misere: bool, meter: &'a Meter) -> Self {
        Self {
            moves,
            store: Store::new(meter),
            valuation: None,
            measure,
            misere,
            meter,
            stack: Vec::new(),
            options: Options::new(meter),
            found: Vec::new(),
            missing: Vec::new(),
            seen: Vec::new(),
            state: Vec::new(),
            lease: meter.lease(part::the_search),
        }
    }

    /// The cell of a state in its stored form. After an attempt ran out of effort, the same
    /// question goes on from where it stopped.
    #[inline]
    pub fn value(&mut self, state: &[i64]) -> Result<u64> {
        let root = self.store.id(state)?;
        match self.store.get(root) {
            UNKNOWN | OPEN => self.descend(root).map_err(|error| {
                let path = self.stack.iter().filter(|&entry| entry & ON_PATH != 0);
                let read =
                    |entry: &Id, state: &mut Vec<i64>| self.store.read(entry & !ON_PATH, state);
                with_endless_path(error, path, read, &self.moves)
            }),
            known => Ok(known),
        }
    }

    /// Gives up the path of an unfinished search.
    pub fn abandon(&mut self) -> Result<()> {
        for entry in
            std::mem::take(&mut self.stack).into_iter().filter(|entry| entry & ON_PATH != 0)
        {
            self.store.set(entry & !ON_PATH, UNKNOWN)?;
        }
        self.lease.resize(0)
    }

    fn descend(&mut self, root: Id) -> Result<u64> {
        if self.stack.first() != Some(&(root | ON_PATH)) {
            self.abandon()?;
            self.stack.push(root);
        }
        while let Some(entry) = self.stack.last_mut() {
            let id = *entry & !ON_PATH;
            let mut cell = self.store.get(id);
            if cell >= OPEN {
                *entry |= ON_PATH;
                self.store.set(id, OPEN)?;
                self.meter.set_progress("states", self.store.hashed.len() as u64, None);
                cell = self.evaluate(id, true)?;
                if cell == UNKNOWN {
                    self.push_missing();
                    continue;
                }
                self.store.set(id, cell)?;
            }
            self.stack.pop();
            if self.measure == Measure::Outcome && cell == 0 {
                // Its parent is won, whatever the other options are.
                if let Some(place) = self.stack.iter().rposition(|entry| entry & ON_PATH != 0) {
                    self.store.set(self.stack[place] & !ON_PATH, 1)?;
                    self.stack.truncate(place);
                }
            }
        }
        Ok(self.store.get(root))
    }

    /// The furthest options go on top: they are the likeliest to be settled at once, which keeps
    /// the stack short.
    fn push_missing(&mut self) {
        self.missing.sort_unstable();
        self.missing.dedup();
        self.stack.extend(self.missing.iter().map(|&(_, id)| id));
    }

    /// The cell of `id` if its options are known well enough, or else [`UNKNOWN`]. With
    /// `may_descend`, the states that it lacks are then in `missing`.
    pub fn evaluate(&mut self, id: Id, may_descend: bool) -> Result<u64> {
        const FIRST_ROOM: usize = 256;
        self.store.read(id, &mut self.state);
        let mut room = (self.measure == Measure::Outcome).then_some(FIRST_ROOM);
        loop {
            let listing = self.moves.list(&self.state, room, &mut self.options)?;
            if listing == Listing::Hot {
                return Ok(if self.measure == Measure::Grundy { HOT } else { 1 });
            }
            let all_known = self.look_up_options(may_descend)?;
            match self.measure {
                Measure::Outcome if self.found.last() == Some(&0) => return Ok(1),
                _ if !all_known => return Ok(UNKNOWN),
                _ if listing == Listing::Cut => room = room.map(|room| room.saturating_mul(4)),
                _ if let Some(valuation) = self.valuation => return valuation.cell(&self.found),
                Measure::Grundy | Measure::Genus => {
                    return Ok(mex(self.found.iter().copied(), &mut self.seen));
                }
                Measure::Outcome => return Ok((self.misere && self.options.is_empty()).into()),
                Measure::Length => return Ok(length(&self.found, self.misere)),
            }
        }
    }

    /// Fills `found` and `missing`. For outcomes it stops at the first lost option.
    fn look_up_options(&mut self, may_descend: bool) -> Result<bool> {
        const DENSE_WORK: u64 = 6;
        const HASHED_WORK: u64 = 50;
        self.found.clear();
        self.missing.clear();
        let (size, mut all_known) = (self.moves.size(&self.state), true);
        let work = if may_descend { HASHED_WORK } else { DENSE_WORK };
        self.meter.spend(10 * work)?;
        for choice in self.options.iter() {
            self.meter.spend(work)?;
            self.lease.cover(8 * (self.stack.len() + self.found.len() + 3 * self.missing.len()))?;
            // An empty option leaves a position with no moves.
            let mut value = Some(u64::from(
                self.misere && self.measure == Measure::Outcome && choice.0.is_empty(),
            ));
            for (part, times) in choice.parts() {
                let id = if may_descend { Some(self.store.id(part)?) } else { None };
                let cell = match id {
                    Some(id) => self.store.get(id),
                    None => self.store.peek(part),
                };
                value = match (cell, id) {
                    (OPEN, Some(id)) => return Err(self.cycle_through(id)),
                    (OPEN | UNKNOWN, _) => {
                        self.missing
                            .extend(id.map(|id| (self.moves.size(part).abs_diff(size), id)));
                        all_known = false;
                        None
                    }
                    (HOT, _) => None,
                    _ if let Some(valuation) = self.valuation => {
                        value.map(|value| valuation.add(value, cell, times))
                    }
                    _ => value.map(|value| value ^ if times % 2 == 1 { cell } else { 0 }),
                };
            }
            self.found.extend(value);
            if self.measure == Measure::Outcome && value == Some(0) {
                break;
            }
        }
        Ok(all_known)
    }

    #[cold]
    fn cycle_through(&self, id: Id) -> Error {
        const SHOWN_AT_EACH_END: usize = 6;
        let path =
            self.stack.iter().filter(|entry| *entry & ON_PATH != 0).map(|entry| entry & !ON_PATH);
        let cycle = path.skip_while(|&each| each != id).chain([id]);
        let moves = cycle.clone().count() - 1;
        let (mut shown, mut state) = (Vec::new(), Vec::new());
        for (place, id) in cycle.enumerate() {
            if place.min(moves - place) < SHOWN_AT_EACH_END {
                self.store.read(id, &mut state);
                shown.push(self.moves.show(&state));
            } else if place == SHOWN_AT_EACH_END {
                shown.push("…".to_owned());
            }
        }
        let length = count_of(moves, part::a_move);
        Error::input(say::cycle(length, shown.join(" → "))).with_help(say::no_state_returns())
    }
}

/// A limit that is met far down a `path` of ever larger states is likelier the rule's fault.
#[cold]
pub(super) fn with_endless_path<T>(
    error: Error,
    path: impl Iterator<Item = T> + Clone,
    read: impl Fn(T, &mut Vec<i64>),
    moves: &impl Moves,
) -> Error {
    const FAR: usize = 10_000;
    if !error.is_limit() {
        return error;
    }
    let (depth, mut state) = (path.clone().count(), Vec::new());
    let sizes = path.step_by(depth / 8 + 1).map(|entry| {
        read(entry, &mut state);
        moves.size(&state)
    });
    if depth < FAR || !Vec::from_iter(sizes).is_sorted_by(|a, b| a < b) {
        return error;
    }
    let endless = say::may_never_end(7 * (depth / 8 + 1), moves.show(&state));
    let error = error.within(|cause| say::also(endless, cause));
    error.with_more_help(|help| say::also(say::make_moves_shrink(), help))
}

/// The winner takes the shortest way to a lost position, and the loser the longest way anywhere.
/// In normal play the lost positions have even lengths, and in misère play odd ones.
pub(super) fn length(options: &[u64], misere: bool) -> u64 {
    let fastest_win = options.iter().filter(|&length| (length % 2 == 1) == misere).min();
    fastest_win.or(options.iter().max()).map_or(0, |length| length + 1)
}
