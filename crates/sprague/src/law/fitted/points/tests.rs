//! The families on samples whose cells are made up.

use fastrand::Rng;

use super::features::Features;
use super::model::{Body, Model};
use super::term::{Number, Op, Term, Unary};
use crate::budget::{Budget, MILLISECOND, Meter};
use crate::law::fitted::{Guesses, POINTS_FAMILIES};
use crate::law::sample::{Points, StateSample, Subject};
use crate::law::{Law, Line};
use crate::measure::Measure;
use crate::rule::Rule;
use crate::shape::Shape;

const PAIR: &str = "state a, b; move (a - 1, b), (a, b - 1)";
const TRIPLE: &str = "state a, b, c; move (a - 1, b, c), (a, b - 1, c), (a, b, c - 1)";
const TUPLE: &str = "state h...; move put(h, i, h[i] - 1) for i in 0..len(h)-1";

fn read(text: &str) -> (Rule, Meter) {
    let meter = Meter::new(&Budget::default());
    (Rule::read("rule", text, &[], &meter).unwrap(), meter)
}

/// The guesses from the first part of the sample that hold on all of it, and the work of the fits.
fn fitted(text: &str, measure: Measure, mut cell: impl FnMut(&[i64]) -> u64) -> (Guesses, u64) {
    let (rule, meter) = read(text);
    let shape = Shape::of(&rule, &meter).unwrap();
    let subject = Subject { rule: &rule, shape: &shape, measure, meter: &meter };
    let mut states = StateSample::of(subject, 1 << 14, u64::MAX).unwrap();
    states.points.iter_mut().for_each(|point| point.cell = cell(&point.state));
    let (sample, before) = (Points { subject, points: states.first_part() }, meter.spent());
    let mut laws: Guesses =
        POINTS_FAMILIES.iter().flat_map(|(_, fit)| fit(&sample).unwrap()).collect();
    let work = meter.spent() - before;
    laws.retain(|law| {
        states.points.iter().all(|point| law.value(&point.state, &meter) == Ok(point.cell))
    });
    laws.sort_by_key(|law| law.formula().chars().count());
    (laws, work)
}

fn assert_recovers(text: &str, measure: Measure, cell: impl Fn(&[i128]) -> i128, rng: &mut Rng) {
    let cell = |state: &[i64]| cell(&state.iter().map(|&x| x.into()).collect::<Vec<_>>()) as u64;
    let (rule, meter) = read(text);
    let law = fitted(text, measure, cell).0.into_iter().next().expect("a law");
    for _ in 0..300 {
        let base = rng.i64(0..i64::MAX - 9) >> rng.u32(..63);
        let length = rule.arity().unwrap_or(rng.usize(1..40));
        let field =
            |_| if rng.bool() { base + rng.i64(0..9) } else { rng.i64(0..) >> rng.u32(..63) };
        let state: Vec<i64> = (0..length).map(field).collect();
        assert_eq!(law.value(&state, &meter), Ok(cell(&state)), "{} at {state:?}", law.formula());
    }
}

#[test]
fn random_conditions_are_recovered() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..3 {
        let (m, r, c) = (rng.i128(3..=6), rng.i128(0..3), rng.i128(2..=4));
        let mut check = |text, lost: &dyn Fn(&[i128]) -> bool| {
            assert_recovers(text, Measure::Outcome, |s| (!lost(s)).into(), rng);
        };
        check(PAIR, &|s| (s[0] + s[1]) % m == r && s[0] <= c * s[1]);
        check(PAIR, &|s| (s[0] - s[1]).abs() <= r || (s[0] % c == 0 && s[1] % m == r));
        check(TUPLE, &|h| h.iter().sum::<i128>() % c == 0 && h.first() == h.iter().min());
    }
}

#[test]
fn random_formulas_are_recovered() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..3 {
        let (m, c) = (rng.i128(3..=6), rng.i128(2..=4));
        assert_recovers(PAIR, Measure::Grundy, |s| (s[0] % m) ^ (s[1] / c), rng);
        assert_recovers(TRIPLE, Measure::Grundy, |s| (s[0] + s[1] + s[2]) % m, rng);
        let alternate = |h: &[i128]| h.iter().rev().step_by(2).fold(0, |xor, x| xor ^ (x % m));
        assert_recovers(TUPLE, Measure::Grundy, alternate, rng);
    }
}

