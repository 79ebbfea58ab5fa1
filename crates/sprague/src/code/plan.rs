//! Chooses how a program gets its values, and puts its parts together.

use super::best_move::MoveSearch;
use super::checker::{Checker, Claim};
use super::program::Program;
use super::values::{self, LAW_INTERFACE, Values};
use super::writer::SketchWriter;
use super::{
    Code, CodeOptions, LONGEST_SOURCE, Purpose, cases, combine, options, quotient, search_size,
    sketch, survey, table, too_long, varied,
};
use crate::basis::Basis;
use crate::budget::Meter;
use crate::error::{Error, ErrorKind, Result, shorten};
use crate::format::{Bounds, Problem, counts_heaps};
use crate::law::{Known, Scope};
use crate::measure::Measure;
use crate::message::{Message, say};
use crate::method::Method;
use crate::rule::{Interval, Intervals};
use crate::solver::{Analysis, Race, Step, policy};
use crate::text::listed;

/// Without `--size`, the first of these that a law supports is the bound.
const REACHES: [i64; 7] = [
    i64::MAX,
    10i64.pow(18),
    10i64.pow(15),
    10i64.pow(12),
    10i64.pow(9),
    10i64.pow(7),
    10i64.pow(5),
];

/// Where a program's values come from, the best first.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// The law itself.
    Law,
    /// A law that holds for any constants.
    Family,
    /// A periodic law, with a table that is filled at the start.
    Folded,
    Table,
    /// The misère quotient, complete or as far as the bounds go.
    Quotient,
}

impl Source {
    fn description(self) -> &'static str {
        match self {
            Self::Law | Self::Folded => "the program holds the law",
            Self::Family => "the program holds a law for any constants",
            Self::Table => "the program computes the values",
            Self::Quotient => "the program holds the quotient",
        }
    }
}

pub(super) struct Planner<'a> {
    pub analysis: &'a Analysis,
    pub problem: &'a Problem,
    pub options: &'a CodeOptions,
    pub purpose: Purpose,
    /// The rule and its settings, as the user gave them.
    pub title: &'a str,
    pub meter: &'a Meter,
    /// Whether the analysis and the problem are the normal play of a misère subtraction game.
    pub is_twin: bool,
}

