//! The heaps of a position as whole states.

use std::borrow::Cow;

use crate::budget::{Lease, Meter};
use crate::error::{Error, Result};
use crate::position::Position;
use crate::rule::{Evaluator, Rule};

pub(super) struct Heaps<'p> {
    /// Every heap's fields, one heap after another.
    pub fields: Cow<'p, [i64]>,
    width: usize,
    _lease: Lease,
}

impl<'p> Heaps<'p> {
    pub fn of(position: &'p Position, rule: &Rule, meter: &Meter) -> Result<Self> {
        /// A value and a place in the order of heaps, beside the fields.
        const WORDS_PER_HEAP: usize = 3;
        let (numbers, given) = position.split_for(rule)?;
        let (width, count) = (rule.arity().unwrap_or(given), numbers.len() / given);
        let lease = meter.reserve("the position", (8 * count * (width + WORDS_PER_HEAP)) as u64)?;
        let mut heaps = Self { fields: Cow::Borrowed(numbers), width, _lease: lease };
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
