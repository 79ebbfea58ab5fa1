//! Looks for a law in a table that grows by turns.

use std::sync::Arc;

use super::certified::LEARNT;
use super::fitted::{Guesses, POINTS_FAMILIES, PointsFamily, ROW_FAMILIES};
use super::proving::{Judgement, Proving};
use super::sample::{LONGEST_TUPLE, Points, Row, StateSample, Subject};
use super::theorems::{steps_law, window_law};
use super::{Extent, Known, Law, Trial, periodic};
use crate::budget::{MILLISECOND, Meter};
use crate::checkpoint::Keeper;
use crate::error::{Error, Result};
use crate::measure::Measure;
use crate::message::{Message, Name, part, reason, say};
use crate::rule::Rule;
use crate::shape::Shape;
use crate::values::{Cells, RowValues};

/// Nothing is guessed from a table until it is this long or has taken this much work, since laws
/// that break late are common. A splitting game gets more, as the trial can tell less about it.
const MATURE_LENGTH: u64 = 1 << 16;
const MATURE_VOLUME: u64 = 1 << 15;
const MATURE_WORK: u64 = 60 * MILLISECOND;
/// A fit sees one part in this many of a row.
const FIT_SHARE: usize = 5;
/// Only a proof is worth a longer row than this.
const LONGEST_GUESSED: u64 = 1 << 22;
const LARGEST_VOLUME: u64 = 1 << 18;
/// The prover sees this many laws of each kind, since the simplest may be one that it cannot say.
const MOST_JUDGED: usize = 3;

/// What a law is wanted for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scope {
    /// The states that it will be asked about.
    pub extent: Extent,
    /// The last heap to compute, where the user chose it. Guesses wait until then.
    pub up_to: Option<u64>,
    /// Whether a law without a proof is of any use.
    pub guesses: bool,
    /// Whether a proved law of outcomes is better than a checked one of values.
    pub needs_proof: bool,
    /// False where one heap is played, so that a formula of outcomes is better than learnt values.
    pub has_sums: bool,
    /// What the law must give, where the user chose. Outcomes may follow from a law of values.
    pub measure: Option<Measure>,
    /// Where the tuples that will be asked about have an order or a least item: one that has no other
    /// such property. The search over terms tries the narrowest domain that holds it.
    pub typical: Option<[i64; 3]>,
}

impl Scope {
    /// Any law for these states, from a table of the usual length.
    pub fn of(extent: Extent) -> Self {
        Self {
            extent,
            up_to: None,
            guesses: true,
            needs_proof: false,
            has_sums: true,
            measure: None,
            typical: None,
        }
    }

    /// The same, or with `proved` only a proved law.
    pub fn asked(extent: Extent, proved: bool) -> Self {
        Self { guesses: !proved, needs_proof: proved, ..Self::of(extent) }
    }
}

pub(crate) struct Discovery<'a> {
    pub(super) subject: Subject<'a>,
    pub(super) scope: Scope,
    pub(super) row: Option<RowValues<'a>>,
    /// The length of the row when it was last examined.
    examined: usize,
    /// The size of the next sample, or 0 when there is to be none.
    volume: u64,
    work: u64,
    has_fallen_back: bool,
    /// The work in this turn on trials that were passed, which does not shorten the search.
    passing_work: u64,
    is_over: bool,
    pub grundy: Option<Known>,
    pub outcome: Option<Known>,
    /// Every heap up to this one was computed.
    pub reached: Option<u64>,
    /// Why there is no law: the last one that agreed with the table was refused, or none is sought.
    pub doubt: Option<Message>,
    /// Whether that doubt is of a law that fits the table.
    pub has_near_miss: bool,
    /// The formulas that were refused at some heap, whatever the table says.
    refuted: Vec<String>,
    pub(super) counterexamples: Vec<Vec<i64>>,
    proving: Proving<'a>,
    /// Whether the families have had a table to fit.
    pub(super) has_guessed: bool,
    has_guessed_row: bool,
    /// The volume of the largest sample that was computed.
    pub(super) sampled: u64,
    pub(super) has_searched: bool,
    /// Whether only a proof would do, and no searched law could get one.
    pub(super) skips_search: bool,
    /// What the search over terms found. A larger table must agree with it too.
    pub(super) searched: Vec<Arc<dyn Law>>,
}

