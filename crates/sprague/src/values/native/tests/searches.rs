//! The search on keys, on rules that are drawn to reach each of its stores.

use fastrand::Rng;

use super::super::Prober;
use super::{Oracle, on_seeds};
use crate::budget::{Budget, MILLISECOND, Meter};
use crate::measure::Measure::{self, Grundy, Length, Outcome};
use crate::naive::Rules;
use crate::random_rules;
use crate::rule::Rule;
use crate::shape::Shape;
use crate::values::moves::HeapMoves;
use crate::values::{GOAL, HeapValues};

/// Asks for the starts in turn, in short bursts. Gives how many it answered, all as the naive engine does.
fn check(text: &str, starts: &[Vec<i64>], measure: Measure) -> usize {
    let meter = &Meter::new(&Budget::default());
    let (rule, rules) = (&Rule::read("rule", text, &[], meter).unwrap(), &Rules::read(text));
    let measure = match measure {
        Grundy if rule.misere => Outcome,
        _ if rule.may_split() => Grundy,
        _ => measure,
    };
    let (mut prober, mut moves) =
        (Prober::new(rule, measure, meter).unwrap(), HeapMoves::new(rule, meter));
    let (mut oracle, mut answered) = (Oracle::new(rules), 0);
    for start in starts.iter().filter(|_| !(rule.misere && rule.may_split())) {
        let Some(mut state) = rules.start(start) else { continue };
        let Some(expected) = oracle.cell(&state, measure).filter(|&cell| cell != GOAL) else {
            continue;
        };
        if rule.unordered.is_some() {
            state.sort_unstable();
        }
        // A search that is left unfinished must not disturb the next.
        if let Some(other) = rules.start(&starts[0]).filter(|_| rule.unordered.is_none())
            && oracle.cell(&other, measure).is_some()
            && meter.attempt(3000, || prober.value(&other, &mut moves)).unwrap() == Some(None)
        {
            break;
        }
        let mut efforts = std::iter::successors(Some(500), |effort| Some(effort * 2));
        let cell = efforts
            .find_map(|effort| meter.attempt(effort, || prober.value(&state, &mut moves)).unwrap());
        let Some(cell) = cell.flatten() else { break };
        assert_eq!(cell, expected, "{measure:?} of {text} at {state:?}");
        answered += 1;
    }
    answered
}

fn any_measure(rng: &mut Rng) -> Measure {
    [Grundy, Outcome, Length][rng.usize(..3)]
}

#[test]
fn random_rules_get_the_naive_cells() {
    on_seeds(60, &["answers"], |rng| {
        let families = [
            random_rules::any,
            random_rules::with_goal,
            random_rules::misere,
            random_rules::with_valid,
        ];
        let sample = families[rng.usize(..4)](rng);
        let rules = Rules::read(&sample.rule);
        let (fields, most) = (if rules.is_tuple { 3 } else { rules.given() }, sample.in_tables);
        let most = most.min([60, 9, 4][fields.min(3) - 1]);
        let starts =
            Vec::from_iter((0..6).map(|_| (0..fields).map(|_| rng.i64(0..=most)).collect()));
        if check(&sample.rule, &starts, any_measure(rng)) > 0 {
            super::reach("answers");
        }
    });
}

#[test]
fn bits_that_never_change_are_dropped() {
    on_seeds(6, &["array of keys"], |rng| {
        let (low, shapes) = (rng.u32(..40), [1, rng.u8(2..8), rng.u8(8..16)]);
        let text = match rng.bool() {
            true => format!(
                "move n ^ (s << i) for s in {shapes:?} for i in {low}..{} if n >> i & s == s",
                low + 10
            ),
            false => format!(
                "move n & ~(s << i) for s in [1, 3] for i in {low}..{} if n >> i & 1 if n >> i & s == s or i % 3 == 0",
                low + 10
            ),
        };
        let fixed = rng.i64(0..1 << 8) << 54 | rng.i64(0..1 << low);
        let starts = [rng.i64(0..2048), 2047].map(|bits| vec![fixed | bits << low]);
        assert_eq!(check(&text, &starts, any_measure(rng)), 2, "{text}");
    });
}

#[test]
fn sparse_states_are_hashed() {
    on_seeds(8, &["hashed keys"], |rng| {
        let [a, b, c] = [(); 3].map(|()| rng.i64(100_000_000..200_000_000));
        let (text, start) = match rng.u8(..4) {
            0 => (format!("take {a}, {b}, {c}"), vec![3_000_000_000]),
            1 => (
                format!("move [n - {a}] * 2 + [n - {b}], [n - {c}, n % 7], [] if n > {a}"),
                vec![2_500_000_000],
            ),
            2 => (
                format!("state x, y; move (x - {a}, y), (x - {b}, y - 1), (x, y - {c})"),
                vec![1_900_000_000; 2],
            ),
            _ => (
                format!(
                    "state n, last = -5; move (n - t, t % 11) for t in [{a}, {b}, {c}] if t % 11 != last"
                ),
                vec![2_000_000_000],
            ),
        };
        assert_eq!(check(&text, &[start], any_measure(rng)), 1, "{text}");
    });
}

