//! The heaps of a position as whole states.

use std::borrow::Cow;

use crate::budget::{Lease, Meter};
use crate::error::{Error, Result};
use crate::position::Position;
use crate::rule::{Choice, Evaluator, Rule};

pub(super) struct Heaps<'p> {
    /// Every heap's fields, one heap after another.
    pub fields: Cow<'p, [i64]>,
    width: usize,
    _lease: Lease,
}

impl<'p> Heaps<'p> {
    pub fn of(position: &'p Position, rule: &Rule, meter: &Meter) -> Result<Self> {
        Self::starting(position.split_for(rule)?, rule, meter)
    }

    fn new(fields: Cow<'p, [i64]>, width: usize, count: usize, meter: &Meter) -> Result<Self> {
        /// A value and a place in the order of heaps, beside the fields.
        const WORDS_PER_HEAP: usize = 3;
        let lease = meter.reserve("the position", (8 * count * (width + WORDS_PER_HEAP)) as u64)?;
        Ok(Self { fields, width, _lease: lease })
    }

    /// The heaps whose given fields are `numbers`.
    pub fn starting(numbers: &'p [i64], rule: &Rule, meter: &Meter) -> Result<Self> {
        let given = rule.given().unwrap_or(numbers.len());
        let (width, count) = (rule.arity().unwrap_or(given), numbers.len() / given);
        let mut heaps = Self::new(Cow::Borrowed(numbers), width, count, meter)?;
        let mut evaluator = Evaluator::new(rule, meter);
        if rule.has_memory() {
            let mut fields = Vec::with_capacity(count * width);
            for heap in numbers.chunks(given) {
                meter.spend(50)?;
                fields.extend(evaluator.start_state(heap)?);
            }
            heaps.fields = Cow::Owned(fields);
        }
        if let Some(goal) = &rule.goal {
            for (index, heap) in heaps.iter().enumerate() {
                if evaluator.meets_goal(heap)? {
                    let message = format!(
                        "heap {} is {}, which already meets the goal",
                        index + 1,
                        rule.show_state(heap)
                    );
                    return Err(Error::input(message).at(rule.sources.locate(goal.span)));
                }
            }
        }
        Ok(heaps)
    }

    /// What is left when `option` replaces the heap at `heap`, if anything is.
    pub fn after(&self, heap: usize, option: Choice, meter: &Meter) -> Result<Option<Self>> {
        let others = self.iter().enumerate().filter(|(index, _)| *index != heap);
        let mut states: Vec<&[i64]> = others.map(|(_, state)| state).collect();
        for (part, times) in option.parts() {
            meter.check_room("the position", (times as u64).saturating_mul(16))?;
            states.extend(std::iter::repeat_n(part, times as usize));
        }
        let Some(width) = states.first().map(|state| state.len()) else { return Ok(None) };
        if width == 0 || states.iter().any(|state| state.len() != width) {
            return Err(Error::fixed_limit("the move leaves tuples of different lengths"));
        }
        Self::new(Cow::Owned(states.concat()), width, states.len(), meter).map(Some)
    }

    /// The largest field.
    pub fn reach(&self) -> i64 {
        self.fields.iter().copied().max().unwrap_or(0)
    }

    pub fn len(&self) -> usize {
        self.fields.len() / self.width
    }

    #[inline]
    pub fn get(&self, index: usize) -> &[i64] {
        &self.fields[index * self.width..][..self.width]
    }

    pub fn iter(&self) -> std::slice::ChunksExact<'_, i64> {
        self.fields.chunks_exact(self.width)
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
