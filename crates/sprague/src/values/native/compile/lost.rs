//! Tries the few lost states for a legal move, before a state's options are listed.
//!
//! A loop whose variable follows from a field of the result takes only the turn that leads to the
//! lost state. That turn is still tested and looked up like any other, so a try can only find a win.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;

use super::super::host::Register;
use super::arithmetic::Number;
use super::clauses::Aim;
use super::code::{Body, Code, Emit};
use super::mark::Table;
use super::mirror::written_fields;
use super::options::Choice;
use crate::rule::{Expr, Move, Op, Slot};
use crate::syntax::Binary;

impl<'c> Code<'c> {
    /// `Lost` holds the fields of `LostCount` states. The try starts at `LostPlace`, with the state
    /// that gave the last win.
    pub fn try_lost_states(&mut self, table: &Table, sink: Body<'_, 'c, Choice>) -> Emit {
        let rule = self.rule;
        let has_long_loop = |each: &&Move| {
            let is_long = |clause: &Expr| {
                clause.as_range_loop().is_some_and(|(_, _, last)| last.as_int().is_none())
            };
            each.clauses.iter().any(is_long)
                && written_fields(rule, &each.result).is_some_and(|parts| parts.len() == 1)
        };
        let moves: Vec<_> = rule.moves.iter().filter(has_long_loop).collect();
        if moves.is_empty() || rule.unordered.is_some() {
            return Ok(());
        }
        self.assets.tries_lost = true;
        let (zero, count) =
            (self.int(0), Number::new(self.setting(Register::LostCount), 0, 1 << 32));
        let last = self.with_constant(count, Binary::Subtract, 1);
        self.count(zero, last, &mut |code, _| {
            let (list, place) = (code.setting(Register::Lost), code.read(Register::LostPlace));
            let first = code.b.ins().imul_imm_s(place, table.sides.len() as i64);
            let field = |(field, side): (i64, &Number)| {
                let index = code.b.ins().iadd_imm_s(first, field);
                Number::new(code.load(list, index, 8), 0, side.high)
            };
            code.target = (0..).zip(&table.sides).map(field).collect();
            code.charge_fixed(2 * moves.len() as i64);
            for each in &moves {
                code.options_of(each, false, sink)?;
            }
            code.target.clear();
            let next = code.b.ins().iadd_imm_s(place, 1);
            let is_last = code.b.ins().icmp(IntCC::Equal, next, count.value);
            let next = code.b.ins().select(is_last, zero.value, next);
            code.write(Register::LostPlace, next);
            Ok(())
        })
    }

    /// The only turn of a loop that may lead to the target, if a field of the result tells it. The
    /// clauses after the loop are `rest`.
    pub fn turn_to_target(
        &mut self,
        slot: Slot,
        [first, last]: [Number; 2],
        rest: &[&'c Expr],
        aim: Aim<'c>,
    ) -> Emit<Option<Number>> {
        let (Aim::Move { result, .. }, false) = (aim, self.target.is_empty()) else {
            return Ok(None);
        };
        let is_later = |other: &Slot| {
            rest.iter()
                .any(|clause| matches!(&clause.op, Op::For(pattern) if pattern.binds(*other)))
        };
        self.bind_first_turn(slot, first, Number { high: last.high.max(first.high), ..last });
        let fields = written_fields(self.rule, result).into_iter().flatten().flatten();
        for (field, target) in fields.zip(self.target.clone()) {
            if !field.free_slots().iter().any(is_later)
                && let Some(slope) = self.slope(field, slot).filter(|&slope| slope != 0)
                && self.bounds_if_safe(field).is_some()
            {
                let start = self.number(field)?;
                let (from, to) = if slope > 0 { (start, target) } else { (target, start) };
                let gap = self.arithmetic(to, Binary::Subtract, from);
                let turns = self.with_constant(gap, Binary::Divide, slope.abs());
                return Ok(Some(self.arithmetic(first, Binary::Add, turns)));
            }
        }
        Ok(None)
    }
}
