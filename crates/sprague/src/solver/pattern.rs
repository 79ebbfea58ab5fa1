//! The law behind a game, with no position in view.

use super::race::{Race, Round, Step};
use super::solve::limit_of;
use super::{Analysis, PatternOptions, policy};
use crate::basis::Basis;
use crate::budget::Meter;
use crate::checkpoint::Keeper;
use crate::error::{Error, Result};
use crate::law::{Discovery, Extent, Known, LEARNT, Scope, in_misere_play, outcomes_of};
use crate::measure::Measure;
use crate::message::{Message, Name, english_of, part, reason, say};
use crate::method::Method;
use crate::misere::{QuotientSearch, outcome_law};
use crate::report::{Pattern, Status};

/// A law, or what the search for one came to.
#[derive(Default)]
pub(crate) struct Findings {
    pub law: Option<Known>,
    pub reached: Option<u64>,
    pub doubt: Option<Message>,
    pub has_near_miss: bool,
    pub tried: Vec<Name>,
    pub limit: Option<Error>,
}

impl Analysis {
    /// The best law within the usual effort and `most_work`, or from the table that `scope` asks for.
    pub fn find_law(&self, scope: Scope, most_work: u64, meter: &Meter) -> Result<Findings> {
        let laws = &mut Discovery::new(&self.rule, &self.shape, scope, meter);
        self.search_with(laws, &mut Race::new(meter), scope, most_work, meter)
    }

    /// The same as part of a larger race. The law is kept for a checker or another language. A
    /// search that found nothing is not, since a larger budget may find a law.
    pub fn law_for_program(
        &self,
        race: &mut Race,
        scope: Scope,
        most_work: u64,
        meter: &Meter,
    ) -> Result<Option<Known>> {
        let mut law = None;
        if let Some(known) = self.cache.law_of_search(scope, most_work) {
            race.turn(Method::Cache, || {
                Ok(Step::answered(false, law.insert(known).summary(meter)))
            })?;
        }
        if law.is_none() {
            let laws = &mut Discovery::new(&self.rule, &self.shape, scope, meter);
            law = self.search_with(laws, race, scope, most_work, meter)?.law;
            if let Some(known) = &law {
                self.cache.keep_law(known, scope, laws.reached, Some(most_work));
            }
        }
        Ok(law)
    }

    pub(super) fn search_with(
        &self,
        laws: &mut Discovery,
        race: &mut Race,
        scope: Scope,
        most_work: u64,
        meter: &Meter,
    ) -> Result<Findings> {
        let mut findings = Findings::default();
        if self.rule.misere && self.rule.may_split() {
            race.turn(Method::Quotient, || {
                findings = self.by_quotient(scope, meter)?;
                let found =
                    findings.law.as_ref().map(|known| Step::answered(false, known.summary(meter)));
                Ok(found.unwrap_or(Step::stopped("no periodic quotient was found")))
            })?;
            return Ok(findings);
        }
        let serves = |known: &&Known| {
            scope.measure != Some(Measure::Grundy) || known.law.measure() == Measure::Grundy
        };
        if let Some(theorem) = self.theorem.as_ref().filter(serves) {
            race.turn(Method::Theorem, || {
                Ok(Step::answered(false, findings.law.insert(theorem.clone()).summary(meter)))
            })?;
        }
        if findings.law.is_none() {
            let work_left = |laws: &Discovery| match scope.up_to {
                _ if laws.is_over() => 0,
                Some(_) => u64::MAX,
                None => policy::for_law(laws).min(most_work).saturating_sub(laws.work()),
            };
            let search = &mut |round: Round, limit: &mut Option<Error>| {
                if let effort @ 1.. = round.effort.min(work_left(laws)) {
                    *limit = limit_of(laws.turn(effort))?;
                }
                let may_learn = |laws: &Discovery, limit: &Option<Error>| {
                    laws.may_learn()
                        && limit.is_none()
                        && laws.work() + laws.prover_work() < most_work
                };
                if may_learn(laws, limit) {
                    *limit = limit_of(laws.learn(round.effort, work_left(laws) > 0))?;
                }
                Ok(match (laws.best(), &*limit) {
                    _ if work_left(laws) > 0 || may_learn(laws, limit) => Step::Paused,
                    (Some(known), _) => Step::answered(false, known.summary(meter)),
                    (None, Some(limit)) => Step::stopped(limit.message().to_owned()),
                    (None, None) => Step::stopped(laws.failure().english()),
                })
            };
            race.run(vec![(Method::Law, search)], policy::FIRST_LONE_TURN, &mut findings.limit)?;
            findings.law = laws.best().cloned();
        }
        Ok(Findings {
            reached: laws.reached,
            tried: laws.families(),
            doubt: laws.doubt.take(),
            has_near_miss: laws.has_near_miss,
            ..findings
        })
    }

