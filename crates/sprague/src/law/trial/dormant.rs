//! The parts of a rule that the table never saw change, and the places beyond it where they do.
//!
//! `move 0 if n * n == 10**16` does nothing in any table. Such a part must be shown to keep its
//! value for ever, or the states where it does not must be found and tested.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::places::small_state;
use super::{Doubt, Trial};
use crate::budget::MILLISECOND;
use crate::error::{Result, unless_faulty};
use crate::message::reason;
use crate::rule::{Evaluator, Expr, Interval, Intervals, Op, Rule, Watcher};
use crate::term::Term;

/// A part that wakes at more places than this is tested at these, and at some further out.
const FIRST_PLACES: usize = 24;
const MOST_BOXES: usize = 6000;

/// The least and the greatest value of a field.
type Range = (i64, i64);
const ANY: Range = (i64::MIN, i64::MAX);

type Places = Vec<Vec<i64>>;

/// The parts that have had one value so far, or none.
#[derive(Default)]
struct Sleepers<'r>(FxHashMap<*const Expr, (&'r Expr, Option<i64>)>);

impl Watcher for Sleepers<'_> {
    fn wants(&self, part: &Expr) -> bool {
        self.0.contains_key(&std::ptr::from_ref(part))
    }

    fn see(&mut self, part: &Expr, value: i64) {
        let key = std::ptr::from_ref(part);
        if self.0.get_mut(&key).is_some_and(|(_, seen)| *seen.get_or_insert(value) != value) {
            self.0.remove(&key);
        }
    }
}

impl<'r> Sleepers<'r> {
    /// In the order of the text. A condition that was never reached counts as false.
    fn list(&self) -> Vec<(&'r Expr, i64)> {
        let value = |&(part, seen): &(&'r Expr, Option<i64>)| {
            Some((part, seen.or(matches!(part.op, Op::Compare(_)).then_some(0))?))
        };
        let mut parts: Vec<_> = self.0.values().filter_map(value).collect();
        parts.sort_by_key(|(part, _)| (part.span.start, part.span.end, part.node_count()));
        parts
    }
}

pub(super) fn parts_of(rule: &Rule) -> impl Iterator<Item = &Expr> {
    let moves = rule.moves.iter().flat_map(|each| each.clauses.iter().chain([&each.result]));
    moves.chain(&rule.goal).chain(&rule.valid)
}

