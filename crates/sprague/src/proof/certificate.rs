//! What a proof leaves: automata that give the law's values and its moves.

use std::sync::Arc;

use super::claim::Claim;
use super::{Arena, Guide, Order, Source};
use crate::automata::{Automaton, Formula, Numbers, Numeration, Sum};
use crate::budget::Meter;
use crate::error::Result;
use crate::measure::Measure;
use crate::message::{Message, reason};
use crate::rule::Choice;
use crate::values::{GOAL, HOT, UNKNOWN};

/// The automata of a claim. Only a [`super::Verdict`] says whether the claim is true.
#[derive(Clone, Debug)]
pub(crate) struct Certificate {
    pub measure: Measure,
    /// The lost states, or each state with its value. A track holds a field plus its offset.
    pub graph: Arc<Automaton>,
    pub offsets: Vec<i64>,
    pub given: usize,
    /// The states that it covers, unless it covers all.
    pub domain: Option<Arc<Automaton>>,
    /// The greatest value of each memory field, where those bounds and `valid` say all that `domain` does.
    pub memory_bounds: Option<Vec<Option<i128>>>,
    /// Whether it covers every start.
    pub is_whole: bool,
    /// `None` where they were not asked for, or grew too large.
    pub guides: Option<Vec<Guide>>,
    /// The most states of any automaton on the way.
    pub most_states: usize,
    goal: Option<Arc<Automaton>>,
    /// Whether the graph holds the base to the power of each value.
    pub is_log: bool,
    lead: usize,
}

impl Arena<'_> {
    pub(super) fn certificate(&self, claim: &Claim) -> Result<Certificate> {
        let (logic, tracks, given) = (&self.logic, &self.tracks, self.rule.given().unwrap_or(0));
        let vars =
            [tracks.clone(), logic.vars(usize::from(claim.measure == Measure::Grundy))].concat();
        let graph =
            logic.automaton(&claim.domain.and(Formula::call(&claim.graph, vars.clone())), &vars)?;
        let unless_empty = |set: Formula, shown: &Formula| match logic.is_satisfiable(&set)? {
            true => logic.automaton(shown, tracks).map(Some),
            false => Ok(None),
        };
        let (outside, mut memory_bounds) = (!claim.domain.clone(), vec![None; tracks.len()]);
        let mut within = Vec::from_iter(self.fields().into_iter().map(Formula::natural));
        for field in given..tracks.len() {
            within.extend(
                self.bounds[field].map(|bound| Formula::natural(-Sum::of(tracks[field]) + bound)),
            );
            memory_bounds[field] =
                self.bounds[field].map(|bound| bound - i128::from(self.offsets[field]));
        }
        let is_box =
            !logic.is_satisfiable(&Formula::all(within).and(self.valid.and(outside.clone())))?;
        Ok(Certificate {
            measure: claim.measure,
            lead: graph.lead(tracks.len()),
            graph,
            offsets: self.offsets.clone(),
            given,
            domain: unless_empty(outside.clone(), &claim.domain)?,
            memory_bounds: is_box.then_some(memory_bounds),
            is_whole: !logic.is_satisfiable(&self.starts.and(self.domain.and(outside)))?,
            guides: None,
            most_states: logic.most_states.get(),
            goal: unless_empty(self.goal.body.clone(), &self.goal.body)?,
            is_log: claim.is_log,
        })
    }
}

impl Certificate {
    pub fn numeration(&self) -> Numeration {
        self.graph.numeration
    }

    /// What proves the claim, if it is true.
    pub fn reason(&self) -> Message {
        reason::automata(self.numeration().name())
    }

    /// The numbers on the tracks, if the state is covered.
    fn tracks(&self, state: &[i64]) -> Option<Numbers> {
        let numbers =
            state.iter().zip(&self.offsets).map(|(&field, &by)| i128::from(field) + i128::from(by));
        let numbers = Numbers::from_iter(numbers);
        let is_state =
            state.len() == self.offsets.len() && numbers.iter().all(|&number| number >= 0);
        (is_state && self.domain.as_ref().is_none_or(|domain| domain.accepts(&numbers)))
            .then_some(numbers)
    }

    pub fn covers(&self, state: &[i64]) -> bool {
        self.tracks(state).is_some()
    }