    /// The misère outcome of a heap that splits depends on sums, so only a quotient gives its law.
    fn by_quotient(&self, scope: Scope, meter: &Meter) -> Result<Findings> {
        let mut findings =
            Findings { tried: vec![reason::periodic_quotient], ..Findings::default() };
        let Ok(mut search) = QuotientSearch::new(&self.rule, &self.shape, meter) else {
            let lack = if self.rule.has_one_field() {
                reason::heaps_of_every_size()
            } else {
                reason::one_field()
            };
            findings.doubt = Some(reason::needs_quotient(lack));
            return Ok(findings);
        };
        let effort = if scope.up_to.is_some() { u64::MAX } else { policy::QUOTIENT_FOR_LAW };
        let last = scope.up_to.unwrap_or(scope.extent.reach as u64);
        findings.limit = limit_of(meter.attempt(effort, || search.extend(last)).map(drop))?;
        let quotient = search.verified();
        let law = if findings.limit.is_none() { outcome_law(quotient, meter)? } else { None };
        Ok(Findings { law, reached: Some(quotient.heaps()), ..findings })
    }
}

pub(crate) fn pattern<'a>(
    analysis: &'a Analysis,
    options: &PatternOptions,
    keeper: Option<Keeper<'a>>,
    meter: &'a Meter,
) -> Result<Pattern> {
    analysis.check_play_ends()?;
    match options.of {
        Some(Measure::Grundy) if analysis.rule.misere => {
            return Err(Error::input(say::grundy_in_misere()).with_help(say::ask_for_outcomes()));
        }
        Some(other) if !other.has_laws() => return Err(Error::input(say::law_of_other_measure())),
        _ => {}
    }
    let mut scope = Scope {
        up_to: options.up_to,
        measure: options.of,
        ..Scope::asked(Extent::ALL, options.proved)
    };
    // A table that cannot fit is refused, unless a proof makes most of it needless.
    let too_long = options.up_to.and_then(|last| meter.reserve(part::the_table, last).err());
    if too_long.is_some() {
        (scope.up_to, scope.guesses) = (None, false);
    }
    let mut laws = Discovery::new(&analysis.rule, &analysis.shape, scope, meter);
    keeper.map(|keeper| laws.keep_in(keeper)).transpose()?;
    let findings = analysis.search_with(&mut laws, &mut Race::new(meter), scope, u64::MAX, meter);
    laws.save()?;
    let Findings { law, reached, doubt, has_near_miss, tried, limit } = findings?;
    if let (Some(error), None) = (too_long, &law) {
        return Err(error);
    }
    let mut pattern = Pattern {
        status: Status::None,
        of: options.of.unwrap_or(if analysis.rule.misere {
            Measure::Outcome
        } else {
            Measure::Grundy
        }),
        automaton: None,
        kind: None,
        formula: None,
        expression: None,
        domain: None,
        state: None,
        reason: doubt.as_ref().map(Message::english),
        checked_up_to: reached,
        preperiod: None,
        period: None,
        saltus: None,
        words: tried.iter().map(|name| name()).chain(doubt).collect(),
        tried: tried.into_iter().map(english_of).collect(),
        first_lost: Vec::new(),
        nearest_miss: None,
        limit,
    };
    let Some(mut known) = law else {
        let rule = &analysis.rule;
        if pattern.limit.is_none() && !(rule.misere && rule.may_split()) {
            match analysis.clues(options.up_to.unwrap_or(u64::MAX), !has_near_miss, meter) {
                Ok(clues) => (pattern.first_lost, pattern.nearest_miss) = clues,
                Err(error) if error.is_limit() => {}
                Err(error) => return Err(error),
            }
        }
        return Ok(pattern);
    };
    if analysis.rule.misere {
        known = in_misere_play(known);
    } else if options.of == Some(Measure::Outcome) && known.law.measure() == Measure::Grundy {
        known = outcomes_of(known, &analysis.rule, meter)?;
    }
    let (status, proof) = match known.basis() {
        Basis::Proved { words, .. } => (Status::Proved, Some(words.0.clone())),
        _ => (Status::Checked, None),
    };
    let (law, period) = (&known.law, known.law.period());
    let names = &mut known.names(&analysis.rule);
    let valid = analysis.rule.written_valid(names.fields.len());
    // Without its domain, an expression would speak of states that the game does not have.
    let expression =
        law.expression(names).filter(|_| valid.is_some() == analysis.rule.valid.is_some());
    let learnt = law.certificate().filter(|_| law.kind() == LEARNT);
    Ok(Pattern {
        automaton: learnt.and_then(|certificate| super::automaton::report(certificate, names)),
        domain: expression.as_ref().and_then(|_| match (valid, law.domain(names)) {
            (Some(valid), Some(own)) => Some(format!("{valid} and ({own})")),
            (valid, own) => valid.or(own),
        }),
        state: expression.as_ref().map(|_| names.state()),
        expression,
        of: law.measure(),
        kind: Some(law.kind()),
        status,
        formula: Some(law.formula()),
        reason: proof.as_ref().map(Message::english),
        words: proof.into_iter().chain([law.wording()]).collect(),
        checked_up_to: known.checked_up_to().or(reached),
        preperiod: period.map(|period| period.preperiod),
        period: period.map(|period| period.period),
        saltus: period.and_then(|period| period.saltus),
        tried: Vec::new(),
        ..pattern
    })
}
