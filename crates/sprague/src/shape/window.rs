//! Recognises a move to any heap between two bounds, which may be any expressions of the heap.

use super::system::Reader;
use crate::error::Result;
use crate::rule::{Evaluator, Expr, Linear, Move, Op, Slot};

/// `move base ± t for t in first..last`, with conditions that keep or drop a whole end.
pub(crate) struct Window<'r> {
    /// Conditions on the heap alone that stand before the loop, and after it.
    before: &'r [Expr],
    after: Vec<&'r Expr>,
    first: &'r Expr,
    last: &'r Expr,
    /// Further bounds on t.
    limits: Vec<Sum>,
    result: Sum,
}

/// `heap · n + item · t + constant`.
struct Sum {
    heap: i128,
    item: i128,
    constant: i128,
}

impl Sum {
    /// Factors this small cannot overflow on a heap that a table holds.
    fn of(form: &Linear, slot: Slot) -> Option<Self> {
        let is_plain = |(&each, factor): (&Slot, i128)| {
            (each == 0 || each == slot) && factor.unsigned_abs() < 1 << 20
        };
        let (heap, item, constant) = (form.factor_of(0), form.factor_of(slot), form.constant);
        form.multiples().all(is_plain).then_some(Self { heap, item, constant })
    }

    fn without_item(&self, heap: i64) -> i128 {
        self.heap * i128::from(heap) + self.constant
    }
}

impl<'r> Window<'r> {
    /// One window for each move of a one-field rule, if every move is one.
    pub fn of_rule(evaluator: &mut Evaluator<'r>) -> Option<Vec<Self>> {
        let rule = evaluator.rule;
        (rule.has_one_field() && rule.is_unrestricted()).then_some(())?;
        let mut reader = Reader::new(evaluator);
        rule.moves.iter().map(|each| Self::of(each, &mut reader)).collect()
    }

    fn of(each: &'r Move, reader: &mut Reader) -> Option<Self> {
        let Some(place) = each.clauses.iter().position(Expr::is_loop) else {
            // A lone option is the window from itself to itself.
            let (only, result) = (&each.result, Sum { heap: 0, item: 1, constant: 0 });
            let (before, after, limits) = (&each.clauses[..], Vec::new(), Vec::new());
            let window = Self { before, after, first: only, last: only, limits, result };
            return only.is_number().then_some(window);
        };
        let (slot, first, last) = each.clauses[place].as_range_loop()?;
        let result = Sum::of(&reader.linear(&each.result)?, slot)?;
        (result.item.abs() == 1).then_some(())?;
        let (mut after, mut limits) = (Vec::new(), Vec::new());
        for clause in &each.clauses[place + 1..] {
            match clause.op {
                Op::For(_) => return None,
                _ if !clause.uses(slot) => after.push(clause),
                _ => {
                    let system = reader.read_conditions(std::slice::from_ref(clause))?;
                    (system.nonzero.is_empty() && system.zero.is_empty()).then_some(())?;
                    for form in &system.nonnegative {
                        limits.push(Sum::of(form, slot)?);
                    }
                }
            }
        }
        Some(Self { before: &each.clauses[..place], after, first, last, limits, result })
    }

    /// The least and the greatest option of `heap`, which the evaluator has loaded. They may be
    /// negative or out of order.
    pub fn ends(&self, heap: i64, evaluator: &mut Evaluator) -> Result<(i128, i128)> {
        const EMPTY: (i128, i128) = (0, -1);
        for condition in self.before {
            if !evaluator.holds(condition)? {
                return Ok(EMPTY);
            }
        }
        let mut first = i128::from(evaluator.int(self.first)?);
        let mut last = i128::from(evaluator.int(self.last)?);
        for limit in &self.limits {
            let rest = limit.without_item(heap);
            match limit.item {
                0 if rest < 0 => return Ok(EMPTY),
                0 => {}
                1.. => first = first.max(-rest.div_euclid(limit.item)),
                _ => last = last.min(rest.div_euclid(-limit.item)),
            }
        }
        for condition in &self.after {
            if first > last || !evaluator.holds(condition)? {
                return Ok(EMPTY);
            }
        }
        let base = self.result.without_item(heap);
        Ok(if self.result.item == 1 {
            (base + first, base + last)
        } else {
            (base - last, base - first)
        })
    }
}
