//! Translations against the interpreter, and verdicts on true and false laws.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::*;
use crate::Budget;
use crate::automata::Numeration::{self, Base, Fibonacci, Pell, Tribonacci};
use crate::budget::{MILLISECOND, Meter};
use crate::error::unless_faulty;
use crate::measure::Measure;
use crate::random_rules::{fields, near_miss, one_field};
use crate::rule::{Choice, Evaluator, Rule};
use crate::term::{Names, Term};

fn meter() -> Meter {
    Meter::new(&Budget::default())
}

fn read(text: &str, meter: &Meter) -> Rule {
    Rule::read("rule", text, &[], meter).unwrap()
}

fn term(rule: &Rule, text: &str, meter: &Meter) -> Term {
    let names = Names::of(rule, rule.arity().unwrap());
    Term::read(names.scope(meter).unwrap(), "law", text, meter).unwrap()
}

fn statement(measure: Measure, body: &Term) -> Statement<'_> {
    Statement { measure, body, domain: None, ignores_goal: true }
}

fn states(rng: &mut Rng, fields: usize, count: usize) -> Vec<Vec<i64>> {
    let mut state = |round: usize| {
        let bits = if round.is_multiple_of(2) { 4 } else { rng.u32(1..58) };
        (0..fields)
            .map(|_| (rng.i64(0..8), rng.i64(0..1 << bits), rng.u8(..4)))
            .map(|(small, any, draw)| if draw == 0 { small } else { any })
            .collect()
    };
    (0..count).map(&mut state).collect()
}

/// The automaton of `text` has the interpreter's value wherever that is natural.
fn assert_translated(text: &str, numeration: Numeration) {
    let (meter, rng) = (&meter(), &mut Rng::with_seed(3));
    let rule = &read("state a, b; move []", meter);
    let (body, arena) = (&term(rule, text, meter), Arena::new(rule, numeration, meter).unwrap());
    let claim = arena.claim_of(statement(Measure::Grundy, body)).expect(text);
    let certificate = arena.certificate(&claim).expect(text);
    let faults = arena.logic.automaton(&claim.faults, &arena.tracks).unwrap();
    let mut compared = 0;
    for state in states(rng, 2, 300) {
        let is_faulty = faults.accepts(&[state[0].into(), state[1].into()]);
        // The interpreter cannot walk a huge range.
        let Some(value) = meter.attempt(MILLISECOND / 10, || body.at(&state, meter)).transpose()
        else {
            continue;
        };
        match value {
            Ok(value @ 0..) => {
                assert_eq!(
                    (certificate.cell(&state, meter), is_faulty),
                    (Ok(value as u64), false),
                    "{text} at {state:?}"
                );
                compared += 1;
            }
            Ok(value) => assert_eq!(is_faulty, value < -1, "{text} at {state:?}"),
            Err(error) => {
                assert!(is_faulty || error.message().contains("overflow"), "{text} at {state:?}")
            }
        }
    }
    assert!(compared > 50, "{text}");
}

#[test]
fn expressions_of_any_numeration_have_the_interpreters_values() {
    let texts = [
        "2 * a - b + 1000000007",
        "abs(a - b) / 3",
        "(a - b) % 3 + (b - a) % -2 + 1",
        "-((a - b) / -2)",
        "min(a, b, 7) + max((a, 3))",
        "(a if a % 2 else b) + (a > b) + (not b)",
        "(a and b) or 5",
        "~a + 2 * a + 1",
        "[5, 3, 8, -1, 1, 9, 2, 7, 4][min(a, 9) - 1]",
        "(a, b, 1)[a % 3 - 1]",
        "any(t % 4 == 3 and t != b for t in a - 2..a) + 2 * all(t < b for t in 0..a)",
        "(a in [1, 4, 6, 9, 12, 13, 15, 10**15]) + 2 * (b not in 3..a) + 4 * (a in (b, 2))",
        "sorted((a, b, 5))[1] + len([t for t in (a, b) if t > 4])",
        "put((a, b), b % 2, 3)[::-1][0] + sum([a % 2] * 2)",
        "((a, 1) < (b, 0)) + 2 * ((a, b) == (b, a)) + count([a, b, 2], 2)",
        "a * (b % 3) + isqrt(min(b, 20))",
        "gcd(a, 6) + (b & 3) + (a >> 2)",
        "max(t for t in 0..a if t % 3 == 1)",
        "a / (b % 3)",
        "digits(a, 4)[0] + sum(x * y for (x, y) in [(1, b), (0, a)])",
    ];
    for (index, text) in texts.into_iter().enumerate() {
        assert_translated(text, Base(2));
        assert_translated(text, [Fibonacci, Base(3)][index % 2]);
    }
    for numeration in [Pell, Tribonacci, Base(5)] {
        assert_translated("max(a - b, b % 2)", numeration);
    }
}

