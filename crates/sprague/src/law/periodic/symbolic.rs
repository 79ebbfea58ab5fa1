//! Evaluates a rule's expressions for all large heaps of one residue at once.
//!
//! The heap is n = M·q + r, and every number is a·q + b. A comparison of two such numbers has one
//! answer from some q on, which is recorded. Whatever does not depend on q goes to the ordinary
//! interpreter, and whatever leaves this form is refused.

use std::cmp::Ordering;

use crate::error::Error;
use crate::numbers::{floor_div, floor_rem, gcd};
use crate::rule::{Evaluator, Expr, Function, Kind, Op, Pattern, Value};
use crate::syntax::{Binary, Comparison, Unary};

/// A number that would overflow for a heap below this is refused.
const LARGE_HEAP: i64 = 1 << 60;
const MOST_ITEMS: u128 = 1 << 16;
const STEP: u64 = 40;

/// `slope`·q + `offset`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Linear {
    pub slope: i64,
    pub offset: i64,
}

#[derive(Clone, Debug)]
pub(super) enum Term {
    Fixed(Value),
    /// Its slope is not 0.
    Growing(Linear),
    /// Some item is not fixed.
    Items(Kind, Vec<Term>),
}

/// Why an expression has no term.
pub(super) enum Obstacle {
    Undecided,
    /// It would have one if M were so many times larger.
    Finer(u64),
    Failed(Error),
}

impl From<Error> for Obstacle {
    fn from(error: Error) -> Self {
        if error.is_input() { Self::Undecided } else { Self::Failed(error) }
    }
}

pub(super) type Decided<T> = Result<T, Obstacle>;

pub(super) fn decided<T>(answer: Option<T>) -> Decided<T> {
    answer.ok_or(Obstacle::Undecided)
}

impl Term {
    pub fn int(number: i64) -> Self {
        Self::Fixed(Value::Int(number))
    }

    fn sequence(kind: Kind, items: Vec<Self>) -> Self {
        match items.iter().map(Self::fixed).collect::<Option<Vec<_>>>() {
            Some(values) => Self::Fixed(Value::sequence(kind, values.into_iter().collect())),
            None => Self::Items(kind, items),
        }
    }

    fn fixed(&self) -> Option<Value> {
        if let Self::Fixed(value) = self { Some(value.clone()) } else { None }
    }

    pub fn number(&self) -> Decided<Linear> {
        match *self {
            Self::Fixed(Value::Int(offset)) => Ok(Linear { slope: 0, offset }),
            Self::Growing(number) => Ok(number),
            _ => Err(Obstacle::Undecided),
        }
    }

    pub fn kind(&self) -> Option<Kind> {
        match self {
            Self::Fixed(Value::Seq(items)) => Some(items.kind),
            Self::Items(kind, _) => Some(*kind),
            _ => None,
        }
    }

    pub fn items(self) -> Decided<Vec<Self>> {
        match self {
            Self::Fixed(Value::Seq(items)) if items.len <= MOST_ITEMS => {
                Ok(items.iter().map(Self::Fixed).collect())
            }
            Self::Items(_, items) => Ok(items),
            _ => Err(Obstacle::Undecided),
        }
    }
}

pub(super) struct Symbolic<'a> {
    evaluator: Evaluator<'a>,
    slots: Vec<Term>,
    modulus: i64,
    /// Every answer so far holds from this q on.
    pub least_q: i128,
}

impl<'a> Symbolic<'a> {
    pub fn new(evaluator: Evaluator<'a>, modulus: i64) -> Self {
        let slots = vec![Term::int(0); evaluator.rule.slot_names.len()];
        Self { evaluator, slots, modulus, least_q: 0 }
    }

    pub fn load(&mut self, residue: i64, memory: &[i64]) {
        self.slots[0] = Term::Growing(Linear { slope: self.modulus, offset: residue });
        self.slots[1..].iter_mut().zip(memory).for_each(|(slot, &field)| *slot = Term::int(field));
    }

    /// How `a` compares with `b` for all large q.
    pub fn order(&mut self, a: &Term, b: &Term) -> Decided<Ordering> {
        let (a, b) = (a.number()?, b.number()?);
        let slope = i128::from(a.slope) - i128::from(b.slope);
        let offset = i128::from(a.offset) - i128::from(b.offset);
        if slope == 0 {
            return Ok(offset.cmp(&0));
        }
        let crossing = (-offset * slope.signum()).div_euclid(slope.abs());
        self.least_q = self.least_q.max(crossing + 1);
        Ok(slope.cmp(&0))
    }

    pub fn holds(&mut self, condition: &Expr) -> Decided<bool> {
        let term = self.term(condition)?;
        self.is_true(&term)
    }

