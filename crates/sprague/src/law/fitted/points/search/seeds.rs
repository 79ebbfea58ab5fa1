//! The terms that a search starts from: the fields, folds of a tuple, and parts of the rule itself.

use super::super::atoms;
use super::super::region::{self, Region};
use super::super::term::{ITEM, NEXT, Op, PLACE, Part, Source, Summary, Term, Unary};
use super::bank::SIGNED;
use crate::error::Result;
use crate::measure::Measure;
use crate::rule::{self, Expr, Function, Rule};
use crate::syntax::{Binary, Comparison};

pub(super) struct Seed {
    pub term: Term,
    pub cost: u32,
    pub least: i32,
}

pub(super) struct Seeds {
    pub list: Vec<Seed>,
    /// The divisors that the rule's own numbers suggest.
    pub constants: Vec<i64>,
}

impl Seeds {
    pub fn new(rule: &Rule) -> Self {
        let mut constants = super::super::features::moduli(rule);
        constants.drain(..constants.len().saturating_sub(6));
        Self { list: Vec::new(), constants }
    }

    pub fn add(&mut self, term: Term, cost: u32, least: i32) {
        self.list.push(Seed { term, cost, least });
    }

    pub fn of(region: &Region) -> Result<Self> {
        let rule = region.subject.rule;
        let mut terms = match rule.arity() {
            Some(arity) => of_fields(region, arity)?,
            None => [of_tail(rule), of_items(region)].concat(),
        };
        if !rule.has_one_field() {
            let features = region.features();
            let cost = |term: &Term| 2 + atoms::cost(term) as u32 / 6;
            terms.extend(
                features.numbers.into_iter().chain(features.bounds).map(|it| (cost(&it), it)),
            );
        }
        let tail = rule.tail().len();
        terms.iter_mut().for_each(|(_, term)| term.spare(tail));
        // The least states show how low a seed can be. The empty tuple is left to an exception.
        let states = region.core.iter().chain(region.points.iter().take(200));
        let states = Vec::from_iter(states.filter(|point| point.state.len() > tail));
        let mut seeds = Self::new(rule);
        for (cost, term) in terms {
            region.subject.meter.spend(term.work(3) * states.len() as u64)?;
            let least = states.iter().map(|point| term.at(&point.state)).min().flatten();
            if let Some(least) = least {
                seeds.add(term, cost, least.clamp(SIGNED.into(), 2) as i32);
            }
        }
        Ok(seeds)
    }
}

fn of_fields(region: &Region, arity: usize) -> Result<Vec<(u32, Term)>> {
    let fields = Vec::from_iter((0..arity).map(Term::Field));
    let mut terms = Vec::from_iter(fields.iter().map(|field| (1, field.clone())));
    let points = region.core.iter().chain(&region.points).copied();
    let states = || points.clone().map(|point| &point.state[..]);
    let kept = if arity > 1 { region::parameters(region.subject, points.clone())? } else { vec![] };
    let (mut heaps, mut parameters) = (Vec::new(), Vec::new());
    for (index, field) in fields.iter().enumerate() {
        // A field that no move changes is a divisor as often as a constant is.
        if kept.contains(&index) {
            terms.push((1, field.with(Op::Add, 1)));
            // Its first values are the likeliest cases.
            terms[..=index].rotate_right(1);
            parameters.push(field.clone());
            continue;
        }
        if let Some(least @ 1..) = states().map(|state| state[index]).min() {
            terms.push((1, field.with(Op::Sub, least)));
        }
        heaps.push(field.clone());
    }
    let all = |op| heaps[1..].iter().fold(heaps[0].clone(), |all, x| all.with(op, x));
    match &heaps[..] {
        [] | [_] => {}
        [a, b] => {
            let gap = a.with(Op::Distance, b);
            terms.extend([all(Op::Min), all(Op::Max), all(Op::Add), gap.clone()].map(|it| (2, it)));
            if region.subject.rule.may_split() {
                terms.push((3, a.with(Op::NimProduct, b)));
            }
            if region.subject.measure == Measure::Outcome {
                let own = parameters.iter().flat_map(|k| [k.clone(), k.with(Op::Add, 1)]);
                for step in (1..=6).map(Term::Int).chain(own) {
                    terms.extend([(3, gap.with(Op::Mod, &step)), (4, beatty(&gap, &step))]);
                }
            }
        }
        _ => {
            let (sum, least, most) = (all(Op::Add), all(Op::Min), all(Op::Max));
            terms.extend([sum.with(Op::Sub, &most), most.with(Op::Sub, &least)].map(|it| (3, it)));
            terms.push((3, sum.with(Op::Sub, &most).with(Op::Sub, &least)));
            terms.extend([sum, least, most, all(Op::Xor)].map(|it| (2, it)));
        }
    }
    for part in region.subject.rule.expressions() {
        part.walk(&mut |part| {
            terms.extend(
                of_rule(part, region.subject.rule)
                    .filter(|_| (3..=15).contains(&part.node_count()))
                    .map(|it| (3, it)),
            );
        });
    }
    terms.truncate(200);
    Ok(terms)
}

