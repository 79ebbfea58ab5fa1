//! A move as a system of linear constraints, one for each way through its constant loops.

use super::cases::cases_of;
use crate::rule::{Evaluator, Expr, Function, Kind, Linear, Move, Op, Pattern, Slot, Value};
use crate::syntax::{Binary, Comparison, Unary};

/// Stands for the one rounded quotient that an inequality may hold.
const QUOTIENT: Slot = Slot::MAX;

/// A longer constant range is never walked item by item.
const LONGEST_UNROLLED: i128 = 1 << 12;

/// A longer sequence would only use up the reader's allowance of work.
const LONGEST_WALKED: u128 = 1 << 20;

/// The option `parts`, for all whole values of the variables that meet the constraints. The parts
/// are heaps, or with several fields the fields of one heap.
#[derive(Clone, Debug, Default)]
pub(super) struct System {
    pub parts: Vec<Linear>,
    pub nonnegative: Vec<Linear>,
    pub nonzero: Vec<Linear>,
    pub zero: Vec<Linear>,
}

/// Walks the clauses of moves. Every `None` means that the move is not linear.
pub(super) struct Reader<'e, 'a> {
    evaluator: &'e mut Evaluator<'a>,
    /// The loop variables that have one known value at this point.
    fixed: Vec<Slot>,
    quotient: Option<(Linear, i128)>,
}

impl<'e, 'a> Reader<'e, 'a> {
    pub fn new(evaluator: &'e mut Evaluator<'a>) -> Self {
        Self { evaluator, fixed: Vec::new(), quotient: None }
    }

    /// What `read` makes of each of the move's systems.
    pub fn read_move<T>(&mut self, each: &Move, read: fn(System) -> Option<T>) -> Option<Vec<T>> {
        let mut found = Vec::new();
        self.follow(&each.clauses, &each.result, System::default(), read, &mut found)?;
        Some(found)
    }

    /// The system of `conditions` alone, in which every variable is free.
    pub fn read_conditions(&mut self, conditions: &[Expr]) -> Option<System> {
        let mut system = System::default();
        conditions.iter().try_for_each(|condition| self.condition(condition, &mut system))?;
        Some(system)
    }

    fn follow<T>(
        &mut self,
        clauses: &[Expr],
        result: &Expr,
        mut system: System,
        read: fn(System) -> Option<T>,
        found: &mut Vec<T>,
    ) -> Option<()> {
        self.evaluator.meter.spend(600).ok()?;
        let Some((clause, rest)) = clauses.split_first() else {
            if self.evaluator.rule.has_one_field()
                && let Some(cases) = cases_of(result, &|part| self.is_fixed(part))
            {
                return cases.iter().try_for_each(|(conditions, result)| {
                    self.follow(conditions, result, system.clone(), read, found)
                });
            }
            let kind = if self.evaluator.rule.has_one_field() { Kind::List } else { Kind::Tuple };
            system.parts = match result.items() {
                Some((found, parts)) if found == kind => {
                    parts.iter().map(|part| self.linear(part)).collect::<Option<_>>()?
                }
                _ => vec![self.linear(result)?],
            };
            found.push(read(system)?);
            return Some(());
        };
        let Op::For(pattern) = &clause.op else {
            if !self.is_fixed(clause) {
                self.condition(clause, &mut system)?;
            } else if !self.evaluator.holds(clause).ok()? {
                return Some(());
            }
            return self.follow(rest, result, system, read, found);
        };
        let mut sequence = &clause.args[0];
        if let Some((slot, first, last)) = clause.as_range_loop() {
            if last.op == Op::Call(Function::Max) && last.args.len() > 1 && !self.is_fixed(last) {
                // The range is the union of the ranges up to each argument.
                return last.args.iter().try_for_each(|last| {
                    let mut clauses = clauses.to_vec();
                    clauses[0] = first.clone().with(Op::Range, last.clone()).bound_to(slot);
                    self.follow(&clauses, result, system.clone(), read, found)
                });
            }
            let (variable, mut bounded, before) =
                (Expr::var(slot, Some(0), clause.span), system.clone(), found.len());
            let whole = self.at_least(&variable, first, 0, &mut bounded).and(self.at_least(
                last,
                &variable,
                0,
                &mut bounded,
            ));
            if whole.and_then(|()| self.follow(rest, result, bounded, read, found)).is_some() {
                return Some(());
            }
            found.truncate(before);
            let length = self.linear(last)?.as_constant()? - self.linear(first)?.as_constant()?;
            (length < LONGEST_UNROLLED).then_some(())?;
        }
        let bounding_heap = (sequence.op == Op::Amounts).then(|| &sequence.args[1]);
        if bounding_heap.is_some() {
            sequence = &sequence.args[0];
        }
        self.is_fixed(sequence).then_some(())?;
        // Other long sequences are short descriptions, but primes would be listed.
        if sequence.op == Op::Call(Function::Primes) {
            (self.evaluator.int(&sequence.args[0]).ok()? <= LONGEST_WALKED as i64).then_some(())?;
        }
        let (items, outer) = (self.evaluator.value(sequence).ok()?, self.fixed.len());
        self.fixed.extend(pattern.slots());
        let outcome =
            items.as_sequence().filter(|items| items.len <= LONGEST_WALKED).and_then(|items| {
                items.iter().try_for_each(|item| {
                    let mut system = system.clone();
                    self.bind(pattern, &item)?;
                    if let Some(heap) = bounding_heap {
                        let number = item.as_int()?;
                        if number < 1 {
                            return self.evaluator.meter.spend(10).ok();
                        }
                        self.at_least(heap, &Expr::int(number, heap.span), 0, &mut system)?;
                    }
                    self.follow(rest, result, system, read, found)
                })
            });
        self.fixed.truncate(outer);
        outcome
    }

