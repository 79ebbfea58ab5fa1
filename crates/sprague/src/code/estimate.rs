//! What a program does at a problem's bounds, from random states of its largest games.

use std::cell::OnceCell;

use fastrand::Rng;

use super::cost::{Prices, Tally};
use super::probes::{Probe, Probes, Sample};
use super::store::count;
use crate::budget::{MILLISECOND, Meter};
use crate::error::{Result, unless_faulty};
use crate::rule::{Evaluator, Expr, Interval, Op, OrderCheck};
use crate::script::{Action, Script, Starts, Statement, flattened};
use crate::syntax::{Binary, Comparison, Entry};

/// No contest's input holds more numbers, or more heaps.
const MOST_NUMBERS: f64 = 1e7;
pub(super) const MOST_HEAPS: f64 = 1e6;

pub(super) struct Sampler<'a> {
    script: &'a Script,
    meter: &'a Meter,
    games: OnceCell<Vec<Sample>>,
}

/// What is left of the work when a lost option settles an outcome.
#[derive(Clone, Copy)]
pub(super) struct Shares {
    /// Of all states.
    pub lost: f64,
    /// Of all options.
    pub looked_at: f64,
}

impl<'a> Sampler<'a> {
    pub fn new(script: &'a Script, meter: &'a Meter) -> Self {
        Self { script, meter, games: OnceCell::new() }
    }

    /// Each of the largest games, with some of its heaps.
    fn games(&self) -> Result<Vec<(Evaluator<'a>, &Sample)>> {
        if self.games.get().is_none() {
            let (mut probes, mut games) = (Probes::new(self.script, self.meter), Vec::new());
            let least = Probe::Largest { less: 0, has_least_constants: true };
            for probe in
                [Probe::Full, least].into_iter().take(1 + usize::from(self.script.rule_varies()))
            {
                let sample = probes.sample(probe)?;
                games.extend(
                    (!sample.heaps.is_empty() || !self.script.rule_varies()).then_some(sample),
                );
            }
            self.games.get_or_init(|| games);
        }
        let with_evaluator =
            |sample| (Sample::evaluator(sample, &self.script.rule, self.meter), sample);
        Ok(self.games.get().into_iter().flatten().map(with_evaluator).collect())
    }

    /// The mean work at a state, in the costliest game. The states are any within `fields`, or
    /// without those the ones of random play. `None` if none could be worked out.
    pub fn mean(&self, prices: &Prices, fields: Option<&[Interval]>) -> Result<Option<Tally>> {
        const STATES: u32 = 300;
        let (rng, mut worst) = (&mut Rng::with_seed(0), None::<Tally>);
        for (mut evaluator, sample) in self.games()? {
            let (mut sum, mut tried, mut worked, mut state) = (Tally::default(), 0.0, 0, None);
            self.meter.attempt(150 * MILLISECOND, || {
                for _ in 0..STATES {
                    state = match fields {
                        Some(fields) => Some(any_state(fields, rng)),
                        None => {
                            unless_faulty(played_on(&mut evaluator, state.take(), sample, rng))?
                                .flatten()
                        }
                    };
                    let Some(state) = &state else { continue };
                    if unless_faulty(evaluator.is_out_of_play(state))? == Some(false)
                        && let Some(tally) = prices.tally(&mut evaluator, state, rng)?
                    {
                        sum = Tally {
                            time: sum.time + tally.time,
                            options: sum.options + tally.options,
                        };
                        worked += 1;
                    }
                    tried += 1.0;
                }
                Ok(())
            })?;
            if worked > 0 && worst.is_none_or(|it| it.time < sum.time / tried) {
                worst = Some(Tally { time: sum.time / tried, options: sum.options / tried });
            }
        }
        Ok(worst)
    }

