//! Games on random graphs, against a search of whole positions that knows only the graph.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::Graphs;
use crate::budget::{Budget, Meter};
use crate::law::Extent;
use crate::solver::BatchSolver;
use crate::solver::heaps::Heaps;
use crate::solver::solve::Solver;
use crate::{
    Game, Measure, Move, Opponent, Outcome, Player, Position, Prefer, SolveOptions, TableOptions,
};

/// Tokens on vertices from 1 on, rising. No token is left at 0.
type Tokens = Vec<i64>;

struct Board {
    size: i64,
    /// A vertex, and the tokens that a move from it leaves.
    arcs: Vec<(i64, Tokens)>,
    goal: Option<i64>,
}

impl Board {
    /// A split leads down to vertices that never split or climb, so positions are finitely many.
    fn random(rng: &mut Rng, size: i64, splits: bool) -> Self {
        let (mut arcs, climbing) = (Vec::new(), rng.u8(1..6));
        for from in 1..=size {
            for _ in 0..rng.usize(..5) {
                let top = if splits && from <= 3 { 3 } else { size };
                let last = if rng.u8(..8) < climbing { top } else { from - 1 };
                let to = rng.i64(0..=last);
                let is_split = splits && from > 3 && rng.u8(..4) == 0;
                let left = if is_split { vec![rng.i64(1..=3), rng.i64(1..=3)] } else { vec![to] };
                arcs.push((from, sorted(left)));
            }
        }
        arcs.push((size, vec![size]));
        Self { size, arcs, goal: (rng.u8(..3) == 0).then(|| rng.i64(1..=size)) }
    }

    fn game(&self) -> Game {
        let moves = |count: usize| {
            let arcs = self.arcs.iter().filter(move |(_, to)| to.len().max(1) == count);
            Vec::from_iter(arcs.map(|(from, to)| (from, to.first().unwrap_or(&0), to.last())))
        };
        let whole = Vec::from_iter(moves(1).into_iter().map(|(from, to, _)| (from, to)));
        let mut text = format!("draws; move v for (u, v) in {whole:?} if u == n");
        for (from, a, b) in moves(2) {
            text += &format!("; move [{a}, {}] if n == {from}", b.unwrap());
        }
        text.extend(self.goal.map(|goal| format!("; goal n == {goal}")));
        Game::new(&text).unwrap()
    }

    fn tokens(&self, rng: &mut Rng, count: usize) -> Tokens {
        let vertices = std::iter::repeat_with(|| rng.i64(1..=self.size));
        vertices.filter(|&vertex| Some(vertex) != self.goal).take(count).collect()
    }

    /// Each move as its heap, what it leaves of that, and the next position. The goal leaves none.
    fn moves(&self, tokens: &[i64]) -> Vec<((usize, Tokens), Tokens)> {
        let mut moves = BTreeMap::new();
        for (heap, token) in tokens.iter().enumerate() {
            for (_, left) in self.arcs.iter().filter(|(from, _)| from == token) {
                let is_goal = self.goal.is_some_and(|goal| left.contains(&goal));
                let next = [&tokens[..heap], left, &tokens[heap + 1..]].concat();
                moves.insert((heap + 1, left.clone()), sorted(if is_goal { vec![] } else { next }));
            }
        }
        moves.into_iter().collect()
    }

    /// The length of play from each position that is not drawn. It is even where that is lost.
    fn lengths(&self, start: &[i64]) -> BTreeMap<Tokens, u64> {
        let (mut next, mut pending) = (BTreeMap::new(), vec![sorted(start.to_vec())]);
        while let Some(tokens) = pending.pop() {
            next.entry(tokens).or_insert_with_key(|tokens| {
                let all = Vec::from_iter(self.moves(tokens).into_iter().map(|(_, next)| next));
                pending.extend(all.clone());
                all
            });
        }
        let mut lengths = BTreeMap::new();
        for length in 0.. {
            let is_due = |(tokens, next): &(&Tokens, &Vec<Tokens>)| {
                let mut parities = next.iter().map(|next| lengths.get(next).map(|it| it % 2));
                !lengths.contains_key(*tokens)
                    && match length % 2 {
                        0 => parities.all(|parity| parity == Some(1)),
                        _ => parities.any(|parity| parity == Some(0)),
                    }
            };
            let due = Vec::from_iter(next.iter().filter(is_due).map(|it| (it.0.clone(), length)));
            if due.is_empty() {
                break;
            }
            lengths.extend(due);
        }
        lengths
    }
}

fn sorted(mut tokens: Tokens) -> Tokens {
    tokens.retain(|&token| token != 0);
    tokens.sort_unstable();
    tokens
}

fn named(step: &Move) -> (usize, Tokens) {
    (step.heap, sorted(step.to.iter().map(|part| part.fields()[0]).collect()))
}

fn outcome(length: Option<u64>) -> Outcome {
    length.map_or(Outcome::Drawn, |length| Outcome::won_if(length % 2 == 1))
}

