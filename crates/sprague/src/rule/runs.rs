//! Options that lie on a straight line, handled as one [`Run`] however many they are.
//!
//! When a move's last loop is over a range and its result is affine in that loop's variable, two
//! evaluations give all of its options. That is what lets `take 1..n` be searched at 10^18.

use std::sync::Arc;

use super::eval::STEP;
use super::products::product_loop;
use super::{Aim, Choice, Evaluator, Expr, Function, Move, Op, Slot};
use crate::error::{Error, Result, unless_faulty};
use crate::syntax::{Binary, Comparison, Unary};

/// The options `first + k · step` for k in `0..=last`, word by word, that pass its conditions.
#[derive(Clone, Copy)]
pub(crate) struct Run<'r> {
    pub first: Choice<'r>,
    /// Empty for a lone option.
    pub step: &'r [i64],
    pub last: u64,
    /// The loop's variable, its value at k = 0, and the conditions that are left to test.
    filter: (Slot, i64, &'r [Expr]),
}

impl<'r> Run<'r> {
    pub fn lone(choice: Choice<'r>) -> Self {
        Self { first: choice, step: &[], last: 0, filter: (0, 0, &[]) }
    }

    /// The option at `k`, written into `words`.
    #[inline]
    pub fn at<'w>(&self, k: u64, words: &'w mut Vec<i64>) -> Choice<'w> {
        words.clear();
        words.extend_from_slice(self.first.0);
        for (word, step) in words.iter_mut().zip(self.step) {
            *word = word.wrapping_add(step.wrapping_mul(k as i64));
        }
        Choice(words)
    }

    pub fn is_filtered(&self) -> bool {
        !self.filter.2.is_empty()
    }

    /// The k at which the word at `place` equals `value`, if it varies and ever does.
    pub fn solve(&self, place: usize, value: i64) -> Option<u64> {
        let gap = i128::from(value) - i128::from(self.first.0[place]);
        let step = i128::from(*self.step.get(place)?);
        let k = u64::try_from(gap.checked_div(step)?).ok()?;
        (gap % step == 0 && k <= self.last).then_some(k)
    }
}

/// How the options of one move form runs.
pub(super) struct Plan {
    /// Where the last loop stands among the clauses.
    pub place: usize,
    /// The conditions after it that are affine, each as `left ≥ right + margin`.
    bounds: Vec<(Expr, Expr, i64)>,
    filters: Vec<Expr>,
}

impl Plan {
    pub fn of(each: &Move) -> Option<Self> {
        let place = each.clauses.iter().rposition(Expr::is_loop)?;
        let (slot, ..) = each.clauses[place].as_range_loop()?;
        if !is_affine(&each.result, slot) {
            return None;
        }
        let mut plan = Self { place, bounds: Vec::new(), filters: Vec::new() };
        for condition in &each.clauses[place + 1..] {
            let linear =
                condition.args.iter().all(|side| side.is_number() && is_affine(side, slot));
            let bound = |left: usize, margin| {
                (condition.args[left].clone(), condition.args[1 - left].clone(), margin)
            };
            match condition.op {
                Op::Compare(Comparison::AtLeast) if linear => plan.bounds.push(bound(0, 0)),
                Op::Compare(Comparison::Greater) if linear => plan.bounds.push(bound(0, 1)),
                Op::Compare(Comparison::AtMost) if linear => plan.bounds.push(bound(1, 0)),
                Op::Compare(Comparison::Less) if linear => plan.bounds.push(bound(1, 1)),
                Op::Compare(Comparison::Equal) if linear => {
                    plan.bounds.extend([bound(0, 0), bound(1, 0)])
                }
                _ => plan.filters.push(condition.clone()),
            }
        }
        Some(plan)
    }
}

/// Whether every number in the value is affine in `slot`, and nothing else about it depends on it.
fn is_affine(expr: &Expr, slot: Slot) -> bool {
    let (affine, fixed) = (|arg: &Expr| is_affine(arg, slot), |arg: &Expr| !arg.uses(slot));
    match (&expr.op, &expr.args[..]) {
        _ if fixed(expr) => true,
        (Op::Var(_), _) => true,
        (Op::Binary(Binary::Add | Binary::Subtract) | Op::Unary(Unary::Negate), args)
        | (Op::Tuple | Op::List | Op::Call(Function::Tuple), args) => args.iter().all(affine),
        (Op::Binary(Binary::Multiply), [a, b]) => {
            (fixed(a) && a.is_number() && affine(b)) || (fixed(b) && b.is_number() && affine(a))
        }
        (Op::If, [condition, yes, no]) => fixed(condition) && affine(yes) && affine(no),
        (Op::Comprehension(_), [clauses @ .., item]) => clauses.iter().all(fixed) && affine(item),
        (Op::Index | Op::Slice(_), [sequence, places @ ..]) => {
            affine(sequence) && places.iter().all(fixed)
        }
        (Op::Call(Function::Put), [sequence, index, item]) => {
            affine(sequence) && fixed(index) && affine(item)
        }
        _ => false,
    }
}