#[test]
fn expressions_of_one_numeration_have_the_interpreters_values() {
    for (text, numeration) in [
        ("a ^ b", Base(2)),
        ("(a & -a) + (a & ~b)", Base(2)),
        ("-((a - b) | (b - 9))", Base(2)),
        ("xor(a / 3, b, 5)", Base(2)),
        ("popcount(a) % 3 + 3 * (popcount(b) <= 2)", Base(2)),
        ("trailing_zeros(a) + 1", Base(2)),
        ("popcount(a) if a < 9 else bit_length(b)", Base(2)),
        ("min(bit_length(a), trailing_zeros(b + 1) + 2)", Base(2)),
        ("bit_length(a - b) % 3 + (trailing_zeros(b + 2) & 1)", Base(2)),
        ("min(trailing_zeros(a + 1), 3) * 2", Base(2)),
        ("(1 << bit_length(a)) - 2 ** (bit_length(b) - 1)", Base(2)),
        ("any(a - 2**k == b for k in 1..bit_length(a))", Base(2)),
        ("max(powers(4, a + 1)) + (b in powers(2, a))", Base(2)),
        ("max(digits(a, 3)) + sum(digits(b, 3)) % 2 + len(digits(a, 3)) % 2", Base(3)),
        ("(0 in digits(a)) + min(digits(a))", Base(10)),
        ("over_phi(a) + (b in fibonacci(a))", Fibonacci),
        ("zeckendorf(a)[-1] + len(zeckendorf(b)) % 2", Fibonacci),
        ("isqrt(5 * (a - b) ** 2)", Fibonacci),
        ("isqrt(a * 2 * a)", Pell),
        (
            "completion([2, 2, 0, 0, 1, 2, 0, 4, 3, 4], [a]) + accepts([1, 2, 0, 0, 1, 1, 0, 4], [b])",
            Base(2),
        ),
    ] {
        assert_translated(text, numeration);
    }
}

/// The options that the automata give, against the interpreter's. False if they cannot say the rule.
fn has_the_interpreters_moves(text: &str, numeration: Numeration, rng: &mut Rng) -> bool {
    let meter = &meter();
    let Ok(rule) = &Rule::read("rule", text, &[], meter) else { return false };
    let built = meter.attempt(20 * MILLISECOND, || {
        let arena = Arena::new(rule, numeration, meter)?;
        let claim = arena.claim_of(statement(Measure::Grundy, &term(rule, "0", meter)))?;
        let mut certificate = arena.certificate(&claim)?;
        certificate.guides = Some(arena.guides(&claim)?);
        Ok(certificate)
    });
    let Some(certificate) = unless_beyond(built).unwrap().flatten() else { return false };
    let mut evaluator = Evaluator::new(rule, meter);
    for given in states(rng, rule.given().unwrap(), 16) {
        let Ok(state) = evaluator.start_state(&given) else { continue };
        if evaluator.is_out_of_play(&state) != Ok(false) {
            continue;
        }
        let mut listed = BTreeSet::new();
        let is_all = meter.attempt(MILLISECOND, || {
            evaluator.each_option(&state, |option| {
                listed.insert(option.canonical(false));
                Ok(listed.len() < 300)
            })
        });
        let Some(is_all) = unless_faulty(is_all).unwrap() else { continue };
        let options = |order| certificate.options(&state, None, order, meter).unwrap();
        if is_all == Some(true) && listed.len() < 300 {
            let all = options(Order::All).expect(text);
            let all = BTreeSet::from_iter(all.iter().map(|words| Choice(words).canonical(false)));
            assert_eq!(all, listed, "{text} at {state:?} in {numeration:?}");
        }
        let stones = |words: &Vec<i64>| {
            Choice(words)
                .parts()
                .map(|(part, times)| rule.size(part) * i128::from(times))
                .sum::<i128>()
        };
        for (order, sign) in [(Order::FewestStones, 1), (Order::MostStones, -1)] {
            let Some(best) = options(order) else { continue };
            for words in &best {
                let is_legal =
                    meter.attempt(MILLISECOND, || evaluator.is_legal(&state, Choice(words)));
                assert_ne!(is_legal, Ok(Some(false)), "{text} at {state:?}: {words:?}");
            }
            let least = best.iter().map(|words| sign * stones(words)).min();
            let sizes = listed.iter().map(|parts| {
                parts.iter().map(|(part, times)| rule.size(part) * i128::from(*times)).sum::<i128>()
            });
            assert!(
                sizes.into_iter().all(|size| least.is_some_and(|least| least <= sign * size)),
                "{text} at {state:?}"
            );
        }
    }
    true
}

