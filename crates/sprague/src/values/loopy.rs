//! Smith's generalised Grundy values, for graphs of moves with cycles, by working back from the ends.
//!
//! Values are given out one at a time, from 0 up. A state gets the value i if it has options of
//! every lower value, and each of its other options has an option of value i: whoever moves there
//! is moved back. A state that never gets a value is infinite. Value 0 alone settles a whole
//! position, and takes one pass over the moves.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::cells::UNKNOWN;
use super::moves::{Listing, Moves};
use super::store::Hashed;
use crate::budget::{Lease, Meter};
use crate::error::{Error, Result};
use crate::message::{part, say};
use crate::rule::Options;

/// The number of a state, in the order in which they were met.
pub(super) type Id = u32;
/// What is left when a heap is gone.
pub(super) const END: Id = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Worth {
    Finite(Label),
    /// It has no value, or none that was sought.
    Infinite,
    /// It has a move to the goal, which answers any move to it.
    Hot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Label {
    pub value: u32,
    /// How often a player can leave this value upwards and be moved back. At value 0 it is half
    /// the length of play. It does not depend on the order in which states were met.
    pub delay: u32,
}

/// The states that were reached so far. Each is settled once, since its options are among them.
pub(super) struct Loopy<'a, M> {
    pub moves: M,
    /// The values below this one are sought.
    values: u32,
    meter: &'a Meter,
    ids: Hashed,
    worths: Vec<Worth>,
    /// For each state, the values of its options, rising, each with its least delay.
    reached: Rows<Label>,
    options: Options,
    lease: Lease,
}

/// A list for each number from 0 on.
struct Rows<T> {
    ends: Vec<usize>,
    items: Vec<T>,
}

impl<T> Rows<T> {
    fn new() -> Self {
        Self { ends: vec![0], items: Vec::new() }
    }

    fn end_row(&mut self) {
        self.ends.push(self.items.len());
    }

    fn row(&self, index: usize) -> &[T] {
        &self.items[self.ends[index]..self.ends[index + 1]]
    }
}

impl<'a, M: Moves> Loopy<'a, M> {
    pub fn new(moves: M, values: u32, meter: &'a Meter) -> Self {
        let mut reached = Rows::new();
        reached.end_row();
        Self {
            moves,
            values,
            meter,
            ids: Hashed::new(meter),
            worths: vec![Worth::Finite(Label { value: 0, delay: 0 })],
            reached,
            options: Options::new(meter),
            lease: meter.lease(part::the_search),
        }
    }

    pub fn worth(&self, id: Id) -> Worth {
        self.worths[id as usize]
    }

    /// The least delay among the state's options of this value.
    pub fn delay_to(&self, id: Id, value: u32) -> Option<u32> {
        if self.worth(id) == Worth::Hot {
            return Some(0);
        }
        let labels = self.reached.row(id as usize);
        labels.binary_search_by_key(&value, |label| label.value).ok().map(|at| labels[at].delay)
    }

    /// Settles a state in its stored form, and all that it can reach. It is a limit if that means
    /// more than `most_words` words of new options. After an error, what was known before still is.
    pub fn id(&mut self, state: &[i64], most_words: usize) -> Result<Id> {
        self.meter.spend(50)?;
        let (first, record) = (self.worths.len(), self.ids.intern(state)?);
        if self.ids.get(record) != UNKNOWN {
            return Ok(self.ids.get(record) as Id);
        }
        let mut records = Vec::new();
        let id = self.admit(record, &mut records);
        let settled = self.extend(first, &mut records, most_words);
        if settled.is_err() {
            records.into_iter().for_each(|record| self.ids.set(record, UNKNOWN));
            self.worths.truncate(first);
            self.reached.ends.truncate(first + 1);
            self.reached.items.truncate(self.reached.ends[first]);
        }
        settled.map(|()| id)
    }

    fn admit(&mut self, record: u32, records: &mut Vec<u32>) -> Id {
        let id = self.worths.len() as Id;
        self.ids.set(record, id.into());
        self.worths.push(Worth::Infinite);
        records.push(record);
        id
    }

    fn extend(&mut self, first: usize, records: &mut Vec<u32>, most_words: usize) -> Result<()> {
        /// What a new state and a new move need until they are settled.
        const STATE_BYTES: usize = 96;
        const MOVE_BYTES: usize = 24;
        let (mut options, mut state, mut words) = (Rows::new(), Vec::new(), 0);
        let mut lease = self.meter.lease(part::the_search);
        while let Some(&record) = records.get(options.ends.len() - 1) {
            self.meter.set_progress("states", self.worths.len() as u64, None);
            self.meter.spend(200)?;
            self.ids.read(record, &mut state);
            let room = (most_words < usize::MAX).then(|| most_words / state.len().max(1) + 1);
            let listing = self.moves.list(&state, room, &mut self.options)?;
            if listing == Listing::Hot {
                self.worths[self.ids.get(record) as usize] = Worth::Hot;
                self.options.clear();
            }
            words += self.options.words.len();
            if listing == Listing::Cut || words > most_words {
                return Err(Error::fixed_limit(say::too_many_moves()));
            }
            let listed = std::mem::take(&mut self.options.words);
            let mut rest = &listed[..];
            while let Some((&length, tail)) = rest.split_first() {
                self.meter.spend(60)?;
                lease.cover(STATE_BYTES * records.len() + MOVE_BYTES * options.items.len())?;
                let option;
                (option, rest) = tail.split_at(length as usize);
                // An option is one state, after its count and its length, or it is none.
                let id = match option.get(2..).map(|state| self.ids.intern(state)).transpose()? {
                    None => END,
                    Some(record) if self.ids.get(record) == UNKNOWN => self.admit(record, records),
                    Some(record) => self.ids.get(record) as Id,
                };
                options.items.push(id);
            }
            self.options.words = listed;
            options.end_row();
        }
        self.label(first, &options)?;
        let mut labels = Vec::new();
        for new in 0..records.len() {
            self.meter.spend(10 + 10 * options.row(new).len() as u64)?;
            labels.extend(options.row(new).iter().filter_map(|&id| self.finite(id)));
            labels.sort_unstable();
            labels.dedup_by_key(|label| label.value);
            self.reached.items.append(&mut labels);
            self.reached.end_row();
            self.lease.cover(20 * self.worths.len() + 8 * self.reached.items.len())?;
        }
        Ok(())
    }

