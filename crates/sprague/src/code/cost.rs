//! The time that a C++ program takes for one state, from what the rule does there.
//!
//! Times are in nanoseconds, on a machine of a few gigahertz. They are counted, and never measured.

use fastrand::Rng;

use super::moves::Loop;
use super::running::Running;
use super::skips::Stride;
use crate::error::{Result, unless_faulty};
use crate::rule::{Evaluator, Expr, Function, Intervals, Lookup, Op, Slot};
use crate::syntax::{Binary, Comparison};

/// One operator on numbers, one turn of a loop, and a condition, which may be mispredicted.
const STEP: f64 = 0.1;
const TURN: f64 = 0.25;
const TEST: f64 = 0.8;
const DIVISION: f64 = 2.5;
/// A new list, and each item of it.
const LIST: f64 = 30.0;
const ITEM: f64 = 3.0;

/// The prices of expressions.
pub(super) struct Tariff<'t> {
    /// The constants that the input gives.
    pub constants: &'t [Slot],
    /// Numbers up to this are factored by a sieve.
    pub sieved: i128,
}

impl Tariff<'_> {
    fn of(&self, expr: &Expr, known: &Intervals) -> f64 {
        let inner = || expr.args.iter().map(|arg| self.of(arg, known)).sum::<f64>();
        let factoring = |small: f64, large: f64| {
            inner() + if known.of(&expr.args[0]).high <= self.sieved { small } else { large }
        };
        match (&expr.op, &expr.args[..]) {
            (Op::Int(_) | Op::Var(_) | Op::Const(_), _) => 0.0,
            (Op::For(_) | Op::Amounts, [items, ..]) => self.walk(items, known).0,
            (Op::Index, _) => inner() + 3.0 * STEP,
            (Op::Binary(Binary::Divide | Binary::Remainder), [_, by]) => {
                inner() + if by.as_int().is_some() { 4.0 * STEP } else { DIVISION }
            }
            (Op::Compare(Comparison::In | Comparison::NotIn), [item, items])
                if items.op != Op::Range =>
            {
                let scanned = known.length(items).min(32) as f64;
                inner() + scanned * TURN + if item.is_number() { 0.0 } else { LIST }
            }
            (Op::Compare(_), [a, b]) if a.op != b.op && a.items().or(b.items()).is_some() => {
                2.0 * TEST
            }
            (Op::Call(Function::IsPrime), _) => factoring(2.0, 150.0),
            (Op::Call(Function::Divisors), _) => factoring(250.0, 2000.0),
            (Op::Call(Function::Factors | Function::Exponents), _) => factoring(60.0, 1000.0),
            (Op::Call(Function::Digits | Function::Powers | Function::Fibonacci), _) => 3.0 * LIST,
            (Op::Call(Function::Gcd | Function::Lcm), [_, _, ..]) => inner() + 15.0 * DIVISION,
            (Op::Call(_), _)
                if Running::of(expr, known, &|it| self.constants.contains(&it)).is_some() =>
            {
                4.0
            }
            (Op::Call(Function::Len), _) => inner(),
            (Op::Call(function), [items, ..]) if expr.is_number() && !items.is_number() => {
                let ((once, each), turns) = (self.walk(items, known), typical_length(items, known));
                let stops_early = matches!(function, Function::Any | Function::All);
                once + if stops_early { turns.min(2.0) * (each + TEST) } else { turns * each }
            }
            (Op::Comprehension(_), _) => {
                let (once, each) = self.walk(expr, known);
                LIST + once + typical_length(expr, known) * (ITEM + each)
            }
            _ if expr.is_number() => inner() + STEP,
            _ => inner() + LIST + typical_length(expr, known) * ITEM,
        }
    }

    /// The price of a loop over `items`: once, and for each turn.
    fn walk(&self, items: &Expr, known: &Intervals) -> (f64, f64) {
        match (&items.op, &items.args[..]) {
            (Op::Range | Op::Call(Function::Squares | Function::Primes), _) => (2.0 * TEST, TURN),
            (Op::Amounts | Op::Slice([.., false]) | Op::Call(Function::Tuple), [inner, ..]) => {
                self.walk(inner, known)
            }
            (Op::Comprehension(_), [clauses @ .., _]) => {
                let inside = known.under(clauses).0;
                (
                    2.0 * TEST,
                    TURN + items.args.iter().map(|part| self.of(part, &inside)).sum::<f64>()
                        - 2.0 * TEST,
                )
            }
            _ => (self.of(items, known) + 2.0 * TEST, TURN),
        }
    }

    /// The price of a field of an option. A tuple that is packed is never made.
    fn of_field(&self, field: &Expr, known: &Intervals) -> f64 {
        match (&field.op, &field.args[..]) {
            _ if field.is_number() => self.of(field, known),
            (Op::Var(_), _) => 0.0,
            (Op::Call(Function::Put), parts) => {
                1.0 + parts.iter().map(|it| self.of_field(it, known)).sum::<f64>()
            }
            _ => {
                let each =
                    super::subtuples::pieces(field).into_iter().map(|it| self.walk(it, known));
                let (once, each) = each.fold((0.0, 0.0), |(a, b), (c, d)| (a + c, f64::max(b, d)));
                once + (1.0 + each) * known.lengths[0].min(100) as f64 / 2.0
            }
        }
    }
}