    pub fn has_goal(&self) -> bool {
        self.goal.is_some()
    }

    /// A value, an outcome, a mark of `goal`, or `UNKNOWN`.
    pub fn cell(&self, state: &[i64], meter: &Meter) -> Result<u64> {
        meter.spend(150 * state.len() as u64)?;
        let Some(numbers) = self.tracks(state) else { return Ok(UNKNOWN) };
        if self.goal.as_ref().is_some_and(|goal| goal.accepts(&numbers)) {
            return Ok(GOAL);
        }
        if self.measure != Measure::Grundy {
            return Ok((!self.graph.accepts(&numbers)).into());
        }
        Ok(match self.graph.least(&numbers, self.lead, meter, Ord::cmp)?.map(|value| value[0]) {
            None => HOT,
            Some(power) if self.is_log => self.numeration().length(power) as u64 - 1,
            Some(value) => {
                u64::try_from(value).ok().filter(|&value| value < GOAL).unwrap_or(UNKNOWN)
            }
        })
    }

    /// The options of `state` with the value `target`, which may be `GOAL`, or with any, in the words
    /// of a [`Choice`]. They include the first in `order`. `None` where that is not known.
    pub fn options(
        &self,
        state: &[i64],
        target: Option<u64>,
        order: Order,
        meter: &Meter,
    ) -> Result<Option<Vec<Vec<i64>>>> {
        let (Some(guides), Some(mut known)) = (&self.guides, self.tracks(state)) else {
            return Ok(None);
        };
        match (target, self.measure) {
            (None | Some(GOAL), _) | (Some(0), Measure::Outcome) => {}
            (Some(value), Measure::Grundy) if !self.is_log => known.push(value.into()),
            (Some(value), Measure::Grundy)
                if let Some(&power) = self.numeration().places().get(value as usize) =>
            {
                known.push(power);
            }
            _ => return Ok(None),
        }
        let mut options = Vec::new();
        for guide in guides {
            let automaton = match target {
                None => &guide.any,
                Some(GOAL) => &guide.to_goal,
                Some(_) => &guide.winning,
            };
            let Some(found) = guide.search(automaton, &known, order, self.given, meter)? else {
                return Ok(None);
            };
            for new in found {
                let mut words = Vec::new();
                for part in &guide.parts {
                    let fields =
                        part.iter().zip(&self.offsets).map(|(source, &offset)| match *source {
                            Source::Kept(field) => {
                                i64::try_from(known[field] - i128::from(offset)).ok()
                            }
                            Source::New(place) => {
                                i64::try_from(new[place] - i128::from(offset)).ok()
                            }
                        });
                    let Some(fields) = fields.collect::<Option<Vec<_>>>() else { return Ok(None) };
                    Choice::push_part(&mut words, &fields, 1);
                }
                options.push(words);
            }
        }
        Ok(Some(options))
    }

    /// The lost starts of least sum, up to `count` of them.
    pub fn first_lost(
        &self,
        count: usize,
        is_start: impl Fn(&[i64]) -> bool,
        meter: &Meter,
    ) -> Result<Vec<Vec<i64>>> {
        const MOST_LISTED: usize = 20_000;
        let mut lost = Vec::new();
        for length in 0..self.numeration().length(i64::MAX.into()) {
            let Some(all) = self.graph.completions(&[], length, MOST_LISTED, meter)? else { break };
            let zero = i128::from(self.is_log);
            let states = all
                .iter()
                .filter(|all| all.get(self.offsets.len()).is_none_or(|&value| value == zero));
            let fields = |all: &Numbers| {
                Vec::from_iter(all.iter().zip(&self.offsets).map(|(&x, by)| x as i64 - by))
            };
            let size =
                |state: &Vec<i64>| state[..self.given].iter().map(|&x| i128::from(x)).sum::<i128>();
            // A state with a smaller sum than this has no longer field.
            let sure = self.numeration().places()[length];
            lost =
                states.map(fields).filter(|state| is_start(state) && size(state) < sure).collect();
            lost.sort_by_key(|state| (size(state), state.clone()));
            if lost.len() >= count {
                break;
            }
        }
        lost.truncate(count);
        Ok(lost)
    }
}
