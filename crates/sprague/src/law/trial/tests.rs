//! Laws from short tables against long ones, on rules that are built to mislead.

use fastrand::Rng;

use super::*;
use crate::law::Scope;
use crate::random_rules::{fields, near_miss, one_field};
use crate::solver::{Study, table};
use crate::values::{UNKNOWN, is_value};
use crate::{Budget, TableOptions};

fn study(text: &str) -> Study {
    let meter = Meter::new(&Budget::default());
    Study::of(Rule::read("rule", text, &[], &meter).unwrap(), &meter).unwrap()
}

/// g(n) = n mod 2, whatever the rule is.
#[derive(Debug)]
struct Parity;

impl Law for Parity {
    fn kind(&self) -> &'static str {
        "periodic"
    }

    fn formula(&self) -> String {
        String::new()
    }

    fn value(&self, state: &[i64], _: &Meter) -> Result<u64> {
        Ok(state.iter().fold(0, |parity, field| parity ^ (*field as u64 & 1)))
    }
}

fn doubt(text: &str, reach: i64) -> Option<Doubt> {
    let (Study { rule, shape, .. }, meter) = (&study(text), &Meter::new(&Budget::default()));
    let trial = Trial { rule, shape, law: &Parity, starts_only: false, checked_up_to: 1000, meter };
    trial.beyond_table(reach).unwrap()
}

#[test]
fn late_exceptions_are_found_however_they_are_spelt() {
    for exception in [
        "move 0 if n == 123456788",
        "take 1000000",
        "take 2 * (n / 500) * (n / 500 / 500 / 500)",
        "move 0 if n / 200 / 200 / 200 == 77 and n % 2 == 0",
        "move 0 if n * n == 10**16",
        "move 0 if n > 0 and n % 1000003 == 7 and n % 2 == 0",
        "move 0 if n % 101 == 5 and n % 103 == 7 and n % 107 == 9 and n % 109 == 11 and n % 2 == 0",
        "move 0 if n % 100003 == 701",
        "move 0 if n % 241 == 219 and n % 243 == 215 and n % 245 == 211",
        "move 0 if popcount(n) == 60",
        "move 0 if sum(digits(n)) == 150",
        "move 0 if n >> 40 == 3 and n & 255 == 0",
        "move 0 if n in [7, 5000000000]",
        "move 0 for d in divisors(n) if d == 200 * 200 + 9 and n % 14 == 0",
        "move n + 1 if n == 10**12",
        "move 0 for t in 200..n / 200 / 200 if n / 200 / 200 < 201",
    ] {
        assert!(doubt(&format!("take 1; {exception}"), i64::MAX).is_some(), "{exception}");
    }
    let plane = "state a, b; move (a - 1, b), (a, b - 1)";
    for exception in
        ["if a == 5000 and b == 7770", "if a / 100 == 99 and b / 100 == 77 and (a + b) % 2 == 0"]
    {
        assert!(
            doubt(&format!("{plane}; move (0, 0) {exception}"), i64::MAX).is_some(),
            "{exception}"
        );
    }
}

#[test]
fn harmless_constants_and_guards_raise_no_doubt() {
    for extra in [
        "take 999999",
        "move 0 if n == 123456789",
        "take 3 if n > 10",
        "take d for d in divisors(n) if d % 2 == 1",
    ] {
        assert_eq!(doubt(&format!("take 1; {extra}"), i64::MAX), None, "{extra}");
    }
    assert_eq!(doubt("take 1, 10**12", 10i64.pow(11)), None);
}

/// A rule, and how long a table of it is affordable.
fn misleading_rule(rng: &mut Rng) -> (String, u64) {
    let families = [
        one_field::shaped,
        one_field::subtraction,
        one_field::octal,
        one_field::with_expressions,
        one_field::copies,
        near_miss::of_a_shape,
        fields::memory,
    ];
    let rule = families[rng.usize(..families.len())](rng).rule;
    let short = rng.u64(50..120);
    let (late, k, r) = (rng.u64(short..60 * short), rng.u64(1..5), rng.u64(5..60));
    let twist = match rng.u8(..16) {
        _ if rule.starts_with("state") => String::new(),
        0 => format!("; take {late}"),
        1 => format!("; move {k} if n == {late}"),
        2 => format!("; take {k} if n > {late}"),
        3 => format!("; move 0 if n % {late} == {r}"),
        4 => format!("; take {k} if n / {r} == {}", late / r),
        5 => format!("; move n / 2 if n * n == {}", late * late),
        6 => format!("; take {k} if popcount(n) == {}", rng.u8(8..13)),
        7 => format!("; move {k} if n % {r} == 3 and n % {} == 2 and n > 9", r + 1),
        8 => format!("; goal n == {late}"),
        9 => "; misere".to_owned(),
        _ => String::new(),
    };
    (rule + &twist, short)
}

/// `SPRAGUE_TEST_ROUNDS=250` draws 10,000 rules.
#[test]
fn a_law_from_a_short_table_holds_a_hundred_times_further() {
    let factor: u64 = std::env::var("SPRAGUE_TEST_ROUNDS").map_or(1, |text| text.parse().unwrap());
    let (mut proved, mut checked, mut failures) = (0, 0, Vec::new());
    for seed in 0..40 * factor {
        if seed % 250 == 0 {
            println!("{seed} rules: {proved} proved laws, {checked} checked, failed: {failures:?}");
        }
        let (text, short) = misleading_rule(&mut Rng::with_seed(seed));
        let (study, meter) = (study(&text), &Meter::new(&Budget::default()));
        let scope = Scope { reach: i64::MAX, up_to: Some(short), guesses: true };
        let found = meter.attempt(500 * MILLISECOND, || study.find_law(scope, u64::MAX, meter));
        let Some(mut known) = found.ok().flatten().and_then(|found| found.law) else { continue };
        if study.rule.misere {
            known = crate::law::in_misere_play(known);
        }
        let options =
            TableOptions { of: Some(known.law.measure()), no_pattern: true, ..Default::default() };
        let long = meter
            .attempt(250 * MILLISECOND, || table(&study, 0..=100 * short, &options, None, meter));
        let Ok(Some(long)) = long else { continue };
        let mut evaluator = Evaluator::new(&study.rule, meter);
        let wrong = (0..).zip(long.values()).find(|&(heap, value)| {
            let cell = known.law.value(&evaluator.start_state(&[heap]).unwrap(), meter).unwrap();
            cell != UNKNOWN && Some(cell).filter(|&cell| is_value(cell)) != value
        });
        *if known.is_proved() { &mut proved } else { &mut checked } += 1;
        if let Some((heap, _)) = wrong {
            let of = if known.law.measure() == Measure::Grundy { "values" } else { "outcomes" };
            failures.push(format!(
                "{text}, {of} up to {short}: {} {} fails at {heap}",
                known.basis().name(),
                known.law.formula()
            ));
        }
    }
    println!(
        "{} rules: {proved} proved laws, {checked} checked, {} failed",
        40 * factor,
        failures.len()
    );
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(proved >= 4 * factor && checked >= 3 * factor, "{proved} proved, {checked} checked");
}
