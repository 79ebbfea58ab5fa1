//! Pascal's `for` takes steps of one, and on 32-bit compilers only 32-bit variables. Every other
//! counted loop becomes a `while`.

use super::{Expr, Function, Op, Program, Scope, Set, Source, Statement, Type, Widths, tree};
use crate::code::sketch::tree::Block;
use crate::code::sketch::width::LONGEST;

/// Rewrites the function's loops, and gives the variables of the counted loops that remain.
pub(super) fn rewrite(program: &Program, function: &mut Function) -> Set {
    let (mut counters, mut wide) = (Set::new(), Set::from_iter(function.parameters.clone()));
    for statement in tree::statements(&function.body) {
        match statement {
            Statement::For(name, Source::Range { from, to, step: 1 | -1 }, _)
                if is_short(
                    &Widths { program, counters: counters.clone() },
                    function,
                    [from, to],
                ) =>
            {
                counters.insert(name.clone());
            }
            other => wide.extend(other.bound().into_iter().cloned()),
        }
    }
    let counters = &counters - &wide;
    let body = std::mem::take(&mut function.body);
    function.body = block(program, function, &counters, body);
    counters
}

/// Whether 32 bits hold every value. A number from the input may be any.
fn is_short(widths: &Widths, function: &Function, bounds: [&Expr; 2]) -> bool {
    let is_small = |value: &Expr| match widths.program.constant(value) {
        Some(value) => value.unsigned_abs() < 1 << 29,
        None => widths.narrow(value).is_some_and(|reach| reach < LONGEST + 1000),
    };
    let is_always_small = |name: &String| {
        let mut stores = tree::statements(&function.body);
        stores.retain(|store| store.bound().contains(&name));
        !function.parameters.contains(name)
            && !stores.is_empty()
            && stores.iter().all(|store| match store {
                Statement::Declare { value, .. } => value.as_ref().is_none_or(is_small),
                Statement::Assign(_, value) => is_small(value),
                _ => false,
            })
    };
    bounds
        .iter()
        .all(|bound| is_small(bound) || matches!(bound, Expr::Name(name) if is_always_small(name)))
}

fn block(program: &Program, function: &mut Function, counters: &Set, old: Block) -> Block {
    let mut new = Block::new();
    for mut statement in old {
        for inner in statement.blocks_mut() {
            *inner = block(program, function, counters, std::mem::take(inner));
        }
        match statement {
            Statement::For(name, Source::Range { from, to, step }, mut body)
                if !counters.contains(&name) =>
            {
                let (mut end, sign) = to.as_limit(step);
                let variable = Expr::Name(name);
                new.push(Statement::Assign(variable.clone(), from));
                if !Scope::new(program, function).is_steady(&end, &body) {
                    let kept = Expr::Name(function.fresh("limit", Type::Int));
                    new.push(Statement::Assign(kept.clone(), std::mem::replace(&mut end, kept)));
                }
                let direction = if step > 0 { "+" } else { "-" };
                let advance = Statement::Update(variable.clone(), direction, Expr::Int(step.abs()));
                advance_before_continue(&mut body, &advance);
                if !tree::diverges(&body) {
                    body.push(advance);
                }
                new.push(Statement::While(Op::Binary(sign).of([variable, end]), body));
            }
            other => new.push(other),
        }
    }
    new
}

fn advance_before_continue(body: &mut Block, advance: &Statement) {
    for at in (0..body.len()).rev() {
        match &mut body[at] {
            Statement::Continue => body.insert(at, advance.clone()),
            Statement::If(_, yes, no) => {
                advance_before_continue(yes, advance);
                advance_before_continue(no, advance);
            }
            _ => {}
        }
    }
}
