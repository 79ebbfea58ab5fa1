//! The induction step of a claim, at all states at once.

use super::Arena;
use super::arena::Parts;
use super::claim::Claim;
use super::translate::XOR;
use crate::automata::{Formula, Numeration, Relation, Sum, Var};
use crate::error::{Error, Result};
use crate::measure::Measure;
use crate::message::reason;

/// Outside base 2, the xor of values up to this is a finite relation.
const LARGEST_SPLIT_VALUE: i128 = 63;

/// How the values of an option's parts add up.
pub(super) struct Adder<'c> {
    arena: &'c Arena<'c>,
    claim: &'c Claim,
    xor: Relation,
}

/// The states that a claim covers and that go against it.
pub(super) struct Flaws {
    /// The step fails there.
    pub broken: Formula,
    /// A move leads to a state that the claim does not cover, so the step cannot be tested.
    pub open: Formula,
}

impl Adder<'_> {
    /// The option is lost, or for a law of values has the value `value`.
    pub fn gives(&self, parts: &Parts, value: Var) -> Formula {
        let Self { arena, claim, xor } = self;
        match (claim.measure, &parts[..]) {
            (Measure::Grundy, []) => Formula::zero(Sum::of(value) - i128::from(claim.is_log)),
            (Measure::Grundy, [only]) => arena.at(&claim.graph, only, &[value]),
            (Measure::Grundy, [first, rest @ ..]) => {
                let [own, others] = [(); 2].map(|()| arena.logic.var());
                let all = [
                    arena.at(&claim.graph, first, &[own]),
                    self.gives(&rest.to_vec(), others),
                    Formula::holds(xor.clone(), [own, others, value]),
                ];
                Formula::all(all).for_some(&[own, others])
            }
            (_, []) => Formula::truth(!arena.rule.misere),
            (_, [only, ..]) => arena.at(&claim.graph, only, &[]),
        }
    }
}

impl Arena<'_> {
    pub(super) fn adder<'c>(&'c self, claim: &'c Claim) -> Result<Adder<'c>> {
        let mut xor = Relation::Bits(XOR);
        if self.moves.iter().any(|case| case.value.len() > 1) {
            if claim.measure != Measure::Grundy {
                return Err(Error::fixed_limit(reason::outcomes_do_not_add()));
            }
            let unsayable = || Error::fixed_limit(reason::unsayable(reason::such_xor()));
            if claim.is_log {
                return Err(unsayable());
            }
            if self.logic.numeration != Numeration::Base(2) {
                let value = self.logic.var();
                let has = Formula::call(&claim.graph, [&self.tracks[..], &[value]].concat());
                let largest = self.logic.greatest(&Sum::of(value), &claim.domain.and(has))?;
                let largest =
                    largest.filter(|&it| it <= LARGEST_SPLIT_VALUE).ok_or_else(unsayable)?;
                let end = (largest as u128 + 1).next_power_of_two() as i128;
                xor = Relation::Among(
                    (0..end * end).map(|i| vec![i / end, i % end, (i / end) ^ (i % end)]).collect(),
                );
            }
        }
        Ok(Adder { arena: self, claim, xor })
    }

    pub(super) fn flaws(&self, claim: &Claim) -> Result<Flaws> {
        if self.rule.misere && claim.measure == Measure::Grundy {
            return Err(Error::fixed_limit(reason::values_of_normal_play()));
        }
        let (adder, [value, lesser]) = (self.adder(claim)?, [(); 2].map(|()| self.logic.var()));
        let has_no_value = self.goal.body.or(self.hot.clone());
        let reaches = self.some_option(|parts| adder.gives(parts, value));
        let fails = if claim.measure == Measure::Grundy {
            let with_value = [&self.tracks[..], &[value]].concat();
            let has = Formula::call(&claim.graph, with_value.clone());
            let reaches = reaches.named("reaches", with_value.clone());
            let lacks_lesser = Formula::all([
                if claim.is_log { self.is_power(lesser) } else { Formula::truth(true) },
                Formula::natural(Sum::of(value) - Sum::of(lesser) - 1),
                !Formula::call(&reaches, [&self.tracks[..], &[lesser]].concat()),
            ]);
            let is_kept = has.and(Formula::call(&reaches, with_value)).for_some(&[value]);
            let is_too_high = has.and(lacks_lesser).for_some(&[value, lesser]);
            let has_some = has.for_some(&[value]);
            let is_not_mex = Formula::any([!has_some.clone(), is_kept, is_too_high]);
            has_no_value.and(has_some).or((!has_no_value.clone()).and(is_not_mex))
        } else {
            let is_stuck = self.rule.misere.then(|| !self.some_option(|_| Formula::truth(true)));
            let is_won = Formula::any([has_no_value.clone(), reaches].into_iter().chain(is_stuck));
            let is_lost = Formula::call(&claim.graph, self.tracks.clone());
            is_lost.and(is_won.clone()).or(!is_lost.or(is_won))
        };
        let outside = (!claim.domain.clone()).named("outside", self.tracks.clone());
        let leaves = self.some_option(|parts| {
            Formula::any(parts.iter().map(|part| self.at(&outside, part, &[])))
        });
        let open = Formula::all([claim.domain.clone(), !has_no_value, leaves]);
        Ok(Flaws { broken: claim.domain.and(claim.faults.or(fails.and(!open.clone()))), open })
    }
}
