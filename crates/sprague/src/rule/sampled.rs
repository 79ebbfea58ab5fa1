//! Options from one chosen turn of each loop, for moves whose loops are too long to walk.

use super::runs::{Plan, Probes, VisitRun};
use super::{Evaluator, Expr, Move, Op};
use crate::error::Result;

impl Move {
    /// The same move with the range at `place` as its last loop, unless a later loop needs it.
    pub fn with_last(&self, place: usize) -> Option<Self> {
        let (slot, ..) = self.clauses[place].as_range_loop()?;
        let mut clauses = self.clauses[..place].to_vec();
        let (loops, conditions): (Vec<Expr>, Vec<Expr>) =
            self.clauses[place + 1..].iter().cloned().partition(Expr::is_loop);
        loops.iter().all(|each| !each.uses(slot)).then_some(())?;
        clauses.extend(loops.into_iter().chain([self.clauses[place].clone()]).chain(conditions));
        Some(Self { clauses, result: self.result.clone() })
    }
}

impl<'a> Evaluator<'a> {
    /// Visits some options of `each` at the loaded state. Told a loop's last turn, counted from 0,
    /// `pick` chooses one. The last loop is kept whole if it makes a run.
    pub fn visit_sampled(
        &mut self,
        each: &Move,
        pick: &mut dyn FnMut(u64) -> u64,
        visit: VisitRun<'_, 'a>,
    ) -> Result<bool> {
        let plan = Plan::of(each);
        let chosen = plan.as_ref().map_or(each.clauses.len(), |plan| plan.place);
        for clause in &each.clauses[..chosen] {
            let Op::For(pattern) = &clause.op else {
                if self.holds(clause)? {
                    continue;
                }
                return Ok(true);
            };
            let items = self.sequence(&clause.args[0])?;
            let Some(last) = items.len.checked_sub(1) else { return Ok(true) };
            let turn = pick(last.try_into().unwrap_or(u64::MAX));
            self.bind(clause, pattern, items.get(turn.into()))?;
        }
        match plan {
            Some(plan) => self.visit_range(each, &plan, &mut Probes::default(), visit),
            None => self.visit_singly(&[], each, &mut Vec::new(), None, visit),
        }
    }
}
