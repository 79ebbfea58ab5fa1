//! Finds which variables are still to be read at each point.

use super::tree::{self, Block, Expr, Function, Op, Program, Set, Statement, Type};
use super::types::Scope;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// Every read counts.
    Reads,
    /// A read for a value that nobody needs does not count.
    Needs,
    /// The same, and such values are dropped.
    Sweep,
}

/// What is live where `break` and `continue` lead.
#[derive(Default)]
struct Jumps {
    out: Set,
    again: Set,
}

/// Drops assignments that are never read, and confines each loop's variable to its loop.
pub(super) fn drop_dead_stores(program: &Program, function: &mut Function) {
    let mut body = std::mem::take(&mut function.body);
    live(Scope::new(program, function), &mut body, Set::new(), &Jumps::default(), Mode::Sweep);
    for name in tree::statements(&body).into_iter().flat_map(Statement::bound) {
        function.types.entry(name.clone()).or_insert(Type::Int);
    }
    function.body = body;
}

/// Whether `block` may read `name` before it assigns to it.
pub(super) fn reads_first(scope: Scope, block: &[Statement], name: &str) -> bool {
    live(scope, &mut block.to_vec(), Set::new(), &Jumps::default(), Mode::Reads).contains(name)
}

/// What is live before `block`, given what is live after it.
fn live(scope: Scope, block: &mut Block, mut now: Set, jumps: &Jumps, mode: Mode) -> Set {
    for at in (0..block.len()).rev() {
        if mode != Mode::Reads
            && let Statement::Assign(Expr::Name(name), value)
            | Statement::Update(Expr::Name(name), _, value) = &block[at]
            && !now.contains(name)
        {
            if scope.is_pure(value) {
                if mode == Mode::Sweep {
                    block.remove(at);
                }
                continue;
            }
            let is_call = matches!(
                value,
                Expr::Apply(
                    Op::Call(_) | Op::BuiltIn("read_int" | "read_choice" | "read_letters"),
                    _
                )
            );
            if is_call && mode == Mode::Sweep {
                block[at] = Statement::Do(value.clone());
            }
        }
        let read: Set = block[at].exprs().into_iter().flat_map(Expr::names).collect();
        match &mut block[at] {
            Statement::Assign(Expr::Name(name), value) => {
                now.remove(name);
                now.extend(value.names());
                continue;
            }
            Statement::Declare { name, .. } => _ = now.remove(name),
            Statement::Return(_) => now.clear(),
            Statement::Break => now.clone_from(&jumps.out),
            Statement::Continue => now.clone_from(&jumps.again),
            Statement::If(_, yes, no) => {
                now = &live(scope, yes, now.clone(), jumps, mode)
                    | &live(scope, no, now, jumps, mode);
            }
            Statement::While(test, body) => {
                let again = if *test == Expr::Bool(true) { Set::new() } else { &now | &read };
                now = live_in_loop(scope, body, None, Jumps { out: now, again }, mode);
            }
            Statement::For(name, _, body) => {
                if mode == Mode::Sweep && now.contains(name) {
                    let counter = format!("{name}'loop");
                    body.insert(0, Statement::Assign(Expr::name(name), Expr::name(&counter)));
                    *name = counter;
                }
                let jumps = Jumps { out: now.clone(), again: now };
                now = live_in_loop(scope, body, Some(name), jumps, mode);
            }
            _ => {}
        }
        now.extend(read);
    }
    now
}

fn live_in_loop(
    scope: Scope,
    body: &mut Block,
    variable: Option<&String>,
    mut jumps: Jumps,
    mode: Mode,
) -> Set {
    let looking = if mode == Mode::Sweep { Mode::Needs } else { mode };
    loop {
        let mut needed = live(scope, body, jumps.again.clone(), &jumps, looking);
        needed.retain(|name| Some(name) != variable);
        if needed.is_subset(&jumps.again) {
            break;
        }
        jumps.again.extend(needed);
    }
    if mode == Mode::Sweep {
        live(scope, body, jumps.again.clone(), &jumps, mode);
    }
    jumps.again
}
