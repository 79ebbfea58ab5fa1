//! The ways to decide a claim, in turn: automata, a proved law, the table, and the trial.

use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;

use super::guess::{Guess, Said};
use super::refutation::Failure;
use super::step::{Source, Step};
use super::suspects::{Suspects, at_random};
use super::table;
use crate::budget::{MILLISECOND, Meter};
use crate::error::{Result, unless_faulty};
use crate::law::{Extent, Known, Law, Scope, Trial, in_misere_play};
use crate::measure::Measure;
use crate::message::{Message, reason, say};
use crate::proof::{Certificate, Likeness, Prover, Verdict, unless_beyond};
use crate::report::{Decision, DecisionStatus};
use crate::rule::{Evaluator, Rule};
use crate::solver::Analysis;
use crate::values::UNKNOWN;

/// The most work for one proof. More decides harder claims, and delays the check of the others.
const PROOF_WORK: u64 = 1500 * MILLISECOND;
const LAW_WORK: u64 = 2000 * MILLISECOND;
/// The same for the table. Most false claims fail in a short one, which comes before a law is sought.
const TABLE_WORK: u64 = 500 * MILLISECOND;
const GLANCE: u64 = 5 * MILLISECOND;
/// The same for each kind of place that is tested, and for the trial.
const PLACES_WORK: u64 = 300 * MILLISECOND;
const TRIAL_WORK: u64 = 3000 * MILLISECOND;
/// The states of every size at which a claim is compared with a proved law.
const COMPARED: usize = 4000;
/// A trial in which the claim gave fewer cells than this has shown nothing.
const LEAST_ANSWERS: u64 = 100;

enum Finding {
    Proved(Message),
    Refuted(Failure),
    Checked,
    /// Why it is not even checked.
    Doubted(Message),
}

struct Inquiry<'a> {
    analysis: &'a Analysis,
    guess: &'a Guess<'a>,
    meter: &'a Meter,
    prover: Prover<'a>,
    /// A proved law of the game, which knows the truth at any state.
    law: Option<Known>,
    /// Why automata did not decide.
    obstacle: Message,
    checked_up_to: Option<u64>,
}

pub(super) fn decide(analysis: &Analysis, guess: &Guess, meter: &Meter) -> Result<Decision> {
    let mut inquiry = Inquiry {
        analysis,
        guess,
        meter,
        prover: Prover::new(guess.rule, meter),
        law: None,
        obstacle: reason::calls_itself(),
        checked_up_to: None,
    };
    let (finding, obstacle) = (inquiry.run(), inquiry.obstacle);
    let decision = |status, reason: Message| Decision {
        status,
        of: guess.measure,
        reason: reason.english(),
        words: vec![reason],
        counterexample: None,
        checked_up_to: inquiry.checked_up_to,
        limit: None,
    };
    Ok(match finding {
        Ok(Finding::Proved(reason)) => {
            Decision { checked_up_to: None, ..decision(DecisionStatus::Proved, reason) }
        }
        Ok(Finding::Refuted(failure)) => {
            let (refutation, reason, fault) = guess.refutation(failure, meter)?;
            let mut refuted = decision(DecisionStatus::Refuted, reason);
            refuted.words.extend(fault);
            Decision { counterexample: Some(refutation), checked_up_to: None, ..refuted }
        }
        Ok(Finding::Checked) => decision(DecisionStatus::Checked, obstacle),
        Ok(Finding::Doubted(doubt)) => {
            decision(DecisionStatus::Unknown, say::also(obstacle, doubt))
        }
        Err(limit) if limit.is_limit() => {
            let unknown = decision(DecisionStatus::Unknown, limit.cause());
            Decision { limit: Some(limit), ..unknown }
        }
        Err(error) => return Err(error),
    })
}

/// `None` where `work` takes more than `effort`, or more room than there is.
fn within<T>(effort: u64, meter: &Meter, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
    Ok(unless_beyond(meter.attempt(effort, work))?.flatten())
}