/// The lesser number of the pair that is `gap` apart, where the pairs hold every positive number once
/// and their gaps rise by `step`. For the i-th that is ⌊iα⌋, with 1/α + 1/(α + step) = 1.
fn beatty(gap: &Term, step: &Term) -> Term {
    let twice = Term::Int(2).with(Op::Mul, gap.with(Op::Div, step));
    let root = gap.with(Op::Mul, gap).with(Op::Add, twice.with(Op::Mul, &twice)).under(Unary::Root);
    root.with(Op::Add, twice).with(Op::Sub, gap).with(Op::Div, 2)
}

/// A part of the rule that is arithmetic on the fields alone, or on a tuple's tail and plain folds.
fn of_rule(part: &Expr, rule: &Rule) -> Option<Term> {
    let op = match part.op {
        _ if let Some(term) = of_flat_tuple(part, rule) => return Some(term),
        rule::Op::Int(number @ 0..=64) => return Some(Term::Int(number)),
        rule::Op::Var(slot) => return (slot < rule.arity()?).then_some(Term::Field(slot)),
        rule::Op::Binary(Binary::Add) => Op::Add,
        rule::Op::Binary(Binary::Subtract) | rule::Op::Compare(_) => Op::Sub,
        rule::Op::Binary(Binary::Multiply) => Op::Mul,
        rule::Op::Binary(Binary::Divide) => Op::Div,
        rule::Op::Binary(Binary::Remainder) => Op::Mod,
        rule::Op::Call(Function::Min) => Op::Min,
        rule::Op::Call(Function::Max) => Op::Max,
        _ => return None,
    };
    let [a, b] = &part.args[..] else { return None };
    Some(of_rule(a, rule)?.with(op, of_rule(b, rule)?))
}

fn of_flat_tuple(part: &Expr, rule: &Rule) -> Option<Term> {
    let (tail, flat) = (rule.tail().len(), Expr::var(0, Some(1), part.span));
    let summary = match (&part.op, &part.args[..]) {
        _ if tail == 0 => return None,
        (rule::Op::Index, [whole, place]) if whole.is_var(0) => {
            let place = usize::try_from(place.as_int()? + tail as i64).ok()?;
            return (place < tail).then_some(Term::Tail(place, tail));
        }
        (_, [items, ..]) if *items != rule::over_flat(&flat, tail) => return None,
        (rule::Op::Index, [_, place]) if place.as_int() == Some(0) => Summary::First,
        (rule::Op::Index, [_, place]) if place.as_int() == Some(-1) => Summary::Last,
        (rule::Op::Call(Function::Sum), [_]) => Summary::Join(Op::Add),
        (rule::Op::Call(Function::Min), [_]) => Summary::Join(Op::Min),
        (rule::Op::Call(Function::Max), [_]) => Summary::Join(Op::Max),
        _ => return None,
    };
    Some(Term::fold(summary, Source::Items, Part::All, &[]))
}

