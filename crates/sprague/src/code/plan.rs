//! Chooses how a program gets its values, and puts its parts together.

use super::best_move::{MoveSearch, needs_every_move};
use super::checker::{Checker, Claim, least_parts};
use super::combine::NIM_SUM;
use super::computing::Computing;
use super::guess::Guess;
use super::lifted::Lifted;
use super::program::Program;
use super::sketch::Streams;
use super::values::{self, LAW_INTERFACE, Values};
use super::writer::SketchWriter;
use super::{
    Code, CodeOptions, LONGEST_SOURCE, Purpose, combine, options, quotient, sketch, survey,
    too_long, varied,
};
use crate::basis::Basis;
use crate::budget::{MILLISECOND, Meter};
use crate::error::{Error, ErrorKind, Result, shorten, unless_faulty};
use crate::law::{Extent, Known, Scope};
use crate::measure::Measure;
use crate::message::{Message, part, say};
use crate::method::Method;
use crate::rule::{Interval, Intervals};
use crate::script::{Position, RangeLaw, Script, Starts};
use crate::solver::{Analysis, Prefer, Race, Step, policy};
use crate::text::listed;

/// A program walks no longer range of heaps, and writes out no more of them.
const MOST_HEAPS: i128 = 100_000_000;

/// A program that is expected to take more milliseconds gives way to a checked law.
const SLOW_MS: u64 = 2000;
const BEFORE_LAW_IN_CONSTANTS: u64 = 600 * MILLISECOND;
/// A program that is expected to take no more milliseconds is as good as any law.
const QUICK_MS: u64 = 500;

/// The work for a law, where a program is expected to compute the values in so many milliseconds.
fn work_for_law(estimated_ms: Option<u64>) -> u64 {
    match estimated_ms {
        Some(..=QUICK_MS) => 100 * MILLISECOND,
        Some(..=15_000) => 1500 * MILLISECOND,
        _ => u64::MAX,
    }
}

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
enum Source<'s> {
    /// The law itself.
    Law,
    /// A law that holds for any constants.
    Family,
    /// A law in which the constants are fields.
    InConstants(&'s Lifted),
    /// A periodic law, with a table that is filled at the start.
    Folded,
    Table,
    /// A table that grows until its values repeat.
    Periodic,
    /// The misère quotient, complete or as far as the bounds go.
    Quotient,
    /// A law of starts, which nothing could test.
    Guess,
}

impl Source<'_> {
    fn description(self) -> &'static str {
        match self {
            Self::Law | Self::Folded => "the program holds the law",
            Self::Family | Self::InConstants(_) => "the program holds a law for any constants",
            Self::Table => "the program computes the values",
            Self::Periodic => "the program finds the period",
            Self::Quotient => "the program holds the quotient",
            Self::Guess => "the program holds a guess",
        }
    }
}

pub(super) struct Planner<'a> {
    pub analysis: &'a Analysis,
    pub script: &'a Script,
    pub starts: &'a Starts,
    pub options: &'a CodeOptions,
    pub purpose: Purpose,
    /// The rule and its settings, as the user gave them.
    pub title: &'a str,
    pub meter: &'a Meter,
    /// Whether the analysis and the problem are the normal play of a misère subtraction game.
    pub is_twin: bool,
    /// The last resort, where the user allows it.
    pub guess: Option<&'a Guess<'a>>,
    pub orders: survey::Orders,
}

