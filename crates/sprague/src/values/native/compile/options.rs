//! The options of a state: every move's result, taken apart into the heaps that it leaves.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, Value};

use super::arithmetic::Number;
use super::clauses::{Aim, Passage};
use super::code::{Body, Code, Emit, Unsupported};
use super::tuples::{Operand, Stored, numbers};
use crate::rule::{Expr, Kind, Move, Op};
use crate::syntax::Binary;

/// The fields of one heap.
#[derive(Clone)]
pub enum Heap {
    Fields(Vec<Number>),
    /// Only for `state h...`.
    Stored(Stored),
}

/// One or more heaps that an option leaves, each at least once.
#[derive(Clone)]
pub enum Part {
    Copies(Heap, Number),
    /// Heaps of one field.
    Several(Stored, Number),
}

/// A legal option.
pub struct Choice {
    pub parts: Vec<Part>,
    pub guard: Option<Value>,
    /// Where the code for this option ends.
    pub skip: Block,
}

impl<'c> Code<'c> {
    /// Makes `heap` the state that expressions speak of.
    pub fn load_state(&mut self, heap: &Heap) {
        match heap {
            Heap::Stored(stored) => self.slots[0] = Some(Operand::Stored(*stored)),
            Heap::Fields(fields) if self.rule.arity().is_none() => {
                self.slots[0] = Some(Operand::of_numbers(Kind::Tuple, fields));
            }
            Heap::Fields(fields) => {
                self.slots
                    .iter_mut()
                    .zip(fields)
                    .for_each(|(slot, &field)| *slot = Some(field.into()));
            }
        }
    }

    /// Jumps to `target` if `heap` meets the goal.
    pub fn jump_at_goal(&mut self, heap: &Heap, target: Block) -> Emit {
        let Some(goal) = &self.rule.goal else { return Ok(()) };
        self.truth_at(heap, goal).map(|is_met| self.jump_if(is_met, target))
    }

    pub fn jump_unless_valid(&mut self, heap: &Heap, target: Block) -> Emit {
        let Some(valid) = &self.rule.valid else { return Ok(()) };
        self.truth_at(heap, valid).map(|is_valid| self.jump_unless(is_valid, target))
    }

    fn truth_at(&mut self, heap: &Heap, condition: &'c Expr) -> Emit<Value> {
        let outer = (self.slots.clone(), std::mem::take(&mut self.hoisted));
        self.load_state(heap);
        let truth = self.truth(condition)?;
        (self.slots, self.hoisted) = outer;
        Ok(truth)
    }

    /// For one field, an option that leaves nothing is tested as the state 0.
    pub fn jump_if_nothing_is_goal(&mut self, choice: &Choice, target: Block) -> Emit {
        if choice.parts.is_empty() && self.rule.has_one_field() {
            let zero = Heap::Fields(vec![self.int(0)]);
            self.jump_at_goal(&zero, target)?;
        }
        Ok(())
    }

    pub fn each_option(&mut self, takes_guard: bool, sink: Body<'_, 'c, Choice>) -> Emit {
        self.rule.moves.iter().try_for_each(|each| self.options_of(each, takes_guard, sink))
    }

    pub fn options_of(
        &mut self,
        each: &'c Move,
        takes_guard: bool,
        sink: Body<'_, 'c, Choice>,
    ) -> Emit {
        let aim = Aim::Move { result: &each.result, takes_guard };
        self.clauses(&each.clauses, aim, &mut |code, passage| {
            code.result(&each.result, passage, sink)
        })
    }

    fn result(&mut self, result: &'c Expr, passage: Passage, sink: Body<'_, 'c, Choice>) -> Emit {
        if let (Op::If, [condition, yes, no], false) =
            (&result.op, &result.args[..], result.is_number())
        {
            let condition = self.truth(condition)?;
            return self.either(condition, &mut |code, holds| {
                code.result(if holds { yes } else { no }, passage, sink)
            });
        }
        let (once, mut parts) = (self.int(1), Vec::new());
        if is_repeated_list(result) {
            self.list_parts(result, once, &mut parts)?;
        } else {
            match self.operand(result)? {
                list if list.kind() == Some(Kind::List) => {
                    self.add_parts(list, once, &mut parts)?
                }
                state => parts.push(Part::Copies(self.heap(state)?, once)),
            }
        }
        self.present_parts(&parts, Vec::new(), passage, sink)
    }

    fn list_parts(&mut self, list: &'c Expr, times: Number, parts: &mut Vec<Part>) -> Emit {
        match (&list.op, &list.args[..]) {
            (Op::Binary(Binary::Add), [a, b]) => {
                [a, b].into_iter().try_for_each(|list| self.list_parts(list, times, parts))
            }
            (Op::Binary(Binary::Multiply), [a, b]) => {
                let (list, copies) = if a.is_number() { (b, a) } else { (a, b) };
                let (copies, zero) = (self.number(copies)?, self.int(0));
                let copies = self.greatest(copies, zero);
                let times = self.arithmetic(times, Binary::Multiply, copies);
                self.list_parts(list, times, parts)
            }
            _ => {
                let list = self.operand(list)?;
                self.add_parts(list, times, parts)
            }
        }
    }