/// The fields that follow a tuple's items, the rule's own tests of them, and the items against them.
fn of_tail(rule: &Rule) -> Vec<(u32, Term)> {
    let (count, mut terms) = (rule.tail().len(), Vec::new());
    let mut add_test = |part: &Expr| {
        let (rule::Op::Compare(comparison), [a, b]) = (&part.op, &part.args[..]) else { return };
        let (Some(a), Some(b)) = (of_rule(a, rule), of_rule(b, rule)) else { return };
        terms.push((
            1,
            match comparison {
                Comparison::Equal | Comparison::Unequal => a.with(Op::Equal, b),
                Comparison::AtMost | Comparison::Greater => a.with(Op::AtMost, b),
                Comparison::AtLeast | Comparison::Less => b.with(Op::AtMost, a),
                Comparison::In | Comparison::NotIn => return,
            },
        ));
    };
    let clauses = rule.moves.iter().flat_map(|each| &each.clauses).filter(|_| count > 0);
    clauses.for_each(|clause| clause.walk(&mut add_test));
    terms.truncate(8);
    for field in (0..count).map(|place| Term::Tail(place, count)) {
        let fold = |op, step| Term::fold(Summary::Join(op), Source::Items, Part::All, &[step]);
        for (more, by) in [(0, field.clone()), (1, field.with(Op::Add, 1))] {
            terms.push((1, by.clone()));
            for (first, step) in [0, 1].into_iter().flat_map(|it| [(it, Op::Mod), (it, Op::Div)]) {
                let (part, steps) = (Part::Alternate(first), [(step, by.clone())]);
                terms.push((3, Term::fold(Summary::Join(Op::Xor), Source::Items, part, &steps)));
            }
            for op in [Op::Add, Op::Xor, Op::Max] {
                terms.extend(
                    [Op::Mod, Op::Div].map(|step| (2 + more, fold(op, (step, by.clone())))),
                );
            }
        }
        let tests = [(Op::Equal, field.clone()), (Op::Above, field.with(Op::Sub, 1))];
        terms
            .extend(tests.into_iter().chain([(Op::Above, field)]).map(|it| (2, fold(Op::Add, it))));
    }
    terms
}

