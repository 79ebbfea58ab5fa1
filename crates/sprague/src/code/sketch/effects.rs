//! What each piece of a sketch uses and changes.

use super::tree::{self, Expr, Function, Op, Program, Set, Statement};
use super::types::Scope;
use super::{ENTRIES, fault};
use crate::error::Result;

/// The streams count as variables, under names that no sketch can spell.
pub(super) const INPUT: &str = "input'stream";
pub(super) const OUTPUT: &str = "out'stream";
pub(super) const MEMO: &str = "memo'table";

/// The variable of that kind that a built-in changes.
pub(super) fn hidden_variable(built_in: &str) -> Option<&'static str> {
    match built_in {
        "read_int" | "read_choice" | "read_letters" | "is_at_end" => Some(INPUT),
        "remember" | "remember_tuple" | "forget" | "forget_tuples" => Some(MEMO),
        _ => None,
    }
}

impl Scope<'_> {
    /// The variables that evaluating `expr` may change.
    pub fn changed_by(self, expr: &Expr) -> Set {
        let mut changed = Set::new();
        for part in expr.parts() {
            match part {
                Expr::Apply(
                    Op::BuiltIn("append" | "pop" | "clear" | "sort" | "resize"),
                    operands,
                ) => {
                    changed.extend(operands.first().and_then(Expr::root).cloned());
                }
                Expr::Apply(Op::BuiltIn(name), _) => {
                    changed.extend(hidden_variable(name).map(str::to_owned))
                }
                Expr::Apply(Op::Call(name), arguments) => {
                    let callee = self.callee(name);
                    changed.extend(callee.changes.intersection(&callee.uses).cloned());
                    for (parameter, argument) in callee.parameters.iter().zip(arguments) {
                        if callee.changes.contains(parameter) {
                            changed.extend(argument.root().cloned());
                        }
                    }
                }
                _ => {}
            }
        }
        changed
    }

    /// The variables that evaluating `expr` may read or change.
    pub fn used_by(self, expr: &Expr) -> Set {
        let mut used = &expr.names() | &self.changed_by(expr);
        for part in expr.parts() {
            match part {
                Expr::Apply(Op::Call(name), _) => {
                    used.extend(self.callee(name).uses.iter().cloned())
                }
                Expr::Apply(Op::BuiltIn("recall" | "recall_tuple"), _) => {
                    _ = used.insert(MEMO.to_owned())
                }
                _ => {}
            }
        }
        used
    }

    pub fn is_pure(self, expr: &Expr) -> bool {
        self.changed_by(expr).is_empty()
    }

    /// The variables that `block` may assign to or change, other than by looping over them.
    pub fn changed_in(self, block: &[Statement]) -> Set {
        let mut changed = Set::new();
        for statement in tree::statements(block) {
            changed.extend(statement.targets().iter().filter_map(Expr::root).cloned());
            changed.extend(statement.exprs().into_iter().flat_map(|expr| self.changed_by(expr)));
            if let Statement::Write(_) = statement {
                changed.insert(OUTPUT.to_owned());
            }
        }
        changed
    }

    /// Whether the end of a range costs little to work out again, and stays the same in `body`.
    pub fn is_steady(self, end: &Expr, body: &[Statement]) -> bool {
        let is_costly = |part: &&Expr| match part {
            Expr::Apply(Op::BuiltIn(name), _) => !matches!(*name, "len" | "min" | "max"),
            other => matches!(other, Expr::Apply(Op::Call(_), _)),
        };
        !end.parts().iter().any(is_costly)
            && end.names().is_disjoint(&self.changed_in(body))
            && !end.names().iter().any(|name| tree::binds(body, name))
    }
}

/// Fills in what the function uses and changes.
pub(super) fn infer(program: &Program, function: &mut Function) {
    (function.uses, function.changes) = Default::default();
    loop {
        let scope = Scope::new(program, function);
        let is_shared = |name: &String| {
            [INPUT, OUTPUT, MEMO].contains(&name.as_str())
                || program.global(name).is_some_and(|g| g.is_variable)
        };
        let is_lent =
            |name| function.parameters.contains(name) && function.types[name].is_sequence();
        let changed = scope.changed_in(&function.body);
        let exprs = tree::statements(&function.body).into_iter().flat_map(Statement::exprs);
        let used = exprs.flat_map(|expr| scope.used_by(expr)).chain(changed.iter().cloned());
        let uses: Set = used.filter(is_shared).collect();
        let changes: Set = changed.iter().filter(|n| is_shared(n) || is_lent(n)).cloned().collect();
        // A function that calls itself may need another round.
        if (&uses, &changes) == (&function.uses, &function.changes) {
            return;
        }
        (function.uses, function.changes) = (uses, changes);
    }
}

/// Tells the lists that functions fill from constant tables.
pub(super) fn classify_globals(program: &mut Program) {
    let mut changed = Set::new();
    for at in 0..program.functions.len() {
        let mut function = program.functions[at].clone();
        infer(program, &mut function);
        changed.extend(Scope::new(program, &function).changed_in(&function.body));
        program.functions[at] = function;
    }
    for global in &mut program.globals {
        let value = &global.value;
        global.is_variable = changed.contains(&global.name)
            || value.is(&Op::Repeat)
            || value.is(&Op::List) && value.operands().is_empty();
    }
}

/// Drops the functions and globals that are never needed, and finds the narrow tables.
pub(super) fn keep_what_main_uses(program: &mut Program) -> Result<()> {
    let main = program.functions.iter().rposition(|function| ENTRIES.contains(&&*function.name));
    let main = main.ok_or_else(|| fault("its sketch has no `main`"))?;
    program.functions.truncate(main + 1);
    let (mut called, mut named) = (Set::from([program.functions[main].name.clone()]), Vec::new());
    let mut looked_into = Vec::new();
    for function in program.functions.iter().rev() {
        if !called.contains(&function.name) {
            continue;
        }
        for part in tree::parts(&function.body) {
            match (part, part.operands()) {
                (Expr::Name(name), _) => named.push(name.clone()),
                (Expr::Apply(Op::Call(name), _), _) => _ = called.insert(name.clone()),
                (Expr::Apply(Op::Index | Op::BuiltIn("len"), _), [Expr::Name(name), ..]) => {
                    looked_into.push(name.clone())
                }
                _ => {}
            }
        }
    }
    for global in program.globals.iter_mut().rev() {
        let count = |names: &[String]| names.iter().filter(|name| **name == global.name).count();
        global.is_narrow = !global.is_variable
            && global.value.is(&Op::List)
            && count(&named) == count(&looked_into);
        if named.contains(&global.name) {
            named.extend(global.value.names());
        }
    }
    program.functions.retain(|function| called.contains(&function.name));
    program.globals.retain(|global| named.contains(&global.name));
    for global in program.globals.iter().filter(|global| !global.is_variable) {
        let value = &global.value;
        let items =
            if value.is(&Op::List) { value.operands() } else { std::slice::from_ref(value) };
        if !items
            .iter()
            .all(|item| matches!(item, Expr::Bool(_)) || program.constant(item).is_some())
        {
            return Err(fault(format!("`{}` in its sketch is not constant", global.name)));
        }
    }
    Ok(())
}
