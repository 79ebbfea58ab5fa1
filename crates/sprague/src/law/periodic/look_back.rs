//! Shows that a rule looks back a bounded way, and treats large heaps alike modulo some M.
//!
//! For each residue, and each memory that large heaps can have, `valid` and the goal must be decided
//! and every option must consist of fixed states and at most one heap n − t, with a fixed t ≥ 0 and
//! a fixed memory. The states of one heap then follow from those of the heaps just below it, as
//! [`super::window`] needs.

use super::symbolic::{Decided, Linear, Obstacle, Symbolic, Term, decided};
use super::window::Window;
use crate::error::Result;
use crate::law::sample::Subject;
use crate::measure::Measure;
use crate::rule::{Evaluator, Expr, Kind, Layout, Rule};

const LARGEST_MODULUS: u64 = 1 << 16;
const MOST_MEMORIES: usize = 1 << 10;

#[derive(Debug)]
pub(super) struct LookBack {
    pub window: Window,
    /// The memory fields that a large heap can have, with the defaults first.
    pub memories: Vec<Vec<i64>>,
}

impl LookBack {
    pub fn of(subject: Subject) -> Result<Option<Self>> {
        let Subject { rule, meter, measure, .. } = subject;
        let Layout::Fields { given: 1, defaults } = &rule.layout else { return Ok(None) };
        let defaults: Option<Vec<_>> = defaults.iter().map(Expr::as_int).collect();
        let splits_outcomes = measure != Measure::Grundy && rule.may_split();
        let Some(defaults) = defaults.filter(|_| !splits_outcomes && rule.unordered.is_none())
        else {
            return Ok(None);
        };
        let mut modulus = 1;
        while modulus <= LARGEST_MODULUS {
            let reader = Reader {
                rule,
                symbolic: Symbolic::new(Evaluator::new(rule, meter), modulus as i64),
                modulus: modulus as i64,
                memories: vec![defaults.clone()],
                reach: 0,
                largest_fixed: -1,
            };
            match reader.read() {
                Ok(found) => return Ok(Some(found)),
                Err(Obstacle::Finer(factor)) => modulus = modulus.saturating_mul(factor),
                Err(Obstacle::Undecided) => break,
                Err(Obstacle::Failed(error)) => return Err(error),
            }
        }
        Ok(None)
    }
}

struct Reader<'a> {
    rule: &'a Rule,
    symbolic: Symbolic<'a>,
    modulus: i64,
    memories: Vec<Vec<i64>>,
    reach: i64,
    /// The largest heap that is an option of all large heaps of some residue.
    largest_fixed: i64,
}

impl Reader<'_> {
    fn read(mut self) -> Decided<LookBack> {
        let mut done = 0;
        while let Some(memory) = self.memories.get(done).cloned() {
            (0..self.modulus).try_for_each(|residue| self.read_state(residue, &memory))?;
            done += 1;
        }
        let start = self.symbolic.least_q * i128::from(self.modulus);
        let start = start.max(i128::from(self.largest_fixed) + 1);
        let window = Window {
            start: decided(start.try_into().ok())?,
            reach: decided(self.reach.try_into().ok())?,
            modulus: self.modulus as usize,
        };
        Ok(LookBack { window, memories: self.memories })
    }

    fn read_state(&mut self, residue: i64, memory: &[i64]) -> Decided<()> {
        self.symbolic.load(residue, memory);
        if let Some(valid) = &self.rule.valid
            && !self.symbolic.holds(valid)?
        {
            return Ok(());
        }
        if let Some(goal) = &self.rule.goal
            && self.symbolic.holds(goal)?
        {
            return Ok(());
        }
        let mut options = Vec::new();
        for each in &self.rule.moves {
            self.symbolic.collect(&each.clauses, &each.result, &mut options)?;
        }
        options.into_iter().try_for_each(|option| self.read_option(option, residue, memory))
    }

    fn read_option(&mut self, option: Term, residue: i64, memory: &[i64]) -> Decided<()> {
        let parts = if option.kind() == Some(Kind::List) { option.items()? } else { vec![option] };
        let parts = parts.into_iter().map(|part| self.fields(part)).collect::<Decided<Vec<_>>>()?;
        for field in parts.iter().flatten() {
            if self.symbolic.order(field, &Term::int(0))?.is_lt() {
                return Ok(());
            }
        }
        let mut is_first_large = true;
        for part in parts {
            let fixed = |field: &Term| match field.number()? {
                Linear { slope: 0, offset } => Ok(offset),
                _ => Err(Obstacle::Undecided),
            };
            let next = part[1..].iter().map(fixed).collect::<Decided<Vec<_>>>()?;
            let Linear { slope, offset } = part[0].number()?;
            if slope == 0 {
                self.largest_fixed = self.largest_fixed.max(offset);
            } else {
                let taken = decided(residue.checked_sub(offset))?;
                let goes_down = taken > 0 || (taken == 0 && next != memory);
                let is_lone = std::mem::take(&mut is_first_large);
                decided((slope == self.modulus && goes_down && is_lone).then_some(()))?;
                self.reach = self.reach.max(taken);
            }
            if !self.memories.contains(&next) {
                decided((self.memories.len() < MOST_MEMORIES).then(|| self.memories.push(next)))?;
            }
        }
        Ok(())
    }

    fn fields(&self, state: Term) -> Decided<Vec<Term>> {
        let fields = if state.kind() == Some(Kind::Tuple) { state.items()? } else { vec![state] };
        decided((Some(fields.len()) == self.rule.arity()).then_some(fields))
    }
}
