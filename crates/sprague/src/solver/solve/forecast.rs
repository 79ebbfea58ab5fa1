//! Tells whether computing can end, from the cost of ever larger copies of the position.
//!
//! A state's *bits* are the logarithm of the box below it. In a dense game the logarithm of the cost
//! is a straight line in the bits, and in a sparse one it bends down as a polynomial's would. Computing
//! is hopeless when the bent curve passes a limit, and the straight line passes it many times over.

use super::standing::Standing;
use super::{Heaps, Solver, Whole};
use crate::budget::{Meter, show_bytes};
use crate::error::{Error, ErrorKind, Result};
use crate::measure::Measure;
use crate::message::{Message, part, say, so_many};
use crate::method::Method;
use crate::rule::Rule;
use crate::shape::Shape;
use crate::solver::race::{Contender, Round, Step};
use crate::solver::{Analysis, policy};

/// Work is counted as if memory were always at hand, and other methods take turns too. So a large
/// computation takes up to this many times as long as its work says.
const SLOWDOWN: f64 = 8.0;
/// The fixed costs of small positions flatten the measured line, and advice must hold all the same.
/// So advice takes a slope from this many times as steep up to that many.
const STEEPER: (f64, f64) = (1.35, 2.0);
/// Higher limits are advised only within these.
const LONGEST_SECONDS: f64 = 86_400.0;
const MOST_BYTES: f64 = (1u64 << 38) as f64;

pub(super) struct Forecast {
    /// Whether the smaller positions alone show that computing is hopeless.
    is_plain: bool,
    /// Whether the search for an outcome may end all the same.
    pub spares_search: bool,
    /// Where the straight line passes the time limit: the work left in a sweep that settles the doubt.
    hopeless_sweep: Option<u64>,
    kind: ErrorKind,
    /// What is too large, and what to do if a smaller position would help.
    cause: Message,
    advice: Option<Message>,
}

impl Forecast {
    /// `sweep_left` is what the sweep of the position itself still needs.
    pub fn is_hopeless(&self, sweep_left: Option<u64>) -> bool {
        self.is_plain || self.hopeless_sweep.is_some_and(|most| sweep_left > Some(most))
    }

    /// Whether computing is hopeless, or may yet turn out so.
    pub fn is_in_doubt(&self) -> bool {
        self.is_plain || self.hopeless_sweep.is_some()
    }

    /// `failure` is the limit that computing met, if it met one.
    pub fn refusal(self, failure: Option<Error>, sweep_left: Option<u64>) -> Error {
        let is_hopeless = self.is_hopeless(sweep_left);
        let refusal = match failure {
            Some(failure) if !is_hopeless => failure,
            Some(failure) => Error::new(failure.kind(), self.cause),
            None => Error::new(self.kind, self.cause),
        };
        match self.advice {
            Some(advice) if is_hopeless || refusal.kind() != ErrorKind::FixedLimit => {
                refusal.with_help(advice)
            }
            _ => refusal,
        }
    }
}

pub(super) struct Forecasting {
    pub is_lone: bool,
}

impl Contender<Standing<'_, '_>> for Forecasting {
    fn turn(&mut self, round: Round, standing: &mut Standing) -> Result<Step> {
        let Solver { heaps, options, meter, .. } = *standing.solver;
        let is_computing = round.is_running(Method::Table) || round.is_running(Method::Search);
        if standing.held.is_some() || !(is_computing || standing.failure.is_some()) {
            return Ok(Step::stopped("it was not needed"));
        }
        let is_alone = !is_computing && !round.is_running(Method::Law);
        if meter.spent() < policy::BEFORE_FORECAST && !is_alone {
            return Ok(Step::Paused);
        }
        let rule = &standing.source.rule;
        let given = heaps.iter().map(|heap| rule.given_part(heap));
        let largest = given.max_by(|a, b| bits(a).total_cmp(&bits(b))).unwrap_or_default();
        let forecast = |measure| match measure_growth(largest, measure, standing) {
            // A limit will be met again by the methods that matter.
            Err(error) if error.is_limit() => Ok(None),
            growth => Ok(growth?.map(|growth| growth.forecast(largest, standing.source, meter))),
        };
        // The advice is for the method that has most of the turns.
        let has_table = !(rule.misere || (self.is_lone && options.outcome));
        let Some(mut main): Option<Forecast> =
            forecast(if has_table { Measure::Grundy } else { Measure::Outcome })?
        else {
            return Ok(Step::stopped("smaller positions tell nothing"));
        };
        if main.is_in_doubt() && has_table && round.is_running(Method::Search) {
            main.spares_search = !forecast(Measure::Outcome)?.is_some_and(|search| search.is_plain);
        }
        let reason = if main.is_hopeless(standing.sweep_left) {
            main.cause.english()
        } else {
            "computing may end".to_owned()
        };
        standing.forecast = Some(main);
        Ok(Step::stopped(reason))
    }
}

