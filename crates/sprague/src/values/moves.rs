//! The graph that a search walks, and the graph of one heap.

use super::kept_options::KeptOptions;
use super::native::Lister;
use crate::budget::Meter;
use crate::error::Result;
use crate::rule::{Choice, Evaluator, Options, OrderCheck, Rule};

/// How a listing of options ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Listing {
    Complete,
    /// There may be more options.
    Cut,
    /// Some option reaches the goal.
    Hot,
}

pub(super) trait Moves {
    /// Lists the options of `state`, each state in its one stored form. With a `room`, it may stop
    /// after about that many words.
    fn list(
        &mut self,
        state: &[i64],
        room: Option<usize>,
        options: &mut Options,
    ) -> Result<Listing>;

    /// A rough size. The options furthest from their state's size are searched first.
    fn size(&self, state: &[i64]) -> i64;

    fn show(&self, state: &[i64]) -> String;
}

pub(super) struct HeapMoves<'a> {
    pub evaluator: Evaluator<'a>,
    order_check: OrderCheck,
    lister: Lister<'a>,
    kept: Option<KeptOptions>,
    words: Vec<i64>,
}

impl<'a> HeapMoves<'a> {
    pub fn new(rule: &'a Rule, meter: &'a Meter) -> Self {
        Self {
            evaluator: Evaluator::new(rule, meter),
            order_check: OrderCheck::default(),
            lister: Lister::new(rule, meter),
            kept: None,
            words: Vec::new(),
        }
    }

    /// For a caller that lists a state several times.
    pub fn repeated(rule: &'a Rule, meter: &'a Meter) -> Self {
        Self { kept: KeptOptions::new(rule, meter), ..Self::new(rule, meter) }
    }

    /// The stored form of a state that comes from outside the search.
    pub fn stored_form<'s>(&self, state: &'s [i64], buffer: &'s mut Vec<i64>) -> &'s [i64] {
        if self.evaluator.rule.unordered.is_none() {
            return state;
        }
        state.clone_into(buffer);
        buffer.sort_unstable();
        buffer
    }

    pub fn check_order(&mut self, state: &[i64]) -> Result<()> {
        self.order_check.test(&mut self.evaluator, state)
    }

    pub fn is_checking_order(&self) -> bool {
        self.order_check.is_open(&self.evaluator)
    }

    fn interpret(
        &mut self,
        state: &[i64],
        room: Option<usize>,
        options: &mut Options,
    ) -> Result<Listing> {
        /// A rule that finds its options slowly is cut short by this much work for each word.
        const PATIENCE: u64 = 2000;
        let (rule, meter) = (self.evaluator.rule, self.evaluator.meter);
        let is_complete = match room {
            None => self.list_all(state, options)?,
            Some(room) => {
                let effort = (room as u64).saturating_mul(PATIENCE);
                meter.attempt(effort, || self.evaluator.list_options(state, room, options))?
                    == Some(true)
            }
        };
        if rule.goal.is_some() {
            for choice in options.iter() {
                meter.spend(30)?;
                if self.evaluator.reaches_goal(choice)? {
                    return Ok(Listing::Hot);
                }
            }
        }
        Ok(if is_complete { Listing::Complete } else { Listing::Cut })
    }

    fn list_all(&mut self, state: &[i64], options: &mut Options) -> Result<bool> {
        options.clear();
        let words = &mut self.words;
        self.evaluator.each_run(state, &mut |evaluator, run| {
            if !run.is_filtered() {
                // A run that cannot fit is refused before it fills the memory.
                let size = crate::numbers::length(run.last)
                    .saturating_mul(run.first.0.len() + 1)
                    .saturating_add(options.words.len());
                options.lease.cover(size.saturating_mul(8).min(usize::MAX / 2))?;
            }
            for k in 0..=run.last {
                evaluator.meter.spend(8 + run.first.0.len() as u64)?;
                if evaluator.admits(&run, k)? {
                    options.push(run.at(k, words))?;
                }
            }
            Ok(true)
        })
    }
}

impl Moves for HeapMoves<'_> {
    fn list(
        &mut self,
        state: &[i64],
        room: Option<usize>,
        options: &mut Options,
    ) -> Result<Listing> {
        let (rule, meter) = (self.evaluator.rule, self.evaluator.meter);
        if let Some(kept) = &mut self.kept
            && kept.recall(state, options)?
        {
            return meter.spend(50 + options.words.len() as u64).map(|()| Listing::Complete);
        }
        self.check_order(state)?;
        let listing = match self.lister.list(state, room, options)? {
            Some(listing) => listing,
            None => {
                let before = meter.spent();
                let listing = self.interpret(state, room, options)?;
                self.lister.note_interpreted(meter.spent() - before + 50);
                listing
            }
        };
        if rule.unordered.is_some() {
            sort_fields(&mut options.words);
        }
        if let (Some(kept), Listing::Complete) = (&mut self.kept, listing) {
            kept.keep(state, options)?;
        }
        Ok(listing)
    }

    fn size(&self, state: &[i64]) -> i64 {
        self.evaluator.rule.size(state).min(i64::MAX.into()) as i64
    }

    fn show(&self, state: &[i64]) -> String {
        self.evaluator.rule.show_state(state)
    }
}

/// Sorts the fields of every state in the words of [`Options`].
fn sort_fields(mut words: &mut [i64]) {
    while let [length, rest @ ..] = words {
        let mut parts;
        (parts, words) = rest.split_at_mut(*length as usize);
        while let [_, fields, tail @ ..] = parts {
            let state;
            (state, parts) = tail.split_at_mut(*fields as usize);
            state.sort_unstable();
        }
    }
}

/// Appends an option that is the one state `state`.
pub(super) fn push_state(options: &mut Options, state: &[i64], words: &mut Vec<i64>) -> Result<()> {
    words.clear();
    Choice::push_part(words, state, 1);
    options.push(Choice(words))
}
