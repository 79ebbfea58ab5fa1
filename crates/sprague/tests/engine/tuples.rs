//! Sums of tuples, and tuples with memory.

use fastrand::Rng;
use sprague::{
    DecisionStatus, Game, Measure, PatternOptions, Player, Position, ProveOptions, SolveOptions,
};

use crate::compare::{Pair, position_of, rounds, several_tuples};
use crate::random_rules::fields;
use crate::unhurried;

const NIM: &str = "state h...; move put(h, i, x) for i in 0..len(h)-1 for x in 0..h[i]-1";
const MOORE: &str = "state h...; \
    move t for t in product([0..x for x in h]) if sum(t[i] < h[i] for i in 0..len(h)-1) in 1..2";
const RISING: &str = "state h..., last = 0; move (h[1:], h[0]) if h and h[0] > last";

#[test]
fn sums_agree_with_the_oracle() {
    let judged = (0..rounds(150)).filter_map(|seed| {
        let rng = &mut Rng::with_seed(seed);
        let rule = match seed % 6 {
            0 => fields::tuples(rng).rule,
            1 => fields::tuples(rng).with("misere").rule,
            // The theorems of outcomes must not be added up.
            2 => [MOORE.to_owned(), format!("{NIM}; misere")][rng.usize(..2)].clone(),
            _ => fields::tuples_with_memory(rng).rule,
        };
        Pair::new(&rule).check_solve(&several_tuples(rng))
    });
    assert!(3 * judged.count() as u64 >= 2 * rounds(150));
}

#[test]
fn a_table_of_starts_is_kept_apart_from_shorter_tuples() {
    let fixed =
        "state h..., m = 0; move (put(h, i, h[i] - t), t) for i in 0..1 for t in 1..3 if t != m";
    for (rule, last) in [(RISING, 5), (fixed, 25)] {
        assert!(Pair::new(rule).check_table(Measure::Grundy, 0, last, 2).is_some());
    }
}

#[test]
fn huge_tuples_are_added_by_a_law_of_values() {
    let position = Position::parse("(1e18, 5, 3) () (1e18, 4)").unwrap();
    let halves = "state h...; move put(h, i, h[i] - t) for i in 0..len(h)-1 for t in 1..2";
    for (rule, grundy) in [(NIM, 2), (halves, 3)] {
        let found = Game::new(rule).unwrap().solve(&position, &Default::default(), &unhurried());
        let found = found.unwrap();
        assert_eq!((found.grundy, found.formula.is_some()), (Some(grundy), true), "{rule}");
    }
}

#[test]
fn a_law_is_tested_at_each_length_of_a_sum() {
    // The odd one among the lengths comes after more heaps than one test looks at.
    let rule = "state h...; move put(h, 0, h[0] - 1) if h and len(h) * len(h) != 1369";
    let mut heaps = vec![vec![2; 100]; 300];
    heaps.push(vec![1; 37]);
    let (game, budget) = (Game::new(rule).unwrap(), &unhurried());
    heaps[0][0] = 1 << 40;
    heaps[1][0] = 1 << 40;
    let budget = &budget.clone().with_memory_limit(16 << 20);
    match game.solve(&position_of(&heaps), &SolveOptions::default(), budget) {
        Ok(found) => assert_eq!(found.winner, Player::Second),
        Err(error) => assert_ne!(error.kind(), sprague::ErrorKind::Input, "{error}"),
    }
}

#[test]
fn memory_stands_apart_in_json_and_in_messages() {
    let ask = |name, keys: &str| {
        sprague::api::answer(name, &format!(r#"{{"game": "{RISING}", {keys}}}"#), &unhurried()).body
    };
    let solved = ask("solve", r#""position": [[[2, 3], 1], [5]]"#);
    assert!(solved.contains(r#""from":[[5],0],"to":[[[],5]]"#), "{solved}");
    assert!(solved.contains(r#""state":[[2,3],1]"#), "{solved}");
    let board = ask("play", r#""position": "(2, 3) (5)", "moves": ["2 -> ((), 5)"]"#);
    assert!(board.contains(r#""heaps":[[[2,3],0],[[],5]]"#), "{board}");
    for (rule, words) in [
        ("state h..., k = 7; move (h, h[2])", "h = (4, 5), k = 7"),
        ("state h..., a = 7, b = h[a]; move []", "h = (4, 5), a = 7"),
        ("state h..., k = 7; move (h, k)", "((4, 5), 7) → ((4, 5), 7)"),
    ] {
        let game = Game::new(rule).unwrap();
        let error = game.solve(&position_of(&[vec![4, 5]]), &Default::default(), &unhurried());
        assert!(error.as_ref().unwrap_err().message().contains(words), "{error:?}");
    }
}

#[test]
fn the_law_of_a_tuple_names_its_memory() {
    let game = Game::new(RISING).unwrap();
    let found = game.pattern(&PatternOptions::default(), &unhurried()).unwrap();
    assert_eq!(found.state.as_deref(), Some("h..., last"));
    // The last number is the memory, and the items above it that rise can be taken.
    let states = [&[2, 5, 9, 1, 0][..], &[2, 5, 9, 1, 2], &[2, 5, 5, 1], &[7]];
    assert_eq!(found.law().unwrap().values(states, &unhurried()).unwrap(), [1, 0, 0, 0]);
    let rising = position_of(&[Vec::from_iter(1..=100_001)]);
    let solution = game.solve(&rising, &SolveOptions::default(), &unhurried()).unwrap();
    assert_eq!(solution.winner, Player::First);
}

#[test]
fn a_claim_names_the_memory() {
    let decide = |text: &str| {
        let mut claim = ProveOptions::default();
        claim.lost = Some(text.to_owned());
        Game::new(RISING).unwrap().prove(&claim, &unhurried())
    };
    let truth = "not (h and h[0] > last and g(h[1:], h[0]))";
    assert_eq!(decide(truth).unwrap().status, DecisionStatus::Unknown);
    let reason = decide("not h").unwrap().reason;
    assert!(reason.contains("((0), 0) is won, but it is lost"), "{reason}");
    let beyond_table = decide(&format!("len(h) == 9 or {truth}")).unwrap();
    assert_eq!(beyond_table.counterexample.unwrap().state.fields().len(), 10);
    assert!(decide("g(h)").unwrap_err().help().unwrap().contains("g(h, last)"));
}
