//! The search on made-up cells, and on games beside the naive engine.

use fastrand::Rng;

use super::super::region::fit_widest;
use super::super::span::Span;
use super::super::term::Number;
use super::*;
use crate::law::sample::{StateSample, Subject};
use crate::law::{Extent, Known, Scope};
use crate::naive::{Mex, Rules};
use crate::rule::Rule;
use crate::shape::Shape;
use crate::values::outcome_of;
use crate::{Budget, Game, Method};

const PAIR: &str = "state a, b; move (a - 1, b), (a, b - 1)";
const TRIPLE: &str = "state a, b, c; move (a - 1, b, c), (a, b - 1, c), (a, b, c - 1)";
const TUPLE: &str = "state h...; move put(h, i, h[i] - 1) for i in 0..len(h)-1";

fn with_sample<T>(
    text: &str,
    measure: Measure,
    work: impl FnOnce(Subject, &mut StateSample) -> T,
) -> T {
    let meter = &Meter::new(&Budget::default().with_time_limit(None));
    let rule = &Rule::read("rule", text, &[], meter).unwrap();
    let subject = Subject { rule, shape: &Shape::of(rule, meter).unwrap(), measure, meter };
    work(subject, &mut StateSample::of(subject, 1 << 12, u64::MAX).unwrap())
}

fn found(text: &str, measure: Measure, mut cell: impl FnMut(&[i64]) -> i64) -> Guesses {
    with_sample(text, measure, |subject, sample| {
        sample.points.iter_mut().for_each(|point| point.cell = cell(&point.state) as u64);
        fit(&Points { subject, points: &sample.points }, None, &Tally::default()).unwrap()
    })
}

fn law_of(rule: &str, meter: &Meter) -> Option<Known> {
    let game = Game::new(rule).unwrap();
    game.analysis().find_law(Scope::of(Extent::ALL), u64::MAX, meter).unwrap().law
}

#[test]
fn made_up_terms_are_recovered() {
    let (rng, meter) = (&mut Rng::with_seed(1), &Meter::new(&Budget::default()));
    let (m, c) = (rng.i64(3..=4), rng.i64(2..=3));
    type Cell<'c> = &'c dyn Fn(&[i64]) -> i64;
    let laws: [(&str, Measure, Cell); 5] = [
        (PAIR, Measure::Grundy, &|s| (s[0] / c).min(s[0] ^ s[1])),
        (PAIR, Measure::Grundy, &|s| if (s[0] - s[1]).abs() <= 1 { 0 } else { s[0].min(s[1]) + 1 }),
        (TRIPLE, Measure::Grundy, &|s| ((s[0] | s[1]) + s[2] / c) % m),
        (PAIR, Measure::Outcome, &|s| (s[0] & s[1] != 0 || (s[0] + s[1]) % m == 0).into()),
        (TUPLE, Measure::Outcome, &|h| (!h.contains(&h.iter().fold(0, |xor, x| xor ^ x))).into()),
    ];
    for (place, (text, measure, cell)) in laws.into_iter().enumerate() {
        let law =
            found(text, measure, cell).into_iter().next().unwrap_or_else(|| panic!("{place}"));
        for _ in 0..300 {
            let len = [2, 2, 3, 2, rng.usize(1..9)][place];
            let state =
                Vec::from_iter((0..len).map(|_| 3 + (rng.i64(0..1 << 40) >> rng.u32(..41))));
            assert_eq!(law.value(&state, meter), Ok(cell(&state) as u64), "{}", law.formula());
        }
    }
}