fn position(tokens: &[i64]) -> Position {
    Position::new(tokens.iter().map(|&token| token as u64)).unwrap()
}

#[test]
fn outcomes_lengths_and_moves_match_a_search_of_whole_positions() {
    let (budget, mut seen) = (&Budget::default(), BTreeSet::new());
    for seed in 0..240 {
        let rng = &mut Rng::with_seed(seed);
        let board = Board::random(rng, 5 + seed as i64 % 4, seed % 4 == 0);
        let (game, meter) = (board.game(), &Meter::new(budget));
        let mut batch = BatchSolver::new(game.analysis(), Extent::ALL, false, meter);
        for count in [1, 2, 1, 3, 2].into_iter().filter(|&count| count < 3 || !game.may_split()) {
            let tokens = board.tokens(rng, count);
            let (lengths, case) =
                (board.lengths(&tokens), format!("{} at {tokens:?}", game.text()));
            let length = lengths.get(&sorted(tokens.clone())).copied();
            let moves = board.moves(&tokens).into_iter();
            let left =
                BTreeMap::from_iter(moves.map(|(step, to)| (step, lengths.get(&to).copied())));
            let is_good = |after: Option<u64>| match outcome(length) {
                Outcome::Drawn => after.is_none(),
                _ => outcome(after) == Outcome::Lost,
            };
            let good = Vec::from_iter(left.keys().filter(|step| is_good(left[*step])).cloned());
            seen.insert((count, game.may_split(), game.has_goal(), outcome(length).name()));
            for [all, strict_order, wants_length] in (0..8).map(|n| [1, 2, 4].map(|b| n & b > 0)) {
                let usual = SolveOptions { allow_draw: true, ..SolveOptions::default() };
                let options = &SolveOptions { all, strict_order, length: wants_length, ..usual };
                let solution = game.solve(&position(&tokens), options, budget).unwrap();
                assert_eq!(batch.solve(&tokens, options, true).unwrap(), solution, "{case}");
                assert_eq!(
                    (solution.outcome(), &solution.limit),
                    (outcome(length), &None),
                    "{case}"
                );
                assert_eq!(solution.length, length.filter(|_| wants_length), "{case}");
                let found = Vec::from_iter(solution.moves.iter().flatten().map(named));
                assert!(found.iter().all(|step| good.contains(step)), "{case}");
                assert_eq!(found.len(), if all { good.len() } else { good.len().min(1) }, "{case}");
                let amount =
                    |(heap, to): &(usize, Tokens)| tokens[heap - 1] - to.iter().sum::<i64>();
                if strict_order {
                    assert_eq!(found.first().map(amount), good.iter().map(amount).max(), "{case}");
                } else if let Some(best) = found.first() {
                    assert_eq!(left[best].map(|after| after + 1), length, "{case}");
                    assert!(found.is_sorted_by_key(|step| left[step]), "{case}");
                }
                if let Some(stall) = solution.stall.filter(|_| wants_length) {
                    assert_eq!(left[&named(&stall)].map(|after| after + 1), length, "{case}");
                }
            }
        }
    }
    assert_eq!(seen.len(), (3 + 2) * 2 * 3, "{seen:?}");
}

#[test]
fn tables_match_the_search() {
    for seed in 0..100 {
        let board = Board::random(&mut Rng::with_seed(seed), 9, seed % 4 == 0);
        for of in [None, Some(Measure::Length)] {
            let options = &TableOptions { of, ..TableOptions::default() };
            let table = board.game().table(2..=9, options, &Budget::default()).unwrap();
            for (index, (value, vertex)) in table.values().zip(2..).enumerate() {
                let is_played = Some(vertex) != board.goal;
                let length = board.lengths(&[vertex]).get(&vec![vertex]).copied();
                let cell = length.map(|length| if of.is_some() { length } else { length % 2 });
                assert_eq!(value, cell.filter(|_| is_played), "{seed} at {vertex}");
                assert_eq!(table.is_drawn(index), is_played && length.is_none());
            }
        }
    }
}

/// Follows the engine's wins against every defence, and gives how many it made. Each is found in a
/// new graph, as in play, and by values alone, as in a sum that is too large to search.
fn wins(game: &Game, board: &Board, tokens: Tokens, done: &mut BTreeMap<Tokens, bool>) -> usize {
    if let Some(is_done) = done.insert(tokens.clone(), false) {
        assert!(is_done, "{} comes back to {tokens:?}", game.text());
        done.insert(tokens, true);
        return 0;
    }
    let (meter, options) = (&Meter::new(&Budget::default()), &SolveOptions::default());
    let heaps = &Heaps::starting(&tokens, game.rule(), meter).unwrap();
    let graphs = &mut Graphs { has_large_sums: true, ..Graphs::new(game.rule(), meter) };
    let solution = Solver::new(game.analysis(), heaps, options, meter).by_working_back(graphs);
    let solution = solution.unwrap();
    assert_eq!(solution.outcome(), Outcome::Won, "{} at {tokens:?}", game.text());
    let step = named(&solution.moves.unwrap()[0]);
    let (_, left) = board.moves(&tokens).into_iter().find(|(each, _)| *each == step).unwrap();
    let replies = board.moves(&left).into_iter().map(|(_, next)| wins(game, board, next, done));
    let count = 1 + replies.sum::<usize>();
    done.insert(tokens, true);
    count
}

