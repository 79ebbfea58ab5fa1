//! Comparisons of features, each as the set of the points at which it holds.

use rustc_hash::FxHashMap;

use super::region::Region;
use super::term::{Op, Part, Source, Term, is_wide};
use crate::error::Result;
use crate::law::sample::Point;

pub(super) const WORDS: usize = 6;

pub(super) type Bits = [u64; WORDS];

pub(super) fn both(a: &Bits, b: &Bits) -> Bits {
    std::array::from_fn(|word| a[word] & b[word])
}

pub(super) fn without(a: &Bits, b: &Bits) -> Bits {
    std::array::from_fn(|word| a[word] & !b[word])
}

pub(super) fn meet(a: &Bits, b: &Bits) -> bool {
    a.iter().zip(b).any(|(a, b)| a & b != 0)
}

pub(super) fn count(bits: &Bits) -> u32 {
    bits.iter().map(|word| word.count_ones()).sum()
}

pub(super) fn bits_of(tests: impl Iterator<Item = bool>) -> Bits {
    let mut bits = [0; WORDS];
    tests
        .enumerate()
        .for_each(|(index, holds)| bits[index / 64] |= u64::from(holds) << (index % 64));
    bits
}

pub(super) struct Atom {
    pub bits: Bits,
    pub term: Term,
    pub cost: usize,
}

/// The simplest comparison for each set of points. Each is followed by its opposite.
pub(super) struct Atoms {
    pub list: Vec<Atom>,
    pub index: FxHashMap<Bits, usize>,
    pub all: Bits,
}

/// How hard a term is to read.
pub(super) fn cost(term: &Term) -> usize {
    let mut cost = 0;
    term.walk(&mut |term| {
        cost += match term {
            Term::Int(number) => 2 + usize::from(*number > 2),
            Term::Fold(fold) => {
                let is_plain = (fold.source, fold.part) == (Source::Items, Part::All);
                3 * fold.steps.len() + if is_plain { 2 } else { 5 }
            }
            Term::Unary(..) => 8,
            _ => 2,
        }
    });
    cost
}

impl Atoms {
    pub fn on(region: &Region, probes: &[&Point]) -> Result<Self> {
        let (features, meter) = (region.features(), region.subject.meter);
        let all = bits_of(probes.iter().map(|_| true));
        let mut atoms = Self { list: Vec::new(), index: FxHashMap::default(), all };
        let (mut sizes, work) = (Vec::new(), probes.len() as u64);
        for (index, term) in features.numbers.iter().enumerate() {
            let Some(column) = region.column(term, probes)? else { continue };
            meter.spend((work * 3 + 1200) * (features.moduli.len() as u64 + 2))?;
            let (least, most) = (-4, features.moduli[features.moduli.len() - 1].min(8));
            let capped = column.iter().map(|&x| (i64::from(x).clamp(least, most) - least) as usize);
            atoms.add_levels(term, capped, least..most);
            let largest = column.iter().copied().max().unwrap_or(0);
            // A remainder means nothing until the sample has gone round more than once.
            for &modulus in features.moduli.iter().filter(|&&m| 3 * m <= 2 * i64::from(largest) + 2)
            {
                let rests = column.iter().map(|x| x.rem_euclid(modulus as i32) as usize);
                atoms.add_levels(&term.with(Op::Mod, modulus), rests, 0..modulus);
            }
            if index < features.sizes.len() {
                sizes.push((term, column));
            }
        }
        let mut bounds = Vec::new();
        for term in &features.bounds {
            bounds.extend(region.column(term, probes)?.map(|column| (term, column)));
        }
        for (index, (a, left)) in sizes.iter().enumerate() {
            for (b, right) in sizes[index + 1..].iter().chain(&bounds) {
                meter.spend(2 * work + 400)?;
                let pairs = || left.iter().zip(right);
                let at_most = bits_of(pairs().map(|(x, y)| x <= y));
                let equal = bits_of(pairs().map(|(x, y)| x == y));
                atoms.add(at_most, a, Op::AtMost, b);
                // A program caps the sum of a tuple, which only `≤` cannot tell.
                if !(is_wide(b) && matches!(b, Term::Fold(_))) {
                    atoms.add(equal, a, Op::Equal, b);
                }
                if !is_wide(b) {
                    atoms.add(without(&at_most, &equal), b, Op::Above, a);
                }
            }
        }
        Ok(atoms)
    }

    /// Compares a term with each of `levels`, given each point's place among them.
    fn add_levels(
        &mut self,
        term: &Term,
        places: impl Iterator<Item = usize>,
        levels: std::ops::Range<i64>,
    ) {
        let mut at_level = vec![[0; WORDS]; levels.clone().count() + 1];
        places
            .enumerate()
            .for_each(|(index, place)| at_level[place][index / 64] |= 1 << (index % 64));
        let mut above = self.all;
        for (level, bits) in levels.zip(at_level) {
            above = without(&above, &bits);
            // The lowest of negative levels stands for all below it too.
            if level > -4 {
                self.add(bits, term, Op::Equal, &Term::Int(level));
            }
            self.add(above, term, Op::Above, &Term::Int(level));
        }
    }

    fn add(&mut self, bits: Bits, a: &Term, op: Op, b: &Term) {
        if bits == self.all || bits == [0; WORDS] {
            return;
        }
        let (cost, known) = (cost(a) + cost(b), self.index.get(&bits).copied());
        if known.is_some_and(|known| self.list[known].cost <= cost) {
            return;
        }
        let term = a.with(op, b);
        let opposite = Atom { bits: without(&self.all, &bits), term: term.negated(), cost };
        let atom = Atom { bits, term, cost };
        if let Some(known) = known {
            (self.list[known], self.list[known ^ 1]) = (atom, opposite);
            return;
        }
        for atom in [atom, opposite] {
            self.index.insert(atom.bits, self.list.len());
            self.list.push(atom);
        }
    }
}
