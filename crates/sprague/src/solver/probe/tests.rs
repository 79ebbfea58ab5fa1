//! Moves that only a probe finds, checked by arithmetic that is written here.

use fastrand::Rng;

use super::*;
use crate::Budget;
use crate::message::Message;
use crate::position::Position;
use crate::rule::Choice;
use crate::term::Names;

/// A law that gives nothing but its values.
#[derive(Debug)]
struct Bare(fn(&[i64]) -> u64);

impl Law for Bare {
    fn kind(&self) -> &'static str {
        "formula"
    }

    fn wording(&self) -> Message {
        Message::EMPTY
    }

    fn expression(&self, _: &mut Names) -> Option<String> {
        None
    }

    fn value(&self, state: &[i64], meter: &Meter) -> Result<u64> {
        meter.spend(100 + 10 * state.len() as u64).map(|()| self.0(state))
    }
}

struct Leaves(fn(&[i64]) -> u64, u64);

impl MoveTest for Leaves {
    fn accepts(&mut self, _: usize, option: Choice) -> Result<bool> {
        Ok(option.parts().fold(0, |sum, (part, _)| sum ^ self.0(part)) == self.1)
    }

    fn target(&self, _: usize) -> Target {
        Target::Value(self.1)
    }
}

/// The parts of an option that has the value `target`.
fn probe(text: &str, law: fn(&[i64]) -> u64, state: &[i64], target: u64) -> Vec<Vec<i64>> {
    let meter = &Meter::new(&Budget::default().with_time_limit(None));
    let rule = &Rule::read("rule", text, &[], meter).unwrap();
    let position = Position::parse(&rule_text(rule, state)).unwrap();
    let heaps = Heaps::of(&position, rule, meter).unwrap();
    let found = Probe::new(&Bare(law), &mut Leaves(law, target), meter).find(rule, &heaps).unwrap();
    let (_, words) = found.unwrap_or_else(|| panic!("no move to {target} in {text}"));
    let parts = Vec::from_iter(Choice(&words).parts().map(|(part, _)| part.to_vec()));
    assert_eq!(parts.iter().fold(0, |sum, part| sum ^ law(part)), target);
    parts
}

fn rule_text(rule: &Rule, state: &[i64]) -> String {
    let fields = crate::text::listed(state);
    if rule.has_one_field() { fields } else { format!("({fields})") }
}

fn nim_product(a: u64, b: u64, bits: u32) -> u64 {
    if a < 2 || b < 2 {
        return a * b;
    }
    let (half, times) = (bits / 2, |x, y| nim_product(x, y, bits / 2));
    let [(a1, a0), (b1, b0)] = [a, b].map(|x| (x >> half, x % (1 << half)));
    let low = times(a0, b0);
    (times(a0 ^ a1, b0 ^ b1) ^ low) << half | low ^ times(times(a1, b1), 1 << (half - 1))
}

#[test]
fn two_huge_loops_are_solved_by_elimination_in_either_one() {
    let text = "state a, b; move [(x, b), (a, y), (x, y)] for x in 0..a-1 for y in 0..b-1";
    let law = |state: &[i64]| nim_product(state[0] as u64, state[1] as u64, 32);
    let mut rng = Rng::with_seed(1);
    for [a, b] in [[823_905_061, 188_298_641], [3_000_000_019, 77], [77, 3_000_000_019]] {
        let parts = probe(text, law, &[a, b], rng.u64(..law(&[a, b])));
        let [x, y] = parts[2][..] else { panic!() };
        assert!((0..a).contains(&x) && (0..b).contains(&y));
        assert_eq!(parts, [[x, b], [a, y], [x, y]]);
    }
}

#[test]
fn short_options_are_found_among_huge_ones() {
    let (text, n) = ("move [x for x in a..n-1] for a in 1..n", 29_409_280_000);
    for target in [0, 3] {
        let parts = probe(text, |state| (state[0] & -state[0]) as u64, &[n], target).concat();
        assert_eq!(parts, Vec::from_iter(n - parts.len() as i64..n));
    }
}

#[test]
fn values_that_rise_or_follow_binary_digits_are_found() {
    let root = |state: &[i64]| state[0].isqrt() as u64;
    assert_eq!(probe("take 1..n", root, &[1 << 60], 987_654_321).len(), 1);
    let (text, a) = ("state a, b; move (t, a - 1 - t) for t in 0..a-1", (12_345 << 40) - 1);
    let law = |state: &[i64]| (state[0] | state[1]).trailing_ones().into();
    assert_eq!(probe(text, law, &[a, 0], 33)[0].iter().sum::<i64>(), a - 1);
}

#[test]
fn a_long_tuple_gets_its_move() {
    let text = "state h...; move put(put(h, i, h[i] - t), i - 2, h[i-2] + t) for i in 2..len(h)-1 for t in 1..h[i]";
    let law = |h: &[i64]| (0..h.len()).filter(|i| i % 4 > 1).fold(0, |sum, i| sum ^ h[i]) as u64;
    let mut rng = Rng::with_seed(2);
    let mut from = Vec::from_iter((0..5000).map(|_| rng.i64(0..1 << 30)));
    for tall in [1 << 29, 1 << 50] {
        from[3003] = tall;
        let to = probe(text, law, &from, 0).concat();
        let changed = Vec::from_iter((0..from.len()).filter(|&i| from[i] != to[i]));
        let [low, high] = changed[..] else { panic!("{changed:?}") };
        assert!(high == low + 2 && (0..from[high]).contains(&to[high]));
        assert_eq!(to[low] + to[high], from[low] + from[high]);
    }
}

#[test]
fn solve_probes_when_the_first_option_is_too_large_to_hold() {
    let game = crate::Game::new("move [x for x in a..n-1] for a in 1..n").unwrap();
    let budget = Budget::default().with_time_limit(None).with_memory_limit(100 << 20);
    let position = Position::new([29_409_280_000]).unwrap();
    let found = game.solve(&position, &Default::default(), &budget).unwrap();
    assert_eq!(found.moves.unwrap()[0].take, Some(29_409_280_000));
}
