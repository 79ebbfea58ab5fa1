//! Spells out with temporaries what Python does in one statement: several assignments at once,
//! operands whose order matters, and for Pascal the choice between two values.

use super::Language;
use super::effects::OUTPUT;
use super::tree::{self, Block, Expr, Function, Op, Program, Set, Source, Statement, Type};
use super::types::Scope;

struct Sequencer<'a> {
    program: &'a Program,
    function: &'a mut Function,
    has_choice: bool,
    /// Whether a list that is about to be changed may not be looked at, as in Rust.
    is_exclusive: bool,
}

pub(super) fn function(program: &Program, function: &mut Function, language: Language) {
    let body = std::mem::take(&mut function.body);
    let has_choice = language != Language::Pascal;
    let is_exclusive = language == Language::Rust;
    function.body = Sequencer { program, function, has_choice, is_exclusive }.block(body);
}

impl Sequencer<'_> {
    fn scope(&self) -> Scope<'_> {
        Scope::new(self.program, self.function)
    }

    fn block(&mut self, old: Block) -> Block {
        let mut new = Block::new();
        old.into_iter().for_each(|statement| self.statement(statement, &mut new));
        new
    }

    fn statement(&mut self, mut statement: Statement, out: &mut Block) {
        if let Some(simpler) = self.spell_out(&statement) {
            return out.extend(self.block(simpler));
        }
        for inner in statement.blocks_mut() {
            *inner = self.block(std::mem::take(inner));
        }
        match &mut statement {
            Statement::While(test, body) => {
                let mut steps = Block::new();
                self.expr(test, &mut steps);
                if !steps.is_empty() {
                    let fails = Op::Not.of([std::mem::replace(test, Expr::Bool(true))]);
                    steps.push(Statement::If(fails, vec![Statement::Break], vec![]));
                    body.splice(..0, steps);
                }
            }
            Statement::Assign(target, value) | Statement::Update(target, _, value) => {
                if target.is(&Op::Index) && self.clash(target, value) {
                    self.hoist("value", value, out);
                }
                self.expr(value, out);
                if let Expr::Apply(Op::Index, both) = target {
                    self.release(&both[0].names(), "at", both, out);
                }
                self.expr(target, out);
            }
            Statement::Write(parts) if self.scope().changed_by(&parts[0]).contains(OUTPUT) => {
                self.hoist("value", &mut parts[0], out);
            }
            other => self.operands(other.exprs_mut(), out),
        }
        out.push(statement);
    }

    /// Simpler statements that do the same.
    fn spell_out(&mut self, statement: &Statement) -> Option<Block> {
        match statement {
            Statement::AssignAll(targets, values) => Some(self.one_by_one(targets, values)),
            Statement::For(name, Source::Items(list @ Expr::Name(list_name)), body)
                if self.scope().changed_in(body).contains(list_name) =>
            {
                let at = Expr::Name(self.function.fresh("at", Type::Int));
                let test = Op::Binary("<").of([at.clone(), Op::BuiltIn("len").of([list.clone()])]);
                let next = [
                    Statement::Assign(Expr::name(name), Op::Index.of([list.clone(), at.clone()])),
                    Statement::Update(at.clone(), "+", Expr::Int(1)),
                ];
                let body = [&next[..], body].concat();
                Some(vec![Statement::Assign(at, Expr::Int(0)), Statement::While(test, body)])
            }
            Statement::For(name, source, body)
                if tree::binds(body, name)
                    || statement.exprs().iter().any(|expr| expr.names().contains(name)) =>
            {
                let counter = self.function.fresh(name, Type::Int);
                let take = Statement::Assign(Expr::name(name), Expr::name(&counter));
                Some(vec![Statement::For(counter, source.clone(), [&[take], &body[..]].concat())])
            }
            Statement::Assign(_, value)
            | Statement::Update(_, _, value)
            | Statement::Return(Some(value))
                if !self.has_choice && value.is(&Op::Choice) =>
            {
                let with = |branch: &Expr| {
                    let mut copy = statement.clone();
                    *copy.exprs_mut().pop()? = branch.clone();
                    Some(vec![copy])
                };
                let [test, yes, no] = value.operands() else { return None };
                Some(vec![Statement::If(test.clone(), with(yes)?, with(no)?)])
            }
            _ => None,
        }
    }

    fn one_by_one(&mut self, targets: &[Expr], values: &[Expr]) -> Block {
        let (mut now, mut later) = (Block::new(), Block::new());
        let has_item = targets.iter().any(|target| target.is(&Op::Index));
        for (at, (target, value)) in targets.iter().zip(values).enumerate() {
            let name = target.root().map_or("", String::as_str);
            if has_item || values[at + 1..].iter().any(|other| other.names().contains(name)) {
                let of = self.scope().type_of(value);
                let stem = if has_item { "item".to_owned() } else { format!("next_{name}") };
                let kept = Expr::Name(self.function.fresh(&stem, of));
                now.push(Statement::Assign(kept.clone(), value.clone()));
                later.push(Statement::Assign(target.clone(), kept));
            } else {
                now.push(Statement::Assign(target.clone(), value.clone()));
            }
        }
        [now, later].concat()
    }

    /// Whether it matters which of the two is evaluated first.
    fn clash(&self, a: &Expr, b: &Expr) -> bool {
        let scope = self.scope();
        let disturbs = |a, b| !scope.changed_by(a).is_disjoint(&scope.used_by(b));
        disturbs(a, b) || disturbs(b, a)
    }

    fn hoist(&mut self, stem: &str, expr: &mut Expr, out: &mut Block) {
        let of = self.scope().type_of(expr);
        let kept = Expr::Name(self.function.fresh(stem, of));
        let value = std::mem::replace(expr, kept.clone());
        self.statement(Statement::Assign(kept, value), out);
    }

    /// Works out beforehand the operands that look at one of `lists`, which are being changed.
    fn release(&mut self, lists: &Set, stem: &str, operands: &mut [Expr], out: &mut Block) {
        for operand in operands.iter_mut().filter(|operand| !matches!(operand, Expr::Name(_))) {
            if self.is_exclusive && !self.scope().used_by(operand).is_disjoint(lists) {
                self.hoist(stem, operand, out);
            }
        }
    }

    fn operands(&mut self, operands: Vec<&mut Expr>, out: &mut Block) {
        let before: Vec<Expr> = operands.iter().map(|operand| (**operand).clone()).collect();
        let is_pure = before.iter().all(|operand| self.scope().is_pure(operand));
        for (at, operand) in operands.into_iter().enumerate() {
            let clashes = |other| other != at && self.clash(operand, &before[other]);
            if !is_pure && !matches!(operand, Expr::Name(_)) && (0..before.len()).any(clashes) {
                self.hoist("value", operand, out);
            } else {
                self.expr(operand, out);
            }
        }
    }

    /// Moves to `out` what has to come before `expr`.
    fn expr(&mut self, expr: &mut Expr, out: &mut Block) {
        let of = self.scope().type_of(expr);
        let changed = if let Expr::Apply(Op::Call(_), _) = expr {
            self.scope().changed_by(expr)
        } else {
            Set::new()
        };
        let Expr::Apply(op, operands) = expr else { return };
        if !matches!(op, Op::Choice | Op::Binary("and" | "or")) {
            self.operands(operands.iter_mut().collect(), out);
            let lent = operands
                .iter()
                .filter(|operand| matches!(operand, Expr::Name(_)))
                .flat_map(Expr::names)
                .collect();
            return self.release(&(&changed & &lent), "value", operands, out);
        }
        self.expr(&mut operands[0], out);
        let mut steps = [Block::new(), Block::new()];
        operands[1..].iter_mut().zip(&mut steps).for_each(|(lazy, steps)| self.expr(lazy, steps));
        if steps.iter().all(Block::is_empty) && (self.has_choice || *op != Op::Choice) {
            return;
        }
        let kept = Expr::Name(self.function.fresh("chosen", of));
        let keep = |value: &Expr| Statement::Assign(kept.clone(), value.clone());
        operands[1..].iter().zip(&mut steps).for_each(|(value, steps)| steps.push(keep(value)));
        if let Op::Binary(sign) = op {
            steps[1].push(keep(&Expr::Bool(*sign == "or")));
            steps.rotate_left(usize::from(*sign == "or"));
        }
        let [yes, no] = steps;
        out.push(Statement::If(operands[0].clone(), yes, no));
        *expr = kept;
    }
}