pub(in crate::solver) fn bits(state: &[i64]) -> f64 {
    state.iter().map(|&field| (field as f64 + 1.0).log2()).sum()
}

/// A state like `state` with about `wanted` bits. A tuple loses items once they would get too small.
fn shrunk(state: &[i64], wanted: f64, rule: &Rule) -> Vec<i64> {
    const LEAST_ITEM_BITS: f64 = 1.6;
    let item_bits = (bits(state) / state.len() as f64).min(LEAST_ITEM_BITS);
    let len = rule.given().unwrap_or(((wanted / item_bits) as usize).clamp(1, state.len()));
    let kept = Vec::from_iter((0..len).map(|index| state[index * state.len() / len]));
    let power = (wanted / bits(&kept)).min(1.0);
    kept.iter()
        .map(|&field| (((field as f64 + 1.0).powf(power) - 0.999) as i64).min(field))
        .collect()
}

/// A computed state: its bits, and the logarithms of the most work and bytes up to there.
#[derive(Clone, Copy)]
struct Cost {
    bits: f64,
    work: f64,
    bytes: f64,
}

/// The last cost that was measured, and one with much less work.
#[derive(Clone, Copy)]
struct Growth {
    earlier: Cost,
    last: Cost,
    /// The bits of the state that then took more than a step's work, if one did.
    beyond: Option<f64>,
}

/// `None` if the cost stays small nearly up to `state`, or shows no trend.
fn measure_growth(state: &[i64], measure: Measure, standing: &Standing) -> Result<Option<Growth>> {
    let (meter, source) = (standing.solver.meter, standing.source);
    let (mut costs, mut wanted, mut beyond) = (Vec::<Cost>::new(), 4.0, None);
    let deadline = meter.spent() + 4 * policy::FORECAST_STEP;
    while wanted < bits(state) - 1.0 && meter.spent() < deadline {
        let smaller = shrunk(state, wanted, &source.rule);
        let (before, free) = (meter.spent(), meter.free_memory());
        let computed = meter.attempt(policy::FORECAST_STEP, || {
            let heaps = Heaps::starting(&smaller, &source.rule, meter)?;
            let mut whole = Whole::of_one_heap(source, measure, &heaps, meter);
            whole.settle().map(|()| free.saturating_sub(meter.free_memory()))
        });
        match computed {
            Ok(None) => {
                beyond = Some(bits(&smaller));
                break;
            }
            Ok(Some(bytes)) => {
                let work = meter.spent() - before;
                // More bytes than work is room for a sweep that a search made needless.
                let bytes = if bytes > work { 0 } else { bytes };
                let [work, bytes] = [work, bytes].map(|n| (n.max(1) as f64).log2());
                let so_far = costs.last().map_or((work, bytes), |last| (last.work, last.bytes));
                costs.push(Cost {
                    bits: bits(&smaller),
                    work: work.max(so_far.0),
                    bytes: bytes.max(so_far.1),
                });
            }
            // A smaller state may be one that the rule was not written for.
            Err(error) if error.is_input() => {}
            Err(error) => return Err(error),
        }
        wanted += (wanted / 16.0).max(1.0);
    }
    let Some(&last) = costs.last().filter(|_| wanted < bits(state) - 1.0) else {
        return Ok(None);
    };
    let earlier = costs.iter().rfind(|cost| cost.work <= last.work - 3.0 && cost.bits < last.bits);
    Ok(earlier.map(|&earlier| Growth { earlier, last, beyond }))
}