#[test]
fn places_of_extremes_and_bitwise_folds_are_seeds() {
    let place =
        |h: &[i64], extreme: i64| h.iter().take_while(|&&item| item != extreme).count() as i64;
    let fold = |h: &[i64], op: fn(i64, i64) -> i64| h.iter().copied().reduce(op).unwrap_or(0);
    type Cell<'c> = &'c dyn Fn(&[i64]) -> i64;
    let laws: [Cell; 4] = [
        &|h| place(h, fold(h, i64::min)) % 2,
        &|h| (place(h, fold(h, i64::max)) + h.len() as i64) % 2,
        &|h| (fold(h, |a, b| a | b) != fold(h, |a, b| a ^ b)).into(),
        &|h| (fold(h, |a, b| a & b) == 0).into(),
    ];
    let (rng, meter) =
        (&mut Rng::with_seed(4), &Meter::new(&Budget::default().with_time_limit(None)));
    let rule = &Rule::read("rule", TUPLE, &[], meter).unwrap();
    for (number, cell) in laws.into_iter().enumerate() {
        let law = found(TUPLE, Measure::Outcome, cell)
            .into_iter()
            .next()
            .unwrap_or_else(|| panic!("{number}"));
        let tuple = |_| Vec::from_iter((0..rng.usize(1..6)).map(|_| rng.i64(0..8) << 40));
        let states = Vec::from_iter((0..200).map(tuple));
        for state in &states {
            assert_eq!(law.value(state, meter), Ok(cell(state) as u64), "{}", law.formula());
        }
        let known = Known::checked(law, 0, false);
        assert_eq!(
            crate::law::tests::assert_expression_is_value(&known, rule, states.iter(), meter),
            200
        );
    }
}

#[test]
fn the_order_that_an_input_promises_is_searched() {
    let rule = "state h...; move sorted(h[:-1] + (x,)) for x in 0..h[-1]-1 if x not in h";
    let (meter, rules) = (&Meter::new(&Budget::default().with_time_limit(None)), Rules::read(rule));
    let scope = Scope { has_sums: false, typical: Some([0, 1, 3]), ..Scope::of(Extent::ALL) };
    let game = Game::new(rule).unwrap();
    let law = game.analysis().find_law(scope, u64::MAX, meter).unwrap().law.unwrap().law;
    let mut mex = Mex::new(&rules);
    for set in (1..1 << 10).filter(|set: &u32| set.count_ones() > 1) {
        let h = Vec::from_iter((0..10).filter(|item| set >> item & 1 == 1));
        let cell = outcome_of(mex.of(&h).flatten().unwrap());
        assert_eq!(law.value(&h, meter), Ok(cell), "{} at {h:?}", law.formula());
    }
}

#[test]
fn rare_reasons_are_listed_beside_a_common_one() {
    let rule = "state h...; move r for i in 0..len(h)-1 for r in [put(h, i, h[i] - 1)] \
        if len(distinct(r)) == len(r)";
    let (meter, rules) = (&Meter::new(&Budget::default().with_time_limit(None)), Rules::read(rule));
    let (game, scope) =
        (Game::new(rule).unwrap(), Scope { has_sums: false, ..Scope::of(Extent::ALL) });
    let law = game.analysis().find_law(scope, u64::MAX, meter).unwrap().law.unwrap().law;
    assert!(law.formula().matches(" or ").count() >= 2, "{}", law.formula());
    let (mut mex, rng) = (Mex::new(&rules), &mut Rng::with_seed(6));
    for _ in 0..300 {
        let h = Vec::from_iter((0..rng.usize(1..7)).map(|_| rng.i64(0..11)));
        let cell = outcome_of(mex.of(&h).flatten().unwrap());
        assert_eq!(law.value(&h, meter), Ok(cell), "{} at {h:?}", law.formula());
    }
    // Its law of values is of rising tuples alone.
    let position = crate::Position::parse("(1000, 1000, 77, 9999999)").unwrap();
    let solution =
        game.solve(&position, &Default::default(), &Budget::default().with_time_limit(None));
    assert_eq!(solution.unwrap().winner, crate::Player::Second);
}

