//! What shows that the step fails at one state, among any number of options.

use super::arena::Parts;
use super::{Arena, Certificate, Prover};
use crate::automata::{Formula, Sum};
use crate::error::Result;
use crate::measure::Measure;
use crate::rule::Choice;
use crate::values::is_value;

/// An option is in the words of a [`Choice`].
pub(crate) enum Flaw {
    /// This option has the state's value. For outcomes, both are lost.
    Keeps(Vec<i64>),
    /// This option of a lost state reaches the goal.
    Goal(Vec<i64>),
    /// No option has this lesser value. For outcomes it is 0.
    Lacks(u64),
    /// A lost state has no move, in misère play.
    Stuck,
}

impl Arena<'_> {
    /// An option that passes `test`, from a state where `here` holds.
    fn option_with(
        &self,
        here: &Formula,
        test: impl Fn(&Parts) -> Formula,
    ) -> Result<Option<Vec<i64>>> {
        for case in &self.moves {
            let new = self.logic.vars(case.value.len() * self.tracks.len());
            let sums = case.value.iter().flatten().zip(&new);
            let equal = sums.map(|(sum, &var)| Formula::zero(sum.clone() - Sum::of(var)));
            let all = case.guards.iter().cloned().chain(equal);
            let found = Formula::all(all).and(here.and(test(&case.value)));
            if let Some(numbers) = self.logic.least(&found, &new)? {
                let mut words = Vec::new();
                for tracks in numbers.chunks(self.tracks.len().max(1)) {
                    let Some(part) = self.state(tracks) else { return Ok(None) };
                    Choice::push_part(&mut words, &part, 1);
                }
                return Ok(Some(words));
            }
        }
        Ok(None)
    }
}

impl Prover<'_> {
    /// Why the claim of a certificate fails at `state`. `None` if it has no value there, or the
    /// option that shows it is too large.
    pub fn flaw_at(&mut self, certificate: &Certificate, state: &[i64]) -> Result<Option<Flaw>> {
        let arena = self.arena(certificate.numeration())?;
        let (claim, logic) = (Self::claim_in(&arena, certificate), &arena.logic);
        let (cell, adder) = (certificate.cell(state, logic.meter)?, arena.adder(&claim)?);
        let fields = arena.fields().into_iter().zip(state);
        let here = Formula::all(fields.map(|(field, &it)| Formula::zero(field - i128::from(it))));
        let is_somewhere = |test: Formula| logic.is_satisfiable(&here.and(test));
        let value = logic.var();
        let reaches = || arena.some_option(|parts| adder.gives(parts, value));
        if !is_value(cell) {
            return Ok(None);
        }
        if claim.measure == Measure::Grundy {
            let has = Formula::call(&claim.graph, [&arena.tracks[..], &[value]].concat());
            let kept = arena.option_with(&here.and(has), |parts| adder.gives(parts, value))?;
            if let Some(option) = kept {
                return Ok(Some(Flaw::Keeps(option)));
            }
            let is_value = if claim.is_log { arena.is_power(value) } else { Formula::truth(true) };
            let mex = logic.least(&Formula::all([here.clone(), is_value, !reaches()]), &[value])?;
            let mex = mex.map(|mex| match claim.is_log {
                true => logic.numeration.length(mex[0]) as i128 - 1,
                false => mex[0],
            });
            return Ok(mex.filter(|&mex| mex < cell.into()).map(|mex| Flaw::Lacks(mex as u64)));
        }
        if cell == 1 {
            return Ok(Some(Flaw::Lacks(0)));
        }
        if is_somewhere(arena.hot.clone())? {
            let ends = |parts: &Parts| match parts.first() {
                Some(part) => arena.at(&arena.goal, part, &[]),
                None if arena.rule.has_one_field() => arena.at(&arena.goal, &[0.into()], &[]),
                None => Formula::truth(false),
            };
            return Ok(arena.option_with(&here, ends)?.map(Flaw::Goal));
        }
        if !is_somewhere(arena.some_option(|_| Formula::truth(true)))? {
            return Ok(Some(Flaw::Stuck));
        }
        Ok(arena.option_with(&here, |parts| adder.gives(parts, value))?.map(Flaw::Keeps))
    }
}
