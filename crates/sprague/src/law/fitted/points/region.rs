//! The parts of a sample that a law may be confined to, and what families do with one.

use std::sync::Arc;

use super::features::Features;
use super::model::{Body, Domain, Model};
use super::term::{Op, Part, Source, Summary, Term};
use super::wording::show;
use crate::error::Result;
use crate::law::fitted::Guesses;
use crate::law::sample::{Point, Points, Subject, is_closed};
use crate::measure::Measure;
use crate::message::formula;
use crate::values::{UNKNOWN, is_value};

/// Fewer points than this, or fewer that differ from the rest, fit too many laws by chance.
const FEWEST_POINTS: usize = 40;
const FEWEST_OF_A_KIND: usize = 4;
pub(super) const MOST_EXCEPTIONS: usize = 3;
const MOST_FIELDS: usize = 6;
const MOST_GUESSES: usize = 6;

pub(super) struct Region<'a> {
    pub subject: Subject<'a>,
    domain: Option<Domain>,
    gaps: Option<Source>,
    /// The points that a law must fit, smallest first.
    pub points: Vec<&'a Point>,
    /// The points at the origin, where it may have exceptions.
    pub core: Vec<&'a Point>,
    guesses: Guesses,
}

/// What `fit` finds in the widest region where it finds anything.
pub(super) fn fit_widest(
    sample: &Points,
    fit: impl FnMut(&mut Region) -> Result<()>,
) -> Result<Guesses> {
    fit_around(sample, None, fit)
}

/// The same, but with a `typical` state only in all states, and then in the narrowest regions that hold it.
pub(super) fn fit_around(
    sample: &Points,
    typical: Option<&[i64]>,
    mut fit: impl FnMut(&mut Region) -> Result<()>,
) -> Result<Guesses> {
    let subject = sample.subject;
    let Subject { rule, meter, measure, .. } = subject;
    if rule.arity().is_some_and(|arity| arity > MOST_FIELDS) {
        return Ok(Vec::new());
    }
    let (mut last_size, mut domains) = (0, domains(sample)?);
    if let Some(state) = typical {
        domains.retain(|(domain, _)| domain.as_ref().is_none_or(|it| it.contains(state)));
        // Each order is narrower than those before it.
        domains[1..].sort_by_key(|(_, gaps)| gaps.is_some());
        domains[1..].reverse();
    }
    for (mut domain, gaps) in domains {
        if let Some(domain) = &mut domain {
            // A law of values that play leaves would stand in the way of a whole one of outcomes.
            domain.is_closed |= measure != Measure::Outcome;
            let states = sample.points.iter().map(|point| &point.state[..]);
            if domain.is_closed && !is_closed(subject, states, |state| domain.contains(state))? {
                continue;
            }
        }
        let contains = |state: &[i64]| domain.as_ref().is_none_or(|domain| domain.contains(state));
        meter.spend(sample.points.len() as u64 * if domain.is_some() { 50 } else { 5 })?;
        let is_core = |point: &&Point| match rule.arity() {
            Some(_) => point.state.iter().all(|&field| field <= 2),
            None => point.state.len() == rule.tail().len(),
        };
        let (core, points): (Vec<_>, Vec<_>) =
            sample.points.iter().filter(|point| contains(&point.state)).partition(is_core);
        let lost = points.iter().filter(|point| point.cell == 0).count();
        let is_varied = lost.min(points.len() - lost) >= FEWEST_OF_A_KIND;
        let is_new = std::mem::replace(&mut last_size, points.len()) != points.len();
        if points.len() >= FEWEST_POINTS && is_new && (is_varied || domain.is_none()) {
            let mut region = Region { subject, domain, gaps, points, core, guesses: Vec::new() };
            fit(&mut region)?;
            if !region.guesses.is_empty() {
                return Ok(region.guesses);
            }
        }
    }
    Ok(Vec::new())
}

/// A domain with its way to read gaps. One that is not marked closed is of use though moves leave it.
type Candidate = (Option<Domain>, Option<Source>);

fn domains(sample: &Points) -> Result<Vec<Candidate>> {
    let (rule, names) = (sample.subject.rule, sample.subject.rule.field_names());
    let mut domains = vec![(None, None)];
    if rule.has_memory() || !rule.tail().is_empty() {
        return Ok(domains);
    }
    let Some(arity) = rule.arity() else {
        let least = |source| Term::fold(Summary::Join(Op::Min), source, Part::All, &[]);
        let h = &names[0];
        for (source, words) in [
            (Source::Gaps { wall: 0, width: 0 }, formula::never_falls(h)),
            (Source::Drops, formula::never_rises(h)),
            (Source::Gaps { wall: -1, width: 1 }, formula::rises(h)),
            (Source::Gaps { wall: 0, width: 1 }, formula::rises_from_one(h)),
        ] {
            let condition = least(source).with(Op::Above, -1);
            domains.push((Some(Domain { condition, words, is_closed: true }), Some(source)));
        }
        let plain = |condition: Term| {
            (Some(Domain { words: show(&condition, names), condition, is_closed: false }), None)
        };
        domains.insert(1, plain(least(Source::Items).with(Op::Above, 0)));
        // A first item that moves raise from 0 may be the memory of a game that starts there.
        let states = sample.points.iter().map(|point| &point.state[..]);
        if !is_closed(sample.subject, states, |state| state.first().is_none_or(|&item| item == 0))?
        {
            let first = Term::fold(Summary::First, Source::Items, Part::All, &[]);
            domains.push(plain(first.with(Op::Equal, 0)));
        }
        return Ok(domains);
    };
    let parameters = parameters(sample.subject, sample.points.iter())?;
    let parameters = Vec::from_iter(parameters.into_iter().map(Term::Field));
    let has_parameters = !parameters.is_empty();
    let fields = if has_parameters { parameters } else { (0..arity).map(Term::Field).collect() };
    let all = |tests: Vec<Term>| tests.into_iter().reduce(|all, test| all.with(Op::And, test));
    let positive = fields.iter().map(|field| field.with(Op::Above, 0));
    let in_order = |op, from: usize| -> Vec<Term> {
        let tests = fields.windows(2).map(|pair| pair[from].with(op, &pair[1 - from]));
        let floor = positive.clone().take(usize::from(has_parameters && fields.len() > 1));
        floor.chain(tests).collect()
    };
    let mut conditions = vec![(positive.clone().collect(), false)];
    for op in [Op::AtMost, Op::Above] {
        conditions.extend([0, 1].map(|from| (in_order(op, from), true)));
    }
    for (tests, is_closed) in conditions {
        if let Some(condition) = all(tests) {
            let domain = Domain { words: show(&condition, names), condition, is_closed };
            domains.push((Some(domain), None));
        }
    }
    Ok(domains)
}