impl<'a> Discovery<'a> {
    pub fn new(rule: &'a Rule, shape: &'a Shape, scope: Scope, meter: &'a Meter) -> Self {
        let measure = if rule.misere { Measure::Outcome } else { Measure::Grundy };
        let subject = Subject { rule, shape, measure, meter };
        let has_row = rule.given() == Some(1);
        Self {
            subject,
            scope,
            row: has_row.then(|| RowValues::new(rule, shape, measure, meter)),
            examined: 0,
            volume: if rule.has_one_field() { 0 } else { 1 << 9 },
            work: 0,
            has_fallen_back: false,
            passing_work: 0,
            // The outcome of a heap that splits depends on sums, which a table of heaps lacks.
            is_over: rule.misere && rule.may_split(),
            grundy: None,
            outcome: None,
            reached: None,
            doubt: None,
            has_near_miss: false,
            refuted: Vec::new(),
            counterexamples: Vec::new(),
            proving: Proving::new(subject, scope),
            has_guessed: false,
            has_guessed_row: false,
            sampled: 0,
            has_searched: false,
            skips_search: false,
            searched: Vec::new(),
        }
    }

    /// Goes on from a checkpoint, and keeps it up to date.
    pub fn keep_in(&mut self, keeper: Keeper<'a>) -> Result<()> {
        let len = self.scope.up_to.map_or(i64::MAX as u64, |last| last.saturating_add(1));
        let row = self
            .row
            .as_mut()
            .filter(|_| !(self.subject.rule.misere && self.subject.rule.may_split()));
        let unfit = || Error::input(say::pattern_checkpoint());
        row.ok_or_else(unfit)?.keep_in(keeper, self.subject.measure, len)
    }

    /// Brings the checkpoint up to date, if there is one.
    pub fn save(&mut self) -> Result<()> {
        self.row.as_mut().map_or(Ok(()), RowValues::save)
    }