impl Planner<'_> {
    pub fn best(&self) -> Result<Code> {
        let refusal = match self.surest() {
            Err(error) if error.is_limit() && self.guess.is_some() => error,
            other => return other,
        };
        let reach = self.starts.reach().unwrap_or(i64::MAX);
        self.attempt(Source::Guess, None, reach, false)?.ok_or(refusal)
    }

    fn surest(&self) -> Result<Code> {
        let may_lift =
            self.script.rule_varies() && !self.needs_length() && !self.starts.gives_memory;
        let lifted = may_lift.then(|| Lifted::of(self.script, self.meter)).transpose()?.flatten();
        let Some(lifted) = &lifted else { return self.best_for_each_rule() };
        // To show that a huge table is out of reach takes longer than to find a law.
        let is_huge =
            survey::cells(&self.lasts(self.starts.reach().unwrap_or(0))) > 10 * survey::MOST_CELLS;
        let patience = if is_huge { BEFORE_LAW_IN_CONSTANTS } else { u64::MAX };
        let code = self.meter.attempt(patience, || self.best_for_each_rule()).transpose();
        let (is_wanting, estimated_ms) = match &code {
            Some(Ok(code)) => (code.estimated_ms > Some(SLOW_MS), code.estimated_ms),
            Some(Err(error)) => (error.kind() == ErrorKind::FixedLimit, None),
            None => (true, None),
        };
        let most_work = work_for_law(estimated_ms);
        match is_wanting.then(|| self.by_law_in_constants(lifted, most_work)).transpose()?.flatten()
        {
            Some(code) => Ok(code),
            None => code.unwrap_or_else(|| self.best_for_each_rule()),
        }
    }

    fn by_law_in_constants(&self, lifted: &Lifted, most_work: u64) -> Result<Option<Code>> {
        let (extent, analysis) = (lifted.extent(self.starts.extent()), &lifted.analysis);
        let scope = Scope {
            has_sums: !self.starts.has_one_heap() || self.needs_grundy(),
            ..Scope::asked(extent, self.options.proved)
        };
        let law = unless_faulty(analysis.law_for_program(
            &mut Race::new(self.meter),
            scope,
            most_work,
            self.meter,
        ))?;
        let law = law
            .flatten()
            .filter(|law| !law.starts_only && (law.is_proved() || !self.options.proved));
        for reach in self.starts.reach().map_or(REACHES.to_vec(), |reach| vec![reach]) {
            match self.attempt(Source::InConstants(lifted), law.as_ref(), reach, false) {
                Err(error) if error.kind() == ErrorKind::FixedLimit => {}
                other => return other,
            }
        }
        Ok(None)
    }

    /// The states at which a program calls its law. A move may merge two heaps.
    fn extent_in_code(&self, reach: i64) -> Extent {
        let Extent { items, .. } = self.starts.extent();
        match self.needs_moves() {
            true => Extent { reach: reach.saturating_mul(2), items: items.saturating_mul(2) },
            false => Extent { reach, items },
        }
    }

    fn best_for_each_rule(&self) -> Result<Code> {
        // Only a search gives lengths, so its limit is the cause whatever the bounds are.
        if self.needs_length() {
            self.computing().heaps()?;
        }
        let race = &mut Race::new(self.meter);
        let (law, finder) = (self.find_law(race)?, race.leader());
        race.withdraw();
        let given = self.starts.reach();
        let laws = match law.as_ref().is_some_and(Known::is_proved) {
            true => [Source::Law, Source::Folded, Source::Family],
            false => [Source::Family, Source::Law, Source::Folded],
        };
        // A program that answers all that the format allows goes before one with narrower bounds.
        let whole = laws.into_iter().chain([Source::Periodic]).chain(given.map(|_| Source::Table));
        let whole = whole.chain([Source::Quotient]);
        let mut attempts: Vec<_> =
            whole.map(|source| (source, given.unwrap_or(i64::MAX), false)).collect();
        for reach in given.map_or(REACHES.to_vec(), |reach| vec![reach]) {
            attempts.extend(laws.map(|source| (source, reach, self.starts.counts.is_none())));
        }
        attempts.extend(given.map(|reach| (Source::Table, reach, self.starts.counts.is_none())));
        let (mut refusal, mut tried) = (None, Vec::new());
        for attempt @ (source, reach, may_narrow) in attempts {
            if tried.contains(&attempt) {
                continue;
            }
            tried.push(attempt);
            let method = match source {
                Source::Law | Source::Folded | Source::InConstants(_) => finder,
                Source::Family => Some(Method::Theorem),
                Source::Table | Source::Periodic => Some(Method::Table),
                Source::Guess => None,
                Source::Quotient => self.script.rule.misere.then_some(Method::Quotient),
            };
            let (Some(method), mut written) = (method, Ok(None)) else { continue };
            race.turn(method, || {
                let write = || self.attempt(source, law.as_ref(), reach, may_narrow);
                written = match self.guess {
                    Some(guess) if source == Source::Table => guess.hurry(write, self.meter),
                    _ => write(),
                };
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
        let kind = if self.options.proved { part::proved_law() } else { part::law() };
        match self.script.rule_varies() {
            true => say::no_varied_law(kind),
            false => say::no_law(kind),
        }
    }

    fn any(&self, test: impl Fn(&Position) -> bool) -> bool {
        self.script.positions().any(test)
    }

    fn needs_moves(&self) -> bool {
        self.any(Position::needs_moves)
    }

    fn needs_length(&self) -> bool {
        let hurries = |it: &Position| {
            it.prefer == Some(Prefer::Fastest) && it.needs_moves() && !self.script.any_move
        };
        self.any(|it| it.uses(it.results.length) || hurries(it))
    }

    fn needs_grundy(&self) -> bool {
        self.any(|it| it.uses(it.results.grundy))
    }

    /// Whether play may go on for ever.
    fn may_draw(&self) -> bool {
        self.script.rule.draws && (self.script.rule_varies() || self.analysis.may_draw)
    }

    fn computing(&self) -> Computing<'_> {
        let Self { script, starts, meter, .. } = *self;
        let may_get_more = script
            .flags
            .as_ref()
            .is_some_and(|flags| flags.counts_heaps && script.rule.given().is_some());
        let is_lone = starts.has_one_heap() && !may_get_more && !script.rule.may_split();
        let measure = match () {
            _ if self.needs_length() => Measure::Length,
            _ if script.rule.misere || (is_lone && !self.needs_grundy()) => Measure::Outcome,
            _ => Measure::Grundy,
        };
        Computing {
            script,
            starts,
            shape: &self.analysis.shape,
            measure,
            may_draw: self.may_draw(),
            has_guess: self.guess.is_some(),
            orders: &self.orders,
            meter,
        }
    }

    fn find_law(&self, race: &mut Race) -> Result<Option<Known>> {
        let rule = &self.analysis.rule;
        // Misère heaps that split have only the quotient, which is a source of its own.
        let has_none = self.script.rule_varies() || (rule.misere && rule.may_split());
        if has_none || self.needs_length() || self.may_draw() || rule.unset.is_some() {
            return Ok(None);
        }
        let reach = self.starts.reach().unwrap_or(i64::MAX);
        // A quick table is surer than a checked law.
        let lasts = self.lasts(reach);
        let (is_file, known) = (self.script.flags.is_none(), self.known(&lasts));
        let is_quick = is_file && self.computing().is_quick(&known);
        // A law may also spare the search for a move.
        let may_compute =
            is_file && !is_quick && !self.needs_moves() && self.analysis.theorem.is_none();
        let estimated_ms =
            may_compute.then(|| self.computing().forecast(&known)).transpose()?.flatten();
        let seems_quick = matches!(estimated_ms, Some(..=QUICK_MS));
        let proved = self.options.proved || is_quick || seems_quick || self.starts.gives_memory;
        let scope = Scope {
            has_sums: !self.starts.has_one_heap() || self.needs_grundy(),
            typical: self.starts.typical().filter(|_| rule.given().is_none()),
            ..Scope::asked(self.starts.extent(), proved)
        };
        let is_small = is_quick || (reach <= policy::SMALL_PROGRAM && rule.has_one_field());
        let most_work = if is_small { policy::LAW_FOR_SMALL_PROGRAM } else { u64::MAX };
        let most_work = most_work.min(work_for_law(estimated_ms));
        match self.analysis.law_for_program(race, scope, most_work, self.meter) {
            // The fault may lie beyond the problem's bounds.
            Err(error) if error.is_input() && self.starts.reach().is_some() => Ok(None),
            other => {
                let law = other?.filter(|law| law.is_proved() || !proved);
                let is_of_all = |law: &Known| {
                    !law.starts_only && law.law.domain(&mut law.names(rule)).is_none()
                };
                Ok(match self.starts.gives_memory {
                    true => law.filter(is_of_all),
                    false if self.needs_moves() => law,
                    false => law.map(Known::without_moves),
                })
            }
        }
    }

    /// The last value of each given field.
    fn lasts(&self, reach: i64) -> Vec<i64> {
        match &self.starts.sizes[..] {
            [] => vec![reach; self.script.rule.given().unwrap_or(1)],
            sizes => sizes.iter().map(|size| size.high as i64).collect(),
        }
    }

    /// What is known of the variables when the given fields are at most `lasts`.
    fn known(&self, lasts: &[i64]) -> Intervals {
        let (rule, mut known) = (&self.script.rule, self.script.known.clone());
        for (slot, &last) in lasts.iter().enumerate() {
            known.slots[slot] = Interval::new(0, last.into());
        }
        known.lengths[0] = self.starts.counts.map_or(1_000_000, |counts| counts.high)
            + rule.tuple_memory() as i128;
        if rule.tuple_memory() > 0 {
            known.slots[0] = Interval::ANY;
        }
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
        let Self { script, meter, analysis, .. } = *self;
        let (rule, reach) = (&script.rule, lasts.iter().copied().max().unwrap_or(0));
        // A move may leave the states that the input allows.
        let only_starts = (!self.needs_moves()).then_some(self.starts);
        let items = self.starts.counts.map_or((1, i64::MAX), |it| (it.low as i64, it.high as i64));
        match (source, law) {
            (Source::Law, Some(known)) => {
                if !values::covers(known, rule, items, reach, only_starts, meter)? {
                    return Err(Error::fixed_limit(say::law_misses_bounds())
                        .with_help(say::smaller_size_or_heaps()));
                }
                let mut values = values::from_law(
                    w,
                    rule,
                    known,
                    self.needs_moves(),
                    self.extent_in_code(reach),
                    meter,
                )?;
                let is_plain_tuple = rule.given().is_none() && !rule.has_memory();
                if is_plain_tuple && items.0 == 0 && script.flags.is_none() {
                    values::with_empty_tuple(w, &mut values, analysis, meter)?;
                }
                Ok(Some(values))
            }
            (Source::InConstants(lifted), Some(known)) => {
                let (rule, reach) = (&lifted.analysis.rule, reach.max(lifted.reach));
                let tail = rule.tail().len() as i64;
                let items = (items.0 + tail, items.1.saturating_add(tail));
                let starts = only_starts.filter(|_| tail == 0);
                let is_whole = values::covers(known, rule, items, reach, starts, meter)?;
                is_whole
                    .then(|| lifted.values(w, known, self.extent_in_code(reach), meter))
                    .transpose()
            }
            (Source::Folded, Some(known)) => self.computing().folded(w, known),
            (Source::Guess, _) => self.guess.map_or(Ok(None), |guess| guess.values(w, meter)),
            (Source::Table, _) => self.computing().values(w).map(Some),
            _ if self.needs_length() => Ok(None),
            (Source::Family, _) => varied::values(w, &self.computing(), reach, self.needs_moves()),
            (Source::Periodic, _) => self.computing().periodic(w),
            (Source::Quotient, _)
                if rule.misere && rule.has_one_field() && !script.rule_varies() =>
            {
                let has_fallback = self.starts.counts.is_none() && !rule.may_split();
                quotient::values(w, analysis, reach, has_fallback, meter)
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
        let (script, starts, rule, lasts) =
            (self.script, self.starts, &self.script.rule, self.lasts(reach));
        let mut w = SketchWriter::for_script(script, self.known(&lasts))?;
        let Some(mut values) = self.values(&mut w, source, law, &lasts)? else { return Ok(None) };
        let combination = match self.is_twin {
            true => combine::by_ferguson(&mut values)?,
            false => combine::choose(rule, &values, starts.has_one_heap(), self.needs_moves())?,
        };
        if (combination.limit.is_some() && !may_narrow)
            || (self.needs_grundy() && values.measure != Measure::Grundy)
        {
            return Err(
                Error::fixed_limit(say::outcomes_miss_sums()).with_help(say::one_heap_or_a_table())
            );
        }
        let lists_heaps = self.needs_moves() || self.any(|it| it.uses(it.results.heaps));
        if starts.longest_range > 1000 && combination.add == NIM_SUM.add && source == Source::Law {
            values.ranges = law.and_then(|known| RangeLaw::of(known, self.meter));
            values.ranges.iter().for_each(|law| values::define_xor_up_to(&mut w, law));
        }
        let writes_out = values.is_monoid
            || self.any(|it| it.uses(it.results.heaps) || it.uses(it.results.order));
        let walks_ranges = values.ranges.is_none() || lists_heaps;
        let is_long = (walks_ranges && starts.longest_range > MOST_HEAPS)
            || (writes_out && starts.has_long_repeat);
        if is_long {
            return Err(Error::fixed_limit(say::position_too_large()));
        }
        let claim =
            (self.purpose == Purpose::Check).then(|| Claim::of(script, starts)).transpose()?;
        let options = |w: &mut SketchWriter| match claim.as_ref().and_then(Option::as_ref) {
            Some(claim) => claim.options(w, &values),
            None => options::enough(
                w,
                &values,
                self.any(|it| it.needs_moves() && needs_every_move(it, rule)),
            ),
        };
        let search = self
            .needs_moves()
            .then(|| MoveSearch::new(&mut w, script, &values, reach, options, self.meter));
        let mut search = search.transpose()?;
        search.iter_mut().for_each(|search| search.least_parts = least_parts(script).unwrap_or(0));
        let is_narrowed = starts.sizes.is_empty() || search.is_some() || values.is_bounded;
        let is_tested =
            script.flags.is_some() && is_narrowed && lasts.iter().any(|&last| last < i64::MAX);
        let lasts = is_tested.then_some(lasts);
        let sizes = lasts.as_ref().map(|lasts| part::sizes_at_most(listed(lasts)));
        let provisos = combination.limit.map(|(_, bound)| bound()).into_iter();
        let provisos: Vec<Message> = provisos.chain(values.proviso.clone()).collect();
        let bounds: Vec<Message> = sizes.into_iter().chain(provisos.iter().cloned()).collect();
        let wins_at_the_end = rule.misere || self.is_twin;
        let may_miss_a_move = search.is_some() && (claim.is_some() || values.basis.is_checked());
        let has_move = (wins_at_the_end && may_miss_a_move).then(|| options::move_test(&mut w));
        let program = Program {
            script,
            values: &values,
            combination: &combination,
            search,
            lasts,
            most_numbers: self.most_numbers(&values),
            wins_at_the_end,
            // A theorem can serve a rule whose moves cannot be written.
            has_move: has_move.and_then(Result::ok),
        };
        match &claim {
            Some(claim) => Checker { program: &program, claim: claim.as_ref() }.write(&mut w)?,
            None => program.write(&mut w)?,
        }
        let header = self.header(&values, &Vec::from_iter(bounds.iter().map(Message::english)));
        let streams = Streams {
            filler: script.flags.as_ref().map(|flags| &*flags.filler),
            files: script.files.as_ref(),
        };
        let source =
            sketch::translate(&w.finish(&LAW_INTERFACE), self.options.language, &header, streams)?;
        if source.len() > LONGEST_SOURCE {
            return Err(too_long());
        }
        let is_narrower = !provisos.is_empty() || (starts.sizes.is_empty() && reach < i64::MAX);
        let words =
            is_narrower.then(|| bounds.into_iter().reduce(say::and).unwrap_or(Message::EMPTY));
        Ok(Some(Code {
            source,
            basis: values.basis,
            narrower_bounds: words.as_ref().map(Message::english),
            words,
            estimated_ms: values.estimated_ms,
        }))
    }

    /// Outcomes hold for one heap alone, and a checked law of tuples for the lengths it was tried on.
    fn most_numbers(&self, values: &Values) -> Option<i64> {
        let is_counted = self.script.flags.as_ref()?.counts_heaps;
        let most = self.starts.counts.filter(|_| is_counted)?.high as i64;
        match self.script.rule.given() {
            None => (values.basis.is_checked() || values.is_packed).then_some(most),
            Some(given) => {
                let is_sum_unknown = values.measure == Measure::Outcome && !values.is_monoid;
                (is_sum_unknown && self.starts.has_one_heap()).then_some(given as i64)
            }
        }
    }

    fn header(&self, values: &Values, bounds: &[String]) -> String {
        let mut lines = vec!["Written by Sprague for the game:".to_owned()];
        let title = shorten(self.title.trim(), 3000);
        lines.extend(title.lines().map(|line| match line.strip_prefix("# ") {
            Some(comment) => comment.to_owned(),
            None => format!("    {line}"),
        }));
        if self.script.flags.is_some() && !self.script.constants.is_empty() {
            let names = listed(self.script.constants.iter().map(|each| &each.name));
            lines.push(format!("Each case gives {names}."));
        }
        let summary = shorten(&values.summary, 600);
        lines.extend(match &values.basis {
            Basis::Computed => vec![format!("The values are computed, by {summary}.")],
            Basis::Proved { reason, .. } => {
                vec![format!("Law: {summary}"), format!("It is proved, by {reason}.")]
            }
            Basis::Guessed { guessed_from } => vec![
                format!("Law: {summary}"),
                format!("It is a guess from the {guessed_from} smallest starts, and nothing else supports it."),
            ],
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
