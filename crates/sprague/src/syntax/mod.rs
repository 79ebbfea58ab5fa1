//! Text to a tree with spans.
//!
//! ```text
//! rule       = { statement (";" | line end) }
//! statement  = ("take" | "move") expr { "," expr } { clause }
//!            | "octal" CODE | "let" NAME "=" expr | ("goal" | "valid") expr
//!            | "unordered" | "misere" | "state" NAME "..." | "state" field { "," field }
//! field      = NAME [ "=" expr ]
//! clause     = "for" target "in" expr | "if" expr
//! target     = NAME | "(" target { "," target } ")"
//! expr       = operators, loosest first:  or   and   not   < <= > >= == != in   ..
//!              |   ^   &   << >>   + -   * / // %   unary - + ~   **   call, index, slice
//! inner      = expr [ "if" expr "else" inner ]
//! atom       = NUMBER | NAME | "(" items ")" | "[" items "]"
//! items      = [ inner { "," inner } [ "," ] ] | inner "for" target "in" expr { clause }
//! ```
//!
//! A problem file adds the statements of [`problem`].

pub(crate) mod data;
mod expression;
mod item;
mod lexer;
mod octal;
mod parser;
mod problem;
mod source;
mod text;
mod tree;

pub(crate) use item::{Cell, Entry, Item, Promise};
pub(crate) use lexer::whole_number;
pub(crate) use octal::{Digit, OctalCode};
pub(crate) use parser::{DEEPEST_NESTING, parse_expression, parse_rule};
pub(crate) use problem::{ENDLESS, Instruction, instructions};
pub(crate) use source::{Sources, Span};
pub(crate) use text::{Piece, parse_text};
pub(crate) use tree::{Binary, Comparison, Field, Form, Name, Node, Statement, Target, Unary};
