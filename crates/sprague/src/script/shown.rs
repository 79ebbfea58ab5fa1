//! The results of a position that show its winning moves.

use std::cmp::Ordering;

use super::engine::{Listed, state_value};
use super::{Position, Results};
use crate::error::{Error, Result};
use crate::message::{part, say};
use crate::report::Move;
use crate::rule::{Evaluator, Kind, Rule, Value};

/// Sets the results that show moves.
pub(super) struct Shown<'s, 'e> {
    pub position: &'s Position,
    pub rule: &'s Rule,
    pub listed: &'s Listed,
    /// How many zeros stand for a tuple where there is no move.
    pub tuple_zeros: usize,
    pub evaluator: &'s mut Evaluator<'e>,
}

impl Shown<'_, '_> {
    /// `moves` are in the solver's order.
    pub fn set(&mut self, moves: &[Move]) -> Result<()> {
        let (position, meter) = (self.position, self.evaluator.meter);
        let Results { count, order, columns, .. } = position.results;
        let (mut ranked, mut total) = (Vec::new(), 0i128);
        for by in moves {
            let (_, first, copies) = self.listed.heaps[by.heap - 1];
            total += i128::from(copies);
            let last = first + i128::from(copies) - 1;
            let heaps = match position.prefers_first_copy() {
                _ if position.uses(order) => first..=last,
                _ if !position.shows_move() || copies == 0 => continue,
                Some(false) => last..=last,
                _ => first..=first,
            };
            for heap in heaps {
                meter.check_room(part::the_winning_moves, 400 * ranked.len() as u64)?;
                let parts = self.parts(by, heap)?;
                self.load(&parts);
                let keys = position.keys.iter().map(|key| self.evaluator.value(key));
                ranked.push((keys.collect::<Result<Vec<_>>>()?, parts));
            }
        }
        if position.uses(count) {
            let too_many = |_| Error::fixed_limit(say::too_many_moves());
            self.evaluator.set(count, total.try_into().map_err(too_many)?);
        }
        let mut fault = None;
        ranked.sort_by(|(a, _), (b, _)| {
            let pairs = position.keys.iter().zip(a.iter().zip(b));
            let mut orders = pairs.map(|(key, (a, b))| {
                self.evaluator.order(key, a, b).unwrap_or_else(|error| {
                    fault = Some(error);
                    Ordering::Equal
                })
            });
            orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        });
        fault.map_or(Ok(()), Err)?;
        let best = ranked.first().map_or_else(|| self.no_move(), |(_, parts)| parts.clone());
        self.load(&best);
        if position.uses(order) {
            self.evaluator.set_value(order, Value::ints(Kind::Tuple, 0..ranked.len() as i64));
            for (place, slot) in columns.into_iter().enumerate() {
                let column = ranked.iter().map(|(_, parts)| parts[place].clone());
                self.evaluator.set_value(slot, Value::sequence(Kind::Tuple, column.collect()));
            }
        }
        Ok(())
    }

    pub fn load(&mut self, parts: &[Value; 4]) {
        for (slot, part) in self.position.results.of_move().into_iter().zip(parts) {
            self.evaluator.set_value(slot, part.clone());
        }
    }

    /// Where there is no winning move, all its numbers are 0.
    fn no_move(&self) -> [Value; 4] {
        let width = self.rule.arity().unwrap_or(self.tuple_zeros);
        let zeros = |depth| {
            if depth == 0 { Value::Int(0) } else { Value::ints(Kind::Tuple, vec![0; width]) }
        };
        Results::move_depths(self.rule).map(zeros)
    }

    /// `heap`, `from`, `to` and `take`. What the script does not use may be 0.
    pub fn parts(&self, by: &Move, heap: i128) -> Result<[Value; 4]> {
        let (position, rule, meter) = (self.position, self.rule, self.evaluator.meter);
        let is_needed = |slot| {
            position.uses(slot)
                || position.uses(position.results.order)
                || position.keys.iter().any(|key| key.uses(slot))
        };
        let number = |slot, number: i128| match number.try_into() {
            Ok(number) => Ok(Value::Int(number)),
            Err(_) if is_needed(slot) => Err(Error::fixed_limit(say::take_too_large())),
            Err(_) => Ok(Value::Int(0)),
        };
        let times = |part: usize| by.times.as_ref().map_or(1, |times| times[part]);
        let sizes = by.to.iter().map(|part| rule.size(part.fields()));
        let left: i128 = sizes.enumerate().map(|(part, size)| size * i128::from(times(part))).sum();
        let mut fields = Vec::new();
        for (part, state) in by.to.iter().enumerate().filter(|_| is_needed(position.results.to)) {
            let bytes = times(part).saturating_mul(32 * state.fields().len() as u64);
            meter.check_room(part::the_heaps_that_a_move_leaves, bytes)?;
            fields.extend(state.fields().repeat(times(part) as usize));
        }
        meter.spend(100)?;
        let to = match Results::move_depths(rule)[2] {
            0 => Value::Int(fields.first().copied().unwrap_or(0)),
            _ => Value::ints(Kind::Tuple, fields),
        };
        let take = number(position.results.take, rule.size(by.from.fields()) - left)?;
        Ok([number(position.results.heap, heap)?, state_value(by.from.fields(), rule), to, take])
    }
}