    /// Whether `unordered` passes its test, on small states and on any.
    pub fn is_symmetric(&self, fields: &[Interval]) -> Result<bool> {
        let (rng, games) = (&mut Rng::with_seed(0), self.games()?);
        let mut holds = !games.is_empty();
        for (mut evaluator, _) in games {
            let mut check = OrderCheck::default();
            let test = || {
                (0..600).try_for_each(|round| {
                    let most = if round < 590 { 3 + round * round / 4000 } else { i128::MAX };
                    let small = fields.iter().map(|it| Interval::new(0, it.high.min(most)));
                    check.test(&mut evaluator, &any_state(&Vec::from_iter(small), rng))
                })
            };
            holds &= unless_faulty(self.meter.attempt(100 * MILLISECOND, test))?.is_some();
        }
        Ok(holds)
    }

    /// Fills ever larger tables of outcomes, and carries the trend of their shares on to `lasts`.
    pub fn shares(&self, lasts: &[i64]) -> Result<Shares> {
        let mut shares = Shares { lost: 0.5, looked_at: 1.0 };
        let Some((mut evaluator, _)) = self.games()?.into_iter().next() else { return Ok(shares) };
        let (mut found, halvings) =
            (Vec::new(), lasts.iter().max().map_or(0, |it| (it / 4).max(1).ilog2()));
        let fill = || {
            for halving in (0..=halvings).rev() {
                let small = lasts
                    .iter()
                    .map(|&last| Interval::new(0, (last >> halving).max(last.min(4)).into()));
                found.push((halving, table_shares(&mut evaluator, &Vec::from_iter(small))?));
            }
            Ok(())
        };
        unless_faulty(self.meter.attempt(150 * MILLISECOND, fill))?;
        if let [.., (_, before), (left, last)] = found[..] {
            let carried = |a: f64, b: f64| b * (b / a).clamp(0.25, 1.0).powi(left as i32);
            shares = Shares {
                lost: carried(before.lost, last.lost),
                looked_at: carried(before.looked_at, last.looked_at),
            };
        }
        Ok(shares)
    }
}

fn any_state(fields: &[Interval], rng: &mut Rng) -> Vec<i64> {
    fields.iter().map(|it| rng.i128(it.low..=it.high) as i64).collect()
}

/// A heap that a random move leaves of `state`, or else the sample's first.
fn played_on(
    evaluator: &mut Evaluator,
    state: Option<Vec<i64>>,
    sample: &Sample,
    rng: &mut Rng,
) -> Result<Option<Vec<i64>>> {
    let (mut seen, mut chosen) = (0, None);
    if let Some(state) = state {
        evaluator.each_option(&state, |option| {
            for (part, _) in option.parts() {
                seen += 1;
                chosen = if rng.u64(..seen) == 0 { Some(part.to_vec()) } else { chosen.take() };
            }
            Ok(true)
        })?;
    }
    match (chosen, sample.heaps.first()) {
        (None, Some((fields, false))) => evaluator.start_state(fields).map(Some),
        (chosen, first) => Ok(chosen.or(first.map(|it| it.0.clone()))),
    }
}

/// An option outside the table counts as won.
fn table_shares(evaluator: &mut Evaluator, fields: &[Interval]) -> Result<Shares> {
    let (mut is_lost, mut state) = (Vec::new(), vec![0; fields.len()]);
    let (is_misere, mut all, mut looked_at) = (evaluator.rule.misere, 1.0, 1.0);
    let place = |part: &[i64]| {
        let step = |place: usize, (&field, it): (&i64, &Interval)| {
            it.contains(field.into()).then_some(place * (it.high as usize + 1) + field as usize)
        };
        part.iter().zip(fields).try_fold(0, step)
    };
    for here in 0..count(fields) {
        let (mut rest, mut is_won, mut has_option) = (here, false, false);
        for (field, it) in state.iter_mut().zip(fields).rev() {
            (*field, rest) = ((rest % (it.high + 1)) as i64, rest / (it.high + 1));
        }
        evaluator.meter.spend(50)?;
        if !evaluator.is_out_of_play(&state)? {
            evaluator.each_option(&state, |option| {
                (all, looked_at, has_option) =
                    (all + 1.0, looked_at + f64::from(u8::from(!is_won)), true);
                is_won |= option
                    .parts()
                    .all(|(part, _)| place(part).and_then(|at| is_lost.get(at)) == Some(&true));
                Ok(true)
            })?;
        }
        is_lost.push(!is_won && (has_option || !is_misere));
    }
    let lost = is_lost.iter().filter(|&&it| it).count().max(1);
    Ok(Shares { lost: lost as f64 / is_lost.len() as f64, looked_at: looked_at / all })
}