#[test]
fn noise_gets_no_law() {
    let rng = &mut Rng::with_seed(2);
    for (text, one_in) in [(PAIR, 2), (PAIR, 300), (TUPLE, 20)] {
        assert!(found(text, Measure::Outcome, |_| rng.i64(0..one_in).min(1)).is_empty(), "{text}");
    }
    assert!(found(TRIPLE, Measure::Grundy, |_| rng.i64(0..4)).is_empty());
}

/// Each rule has a law that no family finds, with the most items and the largest field to compare.
#[rustfmt::skip]
const GAMES: &[(&str, usize, i64)] = &[
    ("move [x for x in a..n-1] for a in 1..n", 1, 40),
    ("state a, b; move (t, a - 1 - t) for t in 0..a-1; move (t, b - 1 - t) for t in 0..b-1", 2, 40),
    ("state a, b; move [(x, b), (a, y), (x, y)] for x in 0..a-1 for y in 0..b-1", 2, 9),
    ("state n, k; move (n - t, t) for t in k+1..n", 2, 40),
    ("state h...; valid all(x <= 1 for x in h); move h[:i] + h[i+2:] for i in 0..len(h)-2 if h[i] != h[i+1]", 14, 1),
    ("state h...; move put(put(h, i, h[i] - t), i - 2, h[i-2] + t) for i in 2..len(h)-1 for t in 1..h[i]", 7, 1),
    ("state h..., last = 0; move (h[1:], h[0]) if h and h[0] > last", 9, 6),
    ("state h..., left = 2; move (put(h, i, h[i] - 1), 2) for i in 0..len(h)-1 if left == 2 and h[i] > 0", 4, 4),
];

#[test]
fn searched_laws_agree_with_the_naive_search() {
    let rng = &mut Rng::with_seed(3);
    for &(rule, items, most) in GAMES {
        let meter = &Meter::new(&Budget::default().without(Method::Prover).with_time_limit(None));
        let (known, rules) = (law_of(rule, meter).expect(rule), Rules::read(rule));
        assert!(known.law.fits_a_program(Extent::NONE).is_some(), "{rule} was not searched");
        let (mut mex, game) = (Mex::new(&rules), Game::new(rule).unwrap());
        for _ in 0..40 {
            let len = game.given_fields().map_or_else(|| rng.usize(1..=items), <[_]>::len);
            let state = Vec::from_iter((0..len).map(|_| rng.i64(0..=most)));
            let state = rules.start(&state).expect(rule);
            let value = mex.of(&state).flatten().expect(rule);
            let cell =
                if known.law.measure() == Measure::Grundy { value } else { outcome_of(value) };
            assert_eq!(known.law.value(&state, meter), Ok(cell), "{rule} at {state:?}");
        }
    }
}

#[test]
fn cases_on_a_parameter_and_rules_with_a_goal_get_laws_of_outcomes() {
    let diagonal =
        "state a, b, k; valid k > 0; move (a - 1, b, k), (a, b - 1, k), (a - k, b - k, k)";
    let deleting = format!("{}; goal a + b == 0", GAMES[1].0);
    for (rule, arity) in [(diagonal, 3), (&deleting, 2)] {
        let meter = &Meter::new(&Budget::default().without(Method::Prover).with_time_limit(None));
        let (known, rules, rng) =
            (law_of(rule, meter).expect(rule), Rules::read(rule), &mut Rng::with_seed(5));
        let mut mex = Mex::new(&rules);
        for _ in 0..100 {
            let state = &[rng.i64(1..50), rng.i64(1..50), rng.i64(1..6)][..arity];
            let is_lost = mex.of(&state.to_vec()).expect(rule) == Some(0);
            assert_eq!(
                known.law.value(state, meter).map(|cell| cell == 0),
                Ok(is_lost),
                "{rule} at {state:?}"
            );
        }
        println!("{}", known.law.formula());
    }
}

