//! Values that change only at a few heaps, where every move leads to a stretch of smaller heaps.
//!
//! The values so far are constant on each of some steps. Take a range of heaps above them, and
//! bound both ends of each stretch over that range by interval arithmetic. If each end stays within
//! one step, every heap of the range has options in the same steps, and so the same value. Ranges
//! double while that holds and halve where it does not, up to the largest heap.

use std::sync::Arc;

use crate::budget::Meter;
use crate::error::Result;
use crate::law::{Known, Law, Line, Proof};
use crate::message::{Message, formula, reason};
use crate::numbers::mex;
use crate::rule::{Expr, Interval, Intervals, Move, Rule, Terms};
use crate::term::Names;
use crate::text::listed;

/// More steps are a table, and no law.
const MOST_STEPS: usize = 100;
/// Finding one step's end takes about two ranges for each bit.
const MOST_RANGES: usize = 200 * MOST_STEPS;

#[derive(Debug)]
struct Steps {
    field: String,
    /// The first heap of each step, and its value.
    starts: Vec<i64>,
    values: Vec<u64>,
}

pub(in crate::law) fn steps_law(rule: &Rule, meter: &Meter) -> Result<Option<Known>> {
    if !(rule.has_one_field() && rule.is_unrestricted() && rule.is_short()) || rule.misere {
        return Ok(None);
    }
    let field = rule.field_names()[0].clone();
    let mut steps = Steps { field, starts: Vec::new(), values: Vec::new() };
    let work = 40 * rule.expressions().map(Expr::node_count).sum::<usize>() as u64;
    let (mut first, mut span) = (0, 0i64);
    for _ in 0..MOST_RANGES {
        meter.spend(work)?;
        let last = i64::saturating_add(first, span);
        let Some(value) = steps.value_of(rule, first, last) else {
            if span == 0 {
                break;
            }
            span /= 2;
            continue;
        };
        if steps.values.last() != Some(&value) {
            steps.starts.push(first);
            steps.values.push(value);
        }
        match last.checked_add(1) {
            _ if steps.starts.len() > MOST_STEPS => break,
            Some(next) => (first, span) = (next, span.saturating_mul(2) | 1),
            None => return Ok(Known::proved(Arc::new(steps))),
        }
    }
    Ok(None)
}

/// Bounds on the least and the greatest option of a move, which has every heap between them too.
/// `Some(None)` if it has no option, and `None` if the bounds `known` do not tell or allow a fault.
fn ends(each: &Move, mut known: Intervals) -> Option<Option<[Interval; 2]>> {
    let bounds = |expr: &Expr, known: &Intervals| {
        (expr.is_number() && known.is_safe(expr)).then(|| known.of(expr))
    };
    let mut range = None;
    for clause in &each.clauses {
        if let (Some(ends @ (slot, first, last)), None) = (clause.as_range_loop(), range) {
            let (first, last) = (bounds(first, &known)?, bounds(last, &known)?);
            if first.low > last.high {
                return Some(None);
            }
            (first.high <= last.low).then_some(())?;
            (known.slots[slot], range) = (first.hull(last), Some(ends));
        } else if let truth = bounds(clause, &known)?
            && truth.contains(0)
        {
            return truth.is_constant().then_some(None);
        }
    }
    let whole = bounds(&each.result, &known)?;
    let Some((slot, first, last)) = range else { return Some(Some([whole; 2])) };
    let (factor, rest) = Terms::of(&each.result).split(slot)?;
    let ends = match factor {
        1 => [first, last],
        -1 => [last, first],
        _ => return None,
    };
    Some(Some(ends.map(|end| known.of_terms(&rest.clone().with(end, factor)))))
}

impl Steps {
    /// The step of a heap that is not negative.
    fn place(&self, heap: i128) -> usize {
        self.starts.partition_point(|&start| i128::from(start) <= heap) - 1
    }

    /// The value of all heaps from `first` to `last`, if it is sure. The steps reach up to `first`.
    fn value_of(&self, rule: &Rule, first: i64, last: i64) -> Option<u64> {
        let (mut known, mut seen) = (Intervals::unknown(rule.slot_names.len()), Vec::new());
        known.slots[0] = Interval::new(first.into(), last.into());
        for each in &rule.moves {
            let Some([least, most]) = ends(each, known.clone())?.filter(|[_, most]| most.high >= 0)
            else {
                continue;
            };
            (most.low >= 0 && most.high < first.into()).then_some(())?;
            let step = |end: Interval| {
                let [low, high] = [end.low, end.high].map(|heap| self.place(heap.max(0)));
                (low == high).then_some(low)
            };
            seen.extend(&self.values[step(least)?..=step(most)?]);
        }
        Some(mex(seen.into_iter(), &mut Vec::new()))
    }
}

