//! Laws that automata proved or learnt, against the naive search and at huge states.

use fastrand::Rng;

use super::Solver;
use crate::budget::Meter;
use crate::law::{Extent, Known, Scope};
use crate::naive::{Heap, Mex, Rules, Search};
use crate::rule::{Choice, Evaluator, Rule};
use crate::solver::Analysis;
use crate::solver::heaps::Heaps;
use crate::{Budget, Measure, Method, Move, Player, Position, Prefer, Solution, SolveOptions};

const ROOK: &str = "state a, b; move (a - t, b), (a, b - t) for t in 1..max(a, b)";

struct Proved {
    analysis: Analysis,
    known: Known,
    meter: Meter,
}

fn to_of(found: &Move) -> (usize, Vec<Heap>) {
    (found.heap, found.to.iter().map(|state| state.fields().to_vec()).collect())
}

impl Proved {
    fn new(text: &str) -> Self {
        let meter = Meter::new(&Budget::default());
        let analysis =
            Analysis::of(Rule::read("rule", text, &[], &meter).unwrap(), &meter).unwrap();
        let found = analysis.find_law(Scope::asked(Extent::ALL, true), u64::MAX, &meter).unwrap();
        let known = found.law.unwrap_or_else(|| panic!("{text}: {:?}", found.doubt));
        assert!(
            known.is_proved() && known.law.certificate().is_some_and(|it| it.guides.is_some()),
            "{text}"
        );
        Self { analysis, known, meter }
    }

    fn solve(&self, given: &[Heap], prefer: Prefer, all: bool) -> Solution {
        let Self { analysis, known, meter } = self;
        let position = Position::new(given.concat().into_iter().map(|size| size as u64)).unwrap();
        let heaps = &Heaps::of(&position, &analysis.rule, meter).unwrap();
        let options = &SolveOptions { prefer, all, ..SolveOptions::default() };
        let solution = Solver::new(analysis, heaps, options, meter).by_law(known, analysis);
        let solution = solution.unwrap().unwrap().unwrap();
        assert_eq!((solution.basis.name(), &solution.limit), ("proved", &None), "{given:?}");
        solution
    }

    fn position(&self, rng: &mut Rng, largest: i64) -> Vec<Heap> {
        let heaps = if self.known.law.measure() == Measure::Grundy { rng.usize(1..3) } else { 1 };
        let fields = self.analysis.rule.given().unwrap();
        let drawn =
            std::iter::repeat_with(|| Vec::from_iter((0..fields).map(|_| rng.i64(0..=largest))));
        let is_valid = |given: &Heap| {
            Evaluator::new(&self.analysis.rule, &self.meter).starts_valid(given).unwrap()
        };
        drawn.filter(is_valid).take(heaps).collect()
    }

    /// The value, the preferred moves, all winning moves, and the move that plays on.
    fn check_small(&self, text: &str, rng: &mut Rng) {
        let rules = &Rules::read(text);
        let (mut search, mut mex, mut compared) = (Search::new(rules), Mex::new(rules), 0);
        for _ in 0..25 {
            let given = self.position(rng, [0, 14, 5, 3][rules.given()]);
            let heaps = Vec::from_iter(given.iter().map(|heap| rules.start(heap).unwrap()));
            if !heaps.iter().all(|heap| {
                crate::values::is_value(self.known.law.value(heap, &self.meter).unwrap())
            }) {
                assert!(
                    heaps
                        .iter()
                        .any(|heap| mex.of(heap) == Some(None)
                            || rules.meets_goal(heap) == Some(true))
                );
                continue;
            }
            let Some(stalls) = search.plays(&heaps, Prefer::Smallest) else { continue };
            for prefer in [Prefer::Largest, Prefer::Smallest] {
                let plays = search
                    .plays(&heaps, prefer)
                    .unwrap()
                    .into_iter()
                    .filter(|play| play.ending.wins);
                let mut winning = Vec::from_iter(plays.map(|play| (play.heap, play.to)));
                winning.dedup();
                for all in [false, true] {
                    let found = self.solve(&given, prefer, all);
                    let wanted = if all { winning.len() } else { winning.len().min(1) };
                    let moves = Vec::from_iter(found.moves.iter().flatten().map(to_of));
                    assert_eq!(moves, winning[..wanted], "{text} at {given:?}");
                    assert_eq!(found.winner == Player::First, search.ending(&heaps).unwrap().wins);
                    let stall = stalls.first().filter(|_| found.winner == Player::Second);
                    assert_eq!(
                        found.stall.as_ref().map(to_of),
                        stall.map(|play| (play.heap, play.to.clone()))
                    );
                    let sum =
                        |_| heaps.iter().fold(0, |sum, heap| sum ^ mex.of(heap).unwrap().unwrap());
                    assert_eq!(found.grundy, found.grundy.map(sum), "{text} at {given:?}");
                }
            }
            compared += 1;
        }
        assert!(compared > 10, "{text}");
    }

