//! Simple conditions on a few numbers, each with its length in bits.

use crate::message::{Message, formula};
use crate::text::listed;

/// Every set of residues is tried up to the first modulus, and single ones up to the second.
const MODULI: (i64, i64) = (6, 12);
/// A feature is compared with so many of its least values.
const THRESHOLDS: usize = 4;

/// A number that is made from one or two of the numbers, which are given by their places.
#[derive(Clone, Copy, Debug)]
pub(super) enum Feature {
    Own(usize),
    Sum(usize, usize),
    Min(usize, usize),
    Max(usize, usize),
    Gap(usize, usize),
}

impl Feature {
    fn of(self, at: &[i64]) -> i128 {
        let get = |place: usize| i128::from(at[place]);
        match self {
            Self::Own(a) => get(a),
            Self::Sum(a, b) => get(a) + get(b),
            Self::Min(a, b) => get(a).min(get(b)),
            Self::Max(a, b) => get(a).max(get(b)),
            Self::Gap(a, b) => (get(a) - get(b)).abs(),
        }
    }

    fn text(self, names: &[String]) -> String {
        match self {
            Self::Own(a) => names[a].clone(),
            Self::Sum(a, b) => format!("({} + {})", names[a], names[b]),
            Self::Min(a, b) => format!("min({}, {})", names[a], names[b]),
            Self::Max(a, b) => format!("max({}, {})", names[a], names[b]),
            Self::Gap(a, b) => format!("abs({} - {})", names[a], names[b]),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Test {
    Always,
    /// The modulus, and a bit for each residue that passes.
    Residues(Feature, i64, u32),
    Equals(Feature, i128),
    AtMost(Feature, i128),
    PowerOfTwo(usize),
    Below(usize, usize),
    /// The first number is a multiple of the second plus a constant.
    Multiple(usize, usize, i64),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Atom {
    test: Test,
    is_negated: bool,
    pub bits: usize,
    /// Whether the sample has enough values of its feature to show it at work.
    pub is_seen: bool,
}

impl Atom {
    pub fn holds(&self, at: &[i64]) -> bool {
        self.is_negated
            != match self.test {
                Test::Always => true,
                Test::Residues(feature, modulus, set) => {
                    set >> (feature.of(at) % i128::from(modulus)) & 1 == 1
                }
                Test::Equals(feature, value) => feature.of(at) == value,
                Test::AtMost(feature, value) => feature.of(at) <= value,
                Test::PowerOfTwo(a) => at[a] & (at[a] - 1) == 0,
                Test::Below(a, b) => at[a] < at[b],
                Test::Multiple(a, b, more) => {
                    i128::from(at[a]) % (i128::from(at[b]) + i128::from(more)).max(1) == 0
                }
            }
    }

    pub fn is_constant(&self) -> bool {
        matches!(self.test, Test::Always)
    }

    /// It reads the same in the rule language and in a sketch.
    pub fn text(&self, names: &[String]) -> String {
        self.wording(names).english()
    }

    fn wording(&self, names: &[String]) -> Message {
        let pick = |plain, negated| if self.is_negated { negated } else { plain };
        let equals = pick("==", "!=");
        match self.test {
            Test::Always => format!("0 {equals} 0"),
            Test::Residues(feature, modulus, set) => {
                let left = format!("{} % {modulus}", feature.text(names));
                let residues = (0..modulus).filter(|residue| set >> residue & 1 == 1);
                match &Vec::from_iter(residues.map(|it| format!("{left} {equals} {it}")))[..] {
                    [one] => one.clone(),
                    all => {
                        return Message::from("(")
                            + joined(all.iter().map(Message::from), self.is_negated)
                            + ")";
                    }
                }
            }
            Test::Equals(Feature::Gap(a, b), 0) => format!("{} {equals} {}", names[a], names[b]),
            Test::Equals(feature, value) => format!("{} {equals} {value}", feature.text(names)),
            Test::AtMost(feature, value) => {
                format!("{} {} {value}", feature.text(names), pick("<=", ">"))
            }
            Test::PowerOfTwo(a) => format!("({0} & ({0} - 1)) {equals} 0", names[a]),
            Test::Below(a, b) => format!("{} {} {}", names[a], pick("<", ">="), names[b]),
            Test::Multiple(a, b, 0) => format!("{} % max({}, 1) {equals} 0", names[a], names[b]),
            Test::Multiple(a, b, more) => {
                format!("{} % ({} + {more}) {equals} 0", names[a], names[b])
            }
        }
        .into()
    }
}

/// The atoms for a sample of numbers that are not negative, shortest first. Without `relates`, each
/// speaks of one number.
pub(super) fn atoms(points: &[&[i64]], relates: bool) -> Vec<Atom> {
    let count = points.first().map_or(0, |point| point.len());
    let values = |feature: Feature| {
        let mut values = Vec::from_iter(points.iter().map(|point| feature.of(point)));
        values.sort_unstable();
        values.dedup();
        values
    };
    let mut atoms = Vec::new();
    let mut add = |test, bits, is_seen, negations: &[bool]| {
        atoms.extend(negations.iter().map(|&is_negated| Atom { test, is_negated, bits, is_seen }));
    };
    let both = &[false, true];
    // Most states of most games are won, so a constant needs more values than parity does.
    add(Test::Always, 3, true, both);
    let mut features = Vec::from_iter((0..count).map(|a| (Feature::Own(a), 0)));
    for a in 0..count {
        add(Test::PowerOfTwo(a), 8, values(Feature::Own(a)).len() > 16, both);
        for b in (0..count).filter(|&b| relates && b != a) {
            let is_seen = values(Feature::Min(a, b)).len() >= 4;
            add(Test::Below(a, b), 5, is_seen, both);
            (0..2).for_each(|more| add(Test::Multiple(a, b, more), 7, is_seen, both));
            if a < b {
                let kinds = [Feature::Sum, Feature::Min, Feature::Max];
                features.extend(kinds.map(|kind| (kind(a, b), 1)));
                features.push((Feature::Gap(a, b), 2));
            }
        }
    }
    for (feature, bits) in features {
        let values = values(feature);
        for modulus in 2..=MODULI.1 {
            let (all, size) = ((1u32 << modulus) - 1, modulus as usize);
            let is_seen = values.len() >= 2 * size;
            // A set that repeats within the modulus is one of a smaller modulus.
            let repeats =
                |set: u32| (1..size).any(|by| (set >> by | set << (size - by)) & all == set);
            for set in (1..all).filter(|&set| set.count_ones() == 1 || modulus <= MODULI.0) {
                let (test, ones) =
                    (Test::Residues(feature, modulus, set), set.count_ones() as usize);
                let bits = bits + size + if size == 2 { 0 } else { ones };
                if 2 * ones <= size && !repeats(set) {
                    add(test, bits, is_seen, if 2 * ones == size { &[false] } else { both });
                }
            }
        }
        for (rank, &value) in values.iter().take(THRESHOLDS).enumerate() {
            let (bits, is_seen) = (bits + 4 + 2 * rank, values.len() >= 2 * rank + 4);
            add(Test::Equals(feature, value), bits, is_seen, both);
            if rank > 0 {
                add(Test::AtMost(feature, value), bits, is_seen, both);
            }
        }
    }
    atoms.sort_by_key(|atom| atom.bits);
    atoms
}

/// One atom, or two of which both must hold or either may.
#[derive(Clone, Debug)]
pub(super) struct Condition {
    pub atoms: Vec<Atom>,
    pub needs_all: bool,
}

impl Condition {
    pub fn bits(&self) -> usize {
        self.atoms.iter().map(|atom| atom.bits).sum()
    }

    pub fn holds(&self, at: &[i64]) -> bool {
        let mut truths = self.atoms.iter().map(|atom| atom.holds(at));
        if self.needs_all { truths.all(|it| it) } else { truths.any(|it| it) }
    }

    pub fn text(&self, names: &[String]) -> String {
        self.in_words(names).english()
    }

    fn in_words(&self, names: &[String]) -> Message {
        joined(self.atoms.iter().map(|atom| atom.wording(names)), self.needs_all)
    }

    /// As a law of starts, for people.
    pub fn wording(&self, names: &[String]) -> Message {
        match &self.atoms[..] {
            [atom] if atom.is_constant() => {
                let outcome = formula::outcome(!atom.is_negated);
                formula::every_start(outcome, listed(names))
            }
            _ => formula::start_lost_when(self.in_words(names)),
        }
    }
}

fn joined(tests: impl Iterator<Item = Message>, needs_all: bool) -> Message {
    let word = if needs_all { formula::conjunction() } else { formula::disjunction() };
    Message::joined(tests, Message::from(" ") + word + " ")
}
