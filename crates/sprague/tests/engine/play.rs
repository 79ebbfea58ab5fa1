//! Whole games, move by move, against the oracle.

use fastrand::Rng;
use sprague::{Game, Move, Opponent, Play, Player, Position, Prefer, SolveOptions, State};

use crate::compare::{Pair, position_of, rounds, several_tuples};
use crate::naive::{Heap, Rules, Search};
use crate::random_rules;

fn fields(states: &[State]) -> Vec<Heap> {
    states.iter().map(|state| state.fields().to_vec()).collect()
}

/// No heap at all is shown as 0 in one report, and as nothing in another.
fn key(heap: usize, to: Vec<Heap>) -> (usize, Vec<Heap>) {
    (heap, if to == [[0]] { Vec::new() } else { to })
}

fn typed(step: &Move) -> String {
    let parts = Vec::from_iter(step.to.iter().map(|to| to.written(step.tuple_memory).to_string()));
    format!("{} -> {}", step.heap, parts.join(" + "))
}

fn start(rule: &str, position: &str) -> Play {
    let position = Position::parse(position).unwrap();
    Game::new(rule).unwrap().play(&position, &crate::unhurried()).unwrap()
}

/// Plays to the end, and checks the moves, the verdict and the engine's reply at every step.
/// `None` where the oracle has no opinion.
fn check_game(rule: &str, given: &[Heap], rng: &mut Rng) -> Option<()> {
    let (rules, budget) = (Rules::read(rule), &crate::unhurried());
    let heaps: Vec<Heap> = given.iter().map(|heap| rules.start(heap)).collect::<Option<_>>()?;
    let mut search = Search::new(&rules);
    heaps.iter().all(|heap| rules.is_in_play(heap) == Some(true)).then_some(())?;
    search.ending(&heaps)?;
    let position = position_of(given);
    let mut play = Game::new(rule).unwrap().play(&position, budget).unwrap();
    let mut wins_at_once = false;
    while play.winner().is_none() {
        let heaps = fields(play.heaps());
        let context = format!("{rule} at {heaps:?}");
        let (ending, plays) = (search.ending(&heaps)?, search.plays(&heaps, Prefer::Smallest)?);
        let list = |heap| play.options(heap, usize::MAX, budget).unwrap().moves;
        let listed: Vec<Move> = (1..=heaps.len()).flat_map(list).collect();
        let mut found: Vec<_> = listed.iter().map(|by| key(by.heap, fields(&by.to))).collect();
        let mut legal: Vec<_> = plays.iter().map(|by| key(by.heap, by.to.clone())).collect();
        for keys in [&mut found, &mut legal] {
            keys.sort();
            keys.dedup();
        }
        assert_eq!(found, legal, "{context}");
        let solution = play.solve(&SolveOptions::default(), budget).unwrap();
        assert_eq!(solution.winner == Player::First, ending.wins, "{context}");

        let (before, is_engines) = (play.clone(), rng.bool());
        if is_engines {
            play.reply(Opponent::Perfect, budget).unwrap();
        } else if rng.u8(..4) == 0 {
            play.reply(Opponent::Fallible(rng.u64(..)), budget).unwrap();
        } else {
            let step = rng.choice(&listed).unwrap();
            assert_eq!(
                play.read(&typed(step), budget).unwrap(),
                std::slice::from_ref(step),
                "{context}"
            );
            if let Some(take @ 1..) = step.take {
                let meant = play.read(&format!("take {take} from {}", step.heap), budget).unwrap();
                let same = listed.iter().filter(|by| (by.heap, by.take) == (step.heap, step.take));
                assert_eq!(meant, Vec::from_iter(same.cloned()), "{context}");
            }
            play.make(step, budget).unwrap();
        }
        let made = play.moves().last().unwrap();
        let made = key(made.heap, fields(&made.to));
        let matches: Vec<_> =
            plays.iter().filter(|by| key(by.heap, by.to.clone()) == made).collect();
        let is_best = |wins, length| wins == ending.wins && (wins || length == ending.length);
        assert!(
            matches.iter().any(|by| !is_engines || is_best(by.ending.wins, by.ending.length)),
            "{context}"
        );
        wins_at_once = matches.iter().any(|by| by.ending.wins && by.ending.length == 1);
        if is_engines && ending.wins && play.winner().is_none() {
            assert!(!search.ending(&fields(play.heaps()))?.wins, "{context}");
        }
        let mut undone = play.clone();
        undone.undo().unwrap();
        assert_eq!((undone.heaps(), undone.winner()), (before.heaps(), None), "{context}");
    }
    let mover_won = if play.moves().is_empty() { !rules.misere } else { wins_at_once };
    assert_eq!(play.winner() != Some(play.to_move()), mover_won, "{rule} from {given:?}");
    Some(())
}

#[test]
fn random_games_are_played_as_the_oracle_says() {
    let (mut rng, mut checked) = (Rng::with_seed(8), 0);
    for round in 0..rounds(600) {
        let families = [
            random_rules::any,
            random_rules::misere,
            random_rules::with_goal,
            random_rules::with_valid,
        ];
        let sample = families[round as usize % 4](&mut rng);
        let given = Pair::new(&sample.rule).position(&mut rng, &sample);
        checked += u64::from(check_game(&sample.rule, &given, &mut rng).is_some());
    }
    assert!(checked > rounds(600) / 2, "{checked}");
}

