//! Removes what compilers warn of, and makes the copies of lists explicit.

use super::Language;
use super::tree::{self, Block, Expr, Function, Op, Program, Statement, Type};
use super::types::{Scope, is_comparison};

impl Program {
    /// The value of plain arithmetic on constants.
    pub fn constant(&self, expr: &Expr) -> Option<i64> {
        match (expr, expr.operands()) {
            (Expr::Int(value), _) => Some(*value),
            (Expr::Name(name), _) => self.constant(&self.global(name)?.value),
            (Expr::Apply(Op::Negate, _), [value]) => self.constant(value)?.checked_neg(),
            (Expr::Apply(Op::Binary(sign), _), [a, b]) => {
                let (a, b) = (self.constant(a)?, self.constant(b)?);
                match *sign {
                    "+" => a.checked_add(b),
                    "-" => a.checked_sub(b),
                    "*" => a.checked_mul(b),
                    "//" => a.checked_div(b),
                    "%" => a.checked_rem(b),
                    "&" => Some(a & b),
                    "|" => Some(a | b),
                    "^" => Some(a ^ b),
                    "<<" => a.checked_shl(b.try_into().ok()?),
                    ">>" => a.checked_shr(b.try_into().ok()?),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

pub(super) fn function(program: &Program, function: &mut Function, language: Language) {
    for at in 0..function.parameters.len() {
        let name = function.parameters[at].clone();
        if function.types[&name].is_sequence() && tree::binds(&function.body, &name) {
            rebind_locally(function, &name);
        }
    }
    let body = std::mem::take(&mut function.body);
    function.body = block(Scope::new(program, function), body);
    let may_fall_out = function.result != Type::Nothing && !tree::diverges(&function.body);
    if may_fall_out && language != Language::Python {
        function.body.push(Statement::Return(Some(Expr::zero(function.result))));
    }
}

/// Moves a list parameter that is assigned to into a local.
fn rebind_locally(function: &mut Function, name: &str) {
    let local = function.fresh(&format!("own_{name}"), function.types[name]);
    let body = &mut function.body;
    let first =
        body.iter().position(|s| tree::mentions(std::slice::from_ref(s), name)).unwrap_or(0);
    match &mut body[first] {
        Statement::Assign(target, _) if target.is_name(name) => *target = Expr::name(&local),
        _ => body.insert(first, Statement::Assign(Expr::name(&local), Expr::name(name))),
    }
    tree::rename(&mut body[first + 1..], name, &local);
}

fn block(scope: Scope, old: Block) -> Block {
    let mut new = Block::new();
    for mut statement in old {
        for expr in statement.exprs_mut() {
            expr.edit(&mut |part| {
                if let Some(simpler) = fold(scope, part) {
                    *part = simpler;
                }
            });
        }
        for inner in statement.blocks_mut() {
            *inner = block(scope, std::mem::take(inner));
        }
        if matches!(&statement, Statement::Assign(target, value) if target == value) {
            continue;
        }
        match &mut statement {
            Statement::Assign(_, value) => copy(scope, value, &|_| true),
            Statement::AssignAll(_, values) => {
                values.iter_mut().for_each(|value| copy(scope, value, &|_| true));
            }
            Statement::Do(Expr::Apply(Op::BuiltIn("append"), both)) => {
                copy(scope, &mut both[1], &|_| true)
            }
            Statement::Return(Some(value)) => copy(scope, value, &|name| {
                scope.function.parameters.contains(name) || scope.program.global(name).is_some()
            }),
            _ => {}
        }
        let known = new.len();
        match statement {
            Statement::If(Expr::Bool(test), yes, no) => new.extend(if test { yes } else { no }),
            Statement::If(outer, yes, no) if no.is_empty() => new.push(match &yes[..] {
                [Statement::If(inner, body, no)] if no.is_empty() => Statement::If(
                    Op::Binary("and").of([outer, inner.clone()]),
                    body.clone(),
                    vec![],
                ),
                _ => Statement::If(outer, yes, no),
            }),
            Statement::While(Expr::Bool(false), _) => {}
            Statement::Write(parts) => parts.into_iter().for_each(|p| write(scope, p, &mut new)),
            other => new.push(other),
        }
        if tree::diverges(&new[known..]) {
            break;
        }
    }
    new
}

/// Adds a part to the output, in the same statement as the last one if it can.
fn write(scope: Scope, part: Expr, block: &mut Block) {
    let is_open = |last: &Expr| scope.is_pure(last) && scope.is_pure(&part);
    match (&part, block.last_mut()) {
        (Expr::Text(text), _) if text.is_empty() => {}
        (Expr::Apply(Op::Choice, operands), _) if scope.type_of(&part) == Type::Text => {
            let (mut yes, mut no) = Default::default();
            write(scope, operands[1].clone(), &mut yes);
            write(scope, operands[2].clone(), &mut no);
            block.push(Statement::If(operands[0].clone(), yes, no));
        }
        (_, Some(Statement::Write(parts))) if parts.iter().all(is_open) => {
            match (parts.last_mut(), part) {
                (Some(Expr::Text(last)), Expr::Text(text)) => last.push_str(&text),
                (_, part) => parts.push(part),
            }
        }
        _ => block.push(Statement::Write(vec![part])),
    }
}

fn copy(scope: Scope, value: &mut Expr, is_shared: &dyn Fn(&String) -> bool) {
    let is_list = scope.type_of(value).is_sequence();
    match value {
        Expr::Name(name) if is_list && is_shared(name) => {
            *value = Op::BuiltIn("list").of([value.clone()]);
        }
        Expr::Apply(Op::Index, _) if is_list => *value = Op::BuiltIn("list").of([value.clone()]),
        Expr::Apply(Op::Choice, operands) => {
            operands[1..].iter_mut().for_each(|branch| copy(scope, branch, &|_| true));
        }
        _ => {}
    }
}

/// Decides the tests that are the same in every run.
fn fold(scope: Scope, expr: &Expr) -> Option<Expr> {
    let program = scope.program;
    let Expr::Apply(op, operands) = expr else {
        let value = &program.global(expr.root()?)?.value;
        return matches!(value, Expr::Bool(_)).then(|| value.clone());
    };
    match (op, &operands[..]) {
        (Op::Not, [Expr::Bool(test)]) => Some(Expr::Bool(!test)),
        (Op::Choice, [Expr::Bool(test), yes, no]) => Some(if *test { yes } else { no }.clone()),
        (
            Op::Binary(sign @ ("and" | "or")),
            [Expr::Bool(test), other] | [other, Expr::Bool(test)],
        ) => {
            if *test == (*sign == "and") {
                return Some(other.clone());
            }
            (operands[0] == Expr::Bool(*test) || scope.is_pure(other)).then_some(Expr::Bool(*test))
        }
        (Op::Binary(sign), [a, b]) if is_comparison(sign) => {
            let order = match a {
                Expr::Name(_) if a == b => std::cmp::Ordering::Equal,
                Expr::Name(_)
                    if matches!(*sign, ">" | "<=") && program.constant(b) == Some(i64::MAX) =>
                {
                    std::cmp::Ordering::Equal
                }
                _ => program.constant(a)?.cmp(&program.constant(b)?),
            };
            let holds = [["<", "<=", "!="], ["<=", "==", ">="], [">", ">=", "!="]];
            Some(Expr::Bool(holds[(order as i8 + 1) as usize].contains(sign)))
        }
        (Op::In, [item, list]) if list.is(&Op::List) && matches!(item, Expr::Name(_)) => {
            let equals = |other: &Expr| Op::Binary("==").of([item.clone(), other.clone()]);
            let any = list.operands().iter().map(equals).reduce(|a, b| Op::Binary("or").of([a, b]));
            (list.operands().len() <= 3).then(|| any.unwrap_or(Expr::Bool(false)))
        }
        _ => None,
    }
}
