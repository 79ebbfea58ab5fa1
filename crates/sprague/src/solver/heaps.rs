//! The heaps of a position as whole states.

use std::borrow::Cow;

use crate::budget::{Lease, Meter};
use crate::error::{Error, Result, unless_faulty};
use crate::law::Extent;
use crate::message::{part, say};
use crate::position::Position;
use crate::report::State;
use crate::rule::{Choice, Evaluator, Rule};

/// A value and a place in the order of heaps, beside the fields.
const WORDS_PER_HEAP: usize = 3;

pub(super) struct Heaps<'p> {
    /// Every heap's fields, one heap after another.
    pub fields: Cow<'p, [i64]>,
    width: usize,
    /// Where each heap starts and the last one ends, if they differ in length or have none.
    edges: Vec<usize>,
    lease: Lease,
}

/// The heaps of a position, with their memory fields filled in.
pub(crate) fn start_states(rule: &Rule, position: &Position, meter: &Meter) -> Result<Vec<State>> {
    let heaps = Heaps::of(position, rule, meter)?;
    Ok(heaps.iter().map(|heap| State::new(heap, rule.has_one_field())).collect())
}

impl<'p> Heaps<'p> {
    pub fn of(position: &'p Position, rule: &Rule, meter: &Meter) -> Result<Self> {
        if rule.given().is_some() {
            return Self::starting(position.split_for(rule)?, rule, meter);
        }
        let (mut evaluator, mut fields, mut edges) =
            (Evaluator::new(rule, meter), Vec::new(), vec![0]);
        for tuple in position.tuples(rule)? {
            meter.spend(50)?;
            match tuple.has_memory {
                true => fields.extend(tuple.numbers),
                false => fields.extend(evaluator.start_state(tuple.numbers)?),
            }
            edges.push(fields.len());
        }
        Self::between(fields, edges, meter)?.checked(rule, meter)
    }

    fn new(fields: Cow<'p, [i64]>, width: usize, count: usize, meter: &Meter) -> Result<Self> {
        let words = fields.len() + count * WORDS_PER_HEAP;
        let lease = meter.reserve(part::the_position, 8 * words as u64)?;
        Ok(Self { fields, width, edges: Vec::new(), lease })
    }

    /// The heaps that lie between neighbouring `edges`.
    fn between(fields: Vec<i64>, edges: Vec<usize>, meter: &Meter) -> Result<Self> {
        let mut lengths = edges.windows(2).map(|pair| pair[1] - pair[0]);
        let width = lengths.clone().max().unwrap_or(0);
        let is_even = width > 0 && lengths.all(|length| length == width);
        let heaps = Self::new(Cow::Owned(fields), width, edges.len() - 1, meter)?;
        Ok(if is_even { heaps } else { Self { edges, ..heaps } })
    }

    /// The heaps whose given fields are `numbers`.
    pub fn starting(numbers: &'p [i64], rule: &Rule, meter: &Meter) -> Result<Self> {
        let given = rule.given().unwrap_or(numbers.len());
        let (width, count) = (given + rule.defaults().len(), numbers.len() / given);
        let mut heaps = Self::new(Cow::Borrowed(numbers), width, count, meter)?;
        if rule.has_memory() {
            let mut evaluator = Evaluator::new(rule, meter);
            heaps.lease.cover(8 * count * (width + WORDS_PER_HEAP))?;
            let mut fields = Vec::with_capacity(count * width);
            for heap in numbers.chunks(given) {
                meter.spend(50)?;
                fields.extend(evaluator.start_state(heap)?);
            }
            heaps.fields = Cow::Owned(fields);
        }
        heaps.checked(rule, meter)
    }

    /// Refuses a heap that is not valid, or is at the goal.
    fn checked(self, rule: &Rule, meter: &Meter) -> Result<Self> {
        let mut evaluator = Evaluator::new(rule, meter);
        for (index, heap) in self.iter().enumerate().filter(|_| rule.valid.is_some()) {
            meter.spend(30)?;
            evaluator.check_valid(index, heap)?;
        }
        if let Some(goal) = &rule.goal {
            for (index, heap) in self.iter().enumerate() {
                if evaluator.meets_goal(heap)? {
                    let message = say::starts_at_goal(index + 1, rule.show_state(heap));
                    return Err(Error::input(message).at(rule.sources.locate(goal.span)));
                }
            }
        }
        Ok(self)
    }

    /// What is left when `option` replaces the heap at `heap`, if anything is.
    pub fn after(&self, heap: usize, option: Choice, meter: &Meter) -> Result<Option<Self>> {
        let others = self.iter().enumerate().filter(|(index, _)| *index != heap);
        let mut states: Vec<&[i64]> = others.map(|(_, state)| state).collect();
        for (part, times) in option.parts() {
            meter.check_room(part::the_position, (times as u64).saturating_mul(16))?;
            states.extend(std::iter::repeat_n(part, times as usize));
        }
        (!states.is_empty()).then(|| Self::in_play(&states, meter)).transpose()
    }

    /// States that play has reached.
    pub fn in_play(states: &[&[i64]], meter: &Meter) -> Result<Self> {
        let mut edges = vec![0];
        states.iter().for_each(|state| edges.push(edges[edges.len() - 1] + state.len()));
        Self::between(states.concat(), edges, meter)
    }

    /// Whether every memory field has its default.
    pub fn are_at_start(&self, rule: &Rule, meter: &Meter) -> Result<bool> {
        let mut evaluator = Evaluator::new(rule, meter);
        for heap in self.iter() {
            let given = rule.given_part(heap);
            if unless_faulty(evaluator.start_state(given))?.as_deref() != Some(heap) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The largest field.
    pub fn reach(&self) -> i64 {
        self.fields.iter().copied().max().unwrap_or(0)
    }

    pub fn extent(&self) -> Extent {
        Extent { reach: self.reach(), items: self.width }
    }

    pub fn len(&self) -> usize {
        self.edges.len().checked_sub(1).unwrap_or_else(|| self.fields.len() / self.width)
    }

    #[inline]
    pub fn get(&self, index: usize) -> &[i64] {
        match self.edges.is_empty() {
            true => &self.fields[index * self.width..][..self.width],
            false => &self.fields[self.edges[index]..self.edges[index + 1]],
        }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[i64]> + DoubleEndedIterator + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The index of the only heap that matters: no other has a move, and it never splits.
    pub fn lone(&self, rule: &Rule, meter: &Meter) -> Result<Option<usize>> {
        if rule.may_split() { Ok(None) } else { self.only_live(rule, meter) }
    }

    /// The index of a heap such that no other has a move.
    pub fn only_live(&self, rule: &Rule, meter: &Meter) -> Result<Option<usize>> {
        if self.len() == 1 {
            return Ok(Some(0));
        }
        let (mut evaluator, mut live) = (Evaluator::new(rule, meter), None);
        for (index, heap) in self.iter().enumerate() {
            if evaluator.has_options(heap)? && live.replace(index).is_some() {
                return Ok(None);
            }
        }
        Ok(live.or(Some(0)))
    }
}
