//! Where a program gets the value of one heap.

use super::writer::{Routine, SketchWriter, put};
use crate::basis::Basis;
use crate::budget::Meter;
use crate::error::{Error, Result, unless_faulty};
use crate::law::{Extent, Known};
use crate::measure::Measure;
use crate::message::{Message, say};
use crate::report::{Outcome, State};
use crate::rule::{Evaluator, Expr, Rule};
use crate::script::{RangeLaw, Starts};
use crate::solver::{Analysis, SolveOptions, solve_states};
use crate::syntax::Promise;
use crate::values::UNKNOWN;

/// The functions of a law's sketch that the rest of a program calls.
pub(super) const LAW_INTERFACE: [&str; 6] =
    ["grundy", "won", "least_with", "greatest_with", "winning_options", "options_by_automata"];

pub(super) struct Values {
    /// It takes a state's fields. With a `goal` it gives -1 for a heap one move from it.
    pub routine: Routine,
    pub measure: Measure,
    /// How the value follows from `CALL`, a call of the routine. An outcome is 1 if it is won.
    pub reading: &'static str,
    /// The same for the length of best play, if that is known.
    pub length: Option<&'static str>,
    pub draws: Option<Draws>,
    /// Whether the routine takes the fields of all the heaps of a position.
    pub is_whole: bool,
    /// The variables that it takes in their place, for a law of starts.
    pub inputs: Option<Vec<Expr>>,
    pub basis: Basis,
    /// The law or the method, for the header.
    pub summary: String,
    /// Whether the routine takes only the given fields, and so cannot judge an option.
    pub starts_only: bool,
    pub is_nim_like: bool,
    /// Whether they are the elements of a misère quotient.
    pub is_monoid: bool,
    /// Whether a field above `--size` would get a wrong or an untested answer.
    pub is_bounded: bool,
    /// Whether a tuple with more items than `--heaps` would get none.
    pub is_packed: bool,
    /// The preperiod and the period, if the values repeat.
    pub period: Option<(u64, u64)>,
    /// `least_with` and `greatest_with`.
    pub inverse: Option<[Routine; 2]>,
    /// A function that lists enough winning options, and how many turns of a plain loop are simpler.
    pub shortlist: Option<(Routine, i128)>,
    /// Whether that function lists every winning option.
    pub shortlists_all: bool,
    /// Whether they come from a search, which has tried all options of a heap anyway.
    pub is_searched: bool,
    /// How a range of heaps adds up.
    pub ranges: Option<RangeLaw>,
    /// Statements to run first, and again when the constants change.
    pub setup: String,
    /// Whether those throw work away.
    pub forgets: bool,
    /// Whether they are needless the first time.
    pub starts_ready: bool,
    /// About how long the largest input takes, if the values are computed.
    pub estimated_ms: Option<u64>,
    /// What they need of an input where the format left a bound open, in words.
    pub proviso: Option<Message>,
}

/// What the values say of play that never ends.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Draws {
    /// The outcome 2 is a draw.
    Outcomes,
    /// Smith's values: -1 is infinite.
    Sums,
}

impl Values {
    pub fn new(routine: Routine, basis: Basis, summary: impl Into<String>) -> Self {
        let reading = if routine.name == "won" { "int(CALL)" } else { "CALL" };
        Self {
            routine,
            measure: Measure::Grundy,
            reading,
            length: None,
            draws: None,
            is_whole: false,
            inputs: None,
            basis,
            summary: summary.into(),
            starts_only: false,
            is_nim_like: false,
            is_monoid: false,
            is_bounded: false,
            is_packed: false,
            period: None,
            inverse: None,
            shortlist: None,
            shortlists_all: false,
            is_searched: false,
            ranges: None,
            setup: String::new(),
            forgets: false,
            starts_ready: false,
            estimated_ms: None,
            proviso: None,
        }
    }

    /// The value of a state as a number: for an outcome, 1 if it is won.
    pub fn of(&self, fields: &[impl AsRef<str>]) -> String {
        self.reading.replace("CALL", &self.routine.call(fields))
    }

    pub fn length_of(&self, fields: &[impl AsRef<str>]) -> Option<String> {
        Some(self.length?.replace("CALL", &self.routine.call(fields)))
    }

    /// The test that an option of this value wins, once `target` is set.
    pub fn wins(&self, value: &str) -> String {
        match self.is_monoid {
            true => format!("IS_LOST[multiply(target, {value})] == 1"),
            false => format!("{value} == target"),
        }
    }

    /// Values that `routine` gives by the law `known`.
    pub fn by_law(routine: Routine, known: &Known) -> Self {
        let period = known.law.period().filter(|period| period.saltus == Some(0));
        Self {
            measure: known.law.measure(),
            is_nim_like: known.law.is_nim_like(),
            is_bounded: !known.is_proved() || known.law.fits_a_program(Extent::ALL) == Some(false),
            period: period.map(|period| (period.preperiod, period.period)),
            ..Self::new(routine, known.basis().clone(), known.law.formula())
        }
    }
}