fn typical_length(items: &Expr, known: &Intervals) -> f64 {
    let bits = |number: &Expr| (known.of(number).high.max(2) as f64).log2();
    match (&items.op, &items.args[..]) {
        _ if let Some((_, all)) = items.items() => all.len() as f64,
        (Op::Call(Function::Digits), [number]) => bits(number) / 10f64.log2(),
        (Op::Call(Function::Digits), [number, base])
        | (Op::Call(Function::Powers), [base, number]) => bits(number) / bits(base),
        (Op::Call(Function::Divisors | Function::Fibonacci), [number]) => bits(number),
        (Op::Call(Function::Factors | Function::Exponents), _) => 3.0,
        (Op::Binary(Binary::Add), parts) => {
            parts.iter().map(|part| typical_length(part, known)).sum()
        }
        (Op::Comprehension(_), [head, rest @ ..])
            if head.is_loop() && !rest.iter().any(Expr::is_loop) =>
        {
            typical_length(&head.args[0], known)
        }
        _ => known.length(items).min(100_000) as f64 / 2.0,
    }
}

/// A move as the interpreter walks it, with what its parts cost in the program.
struct Priced {
    walked: Loop,
    /// For each clause its price, and for a loop that skips turns its step and their remainder.
    clauses: Vec<(f64, Option<[Expr; 2]>)>,
    result: f64,
}

pub(super) struct Prices {
    moves: Vec<Priced>,
    per_state: f64,
    per_look: f64,
}

/// The work at one state, if no option ends it early.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub time: f64,
    pub options: f64,
}

impl Prices {
    /// The program has the moves `written`, which do the same as those that are `walked`, clause by
    /// clause. It pays `per_look` for the value of a heap.
    pub fn new(
        tariff: &Tariff,
        [walked, written]: [&[Loop]; 2],
        known: &Intervals,
        [per_state, per_look]: [f64; 2],
    ) -> Self {
        let priced = |(walked, written): (&Loop, &Loop)| {
            let (mut inside, mut clauses) = (known.clone(), Vec::new());
            for (at, clause) in written.clauses.iter().enumerate() {
                let is_test = !clause.is_loop() && clause.as_int().is_none();
                let stride =
                    Stride::of(&walked.clauses[at..], &inside).map(|it| [it.step, it.residue]);
                clauses
                    .push((tariff.of(clause, &inside) + if is_test { TEST } else { 0.0 }, stride));
                inside.learn(clause);
            }
            let result = match &written.heaps {
                Some(heaps) => {
                    let fields =
                        heaps.iter().flatten().map(|field| tariff.of_field(field, &inside));
                    fields.sum::<f64>() + per_look * heaps.len() as f64
                }
                None => tariff.of(&written.result, &inside) + per_look,
            };
            Priced { walked: walked.clone(), clauses, result }
        };
        Self { moves: walked.iter().zip(written).map(priced).collect(), per_state, per_look }
    }

