//! The search over terms as the last resort of a [`Discovery`]: its sample, its rounds and its rivals.

use std::sync::Arc;

use super::discovery::Discovery;
use super::fitted::{Tally, search};
use super::sample::{Points, Row, StateSample, Subject};
use super::{Known, Law};
use crate::budget::MILLISECOND;
use crate::clock::Instant;
use crate::error::{Result, unless_faulty};
use crate::measure::Measure;
use crate::message::reason;
use crate::method::{Attempt, Method};
use crate::rule::Evaluator;
use crate::term::Names;
use crate::values::{GOAL, UNKNOWN};

/// The work for one search, of values and of outcomes. More finds laws with more cases, and makes a
/// refusal slower.
const EFFORT: [u64; 2] = [700 * MILLISECOND, 1200 * MILLISECOND];
/// Where outcomes have a law already, an answer waits for the search for values. So that is brief.
const BRIEF_EFFORT: u64 = 250 * MILLISECOND;
const BRIEF_VOLUME: u64 = 1 << 11;
/// The families have the table to themselves for this long, since a longer one may show them a law.
const FAMILIES_FIRST: u64 = 250 * MILLISECOND;
const LARGEST_VOLUME: u64 = 1 << 16;
/// How often a search is made again, with the states at which the trial refuted its law.
const ROUNDS: usize = 3;

