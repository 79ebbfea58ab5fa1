//! Interval arithmetic: what a part of a rule can come to while the fields stay in given ranges.

use crate::rule::{Expr, Function, Op, Rule, Value};
use crate::syntax::{Binary, Comparison, Unary};

/// The least and the greatest value. For a sequence, those of all the numbers in it.
pub(super) type Range = (i64, i64);

pub(super) const ANY: Range = (i64::MIN, i64::MAX);
const EITHER: Range = (0, 1);

/// The range of `part`, or `None` if it is not evaluated for any such state.
pub(super) fn range_of(part: &Expr, rule: &Rule, fields: &[Range]) -> Option<Range> {
    let mut slots = vec![ANY; rule.slot_names.len()];
    slots[..fields.len()].copy_from_slice(fields);
    let mut bounds = Bounds { slots, part, found: None };
    for each in &rule.moves {
        bounds.under(&each.clauses, &each.result);
    }
    if let Some(goal) = &rule.goal {
        bounds.of(goal);
    }
    bounds.found
}

struct Bounds<'r> {
    slots: Vec<Range>,
    part: &'r Expr,
    found: Option<Range>,
}

impl Bounds<'_> {
    fn under(&mut self, clauses: &[Expr], item: &Expr) -> Range {
        for clause in clauses {
            let is_dead = if let Op::For(pattern) = &clause.op {
                let items = self.of(&clause.args[0]);
                pattern.slots().into_iter().for_each(|slot| self.slots[slot] = items);
                items.0 > items.1 && clause.args[0].op == Op::Range
            } else {
                self.truth(clause) == Some(false)
            };
            if is_dead {
                return (0, 0);
            }
        }
        self.of(item)
    }

    fn truth(&mut self, condition: &Expr) -> Option<bool> {
        let range = self.of(condition);
        truth(range).filter(|_| condition.is_number())
    }

    fn of(&mut self, expr: &Expr) -> Range {
        let range = self.work_out(expr);
        if std::ptr::eq(expr, self.part) {
            self.found = Some(range);
        }
        range
    }

    fn work_out(&mut self, expr: &Expr) -> Range {
        match (&expr.op, &expr.args[..]) {
            (Op::Int(number), _) => (*number, *number),
            (Op::Const(value), _) => {
                numbers_in(value).into_iter().map(|n| (n, n)).reduce(hull).unwrap_or(ANY)
            }
            (Op::Var(slot), _) => self.slots[*slot],
            (Op::And | Op::Or, [first, second]) => {
                let (range, stops_at) = (self.of(first), expr.op == Op::Or);
                match truth(range).filter(|_| first.is_number()) {
                    Some(truth) if truth == stops_at => range,
                    Some(_) => self.of(second),
                    None if stops_at || !first.is_number() => hull(range, self.of(second)),
                    None => hull((0, 0), self.of(second)),
                }
            }
            (Op::If, [condition, yes, no]) => match self.truth(condition) {
                Some(truth) => self.of(if truth { yes } else { no }),
                None => hull(self.of(yes), self.of(no)),
            },
            (Op::Comprehension(_), [clauses @ .., item]) => self.under(clauses, item),
            (_, args) => {
                let ranges: Vec<Range> = args.iter().map(|arg| self.of(arg)).collect();
                apply(expr, &ranges)
            }
        }
    }
}

/// The numbers of a constant. A long sequence stands for any.
pub(super) fn numbers_in(value: &Value) -> Vec<i64> {
    const LONGEST: u128 = 1 << 16;
    match (value, value.as_range()) {
        (Value::Int(number), _) => vec![*number],
        (_, Some((first, last))) => vec![first, last],
        (Value::Seq(items), _) if items.len > LONGEST => vec![i64::MIN, i64::MAX],
        (Value::Seq(items), _) => items.iter().flat_map(|item| numbers_in(&item)).collect(),
    }
}

fn truth((low, high): Range) -> Option<bool> {
    if low > 0 || high < 0 { Some(true) } else { (low == high).then_some(false) }
}

fn flag(truth: Option<bool>) -> Range {
    truth.map_or(EITHER, |truth| (truth.into(), truth.into()))
}

fn hull(a: Range, b: Range) -> Range {
    (a.0.min(b.0), a.1.max(b.1))
}

