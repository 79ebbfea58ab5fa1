//! The two ways to a misère sum that need no search of the whole position.

use super::Solver;
use crate::budget::{MILLISECOND, Meter};
use crate::error::{Error, Result};
use crate::misere::{QuotientSearch, TameHeaps, quotient_law};
use crate::report::Solution;
use crate::solver::Study;
use crate::solver::misere_sum::MisereSum;

pub(in crate::solver) struct MisereMethods<'a> {
    tame: Option<TameHeaps<'a>>,
    quotient: Option<QuotientSearch<'a>>,
    /// The limit that ended the quotient.
    pub failure: Option<Error>,
}

impl<'a> MisereMethods<'a> {
    pub fn new(study: &'a Study, meter: &'a Meter) -> Self {
        Self {
            tame: Some(TameHeaps::new(&study.rule, meter)),
            quotient: QuotientSearch::new(&study.rule, &study.shape, meter).ok(),
            failure: None,
        }
    }

    pub fn is_over(&self) -> bool {
        self.tame.is_none() && self.quotient.is_none()
    }

    pub fn give_up(&mut self) {
        (self.tame, self.quotient) = (None, None);
    }

    pub fn turn(&mut self, solver: &Solver, reach: u64, effort: u64) -> Result<Option<Solution>> {
        let Solver { study, heaps, meter, .. } = *solver;
        if let Some(tame) = &mut self.tame {
            let answer = || {
                study.check_within_reach(heaps.iter(), meter)?;
                solver.answer(&mut MisereSum::new(tame, None, heaps, meter)?)
            };
            match meter.attempt(effort, answer) {
                Err(error) if error.is_limit() || error.is_input() => self.tame = None,
                Ok(None) => {}
                other => return other,
            }
        }
        let Some(search) = &mut self.quotient else { return Ok(None) };
        // A quotient that is slow to come is probably infinite, and small heaps can be searched.
        let is_slow = effort > 250 * MILLISECOND && reach < 1 << 10;
        let ending =
            meter.attempt(if is_slow { effort / 16 } else { effort }, || search.extend(reach));
        let mut quotient = search.verified();
        match ending {
            Ok(None) => return Ok(None),
            Ok(Some(())) => {
                let law = quotient_law(quotient).filter(|_| reach > quotient.heaps());
                return solver
                    .answer(&mut MisereSum::new(&mut quotient, law.as_ref(), heaps, meter)?)
                    .map(Some);
            }
            Err(error) if error.is_limit() => {
                let lead =
                    format!("the misère quotient is known only up to heap {}:", quotient.heaps());
                self.failure = Some(error.after(&lead));
            }
            // The rule is not one for a quotient, or fails at a heap that play may never reach.
            Err(error) if error.is_input() => {}
            Err(error) => return Err(error),
        }
        self.quotient = None;
        Ok(None)
    }
}