/// A law with a proof, in the rule's own way of playing.
pub(super) fn proved_law(analysis: &Analysis, meter: &Meter) -> Result<Option<Known>> {
    let search = analysis.find_law(Scope::asked(Extent::ALL, true), LAW_WORK, meter);
    let law = unless_faulty(search)?.and_then(|found| found.law).filter(Known::is_proved);
    Ok(match analysis.rule.misere {
        true => law.map(in_misere_play).filter(|it| it.law.measure() == Measure::Outcome),
        false => law,
    })
}

/// The automata of a proved law. One that a theorem proved is proved again from its expression.
pub(super) fn certificate_of(
    known: &Known,
    rule: &Rule,
    prover: &mut Prover,
    meter: &Meter,
) -> Result<Option<Certificate>> {
    if let Some(certificate) = known.law.certificate() {
        return Ok(Some(certificate.clone()));
    }
    let names = &mut known.names(rule);
    let Some(text) = known.law.expression(names) else { return Ok(None) };
    let law = crate::term::Law::new(&names.state(), &text, known.law.domain(names).as_deref());
    let Some(law) = unless_faulty(law)? else { return Ok(None) };
    let statement = super::export::statement_of(&law, known.law.measure());
    Ok(match within(PROOF_WORK, meter, || prover.prove(statement))? {
        Some(Verdict::Proved(certificate)) => Some(certificate),
        _ => None,
    })
}

