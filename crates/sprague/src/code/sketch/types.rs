//! Infers and checks types.

use super::tree::{Expr, Function, Op, Program, Source, Statement, Type};
use super::{built_ins, fault};
use crate::error::Result;

/// What the names in one function mean.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub program: &'a Program,
    pub function: &'a Function,
}

pub(super) fn is_comparison(sign: &str) -> bool {
    matches!(sign, "==" | "!=" | "<" | "<=" | ">" | ">=")
}

impl<'a> Scope<'a> {
    pub fn new(program: &'a Program, function: &'a Function) -> Self {
        Self { program, function }
    }

    pub fn callee(self, name: &str) -> &'a Function {
        let is_other = |other: &&Function| other.name == name && name != self.function.name;
        self.program.functions.iter().find(is_other).unwrap_or(self.function)
    }

    /// The type of an expression that has been checked.
    pub fn type_of(self, expr: &Expr) -> Type {
        self.check(expr).unwrap_or(Type::Int)
    }

    fn check(self, expr: &Expr) -> Result<Type, String> {
        use Type::{Bool, Int, List, Rows};
        let (op, operands) = match expr {
            Expr::Int(_) => return Ok(Int),
            Expr::Bool(_) => return Ok(Bool),
            Expr::Text(_) => return Ok(Type::Text),
            Expr::Name(name) => {
                return match (self.function.types.get(name), self.program.global(name)) {
                    (Some(&of), _) => Ok(of),
                    (_, Some(global)) if global.value.is(&Op::List) => Ok(List),
                    (_, Some(global)) => self.check(&global.value),
                    _ => Err(format!("`{name}` is used before it has a value")),
                };
            }
            Expr::Apply(op, operands) => (op, operands),
        };
        let found: Vec<_> = operands.iter().map(|e| self.check(e)).collect::<Result<_, _>>()?;
        let result = match (op, &found[..]) {
            (Op::Binary("and" | "or" | "==" | "!=" | "&" | "|" | "^"), [Bool, Bool]) => Some(Bool),
            (Op::Binary("and" | "or"), _) => None,
            (Op::Binary(sign), [Int, Int]) => Some(if is_comparison(sign) { Bool } else { Int }),
            (Op::Negate, [Int]) | (Op::Index, [List, Int]) => Some(Int),
            (Op::Index, [Rows, Int]) => Some(List),
            (Op::Not, [Bool]) | (Op::In, [Int, List]) => Some(Bool),
            (Op::Choice, [Bool, yes, no]) if yes == no => Some(*yes),
            (Op::List | Op::Repeat, items) if items.iter().all(|&item| item == Int) => Some(List),
            (Op::BuiltIn(name), _) => built_ins::result(name, &found),
            (Op::Call(name), _) => {
                let callee = self.callee(name);
                let wanted = callee.parameters.iter().map(|parameter| &callee.types[parameter]);
                wanted.eq(&found).then_some(callee.result)
            }
            _ => None,
        };
        result.ok_or_else(|| format!("{op:?} does not apply to {found:?}"))
    }
}

/// Fills in the types of the function's locals and of its result.
pub(super) fn infer(program: &Program, function: &mut Function) -> Result<()> {
    let mut first_fault = None;
    // A function may call itself before it returns anything, so each result is tried.
    for result in [Type::Int, Type::Bool, Type::List, Type::Rows, Type::Nothing] {
        let attempt = Function { result, ..function.clone() };
        let mut checker = Checker { program, function: attempt, returned: None };
        match checker.block(&function.body, false) {
            Ok(()) if checker.returned.unwrap_or_default() == result => {
                *function = checker.function;
                return Ok(());
            }
            Ok(()) => {}
            Err(cause) => _ = first_fault.get_or_insert(cause),
        }
    }
    let cause = first_fault.unwrap_or_else(|| "the result has no type".to_owned());
    Err(fault(format!("in `{}` of its sketch, {cause}", function.name)))
}

struct Checker<'a> {
    program: &'a Program,
    function: Function,
    returned: Option<Type>,
}

fn agree(found: Type, wanted: Type) -> Result<(), String> {
    if found == wanted { Ok(()) } else { Err(format!("{found:?} stands where {wanted:?} must")) }
}

impl Checker<'_> {
    fn check(&self, expr: &Expr) -> Result<Type, String> {
        Scope::new(self.program, &self.function).check(expr)
    }

    fn assign(&mut self, target: &Expr, of: Type) -> Result<(), String> {
        if let (Expr::Name(name), Type::Int | Type::Bool | Type::List | Type::Rows) = (target, of) {
            self.function.types.entry(name.clone()).or_insert(of);
        }
        agree(of, self.check(target)?)
    }

    fn block(&mut self, block: &[Statement], in_loop: bool) -> Result<(), String> {
        for statement in block {
            self.statement(statement, in_loop)?;
            let in_loop = in_loop || !matches!(statement, Statement::If(..));
            statement.blocks().into_iter().try_for_each(|inner| self.block(inner, in_loop))?;
        }
        Ok(())
    }

    fn statement(&mut self, statement: &Statement, in_loop: bool) -> Result<(), String> {
        match statement {
            Statement::Assign(target, value) => self.assign(target, self.check(value)?),
            Statement::AssignAll(targets, values) => std::iter::zip(targets, values)
                .try_for_each(|(target, value)| self.assign(target, self.check(value)?)),
            Statement::Update(target, sign, value) => {
                let updated = Op::Binary(sign).of([target.clone(), value.clone()]);
                self.assign(target, self.check(&updated)?)
            }
            Statement::If(test, ..) | Statement::While(test, _) => {
                agree(self.check(test)?, Type::Bool)
            }
            Statement::For(name, source, _) => {
                let wanted = if let Source::Items(_) = source { Type::List } else { Type::Int };
                statement.exprs().into_iter().try_for_each(|e| agree(self.check(e)?, wanted))?;
                self.assign(&Expr::name(name), Type::Int)
            }
            Statement::Return(value) => {
                let found = value.as_ref().map_or(Ok(Type::Nothing), |value| self.check(value))?;
                agree(found, *self.returned.get_or_insert(found))
            }
            Statement::Do(call) => self.check(call).map(drop),
            Statement::Write(parts) => {
                parts.iter().try_for_each(|part| match self.check(part)? {
                    Type::Text => Ok(()),
                    other => agree(other, Type::Int),
                })
            }
            Statement::Break | Statement::Continue if !in_loop => {
                Err("a jump is outside any loop".to_owned())
            }
            _ => Ok(()),
        }
    }
}
