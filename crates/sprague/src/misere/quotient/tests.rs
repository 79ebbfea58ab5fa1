//! Quotients against the published ones, and against a search of whole positions.

use std::collections::HashMap;

use super::*;
use crate::budget::{MILLISECOND, Meter};
use crate::error::Result;
use crate::rule::{Evaluator, Rule};
use crate::shape::Shape;
use crate::{Budget, ErrorKind, Game};

fn with_search<T>(
    text: &str,
    budget: &Budget,
    run: impl FnOnce(&mut QuotientSearch, &Meter) -> Result<T>,
) -> Result<T> {
    let (game, meter) = (Game::new(text)?, Meter::new(budget));
    let shape = Shape::of(game.rule(), &meter)?;
    run(&mut QuotientSearch::new(game.rule(), &shape, &meter)?, &meter)
}

/// As much of the quotient up to the heap `up_to` as `effort` gives.
fn quotient(text: &str, up_to: u64, effort: u64) -> Quotient {
    let budget = Budget::default().with_time_limit(None);
    let run = |search: &mut QuotientSearch, meter: &Meter| {
        meter.attempt(effort, || search.extend(up_to))?;
        Ok(search.verified().clone())
    };
    with_search(text, &budget, run).unwrap()
}

/// The rule and the line of each published quotient that has `key`. The lines are read as text,
/// since linking serde_json would make `==` on numbers ambiguous all over the library.
fn published(key: &str) -> Vec<(String, &'static str)> {
    let lines = include_str!("../../../tests/known/data/published.json").lines();
    let cases = lines.filter(|line| line.contains("\"growth\"") && line.contains(key));
    let with_rule = |case| match field(case, "code").trim_matches('"') {
        "grundy" => ("move [a, n - a] for a in 1..(n-1)/2".to_owned(), case),
        code => (format!("octal {code}"), case),
    };
    let cases: Vec<_> = cases.map(with_rule).collect();
    assert!(cases.len() >= 4);
    cases
}

fn field<'a>(case: &'a str, key: &str) -> &'a str {
    let (_, rest) = case.split_once(&format!("\"{key}\": ")).unwrap();
    rest.split(", \"").next().unwrap().trim_end_matches(['}', ','])
}

fn assert_growth(found: &Quotient, case: &str) {
    let growth = format!("{:?}", found.growth()).replace('(', "[").replace(')', "]");
    assert_eq!(growth, field(case, "growth"), "{case}");
}

#[test]
fn complete_quotients_are_the_published_ones() {
    for (text, case) in published("preperiod") {
        let found = quotient(&text, u64::MAX, 20_000 * MILLISECOND);
        let number = |key| field(case, key).parse::<u64>().unwrap();
        assert_growth(&found, case);
        assert_eq!(found.order() as u64, number("order"), "{text}");
        assert_eq!(found.period(), Some((number("preperiod"), number("period"))), "{text}");
    }
    assert_eq!(quotient("octal 0.77", u64::MAX, u64::MAX).heaps(), 168);
}

#[test]
fn partial_quotients_grow_as_published() {
    for (text, case) in published("heaps") {
        let heaps = field(case, "heaps").parse().unwrap();
        let found = quotient(&text, heaps, 20_000 * MILLISECOND);
        assert_growth(&found, case);
        assert_eq!((found.heaps(), found.period(), found.phi(heaps + 1)), (heaps, None, None));
    }
}

/// Misère play by the definition. Positions are rising lists of heaps.
struct Naive {
    options: Vec<Vec<Vec<usize>>>,
    lost: HashMap<Vec<usize>, bool>,
}

impl Naive {
    fn new(rule: &Rule, heaps: usize) -> Self {
        let meter = Meter::new(&Budget::default());
        let mut evaluator = Evaluator::new(rule, &meter);
        let mut options = vec![Vec::new(); heaps + 1];
        for (heap, options) in (0..).zip(&mut options) {
            let listed = evaluator.each_option(&[heap], |choice| {
                let parts = choice.parts().map(|(state, n)| vec![state[0] as usize; n as usize]);
                options.push(parts.flatten().collect());
                Ok(true)
            });
            listed.unwrap();
        }
        Self { options, lost: HashMap::new() }
    }

    fn is_lost(&mut self, mut position: Vec<usize>) -> bool {
        position.retain(|&heap| !self.options[heap].is_empty());
        position.sort_unstable();
        if let Some(&lost) = self.lost.get(&position) {
            return lost;
        }
        let wins = (0..position.len()).any(|i| {
            let options = self.options[position[i]].clone();
            let after = |option| [&position[..i], &position[i + 1..], option].concat();
            options.iter().any(|option| self.is_lost(after(option)))
        });
        let lost = !position.is_empty() && !wins;
        self.lost.insert(position, lost);
        lost
    }
}

