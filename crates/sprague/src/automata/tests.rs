//! Every operation against sets of small numbers, and against arithmetic on huge ones.

use fastrand::Rng;

use super::*;
use crate::Budget;
use crate::budget::Meter;

const NUMERATIONS: [Numeration; 6] = [
    Numeration::Base(2),
    Numeration::Base(3),
    Numeration::Base(5),
    Numeration::Fibonacci,
    Numeration::Pell,
    Numeration::Tribonacci,
];

fn meter() -> Meter {
    Meter::new(&Budget::default())
}

/// A statement in ordinary arithmetic, beside its formula.
type Meaning = Box<dyn Fn(&mut [i128; 5]) -> bool>;

/// A bound variable is at most this far above the first one, so that trying all is enough.
const SLACK: i128 = 9;

fn random_formula(rng: &mut Rng, vars: &[Var], depth: u8) -> (Formula, Meaning) {
    let part = |rng: &mut Rng| random_formula(rng, vars, depth - 1);
    match if depth == 0 { rng.u8(..3) } else { rng.u8(3..7) } {
        atom @ ..3 => {
            let terms = [(); 2].map(|()| (vars[rng.usize(..vars.len())], rng.i128(-3..=3)));
            let large = if rng.u8(..6) == 0 { 300 } else { 6 };
            let (constant, modulus) = (rng.i128(-large..=large), rng.i128(1..6));
            let sum =
                terms.iter().fold(Sum::from(constant), |sum, &(var, by)| sum + Sum::of(var) * by);
            let value = move |at: &[i128; 5]| {
                constant + terms.iter().map(|&(var, by)| at[var as usize] * by).sum::<i128>()
            };
            match atom {
                0 => (Formula::zero(sum), Box::new(move |at| value(at) == 0)),
                1 => (Formula::natural(sum), Box::new(move |at| value(at) >= 0)),
                _ => {
                    (Formula::multiple(sum, modulus), Box::new(move |at| value(at) % modulus == 0))
                }
            }
        }
        3 => {
            let (formula, holds) = part(rng);
            (!formula, Box::new(move |at| !holds(at)))
        }
        join @ (4 | 5) => match (part(rng), part(rng), join) {
            ((a, first), (b, second), 4) => (a.and(b), Box::new(move |at| first(at) && second(at))),
            ((a, first), (b, second), _) => (a.or(b), Box::new(move |at| first(at) || second(at))),
        },
        _ => {
            let bound = vars.len() as Var;
            let (body, holds) = random_formula(rng, &[vars, &[bound]].concat(), depth - 1);
            let is_near = Formula::natural(Sum::of(0) + SLACK - Sum::of(bound));
            let meaning = move |at: &mut [i128; 5]| {
                (0..=at[0] + SLACK).any(|value| {
                    at[bound as usize] = value;
                    holds(at)
                })
            };
            (is_near.and(body).for_some(&[bound]), Box::new(meaning))
        }
    }
}

#[test]
fn a_formula_has_the_automaton_of_its_meaning() {
    let (meter, mut mixed) = (&meter(), 0);
    for seed in 0..240 {
        let (rng, numeration) = (&mut Rng::with_seed(seed), NUMERATIONS[seed as usize % 6]);
        let logic = Logic::new(numeration, meter);
        logic.vars(5);
        let (formula, holds) = random_formula(rng, &[0, 1], 1 + seed as u8 / 6 % 3);
        let automaton = logic.automaton(&formula, &[1, 0]).unwrap();
        let larger = (0..100).map(|_| (rng.i128(0..12), rng.i128(0..400)));
        let pairs = Vec::from_iter((0..144).map(|index| (index / 12, index % 12)).chain(larger));
        let expected = Vec::from_iter(pairs.iter().map(|&(x, y)| holds(&mut [x, y, 0, 0, 0])));
        let found = Vec::from_iter(pairs.iter().map(|&(x, y)| automaton.accepts(&[y, x])));
        assert_eq!(found, expected, "seed {seed}");
        mixed += usize::from(expected.contains(&true) && expected.contains(&false));

        let again =
            logic.automaton(&!(!formula.clone()).and(Formula::multiple(Sum::of(1), 1)), &[1, 0]);
        assert_eq!(again.unwrap(), automaton);
        let listed = automaton.listed();
        let listed = Listed::of(&listed).unwrap();
        assert_eq!(listed.automaton(meter).unwrap().as_ref(), Some(&*automaton));
        for y in 0..5 {
            let least = automaton.least(&[y], automaton.lead(1) + 1, meter, Ord::cmp).unwrap();
            let least = least.map(|numbers| numbers[0]);
            let small = (0..12).find(|&x| holds(&mut [x, y, 0, 0, 0]));
            assert_eq!(least.filter(|&x| x < 12), small, "seed {seed}");
            assert_eq!(listed.completion(&[y as i64], meter).unwrap(), least);
        }
    }
    assert!(mixed > 100, "{mixed}");
}

#[test]
fn linear_relations_hold_for_huge_numbers_and_constants() {
    let meter = &meter();
    for seed in 0..60 {
        let (rng, numeration) = (&mut Rng::with_seed(seed), NUMERATIONS[seed as usize % 6]);
        let logic = Logic::new(numeration, meter);
        let vars = logic.vars(2);
        let (by, constant) = (rng.i128(1..4), rng.i128(0..1 << 63) >> rng.u8(..64));
        let sum = Sum::of(vars[0]) * by + constant - Sum::of(vars[1]);
        let equal = logic.automaton(&Formula::zero(sum.clone()), &vars).unwrap();
        let at_least = logic.automaton(&Formula::natural(sum), &vars).unwrap();
        for _ in 0..50 {
            let (x, off) = (rng.i128(2..1 << 63) >> rng.u8(..60) | 2, rng.i128(-2..=2));
            let pair = [x, x * by + constant + off];
            assert_eq!((equal.accepts(&pair), at_least.accepts(&pair)), (off == 0, off <= 0));
        }
    }
}