#[test]
fn the_wins_of_a_large_sum_end_the_game() {
    let mut made = 0;
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let board = Board::random(rng, 12, false);
        let (game, tokens) = (board.game(), sorted(board.tokens(rng, 2 + seed as usize % 2)));
        if outcome(board.lengths(&tokens).get(&tokens).copied()) == Outcome::Won {
            made += wins(&game, &board, tokens, &mut BTreeMap::new());
        }
    }
    assert!(made > 500, "{made}");
}

#[test]
fn the_engine_wins_in_play_or_keeps_the_draw() {
    let budget = &Budget::default();
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let board = Board::random(rng, 7, seed % 4 == 0);
        let tokens = sorted(board.tokens(rng, 2));
        let length = board.lengths(&tokens).get(&tokens).copied();
        let mut play = board.game().play(&position(&tokens), budget).unwrap();
        while play.winner().is_none() && play.moves().len() < 30 {
            play.reply(Opponent::Perfect, budget).unwrap();
        }
        assert_eq!(play.winner(), length.map(|length| Player::first_if(length % 2 == 1)));
        assert_eq!(play.moves().len() as u64, length.unwrap_or(30));
    }
}

#[test]
fn a_batch_pays_only_for_what_is_new() {
    let game = Game::new("draws; move n - 1, n - 2; move n if n % 3 == 1").unwrap();
    let work = |count: i64| {
        let (meter, options) = (&Meter::new(&Budget::default()), &SolveOptions::default());
        let mut batch = BatchSolver::new(game.analysis(), Extent::ALL, false, meter);
        for n in 0..count {
            let alone = batch.solve(&[n], options, true).unwrap();
            assert_eq!(alone.outcome(), Outcome::won_if(n % 3 != 0));
            batch.solve(&[n, n / 2], options, false).unwrap();
        }
        meter.spent()
    };
    assert!(work(4000) < 5 * work(1000));
}

#[test]
fn a_rule_that_plainly_ends_keeps_its_laws_and_others_are_refused() {
    let (budget, options) = (&Budget::default(), &SolveOptions::default());
    let take = |game: &Game, heaps: &[i64], options: &SolveOptions| {
        game.solve(&position(heaps), options, budget).unwrap().moves.unwrap()[0].take
    };
    let ending = Game::new("draws; take 1..3").unwrap();
    assert_eq!(take(&ending, &[1 << 60 | 2], options), Some(2));
    assert!(ending.pattern(&Default::default(), budget).is_ok());
    let (plain, with_draws) = (Game::new("0.77").unwrap(), Game::new("draws; octal 0.77").unwrap());
    let fastest = &SolveOptions { prefer: Prefer::Fastest, ..options.clone() };
    for heap in 1..12 {
        let solve = |game: &Game, options| game.solve(&position(&[heap]), options, budget);
        assert_eq!(
            solve(&with_draws, options).unwrap().moves,
            solve(&plain, fastest).unwrap().moves
        );
    }

    for moves in ["move d for d in divisors(n)", "take 1; move n", "move n - t for t in 0..2"] {
        let game = Game::new(&format!("draws; {moves}")).unwrap();
        let grundy = &TableOptions { of: Some(Measure::Grundy), ..TableOptions::default() };
        let claim = &crate::ProveOptions { grundy: Some("n".into()), ..Default::default() };
        let refusals = [
            game.pattern(&Default::default(), budget).map(drop),
            game.prove(claim, budget).map(drop),
            game.table(0..=5, grundy, budget).map(drop),
            game.quotient(&Default::default(), budget).map(drop),
        ];
        for refusal in refusals {
            assert!(refusal.unwrap_err().message().contains("`draws`"), "{moves}");
        }
    }
}

#[test]
fn the_api_names_a_draw_and_tells_an_order_from_the_default() {
    let ask = |keys: &str| {
        let game = "draws; move v for (u, v) in [(0, 1), (1, 0), (1, 2), (3, 3)] if u == n";
        let request = format!(r#"{{"game": "{game}", {keys}}}"#);
        crate::api::answer("solve", &request, &Budget::default()).body
    };
    assert!(ask(r#""position": 3"#).starts_with(r#"{"winner":"draw""#));
    assert!(ask(r#""position": 1, "prefer": null"#).contains(r#""to":[2]"#));
    assert!(ask(r#""position": 1, "prefer": "largest""#).contains(r#""to":[0]"#));
}
