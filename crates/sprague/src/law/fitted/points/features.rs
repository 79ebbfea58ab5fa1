//! The features of a state that laws are built from, simplest first.

use super::term::{Op, Part, Source, Summary, Term, Unary};
use crate::rule::{self, Rule};

#[derive(Default)]
pub(super) struct Features {
    /// Sizes, which are compared with each other. None is negative or above 2^63 − 1.
    pub sizes: Vec<Term>,
    /// What sizes are compared with besides.
    pub bounds: Vec<Term>,
    /// Everything whose value or remainder may matter, the sizes included.
    pub numbers: Vec<Term>,
    pub moduli: Vec<i64>,
}

impl Features {
    /// `source` is the way to read gaps in the tuples at hand, if they are in order.
    pub fn of(rule: &Rule, source: Option<Source>) -> Self {
        let mut features = Self { moduli: moduli(rule), ..Self::default() };
        match rule.arity() {
            Some(arity) => features.add_fields(arity),
            None => features.add_items(source),
        }
        features.numbers.splice(0..0, features.sizes.iter().cloned());
        features
    }

    fn add_fields(&mut self, arity: usize) {
        let fields: Vec<Term> = (0..arity).map(Term::Field).collect();
        self.sizes.clone_from(&fields);
        let pairs = || (0..arity).flat_map(|j| (0..j).map(move |i| (i, j)));
        if arity > 2 {
            let all = |op| fields[1..].iter().fold(fields[0].clone(), |all, x| all.with(op, x));
            self.sizes.extend([Op::Min, Op::Max, Op::Xor].map(all));
            self.numbers.extend([Op::Add, Op::Gcd].map(all));
        }
        for (a, b) in pairs().map(|(i, j)| (&fields[i], &fields[j])) {
            self.sizes.extend([Op::Min, Op::Max, Op::Distance].map(|op| a.with(op, b)));
            self.numbers.extend([Op::Add, Op::Sub, Op::Xor].map(|op| a.with(op, b)));
            self.bounds.push(a.with(Op::Add, b));
        }
        for size in if arity == 2 { &self.sizes } else { &fields } {
            self.bounds.extend([1, 2].map(|more| size.with(Op::Add, more)));
            self.bounds.extend([2, 3, 4].map(|times| Term::Int(times).with(Op::Mul, size)));
            self.bounds.push(size.under(Unary::Golden));
            self.numbers.extend([2, 3, 4].map(|by| size.with(Op::Div, by)));
            self.numbers.extend([Unary::Popcount, Unary::BitLength].map(|op| size.under(op)));
            self.numbers.push(size.under(Unary::LowBit).under(Unary::BitLength));
        }
        self.sizes.extend(fields.iter().map(|field| field.under(Unary::LowBit)));
        if arity > 3 {
            return;
        }
        for (i, j) in pairs() {
            let (a, b) = (&fields[i], &fields[j]);
            self.numbers.extend([Op::Gcd, Op::BitAnd, Op::BitOr].map(|op| a.with(op, b)));
            for (n, k) in [(a, b), (b, a)] {
                self.sizes.extend([n.with(Op::Mod, k), n.with(Op::Mod, k.with(Op::Add, 1))]);
                self.numbers.push(n.with(Op::Div, k));
                self.numbers.extend([2, 3].map(|c| n.with(Op::Add, Term::Int(c).with(Op::Mul, k))));
                self.numbers.extend([2, 3].map(|c| n.with(Op::Min, k.with(Op::Div, c))));
            }
            if arity == 3 {
                let phase = fields[3 - i - j].with(Op::Mod, a.with(Op::Add, b));
                self.numbers.extend([a, b].map(|by| phase.with(Op::Div, by)));
                self.sizes.push(phase);
                continue;
            }
            for by in [2, 3, 4] {
                let (x, y) = (a.with(Op::Div, by), b.with(Op::Div, by));
                self.numbers.extend([Op::Add, Op::Sub, Op::Xor].map(|op| x.with(op, &y)));
            }
            self.sizes.extend([a, b].map(|x| x.with(Op::Div, 2)));
        }
    }

