//! Many positions of one game against the oracle.

use fastrand::Rng;

use super::BatchSolver;
use crate::budget::Meter;
use crate::law::Extent;
use crate::naive::{Heap, Rules, Search};
use crate::random_rules::{self, fields};
use crate::{Budget, Game, Player, SolveOptions};

fn meter() -> Meter {
    Meter::new(&Budget::default().with_time_limit(None))
}

/// A start, or a state that is one move from it.
fn state(rules: &Rules, rng: &mut Rng) -> Option<Heap> {
    let length = if rules.is_tuple { rng.usize(..4) } else { rules.given() };
    let start = rules.start(&Vec::from_iter((0..length).map(|_| rng.i64(0..4))))?;
    let later = rng.choice(rules.options(&start)?.concat()).filter(|_| rng.bool());
    Some(later.unwrap_or(start)).filter(|state| rules.is_in_play(state) == Some(true))
}

#[test]
fn whole_states_are_solved_as_the_oracle_says() {
    let mut judged = 0;
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let sample = match seed % 5 {
            0 => fields::tuples(rng),
            1 => fields::memory(rng),
            2 => random_rules::misere(rng),
            _ => fields::tuples_with_memory(rng),
        };
        let (game, rules, meter) =
            (Game::new(&sample.rule).unwrap(), Rules::read(&sample.rule), meter());
        let mut solver = BatchSolver::new(game.analysis(), Extent::NONE, true, &meter);
        let mut search = Search::new(&rules);
        for round in 0..12 {
            let heaps = Vec::from_iter((0..(round + 1) % 3).filter_map(|_| state(&rules, rng)));
            let Some(ending) = search.ending(&heaps) else { break };
            let states = Vec::from_iter(heaps.iter().map(Vec::as_slice));
            let options = SolveOptions { all: true, outcome: rng.bool(), ..Default::default() };
            let found = solver.solve_states(&states, &options, true).unwrap();
            let plays = search.plays(&heaps, options.prefer).unwrap();
            let wins = plays.iter().filter(|play| play.ending.wins).map(|play| play.heap);
            let mut places =
                [wins.collect(), Vec::from_iter(found.moves.iter().flatten().map(|it| it.heap))];
            places.iter_mut().for_each(Vec::dedup);
            assert_eq!(found.winner == Player::First, ending.wins, "{} at {heaps:?}", sample.rule);
            assert_eq!(places[0], places[1], "{} at {heaps:?}", sample.rule);
            judged += 1;
        }
    }
    assert!(judged > 300, "{judged}");
}

#[test]
fn a_search_is_kept_between_positions() {
    let ends = "state h..., m = 0; move (h[1:], h[0]), (h[:-1], h[-1]) if h and h[0] != m";
    let row = Vec::from_iter((1..=30).chain([0]));
    for (rule, outcome) in [(ends.to_owned(), false), (format!("{ends}; misere"), true)] {
        let (game, meter) = (Game::new(&rule).unwrap(), meter());
        let mut solver = BatchSolver::new(game.analysis(), Extent::NONE, true, &meter);
        let options = SolveOptions { outcome, ..SolveOptions::default() };
        let [first, second] = [(); 2].map(|()| {
            let before = meter.spent();
            solver.solve_states(&[&row], &options, false).unwrap();
            meter.spent() - before
        });
        assert!(second < first / 20, "{rule}: {first}, then {second}");
    }
}