fn apply(expr: &Expr, ranges: &[Range]) -> Range {
    let on_numbers = expr.args.iter().all(Expr::is_number);
    let all = || ranges.iter().copied().reduce(hull).unwrap_or((0, 0));
    match (&expr.op, ranges) {
        (Op::Range, &[first, last]) => (first.0, last.1),
        (Op::Tuple | Op::List, _) => all(),
        (Op::Index | Op::Slice(_), &[items, ..]) => items,
        (Op::Amounts, &[amounts, heap]) => (amounts.0.max(1), amounts.1.min(heap.1).max(1)),
        (Op::Unary(Unary::Not), &[a]) if on_numbers => flag(truth(a).map(|truth| !truth)),
        (Op::Unary(Unary::Negate), &[a]) => arithmetic(Binary::Subtract, (0, 0), a),
        (Op::Binary(operator), &[a, b]) if on_numbers => arithmetic(*operator, a, b),
        (Op::Compare(comparison @ (Comparison::In | Comparison::NotIn)), &[item, items]) => {
            let is_within = |number: &i64| (item.0..=item.1).contains(number);
            let is_absent = match &expr.args[1].op {
                _ if !expr.args[0].is_number() => false,
                Op::Const(value) if items != ANY && value.depth() == Some(1) => {
                    !numbers_in(value).iter().any(is_within)
                }
                _ => item.1 < items.0 || item.0 > items.1,
            };
            flag(is_absent.then_some(*comparison == Comparison::NotIn))
        }
        (Op::Compare(comparison), &[a, b]) if on_numbers => flag(compare(*comparison, a, b)),
        (Op::Compare(_) | Op::Unary(Unary::Not), _) => EITHER,
        (Op::Call(function), &[first, ..]) => match (function, ranges) {
            (Function::Min, &[a, b]) if on_numbers => (a.0.min(b.0), a.1.min(b.1)),
            (Function::Max, &[a, b]) if on_numbers => (a.0.max(b.0), a.1.max(b.1)),
            (Function::Min | Function::Max | Function::Put, _) => all(),
            (Function::Sorted | Function::Tuple | Function::Product, _) => first,
            (Function::Isqrt, _) => (first.0.max(0).isqrt(), first.1.max(0).isqrt()),
            (Function::Abs, _) if first.0 >= 0 => first,
            (Function::Abs | Function::Gcd | Function::Lcm | Function::Len, _) => (0, i64::MAX),
            (Function::Popcount, _) if first.0 >= 0 => (0, 64 - i64::from(first.1.leading_zeros())),
            (Function::IsPrime | Function::Any | Function::All, _) => EITHER,
            (Function::Digits, _) => (0, ranges.get(1).map_or(9, |base| base.1)),
            (Function::Sum | Function::Popcount, _) => ANY,
            _ => (1, ranges[ranges.len() - 1].1.max(1)),
        },
        _ => ANY,
    }
}

fn compare(comparison: Comparison, a: Range, b: Range) -> Option<bool> {
    let less =
        |a: Range, b: Range| if a.1 < b.0 { Some(true) } else { (a.0 >= b.1).then_some(false) };
    let equal =
        if a.1 < b.0 || b.1 < a.0 { Some(false) } else { (a == b && a.0 == a.1).then_some(true) };
    match comparison {
        Comparison::Less => less(a, b),
        Comparison::Greater => less(b, a),
        Comparison::AtLeast => less(a, b).map(|truth| !truth),
        Comparison::AtMost => less(b, a).map(|truth| !truth),
        Comparison::Equal => equal,
        _ => equal.map(|truth| !truth),
    }
}