    fn is_true(&mut self, term: &Term) -> Decided<bool> {
        match term {
            Term::Fixed(value) => Ok(value.is_true()),
            _ => Ok(self.order(term, &Term::int(0))?.is_ne()),
        }
    }

    /// Adds `item` to `found` for every binding that passes the clauses.
    pub fn collect(&mut self, clauses: &[Expr], item: &Expr, found: &mut Vec<Term>) -> Decided<()> {
        match clauses {
            [] => found.push(self.term(item)?),
            [Expr { op: Op::For(pattern), args, .. }, rest @ ..] => {
                for each in self.term(&args[0])?.items()? {
                    self.bind(pattern, each)?;
                    self.collect(rest, item, found)?;
                }
            }
            [condition, rest @ ..] if self.holds(condition)? => self.collect(rest, item, found)?,
            _ => {}
        }
        decided((found.len() as u128 <= MOST_ITEMS).then_some(()))
    }

    fn bind(&mut self, pattern: &Pattern, term: Term) -> Decided<()> {
        self.evaluator.meter.spend(STEP)?;
        match pattern {
            Pattern::Slot(slot) => self.slots[*slot] = term,
            Pattern::Tuple(parts) => {
                let items = decided(Some(term.items()?).filter(|all| all.len() == parts.len()))?;
                parts.iter().zip(items).try_for_each(|(part, item)| self.bind(part, item))?;
            }
        }
        Ok(())
    }

    fn term(&mut self, expr: &Expr) -> Decided<Term> {
        self.evaluator.meter.spend(STEP)?;
        match (&expr.op, &expr.args[..]) {
            (Op::Int(number), _) => Ok(Term::int(*number)),
            (Op::Var(slot), _) => Ok(self.slots[*slot].clone()),
            (Op::And | Op::Or, [a, b]) => {
                let first = self.term(a)?;
                if self.is_true(&first)? == (expr.op == Op::Or) { Ok(first) } else { self.term(b) }
            }
            (Op::If, [condition, yes, no]) => {
                let branch = if self.holds(condition)? { yes } else { no };
                self.term(branch)
            }
            (Op::Comprehension(kind), [clauses @ .., item]) => {
                let mut items = Vec::new();
                self.collect(clauses, item, &mut items)?;
                Ok(Term::sequence(*kind, items))
            }
            (_, args) => {
                let args = args.iter().map(|arg| self.term(arg)).collect::<Decided<Vec<_>>>()?;
                let constant = |term: &Term| Some(Expr::constant(term.fixed()?, expr.span));
                match args.iter().map(constant).collect() {
                    Some(args) => {
                        let call = Expr::new(expr.op.clone(), args, expr.span);
                        Ok(Term::Fixed(self.evaluator.value(&call)?))
                    }
                    None => self.apply(&expr.op, args),
                }
            }
        }
    }

    /// An operator with some argument that is not fixed.
    fn apply(&mut self, op: &Op, args: Vec<Term>) -> Decided<Term> {
        let (zero, truth) = (Term::int(0), |holds: bool| Term::int(holds.into()));
        match (op, &args[..]) {
            (Op::Tuple, _) => Ok(Term::Items(Kind::Tuple, args)),
            (Op::List, _) => Ok(Term::Items(Kind::List, args)),
            (Op::Unary(Unary::Not), [a]) => Ok(truth(!self.is_true(a)?)),
            (Op::Unary(Unary::Negate), [a]) => self.arithmetic(Binary::Subtract, &zero, a),
            (Op::Binary(operator), [a, b]) => self.arithmetic(*operator, a, b),
            (Op::Compare(comparison), [a, b]) => self.compare(*comparison, a, b).map(truth),
            (Op::Range, [first, last]) => self.range(first, last),
            (Op::Amounts, [amounts, heap]) => {
                let is_lone = amounts.kind().is_none();
                let all = if is_lone { vec![amounts.clone()] } else { amounts.clone().items()? };
                let mut kept = Vec::new();
                for amount in all {
                    self.evaluator.meter.spend(STEP)?;
                    if self.order(&amount, &zero)?.is_gt() && self.order(&amount, heap)?.is_le() {
                        kept.push(amount);
                    }
                }
                Ok(Term::sequence(Kind::Made, kept))
            }
            (Op::Call(Function::Abs), [a]) => match self.order(a, &zero)? {
                Ordering::Less => self.arithmetic(Binary::Subtract, &zero, a),
                _ => Ok(a.clone()),
            },
            (Op::Call(function @ (Function::Min | Function::Max)), [first, others @ ..])
                if !others.is_empty() =>
            {
                let mut best = first;
                for other in others {
                    if self.order(other, best)?.is_lt() == (*function == Function::Min) {
                        best = other;
                    }
                }
                Ok(best.clone())
            }
            (Op::Call(Function::Gcd), [a, Term::Fixed(Value::Int(b @ 1..))])
            | (Op::Call(Function::Gcd), [Term::Fixed(Value::Int(b @ 1..)), a]) => {
                let offset = divisible(a.number()?, *b)?.offset;
                Ok(Term::int(gcd(offset.rem_euclid(*b) as u64, *b as u64) as i64))
            }
            _ => Err(Obstacle::Undecided),
        }
    }