/// Called for each run. It returns whether to go on.
pub(crate) type VisitRun<'v, 'a> = &'v mut dyn FnMut(&mut Evaluator<'a>, Run<'_>) -> Result<bool>;

/// Room for the words of the options that are evaluated to find a run.
#[derive(Default)]
pub(super) struct Probes {
    first: Vec<i64>,
    step: Vec<i64>,
    /// The first fault in the result of a range's option, such as an overflow at its far end.
    fault: Option<Error>,
}

impl<'a> Evaluator<'a> {
    /// Visits all options of `state`, some of them more than once. The visitor must not load
    /// another state into this evaluator.
    pub fn each_run(&mut self, state: &[i64], visit: VisitRun<'_, 'a>) -> Result<bool> {
        self.each_run_for(Aim::All, state, visit)
    }

    /// As [`Self::each_run`], but it may skip what is not aimed at. A range's fault is reported
    /// last, so a visitor that stops at an option that fits in 64 bits never meets an overflow.
    pub fn each_run_for(
        &mut self,
        aim: Aim,
        state: &[i64],
        visit: VisitRun<'_, 'a>,
    ) -> Result<bool> {
        // The heap 0 stands for one that is gone, even where it is not valid.
        if self.rule.has_one_field() && state == [0] && !self.is_valid(state)? {
            return Ok(true);
        }
        self.load(state);
        let mut probes = std::mem::take(&mut self.probes);
        let mut went_on = true;
        for (index, each) in self.rule.moves.iter().enumerate() {
            self.meter.spend(STEP)?;
            went_on = match (self.plan(index), aim) {
                (Some(plan), _) => {
                    self.first_clauses(&each.clauses, plan.place, &mut |this, ()| {
                        this.visit_range(each, &plan, &mut probes, visit)
                    })?
                }
                (None, Aim::At(to)) if product_loop(each).is_some() => {
                    self.visit_if_drawn(each, to, visit)?
                }
                (None, Aim::Least) if product_loop(each).is_some() => {
                    self.visit_least(each, state, visit)?
                }
                (None, Aim::Soon) if product_loop(each).is_some() => {
                    self.visit_neighbours(each, state, visit)?
                        && self.visit_singly(&each.clauses, each, &mut probes.first, None, visit)?
                }
                (None, _) => {
                    self.visit_singly(&each.clauses, each, &mut probes.first, None, visit)?
                }
            };
            if !went_on {
                break;
            }
        }
        let fault = probes.fault.take().filter(|_| went_on);
        self.probes = probes;
        fault.map_or(Ok(went_on), Err)
    }

    #[inline]
    fn plan(&mut self, index: usize) -> Option<Arc<Plan>> {
        let moves = &self.rule.moves;
        self.run_plans.resize(moves.len(), None);
        self.run_plans[index].get_or_insert_with(|| Plan::of(&moves[index]).map(Arc::new)).clone()
    }

    /// Narrows the range of the loop at `place` in a move by the affine conditions after it.
    pub(super) fn within_bounds(
        &mut self,
        index: usize,
        place: usize,
        first: i64,
        last: i64,
    ) -> Result<(i64, i64)> {
        let (each, is_long) = (&self.rule.moves[index], last.saturating_sub(first) >= 2);
        let plan = self.plan(index).filter(|plan| plan.place == place && !plan.bounds.is_empty());
        let (Some(plan), Some((slot, ..)), true) =
            (plan, each.clauses[place].as_range_loop(), is_long)
        else {
            return Ok((first, last));
        };
        let mut probes = std::mem::take(&mut self.probes);
        let clipped = self.clip(each, &plan, slot, first, last, &mut probes);
        self.probes = probes;
        Ok(unless_faulty(clipped)?.flatten().unwrap_or((first, last)))
    }

