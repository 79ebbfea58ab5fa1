//! Declares each local as late and as deep as it can stand.

use std::slice::from_ref;

use super::liveness::reads_first;
use super::tree::{self, Block, Expr, Function, Program, Statement};
use super::types::Scope;

pub(super) fn variables(program: &Program, function: &mut Function) {
    let mut body = std::mem::take(&mut function.body);
    for name in function.types.keys().filter(|name| !function.parameters.contains(name)) {
        declare(Scope::new(program, function), &mut body, name);
    }
    function.body = body;
}

fn declare(scope: Scope, block: &mut Block, name: &str) {
    let uses = |statement: &Statement| tree::mentions(from_ref(statement), name);
    let Some(first) = block.iter().position(uses) else { return };
    let keeps_it_inside = |statement: &Statement| {
        statement.exprs().iter().all(|expr| !expr.names().contains(name))
            && statement.blocks().iter().all(|inner| !reads_first(scope, inner, name))
    };
    if block.iter().filter(|statement| uses(statement)).all(keeps_it_inside) {
        for statement in block.iter_mut().filter(|statement| uses(statement)) {
            statement.blocks_mut().into_iter().for_each(|inner| declare(scope, inner, name));
        }
        return;
    }
    let mut history = History { scope, name, is_mutable: false };
    let mut at = first;
    let value = match &block[first] {
        Statement::Assign(target, value) if target.is_name(name) => {
            let value = value.clone();
            block.remove(first);
            Some(value)
        }
        _ => {
            // A comment stays with the statement that it is about.
            while at > 0 && matches!(block[at - 1], Statement::Comment(_)) {
                at -= 1;
            }
            reads_first(scope, &block[at..], name).then(|| Expr::zero(scope.function.types[name]))
        }
    };
    history.follow(&block[at..], value.is_some(), &mut [false; 2]);
    let is_mutable = history.is_mutable;
    block.insert(at, Statement::Declare { name: name.to_owned(), value, is_mutable });
}

/// Finds out whether a variable may change once it has a value.
struct History<'a> {
    scope: Scope<'a>,
    name: &'a str,
    is_mutable: bool,
}

impl History<'_> {
    /// Whether it may have a value after `block`. `jumps` tells that of `break` and `continue`.
    fn follow(&mut self, block: &[Statement], mut is_set: bool, jumps: &mut [bool; 2]) -> bool {
        for statement in block {
            let changes = |expr: &&Expr| self.scope.changed_by(expr).contains(self.name);
            let is_target = |target: &Expr| target.root().is_some_and(|root| root == self.name);
            if statement.exprs().iter().any(changes) || statement.targets().iter().any(is_target) {
                self.is_mutable |= is_set;
                is_set = true;
            }
            match statement {
                Statement::If(_, yes, no) => {
                    is_set = self.follow(yes, is_set, jumps) | self.follow(no, is_set, jumps);
                }
                Statement::While(_, body) | Statement::For(_, _, body) => {
                    let mut inner = [false; 2];
                    for _ in 0..2 {
                        is_set |= self.follow(body, is_set, &mut inner) | inner[1];
                    }
                    is_set |= inner[0];
                }
                Statement::Break => jumps[0] |= std::mem::take(&mut is_set),
                Statement::Continue => jumps[1] |= std::mem::take(&mut is_set),
                Statement::Return(_) => is_set = false,
                _ => {}
            }
        }
        is_set
    }
}