impl Inquiry<'_> {
    fn run(&mut self) -> Result<Finding> {
        if !self.guess.calls_itself()
            && let Some(finding) = self.by_automata()?
        {
            return Ok(finding);
        }
        let Self { analysis, guess, meter, .. } = *self;
        if let Some(failure) = table::compare(analysis, guess, GLANCE, meter)?.failure {
            return Ok(Finding::Refuted(failure));
        }
        if guess.calls_itself()
            && guess.measure == Measure::Grundy
            && within(PROOF_WORK, meter, || self.prover.is_window_law(&guess.term))? == Some(true)
        {
            return Ok(Finding::Proved(reason::levine()));
        }
        self.law = proved_law(analysis, meter)?;
        if let Some(finding) = self.by_law()? {
            return Ok(finding);
        }
        let table = table::compare(analysis, guess, TABLE_WORK, meter)?;
        if let Some(failure) = table.failure {
            return Ok(Finding::Refuted(failure));
        }
        self.checked_up_to = table.checked_up_to.filter(|_| table.fault.is_none());
        match (self.checked_up_to, table.fault) {
            (Some(_), _) if guess.rule.tuple_memory() > 0 => self.by_playing(),
            (Some(checked_up_to), _) => self.by_trial(checked_up_to),
            (_, Some(fault)) => Ok(Finding::Doubted(reason::faulty_rule(fault))),
            _ => Ok(Finding::Doubted(reason::no_table())),
        }
    }

    fn by_automata(&mut self) -> Result<Option<Finding>> {
        let Self { guess, meter, .. } = *self;
        self.obstacle = match within(PROOF_WORK, meter, || self.prover.prove(guess.statement()))? {
            None => reason::automata_too_large(),
            Some(Verdict::Unknown(reason)) => reason,
            Some(Verdict::Proved(it)) => return Ok(Some(Finding::Proved(it.reason()))),
            Some(Verdict::Refuted(state, claim)) => match self.test(&state)? {
                Err(failure) => return Ok(Some(Finding::Refuted(failure))),
                Ok(false) => {
                    let flaw = within(PROOF_WORK, meter, || self.prover.flaw_at(&claim, &state))?;
                    let failure = Failure { flaw: flaw.flatten(), ..Failure::at(&state) };
                    return Ok(Some(Finding::Refuted(failure)));
                }
                Ok(true) => {
                    let state = guess.rule.show_state(&state);
                    reason::unconfirmed(state)
                }
            },
        };
        Ok(None)
    }

    /// Compares the claim with the automaton of the proved law, at all states at once.
    fn by_law(&mut self) -> Result<Option<Finding>> {
        let Self { guess, meter, .. } = *self;
        let Some(known) = &self.law else { return Ok(None) };
        let Some(law) = certificate_of(known, guess.rule, &mut self.prover, meter)? else {
            return Ok(None);
        };
        let likeness = within(PROOF_WORK, meter, || self.prover.compare(guess.statement(), &law))?;
        Ok(match likeness {
            Some(Likeness::Same) if law.is_whole => {
                Some(Finding::Proved(reason::equals_a_law(law.reason())))
            }
            Some(Likeness::Differs { state, is_certain }) => match self.test(&state)? {
                Err(failure) => Some(Finding::Refuted(failure)),
                Ok(false) if is_certain => {
                    let actual = guess.due(law.cell(&state, meter)?);
                    Some(Finding::Refuted(Failure { actual, ..Failure::at(&state) }))
                }
                Ok(_) => None,
            },
            _ => None,
        })
    }

    /// The failure at `state`, or whether the claim was seen to hold there.
    fn test(&self, state: &[i64]) -> Result<Result<bool, Failure>> {
        let Self { guess, meter, .. } = *self;
        if let Some(mark) = guess.mark(state, meter)? {
            return Ok(Ok(mark != UNKNOWN));
        }
        let claimed = match guess.at(state, meter)? {
            Said::Cell(cell) => cell,
            Said::Nothing => return Ok(Ok(false)),
            Said::Negative(_) | Said::Fault(_) => return Ok(Err(Failure::at(state))),
        };
        if let Some(Known { law, .. }) = &self.law
            && (law.measure() == Measure::Grundy || guess.measure == Measure::Outcome)
            && let Some(actual) = guess.due(law.value(state, meter)?)
        {
            if actual == claimed {
                return Ok(Ok(true));
            }
            let truth = Source { measure: law.measure(), cell: &mut |part| law.value(part, meter) };
            return guess.mismatch(state, actual, truth, meter).map(Err);
        }
        let mut own = Source { measure: guess.measure, cell: &mut |part| guess.value(part, meter) };
        Ok(match own.step(guess.rule, state, (guess.measure, claimed), meter)? {
            Step::Fails(flaw) => Err(Failure { flaw: Some(flaw), ..Failure::at(state) }),
            step => Ok(matches!(step, Step::Holds)),
        })
    }

    /// The first failure among these starts, or else the first of them that was not settled.
    fn test_all(&self, starts: &[Vec<i64>]) -> Result<Result<Option<Vec<i64>>, Failure>> {
        let mut evaluator = Evaluator::new(self.guess.rule, self.meter);
        let (end, mut open) = (self.meter.spent() + PLACES_WORK, None);
        for given in starts {
            let state = unless_faulty(evaluator.start_state(given))?;
            match state.filter(|_| self.meter.spent() < end).map(|it| self.test(&it)).transpose()? {
                Some(Err(failure)) => return Ok(Err(failure)),
                Some(Ok(true)) => {}
                _ => open = open.or(Some(given)),
            }
        }
        Ok(Ok(open.cloned()))
    }

    /// Lowers the fields of a failure that chance found, while it stays one.
    fn lowered(&self, mut failure: Failure) -> Result<Finding> {
        let fields = if self.guess.rule.has_memory() { 0 } else { failure.state.len() };
        within(PLACES_WORK, self.meter, || {
            for (bit, field) in (0..63).rev().flat_map(|bit| (0..fields).map(move |at| (bit, at))) {
                let mut lower = failure.state.clone();
                lower[field] -= 1 << bit;
                if lower[field] >= 0
                    && let Err(lesser) = self.test(&lower)?
                {
                    failure = lesser;
                }
            }
            Ok(())
        })?;
        Ok(Finding::Refuted(failure))
    }

    /// The trial would take a tuple's memory for items, so the step is tested along random games.
    /// That can refute a claim, but is too little to call it checked.
    fn by_playing(&self) -> Result<Finding> {
        const LONGEST: usize = 12;
        const FIRST_OPTIONS: usize = 64;
        let (mut evaluator, rng) =
            (Evaluator::new(self.guess.rule, self.meter), &mut Rng::with_seed(3));
        let mut play = || {
            let (length, most) = (rng.usize(..=LONGEST), 1 << rng.u32(..7));
            let items = Vec::from_iter((0..length).map(|_| rng.i64(0..=most)));
            self.meter.spend(1000)?;
            let mut next = Some(evaluator.start_state(&items)?);
            while let Some(state) = next.take() {
                if evaluator.is_out_of_play(&state)? {
                    break;
                }
                if let Err(failure) = self.test(&state)? {
                    return Ok(Some(failure));
                }
                let mut parts = Vec::new();
                evaluator.each_option(&state, |option| {
                    if !Evaluator::new(self.guess.rule, self.meter).reaches_goal(option)? {
                        parts.extend(option.parts().map(|(part, _)| part.to_vec()));
                    }
                    Ok(parts.len() < FIRST_OPTIONS)
                })?;
                next = rng.choice(parts);
            }
            Ok(None)
        };
        let failure = within(PLACES_WORK, self.meter, || {
            loop {
                if let Some(failure) = unless_faulty(play())?.flatten() {
                    return Ok(failure);
                }
            }
        })?;
        let doubt = reason::only_random_games();
        Ok(failure.map_or(Finding::Doubted(doubt), Finding::Refuted))
    }

    fn by_trial(&self, checked_up_to: u64) -> Result<Finding> {
        let (Self { guess, meter, .. }, Analysis { rule, shape, .. }) = (self, self.analysis);
        let trial = Trial { rule, shape, law: *guess, starts_only: false, checked_up_to, meter };
        let Suspects { named, nearby, mut doubt } = Suspects::of(guess, trial, meter)?;
        match self.test_all(&named)? {
            Err(failure) => return Ok(Finding::Refuted(failure)),
            Ok(Some(open)) => {
                let state = rule.show_state(&open);
                doubt = Some(reason::claim_acts(state));
            }
            Ok(None) => {}
        }
        if let Err(failure) = self.test_all(&nearby)? {
            return Ok(Finding::Refuted(failure));
        }
        let (rng, count) = (&mut Rng::with_seed(2), self.law.as_ref().map_or(0, |_| COMPARED));
        let anywhere = Vec::from_iter((0..count).map(|_| at_random(rule, rng)));
        if let Err(failure) = self.test_all(&anywhere)? {
            return self.lowered(failure);
        }
        if rule.misere && rule.may_split() {
            let blind = reason::no_step();
            let doubt = doubt.or(self.law.is_none().then_some(blind));
            return Ok(doubt.map_or(Finding::Checked, Finding::Doubted));
        }
        let mut failures = Vec::new();
        guess.answers.store(0, Relaxed);
        let ending = within(TRIAL_WORK, meter, || trial.beyond_table(Extent::ALL, &mut failures))?;
        if let Some(state) = failures.pop() {
            match self.test(&state)? {
                Err(failure) => return self.lowered(failure),
                Ok(false) => return self.lowered(Failure::at(&state)),
                Ok(true) => {}
            }
        }
        if let Some(state) = guess.faulty.get() {
            // With memory, play may never reach it.
            if let (false, Err(failure)) = (rule.has_memory(), self.test(state)?) {
                return self.lowered(failure);
            }
            doubt = Some(reason::no_value_at(rule.show_state(state)));
        }
        let is_idle = guess.answers.load(Relaxed) < LEAST_ANSWERS;
        let doubt = doubt
            .or(ending.unwrap_or_else(|| Some(reason::trial_too_long())))
            .or(is_idle.then(reason::idle_claim));
        Ok(doubt.map_or(Finding::Checked, Finding::Doubted))
    }
}
