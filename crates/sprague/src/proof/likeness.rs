//! A statement beside a proved law: the same, or different at some least state.

use super::claim::Claim;
use super::{Arena, Certificate, Prover, Statement};
use crate::automata::{Formula, Sum};
use crate::error::{Error, Result};
use crate::measure::Measure;
use crate::message::reason;

pub(crate) enum Likeness {
    Same,
    /// With the statement's calls of itself answered by the law. It is certain that the statement
    /// itself is wrong there if those calls can only meet states where the two agree.
    Differs {
        state: Vec<i64>,
        is_certain: bool,
    },
    Open,
}

impl Arena<'_> {
    /// The states of `law` where `statement` says something else, and those where it calls itself
    /// at a state that is no smaller. A law of values also gives outcomes.
    pub(super) fn differences_from(
        &self,
        statement: Statement,
        law: &Claim,
    ) -> Result<[Formula; 2]> {
        let differences = match (statement.measure, law.measure) {
            (own, other) if own == other => self.differences(statement, law, false)?,
            (Measure::Outcome, _) => self.differences(statement, &self.outcomes_of(law), false)?,
            _ => None,
        };
        differences.ok_or_else(|| Error::fixed_limit(reason::no_law_of_its_kind()))
    }

    fn outcomes_of(&self, law: &Claim) -> Claim {
        let value = self.logic.var();
        let is_lost = Formula::call(&law.graph, [&self.tracks[..], &[value]].concat())
            .and(Formula::zero(Sum::of(value) - i128::from(law.is_log)));
        Claim {
            measure: Measure::Outcome,
            graph: is_lost.for_some(&[value]).named("lost", self.tracks.clone()),
            is_log: false,
            domain: law.domain.clone(),
            faults: Formula::truth(false),
        }
    }
}

impl Prover<'_> {
    /// Compares `statement` with the law of `certificate`, at the states that it covers.
    pub fn compare(&mut self, statement: Statement, certificate: &Certificate) -> Result<Likeness> {
        let arena = self.arena(certificate.numeration())?;
        let (law, logic, rule) = (Self::claim_in(&arena, certificate), &arena.logic, arena.rule);
        let [wrong, rising] = arena.differences_from(statement, &law)?;
        if !logic.is_satisfiable(&wrong.or(rising.clone()))? {
            return Ok(Likeness::Same);
        }
        let least = logic.least(&wrong.and(arena.reached()?.0), &arena.tracks)?;
        let Some(state) = least.and_then(|tracks| arena.state(&tracks)) else {
            return Ok(Likeness::Open);
        };
        let is_plain = certificate.domain.is_none() && rule.goal.is_none() && !rule.has_memory();
        Ok(Likeness::Differs { state, is_certain: is_plain && !logic.is_satisfiable(&rising)? })
    }
}
