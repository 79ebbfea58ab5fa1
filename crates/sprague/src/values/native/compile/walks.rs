//! The two functions that fill a dense box: in row order, and depth first.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};
use cranelift_frontend::Variable;

use super::super::host::Register;
use super::super::job::{Exit, FUEL, Format, SMALL_FIELD};
use super::arithmetic::Number;
use super::code::{Code, Emit};
use super::mark::{Missing, Table};
use crate::numbers::Primes;
use crate::values::cells::{OPEN, UNKNOWN};

impl Code<'_> {
    /// Fills the cells from `Index` up to `End`. `Fields` holds the first one's state.
    pub fn sweep(&mut self, format: Format, sides: &[u64]) -> Emit {
        let volume = sides.iter().fold(1i64, |volume, &side| volume.saturating_mul(side as i64));
        self.sieve_reach =
            volume.saturating_mul(4).clamp(self.sieve_reach, Primes::LARGEST_SIEVE - 1);
        let (cells, seen, first) =
            (self.read(Register::Cells), self.read(Register::Seen), self.read(Register::Index));
        let counters: Vec<_> =
            self.given_words(sides.len()).into_iter().map(|field| self.variable(field)).collect();
        let (before, zero) = (self.b.ins().iadd_imm_s(first, -1), self.word(0));
        let before = self.b.ins().smax(before, zero);
        let previous = self.load(cells, before, format.width);
        let (position, stamp, cell) =
            (self.variable(first), self.counter(0), self.variable(previous));
        let [lacks, complete, certain] =
            [self.cold_block(), self.b.create_block(), self.b.create_block()];

        let again = self.label();
        let index = self.b.use_var(position);
        self.write(Register::Index, index);
        let (end, done) = (self.read(Register::End), self.exit(Exit::Done));
        self.jump_when(index, IntCC::Equal, end, done);
        let stamp = self.begin_state(format, stamp);
        let field = |(&counter, &side)| {
            Number::new(
                if sides.len() == 1 { index } else { self.b.use_var(counter) },
                0,
                side as i64 - 1,
            )
        };
        let fields: Vec<_> = counters.iter().zip(sides).map(field).collect();
        let sides = sides.iter().map(|&side| self.int(side as i64)).collect();
        let missing = Missing::Lacks { index, previous: self.b.use_var(cell), lacks };
        let table = Table { format, cells, sides, missing, stamp, seen };
        if self.rule.unordered.is_some() {
            // The state with the same fields in rising order comes no later.
            let mut sorted = fields.clone();
            self.sort(&mut sorted);
            let twin = self.row_index(&table, &sorted);
            let (is_earlier, own) =
                (self.b.ins().icmp(IntCC::UnsignedLessThan, twin, index), self.b.create_block());
            self.jump_unless(is_earlier, own);
            let copy = self.load(cells, twin, format.width);
            self.b.def_var(cell, copy);
            self.jump_then(certain, own);
        }
        self.evaluate(&table, &fields, cell, [complete, certain])?;

        self.b.switch_to_block(lacks);
        self.assign(cell, table.mark(UNKNOWN));
        let after = if format.leaves_gaps { certain } else { self.exit(Exit::Lacks) };
        self.jump_then(after, complete);
        let value = self.b.use_var(cell);
        self.check_value(value);
        if self.assets.tries_lost {
            // A new lost state ends the call, so that it joins those that are tried.
            let (count, after) =
                (self.setting(Register::LostCount), self.b.ins().iadd_imm_s(index, 1));
            self.jump_unless(count, certain);
            self.jump_if(value, certain);
            self.write(Register::End, after);
        }
        self.enter(certain);
        let value = self.b.use_var(cell);
        self.store(cells, index, format.width, value);
        self.advance(position, 1);
        for (&counter, side) in counters.iter().zip(&table.sides).skip(1).rev() {
            let next = self.advance(counter, 1);
            self.jump_when(next, IntCC::NotEqual, side.value, again);
            self.assign(counter, 0);
        }
        self.advance(counters[0], 1);
        self.b.ins().jump(again, &[]);
        Ok(())
    }

    /// Settles the states on the stack, of which there are `Index`. `Fields` holds the box's sides.
    pub fn explore(&mut self, format: Format, field_count: usize) -> Emit {
        let (cells, seen, first) =
            (self.read(Register::Cells), self.read(Register::Seen), self.read(Register::Index));
        let sides: Vec<_> = self
            .given_words(field_count)
            .into_iter()
            .map(|side| Number::new(side, 1, SMALL_FIELD))
            .collect();
        let (top, stamp, cell) = (self.variable(first), self.counter(0), self.counter(0));
        let [complete, certain, pop] = [(); 3].map(|()| self.b.create_block());

        let again = self.label();
        let height = self.b.use_var(top);
        self.write(Register::Index, height);
        let done = self.exit(Exit::Done);
        self.jump_unless(height, done);
        let (stack, below) = (self.setting(Register::Stack), self.b.ins().iadd_imm_s(height, -1));
        let index = self.load(stack, below, 4);
        let (old, open) =
            (self.load(cells, index, format.width), self.word(format.narrow(OPEN) as i64));
        self.jump_when(old, IntCC::UnsignedLessThan, open, pop);
        let stamp = self.begin_state(format, stamp);
        self.store(cells, index, format.width, open);
        let visits = self.read(Register::Visits);
        let visits = self.b.ins().iadd_imm_s(visits, 1);
        self.write(Register::Visits, visits);
        let mut fields = vec![Number::new(index, 0, SMALL_FIELD); field_count];
        for place in (1..field_count).rev() {
            (fields[0], fields[place]) = self.divide(fields[0], sides[place]);
        }
        let table = Table { format, cells, sides, missing: Missing::Push { top }, stamp, seen };
        self.evaluate(&table, &fields, cell, [complete, certain])?;

        self.b.switch_to_block(complete);
        let (now, value) = (self.b.use_var(top), self.b.use_var(cell));
        self.jump_when(now, IntCC::NotEqual, height, again);
        self.check_value(value);
        self.enter(certain);
        let value = self.b.use_var(cell);
        self.store(cells, index, format.width, value);
        self.enter(pop);
        self.b.def_var(top, below);
        self.b.ins().jump(again, &[]);
        Ok(())
    }

    fn given_words(&mut self, count: usize) -> Vec<Value> {
        let start = self.read(Register::Fields);
        let word = |place| {
            let place = self.word(place);
            self.load(start, place, 8)
        };
        (0..count as i64).map(word).collect()
    }

    /// Pauses if it is time to look at the limits, or the stamps have run out. Gives the next stamp.
    fn begin_state(&mut self, format: Format, stamp: Variable) -> Value {
        const BETWEEN_PAUSES: i64 = 1 << 18;
        let paused = self.exit(Exit::Paused);
        let fuel = self.advance(self.fuel, -2 - self.rule.moves.len() as i64);
        let is_due = self.test(fuel, IntCC::SignedLessThan, FUEL - BETWEEN_PAUSES);
        self.jump_if(is_due, paused);
        if !format.uses_stamps() {
            return self.word(0);
        }
        let stamp = self.advance(stamp, 1);
        let is_spent = self.test(stamp, IntCC::Equal, 256);
        self.jump_if(is_spent, paused);
        stamp
    }
}