    fn finite(&self, id: Id) -> Option<Label> {
        if let Worth::Finite(label) = self.worth(id) { Some(label) } else { None }
    }

    /// Gives values to the states from `first` on. Here they are counted from that one.
    fn label(&mut self, first: usize, options: &Rows<Id>) -> Result<()> {
        let count = self.worths.len() - first;
        let parents = parents(options, first);
        let mut old_options = Vec::new();
        for new in 0..count {
            let labels = options.row(new).iter().filter_map(|&id| self.finite(id));
            old_options.extend(labels.map(|label| (label, new as u32)));
        }
        old_options.sort_unstable_by_key(|&each| Reverse(each));
        // The states that have options of every value so far, and no value.
        let mut open =
            Vec::from_iter((0..count).filter(|&new| self.worths[first + new] != Worth::Hot));
        let mut waits = vec![Wait::default(); count];
        let mut events = BinaryHeap::new();
        for value in 0..self.values {
            for &new in &open {
                self.meter.spend(20 + 5 * options.row(new).len() as u64)?;
                waits[new] = self.wait(options.row(new), first, value);
                if waits[new].unanswered == 0 {
                    events.push(Reverse((waits[new].delay, Event::GetsValue, new as u32)));
                }
            }
            while let Some((label, new)) = old_options.pop_if(|(label, _)| label.value == value) {
                events.push(Reverse((label.delay, Event::HasOption, new)));
            }
            while let Some(Reverse((delay, event, new))) = events.pop() {
                let answered = match event {
                    Event::GetsValue => {
                        self.worths[first + new as usize] = Worth::Finite(Label { value, delay });
                        parents.row(new as usize)
                    }
                    Event::HasOption => &[new],
                };
                for new in answered.iter().map(|&new| new as usize) {
                    self.meter.spend(10)?;
                    if waits[new].reaches.replace(value) == Some(value)
                        || self.worths[first + new] != Worth::Infinite
                    {
                        continue;
                    }
                    self.meter.spend(50 + 5 * parents.row(new).len() as u64)?;
                    for &parent in parents.row(new) {
                        let wait = &mut waits[parent as usize];
                        if wait.unanswered == 1 {
                            let delay = wait.delay.max(delay + 1);
                            events.push(Reverse((delay, Event::GetsValue, parent)));
                        }
                        wait.unanswered = wait.unanswered.saturating_sub(1);
                    }
                }
            }
            open.retain(|&new| {
                waits[new].unanswered = 0;
                waits[new].reaches == Some(value)
            });
            if open.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// What keeps a state with these options from `value`, before any new state has it.
    fn wait(&self, options: &[Id], first: usize, value: u32) -> Wait {
        let mut wait = Wait::default();
        for &id in options {
            let answer = match self.worth(id) {
                Worth::Finite(label) if label.value < value => continue,
                Worth::Infinite if id as usize >= first => None,
                _ => self.delay_to(id, value),
            };
            match answer {
                Some(delay) => wait.delay = wait.delay.max(delay + 1),
                None => wait.unanswered += 1,
            }
        }
        wait
    }
}

/// Where a new state stands with the value that is being given out.
#[derive(Clone, Copy, Default)]
struct Wait {
    /// Its options that are not lower, and have no option of that value yet. 0 if it is not open.
    unanswered: usize,
    /// Its delay, as far as old states and hot ones decide it.
    delay: u32,
    /// The last value that one of its options was seen to have.
    reaches: Option<u32>,
}

/// They are taken in the order of their delays, so a state is answered first by its quickest option.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    GetsValue,
    /// An old option of the state has the value.
    HasOption,
}

/// For each new state, the new states that have it as an option.
fn parents(options: &Rows<Id>, first: usize) -> Rows<u32> {
    let count = options.ends.len() - 1;
    let new = |&id: &Id| (id as usize).checked_sub(first);
    let mut ends = vec![0; count + 1];
    options.items.iter().filter_map(new).for_each(|child| ends[child] += 1);
    (1..=count).for_each(|child| ends[child] += ends[child - 1]);
    let mut items = vec![0; ends[count]];
    for parent in 0..count {
        for child in options.row(parent).iter().filter_map(new) {
            ends[child] -= 1;
            items[ends[child]] = parent as u32;
        }
    }
    Rows { ends, items }
}