#[test]
fn random_rules_have_the_interpreters_moves_at_small_and_huge_states() {
    let families = [
        one_field::shaped,
        one_field::octal,
        one_field::with_expressions,
        near_miss::of_a_shape,
        fields::memory,
        fields::two,
        fields::three,
    ];
    let rounds: u64 = std::env::var("SPRAGUE_TEST_ROUNDS").map_or(1, |text| text.parse().unwrap());
    let mut said = 0;
    for seed in 0..105 * rounds {
        let rng = &mut Rng::with_seed(seed);
        let (rule, numeration) = (
            families[seed as usize % 7](rng).rule,
            [Base(2), Base(2), Fibonacci][seed as usize % 3],
        );
        said += u64::from(has_the_interpreters_moves(&rule, numeration, rng));
    }
    assert!(said > 40 * rounds, "{said}");
}

fn verdict(rule: &str, measure: Measure, claim: &str) -> Result<Option<Vec<i64>>, String> {
    let meter = &meter();
    let rule = &read(rule, meter);
    match Prover::new(rule, meter).prove(statement(measure, &term(rule, claim, meter))).unwrap() {
        Verdict::Proved(_) => Ok(None),
        Verdict::Refuted(state, _) => Ok(Some(state)),
        Verdict::Unknown(reason) => Err(reason.english()),
    }
}

const ROOK: &str = "state a, b; move (a - t, b), (a, b - t) for t in 1..max(a, b)";

#[test]
fn true_laws_are_proved_and_each_planted_fault_is_refuted() {
    use Measure::{Grundy, Outcome};
    let wythoff = format!("{ROOK}; move (a - t, b - t) for t in 1..a");
    let welter = format!("{ROOK}; valid a != b");
    let misere_rook = format!("{ROOK}; misere");
    for (rule, measure, claim) in [
        (ROOK, Grundy, "a ^ b"),
        (&welter, Grundy, "(a ^ b) - 1"),
        ("state a, b; valid b in [1, 3, 12]; move (a - t, b) for t in 1..b", Grundy, "a % (b + 1)"),
        (&misere_rook, Outcome, "a + b == 1 or (a == b and a > 1)"),
        (&wythoff, Outcome, "min(a, b) == (abs(a - b) + isqrt(5 * (a - b)**2)) / 2"),
        ("state a; take powers(2, a)", Grundy, "a % 3"),
        ("state a; take powers(3, a)", Grundy, "a % 2"),
        (
            "state a; take 1..a; move [x, a - x] for x in 1..a - 1",
            Grundy,
            "a + (a % 4 == 3) - (a % 4 == 0 and a > 0)",
        ),
        (
            "state a; move [x, a - x] for x in 1..a - 1; take t for t in powers(3, a) if t < 0",
            Grundy,
            "a > 0 and a % 2 == 0",
        ),
        ("state a; take 1, 2; goal a == 3", Grundy, "a % 3"),
        (
            "state a; move a + 1, a + 2 if a < 10**18",
            Outcome,
            "a >= 10**18 or (10**18 - a) % 3 == 0",
        ),
        ("state a, b; move (a - t, t) for t in 1..min(a, b)", Outcome, "a == 0 or b < (a & -a)"),
        (
            "state a, b = a - 1; move (a - t, 2 * t) for t in 1..min(a, b)",
            Outcome,
            "a == 0 or b < zeckendorf(a)[-1]",
        ),
        (
            "state a, b = -1; move (a - t, t) for t in 1..2 if t != b",
            Outcome,
            "a % 3 == 0 or (a % 3 == 1 and b == 1)",
        ),
    ] {
        assert_eq!(verdict(rule, measure, claim), Ok(None), "{rule}");
        for place in [7, 1 << 40, 999_999_999_999_999_989i64] {
            let has_second = rule.starts_with("state a, b;");
            let there = format!("a == {place}{}", if has_second { " and b == 12" } else { "" });
            let faulty = match measure {
                Grundy => format!("({claim}) + ({there})"),
                _ => format!("(not ({claim})) if {there} else ({claim})"),
            };
            let found = verdict(rule, measure, &faulty);
            // A huge constant is beyond the automata of a split, or of a memory in Fibonacci digits.
            if place > 7 && (rule.contains("take 1..a; move [") || rule.contains("2 * t")) {
                assert_eq!(found, Err("its automata grow too large".to_owned()));
                continue;
            }
            let state = found.unwrap().expect(rule);
            assert!((state[0] - place).abs() <= 2 || state[0] < place, "{rule}: {state:?}");
        }
    }
}