/// The fields that no move changes, as far as a few of the points show.
pub(super) fn parameters<'p>(
    subject: Subject,
    points: impl Iterator<Item = &'p Point> + Clone,
) -> Result<Vec<usize>> {
    let (states, mut parameters) = (points.map(|point| &point.state[..]), Vec::new());
    for index in 0..subject.rule.arity().unwrap_or(0) {
        let stays_at = |value| is_closed(subject, states.clone(), |state| state[index] == value);
        if stays_at(2)? && stays_at(3)? {
            parameters.push(index);
        }
    }
    Ok(parameters)
}

impl<'a> Region<'a> {
    pub fn features(&self) -> Features {
        Features::of(self.subject.rule, self.gaps)
    }

    /// At most `count` points to search on, mixed: lost and won, the smallest and some of all sizes.
    pub fn probes(&self, count: usize) -> Vec<&'a Point> {
        let (lost, won): (Vec<&Point>, Vec<&Point>) =
            self.points.iter().partition(|point| point.cell == 0);
        let lost_share = lost.len().min((count / 2).max(count.saturating_sub(won.len())));
        let (mut probes, mut rng) = (Vec::new(), fastrand::Rng::with_seed(1));
        for (mut points, share) in [(lost, lost_share), (won, count - lost_share)] {
            let smallest = points.len().min(share / 3);
            rng.shuffle(&mut points[smallest..]);
            probes.extend(points.into_iter().take(share));
        }
        rng.shuffle(&mut probes);
        probes
    }

    /// The term's value at each point, if it has one at all of them.
    pub fn column(&self, term: &Term, points: &[&Point]) -> Result<Option<Vec<i32>>> {
        self.subject.meter.spend(100 + term.work(3) * points.len() as u64)?;
        Ok(points.iter().map(|point| term.at(&point.state)?.try_into().ok()).collect())
    }

    pub fn has_only_values(&self) -> bool {
        self.points.iter().all(|point| is_value(point.cell))
    }

    pub fn has_guesses(&self) -> bool {
        !self.guesses.is_empty()
    }

    pub fn has_enough(&self) -> bool {
        self.guesses.len() >= MOST_GUESSES
    }

    /// Keeps the law if it fits every point. If not, gives a point where it fails.
    pub fn offer(&mut self, body: Body) -> Result<Option<&'a Point>> {
        self.keep(body, false)
    }

    pub fn offer_searched(&mut self, body: Body) -> Result<()> {
        if self.has_enough() { Ok(()) } else { self.keep(body, true).map(drop) }
    }

    pub fn covers(&self, state: &[i64]) -> bool {
        self.domain.as_ref().is_none_or(|domain| domain.contains(state))
    }

    fn keep(&mut self, body: Body, is_searched: bool) -> Result<Option<&'a Point>> {
        let Subject { rule, measure, meter, .. } = self.subject;
        let is_off = |point: &&&Point| body.cell(&point.state) != point.cell;
        let failure = self.points.iter().position(|point| is_off(&point));
        meter.spend(500 + body.work(3) * failure.unwrap_or(self.points.len()) as u64)?;
        if let Some(index) = failure {
            return Ok(Some(self.points[index]));
        }
        let mut exceptions: Vec<_> = self
            .core
            .iter()
            .filter(is_off)
            .map(|point| (point.state.clone(), point.cell))
            .collect();
        let is_tuple = rule.arity().is_none();
        let tail = rule.tail().len();
        if let Some(first) = self.core.first().filter(|_| tail > 0) {
            // An expression has no ends of an empty tuple, so one exception must cover them all.
            if self.core.iter().any(|point| point.cell != first.cell) {
                return Ok(None);
            }
            exceptions.push((first.state.clone(), first.cell));
            exceptions.truncate(1);
        }
        // The empty tuple belongs to every domain, unless the rule fails on it.
        if is_tuple && self.core.is_empty() {
            exceptions.push((vec![0; tail], UNKNOWN));
        }
        if exceptions.len() <= MOST_EXCEPTIONS && !self.has_enough() {
            self.guesses.push(Arc::new(Model {
                body,
                domain: self.domain.clone(),
                exceptions,
                measure,
                names: rule.declared_names().to_vec(),
                is_tuple,
                tail,
                is_searched,
                goal: (is_searched && rule.goal.is_some()).then(|| rule.clone().into()),
                unpaid: 0.into(),
            }));
        }
        Ok(None)
    }
}
