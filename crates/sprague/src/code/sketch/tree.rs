//! A parsed sketch, and ways to walk it.

use std::collections::{BTreeMap, BTreeSet};

pub(super) type Set = BTreeSet<String>;
pub(super) type Block = Vec<Statement>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Type {
    Int,
    Bool,
    List,
    Rows,
    Text,
    #[default]
    Nothing,
}

impl Type {
    pub fn is_sequence(self) -> bool {
        matches!(self, Self::List | Self::Rows)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Expr {
    Int(i64),
    Bool(bool),
    Text(String),
    Name(String),
    Apply(Op, Vec<Expr>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Op {
    /// In Python's spelling.
    Binary(&'static str),
    Negate,
    Not,
    /// The test, then the two values.
    Choice,
    Index,
    List,
    /// The item, then the count.
    Repeat,
    In,
    BuiltIn(&'static str),
    Call(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Statement {
    Comment(String),
    Blank,
    Assign(Expr, Expr),
    AssignAll(Vec<Expr>, Vec<Expr>),
    Update(Expr, &'static str, Expr),
    Declare { name: String, value: Option<Expr>, is_mutable: bool },
    If(Expr, Block, Block),
    While(Expr, Block),
    For(String, Source, Block),
    Break,
    Continue,
    Return(Option<Expr>),
    Do(Expr),
    Write(Vec<Expr>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Range { from: Expr, to: Expr, step: i64 },
    Items(Expr),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Function {
    pub comments: Vec<String>,
    pub name: String,
    pub parameters: Vec<String>,
    pub body: Block,
    /// Of parameters and locals.
    pub types: BTreeMap<String, Type>,
    pub result: Type,
    /// The variable globals and the streams that it uses, itself or through calls.
    pub uses: Set,
    /// Those of them, and of its list parameters, that it changes.
    pub changes: Set,
}

#[derive(Clone, Debug)]
pub(super) struct Global {
    pub comments: Vec<String>,
    pub name: String,
    pub value: Expr,
    pub is_variable: bool,
    /// Whether it is a table that is only indexed and measured.
    pub is_narrow: bool,
    /// Whether it is a list that functions fill with items of 8 or of 32 bits.
    pub bits: Option<u8>,
}

#[derive(Debug, Default)]
pub(super) struct Program {
    pub globals: Vec<Global>,
    pub functions: Vec<Function>,
}

impl Op {
    pub fn of<const N: usize>(self, operands: [Expr; N]) -> Expr {
        Expr::Apply(self, operands.into())
    }
}

impl Expr {
    pub fn name(name: &str) -> Self {
        Self::Name(name.to_owned())
    }

    pub fn zero(of: Type) -> Self {
        match of {
            Type::Bool => Self::Bool(false),
            Type::List => Op::List.of([]),
            Type::Rows => Op::BuiltIn("no_rows").of([]),
            _ => Self::Int(0),
        }
    }

    pub fn operands(&self) -> &[Self] {
        if let Self::Apply(_, operands) = self { operands } else { &[] }
    }

    pub fn is(&self, wanted: &Op) -> bool {
        matches!(self, Self::Apply(op, _) if op == wanted)
    }

    pub fn is_name(&self, wanted: &str) -> bool {
        matches!(self, Self::Name(name) if name == wanted)
    }

    /// The variable that changes when this is assigned to.
    pub fn root(&self) -> Option<&String> {
        match self {
            Self::Name(name) => Some(name),
            Self::Apply(Op::Index, operands) => operands[0].root(),
            _ => None,
        }
    }

    /// This and everything in it.
    pub fn parts(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.operands().iter().flat_map(Self::parts)).collect()
    }

    pub fn names(&self) -> Set {
        let name =
            |part: &Self| if let Self::Name(name) = part { Some(name.clone()) } else { None };
        self.parts().into_iter().filter_map(name).collect()
    }

    /// Edits from the leaves up.
    pub fn edit(&mut self, edit: &mut impl FnMut(&mut Self)) {
        if let Self::Apply(_, operands) = self {
            operands.iter_mut().for_each(|operand| operand.edit(edit));
        }
        edit(self);
    }

    /// This plus a small constant, merged with a constant that it ends in.
    pub fn plus(&self, amount: i64) -> Self {
        let (base, constant) = match (self, self.operands()) {
            (Self::Int(value), _) => return Self::Int(value.saturating_add(amount)),
            (Self::Apply(Op::Binary("+"), _), [base, Self::Int(c @ 0..=999)]) => (base, *c),
            (Self::Apply(Op::Binary("-"), _), [base, Self::Int(c @ 0..=999)]) => (base, -c),
            _ => (self, 0),
        };
        match constant + amount {
            0 => base.clone(),
            sum => {
                let sign = if sum > 0 { "+" } else { "-" };
                Op::Binary(sign).of([base.clone(), Self::Int(sum.abs())])
            }
        }
    }

    /// The parts of an output without the line end that they close with, and whether they do.
    pub fn without_line_end(parts: &[Self]) -> (Vec<Self>, bool) {
        let mut parts = parts.to_vec();
        let Some(Self::Text(last)) = parts.last_mut() else { return (parts, false) };
        let ends_line = last.ends_with('\n') && last.pop().is_some();
        if last.is_empty() {
            parts.pop();
        }
        (parts, ends_line)
    }

    /// What a counter is compared with, and how, in a range with this end.
    pub fn as_limit(&self, step: i64) -> (Self, &'static str) {
        match (self.inclusive(step), step > 0) {
            (Some(last), rises) => (last, if rises { "<=" } else { ">=" }),
            (None, rises) => (self.clone(), if rises { "<" } else { ">" }),
        }
    }

    /// The last value of a range with this end, if the end is written as one step beyond it.
    pub fn inclusive(&self, step: i64) -> Option<Self> {
        let beyond = self.is(&Op::Binary(if step > 0 { "+" } else { "-" }))
            && self.operands()[1] == Self::Int(1);
        (beyond || step < 0 && matches!(self, Self::Int(_))).then(|| self.plus(-step.signum()))
    }
}

/// The body of both `exprs` and `exprs_mut`.
macro_rules! exprs_of {
    ($statement:expr) => {
        match $statement {
            Self::Assign(a, b)
            | Self::Update(a, _, b)
            | Self::For(_, Source::Range { from: a, to: b, .. }, _) => vec![a, b],
            Self::AssignAll(targets, values) => std::iter::chain(targets, values).collect(),
            Self::Declare { value: Some(a), .. }
            | Self::If(a, ..)
            | Self::While(a, _)
            | Self::For(_, Source::Items(a), _)
            | Self::Return(Some(a))
            | Self::Do(a) => vec![a],
            Self::Write(parts) => Vec::from_iter(parts),
            _ => vec![],
        }
    };
}

/// The body of both `blocks` and `blocks_mut`.
macro_rules! blocks_of {
    ($statement:expr) => {
        match $statement {
            Self::If(_, yes, no) => vec![yes, no],
            Self::While(_, body) | Self::For(_, _, body) => vec![body],
            _ => vec![],
        }
    };
}

impl Statement {
    /// Its own expressions, without those of its blocks.
    pub fn exprs(&self) -> Vec<&Expr> {
        exprs_of!(self)
    }

    pub fn exprs_mut(&mut self) -> Vec<&mut Expr> {
        exprs_of!(self)
    }

    pub fn blocks(&self) -> Vec<&Block> {
        blocks_of!(self)
    }

    pub fn blocks_mut(&mut self) -> Vec<&mut Block> {
        blocks_of!(self)
    }

    pub fn targets(&self) -> &[Expr] {
        match self {
            Self::Assign(target, _) | Self::Update(target, ..) => std::slice::from_ref(target),
            Self::AssignAll(targets, _) => targets,
            _ => &[],
        }
    }

    /// The variables that it gives a new value, without those of its blocks.
    pub fn bound(&self) -> Vec<&String> {
        if let Self::For(name, ..) | Self::Declare { name, .. } = self {
            return vec![name];
        }
        let whole = self.targets().iter().filter(|target| matches!(target, Expr::Name(_)));
        whole.filter_map(Expr::root).collect()
    }

    pub fn is_remark(&self) -> bool {
        matches!(self, Self::Comment(_) | Self::Blank)
    }

    /// Whether the statement after it is never reached.
    pub fn diverges(&self) -> bool {
        match self {
            Self::Break | Self::Continue | Self::Return(_) => true,
            Self::If(_, yes, no) => diverges(yes) && diverges(no),
            Self::While(Expr::Bool(true), body) => !has_jump(body, &Self::Break),
            _ => false,
        }
    }
}

pub(super) fn diverges(block: &[Statement]) -> bool {
    block.iter().any(Statement::diverges)
}

/// Whether the loop with this body has a `break` or a `continue` of its own.
pub(super) fn has_jump(body: &[Statement], jump: &Statement) -> bool {
    body.iter().any(|statement| match statement {
        Statement::If(_, yes, no) => has_jump(yes, jump) || has_jump(no, jump),
        other => other == jump,
    })
}

/// Every statement at any depth.
pub(super) fn statements(block: &[Statement]) -> Vec<&Statement> {
    let mut all = Vec::new();
    for statement in block {
        all.push(statement);
        all.extend(statement.blocks().into_iter().flat_map(|inner| statements(inner)));
    }
    all
}

/// Every expression and part of one, at any depth.
pub(super) fn parts(block: &[Statement]) -> Vec<&Expr> {
    statements(block).into_iter().flat_map(Statement::exprs).flat_map(Expr::parts).collect()
}

/// Whether `name` is used, other than as the variable of a loop in `block`.
pub(super) fn mentions(block: &[Statement], name: &str) -> bool {
    block.iter().any(|statement| {
        statement.exprs().iter().any(|expr| expr.names().contains(name))
            || !matches!(statement, Statement::For(variable, ..) if variable == name)
                && statement.blocks().iter().any(|inner| mentions(inner, name))
    })
}

pub(super) fn binds(block: &[Statement], name: &str) -> bool {
    statements(block).into_iter().flat_map(Statement::bound).any(|bound| bound == name)
}

pub(super) fn rename(block: &mut [Statement], old: &str, new: &str) {
    for statement in block {
        if let Statement::For(name, ..) = statement
            && name == old
        {
            *name = new.to_owned();
        }
        for expr in statement.exprs_mut() {
            expr.edit(&mut |part| {
                if part.is_name(old) {
                    *part = Expr::name(new);
                }
            });
        }
        statement.blocks_mut().into_iter().for_each(|inner| rename(inner, old, new));
    }
}

impl Function {
    /// A new local. Its mark keeps it apart from the sketch's names, and is not printed.
    pub fn fresh(&mut self, stem: &str, of: Type) -> String {
        let name = format!("{stem}'{}", self.types.len());
        self.types.insert(name.clone(), of);
        name
    }
}

impl Program {
    pub fn global(&self, name: &str) -> Option<&Global> {
        self.globals.iter().find(|global| global.name == name)
    }
}