#[test]
fn sums_of_tuples_are_played_as_the_oracle_says() {
    let (mut rng, mut checked) = (Rng::with_seed(9), 0);
    for round in 0..rounds(120) {
        let families = [random_rules::fields::tuples, random_rules::fields::tuples_with_memory];
        let (sample, given) = (families[round as usize % 2](&mut rng), several_tuples(&mut rng));
        checked += u64::from(check_game(&sample.rule, &given, &mut rng).is_some());
    }
    assert!(checked > rounds(120) / 2, "{checked}");
}

#[test]
fn a_typed_tuple_may_leave_its_memory_out() {
    let play =
        start("state h..., m = 2; move (h[1:], t), (h[:-1], 0) for t in 0..m-1 if h", "1 2 0");
    let read = |text| {
        let meant = play.read(text, &crate::unhurried()).map_err(|it| it.message().to_owned())?;
        Ok::<_, String>(Vec::from_iter(meant.iter().map(typed)))
    };
    assert_eq!(read("-> (2, 0)").unwrap(), ["1 -> ((2, 0), 0)", "1 -> ((2, 0), 1)"]);
    assert_eq!(read("1 -> ((2, 0), 1)").unwrap(), ["1 -> ((2, 0), 1)"]);
    assert!(read("-> (2, 0, 1)").unwrap_err().contains("((1, 2, 0), 2)"));
    assert!(read("-> ((2), 0)").is_err() && read("-> ((1, 2), 1)").is_err());
}

#[test]
fn odd_boards_are_played_as_the_oracle_says() {
    let mut rng = Rng::with_seed(1);
    for (rule, given) in [
        ("octal 0.137; valid n >= 1", vec![vec![2], vec![5], vec![1]]),
        ("move [] if n < 3; move 2 if n == 0; take 2; valid n > 0; misere", vec![vec![4], vec![1]]),
        (
            "state h...; move [h[:i], h[i+1:]] for i in 0..len(h)-1 if h[i] > 0",
            vec![vec![1, 0, 2, 1, 1]],
        ),
        ("state h...; move h[i:] for i in 1..len(h); misere", vec![vec![1, 2, 3]]),
        ("move 9 if n == 0; move 0, [] if n == 1; move n - 1 if n in 2..5", vec![vec![3], vec![1]]),
        ("move [0, n - 2], n - 1; goal n == 0", vec![vec![5]]),
        ("state a, b; move [] if a > b; move (a, b - 1)", vec![vec![2, 3], vec![1, 1]]),
    ] {
        (0..30).for_each(|_| check_game(rule, &given, &mut rng).unwrap());
    }
}

#[test]
fn the_engine_wins_huge_games_with_memory() {
    let budget = &crate::unhurried();
    for (rule, position) in [("fibonacci", "10^18"), ("no-repeat", "1000000000000000001")] {
        let mut play = start(rule, position);
        for _ in 0..6 {
            play.reply(Opponent::Perfect, budget).unwrap();
            let solution = play.solve(&SolveOptions::default(), budget).unwrap();
            assert_eq!(solution.winner, Player::Second, "{rule}");
            play.make(&play.options(1, 2, budget).unwrap().moves[1], budget).unwrap();
        }
    }
}

#[test]
fn typed_moves_are_read_at_any_size() {
    let budget = &crate::unhurried();
    for (rule, position, text, meant) in [
        ("nim", "3 2^63-1", "2 9223372036854775806", "2 -> 1"),
        ("nim", "3 4", "Take 3 stones from heap 2", "2 -> 1"),
        ("nim", "0 4", "3", "2 -> 1"),
        ("nim", "3 4", "2→0", "2 -> 0"),
        ("fibonacci", "1e18", "take 1e17", "1 -> (900000000000000000, 200000000000000000)"),
        ("fibonacci", "20", "-> 17", "1 -> (17, 6)"),
        ("kayles", "1e18", "1 -> 999999999999999000 + 999", "1 -> 999 + 999999999999999000"),
        ("grundy", "2 7", "split 2 into 4 and 3", "2 -> 3 + 4"),
        ("wythoff", "1e18 1e18", "(5, 5)", "1 -> (5, 5)"),
        ("move n + 2 if n < 9", "1", "add 2 to 1", "1 -> 3"),
    ] {
        let read = start(rule, position).read(text, budget).unwrap();
        assert_eq!(Vec::from_iter(read.iter().map(typed)), [meant], "{rule}: {text}");
    }
}

#[test]
fn an_illegal_move_is_explained() {
    for (rule, position, text, cause) in [
        ("nim", "3 4", "3 1", "there is no heap 3"),
        ("nim", "3 4", "0 1", "there is no heap 0"),
        ("nim", "3 4", "1 4", "heap 1 holds only 3; you may take 1 to 3"),
        ("nim", "0 4", "1 1", "heap 1 has no move"),
        ("nim", "3 4", "2", "say which one"),
        ("nim", "3 4", "two", "`two` is not a move"),
        ("nim", "3 4", "1 -1", "is not a move"),
        ("take 1, 3, 4", "9", "2", "taking 2 from heap 1; you may take 1, 3, 4"),
        ("wythoff", "3 5", "(2, 3)", "from (3, 5) to (2, 3)"),
    ] {
        let error = start(rule, position).read(text, &crate::unhurried()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_move_of_another_board_or_of_too_many_parts_changes_nothing() {
    let budget = &crate::unhurried();
    let mut play = start("move [1] * n if n > 1", "2000");
    for step in [&play, &start("nim", "5")].map(|of| of.options(1, 1, budget).unwrap().moves) {
        assert!(play.make(&step[0], budget).is_err());
    }
    assert_eq!((play.heaps(), play.moves()), (&[State::Size(2000)][..], &[][..]));
}
