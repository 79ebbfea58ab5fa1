//! `for` and `if` clauses, and what can be done once before a loop over a range.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};

use super::super::host::{self, Register};
use super::arithmetic::Number;
use super::calls::GcdTable;
use super::code::{Body, Code, Emit, Unsupported};
use super::mirror::{is_symmetric, written_fields};
use super::tuples::Operand;
use crate::rule::{Expr, Function, Lookup, Op, Pattern, Slot};
use crate::syntax::{Binary, Comparison};

/// What a run of clauses leads to.
#[derive(Clone, Copy)]
pub enum Aim<'c> {
    Item(&'c Expr),
    /// A move's options are a set, so they may come in any order, and repeats may be left out.
    Move {
        result: &'c Expr,
        takes_guard: bool,
    },
}

impl<'c> Aim<'c> {
    fn expr(self) -> &'c Expr {
        let (Self::Item(expr) | Self::Move { result: expr, .. }) = self;
        expr
    }
}

/// What the clauses tell the code inside them.
#[derive(Clone, Copy, Default)]
pub struct Passage {
    /// A condition that was not branched on. If it is false, the option must have no effect.
    pub guard: Option<Value>,
    /// No field of the result is negative.
    pub is_legal: bool,
}

impl<'c> Code<'c> {
    pub fn clauses(
        &mut self,
        clauses: &'c [Expr],
        aim: Aim<'c>,
        body: Body<'_, 'c, Passage>,
    ) -> Emit {
        if Lookup::items_in(clauses) > 0 {
            return Err(Unsupported);
        }
        self.remaining(&clauses.iter().collect::<Vec<_>>(), aim, Passage::default(), body)
    }