#[test]
fn a_move_is_found_in_a_long_xor_of_items() {
    let (game, rng) = (Game::new(GAMES[5].0).unwrap(), &mut Rng::with_seed(7));
    let items = Vec::from_iter((0..20_000).map(|_| rng.i64(0..1 << 30)));
    let position = crate::Position::parse(&format!("({})", crate::text::listed(&items))).unwrap();
    let solution =
        game.solve(&position, &Default::default(), &Budget::default().with_time_limit(None));
    let moves = solution.unwrap().moves.unwrap();
    let odd_steps = moves[0].to[0].fields().iter().zip(0..).filter(|(_, place)| place % 4 > 1);
    assert_eq!(odd_steps.fold(0, |sum, (item, _)| sum ^ item), 0);
}

#[test]
fn a_late_exception_is_not_papered_over() {
    for rule in [
        format!("{}; move 0 if n == 70001", GAMES[0].0.replace("a..n-1", "a..n-1 if n != 70001")),
        format!("{}; move (0, 0) if a == 4000 and b == 1502", GAMES[1].0),
        format!("{}; move (n - 1, k) if k == 5000", GAMES[3].0),
        format!("{}; move ((), 0) if h and h[0] == 3000", GAMES[6].0),
    ] {
        let meter = &Meter::new(&Budget::default().without(Method::Prover).with_time_limit(None));
        let searched =
            law_of(&rule, meter).filter(|it| it.law.fits_a_program(Extent::NONE).is_some());
        assert_eq!(searched.map(|known| known.law.formula()), None, "{rule}");
    }
}

/// A term is evaluated in four ways: in lanes, on numbers, on spans, and as an expression.
#[test]
fn the_terms_of_a_bank_mean_the_same_everywhere() {
    let rng = &mut Rng::with_seed(4);
    for text in [PAIR, TUPLE, GAMES[6].0] {
        with_sample(text, Measure::Outcome, |subject, sample| {
            let Subject { rule, meter, .. } = subject;
            let (mut compared, mut shared) = (0, 0);
            let compare = |region: &mut Region| {
                let (seeds, probes) = (Seeds::of(region)?, region.probes(LANES));
                let bank = Bank::grow(&seeds, &probes, 6000, meter)?;
                let some = Vec::from_iter((0..bank.len()).filter(|_| rng.u8(..12) == 0));
                let terms = some.iter().map(|&id| (Some(id), bank.term(id)));
                for (id, term) in terms.chain(seeds.list.iter().map(|it| (None, it.term.clone()))) {
                    let names = crate::term::Names::of(rule, rule.field_names().len());
                    let text = super::super::expression::write(&term, &names);
                    let read = crate::term::Term::read(names.scope(meter)?, "law", &text, meter)?;
                    for lane in (0..4).map(|_| rng.usize(..probes.len())) {
                        let state = &probes[lane].state;
                        let Some(value) = term.at(state) else { continue };
                        assert!(
                            id.is_none_or(|id| value == bank.columns[id][lane].into()),
                            "{text}"
                        );
                        assert_eq!(read.at(state, meter), Ok(value as i64), "{text} at {state:?}");
                        let around =
                            |field: i64| Span::between((field / 2).into(), (field + 1).into());
                        let bounds = term.on(state, &around).map(Span::bounds);
                        assert!(
                            bounds.is_none_or(|(low, high)| (low..=high).contains(&value)),
                            "{text}"
                        );
                        compared += 1;
                        if let Term::Fold(fold) = &term
                            && let Some(shares) = (0..state.len())
                                .map(|place| fold.share(state, place))
                                .try_fold(0, |sum, share| Some(sum ^ share?))
                                .filter(|_| rule.tail().is_empty())
                        {
                            assert_eq!(i128::from(shares), value, "{text} at {state:?}");
                            shared += 1;
                        }
                    }
                }
                Ok(())
            };
            let mut first = Some(compare);
            let points = &Points { subject, points: &sample.points };
            fit_widest(points, |region| first.take().map_or(Ok(()), |mut it| it(region))).unwrap();
            assert!(compared > 1500 && (shared > 20 || text != TUPLE), "{compared}, {shared}");
        });
    }
}
