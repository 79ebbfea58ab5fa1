//! Every number by which the solver shares out work, each with its trade-off.

use super::race::Round;
use crate::budget::MILLISECOND;
use crate::law::Discovery;
use crate::method::Method;
use crate::report::Solution;

const SECOND: u64 = 1000 * MILLISECOND;

/// The first turns. Shorter ones answer a small position sooner, and are interrupted more often.
pub(super) const FIRST_TURN: u64 = MILLISECOND / 2;
pub(super) const FIRST_LONE_TURN: u64 = MILLISECOND;

/// Up to this size a position is small enough that people expect its Grundy value.
pub(super) const SMALL_HEAP: i64 = 1 << 12;
/// Above this size computing is less likely to answer than a law, and is not tried beside a theorem.
pub(super) const LARGE_HEAP: i64 = 1 << 24;
/// Above this size only a search that meets few states can end.
pub(super) const HUGE_HEAP: i64 = 1 << 32;
/// A position counts as that large while its table needs this much more work, as the search for a law
/// would get all its work before the table ends. So does a tuple of this many bits.
pub(super) const HUGE_TABLE: u64 = 8 * SECOND;
pub(super) const HUGE_TUPLE_BITS: f64 = 64.0;

/// Every option of a huge tuple this long is a large allocation, which takes several times as long as
/// its work says. So beside a law, computing and the search for the preferred move get a smaller share.
pub(super) const LONG_TUPLE: usize = 1 << 14;
pub(super) const LONG_TUPLE_SLOWDOWN: u64 = 16;

/// A table that takes less than this is computed without a look for a law.
pub(super) const QUICK_TABLE: u64 = 15 * MILLISECOND;
/// A table that takes less than this is computed, even where a checked law would give it.
pub(super) const BEARABLE_TABLE: u64 = 10 * SECOND;
/// The search for a law takes at most one part in this many of the work of the table that it may save.
pub(super) const TABLE_PER_LAW: u64 = 4;
/// What computing gets to better a checked law, where nothing says how long it needs.
pub(super) const BESIDE_A_GUESS: u64 = SECOND / 2;

/// For many positions of one game: values that take less than this are computed without a look for
/// a law, and with no law they may take the second amount, or the third if their work is unknown.
pub(super) const QUICK_VALUES: u64 = 2 * MILLISECOND;
pub(super) const VALUES_WITHOUT_LAW: u64 = 20 * SECOND;
pub(super) const VALUES_OF_UNKNOWN_WORK: u64 = 2 * SECOND;
/// A given graph seldom has a law, so computing gets this much for each of its arcs before any
/// other method starts.
pub(super) const PER_GIVEN_ARC: u64 = 4000;
/// A tuple of at most this many bits is searched without a look for a law.
pub(super) const SMALL_TUPLE_BITS: f64 = 20.0;
/// The longest turn that misère methods get there, before each position is left to `solve`.
pub(super) const LAST_MISERE_TURN: u64 = SECOND;

/// The work for trying each move against the goal before automata look for one, and theirs.
pub(super) const QUICK_GOAL: u64 = 50 * MILLISECOND;
pub(super) const GOAL_BY_AUTOMATA: u64 = 200 * MILLISECOND;
/// The work for wins that do not reach the goal at once: before a law is sought, and after.
pub(super) const QUICK_SLOWER_WINS: u64 = 100 * MILLISECOND;
pub(super) const SLOWER_WINS: u64 = 1500 * MILLISECOND;

/// The work for the misère quotient that `pattern` needs for heaps that split.
pub(super) const QUOTIENT_FOR_LAW: u64 = 2 * SECOND;
/// Up to this size a program's table is so cheap that a law gets only a short wait.
pub(crate) const SMALL_PROGRAM: i64 = 1000;
pub(crate) const LAW_FOR_SMALL_PROGRAM: u64 = 300 * MILLISECOND;

/// Where a guess is allowed, the work for a surer answer before it, and for the test that a program
/// can compute its values. More turns guesses into exact answers, and delays the rest.
pub(crate) const BEFORE_A_GUESS: u64 = 3 * SECOND;
pub(crate) const TABLE_BEFORE_A_GUESS: u64 = SECOND / 2;
/// The work for the first lost states of a game with no law.
pub(super) const FOR_CLUES: u64 = 50 * MILLISECOND;

/// With no answer after this much work, a forecast is made. Earlier, it would slow more answers.
pub(super) const BEFORE_FORECAST: u64 = 400 * MILLISECOND;
/// The work for one of the forecast's smaller positions. More sees further, and refuses later.
pub(super) const FORECAST_STEP: u64 = 100 * MILLISECOND;
/// Computing is hopeless when the forecast is this many times over a limit. Forecasts are rough.
pub(super) const HOPELESS: f64 = 10.0;
/// The work for a search where only a bound shows that values are out of reach.
pub(super) const UNLIKELY_SEARCH: u64 = 3 * SECOND;

