//! Every law's expression against its own quick value.

use fastrand::Rng;

use super::{Extent, Known, Scope, in_misere_play, number};
use crate::budget::{MILLISECOND, Meter};
use crate::measure::Measure;
use crate::rule::{Evaluator, Rule};
use crate::solver::Analysis;
use crate::term::Term;
use crate::values::UNKNOWN;
use crate::{Budget, BuiltIn};

/// Gives the number of states that were compared.
pub(super) fn assert_expression_is_value(
    known: &Known,
    rule: &Rule,
    states: impl Iterator<Item = impl AsRef<[i64]>>,
    meter: &Meter,
) -> usize {
    let (law, names) = (&known.law, &mut known.names(rule));
    let text = law.expression(names).unwrap_or_else(|| panic!("{}", law.formula()));
    let domain = law.domain(names);
    let read = |text: &str| Term::read(names.scope(meter).unwrap(), "law", text, meter).unwrap();
    let (body, domain, mut compared) = (read(&text), domain.as_deref().map(read), 0);
    for state in states {
        let state = state.as_ref();
        let own = &state[..body.scope.arity().unwrap_or(state.len())];
        // Some laws take about the square root of a heap in steps.
        let both = meter.attempt(MILLISECOND, || match law.value(state, meter)? {
            UNKNOWN => Ok(None),
            crate::values::GOAL if law.ignores_goal() => Ok(None),
            cell => Ok(Some((cell, body.at(own, meter)))),
        });
        let Some((cell, value)) = both.unwrap().flatten() else { continue };
        let may_overflow = own.iter().any(|&field| field >> 60 > 0);
        if value.as_ref().is_err_and(|error| !error.is_input() || may_overflow) {
            continue;
        }
        let expected =
            if law.measure() == Measure::Grundy { number(cell) } else { (cell == 0).into() };
        assert_eq!(value, Ok(expected), "{text} at {state:?}");
        assert!(domain.iter().all(|domain| domain.at(own, meter) != Ok(0)), "{text} at {state:?}");
        compared += 1;
    }
    compared
}

#[test]
fn an_expression_gives_the_laws_values_at_every_size() {
    let rules = [
        "take 1..n/2",
        "take 2..7",
        "take 1..2*n/3",
        "take 1..isqrt(n)",
        "take 1, 3, 4; misere",
        "take 1, 3, 4; goal n == 5",
        "take 3..n",
        "take 1, 2, 3 * 10**12",
        "move n/p for p in factors(n)",
        "move n/2, n/3 if n > 0",
        "take 1..(n+3)/20",
        "take t for t in divisors(n) if t < n",
        "state n, k; move (n - t, k) for t in 1..k",
        "state a, b; move (a - 1, b), (a, b - 1), (a - 3, b - 3)",
        "state a, b; move (a - 2*i, b + i), (a + i, b - 2*i) for i in 1..max(a, b)/2",
        "state n, last = 0; move (n - t, t) for t in 1..3 if t != last",
    ];
    let names = ["kayles", "lasker", "wythoff", "euclid", "fibonacci", "staircase", "moore"];
    let built_in = BuiltIn::all().iter().filter(|game| names.contains(&game.name()));
    for text in rules.into_iter().chain(built_in.map(BuiltIn::text)) {
        let (meter, rng) = (&Meter::new(&Budget::default()), &mut Rng::with_seed(1));
        let analysis = Analysis::of(Rule::read("rule", text, &[], meter).unwrap(), meter).unwrap();
        let scope = Scope::of(Extent::ALL);
        let known = analysis.find_law(scope, u64::MAX, meter).unwrap().law.expect(text);
        let known = if analysis.rule.misere { in_misere_play(known) } else { known };
        let states = (0..200).map(|round| {
            let (len, most) =
                (analysis.rule.given().unwrap_or(rng.usize(..7)), i64::MAX >> (round % 62));
            let given = Vec::from_iter((0..len).map(|_| rng.i64(0..=most)));
            Evaluator::new(&analysis.rule, meter).start_state(&given).unwrap()
        });
        assert!(assert_expression_is_value(&known, &analysis.rule, states, meter) > 40, "{text}");
    }
}
