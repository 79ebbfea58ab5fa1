//! Checked expressions. Every node is an operator and its arguments, so one walk serves them all.

use super::{Function, Gives, Kind, Value};
use crate::syntax::{Binary, Comparison, Span, Unary};

/// The number of a variable. Every `for` target has its own, so nothing is ever shadowed.
pub(crate) type Slot = usize;

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub op: Op,
    pub args: Vec<Expr>,
    pub span: Span,
    /// The type, where it is known: 0 for a number, 1 for a sequence of numbers, and so on.
    pub depth: Option<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Op {
    Int(i64),
    /// A constant sequence.
    Const(Value),
    Var(Slot),
    Unary(Unary),
    Binary(Binary),
    Compare(Comparison),
    And,
    Or,
    /// Arguments: condition, value if true, value if false.
    If,
    Range,
    Tuple,
    List,
    /// Arguments: the clauses, then the item.
    Comprehension(Kind),
    /// A clause. Its argument is the sequence.
    For(Pattern),
    Index,
    /// Arguments: the sequence, then those of start, stop and step that are present.
    Slice([bool; 3]),
    Call(Function),
    /// What `take` removes. Arguments: a number or a sequence, and the heap that bounds it.
    Amounts,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Pattern {
    Slot(Slot),
    Tuple(Vec<Pattern>),
}

impl Pattern {
    pub fn binds(&self, slot: Slot) -> bool {
        match self {
            Self::Slot(own) => *own == slot,
            Self::Tuple(parts) => parts.iter().any(|part| part.binds(slot)),
        }
    }

    pub fn slots(&self) -> Vec<Slot> {
        match self {
            Self::Slot(slot) => vec![*slot],
            Self::Tuple(parts) => parts.iter().flat_map(Self::slots).collect(),
        }
    }
}

/// Two expressions are equal when they are written alike, wherever they stand.
impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        self.op == other.op && self.args == other.args
    }
}

impl Expr {
    /// A node whose type follows from its arguments.
    pub fn new(op: Op, args: Vec<Expr>, span: Span) -> Self {
        Self { depth: depth_of(&op, &args), op, args, span }
    }

    pub fn int(value: i64, span: Span) -> Self {
        Self::new(Op::Int(value), Vec::new(), span)
    }

    pub fn var(slot: Slot, depth: Option<u8>, span: Span) -> Self {
        Self { op: Op::Var(slot), args: Vec::new(), span, depth }
    }

    /// A constant. A range stays a range node, so that later stages see one form.
    pub fn constant(value: Value, span: Span) -> Self {
        match (value.as_int(), value.as_range()) {
            (Some(number), _) => Self::int(number, span),
            (_, Some((first, last))) => {
                Self::int(first, span).with(Op::Range, Self::int(last, span))
            }
            _ => Self::new(Op::Const(value), Vec::new(), span),
        }
    }

    /// `self op right`, at the place of `self`.
    pub fn with(self, op: Op, right: Expr) -> Self {
        let span = self.span;
        Self::new(op, vec![self, right], span)
    }

    pub fn binary(self, operator: Binary, right: Expr) -> Self {
        self.with(Op::Binary(operator), right)
    }

    pub fn compare(self, comparison: Comparison, right: Expr) -> Self {
        self.with(Op::Compare(comparison), right)
    }

    /// The clause `for slot in self`.
    pub fn bound_to(self, slot: Slot) -> Self {
        let span = self.span;
        Self::new(Op::For(Pattern::Slot(slot)), vec![self], span)
    }

    pub fn is_number(&self) -> bool {
        self.depth == Some(0)
    }

    pub fn as_int(&self) -> Option<i64> {
        if let Op::Int(value) = self.op { Some(value) } else { None }
    }

    pub fn is_var(&self, slot: Slot) -> bool {
        self.op == Op::Var(slot)
    }

    /// The variable and both ends of a clause `for t in first..last`.
    pub fn as_range_loop(&self) -> Option<(Slot, &Expr, &Expr)> {
        match (&self.op, &self.args[..]) {
            (Op::For(Pattern::Slot(slot)), [range]) if range.op == Op::Range => {
                Some((*slot, &range.args[0], &range.args[1]))
            }
            _ => None,
        }
    }

    pub fn is_loop(&self) -> bool {
        matches!(self.op, Op::For(_))
    }

