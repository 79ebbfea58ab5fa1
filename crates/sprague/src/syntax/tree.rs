//! The syntax tree: what was written, with names not yet resolved.

use super::{Instruction, OctalCode, Span};

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum Statement {
    Take {
        amounts: Vec<Node>,
        clauses: Vec<Node>,
    },
    Move {
        results: Vec<Node>,
        clauses: Vec<Node>,
    },
    Octal(OctalCode),
    State(Vec<Field>),
    /// `state h...`, with its memory fields.
    TupleState(Name, Vec<Field>),
    Unordered,
    Let(Name, Node),
    /// `let E`, whose value a problem gives.
    Unset(Name),
    /// `let f(x, y) = …`
    Define(Name, Vec<Name>, Node),
    Goal(Node),
    Valid(Node),
    Misere,
    Problem(Instruction),
    Draws,
}

impl Statement {
    pub fn gives_moves(&self) -> bool {
        matches!(self, Self::Take { .. } | Self::Move { .. } | Self::Octal(_))
    }
}

#[derive(Debug)]
pub(crate) struct Field {
    pub name: Name,
    pub default: Option<Node>,
}

/// What a `for` clause assigns to.
#[derive(Clone, Debug)]
pub(crate) enum Target {
    Name(Name),
    Tuple(Vec<Target>),
}

impl Target {
    pub fn names(&self) -> Vec<&Name> {
        match self {
            Self::Name(name) => vec![name],
            Self::Tuple(parts) => parts.iter().flat_map(Self::names).collect(),
        }
    }
}

/// An expression or a clause. An `if` clause is just its condition.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub form: Form,
    pub children: Vec<Node>,
    pub span: Span,
    /// The longest way down to a leaf, which bounds every later recursion.
    pub height: usize,
}

impl Node {
    /// The innermost operand that its text starts with. Brackets are not entered.
    pub fn first_operand(&self) -> &Self {
        let is_operator = matches!(self.form, Form::Binary(_) | Form::Range);
        let first =
            self.children.first().filter(|it| is_operator && it.span.start == self.span.start);
        first.map_or(self, Self::first_operand)
    }

    /// The innermost operand that its text ends with. Brackets are not entered.
    pub fn last_operand(&self) -> &Self {
        let last = self.children.last().filter(|it| it.span.end == self.span.end);
        last.map_or(self, Self::last_operand)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Number(i64),
    /// A long list of plain numbers, which is read from its text: see [`super::data`].
    Data,
    Name(String),
    Unary(Unary),
    Binary(Binary),
    /// `a < b <= c`: one more child than comparisons.
    Chain(Vec<Comparison>),
    And,
    Or,
    /// Children: condition, value if true, value if false.
    Conditional,
    Range,
    Tuple,
    List,
    /// Children: the clauses, then the item.
    Comprehension {
        bracketed: bool,
    },
    /// A clause. Its child is the sequence.
    For(Target),
    Index,
    /// Children: the sequence, then those of start, stop and step that are present.
    Slice([bool; 3]),
    Call(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unary {
    Negate,
    Invert,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    In,
    NotIn,
}

impl Comparison {
    /// The comparison that holds exactly when this one fails.
    pub fn negated(self) -> Self {
        match self {
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Greater => Self::AtMost,
            Self::AtLeast => Self::Less,
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::In => Self::NotIn,
            Self::NotIn => Self::In,
        }
    }
}