/// A result that overflows is a fault and not a value, so ranges are cut at 64 bits.
fn arithmetic(operator: Binary, a: Range, b: Range) -> Range {
    let corners = |operation: &dyn Fn(i128, i128) -> i128| {
        let corner = |(a, b): (i64, i64)| {
            let value =
                operation(a.into(), b.into()).clamp(i64::MIN.into(), i64::MAX.into()) as i64;
            (value, value)
        };
        [(a.0, b.0), (a.0, b.1), (a.1, b.0), (a.1, b.1)]
            .map(corner)
            .into_iter()
            .reduce(hull)
            .unwrap_or(ANY)
    };
    let (are_points, are_natural) = (a.0 == a.1 && b.0 == b.1, a.0 >= 0 && b.0 >= 0);
    match operator {
        Binary::Add => corners(&|a, b| a + b),
        Binary::Subtract => corners(&|a, b| a - b),
        Binary::Multiply => corners(&|a, b| a * b),
        Binary::Divide if b.0 > 0 => corners(&|a, b| a.div_euclid(b)),
        Binary::Remainder
            if b.0 > 0 && b.0 == b.1 && a.0.div_euclid(b.0) == a.1.div_euclid(b.0) =>
        {
            (a.0.rem_euclid(b.0), a.1.rem_euclid(b.0))
        }
        Binary::Remainder if b.0 > 0 => (0, b.1 - 1),
        Binary::ShiftRight if b.0 >= 0 => corners(&|a, b| a >> b.min(63)),
        Binary::ShiftLeft if b.0 >= 0 => corners(&|a, b| a << b.min(63)),
        Binary::Power if are_natural && a.0 > 0 => {
            corners(&|a, b| a.saturating_pow(b.min(64) as u32))
        }
        Binary::Power if are_natural && b.0 > 0 => {
            corners(&|a, b| a.saturating_pow(b.min(64) as u32))
        }
        Binary::BitAnd if are_points => corners(&|a, b| a & b),
        Binary::BitOr if are_points => corners(&|a, b| a | b),
        Binary::BitXor if are_points => corners(&|a, b| a ^ b),
        Binary::BitAnd | Binary::BitOr | Binary::BitXor if are_natural => {
            // Above the bits that vary in either range, the operands are fixed.
            let varying = i64::MAX >> (((a.0 ^ a.1) | (b.0 ^ b.1)).leading_zeros() - 1);
            let (x, y) = (a.0 & !varying, b.0 & !varying);
            match operator {
                Binary::BitAnd => (x & y, ((x & y) | varying).min(a.1).min(b.1)),
                Binary::BitOr => (x | y, x | y | varying),
                _ => (x ^ y, (x ^ y) | varying),
            }
        }
        _ => ANY,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;
    use crate::budget::Meter;
    use crate::rule::Evaluator;

    fn expression(rng: &mut fastrand::Rng, depth: u32) -> String {
        const OPERATORS: [&str; 19] = [
            "+", "-", "*", "/", "%", "&", "|", "^", ">>", "<<", "**", "<", "<=", ">", ">=", "==",
            "!=", "and", "or",
        ];
        if depth == 0 {
            return if rng.bool() { "n".to_owned() } else { format!("({})", rng.i64(-3..20)) };
        }
        let [a, b, c] = [(); 3].map(|()| {
            let depth = rng.u32(..depth);
            expression(rng, depth)
        });
        match rng.usize(..32) {
            index @ ..19 => format!("({a} {} {b})", OPERATORS[index]),
            index @ ..23 => format!("{}({a}, {b})", ["min", "max", "gcd", "lcm"][index - 19]),
            index @ ..27 => format!("{}({a})", ["abs", "isqrt", "popcount", "-"][index - 23]),
            27 => format!("({a} if {b} else {c})"),
            28 => format!("({a} in [3, 7, 40])"),
            29 => format!("({a} not in {b}..{c})"),
            30 => format!("max(d + {a} for d in divisors(n) if d > {b})"),
            _ => format!("(not {a})"),
        }
    }

    #[test]
    fn every_value_lies_within_its_range() {
        let (mut rng, meter, mut narrow) =
            (fastrand::Rng::with_seed(4), Meter::new(&Budget::default()), 0);
        for _ in 0..3000 {
            let text = format!("move {}", expression(&mut rng, 3));
            let Ok(rule) = Rule::read("rule", &text, &[], &meter) else { continue };
            let (part, low) = (&rule.moves[0].result, rng.i64(0..60));
            let high = low + rng.i64(0..12);
            let range = range_of(part, &rule, &[(low, high)]).unwrap();
            narrow += usize::from(range.1.abs_diff(range.0) < 100);
            let mut evaluator = Evaluator::new(&rule, &meter);
            for n in low..=high {
                evaluator.load(&[n]);
                if let Ok(value) = evaluator.int(part) {
                    assert!(
                        (range.0..=range.1).contains(&value),
                        "{text} at {n}: {value}, {range:?}"
                    );
                }
            }
        }
        assert!(narrow > 1500, "only {narrow} ranges said much");
    }
}