    /// Calls `visit` on this node and on every node below it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        self.args.iter().for_each(|arg| arg.walk(visit));
    }

    /// The numbers that are written in it, with those of its constant sequences.
    pub fn numbers(&self) -> Vec<i64> {
        let mut numbers = Vec::new();
        self.walk(&mut |node| match &node.op {
            Op::Int(number) => numbers.push(*number),
            Op::Const(value) => numbers.extend(value.numbers()),
            _ => {}
        });
        numbers
    }

    /// Whether that very node is this one or lies below it.
    pub fn has_part(&self, part: &Expr) -> bool {
        std::ptr::eq(self, part) || self.args.iter().any(|arg| arg.has_part(part))
    }

    pub fn node_count(&self) -> usize {
        1 + self.args.iter().map(Self::node_count).sum::<usize>()
    }

    /// As the parser counts it: clauses nest, though they are stored side by side.
    pub fn height(&self) -> usize {
        let own = if matches!(self.op, Op::Comprehension(_)) { self.args.len() } else { 1 };
        own + self.args.iter().map(Self::height).max().unwrap_or(0)
    }

    pub fn uses(&self, slot: Slot) -> bool {
        self.is_var(slot) || self.args.iter().any(|arg| arg.uses(slot))
    }

    /// The variables that get their values from outside this expression.
    pub fn free_slots(&self) -> Vec<Slot> {
        let (mut used, mut bound) = (Vec::new(), Vec::new());
        self.walk(&mut |node| match &node.op {
            Op::Var(slot) => used.push(*slot),
            Op::For(pattern) => bound.extend(pattern.slots()),
            _ => {}
        });
        used.sort_unstable();
        used.dedup();
        bound.sort_unstable();
        used.retain(|slot| bound.binary_search(slot).is_err());
        used
    }

    /// A copy with `replacement` wherever the variable `slot` stood.
    pub fn replacing(&self, slot: Slot, replacement: &Expr) -> Expr {
        if self.is_var(slot) {
            return replacement.clone();
        }
        let args = self.args.iter().map(|arg| arg.replacing(slot, replacement)).collect();
        Expr { op: self.op.clone(), args, ..*self }
    }

    /// The items of a tuple or a list that is written out, or is a short constant.
    pub fn items(&self) -> Option<(Kind, Vec<Expr>)> {
        const LONGEST: u128 = 1 << 12;
        match &self.op {
            Op::Tuple => Some((Kind::Tuple, self.args.clone())),
            Op::List => Some((Kind::List, self.args.clone())),
            Op::Const(Value::Seq(items)) if items.len <= LONGEST => Some((
                items.kind,
                items.iter().map(|item| Self::constant(item, self.span)).collect(),
            )),
            _ => None,
        }
    }
}

/// The type of the items of a sequence of type `depth`.
pub(super) fn item_depth(depth: Option<u8>) -> Option<u8> {
    depth?.checked_sub(1)
}

/// The type of a sequence whose items have the types `depths`.
pub(super) fn sequence_depth(depths: impl IntoIterator<Item = Option<u8>>) -> Option<u8> {
    let mut depths = depths.into_iter();
    let first = depths.next().unwrap_or(Some(0));
    if depths.all(|depth| depth == first) { first?.checked_add(1) } else { None }
}

fn depth_of(op: &Op, args: &[Expr]) -> Option<u8> {
    let depth = |index: usize| args[index].depth;
    let shared = |a: usize, b: usize| depth(a).filter(|_| depth(a) == depth(b));
    match op {
        Op::Const(value) => value.depth(),
        Op::Var(_) | Op::For(_) => None,
        Op::Binary(Binary::Add) | Op::And | Op::Or => shared(0, 1),
        Op::Binary(Binary::Multiply) => Some(depth(0)?.max(depth(1)?)),
        Op::Int(_) | Op::Unary(_) | Op::Binary(_) | Op::Compare(_) => Some(0),
        Op::If => shared(1, 2),
        Op::Range | Op::Amounts => Some(1),
        Op::Tuple | Op::List => sequence_depth(args.iter().map(|arg| arg.depth)),
        Op::Comprehension(_) => sequence_depth([depth(args.len() - 1)]),
        Op::Index => item_depth(depth(0)),
        Op::Slice(_) => depth(0),
        Op::Call(Function::Put) => depth(0).filter(|_| item_depth(depth(0)) == depth(2)),
        Op::Call(function) => match function.row().gives {
            Gives::Depth(depth) => Some(depth),
            Gives::Summary => Some(0),
            Gives::Item if args.len() == 1 => item_depth(depth(0)),
            Gives::Item => item_depth(sequence_depth(args.iter().map(|arg| arg.depth))),
            Gives::Alike => depth(0),
            Gives::Pairs => (depth(0) == Some(1)).then_some(2),
        },
    }
}
