//! One law on trial, against rules with and without late exceptions.

use super::*;
use crate::Budget;
use crate::message::Message;
use crate::solver::Analysis;

pub(super) fn analysis(text: &str) -> Analysis {
    let meter = Meter::new(&Budget::default());
    Analysis::of(Rule::read("rule", text, &[], &meter).unwrap(), &meter).unwrap()
}

/// g(n) = n mod 2, whatever the rule is.
#[derive(Debug)]
struct Parity;

impl Law for Parity {
    fn kind(&self) -> &'static str {
        "periodic"
    }

    fn wording(&self) -> Message {
        Message::EMPTY
    }

    fn expression(&self, _: &mut crate::term::Names) -> Option<String> {
        None
    }

    fn value(&self, state: &[i64], _: &Meter) -> Result<u64> {
        Ok(state.iter().fold(0, |parity, field| parity ^ (*field as u64 & 1)))
    }
}

fn doubt(text: &str, reach: i64) -> Option<Doubt> {
    let (Analysis { rule, shape, .. }, meter) = (&analysis(text), &Meter::new(&Budget::default()));
    let trial = Trial { rule, shape, law: &Parity, starts_only: false, checked_up_to: 1000, meter };
    trial.beyond_table(Extent { reach, ..Extent::ALL }, &mut Vec::new()).unwrap()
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
