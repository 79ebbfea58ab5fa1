//! How large a file's cases can be: chance must meet its requirements, and the engine must answer.

use fastrand::Rng;

use super::FileForm;
use crate::budget::MILLISECOND;
use crate::cases::draw::{Scale, Style};
use crate::error::{Error, ErrorKind, Result};
use crate::message::{Message, say};
use crate::rule::{Expr, Function, Op};
use crate::script::{Action, flattened};
use crate::syntax::{Entry, Promise};
use crate::warning::{Warning, WarningCode};

/// The work for the first case of the full size, which may fill tables, and for a later one.
const FULL_WORK: [u64; 2] = [2500 * MILLISECOND, 600 * MILLISECOND];
/// The same where the full size is out of reach.
const LOWER_WORK: [u64; 2] = [200 * MILLISECOND, 60 * MILLISECOND];

impl FileForm<'_> {
    /// Sets the ceiling, and gives the work that a case at it takes.
    pub fn calibrate(&mut self, rng: &mut Rng) -> Result<u64> {
        self.meet_requirements(rng)?;
        let top = self.ceiling;
        // Where each case has its own game, the first leaves nothing to the later ones.
        let shares = if self.script().rule_varies() { [FULL_WORK[1]; 2] } else { FULL_WORK };
        if let Some(work) = self.probe(top, shares, rng)? {
            // Making a case heap by heap takes many looks at values, and knows no requirement.
            let cheap = LOWER_WORK[1] + 1000 * (*self.outline().heaps.end()).min(1 << 30) as u64;
            self.layout.lens.take_if(|_| work > cheap || !self.warnings.is_empty());
            return Ok(work);
        }
        self.layout.lens = None;
        let outline = self.outline();
        let ends = [outline.span as i64, outline.heaps.end() - outline.heaps.start()];
        let scale = |[size, count]: [i64; 2]| Scale { size, count, style: Style::Uniform };
        // Where even the least case is out of reach, the engine says why.
        self.ceiling = scale([0, 0]);
        if self.draw(&[], self.ceiling, rng)?.is_none() {
            self.ceiling = scale([8, 2]);
            self.draw(&[], self.ceiling, rng)?.ok_or_else(|| self.refusal())?;
        }
        if !self.script().rule_varies() {
            // The search for a law starts anew whenever it is stopped.
            let law = || self.engine.with_last(|solver, _| solver.law().map(drop));
            self.meter.attempt(FULL_WORK[0], law)?;
        }
        let mut reached = [self.ceiling.size, self.ceiling.count];
        let (mut is_open, mut work) = ([true; 2], 0);
        // A law makes the largest numbers cheaper than middling ones, which are computed.
        if reached[1] < ends[1] {
            self.ceiling = scale([ends[0], reached[1]]);
            if let Some(more) = self.probe(self.ceiling, [2 * FULL_WORK[1], LOWER_WORK[0]], rng)? {
                (reached[0], work) = (ends[0], more);
            }
        }
        let end = self.meter.spent() + FULL_WORK[0] * 3 / 4;
        while is_open.contains(&true) && self.meter.spent() < end {
            for side in 0..2 {
                let (mut next, old) = (reached, reached[side]);
                let growth = if old < 32 {
                    old / 3 + 1
                } else {
                    old.saturating_mul(if old < 1 << 20 { 3 } else { 999 })
                };
                next[side] = old.saturating_add(growth).min(ends[side]);
                is_open[side] &= next[side] > old;
                if is_open[side] {
                    self.ceiling = scale(next);
                    match self.probe(self.ceiling, LOWER_WORK, rng)? {
                        Some(more) => (reached, work) = (next, more),
                        None => is_open[side] = false,
                    }
                }
            }
        }
        self.ceiling = scale(reached);
        if reached[0] < ends[0] || reached[1] < ends[1] {
            let count = self.outline().heaps.end().to_owned();
            let cause = match (reached[0] < ends[0], reached[1] < ends[1]) {
                (true, true) => {
                    say::and(say::sizes_stay_low(reached[0]), say::lists_stay_short(count))
                }
                (true, false) => say::sizes_stay_low(reached[0]),
                _ => say::lists_stay_short(count),
            };
            self.limit = Some(Error::fixed_limit(say::after(say::bounds_out_of_reach(), cause)));
        }
        Ok(work)
    }

    /// The work for the second of two cases. `None` if either takes more than its share.
    fn probe(&mut self, scale: Scale, shares: [u64; 2], rng: &mut Rng) -> Result<Option<u64>> {
        let (meter, mut work) = (self.meter, 0);
        for share in shares {
            let start = meter.spent();
            match meter.attempt(share, || self.draw(&[], scale, rng)) {
                Ok(Some(Some(_))) => work = meter.spent() - start,
                Err(error) if !error.is_limit() => return Err(error),
                _ => return meter.spend(0).map(|()| None),
            }
        }
        Ok(Some(work))
    }

    /// Whether chance gives an input of this scale that is legal up to its first position.
    fn is_met(&mut self, scale: Scale, rng: &mut Rng) -> Result<bool> {
        let met = self.retry(&[], scale, false, rng, |this, tape, pen| {
            let (record, ending, _) = this.glance(tape, pen)?;
            Ok((record, ending))
        });
        match met {
            // The probes find out what fits.
            Err(error) if error.kind() == ErrorKind::MemoryLimit => Ok(true),
            met => Ok(met?.is_some()),
        }
    }

    /// Where chance fails at the full size, looks for a promise that helps, or else for the counts
    /// at which it succeeds.
    fn meet_requirements(&mut self, rng: &mut Rng) -> Result<()> {
        use Promise::{
            Acyclic, Decreasing, Distinct, Increasing, Nondecreasing, Nonincreasing, Tree,
        };
        let mut scale = self.ceiling;
        if self.is_met(scale, rng)? {
            return Ok(());
        }
        let miss = self.last_miss.clone().ok_or_else(|| self.refusal())?;
        let (test, sources) = (self.requirement(&miss), &self.script().rule.sources);
        let warning = |test: &Expr, help| {
            let (message, place) = (
                say::rare_requirement(format!("`{}`", sources.quote(test.span))),
                sources.locate(test.span),
            );
            Warning::new(WarningCode::RareRequirement, message, help, Some(place))
        };
        for index in self.suspects(&miss) {
            let item = &self.layout.items[index].read.item;
            let is_pairs = matches!(&item.entry, Entry::Tuple(cells) if cells.len() == 2);
            let promises =
                [Distinct, Nondecreasing, Nonincreasing, Increasing, Decreasing, Acyclic, Tree];
            let fitting = if item.count.is_none() {
                0
            } else if is_pairs {
                7
            } else {
                5
            };
            for promise in promises.into_iter().take(fitting) {
                self.extras = vec![(index, promise)];
                if self.is_met(scale, rng)? {
                    let help = say::promise_in_use(promise.name(), &item.name.text);
                    self.warnings.extend(test.map(|test| warning(test, help)));
                    return Ok(());
                }
            }
        }
        self.extras.clear();
        let heaps = self.outline().heaps;
        scale.count = heaps.end() - heaps.start();
        while scale.count > 0 {
            scale.count /= if scale.count > 64 { 4 } else { 2 };
            if self.is_met(scale, rng)? {
                self.ceiling.count = scale.count.saturating_mul(2).max(2);
                let short = say::lists_stay_short(self.outline().heaps.end());
                let help = |test| say::also(short, self.advice(test));
                let found = test.map(|test| warning(test, help(test)));
                self.warnings.extend(found);
                return Ok(());
            }
        }
        // Small numbers may meet what large ones do not.
        self.draw_tape(&[], Scale::small(), rng)?.ok_or_else(|| self.refusal())?;
        let found = test.map(|test| warning(test, self.advice(test)));
        self.warnings.extend(found);
        Ok(())
    }

    /// Where play need not end on a graph of the input, later graphs are drawn without cycles.
    pub(super) fn avoid_cycles(&mut self) {
        for (index, each) in self.layout.items.iter().enumerate() {
            let (item, extra) = (&each.read.item, (index, Promise::Acyclic));
            let is_graph = item.count.is_some()
                && matches!(&item.entry, Entry::Tuple(pair) if pair.len() == 2);
            if is_graph
                && each.is_constant
                && item.promises.is_empty()
                && !self.extras.contains(&extra)
            {
                let (message, place) = (
                    say::rare_requirement(say::play_must_end()),
                    self.script().rule.sources.locate(item.span),
                );
                let help = say::promise_in_use(extra.1.name(), &item.name.text);
                self.warnings.push(Warning::new(
                    WarningCode::RareRequirement,
                    message,
                    help,
                    Some(place),
                ));
                self.extras.push(extra);
            }
        }
    }

    /// The promise that `test` seems to spell out.
    pub(super) fn advice(&self, test: &Expr) -> Message {
        let (script, mut calls_distinct) = (self.script(), false);
        test.walk(&mut |part| calls_distinct |= part.op == Op::Call(Function::Distinct));
        let is_sum = flattened(&script.statements).iter().any(|statement| {
            matches!(&statement.action, Action::Set(slot, value)
                if test.uses(*slot) && value.uses(*slot) && value.is_number())
        });
        match () {
            _ if calls_distinct => say::promise_instead("distinct"),
            _ if is_sum => say::promise_instead("total"),
            _ => say::some_promise_instead(),
        }
    }
}