    fn range(&mut self, first: &Term, last: &Term) -> Decided<Term> {
        if self.order(first, last)?.is_gt() {
            return Ok(Term::sequence(Kind::Made, Vec::new()));
        }
        let (first, last) = (first.number()?, last.number()?);
        let count = u128::from(last.offset.abs_diff(first.offset));
        decided((first.slope == last.slope && count < MOST_ITEMS).then_some(()))?;
        self.evaluator.meter.spend(STEP * count as u64)?;
        let items = (first.offset..=last.offset).map(|offset| Linear { offset, ..first });
        Ok(Term::Items(Kind::Made, items.map(Term::Growing).collect()))
    }

    fn compare(&mut self, comparison: Comparison, a: &Term, b: &Term) -> Decided<bool> {
        Ok(match comparison {
            Comparison::In => {
                let mut is_among = false;
                for item in b.clone().items()? {
                    self.evaluator.meter.spend(STEP)?;
                    is_among = is_among || self.order(a, &item)?.is_eq();
                }
                is_among
            }
            Comparison::Less => self.order(a, b)?.is_lt(),
            Comparison::AtMost => self.order(a, b)?.is_le(),
            Comparison::Equal => self.order(a, b)?.is_eq(),
            _ => !self.compare(comparison.negated(), a, b)?,
        })
    }

    fn arithmetic(&self, operator: Binary, a: &Term, b: &Term) -> Decided<Term> {
        let (mut a, mut b) = (a.number()?, b.number()?);
        let commutes = [Binary::Multiply, Binary::BitAnd, Binary::BitOr, Binary::BitXor];
        if a.slope == 0 && commutes.contains(&operator) {
            std::mem::swap(&mut a, &mut b);
        }
        let c = b.offset;
        let power_of_two = |bits: i64| decided((0..62).contains(&bits).then(|| 1i64 << bits));
        let times = |c: i64| (a.slope.checked_mul(c), a.offset.checked_mul(c));
        let over =
            |c: i64| divisible(a, c).map(|a| (floor_div(a.slope, c), floor_div(a.offset, c)));
        let (slope, offset) = match operator {
            Binary::Add => (a.slope.checked_add(b.slope), a.offset.checked_add(c)),
            Binary::Subtract => (a.slope.checked_sub(b.slope), a.offset.checked_sub(c)),
            _ if b.slope != 0 => return Err(Obstacle::Undecided),
            Binary::Multiply => times(c),
            Binary::ShiftLeft => times(power_of_two(c)?),
            Binary::Divide => over(c)?,
            Binary::ShiftRight => over(power_of_two(c)?)?,
            Binary::Remainder => (Some(0), floor_rem(divisible(a, c)?.offset, c)),
            Binary::BitAnd | Binary::BitOr | Binary::BitXor => {
                // The bits of c then meet those of the offset alone.
                divisible(a, power_of_two((64 - c.leading_zeros()).into())?)?;
                match operator {
                    Binary::BitAnd => (Some(0), Some(a.offset & c)),
                    Binary::BitOr => (Some(a.slope), Some(a.offset | c)),
                    _ => (Some(a.slope), Some(a.offset ^ c)),
                }
            }
            Binary::Power => return Err(Obstacle::Undecided),
        };
        let (slope, offset) = decided(slope.zip(offset))?;
        decided(
            slope.checked_mul(LARGE_HEAP / self.modulus).and_then(|far| far.checked_add(offset)),
        )?;
        Ok(if slope == 0 { Term::int(offset) } else { Term::Growing(Linear { slope, offset }) })
    }
}

/// The number, if `divisor` divides its slope.
fn divisible(number: Linear, divisor: i64) -> Decided<Linear> {
    let divisor = decided(Some(divisor.unsigned_abs()).filter(|&divisor| divisor > 0))?;
    match divisor / gcd(number.slope.unsigned_abs(), divisor) {
        1 => Ok(number),
        factor => Err(Obstacle::Finer(factor)),
    }
}