fn digits(numeration: Numeration, mut number: i128) -> Vec<i128> {
    let mut places = vec![1, if let Numeration::Base(base) = numeration { base.into() } else { 2 }];
    while places.len() < 30 {
        let back = |by: usize| places.len().checked_sub(by).map_or(1, |at| places[at]);
        places.push(match numeration {
            Numeration::Base(base) => back(1) * i128::from(base),
            Numeration::Fibonacci => back(1) + back(2),
            Numeration::Pell => 2 * back(1) + back(2),
            Numeration::Tribonacci => back(1) + back(2) + back(3),
        });
    }
    let mut digit = |place: &i128| {
        let digit = number / place;
        number %= place;
        digit
    };
    places.iter().rev().map(&mut digit).skip_while(|&digit| digit == 0).collect()
}

#[test]
fn relations_of_digits_agree_with_the_digits() {
    let meter = &meter();
    for numeration in NUMERATIONS {
        let build = |relation: Relation| relation.automaton(numeration, meter).unwrap();
        let place = build(Relation::Place { modulus: 3, residue: 1 });
        let (has_place, has_zero) = (build(Relation::HasPlace), build(Relation::HasDigit(0)));
        let (from, even) = (
            build(Relation::DigitSumFrom(3)),
            build(Relation::DigitSum { modulus: 2, residue: 0 }),
        );
        let tuples = vec![vec![0, 0], vec![7, 90], vec![7, 0], vec![1, 90], vec![33, 2]];
        let among = build(Relation::Among(tuples.clone()));
        for x in 0..130 {
            let own = digits(numeration, x);
            let sum: i128 = own.iter().sum();
            assert_eq!(place.accepts(&[x]), sum == 1 && own.len() % 3 == 2);
            assert_eq!(has_zero.accepts(&[x]), x == 0 || own.contains(&0));
            assert_eq!((from.accepts(&[x]), even.accepts(&[x])), (sum >= 3, sum % 2 == 0));
            for y in 0..100 {
                let other = digits(numeration, y);
                let is_place = other.iter().sum::<i128>() == 1 && other.len() <= own.len();
                assert_eq!(
                    has_place.accepts(&[x, y]),
                    is_place && own[own.len() - other.len()] > 0
                );
                assert_eq!(among.accepts(&[x, y]), tuples.contains(&vec![x, y]));
            }
        }
        let mut members = among.members(5, meter).unwrap().unwrap();
        members.sort();
        assert!(members.iter().map(|each| (each[0], each[1])).eq([
            (0, 0),
            (1, 90),
            (7, 0),
            (7, 90),
            (33, 2)
        ]));
        assert_eq!((among.members(4, meter).unwrap(), even.longest(meter).unwrap()), (None, None));
    }
}

#[test]
fn bits_and_roots_agree_with_arithmetic() {
    let (meter, rng) = (&meter(), &mut Rng::with_seed(1));
    let [xor, and] =
        [6, 8].map(|truths| Relation::Bits(truths).automaton(Numeration::Base(2), meter).unwrap());
    let [golden, silver] = [Numeration::Fibonacci, Numeration::Pell]
        .map(|numeration| Relation::TimesRoot.automaton(numeration, meter).unwrap());
    let only = |automaton: &Automaton, known: &[i128]| {
        automaton.completions(known, 9, 9, meter).unwrap().unwrap()
    };
    for x in (0..300).chain((0..300).map(|_| rng.i128(0..1 << 62))).collect::<Vec<_>>() {
        let y = rng.i128(0..=2 * x);
        assert_eq!(only(&xor, &[x, y]), [Numbers::from_elem(x ^ y, 1)]);
        assert_eq!(only(&and, &[x, y]), [Numbers::from_elem(x & y, 1)]);
        assert_eq!(only(&golden, &[x]), [Numbers::from_elem((x + (5 * x * x).isqrt()) / 2, 1)]);
        assert_eq!(only(&silver, &[x]), [Numbers::from_elem(x + (2 * x * x).isqrt(), 1)]);
    }
}

#[test]
fn a_table_teaches_its_automaton_and_noise_teaches_none() {
    let meter = &meter();
    for numeration in NUMERATIONS {
        let logic = Logic::new(numeration, meter);
        let vars = logic.vars(2);
        let double = Formula::zero(Sum::of(vars[0]) * 2 + 1 - Sum::of(vars[1]));
        let cells = Vec::from_iter((0..60_000).map(|x| 2 * x + 1));
        let sample =
            Sample { cells: &cells, sides: &[60_000], is_bounded: &[false], is_graph: true };
        let learnt = learn(&sample, numeration, meter).unwrap();
        assert_eq!(
            learnt.as_ref(),
            Some(&*logic.automaton(&double, &vars).unwrap()),
            "{numeration:?}"
        );
        let rng = &mut Rng::with_seed(2);
        let noise = Vec::from_iter((0..60_000).map(|_| rng.u64(..2)));
        assert_eq!(
            learn(&Sample { cells: &noise, is_graph: false, ..sample }, numeration, meter),
            Ok(None)
        );
    }
}

#[test]
fn work_that_is_too_large_is_refused() {
    let meter = &meter();
    let logic = Logic::new(Numeration::Base(2), meter);
    let many = logic.vars(16).into_iter().fold(Sum::from(-1), |sum, var| sum + Sum::of(var));
    for formula in [Formula::zero(many), Formula::multiple(Sum::of(0), 1 << 40 | 1)] {
        assert!(logic.is_satisfiable(&formula).unwrap_err().is_limit());
    }
}