#[test]
fn a_counterexample_is_a_least_one() {
    let rule = format!("{ROOK}; move (a - 341, b - 683)");
    assert_eq!(verdict(&rule, Measure::Grundy, "a ^ b"), Ok(Some(vec![512, 683])));
    let late = "take 1; move 0 if n == 9223372036854775806";
    assert_eq!(verdict(late, Measure::Outcome, "n % 2 == 0"), Ok(Some(vec![i64::MAX - 1])));
}

#[test]
fn a_game_that_need_not_end_is_never_proved() {
    for (rule, claim) in [
        ("move n + 1", "n % 2 == 0"),
        ("move n + 1", "n % 2 == 1"),
        ("move n - 1, n + 1 if n > 0", "n % 2 == 0"),
        ("take 1; move n + 3 if n == 10**17 + 1", "n % 2 == 0"),
        ("state a, b; move (a - 1, b + 2), (a + 2, b - 1)", "(a + b) % 2 == 0"),
        (
            "state a, b; move (a - 1, b), (b, a + 1) if a > 0 and b % 2 != a % 2",
            "a % 2 == 0 or a % 2 == b % 2",
        ),
    ] {
        assert_ne!(verdict(rule, Measure::Outcome, claim), Ok(None), "{rule}");
    }
    assert_eq!(
        verdict("move n + 1", Measure::Outcome, "n % 2"),
        Err("play is not known to end".to_owned())
    );
}

#[test]
fn play_ends_by_weights_by_the_greatest_field_and_in_lexicographic_order() {
    let meter = &meter();
    for rule in [
        "state a, b; move (a - 1, b + 2), (a + 1, b - 3)",
        "state a, b; move (a - 1, 3 * b + 7), (a, b - 1)",
        "state a, b; move (x, y) for x in 0..max(a, b) - 1 for y in 0..max(a, b) - 1",
        "state a, b; move (a + 1, b) if a < b",
        "move n + 1, 2 * n if n > 0; goal n >= 100",
    ] {
        let rule = &read(rule, meter);
        assert!(Arena::new(rule, Base(2), meter).unwrap().play_ends().unwrap().is_some());
    }
}

#[test]
fn a_rule_with_a_fault_is_never_proved() {
    let faulty = verdict("take 1 if 6 / (min(n, 50) - 40) < 99", Measure::Outcome, "n % 2 == 0");
    assert_eq!(faulty, Err("the rule may have a fault at 40".to_owned()));
}

#[test]
fn levines_theorem_proves_only_its_own_recursion_for_its_own_rules() {
    let meter = &meter();
    let is_proved = |rule: &str, law: &str| {
        let rule = &read(rule, meter);
        Prover::new(rule, meter).is_window_law(&term(rule, law, meter)).unwrap()
    };
    let law = "0 if n == 0 else n / 2 if n % 2 else g(n / 2)";
    assert!(is_proved("take 1..(n - 1) / 2", law));
    assert!(is_proved("move m for m in 0..n - 1 if 2 * m > n", law));
    for rule in [
        "take 1..n / 2",
        "take 1..(n - 1) / 2; move 0 if n == 10**12",
        "take 1..(n - 1) / 2 if n != 999",
    ] {
        assert!(!is_proved(rule, law), "{rule}");
    }
    for planted in ["1 if n == 8", "1 if n == 2**50", "g(n - 1) if n == 10**9"] {
        assert!(!is_proved("take 1..(n - 1) / 2", &format!("{planted} else {law}")), "{planted}");
    }
}