    fn add_parts(&mut self, list: Operand, times: Number, parts: &mut Vec<Part>) -> Emit {
        match list {
            Operand::Items(Kind::List, states) => {
                for state in states {
                    parts.push(Part::Copies(self.heap(state)?, times));
                }
            }
            Operand::Stored(sizes) if sizes.kind == Kind::List && self.rule.has_one_field() => {
                parts.push(Part::Several(sizes, times));
            }
            _ => return Err(Unsupported),
        }
        Ok(())
    }

    fn heap(&mut self, state: Operand) -> Emit<Heap> {
        match (state, self.rule.arity()) {
            (Operand::Number(size), Some(1)) => Ok(Heap::Fields(vec![size])),
            (Operand::Items(Kind::Tuple, fields), arity)
                if arity.is_none_or(|arity| arity == fields.len()) =>
            {
                numbers(&fields).map(Heap::Fields)
            }
            (Operand::Stored(fields), None) if fields.kind == Kind::Tuple => {
                Ok(Heap::Stored(fields))
            }
            (Operand::Stored(fields), Some(arity)) if fields.kind == Kind::Tuple => {
                Ok(Heap::Fields(self.fields(&Heap::Stored(fields), arity)?))
            }
            _ => Err(Unsupported),
        }
    }

    /// The fields of `heap`. It bails out unless there are `count` of them.
    pub fn fields(&mut self, heap: &Heap, count: usize) -> Emit<Vec<Number>> {
        match heap {
            Heap::Fields(fields) if fields.len() == count => Ok(fields.clone()),
            Heap::Fields(_) => Err(Unsupported),
            Heap::Stored(stored) => {
                self.expect(stored.len, count as i64, count as i64);
                let field = |place| {
                    let place = self.word(place);
                    self.item(*stored, place)
                };
                Ok((0..count as i64).map(field).collect())
            }
        }
    }

    /// Branches on each part that may be absent, so that the sink sees only parts that are there.
    fn present_parts(
        &mut self,
        parts: &[Part],
        mut present: Vec<Part>,
        passage: Passage,
        sink: Body<'_, 'c, Choice>,
    ) -> Emit {
        self.check_size()?;
        for (place, part) in parts.iter().enumerate() {
            let count = match *part {
                Part::Copies(_, times) => times,
                Part::Several(sizes, times) => self.least(sizes.len, times),
            };
            if count.low < 1 {
                return self.either(count.value, &mut |code, is_there| {
                    let present = present.iter().chain(is_there.then_some(part)).cloned().collect();
                    code.present_parts(&parts[place + 1..], present, passage, sink)
                });
            }
            present.push(part.clone());
        }
        let skip = self.b.create_block();
        if !passage.is_legal {
            present.iter().try_for_each(|part| self.skip_if_negative(part, skip))?;
        }
        sink(self, Choice { parts: present, guard: passage.guard, skip })?;
        self.enter(skip);
        Ok(())
    }

    fn skip_if_negative(&mut self, part: &Part, skip: Block) -> Emit {
        let mut check = |code: &mut Self, field: Operand| {
            let field = field.number()?;
            if field.low < 0 {
                let is_negative = code.test(field.value, IntCC::SignedLessThan, 0);
                code.jump_if(is_negative, skip);
            }
            Ok(())
        };
        match part {
            Part::Copies(Heap::Fields(fields), _) => {
                fields.iter().try_for_each(|&field| check(self, field.into()))
            }
            Part::Copies(Heap::Stored(stored), _) | Part::Several(stored, _) if stored.low < 0 => {
                self.each_of(Operand::Stored(*stored), &mut check)
            }
            _ => Ok(()),
        }
    }

    /// Visits each heap of an option with its number of copies.
    pub fn each_heap(&mut self, choice: &Choice, body: Body<'_, 'c, (Heap, Number)>) -> Emit {
        choice.parts.iter().try_for_each(|part| match part {
            Part::Copies(heap, times) => body(self, (heap.clone(), *times)),
            Part::Several(sizes, times) => self
                .each_of(Operand::Stored(*sizes), &mut |code, size| {
                    body(code, (Heap::Fields(vec![size.number()?]), *times))
                }),
        })
    }
}

/// Whether this is a sum or a multiple of lists that are written in brackets.
fn is_repeated_list(expr: &Expr) -> bool {
    let is_list = |expr: &Expr| match &expr.op {
        Op::List | Op::Comprehension(Kind::List) => true,
        Op::Const(value) => value.as_sequence().is_some_and(|items| items.kind == Kind::List),
        _ => is_repeated_list(expr),
    };
    matches!(expr.op, Op::Binary(Binary::Add | Binary::Multiply)) && expr.args.iter().any(is_list)
}