impl Law for Steps {
    fn kind(&self) -> &'static str {
        "steps"
    }

    fn proof(&self) -> Option<Proof> {
        Proof::by(reason::steps())
    }

    fn wording(&self) -> Message {
        formula::steps(&self.field, listed(&self.values), listed(&self.starts))
    }

    fn expression(&self, names: &mut Names) -> Option<String> {
        let starts = names.table("STARTS", self.starts.iter().copied())?;
        let values = names.table("VALUES", self.values.iter().map(|&value| value as i64))?;
        let (n, start) = (names.heap(), names.variable("start"));
        Some(format!("{values}[sum({start} <= {n} for {start} in {starts}) - 1]"))
    }

    fn value(&self, state: &[i64], _: &Meter) -> Result<u64> {
        Ok(self.values[self.place(state[0].into())])
    }

    fn skip(&self, line: &Line, target: u64) -> u64 {
        line.skip_to(|heap, rises| {
            let own = self.place(heap.max(0));
            let mut places = (0..self.values.len()).filter(|&place| self.values[place] == target);
            let start = |place: usize| self.starts.get(place).map(|&start| i128::from(start));
            Some(match rises {
                true => heap.max(start(places.find(|&place| place >= own)?)?),
                false => start(places.rfind(|&place| place <= own)? + 1)
                    .map_or(heap, |next| heap.min(next - 1)),
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::law::tests::assert_expression_is_value;
    use crate::naive::{Mex, Rules};
    use crate::{Budget, Game, Position};

    fn law(text: &str, meter: &Meter) -> (Rule, Option<Known>) {
        let rule = Rule::read("rule", text, &[], meter).unwrap();
        let known = steps_law(&rule, meter).unwrap();
        (rule, known)
    }

    fn random_rule(rng: &mut Rng) -> String {
        let moves = [
            "move y for y in iroot(n, 4) + #..isqrt(n) if n > #",
            "move isqrt(n) - # if n > 1",
            "move y - # for y in bit_length(n)..iroot(n, 3) + 1 if n > 9",
            "take n - isqrt(n) + #..n - bit_length(n) if n > 20",
            "move y if n > #0 and n < #00 for y in n/5..n/3",
            "move #0 - y for y in 0..min(n/2, #00) if n > 60",
            "take # if n < #0",
        ];
        let count = rng.usize(1..=3);
        let text = rng.choose_multiple(moves, count).join("; ");
        text.chars().map(|c| if c == '#' { rng.char('1'..='5') } else { c }).collect()
    }

    #[test]
    fn values_are_those_of_a_naive_search() {
        let (meter, mut found) = (&Meter::new(&Budget::default().with_time_limit(None)), 0);
        for seed in 0..40 {
            let rng = &mut Rng::with_seed(seed);
            let text = random_rule(rng);
            let (rule, Some(known)) = law(&text, meter) else { continue };
            let rules = Rules::read(&text);
            let mut mex = Mex::new(&rules);
            for n in (0..700).chain((0..10).map(|_| rng.i64(700..5000))) {
                let expected = mex.of(&vec![n]).unwrap().unwrap();
                assert_eq!(known.law.value(&[n], meter), Ok(expected), "{text} at {n}");
            }
            assert_eq!(
                assert_expression_is_value(&known, &rule, (0..99).map(|n| [n * n]), meter),
                99
            );
            found += 1;
        }
        assert!(found >= 20, "{found}");
    }

    #[test]
    fn what_bounds_cannot_tell_gets_no_law() {
        let meter = &Meter::new(&Budget::default().with_time_limit(None));
        for text in [
            "move isqrt(n) if n > 1 and n % 3 == 0",
            "move y for y in 0..isqrt(n) - 1 if y % 2",
            "move 2 * y for y in 0..iroot(n, 3) - 1",
            "move isqrt(n) + 0 / (n - 10**15) if n > 1",
            "move isqrt(n) if n > 1; move n if n == 10**15",
            "move isqrt(n) if n > 1; misere",
            "take 1",
        ] {
            assert!(law(text, meter).1.is_none(), "{text}");
        }
    }

    #[test]
    fn huge_heaps_add_up_and_have_a_move() {
        let text = "move y for y in iroot(max(n - 1, 0), 4) + 1..min(isqrt(n), n - 1) if n > 0";
        let (game, budget) = (Game::new(text).unwrap(), Budget::default().with_time_limit(None));
        let position = Position::new([777_777_777_777, 50_625]).unwrap();
        let found = game.solve(&position, &Default::default(), &budget).unwrap();
        assert_eq!(found.basis, crate::Basis::proved(reason::steps()));
        // The value 3 runs from 6724 to 50625, and every larger heap up to 10^12 has 1 or 2.
        assert_eq!(found.grundy, Some(2 ^ 3));
        assert_eq!(found.moves.unwrap()[0].to[0].fields(), [6724]);
    }
}