    fn add_items(&mut self, gaps: Option<Source>) {
        use Summary::Join;
        let whole = |summary, steps: &[_]| Term::fold(summary, Source::Items, Part::All, steps);
        let plain = |summary| whole(summary, &[]);
        let [least, most] = [Op::Min, Op::Max].map(|op| plain(Join(op)));
        let length = plain(Summary::Length);
        self.sizes = vec![least.clone(), most.clone(), length.clone()];
        self.sizes.extend([Summary::First, Summary::Last, Join(Op::Xor)].map(plain));
        let is = |op, number: i64| (op, Term::Int(number));
        for test in [
            is(Op::Mod, 2),
            is(Op::Equal, 1),
            is(Op::Equal, 0),
            is(Op::Above, 0),
            is(Op::Above, 1),
            (Op::Equal, least.clone()),
            (Op::Above, least.clone()),
            (Op::Equal, most.clone()),
        ] {
            self.sizes.push(whole(Join(Op::Add), &[test]));
        }
        for part in [Part::ButFirst, Part::ButLast] {
            let extreme = |op| Term::fold(Join(op), Source::Items, part, &[]);
            self.sizes.extend([Op::Min, Op::Max].map(extreme));
            self.numbers.push(extreme(Op::Xor));
            self.numbers.push(Term::fold(
                Summary::Leading,
                Source::Items,
                part,
                &[is(Op::Equal, 1)],
            ));
        }
        let sum = plain(Join(Op::Add));
        self.bounds.push(Term::fold(Join(Op::Add), Source::Sorted, Part::ButLast, &[]));
        self.bounds.push(Term::fold(Join(Op::Add), Source::Items, Part::ButFirst, &[]));
        self.numbers.extend(self.bounds.iter().cloned());
        self.numbers.extend([sum.clone(), sum.with(Op::Add, &length), plain(Join(Op::Gcd))]);
        let missing = plain(Summary::Missing);
        self.numbers.extend([missing.with(Op::Min, &most), missing]);
        self.numbers.push(whole(Summary::Leading, &[is(Op::Equal, 1)]));
        self.numbers.extend([3, 4, 5].map(|modulus| plain(Summary::Columns(modulus))));
        for by in [2, 3] {
            self.numbers.extend([Op::Add, Op::Xor].map(|op| whole(Join(op), &[is(Op::Div, by)])));
        }
        let parts = [0, 1].map(|skip| [Part::Alternate(skip), Part::AlternateBack(skip)]).concat();
        for source in [Source::Items, gaps.unwrap_or(Source::SortedGaps)] {
            for &part in parts.iter().chain([&Part::All]) {
                let fold = |op, steps: &[_]| Term::fold(Join(op), source, part, steps);
                self.numbers.extend([fold(Op::Xor, &[]), fold(Op::Add, &[])]);
                let has_all = part == Part::All || gaps.is_some() != (source == Source::Items);
                for &modulus in self.moduli.iter().take(if has_all { usize::MAX } else { 0 }) {
                    self.numbers.push(fold(Op::Xor, &[is(Op::Mod, modulus)]));
                }
            }
        }
        for &modulus in &self.moduli {
            self.numbers.push(whole(Join(Op::Max), &[is(Op::Mod, modulus)]));
        }
    }
}

/// Small numbers, and those that the rule's own small constants suggest.
pub(super) fn moduli(rule: &Rule) -> Vec<i64> {
    let mut constants = vec![1];
    for part in rule.moves.iter().flat_map(|each| each.clauses.iter().chain([&each.result])) {
        part.walk(&mut |node| {
            if let rule::Op::Int(number @ 2..=30) = node.op {
                constants.push(number);
            }
        });
    }
    constants.sort_unstable();
    constants.dedup();
    let largest = constants[constants.len() - 1];
    let suggested = constants.iter().rev().take(3).map(|constant| constant + largest);
    let mut moduli: Vec<i64> = (2..=6).chain([largest, largest + 1]).chain(suggested).collect();
    moduli.retain(|&modulus| modulus > 1);
    moduli.sort_unstable();
    moduli.dedup();
    moduli
}
