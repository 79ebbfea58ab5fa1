//! The function that writes the keys of a state's options, for the search.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Value};

use super::super::host::{self, Register};
use super::super::job::{Exit, States};
use super::super::prober::{Axis, MORE, MOST_FIELDS};
use super::arithmetic::Number;
use super::code::{Code, Emit, MEMORY};
use super::options::{Heap, Part};
use super::tuples::Operand;
use crate::rule::Kind;

impl Code<'_> {
    /// Writes keys from `Index` on, and moves it past them. The last may be at `End`.
    pub fn keys(&mut self, states: States) -> Emit {
        self.unrolls = states.unrolls;
        let state = self.given_state(states.fields, states.low, states.high)?;
        if let Heap::Fields(fields) = &state {
            self.own = fields.iter().map(|field| field.value).collect();
        }
        let (start, end) = (self.read(Register::Index), self.read(Register::End));
        let (cursor, is_hot, full) = (self.variable(start), self.counter(0), self.cold_block());
        self.may_stop = true;
        self.each_option(self.rule.goal.is_none(), &mut |code, choice| {
            let (head, hot) = (code.b.use_var(cursor), code.cold_block());
            code.jump_if_nothing_is_goal(&choice, hot)?;
            let is_single =
                matches!(choice.parts[..], [Part::Copies(_, times)] if times.constant() == Some(1));
            code.each_heap(&choice, &mut |code, (heap, times)| {
                code.jump_at_goal(&heap, hot)?;
                let (key, place) = (code.key(heap, choice.guard)?, code.b.use_var(cursor));
                code.jump_when(place, IntCC::UnsignedGreaterThanOrEqual, end, full);
                let key = if is_single { key } else { code.b.ins().bor_imm_s(key, MORE as i64) };
                code.b.ins().store(MEMORY, key, place, 0);
                let next = code.advance(cursor, 8);
                if times.constant() != Some(1) {
                    code.b.ins().store(MEMORY, key, next, 0);
                    let is_even = code.b.ins().bnot(times.value);
                    let is_even = code.b.ins().band_imm_u(is_even, 1);
                    let next = code.address(next, is_even, 8);
                    code.b.def_var(cursor, next);
                }
                Ok(())
            })?;
            let tail = code.b.use_var(cursor);
            if choice.parts.is_empty() {
                choice.guard.inspect(|&holds| code.jump_unless(holds, choice.skip));
                let yes = code.word(1);
                code.write(Register::HasEmpty, yes);
            } else if !is_single {
                let last = code.b.ins().load(I64, MEMORY, tail, -8);
                let last = code.b.ins().band_imm_s(last, !MORE as i64);
                code.b.ins().store(MEMORY, last, tail, -8);
            }
            if let Some(holds) = choice.guard {
                let next = code.b.ins().select(holds, tail, head);
                code.b.def_var(cursor, next);
            }
            // The other moves are still worked out, since a fault in one of them is an error.
            code.jump_then(choice.skip, hot);
            code.assign(is_hot, 1);
            code.b.def_var(cursor, head);
            Ok(())
        })?;
        for (block, exit) in [(None, Exit::Done), (Some(full), Exit::Full)] {
            block.inspect(|&block| self.b.switch_to_block(block));
            let (tail, is_hot) = (self.b.use_var(cursor), self.b.use_var(is_hot));
            self.write(Register::Index, tail);
            let (hot, other) =
                (self.exit(if exit == Exit::Done { Exit::Hot } else { exit }), self.exit(exit));
            self.b.ins().brif(is_hot, hot, &[], other, &[]);
        }
        Ok(())
    }

    /// The key of a heap, or with one field the heap itself. It ends the call if the heap has none,
    /// unless the guard is false.
    fn key(&mut self, heap: Heap, guard: Option<Value>) -> Emit<Value> {
        let axes = self.setting(Register::Axes);
        let items = match heap {
            Heap::Fields(fields) if self.rule.has_one_field() => return Ok(fields[0].value),
            Heap::Fields(mut fields) => {
                if self.rule.unordered.is_some() {
                    self.sort(&mut fields);
                }
                if !fields.is_empty() && fields.len() == self.own.len() {
                    return Ok(self.key_from_own(&fields, guard));
                }
                Operand::of_numbers(Kind::Tuple, &fields)
            }
            Heap::Stored(fields) if self.rule.unordered.is_some() => {
                let copy = self.gather(Kind::Tuple, |code, push| {
                    code.each_of(Operand::Stored(fields), push)
                })?;
                self.call(host::sort, [copy.start, copy.len.value, copy.len.value]);
                Operand::Stored(copy)
            }
            Heap::Stored(fields) => Operand::Stored(fields),
        };
        let len = self.length(&items)?;
        let len = self.expect(len, 0, MOST_FIELDS as i64);
        let (axis, key) = (self.variable(axes), self.counter(0));
        let mut add = |code: &mut Self, field: Operand| {
            let (this, so_far) = (code.b.use_var(axis), code.b.use_var(key));
            let offset = code.offset_on(this, field.number()?.value, Some(guard));
            let sum = code.b.ins().iadd(so_far, offset);
            code.b.def_var(key, sum);
            code.advance(axis, size_of::<Axis>() as i64);
            Ok(())
        };
        add(self, len.into())?;
        self.stopping(false, |code| code.each_of(items, &mut add))?;
        Ok(self.b.use_var(key))
    }

    /// Only the fields that differ from the state's own change its key.
    fn key_from_own(&mut self, fields: &[Number], guard: Option<Value>) -> Value {
        let (axes, mut key) = (self.setting(Register::Axes), self.setting(Register::Key));
        for (place, (field, own)) in (1..).zip(fields.iter().zip(self.own.clone())) {
            if field.value != own {
                let axis = self.b.ins().iadd_imm_s(axes, place * size_of::<Axis>() as i64);
                let old = self.offset_on(axis, own, None);
                let (rest, new) =
                    (self.b.ins().isub(key, old), self.offset_on(axis, field.value, Some(guard)));
                key = self.b.ins().iadd(rest, new);
            }
        }
        key
    }

    /// What a field adds to a key. With a `check`, which may hold a guard, it must lie on the axis.
    fn offset_on(&mut self, axis: Value, field: Value, check: Option<Option<Value>>) -> Value {
        let flags = MEMORY.with_readonly().with_can_move();
        let [low, inverse, twos, side, stride] = [
            offset_of!(Axis, low),
            offset_of!(Axis, inverse),
            offset_of!(Axis, twos),
            offset_of!(Axis, side),
            offset_of!(Axis, stride),
        ]
        .map(|offset| self.b.ins().load(I64, flags, axis, offset as i32));
        let above = self.b.ins().isub(field, low);
        let scaled = self.b.ins().imul(above, inverse);
        let place = self.b.ins().rotr(scaled, twos);
        if let Some(guard) = check {
            let is_outside = self.b.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, place, side);
            let is_outside = guard.map_or(is_outside, |holds| self.b.ins().band(is_outside, holds));
            let outside = self.exit(Exit::Outside);
            self.jump_if(is_outside, outside);
        }
        self.b.ins().imul(place, stride)
    }
}
