use super::*;
use crate::budget::Budget;

/// Starts that can be computed while no number is above `last`.
struct Known<F> {
    numbers: Vec<(String, RangeInclusive<i64>)>,
    rule: Rule,
    last: i64,
    is_lost: F,
}

impl<F: Fn(&[i64]) -> bool> Family for Known<F> {
    fn numbers(&self) -> &[(String, RangeInclusive<i64>)] {
        &self.numbers
    }

    fn rule(&self) -> &Rule {
        &self.rule
    }

    fn is_lost(&self, numbers: &[i64], _: &Meter) -> Result<bool> {
        let is_small = numbers.iter().all(|&number| number <= self.last);
        is_small.then(|| (self.is_lost)(numbers)).ok_or_else(|| Error::fixed_limit("too large"))
    }
}

fn guess(names: &[&str], last: i64, is_lost: impl Fn(&[i64]) -> bool) -> Option<String> {
    let meter = &Meter::new(&Budget::default());
    let numbers = names.iter().map(|name| (name.to_string(), 1..=1_000_000)).collect();
    let rule = Rule::read("rule", "take 1", &[], meter).unwrap();
    let law = StartLaw::guess(&Known { numbers, rule, last, is_lost }, meter).unwrap();
    law.map(|law| law.condition(&law.names))
}

#[test]
fn a_law_needs_more_than_twice_its_bits() {
    assert_eq!(guess(&["n"], 4, |at| at[0] % 2 == 0), None);
    assert_eq!(guess(&["n"], 5, |at| at[0] % 2 == 0).unwrap(), "n % 2 == 0");
    assert_eq!(guess(&["n"], 8, |at| at[0] % 3 == 1), None);
    assert_eq!(guess(&["n"], 9, |at| at[0] % 3 == 1).unwrap(), "n % 3 == 1");
    assert_eq!(guess(&["n"], 13, |at| at[0] <= 2).unwrap(), "n <= 2");
    assert_eq!(
        guess(&["n"], 20, |at| at[0] % 2 == 0 && at[0] > 2).unwrap(),
        "n % 2 == 0 and n != 2"
    );
}

#[test]
fn two_numbers_are_related() {
    let guess = |is_lost: fn(i64, i64) -> bool| guess(&["a", "b"], 7, |at| is_lost(at[0], at[1]));
    assert_eq!(guess(|a, b| a * b % 2 == 0).unwrap(), "a % 2 == 0 or b % 2 == 0");
    assert_eq!(guess(|a, b| a == b).unwrap(), "a == b");
    assert_eq!(guess(|a, b| a.min(b) % 2 == 0).unwrap(), "min(a, b) % 2 == 0");
}

#[test]
fn an_equally_short_rival_means_refusal() {
    let meter = &Meter::new(&Budget::default());
    let rule = Rule::read("rule", "take 1", &[], meter).unwrap();
    let numbers = vec![("a".to_owned(), 1..=100), ("b".to_owned(), 1..=100)];
    let family = Known { numbers, rule, last: 0, is_lost: |_: &[i64]| false };
    let fit = |gaps: &[i64]| {
        let points =
            (1..=12).flat_map(|a| gaps.iter().map(move |gap| (vec![a, a + gap], a % 2 == 0)));
        StartLaw::fit(&family, points.collect(), 0, meter).unwrap().is_some()
    };
    assert!(fit(&[0, 1]) && !fit(&[0, 2]));
}

#[test]
fn noise_gets_no_law() {
    for seed in 0..40 {
        let noise = |at: &[i64]| {
            fastrand::Rng::with_seed(seed << 20 | (at[0] * 99 + at[at.len() - 1]) as u64).bool()
        };
        assert_eq!(guess(&["n"], 24, noise), None, "{seed}");
        assert_eq!(guess(&["a", "b"], 5, noise), None, "{seed}");
    }
}
