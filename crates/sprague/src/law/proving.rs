//! The prover's part in the search for a law: it judges fitted laws, and learns others.

use std::sync::Arc;

use super::certified::{Certified, agrees};
use super::learner::{Learner, Table};
use super::sample::Subject;
use super::{Known, Law, Scope};
use crate::automata::{Automaton, Numeration, learn};
use crate::budget::{MILLISECOND, Meter};
use crate::clock::Instant;
use crate::error::{ErrorKind, Result, unless_faulty};
use crate::measure::Measure;
use crate::message::{Message, reason};
use crate::method::{Attempt, Method};
use crate::proof::{Certificate, Prover, Statement, Verdict, unless_beyond};
use crate::rule::Rule;
use crate::term::{Names, Term};
use crate::values::UNKNOWN;

/// The prover's work in all, unless a quarter of the search's is more. With more, it proves rules
/// that need a longer table, and those out of its reach are refused later.
const USUAL_WORK: u64 = 120 * MILLISECOND;
/// The same where only a proof will do.
const WORK_FOR_A_PROOF: u64 = 2500 * MILLISECOND;
/// The least work for the proof of a new guess.
const GLANCE: u64 = 3 * MILLISECOND;
/// The most work for the automata that find the moves of a proved law.
const GUIDE_WORK: u64 = 300 * MILLISECOND;

type Lesson = (Measure, Numeration);

/// What became of a fitted law.
pub(super) enum Judgement {
    Proved(Known),
    Refuted(Vec<i64>),
    Open,
}

pub(super) struct Proving<'a> {
    subject: Subject<'a>,
    scope: Scope,
    prover: Prover<'a>,
    /// Why no law of this rule can be proved, once that is settled.
    obstacle: Option<Option<Message>>,
    learner: Option<Learner<'a>>,
    /// The table that is being learnt from, with the measures and numerations still to be tried.
    lessons: Option<(Table, Vec<Lesson>)>,
    is_exhausted: bool,
    /// Fitted laws that were neither proved nor refuted, and whether each is one of starts only.
    open: Vec<(Arc<dyn Law>, bool)>,
    /// The automata that were learnt, and whether each has had its chance of a proof.
    guesses: Vec<(Lesson, Arc<Automaton>, bool)>,
    /// The work for the table in hand.
    table_work: u64,
    work: u64,
    seconds: f64,
    /// The work of the search that this is a part of.
    pub search_work: u64,
    /// What it proved, for an explanation.
    success: Option<String>,
    /// A proved formula for the outcome of every state.
    lost: Option<Message>,
}

/// A law's expression and its domain.
fn terms_of(
    law: &dyn Law,
    at_starts: bool,
    rule: &Rule,
    meter: &Meter,
) -> Result<Option<(Term, Option<Term>)>> {
    let count = if at_starts { rule.given() } else { rule.arity() };
    let names = &mut Names::of(rule, count.unwrap_or(1));
    let Some(body) = law.expression(names) else { return Ok(None) };
    let domain = law.domain(names);
    let read = |text: &str| Term::read(names.scope(meter)?, "law", text, meter);
    let both = read(&body).and_then(|body| Ok((body, domain.as_deref().map(read).transpose()?)));
    unless_faulty(both)
}

fn statement<'t>(law: &dyn Law, (body, domain): &'t (Term, Option<Term>)) -> Statement<'t> {
    Statement {
        measure: law.measure(),
        body,
        domain: domain.as_ref(),
        ignores_goal: law.ignores_goal(),
    }
}

