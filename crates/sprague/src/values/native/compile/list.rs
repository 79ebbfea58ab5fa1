//! The function that writes a state's options in the words of [`crate::rule::Options`].

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;

use super::super::host::{BUFFER, Register};
use super::super::job::{Exit, SMALL_FIELD};
use super::arithmetic::Number;
use super::code::{Code, Emit, MEMORY};
use super::options::Heap;
use super::tuples::{Operand, Stored};
use crate::rule::Kind;

impl Code<'_> {
    /// Loads the state at `Fields`, which has `FieldCount` fields in `low..=high`. That is `count`, if given.
    pub fn given_state(&mut self, count: Option<usize>, low: i64, high: i64) -> Emit<Heap> {
        let len = Number::new(self.read(Register::FieldCount), 0, BUFFER as i64);
        let start = self.read(Register::Fields);
        let mut state = Heap::Stored(Stored { kind: Kind::Tuple, start, len, low, high });
        if let Some(count) = self.rule.arity().or(count) {
            state = Heap::Fields(self.fields(&state, count)?);
        }
        self.load_state(&state);
        Ok(state)
    }

    pub fn list(&mut self, has_small_fields: bool) -> Emit {
        let (low, high) = if has_small_fields { (0, SMALL_FIELD) } else { (i64::MIN, i64::MAX) };
        self.given_state(None, low, high)?;
        let (start, end) = (self.read(Register::Index), self.read(Register::End));
        let (cursor, is_hot, full) = (self.variable(start), self.counter(0), self.exit(Exit::Full));
        self.may_stop = true;
        self.each_option(false, &mut |code, choice| {
            let (head, hot) = (code.b.use_var(cursor), code.cold_block());
            code.jump_when(head, IntCC::UnsignedGreaterThanOrEqual, end, full);
            code.advance(cursor, 8);
            code.jump_if_nothing_is_goal(&choice, hot)?;
            code.each_heap(&choice, &mut |code, (heap, times)| {
                code.jump_at_goal(&heap, hot)?;
                let fields = match heap {
                    Heap::Fields(fields) => Operand::of_numbers(Kind::Tuple, &fields),
                    Heap::Stored(fields) => Operand::Stored(fields),
                };
                let (len, place) = (code.length(&fields)?, code.b.use_var(cursor));
                let last = code.address(place, len.value, 8);
                let last = code.b.ins().iadd_imm_s(last, 8);
                code.jump_when(last, IntCC::UnsignedGreaterThanOrEqual, end, full);
                let mut put = |code: &mut Self, word: Operand| {
                    let place = code.b.use_var(cursor);
                    code.b.ins().store(MEMORY, word.number()?.value, place, 0);
                    code.advance(cursor, 8);
                    Ok(())
                };
                put(code, times.into())?;
                put(code, len.into())?;
                code.stopping(false, |code| code.each_of(fields, &mut put))
            })?;
            let tail = code.b.use_var(cursor);
            let bytes = code.b.ins().isub(tail, head);
            let words = code.b.ins().ushr_imm_u(bytes, 3);
            let words = code.b.ins().iadd_imm_s(words, -1);
            code.b.ins().store(MEMORY, words, head, 0);
            code.write(Register::Index, tail);
            // The other moves are still worked out, since a fault in one of them is an error.
            code.jump_then(choice.skip, hot);
            code.assign(is_hot, 1);
            code.b.def_var(cursor, head);
            Ok(())
        })?;
        let (is_hot, hot, done) =
            (self.b.use_var(is_hot), self.exit(Exit::Hot), self.exit(Exit::Done));
        self.b.ins().brif(is_hot, hot, &[], done, &[]);
        Ok(())
    }
}