    /// Whether the option at `k` passes the conditions of a run that is being visited.
    #[inline]
    pub fn admits(&mut self, run: &Run, k: u64) -> Result<bool> {
        let (slot, start, conditions) = run.filter;
        for condition in conditions {
            self.meter.spend(STEP)?;
            self.set(slot, start.wrapping_add(k as i64));
            if !self.holds(condition)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn admits_any(&mut self, run: &Run) -> Result<bool> {
        for k in 0..=run.last {
            if self.admits(run, k)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// With a place for it, a result's fault is kept there and only ends these clauses.
    pub(super) fn visit_singly(
        &mut self,
        clauses: &[Expr],
        each: &Move,
        words: &mut Vec<i64>,
        mut kept: Option<&mut Option<Error>>,
        visit: VisitRun<'_, 'a>,
    ) -> Result<bool> {
        let mut is_faulty = false;
        let went_on = self.clauses(clauses, &mut |this, ()| {
            match (this.write_result(&each.result, words), &mut kept) {
                (Err(fault), Some(kept)) if fault.is_input() => {
                    kept.get_or_insert(fault);
                    is_faulty = true;
                    return Ok(false);
                }
                (written, _) => written?,
            }
            if Choice(words).is_legal() { visit(this, Run::lone(Choice(words))) } else { Ok(true) }
        })?;
        Ok(went_on || is_faulty)
    }

    pub(super) fn visit_range(
        &mut self,
        each: &Move,
        plan: &Plan,
        probes: &mut Probes,
        visit: VisitRun<'_, 'a>,
    ) -> Result<bool> {
        let clauses = &each.clauses[plan.place..];
        let Some((slot, first, last)) = clauses[0].as_range_loop() else { return Ok(true) };
        let (first, last) = (self.int(first)?, self.int(last)?);
        // A probe skips the conditions, so its fault may not be a real one. Walking the range tells.
        let clipped = match last.saturating_sub(first) {
            ..2 => None,
            _ => unless_faulty(self.clip(each, plan, slot, first, last, probes))?.flatten(),
        };
        match clipped {
            None => {
                self.visit_singly(clauses, each, &mut probes.first, Some(&mut probes.fault), visit)
            }
            Some((first, last)) if first > last => Ok(true),
            Some((first, mut last)) => {
                // The far end is evaluated only to report an overflow there.
                for t in [last, first] {
                    self.set(slot, t);
                    match self.write_result(&each.result, &mut probes.first) {
                        Err(fault) if fault.is_input() && !plan.filters.is_empty() => {
                            return self.visit_singly(
                                clauses,
                                each,
                                &mut probes.first,
                                None,
                                visit,
                            );
                        }
                        Err(fault) if fault.is_input() && t > first => {
                            probes.fault.get_or_insert(fault);
                            last = self.last_without_fault(each, slot, first, last)?;
                        }
                        other => other?,
                    }
                }
                let filter = (slot, first, &plan.filters[..]);
                let (choice, step) = (Choice(&probes.first), &probes.step[..]);
                let run = Run { first: choice, step, last: last.abs_diff(first), filter };
                if step.iter().any(|&word| word != 0) {
                    return visit(self, run);
                }
                // Every turn of the loop gives one option, which may have no words to step.
                if self.admits_any(&run)? { visit(self, Run::lone(choice)) } else { Ok(true) }
            }
        }
    }

    /// Every step of an affine result is affine, so the turns without an overflow are one stretch.
    fn last_without_fault(
        &mut self,
        each: &Move,
        slot: Slot,
        mut sound: i64,
        mut faulty: i64,
    ) -> Result<i64> {
        while sound.abs_diff(faulty) > 1 {
            let middle = sound.midpoint(faulty);
            self.set(slot, middle);
            match unless_faulty(self.write_result(&each.result, &mut Vec::new()))? {
                Some(()) => sound = middle,
                None => faulty = middle,
            }
        }
        Ok(sound)
    }

    /// Narrows `first..=last` to where the bounds hold and no field is negative, and finds the step.
    fn clip(
        &mut self,
        each: &Move,
        plan: &Plan,
        slot: Slot,
        first: i64,
        last: i64,
        probes: &mut Probes,
    ) -> Result<Option<(i64, i64)>> {
        let (mut low, mut high) = (0, i128::from(last) - i128::from(first));
        let mut keep_nonnegative = |start: i128, slope: i128| match slope {
            0 if start < 0 => high = -1,
            0 => {}
            1.. => low = low.max(-start.div_euclid(slope)),
            -1 => high = high.min(start),
            _ => high = high.min(start.div_euclid(-slope)),
        };
        for (left, right, margin) in &plan.bounds {
            let mut slack = [0; 2];
            for (offset, slack) in (0..).zip(&mut slack) {
                self.set(slot, first + offset);
                *slack = i128::from(self.int(left)?)
                    - i128::from(self.int(right)?)
                    - i128::from(*margin);
            }
            keep_nonnegative(slack[0], slack[1] - slack[0]);
        }
        self.set(slot, first);
        self.write_result(&each.result, &mut probes.first)?;
        self.set(slot, first + 1);
        self.write_result(&each.result, &mut probes.step)?;
        for (&start, next) in probes.first.iter().zip(&mut probes.step) {
            let Some(slope) = next.checked_sub(start) else { return Ok(None) };
            *next = slope;
            keep_nonnegative(start.into(), slope.into());
        }
        self.meter.spend(3 * STEP)?;
        let at = |k: i128| (i128::from(first) + k) as i64;
        Ok(Some(if low > high { (1, 0) } else { (at(low), at(high)) }))
    }
}