impl<'a> Proving<'a> {
    pub fn new(subject: Subject<'a>, scope: Scope) -> Self {
        let mut prover = Prover::new(subject.rule, subject.meter);
        prover.reach = Some(scope.extent.reach);
        let is_off = !subject.meter.allows(Method::Prover);
        Self {
            subject,
            scope,
            prover,
            obstacle: is_off.then(|| Some(reason::prover_off())),
            learner: None,
            lessons: None,
            is_exhausted: false,
            open: Vec::new(),
            guesses: Vec::new(),
            table_work: 0,
            work: 0,
            seconds: 0.0,
            search_work: 0,
            success: None,
            lost: None,
        }
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    fn work_left(&self) -> u64 {
        let least = if self.scope.needs_proof && self.success.is_none() {
            WORK_FOR_A_PROOF
        } else {
            USUAL_WORK
        };
        least.max(self.search_work / 4).saturating_sub(self.work)
    }

    /// Runs `step` with at most `effort`, on the prover's own account.
    fn within<T>(
        &mut self,
        effort: u64,
        step: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        let meter = self.subject.meter;
        let (before, start) = (meter.spent(), Instant::now());
        let result = meter.attempt(effort, || step(self));
        self.work += meter.spent() - before;
        self.seconds += start.elapsed().as_secs_f64();
        self.is_exhausted |=
            result.as_ref().is_err_and(|error| error.kind() == ErrorKind::TimeLimit);
        result
    }

    /// Why automata can prove no law of this rule.
    pub fn obstacle(&mut self) -> Result<Option<&Message>> {
        if self.obstacle.is_none() {
            let arena = self.within(self.work_left() / 2, |this| this.prover.ending_arena())?;
            self.obstacle = Some(match arena {
                Some(Ok(arena)) => {
                    self.learner = Some(Learner::new(self.subject, &arena, self.scope.up_to));
                    None
                }
                Some(Err(reason)) => Some(reason),
                None => Some(reason::automata_too_large()),
            });
        }
        Ok(self.obstacle.as_ref().and_then(Option::as_ref))
    }

    /// Whether the learner has more to try.
    pub fn may_learn(&self) -> bool {
        !self.is_exhausted && self.work_left() > 0 && !matches!(self.obstacle, Some(Some(_)))
    }

    pub fn judge(&mut self, law: &Arc<dyn Law>, starts_only: bool) -> Result<Judgement> {
        let Subject { rule, meter, .. } = self.subject;
        let is_known = |(other, at_starts): &(Arc<dyn Law>, bool)| {
            (*at_starts, other.formula()) == (starts_only, law.formula())
        };
        if self.obstacle()?.is_some() || self.open.iter().any(is_known) {
            return Ok(Judgement::Open);
        }
        // The learner keeps a share, since a formula may be much harder to say than its values.
        let verdict = self.within(self.work_left() * 2 / 3, |this| {
            let terms = if starts_only { None } else { terms_of(&**law, false, rule, meter)? };
            terms.map(|terms| this.prover.prove(statement(&**law, &terms))).transpose()
        })?;
        match verdict.flatten() {
            Some(Verdict::Proved(certificate)) => Ok(self
                .certified(certificate, Some(law.clone()), false)?
                .map_or(Judgement::Open, Judgement::Proved)),
            Some(Verdict::Refuted(state, _)) => Ok(Judgement::Refuted(state)),
            _ if self.within(self.work_left(), |this| this.is_window_law(&**law))?
                == Some(true) =>
            {
                self.success =
                    Some("it proved that the law is the recursion of a theorem".to_owned());
                Ok(Judgement::Proved(Known::by_theorem(law.clone(), reason::levine())))
            }
            _ => {
                self.open.push((law.clone(), starts_only));
                Ok(Judgement::Open)
            }
        }
    }

    fn is_window_law(&mut self, law: &dyn Law) -> Result<bool> {
        let Subject { rule, meter, .. } = self.subject;
        if !rule.has_one_field() || law.measure() != Measure::Grundy {
            return Ok(false);
        }
        let Some((body, None)) = terms_of(law, false, rule, meter)? else { return Ok(false) };
        let cell = |state: &[i64]| {
            Ok(unless_faulty(body.at(state, meter))?.map_or(UNKNOWN, |value| value as u64))
        };
        Ok(self.prover.is_window_law(&body)? && agrees(law, 1, cell, meter)?)
    }

    fn certified(
        &mut self,
        mut certificate: Certificate,
        fitted: Option<Arc<dyn Law>>,
        at_starts: bool,
    ) -> Result<Option<Known>> {
        let Subject { rule, meter, .. } = self.subject;
        self.prover.add_guides(&mut certificate, GUIDE_WORK)?;
        self.success = Some(format!(
            "it proved a law of {} in {}, with automata of up to {} states",
            if certificate.measure == Measure::Grundy { "values" } else { "outcomes" },
            certificate.numeration().name().english(),
            certificate.most_states
        ));
        if certificate.measure == Measure::Outcome && certificate.is_whole && !at_starts {
            self.lost = fitted.as_ref().map(|law| law.wording());
        }
        Certified::known(certificate, fitted, at_starts, self.lost.as_ref(), rule, meter)
    }

    /// Learns for about `effort`. Gives a law of one of `measures`, if it proves one.
    pub fn learn(&mut self, measures: &[Measure], effort: u64) -> Result<Option<Known>> {
        let end = self.work.saturating_add(effort);
        while self.obstacle()?.is_none() && self.may_learn() && self.work < end {
            let Some((table, lessons)) = &mut self.lessons else {
                let before = self.work;
                self.grow_table(measures, (end - self.work).min(self.work_left()))?;
                self.table_work += self.work - before;
                continue;
            };
            let Some((measure, numeration)) = lessons.pop() else {
                (self.lessons, self.table_work) = (None, 0);
                continue;
            };
            if measures.contains(&measure) {
                let (table, meter) = (table.clone(), self.subject.meter);
                let guess = self
                    .within(self.work_left(), |_| learn(&table.sample(measure), numeration, meter));
                let guess = unless_beyond(guess)?.flatten().flatten().map(Arc::new);
                if let Some(known) =
                    guess.map(|guess| self.try_guess(measure, guess)).transpose()?.flatten()
                {
                    return Ok(Some(known));
                }
            }
        }
        Ok(None)
    }

    fn grow_table(&mut self, measures: &[Measure], effort: u64) -> Result<()> {
        let table =
            self.within(effort, |this| this.learner.as_mut().map_or(Ok(None), Learner::next_table));
        match unless_beyond(unless_faulty(table))?.flatten() {
            Some(None) => {}
            Some(Some(Some(table))) => {
                let numerations = self.prover.numerations(&[]).into_iter().rev();
                let lessons = numerations
                    .flat_map(|each| measures.iter().rev().map(move |&measure| (measure, each)));
                self.lessons = Some((table, lessons.collect()));
            }
            _ => self.is_exhausted = true,
        }
        Ok(())
    }

    fn try_guess(&mut self, measure: Measure, guess: Arc<Automaton>) -> Result<Option<Known>> {
        // The proof of a right guess is quick, and a wrong guess is what grows large. So a guess
        // gets only a glance until a longer table gives it again, and none while guesses grow.
        let lesson = (measure, guess.numeration);
        let effort = match self.guesses.iter().rfind(|(own, ..)| *own == lesson) {
            Some((_, last, is_judged)) if *last == guess => {
                if *is_judged {
                    0
                } else {
                    self.work_left().max(USUAL_WORK)
                }
            }
            Some((_, last, _)) if 2 * guess.len() > 3 * last.len() => 0,
            _ => GLANCE.max(self.table_work),
        };
        let verdict = match effort {
            0 => None,
            _ => self.within(effort, |this| this.prover.prove_automaton(measure, guess.clone()))?,
        };
        let is_judged = verdict.is_some()
            || self.guesses.iter().any(|each| (each.0, &each.1) == (lesson, &guess));
        self.guesses.push((lesson, guess, is_judged));
        let Some(Verdict::Proved(certificate)) = verdict else { return Ok(None) };
        let Subject { rule, meter, .. } = self.subject;
        let mut fits = self.open.clone();
        fits.sort_by_key(|(_, at_starts)| *at_starts);
        for (law, at_starts) in fits.into_iter().filter(|(law, _)| law.measure() == measure) {
            let is_same =
                meter.attempt(USUAL_WORK, || match terms_of(&*law, at_starts, rule, meter)? {
                    Some(terms) => {
                        self.prover.is_same(statement(&*law, &terms), &certificate, at_starts)
                    }
                    None => Ok(false),
                })?;
            if is_same == Some(true) {
                return self.certified(certificate, Some(law), at_starts);
            }
        }
        self.certified(certificate, None, false)
    }
}

/// The prover works inside the turns of the law, and has its own line in an explanation.
impl Drop for Proving<'_> {
    fn drop(&mut self) {
        let Self { work, seconds, subject, .. } = *self;
        if work > 0 && subject.meter.is_explained() {
            let reason =
                self.success.take().or(self.obstacle.take().flatten().map(|it| it.english()));
            let reason = reason.unwrap_or_else(|| "it proved no law".to_owned());
            subject.meter.explain(&Attempt {
                method: Method::Prover,
                served: false,
                seconds,
                work,
                reason,
            });
        }
    }
}