    /// A winning move is legal, and leaves a position that is lost.
    fn check_huge(&self, text: &str, rng: &mut Rng) {
        let (rule, law) = (&self.analysis.rule, &self.known.law);
        for round in 0..10 {
            let given = self.position(rng, 10i64.pow(18));
            let found = self.solve(&given, [Prefer::Largest, Prefer::Smallest][round % 2], false);
            let Some(best) = found.moves.as_ref().unwrap().first() else {
                assert_eq!(found.winner, Player::Second, "{text} at {given:?}");
                continue;
            };
            let (from, mut words) = (best.from.fields(), Vec::new());
            best.to.iter().for_each(|part| Choice::push_part(&mut words, part.fields(), 1));
            let is_legal = || Evaluator::new(rule, &self.meter).is_legal(from, Choice(&words));
            assert_ne!(
                self.meter.attempt(1 << 20, is_legal),
                Ok(Some(false)),
                "{text} at {given:?}"
            );
            let value = |state: &[i64]| law.value(state, &self.meter).unwrap();
            let change = best.to.iter().fold(value(from), |sum, part| sum ^ value(part.fields()));
            assert_eq!(change, found.grundy.unwrap_or(1), "{text} at {given:?}");
        }
    }
}

fn check(text: &str, measure: Measure, is_learnt: bool) {
    let (proved, rng) = (Proved::new(text), &mut Rng::with_seed(5));
    let law = &proved.known.law;
    assert_eq!(
        (law.measure(), law.kind() == "automaton"),
        (measure, is_learnt),
        "{text}: {}",
        law.formula()
    );
    proved.check_small(text, rng);
    proved.check_huge(text, rng);
}

#[test]
fn fitted_laws_are_proved_however_the_rule_is_spelt() {
    check(&format!("{ROOK}; move (a - 3, b - 3) if a < 0"), Measure::Grundy, false);
    check("state a, b; move (a - 1, b), (a, b - 1), (a - 3, b - 3)", Measure::Grundy, false);
    check(
        "state a, b; move (a - 2*i, b + i), (a + i, b - 2*i) for i in 1..max(a, b)/2",
        Measure::Outcome,
        false,
    );
    check("take powers(2, n) + [0]; take 1 if n & 64", Measure::Grundy, false);
    check(&format!("{ROOK}; valid a != b"), Measure::Grundy, false);
    for amounts in ["for k in [2, 5] if k <= b", "for k in 1..min(n, b) if k == 2 or k == 5"] {
        Proved::new(&format!("state n, b; move (n - k, b) {amounts}"));
    }
}

#[test]
fn a_recursive_formula_is_shown_where_it_equals_the_learnt_law() {
    check("move n - 1, n / 2 if n > 0", Measure::Grundy, false);
    check("move n - 1, n / 2 if n > 0; misere", Measure::Outcome, false);
}

#[test]
fn a_law_that_can_be_proved_goes_before_simpler_ones_that_cannot() {
    let game = crate::Game::new("take 1..(n-1)/2").unwrap();
    let pattern = game.pattern(&Default::default(), &Budget::default()).unwrap();
    assert_eq!((pattern.status, pattern.of), (crate::Status::Proved, Measure::Grundy));
    let (law, rules) = (pattern.law().unwrap(), Rules::read("take 1..(n-1)/2"));
    let values = law.values((0..60).map(|heap| [heap]), &Budget::default()).unwrap();
    let mut mex = Mex::new(&rules);
    assert!((0..).zip(values).all(|(heap, value)| mex.of(&vec![heap]) == Some(Some(value as u64))));
}