#[test]
fn clustered_states_are_hashed_in_blocks() {
    on_seeds(8, &["hashed blocks"], |rng| {
        let [a, b, c] = [(); 3].map(|()| rng.i64(100_000_000..200_000_000));
        let (text, start) = match rng.u8(..4) {
            0 => (format!("take {a}, {a} + 1, {a} + 3, 2 * {a} + 1"), vec![70 * a]),
            1 => (
                format!("state x, y; move (x - {a}, y), (x - {b}, y), (x, y - 1)"),
                vec![9 * a, 90],
            ),
            // The cells widen.
            2 => (
                format!("state x, y; move (x - {a}, y), (x - {b}, y), (x, y - 1)"),
                vec![5 * a, 400],
            ),
            // The clusters come first, and then states that lie apart.
            _ => (
                format!(
                    "state x, y; move (x - {a}, y), (x - {b}, y); move (x, y - 1) if y < 64; \
                     move (x, 63) if y > 64 and x == 12 * {a}; move (x - {c}, y + 1000) if y >= 64"
                ),
                vec![20 * a, 1000],
            ),
        };
        let measure =
            if start.get(1) == Some(&400) { Length } else { [Grundy, Length][rng.usize(..2)] };
        assert_eq!(check(&text, &[start], measure), 1, "{text}");
    });
}

#[test]
fn a_search_that_only_descends_pays_for_its_stack() {
    let meter = &Meter::new(&Budget::default());
    let text = "state a, b; move (a - t, b), (a, b - t) for t in 1..max(a, b)";
    let rule = &Rule::read("rule", text, &[], meter).unwrap();
    let (mut prober, mut moves) =
        (Prober::new(rule, Outcome, meter).unwrap(), HeapMoves::new(rule, meter));
    let (effort, free) = (30 * MILLISECOND, meter.free_memory());
    let cell = meter.attempt(effort, || prober.value(&[1 << 57, 3 << 57], &mut moves));
    assert_eq!(cell.unwrap(), None);
    let bytes = free - meter.free_memory();
    assert!((effort / 100..effort / 3).contains(&bytes), "{bytes}");
}

#[test]
fn tuples_have_keys_at_any_length() {
    on_seeds(2, &["array of keys"], |rng| {
        for moves in [
            "put(put(h, i, h[i] - t), i - 1, h[i-1] + t % 2) for i in 1..len(h)-1 for t in 1..h[i]",
            "put(h, i, h[i] - t) for i in 0..len(h)-1 for t in 1..2; unordered",
            "tuple(x - 1 for x in h if x > 1), h[1:], h[:-1] + (h[-1] / 2,) * 2 if len(h) > 0 and h[-1] > 1",
            "[h[:i], h[i+1:]] for i in 0..len(h)-1 if h[i] == max(h) or i == 1",
            "h[:i] + h[i+1:], put(h, i, h[i] - 2) for i in 0..len(h)-1; unordered",
        ] {
            let starts = [5, 5, 3].map(|len| (0..len).map(|_| rng.i64(1..5)).collect());
            assert_eq!(
                check(&format!("state h...; move {moves}"), &starts, any_measure(rng)),
                3,
                "{moves}"
            );
        }
    });
}

#[test]
fn cells_widen_for_large_values() {
    assert_eq!(check("take 1000*t for t in 1..n/1000", &[vec![300_007]], Grundy), 1);
    assert_eq!(
        check("take 1000003; move n - 1000004 if n % 64 == 0", &[vec![300_000_000]], Length),
        1
    );
}

#[test]
fn faults_and_cycles_are_left_to_the_plain_search() {
    for (text, cause) in [
        ("move n - 1000, n - 3000 + 0 / (n - 5000) if n > 0", "division by zero"),
        ("move n - 1000; move 9000 if n == 2000", "cycle"),
        ("move n - 1000; move n if n == 2000", "cycle"),
    ] {
        let meter = &Meter::new(&Budget::default());
        let rule = &Rule::read("rule", text, &[], meter).unwrap();
        let error =
            HeapValues::new(rule, &Shape::Other, Grundy, meter).value(&[90_000_000]).unwrap_err();
        assert!(error.message().contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_state_of_one_field_takes_at_most_24_bytes() {
    const STATES: u64 = 600_000;
    for (text, start) in [
        ("move n - 1000003", 1_000_003 * STATES as i64),
        ("move n - 1000003 - n % 5", 1_000_005 * STATES as i64),
    ] {
        // A third of a small limit is kept for the process.
        let meter = &Meter::new(&Budget::default().with_memory_limit(24 * STATES * 3 / 2));
        let rule = &Rule::read("rule", text, &[], meter).unwrap();
        let found = meter.attempt(5000 * MILLISECOND, || {
            HeapValues::new(rule, &Shape::Other, Grundy, meter).value(&[start])
        });
        assert!(matches!(found, Ok(Some(0 | 1))), "{text}: {found:?}");
    }
}