/// How often an input may start the values anew.
pub(super) fn searches(script: &Script) -> i128 {
    script.most_turns(&script.statements, &|it| matches!(it, Action::Prepare)).max(1)
}

/// How many cases of the largest size fit in a total that the problem promises.
fn full_cases(script: &Script) -> f64 {
    let (all, known) = (flattened(&script.statements), &script.known);
    let ratio =
        |total: &Expr, each: Interval| known.of(total).high as f64 / each.high.max(1) as f64;
    let added_to = |sum: &Expr| {
        all.iter().find_map(|statement| match &statement.action {
            Action::Set(slot, Expr { op: Op::Binary(Binary::Add), args, .. })
                if sum.is_var(*slot) && args[0] == *sum =>
            {
                Some(known.of(&args[1]))
            }
            _ => None,
        })
    };
    let mut most = MOST_HEAPS;
    for statement in &all {
        match &statement.action {
            Action::Read(reads) => {
                let totals = reads
                    .iter()
                    .filter_map(|it| Some(ratio(it.item.total.as_ref()?, known.slots[it.slot])));
                most = totals.fold(most, f64::min);
            }
            Action::Require(test) => test.walk(&mut |part| {
                if let (Op::Compare(Comparison::AtMost), [sum, total]) = (&part.op, &part.args[..])
                    && let Some(each) = added_to(sum)
                {
                    most = most.min(ratio(total, each));
                }
            }),
            _ => {}
        }
    }
    most.max(1.0)
}

/// How often an input may start the values anew at the largest size.
pub(super) fn full_searches(script: &Script) -> f64 {
    (searches(script) as f64).min(full_cases(script))
}

/// The heaps of an input that share their values.
pub(super) fn heaps_per_search(script: &Script, starts: &Starts) -> f64 {
    let heaps = (starts.most_positions as f64 * starts.most_heaps as f64 / searches(script) as f64)
        .min(MOST_HEAPS / full_searches(script));
    heaps.max(1.0)
}

/// The nanoseconds that reading takes.
pub(super) fn reading(script: &Script) -> f64 {
    const PER_NUMBER: f64 = 35.0;
    fn numbers(script: &Script, statements: &[Statement], most_turns: f64) -> f64 {
        let most = |size: &Expr| script.known.of(size).high.max(0) as f64;
        let of = |statement: &Statement| match &statement.action {
            Action::For(each) => {
                let turns = (script.known.length(&each.clause.args[0]) as f64).min(most_turns);
                turns * numbers(script, &each.body, MOST_HEAPS)
            }
            Action::Read(reads) => reads.iter().fold(0.0, |sum, read| {
                let width = match &read.item.entry {
                    Entry::Word { longest, .. } => 1.0 + most(longest) / 4.0,
                    Entry::Row(width, _) => most(width),
                    entry => entry.cells().len() as f64,
                };
                sum + width * read.item.count.as_ref().map_or(1.0, most)
            }),
            _ => 0.0,
        };
        statements.iter().map(of).sum()
    }
    PER_NUMBER * numbers(script, &script.statements, full_cases(script)).min(MOST_NUMBERS)
}

/// How many states share one evaluation.
pub(super) fn orders(fields: usize, is_symmetric: bool) -> f64 {
    if is_symmetric { (1..=fields).map(|it| it as f64).product() } else { 1.0 }
}