#[test]
fn values_without_a_bound_are_learnt() {
    check(&format!("{ROOK}; move (a - 1, b - 1)"), Measure::Grundy, true);
    check(
        "state a, b; move (x, min(x, b)) for x in 1..a - 1; move (a, y) for y in 0..b - 1",
        Measure::Grundy,
        true,
    );
}

#[test]
fn outcomes_are_learnt_in_the_fibonacci_numeration_and_with_memory() {
    check(
        &format!("{ROOK}; move (a - t, b - t) for t in 1..min(a, b) - 2"),
        Measure::Outcome,
        true,
    );
    let pass = "state a, b, p = 1; move (a - t, b, p), (a, b - t, p) for t in 1..max(a, b); \
        move (a, b, 0) if p > 0 and a + b > 0";
    check(pass, Measure::Outcome, true);
}

#[test]
fn splits_goals_and_negative_defaults_are_proved() {
    for text in [
        "take 1..n; move [a, n - 4 - a] for a in 0..n - 4",
        "move n - 1, n / 2 if n > 0; goal n == 6",
        "state n, last = -1; move (n - t, t % 2) for t in 1..n if t % 2 != last",
    ] {
        let (proved, rng) = (Proved::new(text), &mut Rng::with_seed(5));
        proved.check_small(text, rng);
        proved.check_huge(text, rng);
    }
}

#[test]
fn without_the_prover_a_fitted_law_is_only_checked() {
    let game = crate::Game::new("state a, b; move (a - 1, b), (a, b - 1), (a - 3, b - 3)").unwrap();
    let status = |budget| game.pattern(&Default::default(), &budget).unwrap().status;
    assert_eq!(status(Budget::default()), crate::Status::Proved);
    assert_eq!(status(Budget::default().without(Method::Prover)), crate::Status::Checked);
}

#[test]
fn a_rule_out_of_reach_costs_the_prover_a_fifth_at_most() {
    let maharaja =
        format!("{ROOK}; move (a - t, b - t) for t in 1..a; move (a - 1, b - 2), (a - 2, b - 1)");
    for text in [&maharaja, "take squares(n)"] {
        let (sender, attempts) = std::sync::mpsc::channel();
        let budget = Budget::default().with_explainer(move |each| drop(sender.send(each.clone())));
        crate::Game::new(text).unwrap().pattern(&Default::default(), &budget).unwrap();
        let attempts = Vec::from_iter(attempts.try_iter());
        let work = |method| {
            attempts.iter().filter(|it| it.method == method).map(|it| it.work).sum::<u64>()
        };
        assert!(5 * work(Method::Prover) <= work(Method::Law) * 21 / 20, "{text}: {attempts:?}");
    }
}

#[test]
fn the_goal_is_found_among_more_moves_than_can_be_tried() {
    const HUGE: i64 = 10i64.pow(18);
    let text = format!("{ROOK}; goal a + b == 3");
    let (game, rules) = (crate::Game::new(&text).unwrap(), Rules::read(&text));
    let solve = |state: [i64; 2], prefer| {
        let options = SolveOptions { prefer, proved: true, ..SolveOptions::default() };
        let position = Position::new(state.map(|field| field as u64)).unwrap();
        let found = game.solve(&position, &options, &Budget::default()).unwrap();
        assert_eq!(found.limit, None);
        found.moves.unwrap().first().map(|best| to_of(best).1)
    };
    // The first field is too large to matter, so the naive search at 12 stands for it.
    for (small, prefer) in
        [(0, Prefer::Largest), (2, Prefer::Largest), (2, Prefer::Smallest), (7, Prefer::Largest)]
    {
        let plays = Search::new(&rules).plays(&[vec![12, small]], prefer).unwrap();
        let best = plays.into_iter().find(|play| play.ending.wins);
        assert_eq!(solve([HUGE, small], prefer), best.map(|play| play.to));
    }
    assert_eq!(solve([HUGE, HUGE], Prefer::Largest), None);
}