impl Planner<'_> {
    pub fn best(&self) -> Result<Code> {
        let race = &mut Race::new(self.meter);
        let (law, finder) = (self.find_law(race)?, race.leader());
        race.withdraw();
        let given = self.problem.reach();
        let laws = match law.as_ref().is_some_and(Known::is_proved) {
            true => [Source::Law, Source::Folded, Source::Family],
            false => [Source::Family, Source::Law, Source::Folded],
        };
        // A program that answers all that the format allows goes before one with narrower bounds.
        let whole = laws.into_iter().chain(given.map(|_| Source::Table)).chain([Source::Quotient]);
        let mut attempts: Vec<_> =
            whole.map(|source| (source, given.unwrap_or(i64::MAX), false)).collect();
        for reach in given.map_or(REACHES.to_vec(), |reach| vec![reach]) {
            attempts.extend(laws.map(|source| (source, reach, self.problem.heaps.is_none())));
        }
        attempts.extend(given.map(|reach| (Source::Table, reach, self.problem.heaps.is_none())));
        let (mut refusal, mut tried) = (None, Vec::new());
        for attempt @ (source, reach, may_narrow) in attempts {
            if tried.contains(&attempt) {
                continue;
            }
            tried.push(attempt);
            let method = match source {
                Source::Law | Source::Folded => finder,
                Source::Family => Some(Method::Theorem),
                Source::Table => Some(Method::Table),
                Source::Quotient => self.problem.rule.misere.then_some(Method::Quotient),
            };
            let (Some(method), mut written) = (method, Ok(None)) else { continue };
            race.turn(method, || {
                written = self.attempt(source, law.as_ref(), reach, may_narrow);
                Ok(match (&written, law.as_ref().filter(|_| Some(method) == finder)) {
                    (Ok(Some(_)), Some(known)) if source != Source::Family => {
                        Step::Won(known.summary(self.meter).into())
                    }
                    (Ok(Some(_)), _) => Step::Won(source.description().into()),
                    (Ok(None), None) => Step::stopped("it does not apply to this rule"),
                    (Ok(None), Some(_)) => Step::Paused,
                    (Err(error), _) => Step::stopped(error.message().to_owned()),
                })
            })?;
            match written {
                Ok(Some(code)) => return Ok(code),
                Ok(None) => {}
                Err(error)
                    if error.kind() == ErrorKind::FixedLimit && source == Source::Quotient =>
                {
                    refusal = Some(error);
                }
                Err(error) if error.kind() == ErrorKind::FixedLimit => {
                    refusal.get_or_insert(match source {
                        Source::Table => error.within(|cause| say::and(self.no_law(), cause)),
                        _ => error,
                    });
                }
                Err(error) => return Err(error),
            }
        }
        Err(refusal
            .unwrap_or_else(|| Error::fixed_limit(self.no_law()).with_help(say::give_a_size())))
    }

    fn no_law(&self) -> Message {
        let kind = if self.options.proved { "proved law" } else { "law" };
        match self.problem.rule_varies() {
            true => say::no_varied_law(kind),
            false => say::no_law(kind),
        }
    }

    fn find_law(&self, race: &mut Race) -> Result<Option<Known>> {
        // Misère heaps that split have only the quotient, which is a source of its own.
        if self.problem.rule_varies()
            || (self.analysis.rule.misere && self.analysis.rule.may_split())
        {
            return Ok(None);
        }
        let reach = self.problem.reach().unwrap_or(i64::MAX);
        let scope = Scope {
            has_sums: !self.problem.has_one_heap(),
            ..Scope::asked(self.problem.extent(), self.options.proved)
        };
        let is_small = reach <= policy::SMALL_PROGRAM && self.problem.rule.has_one_field();
        let most_work = if is_small { policy::LAW_FOR_SMALL_PROGRAM } else { u64::MAX };
        match self.analysis.law_for_program(race, scope, most_work, self.meter) {
            // The fault may lie beyond the problem's bounds.
            Err(error) if error.is_input() && self.problem.reach().is_some() => Ok(None),
            other => {
                let law = other?.filter(|law| law.is_proved() || !self.options.proved);
                Ok(if self.problem.shows_move() { law } else { law.map(Known::without_moves) })
            }
        }
    }

    /// What is known of the variables when the given fields are at most `lasts`.
    fn known(&self, lasts: &[i64]) -> Intervals {
        let mut known = self.problem.known.clone();
        for (slot, &last) in lasts.iter().enumerate() {
            known.slots[slot] = Interval::new(0, last.into());
        }
        known.lengths[0] = self.problem.heaps.as_ref().map_or(1_000_000, Bounds::most).into();
        known
    }

    /// `None` if there is no such source.
    fn values(
        &self,
        w: &mut SketchWriter,
        source: Source,
        law: Option<&Known>,
        lasts: &[i64],
    ) -> Result<Option<Values>> {
        let Self { problem, meter, analysis, .. } = *self;
        let (rule, reach) = (&problem.rule, lasts.iter().copied().max().unwrap_or(0));
        let fits_table = |lasts: &[i64]| {
            let is_plain =
                rule.given().is_some() && (rule.has_one_field() || !problem.rule_varies());
            Ok::<_, Error>(
                is_plain
                    && survey::fits_table(
                        problem,
                        lasts,
                        &self.known(lasts),
                        &analysis.shape,
                        meter,
                    )?,
            )
        };
        match (source, law) {
            (Source::Law, Some(known)) => {
                let items = problem
                    .heaps
                    .as_ref()
                    .map_or((1, i64::MAX), |items| (items.least(), items.most()));
                if !values::covers(known, rule, items, reach, meter)? {
                    return Err(Error::fixed_limit(say::law_misses_bounds())
                        .with_help(say::smaller_size_or_heaps()));
                }
                values::from_law(w, known, problem.shows_move(), meter).map(Some)
            }
            (Source::Folded, Some(known))
                if (known.law.measure() == Measure::Outcome) == rule.misere =>
            {
                let period = known
                    .law
                    .period()
                    .filter(|period| period.saltus == Some(0) && rule.has_one_field());
                let Some(period) = period else { return Ok(None) };
                let last = i64::try_from(period.preperiod.saturating_add(period.period - 1))
                    .unwrap_or(i64::MAX);
                fits_table(&[last])?
                    .then(|| table::folded(w, known, period.preperiod, period.period))
                    .transpose()
            }
            (Source::Family, _) => varied::values(w, reach, problem.shows_move()),
            (Source::Quotient, _)
                if rule.misere && rule.has_one_field() && !problem.rule_varies() =>
            {
                let has_fallback = problem.heaps.is_none() && !rule.may_split();
                quotient::values(w, analysis, reach, has_fallback, meter)
            }
            (Source::Table, _) if rule.misere && rule.may_split() => {
                Err(Error::fixed_limit(say::misere_splits()))
            }
            (Source::Table, _) if fits_table(lasts)? => {
                table::in_order(w, lasts, problem.rule_varies()).map(Some)
            }
            (Source::Table, _) => {
                w.known.slots[..lasts.len()].fill(Interval::SIZES);
                w.known.lengths[0] = i64::MAX.into();
                let proviso = search_size::check(problem, &w.known, meter)?;
                let values = table::by_search(w);
                w.known = self.known(lasts);
                Ok(Some(Values { proviso, ..values? }))
            }
            _ => Ok(None),
        }
    }

    fn attempt(
        &self,
        source: Source,
        law: Option<&Known>,
        reach: i64,
        may_narrow: bool,
    ) -> Result<Option<Code>> {
        let (problem, rule) = (self.problem, &self.problem.rule);
        let lasts: Vec<i64> = match &problem.sizes[..] {
            [] => vec![reach; rule.given().unwrap_or(1)],
            sizes => sizes.iter().map(Bounds::most).collect(),
        };
        let mut w = SketchWriter::for_problem(problem, self.known(&lasts));
        let Some(mut values) = self.values(&mut w, source, law, &lasts)? else { return Ok(None) };
        let combination = match self.is_twin {
            true => combine::by_ferguson(&mut values)?,
            false => combine::choose(rule, &values, problem.has_one_heap(), problem.shows_move())?,
        };
        if combination.limit.is_some() && !may_narrow {
            return Err(
                Error::fixed_limit(say::outcomes_miss_sums()).with_help(say::one_heap_or_a_table())
            );
        }
        let claim = (self.purpose == Purpose::Check).then(|| Claim::of(problem)).transpose()?;
        let options = |w: &mut SketchWriter| match &claim {
            Some(claim) => claim.options(w, &values),
            None => options::enough(w, &values),
        };
        let search = problem
            .shows_move()
            .then(|| MoveSearch::new(&mut w, problem, &values, reach, options, self.meter));
        let search = search.transpose()?;
        let is_narrowed = problem.sizes.is_empty() || search.is_some() || values.is_bounded;
        let lasts = (is_narrowed && lasts.iter().any(|&last| last < i64::MAX)).then_some(lasts);
        let sizes = lasts.as_ref().map(|lasts| format!("sizes are at most {}", listed(lasts)));
        let provisos = combination.limit.map(|(_, bound)| bound.into()).into_iter();
        let provisos: Vec<String> = provisos.chain(values.proviso.clone()).collect();
        let bounds: Vec<String> = sizes.into_iter().chain(provisos.iter().cloned()).collect();
        let wins_at_the_end = rule.misere || self.is_twin;
        let may_miss_a_move = search.is_some() && (claim.is_some() || values.basis.is_checked());
        let is_over =
            (wins_at_the_end && may_miss_a_move).then(|| options::end_test(&mut w, problem));
        let program = Program {
            problem,
            values: &values,
            combination: &combination,
            search,
            lasts,
            most_numbers: self.most_numbers(&values),
            wins_at_the_end,
            // A theorem can serve a rule whose moves cannot be written.
            is_over: is_over.and_then(Result::ok),
        };
        match &claim {
            Some(claim) => Checker { program: &program, claim }.write(&mut w)?,
            None => program.write(&mut w)?,
        }
        let header = self.header(&values, &bounds);
        let (sketch, filler) = (w.finish(&LAW_INTERFACE), cases::filler(problem));
        let source = sketch::translate(&sketch, self.options.language, &header, &filler)?;
        if source.len() > LONGEST_SOURCE {
            return Err(too_long());
        }
        let is_narrower = !provisos.is_empty() || (problem.sizes.is_empty() && reach < i64::MAX);
        Ok(Some(Code {
            source,
            basis: values.basis,
            narrower_bounds: is_narrower.then(|| bounds.join(", and ")),
        }))
    }

    /// Outcomes hold for one heap alone, and a checked law of tuples for the lengths it was tried on.
    fn most_numbers(&self, values: &Values) -> Option<i64> {
        let Problem { rule, heaps, case, variables, .. } = self.problem;
        let is_counted = counts_heaps(case, variables.count, variables.heaps);
        let most = heaps.as_ref().filter(|_| is_counted)?.most();
        match rule.given() {
            None => values.basis.is_checked().then_some(most),
            Some(given) => {
                let is_sum_unknown = values.measure == Measure::Outcome && !values.is_monoid;
                (is_sum_unknown && self.problem.has_one_heap()).then_some(given as i64)
            }
        }
    }

    fn header(&self, values: &Values, bounds: &[String]) -> String {
        let mut lines = vec!["Written by Sprague for the game:".to_owned()];
        let title = shorten(self.title.trim(), 3000);
        lines.extend(title.lines().map(|line| format!("    {line}")));
        if !self.problem.varied.is_empty() {
            lines.push(format!(
                "Each case gives {}.",
                listed(self.problem.varied.iter().map(|each| &each.name))
            ));
        }
        let summary = shorten(&values.summary, 600);
        lines.extend(match &values.basis {
            Basis::Computed => vec![format!("The values are computed, by {summary}.")],
            Basis::Proved { reason } => {
                vec![format!("Law: {summary}"), format!("It is proved, by {reason}.")]
            }
            Basis::Checked { checked_up_to } => vec![
                format!("Law: {summary}"),
                format!(
                    "It is checked up to {checked_up_to}, but not proved: it may fail beyond that."
                ),
            ],
        });
        if !bounds.is_empty() {
            lines.push(format!("The program answers only when {}.", bounds.join(", and ")));
        }
        lines.join("\n")
    }
}
