//! Watches the numbers that the parts of a rule come to.

use super::{Evaluator, Expr, Op};
use crate::error::Result;

pub(crate) trait Watcher {
    fn wants(&self, part: &Expr) -> bool;

    fn see(&mut self, part: &Expr, value: i64);
}

impl Evaluator<'_> {
    /// Shows the watcher each part that is evaluated for `state`. Loops stop after `turns` turns.
    pub fn watch(&mut self, state: &[i64], turns: u64, watcher: &mut dyn Watcher) -> Result<()> {
        self.load(state);
        let rule = self.rule;
        rule.valid.iter().try_for_each(|valid| self.watch_part(valid, turns, watcher))?;
        for each in &rule.moves {
            self.watch_clauses(&each.clauses, &each.result, turns, watcher)?;
        }
        rule.goal.iter().try_for_each(|goal| self.watch_part(goal, turns, watcher))
    }

    fn watch_clauses(
        &mut self,
        clauses: &[Expr],
        item: &Expr,
        turns: u64,
        watcher: &mut dyn Watcher,
    ) -> Result<()> {
        let Some((clause, rest)) = clauses.split_first() else {
            return self.watch_part(item, turns, watcher);
        };
        self.watch_part(clause, turns, watcher)?;
        let mut left = turns;
        self.clauses(&clauses[..1], &mut |this, ()| {
            this.watch_clauses(rest, item, turns, watcher)?;
            left -= 1;
            Ok(left > 0)
        })
        .map(drop)
    }

    fn watch_part(&mut self, part: &Expr, turns: u64, watcher: &mut dyn Watcher) -> Result<()> {
        self.meter.spend(8)?;
        match (&part.op, &part.args[..]) {
            (_, []) => return Ok(()),
            (Op::And | Op::Or, [first, second]) => {
                self.watch_part(first, turns, watcher)?;
                if self.holds(first)? == (part.op == Op::And) {
                    self.watch_part(second, turns, watcher)?;
                }
            }
            (Op::If, [condition, yes, no]) => {
                self.watch_part(condition, turns, watcher)?;
                let branch = if self.holds(condition)? { yes } else { no };
                self.watch_part(branch, turns, watcher)?;
            }
            (Op::Comprehension(_), [clauses @ .., item]) => {
                self.watch_clauses(clauses, item, turns, watcher)?;
            }
            (_, args) => args.iter().try_for_each(|arg| self.watch_part(arg, turns, watcher))?,
        }
        if watcher.wants(part) {
            watcher.see(part, self.int(part)?);
        }
        Ok(())
    }
}