    /// The table of single sizes that the search computed.
    pub fn into_row(self) -> Option<RowValues<'a>> {
        self.row
    }

    /// Whether a longer table could turn up a proof.
    pub fn may_prove(&self) -> bool {
        periodic::may_prove(self.subject)
    }

    /// Whether more turns would change nothing.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// The work so far.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// The law of Grundy values, or else that of outcomes.
    pub fn best(&self) -> Option<&Known> {
        match self.scope.measure {
            Some(Measure::Grundy) => return self.grundy.as_ref(),
            Some(_) => {
                let mut laws = self.outcome.iter().chain(&self.grundy);
                return laws.clone().find(|known| known.is_settled()).or(laws.next());
            }
            None => {}
        }
        if !self.scope.has_sums
            && let Some(known) = self.wider_outcomes()
        {
            return Some(known);
        }
        let mut laws = self.grundy.iter().chain(&self.outcome);
        let proved = |known: &&Known| known.is_settled();
        let is_weak = self.grundy.as_ref().is_some_and(|known| !known.is_whole);
        laws.clone().find(proved).filter(|_| self.scope.needs_proof || is_weak).or(laws.next())
    }

    /// The law of all outcomes, where that of values leaves states out. It is better for one heap.
    pub fn wider_outcomes(&self) -> Option<&Known> {
        self.grundy.as_ref().filter(|known| !known.is_proved() && !self.is_of_all(known))?;
        self.outcome.as_ref().filter(|known| self.is_of_all(known))
    }

    /// The measures of which a learnt law would be better than what is held.
    fn to_learn(&self) -> Vec<Measure> {
        let is_settled = |held: &Option<Known>| held.as_ref().is_some_and(Known::is_settled);
        if self.scope.measure == Some(Measure::Outcome) {
            let needs_values = self.subject.rule.may_split() && !self.subject.rule.misere;
            let measure = if needs_values { Measure::Grundy } else { Measure::Outcome };
            let is_done = is_settled(&self.grundy) || is_settled(&self.outcome);
            return Vec::from_iter(
                (!is_done && (needs_values || !self.subject.rule.may_split())).then_some(measure),
            );
        }
        let is_enough =
            is_settled(&self.grundy) || (!self.scope.has_sums && is_settled(&self.outcome));
        let values = !self.subject.rule.misere && !is_enough;
        let outcomes = !(is_settled(&self.outcome)
            || self.has_enough_values()
            || self.subject.rule.may_split());
        let wanted = [(values, Measure::Grundy), (outcomes, Measure::Outcome)];
        wanted.into_iter().filter(|each| each.0).map(|each| each.1).collect()
    }

    /// Whether no law of outcomes is wanted: the user asks for values, or a better law is held.
    fn has_enough_values(&self) -> bool {
        if let Some(measure) = self.scope.measure {
            return measure == Measure::Grundy;
        }
        self.grundy
            .as_ref()
            .is_some_and(|known| known.is_whole && (known.is_proved() || !self.scope.needs_proof))
    }

    /// Whether [`Self::learn`] may yet give a better law.
    pub fn may_learn(&self) -> bool {
        self.may_learn_automata() || self.may_search()
    }

    fn may_learn_automata(&self) -> bool {
        self.subject.rule.tuple_memory() == 0
            && self.proving.may_learn()
            && !self.to_learn().is_empty()
    }

    pub fn prover_work(&self) -> u64 {
        self.proving.work()
    }

    /// Gives the learner its share of a turn of `effort`. While the search goes on, the families
    /// come first, since a formula says more than an automaton. The search over terms is last, as it costs most.
    pub fn learn(&mut self, effort: u64, is_searching: bool) -> Result<()> {
        if !self.may_learn_automata() {
            self.skips_search |= self.may_search() && !self.may_fit()?;
            return self.search_terms(is_searching);
        }
        if is_searching && !self.has_guessed {
            return Ok(());
        }
        let effort = if is_searching && !self.scope.needs_proof { effort / 4 } else { effort };
        if let Some(known) = self.proving.learn(&self.to_learn(), effort)? {
            self.is_over |= known.law.measure() == self.subject.measure;
            let held = self.held(known.law.measure());
            *held = Some(known);
        }
        Ok(())
    }

    /// The families that apply to this rule.
    pub fn families(&self) -> Vec<Name> {
        let rule = self.subject.rule;
        let rows = ROW_FAMILIES.iter().map(|family| family.0).filter(|_| rule.given() == Some(1));
        let points = self.points_families().iter().map(|family| family.0);
        rows.chain(points)
            .chain(self.has_searched.then_some(reason::search_over_terms as Name))
            .collect()
    }

    /// The families would take the tail of a tuple for items, so it has only the search.
    fn points_families(&self) -> &'static [PointsFamily] {
        let rule = self.subject.rule;
        if rule.has_one_field() || !rule.tail().is_empty() { &[] } else { POINTS_FAMILIES }
    }

    /// Why there is no law so far.
    pub fn failure(&self) -> Message {
        match (&self.doubt, self.reached, self.subject.rule.given()) {
            (Some(doubt), ..) => reason::no_law_but(doubt),
            (_, None, _) => reason::no_law_without_table(),
            (.., None) => reason::no_law_of_tuples(LONGEST_TUPLE),
            (_, Some(reached), _) => reason::no_law_up_to(reached),
        }
    }

    /// Drops a law that failed a later test.
    pub fn refute(&mut self, law: &dyn Law, doubt: &Message) {
        let formula = law.formula();
        for held in [&mut self.grundy, &mut self.outcome] {
            held.take_if(|known| known.law.formula() == formula);
        }
        self.note_doubt(law, doubt);
        self.refuted.push(formula);
    }

    pub(super) fn note_doubt(&mut self, law: &dyn Law, doubt: &Message) {
        let formula = law.wording().map(|text| crate::error::shorten_formula(text, 120));
        self.doubt = Some(reason::fits_but(formula, doubt));
        self.has_near_miss = true;
    }

    /// Computes for about `effort` more, and examines what there is.
    pub fn turn(&mut self, effort: u64) -> Result<()> {
        if self.is_over {
            return Ok(());
        }
        let before = self.subject.meter.spent() - self.proving.work();
        let result = self.advance(effort);
        let result = result.and(self.fall_back());
        self.work += self.subject.meter.spent()
            - self.proving.work()
            - before
            - std::mem::take(&mut self.passing_work);
        self.proving.search_work = self.work;
        self.is_over |= result.is_err();
        result
    }

    /// Steps and Levine's recursion come last: a formula is shorter than the first, and no program
    /// can rest on the second.
    fn fall_back(&mut self) -> Result<()> {
        let is_late = self.has_guessed && self.work >= 450 * MILLISECOND;
        let is_due = (is_late || self.is_over || self.examined >= 1 << 20) && !self.may_prove();
        if is_due && self.best().is_none() { self.take_last_resort() } else { Ok(()) }
    }

    /// Ends the search with one of those, if the rule has it and its values have no other law.
    pub fn take_last_resort(&mut self) -> Result<()> {
        let Subject { rule, meter, .. } = self.subject;
        if self.grundy.is_some() || self.has_fallen_back {
            return Ok(());
        }
        let known = steps_law(rule, meter)?.or_else(|| window_law(rule, meter));
        self.has_fallen_back = true;
        if known.is_some() {
            (self.grundy, self.doubt, self.is_over) = (known, None, true);
        }
        Ok(())
    }

    /// Whether a fitted law could be of use.
    fn may_fit(&mut self) -> Result<bool> {
        Ok(self.scope.guesses || self.proving.obstacle()?.is_none())
    }

    fn advance(&mut self, effort: u64) -> Result<()> {
        if !periodic::has_theorem(self.subject) && !self.may_fit()? {
            let obstacle = self.proving.obstacle()?.unwrap_or(&Message::EMPTY).clone();
            self.doubt = Some(reason::no_theorem(obstacle));
            self.is_over = true;
            return Ok(());
        }
        let is_late = self.work >= MATURE_WORK * if self.subject.rule.may_split() { 2 } else { 1 };
        let row_goes_on = self.advance_row(effort, is_late)?;
        let is_settled = self.main_law().is_some_and(Known::is_settled);
        let sample_goes_on = !is_settled && self.advance_sample(effort, is_late)?;
        // The learner starts after the first guess, and its automaton would keep a formula of the starts out.
        if self.has_guessed
            && !self.has_guessed_row
            && let Some(row) = self.row.take_if(|row| row.len() >= 64)
        {
            let examined = self.examine_row(row.cells(), row.len(), true);
            self.row = Some(row);
            examined?;
        }
        self.is_over = is_settled || !(row_goes_on || sample_goes_on);
        Ok(())
    }

    fn main_law(&self) -> Option<&Known> {
        match self.scope.measure {
            _ if self.subject.rule.misere => self.outcome.as_ref(),
            Some(Measure::Outcome) => self.best(),
            _ => self.grundy.as_ref(),
        }
    }

    /// Says whether the row can grow further.
    fn advance_row(&mut self, effort: u64, is_late: bool) -> Result<bool> {
        let Some(mut row) = self.row.take() else { return Ok(false) };
        let goes_on = self.grow_row(&mut row, effort, is_late);
        self.row = Some(row);
        goes_on
    }

    fn grow_row(&mut self, row: &mut RowValues, effort: u64, is_late: bool) -> Result<bool> {
        let (meter, rule) = (self.subject.meter, self.subject.rule);
        // The row's outcomes and the search for a period need room beside it.
        let room = (meter.free_memory() / 16).max(row.len() as u64);
        let room = if self.may_prove() { room } else { room.min(LONGEST_GUESSED) };
        let longest = self.scope.up_to.map_or(room, |last| last.saturating_add(1));
        let growth = if row.len() < 1 << 22 { 4.0 } else { 1.25 };
        let wanted = ((row.len() as f64 * growth) as u64).max(256).min(longest);
        meter.attempt(effort, || row.extend(wanted))?;
        let (len, is_full) = (row.len(), row.len() as u64 >= longest);
        if len > self.examined + self.examined / 5 || (is_full && len > self.examined) {
            let is_long = len as u64 >= MATURE_LENGTH * if rule.may_split() { 4 } else { 1 };
            let is_mature = is_full || (self.scope.up_to.is_none() && (is_late || is_long));
            let may_guess = is_mature && self.may_fit()?;
            self.examine_row(row.cells(), len, may_guess)?;
            (self.examined, self.reached) = (len, Some(len as u64 - 1));
        }
        Ok(!is_full)
    }

    fn examine_row(&mut self, cells: &Cells, len: usize, may_guess: bool) -> Result<()> {
        let row = Row { subject: self.subject, cells, len };
        self.has_guessed_row |= may_guess;
        self.examine(row, may_guess)?;
        if self.has_enough_values() || !may_guess || self.subject.rule.misere {
            return Ok(());
        }
        let meter = self.subject.meter;
        let _lease = meter.reserve(part::the_table, len as u64)?;
        meter.spend(len as u64 / 4)?;
        let (subject, cells) = (self.of_outcomes(), &cells.outcomes(len));
        self.examine(Row { subject, cells, len }, may_guess)
    }

    fn of_outcomes(&self) -> Subject<'a> {
        Subject { measure: Measure::Outcome, ..self.subject }
    }

    fn examine(&mut self, row: Row, may_guess: bool) -> Result<()> {
        let Subject { rule, measure, .. } = row.subject;
        if self.has_proved_formula(measure) {
            return Ok(());
        }
        if let Some(known) = periodic::prove(&row)?.and_then(Known::proved) {
            *self.held(measure) = Some(known);
            return Ok(());
        }
        // A law of all states also gives moves, so one of start states does not replace it.
        let has_better = rule.has_memory()
            && self.held(measure).as_ref().is_some_and(|known| !known.starts_only);
        if !may_guess || has_better {
            return Ok(());
        }
        let first_part = Row { len: row.len / FIT_SHARE, ..row };
        let agrees = |law: &dyn Law| row.agrees_with(law);
        let searched = self.searched_for(measure).filter(|_| rule.has_one_field());
        let guesses = ROW_FAMILIES.iter().map(|(_, fit)| fit(&first_part)).chain(searched);
        let found = self.simplest(guesses, agrees, row.len as u64 - 1, rule.has_memory())?;
        self.replace(measure, found);
        Ok(())
    }

    /// Says whether a larger sample is to come.
    fn advance_sample(&mut self, effort: u64, is_late: bool) -> Result<bool> {
        if self.volume == 0 || !self.may_fit()? {
            return Ok(false);
        }
        let (subject, volume) = (self.subject, self.volume);
        let largest = self.scope.up_to.unwrap_or(i64::MAX as u64);
        let before = subject.meter.spent();
        let Some(mut sample) =
            subject.meter.attempt(effort, || StateSample::of(subject, volume, largest))?
        else {
            return Ok(true);
        };
        // The next sample costs several times as much, so one that took a while is examined.
        let is_dear = subject.meter.spent() - before >= MATURE_WORK / 8;
        let is_last = match self.scope.up_to {
            Some(last) => sample.covered >= last,
            None => volume >= LARGEST_VOLUME,
        };
        if is_last
            || (self.scope.up_to.is_none() && (is_late || is_dear || volume >= MATURE_VOLUME))
        {
            self.examine_sample(&sample, subject)?;
            if !self.has_enough_values() && !subject.rule.misere {
                sample.reduce_to_outcomes();
                self.examine_sample(&sample, self.of_outcomes())?;
            }
        }
        (self.reached, self.sampled) = (self.reached.max(Some(sample.covered)), volume);
        self.volume = if is_last { 0 } else { volume.saturating_mul(4) };
        Ok(!is_last)
    }

    fn examine_sample(&mut self, sample: &StateSample, subject: Subject) -> Result<()> {
        if self.has_proved_formula(subject.measure) {
            return Ok(());
        }
        let first_part = Points { subject, points: sample.first_part() };
        let rest = Points { subject, points: &sample.points[first_part.points.len()..] };
        let agrees = |law: &dyn Law| rest.agree_with(law);
        let searched = self.searched_for(subject.measure);
        let families = self.points_families().iter();
        let guesses = families.map(|(_, fit)| fit(&first_part)).chain(searched);
        let found = self.simplest(guesses, agrees, sample.covered, false)?;
        if found.is_some()
            || !self.held(subject.measure).as_ref().is_some_and(|known| known.starts_only)
        {
            self.replace(subject.measure, found);
        }
        Ok(())
    }

    fn searched_for(&self, measure: Measure) -> Option<Result<Guesses>> {
        let laws =
            Vec::from_iter(self.searched.iter().filter(|law| law.measure() == measure).cloned());
        (!laws.is_empty()).then_some(Ok(laws))
    }

    /// A formula says more than an automaton, so the families go on beside a learnt law.
    fn has_proved_formula(&mut self, measure: Measure) -> bool {
        self.held(measure)
            .as_ref()
            .is_some_and(|known| known.is_proved() && known.law.kind() != LEARNT)
    }

    /// Puts what a larger table shows in the place of a law, unless that would lose a proof.
    pub(super) fn replace(&mut self, measure: Measure, found: Option<Known>) {
        let held = self.held(measure);
        if !held.as_ref().is_some_and(Known::is_proved)
            || found.as_ref().is_some_and(Known::is_settled)
        {
            *held = found;
        }
    }

    pub(super) fn held(&mut self, measure: Measure) -> &mut Option<Known> {
        if measure == Measure::Grundy { &mut self.grundy } else { &mut self.outcome }
    }

    /// The guess with the shortest formula that agrees with the table, and is proved or passes the trial.
    pub(super) fn simplest(
        &mut self,
        guesses: impl Iterator<Item = Result<Guesses>>,
        agrees: impl Fn(&dyn Law) -> Result<bool>,
        checked_up_to: u64,
        starts_only: bool,
    ) -> Result<Option<Known>> {
        let Subject { rule, shape, meter, .. } = self.subject;
        let mut laws: Vec<Arc<dyn Law>> = guesses.collect::<Result<Vec<_>>>()?.concat();
        // A period is the plainest kind of law, however long its table.
        laws.sort_by_cached_key(|law| (law.period().is_none(), law.complexity()));
        let mut is_simplest = true;
        self.has_guessed = true;
        // Each law that is left, and whether it is known to agree with the table.
        let mut open: Vec<(Arc<dyn Law>, bool)> = Vec::new();
        for law in laws {
            let judged =
                open.iter().filter(|(other, agrees)| *agrees && other.kind() == law.kind());
            if judged.count() >= MOST_JUDGED || self.proving.obstacle()?.is_some() {
                open.push((law, false));
            } else if !self.refuted.contains(&law.formula()) && agrees(&*law)? {
                match self.proving.judge(&law, starts_only)? {
                    Judgement::Proved(known) if known.is_whole || open.is_empty() => {
                        return Ok(Some(known));
                    }
                    Judgement::Refuted(state) => {
                        if std::mem::take(&mut is_simplest) {
                            let doubt = reason::fails_at(rule.show_state(&state));
                            self.note_doubt(&*law, &doubt);
                        }
                        self.refuted.push(law.formula());
                    }
                    _ => open.push((law, true)),
                }
            }
        }
        if !self.scope.guesses {
            return Ok(None);
        }
        for (law, is_compared) in open {
            if !is_compared && (self.refuted.contains(&law.formula()) || !agrees(&*law)?) {
                continue;
            }
            // A law that is found again in a larger table has had its trial.
            if let Some(held) = self.held(law.measure()).clone()
                && !held.is_proved()
                && (held.starts_only, held.law.formula()) == (starts_only, law.formula())
                && agrees(&*held.law)?
            {
                return Ok(Some(Known::checked(held.law, checked_up_to, starts_only)));
            }
            let trial = Trial { rule, shape, law: &*law, starts_only, checked_up_to, meter };
            let before = meter.spent();
            match trial.beyond_table(self.scope.extent, &mut self.counterexamples)? {
                None => {
                    self.passing_work += meter.spent() - before;
                    return Ok(Some(Known::checked(law, checked_up_to, starts_only)));
                }
                // It is not refuted for good, as a longer table may settle the doubt.
                Some(doubt) if std::mem::take(&mut is_simplest) => self.note_doubt(&*law, &doubt),
                Some(_) => {}
            }
        }
        Ok(None)
    }
}