/// The values that a law gives.
pub(super) fn from_law(
    w: &mut SketchWriter,
    rule: &Rule,
    known: &Known,
    shows_move: bool,
    extent: Extent,
    meter: &Meter,
) -> Result<Values> {
    let sketch = super::law::sketch(known, rule, extent, meter)?;
    if sketch.len() > super::LONGEST_SOURCE {
        return Err(super::too_long());
    }
    let head = |name: &str| sketch.lines().find(|line| line.starts_with(&format!("def {name}(")));
    let routine =
        |name: &str| head(name).map(|_| Routine { name: name.into(), shared: Vec::new() });
    let name = super::law::function_name(known.law.measure());
    let values = Values {
        starts_only: known.starts_only,
        shortlists_all: known.law.guides_to_every_move() && w.rule.goal.is_none(),
        inverse: routine("least_with").zip(routine("greatest_with")).map(Into::into),
        shortlist: [("winning_options", 100), ("options_by_automata", 5000)]
            .into_iter()
            // Only automata list the moves that reach a goal.
            .skip(usize::from(w.rule.goal.is_some()))
            .find_map(|(name, turns)| Some((routine(name)?, turns))),
        ..Values::by_law(Routine { name: name.into(), shared: Vec::new() }, known)
    };
    if shows_move && known.starts_only {
        return Err(
            Error::fixed_limit(say::law_without_moves()).with_help(say::smaller_size_or_no_move())
        );
    }
    w.law = sketch;
    Ok(values)
}

/// Laws are found on tuples that have items, so the value of the empty one is worked out here.
pub(super) fn with_empty_tuple(
    w: &mut SketchWriter,
    values: &mut Values,
    analysis: &Analysis,
    meter: &Meter,
) -> Result<()> {
    let (mut evaluator, empty) = (Evaluator::new(&analysis.rule, meter), State::Fields(Vec::new()));
    if unless_faulty(evaluator.is_out_of_play(&[]))? != Some(false) {
        return Ok(());
    }
    let options =
        SolveOptions { outcome: values.measure == Measure::Outcome, ..SolveOptions::default() };
    let Some(solution) = unless_faulty(solve_states(analysis, &[empty], &options, meter))? else {
        return Ok(());
    };
    let is_won = u64::from(solution.outcome() == Outcome::Won);
    let value =
        if options.outcome { Some(is_won) } else { solution.grundy.or(solution.heaps[0].grundy) };
    let value = value.or((is_won == u64::from(analysis.rule.misere)).then_some(0));
    let value = value.ok_or_else(|| Error::fixed_limit(say::law_misses_bounds()))?;
    values.routine = w.define("value_of_tuple", "", |w| {
        put!(w, "return {value} if len(items) == 0 else {}", values.of(&["items"]));
        Ok(vec!["items: list".into()])
    })?;
    values.reading = "CALL";
    Ok(())
}

pub(super) fn define_xor_up_to(w: &mut SketchWriter, law: &RangeLaw) {
    let (table, body) = match law {
        RangeLaw::Nim => {
            (String::new(), "(last if last % 2 == 0 else 1) ^ (last >> 1 & 1)".to_owned())
        }
        RangeLaw::Periodic { sums, preperiod } => {
            let place = format!("{preperiod} + (last - {preperiod}) % {}", sums.len() - preperiod);
            (
                format!("NIM_SUMS = {sums:?}\n\n"),
                format!("NIM_SUMS[last if last < {preperiod} else {place}]"),
            )
        }
    };
    let head = "# The nim-sum of the heaps 0..last.\ndef xor_up_to(last):";
    w.include(&format!("{table}{head}\n    if last < 0:\n        return 0\n    return {body}\n"));
}

/// Whether a law speaks of all the valid start states among a spread of them, up to `reach`.
/// With `starts`, those need only be states that the input can give.
pub(super) fn covers(
    known: &Known,
    rule: &Rule,
    items: (i64, i64),
    reach: i64,
    starts: Option<&Starts>,
    meter: &Meter,
) -> Result<bool> {
    const MOST_ITEMS: i64 = 40;
    let widths = match rule.given() {
        Some(given) => given as i64..=given as i64,
        None => items.0.clamp(1, 1000)..=items.1.min(items.0.saturating_add(MOST_ITEMS)).min(1000),
    };
    let sizes = [0, 1, 2, 3, 10, 97, 1000, 65_537, reach / 2, reach].map(|size| size.min(reach));
    let (mut evaluator, rng) = (Evaluator::new(rule, meter), &mut fastrand::Rng::with_seed(0));
    for width in widths {
        for (first, stride) in
            (0..sizes.len()).flat_map(|first| [0, 1, 3].map(|stride| (first, stride)))
        {
            let mut given: Vec<i64> =
                (0..width as usize).map(|i| sizes[(first + i * stride) % sizes.len()]).collect();
            let least = |place: usize| {
                starts
                    .and_then(|it| {
                        it.sizes.get(place).or(it.sizes.first().filter(|_| rule.given().is_none()))
                    })
                    .map_or(0, |size| size.low as i64)
            };
            given
                .iter_mut()
                .enumerate()
                .for_each(|(place, field)| *field = least(place).max(*field));
            if let Some(order) = starts.and_then(|starts| starts.order) {
                given.sort_unstable();
                let step = i64::from(matches!(order, Promise::Increasing | Promise::Decreasing));
                (1..given.len())
                    .for_each(|at| given[at] = given[at].max(given[at - 1].saturating_add(step)));
                if matches!(order, Promise::Decreasing | Promise::Nonincreasing) {
                    given.reverse();
                }
            }
            if !evaluator.make_valid(&mut given, &|place| least(place)..=reach, rng)? {
                continue;
            }
            let Some(state) = unless_faulty(evaluator.start_state(&given))? else { continue };
            if unless_faulty(known.law.value(&state, meter))? == Some(UNKNOWN) {
                return Ok(false);
            }
        }
    }
    Ok(true)
}