    fn remaining(
        &mut self,
        clauses: &[&'c Expr],
        aim: Aim<'c>,
        passage: Passage,
        body: Body<'_, 'c, Passage>,
    ) -> Emit {
        let Some((&clause, rest)) = clauses.split_first() else { return body(self, passage) };
        if let Op::For(pattern) = &clause.op {
            let mut inside = |code: &mut Self, item| {
                code.bind(pattern, item)?;
                code.remaining(rest, aim, passage, body)
            };
            let Some((slot, first, last)) = clause.as_range_loop() else {
                return match aim {
                    Aim::Move { .. } => self.each_in_any_order(&clause.args[0], &mut inside),
                    Aim::Item(_) => self.each(&clause.args[0], &mut inside),
                };
            };
            let (first, last) = (self.number(first)?, self.number(last)?);
            if let Some(turn) = self.turn_to_target(slot, [first, last], rest, aim)? {
                let skip = self.b.create_block();
                self.jump_when(turn.value, IntCC::SignedLessThan, first.value, skip);
                self.jump_when(turn.value, IntCC::SignedGreaterThan, last.value, skip);
                let turn = Number::new(turn.value, first.low, last.high);
                inside(self, Number { below: last.below, ..turn }.into())?;
                self.enter(skip);
                return Ok(());
            }
            return match self.unrolled_range(first, last) {
                Some(items) => self.each_of(items, &mut inside),
                None => self.range_loop(
                    RangeLoop { clause, slot, first, last, rest: rest.to_vec() },
                    aim,
                    body,
                ),
            };
        }
        // `take E` tests E and then subtracts it, so a costly E is kept.
        let known = self.hoisted.len();
        if let Some((less, more, _)) = inequality(clause) {
            [less, more].into_iter().try_for_each(|side| self.keep_if_costly(side))?;
        }
        self.condition(clause, rest, aim, passage, body)?;
        self.hoisted.truncate(known);
        Ok(())
    }

    fn condition(
        &mut self,
        clause: &'c Expr,
        rest: &[&'c Expr],
        aim: Aim<'c>,
        passage: Passage,
        body: Body<'_, 'c, Passage>,
    ) -> Emit {
        if let Aim::Move { result, takes_guard: true } = aim
            && (rest.is_empty()
                || (self.unrolls && rest.iter().all(|clause| self.is_cheap(clause))))
            && is_erratic(clause)
            && (self.unrolls || !is_rare(clause))
            && self.is_safe_result(result)
        {
            let guard = Some(self.all_hold(&[&[clause], rest].concat())?);
            return body(self, Passage { guard, ..passage });
        }
        let (holds, skip) = (self.truth(clause)?, self.b.create_block());
        self.jump_unless(holds, skip);
        self.remaining(rest, aim, passage, body)?;
        self.enter(skip);
        Ok(())
    }

    /// Gives a loop's variable its first value, with the bounds of all its turns. The value is a
    /// copy, since what is known of `first` itself, such as that it is a field, holds for one turn.
    pub fn bind_first_turn(&mut self, slot: Slot, first: Number, last: Number) {
        let copy = self.b.ins().iadd_imm_s(first.value, 0);
        self.slots[slot] = Some(Number::new(copy, first.low, last.high).into());
    }

    fn bind(&mut self, pattern: &Pattern, item: Operand) -> Emit {
        match (pattern, item) {
            (Pattern::Slot(slot), item) => self.slots[*slot] = Some(item),
            (Pattern::Tuple(parts), Operand::Items(_, items)) if parts.len() == items.len() => {
                parts.iter().zip(items).try_for_each(|(part, item)| self.bind(part, item))?;
            }
            _ => return Err(Unsupported),
        }
        Ok(())
    }

    pub fn is_safe_result(&mut self, result: &'c Expr) -> bool {
        written_fields(self.rule, result).is_some_and(|parts| {
            parts.into_iter().flatten().all(|field| self.bounds_if_safe(field).is_some())
        })
    }

    /// Turns are left out only where the interpreter could not have met a fault in them.
    fn range_loop(
        &mut self,
        mut range: RangeLoop<'c>,
        aim: Aim<'c>,
        body: Body<'_, 'c, Passage>,
    ) -> Emit {
        let (slot, done) = (range.slot, self.b.create_block());
        let outer = (self.hoisted.len(), self.gcd_tables.len());
        self.jump_when(range.first.value, IntCC::SignedGreaterThan, range.last.value, done);
        self.hoist(range.rest.first().copied().unwrap_or(aim.expr()), slot)?;
        self.bind_first_turn(slot, range.first, range.last);
        if let ([inner], Aim::Move { result, .. }) = (&range.rest[..], aim) {
            self.hand_over_rows(&range, inner, result, done)?;
        }

        let safe =
            range.rest.iter().take_while(|clause| self.bounds_if_safe(clause).is_some()).count();
        let is_all_safe = matches!(aim, Aim::Move { result, .. } if safe == range.rest.len() && self.is_safe_result(result));
        let parts = written_fields(self.rule, aim.expr()).filter(|_| is_all_safe);
        let span = self.arithmetic(range.last, Binary::Subtract, range.first);
        let mut turns = [self.int(0), span];
        if parts.as_ref().is_some_and(|parts| is_symmetric(range.clause, &range.rest, parts)) {
            turns[1] = self.with_constant(span, Binary::Divide, 2);
        }
        let (mut kept, mut stop) = (Vec::new(), None);
        for (place, &clause) in range.rest.iter().enumerate() {
            if place < safe && self.clip_by_condition(clause, slot, &mut turns)? {
                continue;
            }
            if place < safe && stop.is_none() && self.fails_for_good(clause, slot) {
                stop = Some(clause);
            } else {
                kept.push(clause);
            }
        }
        let mut is_legal = parts.is_some();
        for field in parts.iter().flatten().copied().flatten() {
            let value = self.number(field)?;
            if value.low < 0 {
                match self.slope(field, slot) {
                    Some(slope) => self.clip(value, slope, &mut turns),
                    None => is_legal = false,
                }
            }
        }
        self.jump_when(turns[0].value, IntCC::SignedGreaterThan, turns[1].value, done);
        let below = range.last.below;
        [range.first, range.last] = turns.map(|turn| {
            Number::new(
                self.b.ins().iadd(range.first.value, turn.value),
                range.first.low,
                range.last.high,
            )
        });

        range.last.below = below;
        if let (Some(parts), None, true) = (&parts, stop, is_legal) {
            range.last = self.hand_over(&range, &kept, parts)?;
        }
        for expr in kept.iter().copied().chain([aim.expr()]) {
            if expr.is_loop() {
                break;
            }
            self.prepare_gcds(expr, &range)?;
        }
        let turning = self.turning.replace(slot);
        self.stopping(self.may_stop || stop.is_some(), |code| {
            code.count_by(4, range.first, range.last, &mut |code, number| {
                code.slots[slot] = Some(number.into());
                if let Some(stop) = stop {
                    let holds = code.truth(stop)?;
                    code.jump_unless(holds, done);
                }
                code.remaining(&kept, aim, Passage { guard: None, is_legal }, body)
            })
        })?;
        self.turning = turning;
        self.hoisted.truncate(outer.0);
        self.gcd_tables.truncate(outer.1);
        self.enter(done);
        Ok(())
    }

    /// Works out the costly parts of `expr` that every turn needs and that do not depend on `slot`.
    /// The code generator moves the cheap ones itself.
    fn hoist(&mut self, expr: &'c Expr, slot: Slot) -> Emit {
        if expr.is_number() && !expr.uses(slot) {
            return self.keep_if_costly(expr);
        }
        let needed = match expr.op {
            Op::And | Op::Or | Op::If | Op::Comprehension(_) => 1,
            _ => expr.args.len(),
        };
        expr.args[..needed].iter().try_for_each(|arg| self.hoist(arg, slot))
    }

    fn keep_if_costly(&mut self, expr: &'c Expr) -> Emit {
        let mut is_costly = false;
        expr.walk(&mut |node| {
            is_costly |= matches!(
                node.op,
                Op::Call(_)
                    | Op::Index
                    | Op::Binary(Binary::Divide | Binary::Remainder | Binary::Power)
            );
        });
        if is_costly {
            let number = self.number(expr)?;
            self.hoisted.push((expr, number));
        }
        Ok(())
    }

    fn prepare_gcds(&mut self, expr: &'c Expr, range: &RangeLoop) -> Emit {
        const WORTHWHILE: i64 = 32;
        if matches!(expr.op, Op::Comprehension(_))
            || range.last.high.saturating_sub(range.first.low) < WORTHWHILE
        {
            return Ok(());
        }
        if let (Op::Call(Function::Gcd), [a, b]) = (&expr.op, &expr.args[..]) {
            let (varying, fixed) = if a.uses(range.slot) { (a, b) } else { (b, a) };
            if varying.uses(range.slot)
                && !fixed.uses(range.slot)
                && self.bounds_if_safe(fixed).is_some()
            {
                let (fixed, site) = (self.number(fixed)?, self.word(self.assets.gcd_tables as i64));
                self.assets.gcd_tables += 1;
                let turns = self.b.ins().isub(range.last.value, range.first.value);
                let len = self.call(host::gcd_table, [site, fixed.value, turns]);
                let start = self.read(Register::Value);
                self.gcd_tables.push(GcdTable { call: expr, fixed, varying, start, len });
            }
        }
        expr.args.iter().try_for_each(|arg| self.prepare_gcds(arg, range))
    }

    /// How much `expr` grows from one turn to the next, if that is a constant.
    pub fn slope(&mut self, expr: &'c Expr, slot: Slot) -> Option<i64> {
        let slope = match (&expr.op, &expr.args[..]) {
            _ if !expr.uses(slot) => 0,
            (Op::Var(_), _) => 1,
            (Op::Binary(Binary::Add), [a, b]) => self.slope(a, slot)? + self.slope(b, slot)?,
            (Op::Binary(Binary::Subtract), [a, b]) => self.slope(a, slot)? - self.slope(b, slot)?,
            (Op::Binary(Binary::Multiply), [a, b]) => {
                let (varying, factor) = if a.uses(slot) { (a, b) } else { (b, a) };
                self.slope(varying, slot)?.checked_mul(self.bounds_if_safe(factor)?.constant()?)?
            }
            _ => return None,
        };
        Some(slope).filter(|slope| slope.unsigned_abs() < 1 << 40)
    }

    /// Keeps the turns k at which `start + slope * k` is not negative.
    fn clip(&mut self, start: Number, slope: i64, [from, to]: &mut [Number; 2]) {
        let steps = self.with_constant(start, Binary::Divide, slope.abs().max(1));
        if slope < 0 {
            *to = self.least(*to, steps);
        } else if slope > 0 {
            let needed = self.with_constant(steps, Binary::Multiply, -1);
            *from = self.greatest(*from, needed);
        } else {
            let (is_negative, none) =
                (self.test(start.value, IntCC::SignedLessThan, 0), self.int(-1));
            *to = self.select(is_negative, none, *to);
        }
    }

    /// Whether the clipped turns make the condition needless.
    fn clip_by_condition(
        &mut self,
        clause: &'c Expr,
        slot: Slot,
        turns: &mut [Number; 2],
    ) -> Emit<bool> {
        let Some((less, more, gap)) = inequality(clause) else { return Ok(false) };
        let (Some(rise), Some(fall)) = (self.slope(more, slot), self.slope(less, slot)) else {
            return Ok(false);
        };
        let (less, more) = (self.number(less)?, self.number(more)?);
        let room = self.arithmetic(more, Binary::Subtract, less);
        let room = self.with_constant(room, Binary::Subtract, gap);
        self.clip(room, rise - fall, turns);
        Ok(true)
    }

    /// Whether a condition such as `t * t <= n` stays false once it is false.
    fn fails_for_good(&mut self, clause: &'c Expr, slot: Slot) -> bool {
        inequality(clause)
            .is_some_and(|(less, more, _)| !more.uses(slot) && self.never_falls(less, slot))
    }

    fn never_falls(&mut self, expr: &'c Expr, slot: Slot) -> bool {
        match (&expr.op, &expr.args[..]) {
            _ if !expr.uses(slot) => true,
            (Op::Var(_), _) => true,
            (Op::Binary(Binary::Add), both) => both.iter().all(|arg| self.never_falls(arg, slot)),
            (Op::Binary(Binary::Multiply), both) => {
                both.iter().all(|arg| self.grows_from_zero(arg, slot))
            }
            (Op::Binary(Binary::Divide | Binary::Power), [a, b]) => {
                b.as_int() > Some(0) && self.grows_from_zero(a, slot)
            }
            _ => false,
        }
    }

    fn grows_from_zero(&mut self, expr: &'c Expr, slot: Slot) -> bool {
        self.never_falls(expr, slot)
            && self.bounds_if_safe(expr).is_some_and(|bounds| bounds.low >= 0)
    }
}

pub struct RangeLoop<'c> {
    clause: &'c Expr,
    pub slot: Slot,
    pub first: Number,
    pub last: Number,
    rest: Vec<&'c Expr>,
}

/// A condition in the form `less + gap <= more`.
fn inequality(clause: &Expr) -> Option<(&Expr, &Expr, i64)> {
    match (&clause.op, &clause.args[..]) {
        (_, both) if !both.iter().all(Expr::is_number) => None,
        (Op::Compare(Comparison::Less), [a, b]) | (Op::Compare(Comparison::Greater), [b, a]) => {
            Some((a, b, 1))
        }
        (Op::Compare(Comparison::AtMost), [a, b]) | (Op::Compare(Comparison::AtLeast), [b, a]) => {
            Some((a, b, 0))
        }
        _ => None,
    }
}

/// Whether a condition is likely to hold often and without a pattern, which defeats a branch.
fn is_erratic(clause: &Expr) -> bool {
    let mut is_erratic = false;
    clause.walk(&mut |node| {
        is_erratic |= matches!(
            node.op,
            Op::Binary(Binary::BitAnd | Binary::BitOr | Binary::BitXor)
                | Op::Call(Function::Gcd | Function::Popcount)
        ) || (node.op == Op::Binary(Binary::Remainder)
            && node.args[1].as_int().is_some());
    });
    is_erratic
}

/// Two numbers that vary are seldom equal.
fn is_rare(clause: &Expr) -> bool {
    clause.op == Op::Compare(Comparison::Equal)
        && clause.args.iter().all(|side| side.as_int().is_none())
}