impl Trial<'_> {
    /// The given fields of small states at which some part was seen to wake, and of the states up to
    /// `reach` at which the other parts do.
    pub(super) fn waking_places(
        &self,
        reach: i64,
        rng: &mut Rng,
    ) -> Result<(Places, Result<Places, Doubt>)> {
        let mut sleepers = Sleepers::default();
        for root in parts_of(self.rule) {
            root.walk(&mut |part| {
                if part.is_number() && !part.args.is_empty() {
                    sleepers.0.insert(part, (part, None));
                }
            });
        }
        let mut woken = self.watch_table(&mut sleepers, 12, MILLISECOND, rng)?;
        let beyond = self.boxes_beyond(reach);
        for (part, value) in sleepers.list() {
            self.meter.spend(self.box_work())?;
            if !beyond.iter().any(|fields| self.may_wake(part, value, fields)) {
                sleepers.0.remove(&std::ptr::from_ref(part));
            }
        }
        woken.extend(self.watch_table(&mut sleepers, u64::MAX, 10 * MILLISECOND, rng)?);
        woken.retain(|given| self.is_beyond_table(given));
        let mut places = Vec::new();
        for (part, value) in sleepers.list() {
            // With no number above 2 it is a guard such as `len(h) > 0`, not a late exception.
            let is_harmless = part.numbers().iter().all(|constant| constant.unsigned_abs() <= 2);
            if !self.locate(part, value, &beyond, &mut places, rng)? && !is_harmless {
                let source = self.rule.sources.quote(part.span);
                let doubt = reason::dormant(source);
                return Ok((woken, Err(doubt)));
            }
        }
        Ok((woken, Ok(places)))
    }

    /// The places where the parts of a law's own expression wake.
    pub fn waking_places_of(&self, law: &Term) -> Result<Result<Places, Doubt>> {
        let rule = &Rule { moves: Vec::new(), goal: Some(law.body.clone()), ..law.scope.clone() };
        let trial = Trial { rule, ..*self };
        Ok(trial.waking_places(i64::MAX, &mut Rng::with_seed(3))?.1)
    }

    /// The first places beyond the table where each test of the given fields holds, and where it
    /// fails. One that held once in the table may have done no harm there by luck.
    pub(super) fn turning_places(&self, reach: i64) -> Result<Vec<Vec<i64>>> {
        const EACH_WAY: usize = 12;
        let (given, mut tests, mut places) =
            (self.rule.given().unwrap_or(0), Vec::new(), Vec::new());
        for root in parts_of(self.rule) {
            root.walk(&mut |part| {
                if matches!(part.op, Op::Compare(_))
                    && part.free_slots().iter().all(|&slot| slot < given)
                {
                    tests.push(part);
                }
            });
        }
        for (test, usual) in tests.into_iter().take(32).flat_map(|test| [(test, 0), (test, 1)]) {
            for fields in self.boxes_beyond(reach).into_iter().filter(|_| given > 0) {
                self.bisect(test, usual, fields, EACH_WAY, &mut places)?;
            }
        }
        Ok(places)
    }

    /// Looks at the later states of the table, since a law may list the first ones as exceptions.
    fn watch_table(
        &self,
        sleepers: &mut Sleepers,
        turns: u64,
        effort: u64,
        rng: &mut Rng,
    ) -> Result<Places> {
        let mut woken = Vec::new();
        let (mut evaluator, last) =
            (Evaluator::new(self.rule, self.meter), self.checked_up_to as i64);
        let mut watch = || {
            for heap in last / 16 + 1..=last.max(2000) {
                if sleepers.list().is_empty() {
                    break;
                }
                let given = match self.rule.given() {
                    Some(1) if turns == u64::MAX && heap <= last => vec![heap],
                    Some(1) => vec![rng.i64(last / 16..=last)],
                    _ => small_state(self.rule, last, rng),
                };
                self.meter.spend(100)?;
                // Only invalid states show the parts of `valid` change.
                let state = match self.rule.valid.is_some() && rng.bool() {
                    true => evaluator.start_state(&given),
                    false => self.state_from(&given, &mut evaluator, rng),
                };
                let asleep = sleepers.0.len();
                unless_faulty(state.and_then(|state| evaluator.watch(&state, turns, sleepers)))?;
                woken.extend((sleepers.0.len() < asleep).then_some(given));
            }
            Ok(())
        };
        self.meter.attempt(effort, &mut watch)?;
        Ok(woken)
    }

    /// Boxes that together hold every state outside the table.
    fn boxes_beyond(&self, reach: i64) -> Vec<Vec<Range>> {
        let (Some(given), Some(arity)) = (self.rule.given(), self.rule.arity()) else {
            return vec![vec![(0, reach)]];
        };
        let first = self.checked_up_to as i64 + 1;
        let with_large = |large: usize| {
            let range = |field| {
                if field >= given { ANY } else { (if field == large { first } else { 0 }, reach) }
            };
            (0..arity).map(range).collect()
        };
        (0..given).filter(|_| first <= reach).map(with_large).collect()
    }

    fn may_wake(&self, part: &Expr, value: i64, fields: &[Range]) -> bool {
        let mut known = Intervals::unknown(self.rule.slot_names.len());
        for (slot, &(low, high)) in known.slots.iter_mut().zip(fields) {
            *slot = Interval::new(low.into(), high.into());
        }
        known
            .of_part(part, self.rule)
            .is_some_and(|range| range != Interval::new(value.into(), value.into()))
    }

    fn box_work(&self) -> u64 {
        100 + 30 * parts_of(self.rule).map(Expr::node_count).sum::<usize>() as u64
    }

    /// Adds the places where `part` wakes, and says whether they are all, or a fair sample.
    fn locate(
        &self,
        part: &Expr,
        value: i64,
        beyond: &[Vec<Range>],
        places: &mut Vec<Vec<i64>>,
        rng: &mut Rng,
    ) -> Result<bool> {
        let given = self.rule.given().unwrap_or(0);
        // Nothing shows which states give a loop's variable or a memory field a certain value.
        if given == 0 || part.free_slots().iter().any(|&slot| slot >= given) {
            return Ok(false);
        }
        for fields in beyond {
            match self.bisect(part, value, fields.clone(), FIRST_PLACES, places)? {
                None => return Ok(false),
                Some(..FIRST_PLACES) => continue,
                Some(_) => {}
            }
            for _ in 0..FIRST_PLACES {
                let mut further = fields.clone();
                for (low, high) in &mut further[..given] {
                    *low = (*low).max(rng.i64(*low..=*high) >> rng.u32(..48));
                }
                self.bisect(part, value, further, 2, places)?;
            }
        }
        Ok(true)
    }

    /// Finds up to `wanted` such places in a box, lowest first. `None` if that took too long.
    fn bisect(
        &self,
        part: &Expr,
        value: i64,
        fields: Vec<Range>,
        wanted: usize,
        places: &mut Vec<Vec<i64>>,
    ) -> Result<Option<usize>> {
        let (given, work) = (self.rule.given().unwrap_or(0), self.box_work());
        let (mut evaluator, mut boxes, mut found) =
            (Evaluator::new(self.rule, self.meter), vec![fields], 0);
        for _ in 0..MOST_BOXES.min(wanted * 300) {
            let Some(mut fields) = boxes.pop().filter(|_| found < wanted) else {
                return Ok(Some(found));
            };
            self.meter.spend(work)?;
            if !self.may_wake(part, value, &fields) {
                continue;
            }
            let widest =
                (0..given).max_by_key(|&field| fields[field].1 - fields[field].0).unwrap_or(0);
            let (low, high) = fields[widest];
            if low < high {
                let (mut upper, middle) = (fields.clone(), low.midpoint(high));
                (fields[widest].1, upper[widest].0) = (middle, middle + 1);
                boxes.extend([upper, fields]);
                continue;
            }
            let place: Vec<i64> = fields[..given].iter().map(|range| range.0).collect();
            evaluator.load(&place);
            if unless_faulty(evaluator.int(part))? != Some(value)
                && evaluator.starts_valid(&place)?
            {
                places.push(place);
                found += 1;
            }
        }
        Ok(None)
    }
}
