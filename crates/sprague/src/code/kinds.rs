//! Refuses a script whose meaning rests on the difference between tuples and lists.

use crate::error::{Error, Result};
use crate::message::say;
use crate::rule::{Expr, KindCheck, Kinds, Op};
use crate::script::{Action, Script, flattened};

pub(super) fn check(script: &Script) -> Result<()> {
    let (statements, mut check) = (flattened(&script.statements), KindCheck::default());
    let mut values: Vec<(_, &Expr)> = Vec::new();
    for (name, value) in &script.derived {
        if let Op::Var(slot) = name.op {
            values.push((slot, value));
        }
    }
    for statement in &statements {
        match &statement.action {
            Action::Set(slot, value) => values.push((*slot, value)),
            Action::Read(reads) => check.slots.extend(
                reads.iter().map(|read| (read.slot, Kinds::given(Some(read.item.depth())))),
            ),
            _ => {}
        }
    }
    values.iter().for_each(|(slot, _)| check.add(*slot, Kinds::default()));
    let own = statements.iter().flat_map(|statement| statement.expressions());
    let keys = script.positions().flat_map(|position| &position.keys);
    let all = Vec::from_iter(own.chain(keys).chain(script.rule.expressions()));
    // In a loop, a variable may be used above the statement that sets it.
    loop {
        let before = check.slots.clone();
        all.iter().for_each(|expr| _ = check.read(expr));
        for &(slot, value) in &values {
            let kinds = check.read(value);
            check.add(slot, kinds);
        }
        if check.slots == before {
            break;
        }
    }
    let (Some(span), sources) = (check.mixed, &script.rule.sources) else { return Ok(()) };
    let error = Error::fixed_limit(say::may_mix_tuple_and_list(sources.quote(span)));
    Err(error.with_help(say::compare_tuples()).at(sources.locate(span)))
}