#[test]
fn random_tables_are_recovered() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..3 {
        let cells: Vec<i128> = (0..144).map(|_| rng.i128(0..4)).collect();
        let (start, p, q) = (rng.i128(0..4), rng.i128(2..8), rng.i128(2..8));
        let wrap = |x: i128, period| if x < start { x } else { start + (x - start) % period };
        let table = |x, y| cells[(12 * wrap(x, p) + wrap(y, q)) as usize];
        assert_recovers(PAIR, Measure::Grundy, |s| table(s[0], s[1]), rng);
        assert_recovers(PAIR, Measure::Grundy, |s| table(s[0].min(s[1]), (s[0] - s[1]).abs()), rng);
        let pair = |h: &[i128]| cells[(h.iter().sum::<i128>() % 3 * 2) as usize + h.len() % 2];
        assert_recovers(TUPLE, Measure::Grundy, pair, rng);
    }
}

#[test]
fn noise_has_no_law_and_costs_little() {
    let rng = &mut Rng::with_seed(4);
    for text in [PAIR, TRIPLE, TUPLE] {
        let (values, first) = fitted(text, Measure::Grundy, |_| rng.u64(..4));
        let (outcomes, second) = fitted(text, Measure::Outcome, |_| rng.u64(..6).min(1));
        assert!(values.is_empty() && outcomes.is_empty(), "{text}");
        assert!(first + second < 60 * MILLISECOND, "{text}: {first} + {second}");
    }
}

#[test]
fn the_golden_ratio_is_exact() {
    for pair in crate::numbers::FIBONACCI.windows(2).skip(2) {
        // Ratios of Fibonacci numbers come closest to φ, from either side in turn.
        let (n, next) = (i128::from(pair[0]), i128::from(pair[1]));
        let is_above = next * (next - n) > n * n;
        assert_eq!(n.unary(Unary::Golden), next - i128::from(is_above));
    }
}

fn random_model(rule: &Rule, features: &Features, rng: &mut Rng) -> Model {
    let mut pick = |terms: &[Term]| terms[rng.usize(..terms.len())].clone();
    let [number, other] = [(); 2].map(|()| pick(&features.numbers));
    let (size, bound) = (pick(&features.sizes), pick(&features.bounds));
    let residue = other.with(Op::Mod, rng.i64(2..7));
    let tests =
        [size.with(Op::AtMost, bound), residue.with(Op::Equal, 1), number.with(Op::Above, 2)];
    let join = [Op::And, Op::Or, Op::Iff][rng.usize(..3)];
    let (measure, body) = match rng.u8(..4) {
        0 => (Measure::Grundy, Body::Value(size.with(Op::Xor, residue))),
        1 => {
            let key = Term::Wrap { term: Box::new(size), preperiod: 2, period: 3 };
            let cells = (0..30).map(|_| rng.u64(..5)).collect();
            (Measure::Grundy, Body::Table { keys: vec![(key, 5), (residue, 6)], cells })
        }
        _ => (
            Measure::Outcome,
            Body::LostWhen(tests[rng.usize(..2)].with(join, &tests[rng.usize(1..3)])),
        ),
    };
    let (names, is_tuple) = (rule.field_names().to_vec(), rule.arity().is_none());
    Model {
        body,
        domain: None,
        exceptions: vec![],
        measure,
        names,
        is_tuple,
        tail: 0,
        is_searched: false,
        goal: None,
        unpaid: 0.into(),
    }
}

#[test]
fn skipping_agrees_with_a_plain_scan() {
    let rng = &mut Rng::with_seed(5);
    for text in [PAIR, TRIPLE, TUPLE] {
        let (rule, meter) = read(text);
        let features = Features::of(&rule, None);
        for _ in 0..2000 {
            let model = random_model(&rule, &features, rng);
            let (last, length) = (rng.i64(1..100), rule.arity().unwrap_or(rng.usize(1..6)));
            let (mut words, mut step) = (vec![1, length as i64], vec![0, 0]);
            let base = [0, 0, 1 << 40, i64::MAX - 1000][rng.usize(..4)];
            for _ in 0..length {
                let slope = rng.i64(-3..=2) * rng.i64(0..2);
                words.push(base + rng.i64(0..40) - slope.min(0) * last);
                step.push(slope);
            }
            let value = |k: i64| {
                let state: Vec<i64> =
                    words.iter().zip(&step).skip(2).map(|(x, d)| x + k * d).collect();
                model.value(&state, &meter).unwrap()
            };
            let target =
                if model.measure == Measure::Grundy { value(rng.i64(0..=last)) } else { 0 };
            let stops = |&k: &i64| [target, crate::values::UNKNOWN].contains(&value(k));
            let expected = (0..=last).find(stops).unwrap_or(last + 1) as u64;
            let line = Line { words: &words, step: &step, last: last as u64, missed: 0 };
            assert_eq!(
                model.skip(&line, target),
                expected,
                "{} on {words:?} {step:?}",
                model.formula()
            );
        }
    }
}
