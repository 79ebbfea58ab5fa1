//! The two ways to a misère sum that need no search of the whole position.

use super::Solver;
use super::standing::Standing;
use crate::budget::Meter;
use crate::error::Result;
use crate::message::reason;
use crate::method::Method;
use crate::misere::{QuotientSearch, TameHeaps, quotient_law};
use crate::solver::misere_sum::MisereSum;
use crate::solver::race::{Contender, Field, Round, Step};
use crate::solver::{Analysis, policy};

/// What they have worked out serves later positions too.
pub(in crate::solver) struct MisereMethods<'a> {
    tame: Lasting<TameHeaps<'a>>,
    quotient: Lasting<QuotientSearch<'a>>,
}

/// `None` once the method is of no use for this game.
struct Lasting<T> {
    method: Option<T>,
    /// It gives up for good rather than take a turn this long.
    last_turn: u64,
}

impl<'a> MisereMethods<'a> {
    pub fn new(analysis: &'a Analysis, last_turn: u64, meter: &'a Meter) -> Self {
        let quotient = QuotientSearch::new(&analysis.rule, &analysis.shape, meter).ok();
        Self {
            tame: Lasting { method: Some(TameHeaps::new(&analysis.rule, meter)), last_turn },
            quotient: Lasting { method: quotient, last_turn },
        }
    }

    pub fn field<'s, 'p>(&mut self) -> Field<'_, Standing<'s, 'p>> {
        vec![(Method::Tameness, &mut self.tame), (Method::Quotient, &mut self.quotient)]
    }
}

impl<T> Lasting<T> {
    fn take(&mut self, effort: u64) -> Option<T> {
        self.method.take().filter(|_| effort < self.last_turn)
    }
}

impl Contender<Standing<'_, '_>> for Lasting<TameHeaps<'_>> {
    fn turn(&mut self, round: Round, standing: &mut Standing) -> Result<Step> {
        let solver @ &Solver { analysis, heaps, meter, .. } = standing.solver;
        let effort = policy::tameness_turn(round);
        let Some(mut tame) = self.take(effort) else {
            return Ok(Step::stopped("it takes too long"));
        };
        let answer = meter.attempt(effort, || {
            analysis.check_within_reach(heaps.iter(), meter)?;
            solver.answer(&mut MisereSum::new(&mut tame, None, heaps, meter)?)
        });
        let answer = match answer {
            Err(error) if error.is_limit() || error.is_input() => {
                return Ok(Step::stopped(error.message().to_owned()));
            }
            other => other?,
        };
        self.method = Some(tame);
        Ok(answer.map_or(Step::Paused, |solution| standing.offer(solution, "every heap is tame")))
    }
}

impl Contender<Standing<'_, '_>> for Lasting<QuotientSearch<'_>> {
    fn turn(&mut self, round: Round, standing: &mut Standing) -> Result<Step> {
        let (solver @ &Solver { heaps, meter, .. }, reach) = (standing.solver, standing.reach);
        let Some(mut search) = self.take(policy::tameness_turn(round)) else {
            return Ok(Step::stopped("the rule has no quotient that comes soon"));
        };
        let ending =
            meter.attempt(policy::quotient_turn(round, reach), || search.extend(reach as u64));
        let mut quotient = search.verified();
        let step = match ending {
            Ok(None) => Step::Paused,
            Ok(Some(())) => {
                let law = quotient_law(quotient).filter(|_| reach as u64 > quotient.heaps());
                let solution = solver.answer(&mut MisereSum::new(
                    &mut quotient,
                    law.as_ref(),
                    heaps,
                    meter,
                )?)?;
                standing.offer(solution, "the quotient covers every heap")
            }
            Err(error) if error.is_limit() => {
                let lead = reason::quotient_only_up_to(quotient.heaps());
                standing.failure = None;
                return standing.give_up(error.after(lead));
            }
            // The rule is not one for a quotient, or fails at a heap that play may never reach.
            Err(error) if error.is_input() => return Ok(Step::stopped(error.message().to_owned())),
            Err(error) => return Err(error),
        };
        self.method = Some(search);
        Ok(step)
    }
}