impl Discovery<'_> {
    pub fn is_searched(&self, known: &Known) -> bool {
        self.searched.iter().any(|law| Arc::ptr_eq(law, &known.law))
    }

    /// Whether no search could give a law of more states.
    pub(super) fn is_of_all(&self, known: &Known) -> bool {
        let is_partial = || known.law.domain(&mut known.names(self.subject.rule)).is_some();
        known.is_whole
            && !known.starts_only
            && (known.is_proved() || self.subject.rule.given().is_some() || !is_partial())
    }

    /// The measures of which a law is wanted, and none is held.
    fn unsearched(&self) -> Vec<Measure> {
        let rule = self.subject.rule;
        let has_values = self.grundy.as_ref().is_some_and(|known| self.is_of_all(known));
        let has_outcomes =
            has_values || self.outcome.as_ref().is_some_and(|known| self.is_of_all(known));
        let wants = |measure| self.scope.measure.is_none_or(|own| own == measure);
        let needs_values = self.scope.has_sums || rule.may_split() || !has_outcomes;
        let values = !rule.misere
            && rule.goal.is_none()
            && !has_values
            && needs_values
            && (wants(Measure::Grundy) || !has_outcomes);
        let wanted = [
            (values, Measure::Grundy),
            (!has_outcomes && wants(Measure::Outcome), Measure::Outcome),
        ];
        wanted.into_iter().filter(|each| each.0).map(|each| each.1).collect()
    }

    /// A rule with a theorem of periods has no short law that its period is not.
    pub(super) fn may_search(&self) -> bool {
        let rule = self.subject.rule;
        !(self.has_searched || self.skips_search)
            && self.has_guessed
            && self.subject.meter.allows(Method::Terms)
            && (self.sampled > 0 || rule.has_one_field())
            && !self.may_prove()
            && !self.unsearched().is_empty()
    }

    pub(super) fn search_terms(&mut self, is_growing: bool) -> Result<()> {
        if !self.may_search() || (is_growing && self.work() < FAMILIES_FIRST) {
            return Ok(());
        }
        self.has_searched = true;
        let (meter, tally) = (self.subject.meter, &Tally::default());
        let (before, start, mut sample) =
            (meter.spent(), Instant::now(), self.search_sample(self.is_brief())?);
        for measure in [Measure::Grundy, Measure::Outcome] {
            if self.unsearched().contains(&measure) {
                self.search_for(measure, &mut sample, tally)?;
            }
        }
        if meter.is_explained() {
            let (terms, milliseconds) = (tally.terms.get(), 1000.0 * tally.seconds.get());
            let verdict = if self.searched.is_empty() { "no law" } else { "a law" };
            meter.explain(&Attempt {
                method: Method::Terms,
                served: false,
                seconds: start.elapsed().as_secs_f64(),
                work: meter.spent() - before,
                reason: format!(
                    "it evaluated {terms} terms in {milliseconds:.0} ms, and found {verdict}"
                ),
            });
        }
        Ok(())
    }

    fn is_brief(&self) -> bool {
        self.scope.measure.is_none()
            && self.outcome.as_ref().is_some_and(|known| self.is_of_all(known))
    }

    fn search_sample(&self, is_brief: bool) -> Result<StateSample> {
        let subject = self.subject;
        if let Some(row) = self.row.as_ref().filter(|_| subject.rule.has_one_field()) {
            return StateSample::of_row(row.cells(), row.len(), subject.meter);
        }
        let largest = self.scope.up_to.unwrap_or(i64::MAX as u64);
        let volume = if self.scope.up_to.is_some() {
            self.sampled
        } else {
            self.sampled.min(LARGEST_VOLUME)
        };
        if is_brief {
            return StateSample::of(subject, volume.min(BRIEF_VOLUME), largest);
        }
        let mut sample = StateSample::of(subject, volume, largest)?;
        sample.add_long_tuples(subject, largest)?;
        Ok(sample)
    }

    fn search_for(
        &mut self,
        measure: Measure,
        sample: &mut StateSample,
        tally: &Tally,
    ) -> Result<()> {
        let (subject, meter) = (Subject { measure, ..self.subject }, self.subject.meter);
        if measure == Measure::Outcome {
            sample.reduce_to_outcomes();
            sample.points.retain(|point| point.cell != GOAL);
        }
        let mut is_brief = self.is_brief();
        let end = meter.spent()
            + if is_brief {
                BRIEF_EFFORT
            } else {
                EFFORT[usize::from(measure == Measure::Outcome)]
            };
        for _ in 0..ROUNDS {
            let points = Points { subject, points: &sample.points };
            let effort = end.saturating_sub(meter.spent());
            let mut laws = meter
                .attempt(effort, || search(&points, self.scope.typical, tally))?
                .unwrap_or_default();
            if !laws.is_empty() && std::mem::take(&mut is_brief) {
                *sample = self.search_sample(false)?;
                for law in std::mem::take(&mut laws) {
                    let all = Points { subject, points: &sample.points };
                    laws.extend(all.agree_with(&*law)?.then_some(law));
                }
                // The whole sample may show a law that the small one did not.
                if laws.is_empty() {
                    continue;
                }
            }
            let held = self.held(measure).clone().filter(|known| !known.starts_only);
            laws.retain(|law| {
                held.is_none()
                    || law
                        .domain(&mut Names::of(subject.rule, subject.rule.field_names().len()))
                        .is_none()
            });
            for law in std::mem::take(&mut laws) {
                laws.extend(self.fits_the_row(&*law)?.then_some(law));
            }
            let failed = self.counterexamples.len();
            let found =
                self.simplest([Ok(laws.clone())].into_iter(), |_| Ok(true), sample.covered, false)?;
            if let Some(known) = found {
                if known.is_proved() || !self.has_rival(&known, &laws, sample.covered)? {
                    self.searched.push(known.law.clone());
                    // A proved law of some states gives way only to a proved one of all.
                    self.replace(measure, Some(known));
                }
                return Ok(());
            }
            if !sample.add_states(
                subject,
                &self.counterexamples[failed.min(self.counterexamples.len())..],
            )? {
                break;
            }
        }
        Ok(())
    }

    /// The sample holds only the start of a long row.
    fn fits_the_row(&self, law: &dyn Law) -> Result<bool> {
        let row = self.row.as_ref().filter(|_| self.subject.rule.has_one_field());
        row.map_or(Ok(true), |row| {
            Row { subject: self.subject, cells: row.cells(), len: row.len() }.agrees_with(law)
        })
    }

    /// Whether another law as short fits as well, passes the trial too, and says otherwise somewhere.
    fn has_rival(&mut self, known: &Known, laws: &[Arc<dyn Law>], covered: u64) -> Result<bool> {
        let (Subject { rule, meter, .. }, extent) = (self.subject, self.scope.extent);
        let (mut evaluator, rng) = (Evaluator::new(rule, meter), &mut fastrand::Rng::with_seed(6));
        let is_close = |law: &&Arc<dyn Law>| law.complexity() <= known.law.complexity() * 3 / 2;
        for rival in laws.iter().filter(is_close).filter(|law| !Arc::ptr_eq(law, &known.law)) {
            for _ in 0..500 {
                let len = rule.arity().unwrap_or_else(|| rng.usize(1..=extent.items.clamp(1, 40)));
                let most = extent.reach.min(1 << rng.u32(1..40));
                let mut state = Vec::from_iter((0..len).map(|_| rng.i64(0..=most) >> rng.u32(..4)));
                if rule.tuple_memory() > 0 {
                    let Some(start) = unless_faulty(evaluator.start_state(&state))? else {
                        continue;
                    };
                    state = start;
                }
                let cells = [known.law.value(&state, meter)?, rival.value(&state, meter)?];
                if cells[0] == cells[1]
                    || cells.contains(&UNKNOWN)
                    || unless_faulty(evaluator.is_valid(&state))? != Some(true)
                {
                    continue;
                }
                let doubt = self.doubt.clone();
                let passes = self.simplest(
                    [Ok(vec![rival.clone()])].into_iter(),
                    |_| Ok(true),
                    covered,
                    false,
                )?;
                self.doubt = doubt;
                if passes.is_some() {
                    let (other, state) = (rival.wording(), rule.show_state(&state));
                    self.note_doubt(&*known.law, &reason::rival(other, state));
                    return Ok(true);
                }
                break;
            }
        }
        Ok(false)
    }
}