    /// The time for a state at which this `share` of the options is looked at.
    pub fn time(&self, tally: Tally, share: f64) -> f64 {
        self.per_state + tally.time * share
    }

    pub fn per_look(&self) -> f64 {
        self.per_look
    }

    /// Follows one random turn of each loop, which stands for all of them. `None` after a fault.
    pub fn tally(
        &self,
        evaluator: &mut Evaluator,
        state: &[i64],
        rng: &mut Rng,
    ) -> Result<Option<Tally>> {
        const WALKS: u32 = 4;
        let mut tally = Tally::default();
        evaluator.load(state);
        for each in (0..WALKS).flat_map(|_| &self.moves) {
            if unless_faulty(each.walk(evaluator, rng, 1.0 / f64::from(WALKS), &mut tally))?
                .is_none()
            {
                return Ok(None);
            }
        }
        Ok(Some(tally))
    }
}

impl Priced {
    fn walk(
        &self,
        evaluator: &mut Evaluator,
        rng: &mut Rng,
        mut weight: f64,
        tally: &mut Tally,
    ) -> Result<()> {
        let all = &self.walked.clauses;
        for (at, (clause, (price, stride))) in all.iter().zip(&self.clauses).enumerate() {
            evaluator.meter.spend(100)?;
            tally.time += weight * price;
            let turns = match clause.is_loop() {
                true => pick(evaluator, &all[at..], stride.as_ref(), rng)?,
                false => f64::from(u8::from(evaluator.holds(clause)?)),
            };
            weight *= turns;
            if turns == 0.0 {
                return Ok(());
            }
            tally.time += if clause.is_loop() { weight * TURN } else { 0.0 };
        }
        for field in &self.walked.unsure {
            tally.time += weight * STEP;
            if evaluator.int(field)? < 0 {
                return Ok(());
            }
        }
        tally.time += weight * self.result;
        tally.options += weight;
        Ok(())
    }
}

/// Binds the loop that `clauses` start with to one of the turns that a program takes. Gives their number.
fn pick(
    evaluator: &mut Evaluator,
    clauses: &[Expr],
    stride: Option<&[Expr; 2]>,
    rng: &mut Rng,
) -> Result<f64> {
    let (clause, Op::For(pattern)) = (&clauses[0], &clauses[0].op) else { return Ok(1.0) };
    if let Some((slot, first, last)) = clause.as_range_loop() {
        let mut number = |expr: &Expr| evaluator.int(expr).map(i128::from);
        let (mut first, last, mut step) = (number(first)?, number(last)?, 1);
        if let Some([by, residue]) = stride {
            step = number(by)?;
            first += (number(residue)? - first).rem_euclid(step);
        }
        let turns = ((last - first).div_euclid(step) + 1).max(0);
        evaluator.set(slot, (first + step * rng.i128(0..turns.max(1))) as i64);
        return Ok(turns as f64);
    }
    let with_tests = &clauses[..1 + clauses[1..].iter().take_while(|it| !it.is_loop()).count()];
    if !Lookup::keys(with_tests).is_empty() {
        let mut turns = 0u64;
        evaluator.clauses(with_tests, &mut |_, ()| {
            turns += 1;
            Ok(true)
        })?;
        let mut left = rng.u64(1..=turns.max(1));
        evaluator.clauses(with_tests, &mut |_, ()| {
            left -= 1;
            Ok(left > 0)
        })?;
        return Ok(turns as f64);
    }
    let items = evaluator.sequence(&clause.args[0])?;
    if items.len > 0 {
        evaluator.bind(clause, pattern, items.get(rng.u128(..items.len)))?;
    }
    Ok(items.len as f64)
}