fn of_items(region: &Region) -> Vec<(u32, Term)> {
    use Summary::{First, Join, Last, Leading, Length};
    let plain = |summary| Term::fold(summary, Source::Items, Part::All, &[]);
    let (x, y, place) = (Term::Field(ITEM), Term::Field(NEXT), Term::Field(PLACE));
    let [sum, least, most, xor] = [Op::Add, Op::Min, Op::Max, Op::Xor].map(|op| plain(Join(op)));
    let mut terms = Vec::from([plain(Length), sum, least.clone(), most.clone()].map(|it| (1, it)));
    let is_ordered = region.subject.rule.unordered.is_none();
    let ends = Vec::from_iter([First, Last].map(plain).into_iter().filter(|_| is_ordered));
    terms.extend(ends.iter().chain([&xor]).map(|it| (2, it.clone())));
    terms.extend([Op::BitOr, Op::BitAnd].map(|op| (3, plain(Join(op)))));
    let count =
        |of: &Term| Term::fold(Join(Op::Add), Source::Items, Part::All, &[(Op::Equal, of.clone())]);
    for (op, extreme) in [(Op::Min, &least), (Op::Max, &most)].into_iter().filter(|_| is_ordered) {
        let first_place =
            Term::fold(Leading, Source::Items, Part::All, &[(Op::Unequal, extreme.clone())]);
        terms.push((3, first_place));
        terms
            .extend([0, 1].map(|first| {
                (3, Term::fold(Join(op), Source::Items, Part::Alternate(first), &[]))
            }));
    }
    terms.extend([Term::Int(0), Term::Int(1), least, most].iter().map(|it| (2, count(it))));
    terms.extend(ends.iter().chain([&xor, &Term::Int(2)]).map(|it| (3, count(it))));
    terms.push((2, Term::fold(Join(Op::Min), Source::Sorted, Part::ButFirst, &[])));
    terms.push((2, Term::fold(Join(Op::Max), Source::Sorted, Part::ButLast, &[])));
    terms.push((2, Term::fold(Length, Source::Distinct, Part::All, &[])));
    let mut numbers =
        Vec::from_iter((2..=4).flat_map(|by| [Op::Mod, Op::Div].map(|op| x.with(op, by))));
    numbers.extend([Unary::Popcount, Unary::BitLength, Unary::LowBit].map(|op| x.under(op)));
    numbers.extend([
        x.with(Op::Min, 2),
        x.with(Op::Sub, 1).with(Op::Max, 0),
        x.with(Op::Add, 1).with(Op::Div, 2),
    ]);
    let mut tests =
        Vec::from_iter((0..=2).flat_map(|by| [Op::Equal, Op::Above].map(|op| x.with(op, by))));
    tests.extend([0, 1].map(|rest| x.with(Op::Mod, 2).with(Op::Equal, rest)));
    let pairs = [Op::Equal, Op::Unequal, Op::AtMost, Op::Above].map(|op| x.with(op, &y));
    let pairs = pairs.into_iter().chain([y.with(Op::Above, &x), y.with(Op::AtMost, &x)]);
    let placed = [
        x.with(Op::Above, &place),
        x.with(Op::Equal, &place),
        x.with(Op::Equal, place.with(Op::Add, 1)),
    ];
    let ordered =
        Vec::from_iter(pairs.chain(placed).chain([x.with(Op::Distance, &y).with(Op::Equal, 1)]));
    let sources = [
        (Source::Items, 0, is_ordered),
        (Source::Reversed, 0, is_ordered),
        (Source::Sorted, 1, true),
        (Source::Falling, 1, true),
        (Source::Counts, 0, false),
        (Source::Distinct, 1, false),
        (Source::SortedGaps, 1, true),
        (Source::Runs, 1, true),
    ];
    // Pairs of neighbours with the two least values: in a string of bits, or coins that touch or coincide.
    let strips = [0, 1].map(|first| (Source::Spaces(first), -1));
    for (source, least) in strips.into_iter().chain(is_ordered.then_some((Source::Items, 0))) {
        for [a, b] in [[0, 0], [0, 1], [1, 0], [1, 1]] {
            let pair = x.with(Op::Equal, least + a).with(Op::And, y.with(Op::Equal, least + b));
            terms.push((4, Term::over_items(Join(Op::Add), source, pair)));
        }
    }
    for (source, _) in strips {
        let odd_ones = |op| Term::fold(Join(op), source, Part::AlternateBack(0), &[]);
        terms.extend([Op::Xor, Op::Add].map(|op| (4, odd_ones(op))));
    }
    let is_unordered_too = |source: &Source| !matches!(source, Source::Reversed | Source::Runs);
    for (source, more, has_order) in
        sources.into_iter().filter(|it| is_ordered || is_unordered_too(&it.0))
    {
        let mut add = |cost: u32, summary, item: &Term| {
            terms.push((cost + more, Term::over_items(summary, source, item.clone())))
        };
        // A fold that the order does not change is taken from the tuple as it is.
        if !matches!(source, Source::Reversed | Source::Sorted | Source::Falling) {
            for op in [Op::Add, Op::Xor, Op::Max, Op::Min] {
                add(2, Join(op), &x);
                numbers.iter().for_each(|item| add(3, Join(op), item));
            }
            tests.iter().for_each(|test| add(3, Join(Op::Add), test));
        }
        if has_order {
            tests.iter().chain(&ordered).for_each(|test| add(3, Leading, test));
            ordered.iter().for_each(|test| add(3, Join(Op::Add), test));
            add(3, Join(Op::Add), &x.with(Op::Mul, &place));
            [Op::Min, Op::Max]
                .into_iter()
                .for_each(|op| add(4, Join(op), &x.with(Op::Sub, &place)));
            for (first, op) in
                [0, 1].into_iter().flat_map(|first| [(first, Op::Add), (first, Op::Xor)])
            {
                terms.push((3 + more, Term::fold(Join(op), source, Part::Alternate(first), &[])));
            }
        }
    }
    terms
}