/// Compares every position of up to `stones` stones whose heaps the quotient covers.
fn assert_agrees(text: &str, stones: usize) -> Quotient {
    let found = quotient(text, stones as u64, 40 * MILLISECOND);
    let mut naive = Naive::new(Game::new(text).unwrap().rule(), stones);
    let mut positions = vec![(vec![0], found.phi(0).unwrap(), stones), (vec![], 0, stones)];
    while let Some((position, x, left)) = positions.pop() {
        for heap in position.last().map_or(1, |&last| last.max(1))..=left {
            if let Some(image) = found.phi(heap as u64) {
                let longer = [&position[..], &[heap]].concat();
                positions.push((longer, found.multiply(x, image), left - heap));
            }
        }
        assert_eq!(found.is_lost(x), naive.is_lost(position.clone()), "{text}: {position:?}");
    }
    found
}

fn random_code(rng: &mut fastrand::Rng) -> String {
    let digits: String = (0..rng.usize(1..=4)).map(|_| rng.digit(8)).collect();
    format!("octal {}.{digits}{}", if rng.u8(..6) == 0 { 4 } else { 0 }, rng.u8(1..8))
}

#[test]
fn random_octal_games_agree_with_naive_search() {
    let mut rng = fastrand::Rng::with_seed(6);
    let reach: u64 = (0..30).map(|_| assert_agrees(&random_code(&mut rng), 25).heaps()).sum();
    assert!(reach > 30 * 15, "{reach}");
}

#[test]
fn other_rules_agree_with_naive_search() {
    for text in [
        "take 1..n",
        "take 2, 5, 7",
        "take 1..n/2",
        "take divisors(n)",
        "octal 0.3F",
        "octal 0.(7)",
        "move [a, n - a] for a in 1..(n-1)/2",
        "move [d] * (n / d) for d in divisors(n) if d < n",
        "move []; move n - 2 if n >= 2",
    ] {
        assert!(assert_agrees(text, 20).heaps() >= 8, "{text}");
    }
}

#[test]
fn proved_periods_go_on() {
    let mut rng = fastrand::Rng::with_seed(7);
    let others = ["take 1, 40", "take 1..5", "octal 0.3F", "octal 0.B3"].map(String::from);
    let mut complete = 0;
    for text in (0..60).map(|_| random_code(&mut rng)).chain(others) {
        let found = quotient(&text, 200, 10 * MILLISECOND);
        if found.period().is_some() {
            let (game, meter) = (Game::new(&text).unwrap(), Meter::new(&Budget::default()));
            let mut shapeless = QuotientSearch::new(game.rule(), &Shape::Other, &meter).unwrap();
            let heaps = 2 * found.heaps();
            shapeless.extend(heaps).unwrap();
            assert!((0..=heaps).all(|n| found.phi(n) == shapeless.verified().phi(n)), "{text}");
            complete += 1;
        }
    }
    assert!(complete >= 10, "{complete}");
}

#[test]
fn many_copies_of_a_heap_count_by_their_power() {
    let growth = |copies: u64| {
        let text = format!("take 1; move [n - 2] * {copies} if n > 2");
        quotient(&text, 6, 100 * MILLISECOND).growth
    };
    assert!(growth(1_000_000_000).len() >= 2);
    assert_eq!(growth(1_000_000_000), growth(40));
}

#[test]
fn a_stopped_search_goes_on() {
    let in_steps = with_search("octal 0.77", &Budget::default(), |search, meter| {
        let mut effort = 0;
        while meter.attempt(effort, || search.extend(u64::MAX))?.is_none() {
            effort += 100;
        }
        Ok(search.verified().clone())
    });
    let (in_steps, at_once) = (in_steps.unwrap(), quotient("octal 0.77", u64::MAX, u64::MAX));
    assert_eq!((in_steps.phi, in_steps.growth), (at_once.phi, at_once.growth));
}

#[test]
fn an_infinite_quotient_ends_at_the_budget() {
    let budget = Budget::default().with_memory_limit(1 << 20);
    let run = |search: &mut QuotientSearch, _: &Meter| {
        Ok((search.extend(u64::MAX).unwrap_err().kind(), search.verified().clone()))
    };
    let (kind, found) = with_search("octal 0.26", &budget, run).unwrap();
    assert_eq!((kind, found.period()), (ErrorKind::MemoryLimit, None));
    assert_eq!(found.phi, quotient("octal 0.26", found.heaps(), u64::MAX).phi);
}

#[test]
fn other_kinds_of_rule_are_refused() {
    for (text, cause) in [
        ("wythoff", "several fields"),
        ("take 1, 2; goal n == 0", "has a goal"),
        ("take 1; move n + 1 if n == 5", "from 5 leaves 6"),
    ] {
        let error = with_search(text, &Budget::default(), |search, _| search.extend(9));
        assert!(error.as_ref().unwrap_err().message().contains(cause), "{text}: {error:?}");
    }
}