impl Growth {
    fn forecast(&self, state: &[i64], analysis: &Analysis, meter: &Meter) -> Forecast {
        let (Self { earlier, mut last, beyond }, asked, rule) =
            (*self, bits(state), &analysis.rule);
        let slope = |of: fn(Cost) -> f64| (of(last) - of(earlier)) / (last.bits - earlier.bits);
        let (work_slope, bytes_slope) = (slope(|cost| cost.work), slope(|cost| cost.bytes));
        let mut steeper = STEEPER.0;
        if let Some(more) = beyond.map(|bits| bits - last.bits).filter(|&more| more > 0.0) {
            let rise = (policy::FORECAST_STEP as f64).log2() - last.work;
            steeper = (rise / more / work_slope).clamp(STEEPER.0, STEEPER.1);
            last.work += (rise - work_slope * more).max(0.0);
        }
        // The seconds of work and the bytes at so many more bits along the straight line.
        let costs = |more: f64| {
            ((last.work + work_slope * more).exp2() / 1e9, (last.bytes + bytes_slope * more).exp2())
        };
        let (bent, straight) =
            (costs(last.bits * (asked / last.bits).ln()), costs(asked - last.bits));
        let time_limit = meter.time_limit().map(|limit| limit.as_secs_f64());
        let threads =
            if matches!(analysis.shape, Shape::Breaking(_)) { meter.threads() } else { 1 };
        let most_work = time_limit.map_or(f64::INFINITY, |seconds| seconds * threads as f64);
        let (seconds, bytes) = (time_limit.unwrap_or(LONGEST_SECONDS), meter.memory_limit() as f64);
        // Tuples are always hashed, which takes several times as long as its work says.
        let slowdown = if rule.given().is_none() { SLOWDOWN / 2.0 } else { 1.0 };
        let is_slow =
            slowdown * bent.0 > most_work && slowdown * straight.0 > policy::HOPELESS * most_work;
        let is_large = bent.1 > bytes && straight.1 > policy::HOPELESS * bytes;

        let time_room = ((seconds * 1e9 / SLOWDOWN).log2() - last.work) / work_slope;
        let memory_room = ((bytes / 2.0).log2() - last.bytes) / bytes_slope.max(0.01);
        let room = time_room.min(memory_room);
        let feasible = (last.bits + room.min(room / steeper)).max(1.0);
        let advice = (feasible < asked).then(|| {
            let feasible = show(&shrunk(state, feasible, rule), true, rule);
            let mut advice = say::computing_reaches(feasible);
            let (work, needed_bytes) = costs(steeper * (asked - last.bits));
            if work * SLOWDOWN < LONGEST_SECONDS && needed_bytes < MOST_BYTES {
                let seconds = rounded((work * SLOWDOWN).max(seconds) as i64 + 1) * 2;
                let memory = (2.0 * needed_bytes).max(bytes) as u64;
                advice = say::also(
                    advice,
                    say::may_need(seconds, show_bytes(memory).english().replace(' ', "")),
                );
            }
            advice
        });
        let asked = show(state, false, rule);
        let (kind, cause) = match is_large && !is_slow {
            false => (ErrorKind::TimeLimit, say::far_beyond_time(asked, seconds)),
            true => {
                (ErrorKind::MemoryLimit, say::far_beyond_memory(asked, show_bytes(bytes as u64)))
            }
        };
        Forecast {
            is_plain: is_slow || is_large,
            spares_search: false,
            hopeless_sweep: (straight.0 > most_work)
                .then_some((policy::HOPELESS * most_work * 1e9) as u64),
            kind,
            cause,
            advice,
        }
    }
}

/// Its first two digits.
fn rounded(number: i64) -> i64 {
    number - number % 10i64.pow(number.max(1).ilog10().saturating_sub(1))
}

fn show(state: &[i64], is_rough: bool, rule: &Rule) -> Message {
    let state =
        Vec::from_iter(state.iter().map(|&field| if is_rough { rounded(field) } else { field }));
    match (rule.given(), state.iter().max()) {
        (None, most) => part::items_up_to(so_many(state.len(), part::item), most.unwrap_or(&0)),
        (Some(1), _) => part::a_heap_of(state[0]),
        _ => part::the_heap(rule.show_state(&state)),
    }
}