    fn bind(&mut self, pattern: &Pattern, item: &Value) -> Option<()> {
        match pattern {
            Pattern::Slot(slot) => item.as_int().map(|number| self.evaluator.set(*slot, number)),
            Pattern::Tuple(parts) => {
                let items = item.as_sequence().filter(|items| items.len == parts.len() as u128)?;
                parts.iter().zip(items.iter()).try_for_each(|(part, item)| self.bind(part, &item))
            }
        }
    }

    fn is_fixed(&self, expr: &Expr) -> bool {
        expr.free_slots().iter().all(|slot| self.fixed.contains(slot))
    }

    fn condition(&mut self, condition: &Expr, system: &mut System) -> Option<()> {
        let (Op::Compare(comparison), [a, b]) = (&condition.op, &condition.args[..]) else {
            return None;
        };
        match comparison {
            Comparison::AtLeast => self.at_least(a, b, 0, system)?,
            Comparison::Greater => self.at_least(a, b, 1, system)?,
            Comparison::AtMost => self.at_least(b, a, 0, system)?,
            Comparison::Less => self.at_least(b, a, 1, system)?,
            Comparison::Equal => system.zero.push(self.linear(a)?.plus(-1, &self.linear(b)?)?),
            Comparison::Unequal => system.nonzero.push(self.linear(a)?.plus(-1, &self.linear(b)?)?),
            Comparison::NotIn if self.is_fixed(b) => {
                let (item, excluded) = (self.linear(a)?, self.evaluator.value(b).ok()?);
                for number in excluded.as_sequence()?.iter() {
                    self.evaluator.meter.spend(200).ok()?;
                    system
                        .nonzero
                        .push(item.clone().plus(-1, &Linear::constant(number.as_int()?))?);
                }
            }
            Comparison::In | Comparison::NotIn => return None,
        }
        Some(())
    }

    /// Adds `large ≥ small + margin`.
    fn at_least(
        &mut self,
        large: &Expr,
        small: &Expr,
        margin: i128,
        system: &mut System,
    ) -> Option<()> {
        use Function::{Max, Min};
        if large.op == Op::Call(Min) && large.args.len() > 1 {
            return large
                .args
                .iter()
                .try_for_each(|large| self.at_least(large, small, margin, system));
        }
        if small.op == Op::Call(Max) && small.args.len() > 1 {
            return small
                .args
                .iter()
                .try_for_each(|small| self.at_least(large, small, margin, system));
        }
        self.quotient = None;
        let mut slack = self.rounded(large)?.plus(-1, &self.rounded(small)?)?;
        slack.constant -= margin;
        // ⌊x/k⌋ + y ≥ 0 means x + ky ≥ 0, and y − ⌊x/k⌋ ≥ 0 means ky + k − 1 − x ≥ 0.
        system.nonnegative.push(match (slack.remove(&QUOTIENT), self.quotient.take()) {
            (0, _) => slack,
            (1, Some((dividend, divisor))) => dividend.plus(divisor, &slack)?,
            (-1, Some((dividend, divisor))) => {
                Linear::constant(divisor - 1).plus(divisor, &slack)?.plus(-1, &dividend)?
            }
            _ => return None,
        });
        Some(())
    }

    pub fn linear(&mut self, expr: &Expr) -> Option<Linear> {
        self.rounded(expr).filter(|form| form.factor_of(QUOTIENT) == 0)
    }

    /// A linear form that may hold one [`QUOTIENT`].
    fn rounded(&mut self, expr: &Expr) -> Option<Linear> {
        match (&expr.op, &expr.args[..]) {
            _ if self.is_fixed(expr) => self.evaluator.int(expr).ok().map(Linear::constant),
            _ if !expr.is_number() => None,
            (Op::Var(slot), _) => Some(Linear::from(*slot)),
            (Op::Unary(Unary::Negate), [a]) => self.rounded(a)?.scaled(-1),
            (Op::Binary(operator), [a, b]) => {
                let (a, b) = (self.rounded(a)?, self.rounded(b)?);
                let divisor = match (operator, a.as_constant(), b.as_constant()) {
                    (Binary::Add, ..) => return a.plus(1, &b),
                    (Binary::Subtract, ..) => return a.plus(-1, &b),
                    (Binary::Multiply, Some(factor), _) => return b.scaled(factor),
                    (Binary::Multiply, _, Some(factor)) => return a.scaled(factor),
                    (Binary::Divide, _, Some(divisor @ 1..)) => divisor,
                    (Binary::ShiftRight, _, Some(shift @ 0..63)) => 1 << shift,
                    _ => return None,
                };
                self.quotient.replace((a, divisor)).is_none().then(|| Linear::from(QUOTIENT))
            }
            _ => None,
        }
    }
}