/// The work in all for a method that is hopeless. A search for the outcome may still win early.
pub(super) fn hopeless_work(method: Method) -> u64 {
    if method == Method::Search { 400 * MILLISECOND } else { 100 * MILLISECOND }
}

/// The work in all for the law of `pattern`, a table or a program. More finds longer periods, and
/// makes a refusal slower.
pub(super) fn for_law(laws: &Discovery) -> u64 {
    match (&laws.grundy, &laws.outcome) {
        _ if laws.may_prove() => 3 * SECOND,
        (Some(known), _) if !known.starts_only => 0,
        (None, None) => SECOND / 2,
        // The values may yet show a law, or the one at hand may break.
        _ => SECOND / 4,
    }
}

/// The same for one position, where `held` is the best answer so far.
pub(super) fn for_law_of_position(laws: &Discovery, held: Option<&Solution>) -> u64 {
    match held {
        None if laws.may_prove() => 4 * SECOND,
        None => 2 * SECOND,
        Some(held) if held.basis.is_checked() => for_law(laws).min(SECOND),
        Some(_) => SECOND / 4,
    }
}

/// The turn of computing values, for a position whose largest field is `reach`. With no rival it
/// runs to its end, unless a forecast watches its pace.
pub(super) fn table_turn(round: Round, reach: i64, has_answer: bool, is_watched: bool) -> u64 {
    let has_laws = round.is_running(Method::Law);
    let has_rival =
        has_laws || round.is_running(Method::Search) || round.is_running(Method::Forecast);
    let effort = match (has_answer, has_rival) {
        (true, _) => round.effort.saturating_mul(4).min(100 * MILLISECOND),
        (false, true) if has_laws && reach > HUGE_HEAP => round.effort,
        (false, true) => round.effort.saturating_mul(4),
        (false, false) if is_watched => round.effort.min(SECOND / 2),
        (false, false) => u64::MAX,
    };
    beside_laws(effort, round, reach)
}

/// The least turn of computing where the fields are large, but the states that a search meets lie on
/// a lattice that takes only `work_left` more.
pub(super) fn sparse_turn(round: Round, reach: i64, work_left: Option<u64>) -> u64 {
    let is_in_sight = reach > LARGE_HEAP && work_left.is_some_and(|work| work < HUGE_TABLE);
    if is_in_sight { round.effort.saturating_mul(16).min(SECOND) } else { 0 }
}

/// The turn of the search for an outcome. Beside a table it starts late and stays short: a search
/// that wins early does so soon, and a long one would take memory from the values.
pub(super) fn search_turn(round: Round, reach: i64) -> u64 {
    let effort = match round.is_running(Method::Table) {
        true if round.effort < 4 * MILLISECOND => 0,
        true => round.effort.min(32 * MILLISECOND + round.effort / 8),
        false if reach > HUGE_HEAP => round.effort,
        false => round.effort.saturating_mul(4),
    };
    beside_laws(effort, round, reach)
}

fn beside_laws(effort: u64, round: Round, reach: i64) -> u64 {
    let is_unlikely = reach > LARGE_HEAP && round.is_running(Method::Law);
    if is_unlikely { effort.min(8 * MILLISECOND + effort / 4) } else { effort }
}

pub(super) fn tameness_turn(round: Round) -> u64 {
    round.effort.saturating_mul(2)
}

/// A quotient that is slow to come is probably infinite, and small heaps can be searched.
pub(super) fn quotient_turn(round: Round, reach: i64) -> u64 {
    let effort = tameness_turn(round);
    if effort > 250 * MILLISECOND && reach < 1 << 10 { effort / 16 } else { effort }
}

/// Whether computing goes on when `held` has been known for `waited`, and it needs `work_left` more.
/// Longer waits turn more checked answers into computed ones, and delay the rest.
pub(super) fn is_worth_computing(
    held: &Solution,
    waited: u64,
    work_left: Option<u64>,
    reach: i64,
    wants_proof: bool,
) -> bool {
    let insists = wants_proof && held.basis.is_checked();
    let patience = if insists || reach <= SMALL_HEAP { SECOND } else { SECOND / 8 };
    let allowance = match reach {
        _ if insists => 30 * SECOND,
        ..=SMALL_HEAP => 10 * SECOND,
        _ if held.formula.is_none() => SECOND,
        _ => SECOND / 2,
    };
    match work_left {
        _ if waited < patience => true,
        Some(work) => waited.saturating_add(work) < allowance,
        None => held.formula.is_none() && waited < SECOND / 2,
    }
}

/// With `draws`, the most words of whole positions that are listed, unasked, for the fastest win
/// of a sum. It is a count and not work, so every later position of the same play is searched too.
pub(super) const WORDS_FOR_FASTEST: usize = 10_000_000;
/// The work for the same where play always ends, so that any winning move makes progress.
pub(super) const UNASKED_FASTEST: u64 = 200 * MILLISECOND;
