//! Text with expressions in braces.

use crate::budget::Meter;
use crate::error::Result;
use crate::message::{part, say};
use crate::rule::{Evaluator, Expr, Slot, Symbolic, Value};
use crate::syntax::{Node, parse_text};

pub(crate) type Piece = crate::syntax::Piece<Expr>;

#[derive(Clone, Default)]
pub(crate) struct Template(pub Vec<Piece>);

impl Template {
    pub(super) fn resolve(
        pieces: &[crate::syntax::Piece<Node>],
        resolve: &mut dyn FnMut(&Node) -> Result<Expr>,
    ) -> Result<Self> {
        let piece = |piece: &crate::syntax::Piece<Node>| match piece {
            crate::syntax::Piece::Text(text) => Ok(Piece::Text(text.clone())),
            crate::syntax::Piece::Value(node) => resolve(node).map(Piece::Value),
        };
        pieces.iter().map(piece).collect::<Result<_>>().map(Self)
    }

    /// The text of a flag.
    pub fn parse(flag: &str, text: &str, names: &mut Symbolic, meter: &Meter) -> Result<Self> {
        let source = names.rule.sources.add(flag, text);
        let pieces = parse_text(&names.rule.sources, names.rule.sources.whole(source), false)?;
        Self::resolve(&pieces, &mut |node| {
            let value = names.node(node, meter)?;
            if value.free_slots().is_empty() {
                Evaluator::new(&names.rule, meter).value(&value)?;
            }
            match value.depth {
                Some(0 | 1) => Ok(value),
                _ => Err(names.rule.sources.error(node.span, say::not_printable())),
            }
        })
    }

    pub fn push(&mut self, piece: Piece) {
        match (self.0.last_mut(), piece) {
            (Some(Piece::Text(text)), Piece::Text(more)) => *text += &more,
            (_, piece) => self.0.push(piece),
        }
    }

    /// With a line end, unless its own text closes with one.
    pub fn as_lines(&self) -> Self {
        let mut lines = self.clone();
        if !matches!(self.0.last(), Some(Piece::Text(text)) if text.ends_with('\n')) {
            lines.push(Piece::Text("\n".into()));
        }
        lines
    }

    pub fn write(&self, evaluator: &mut Evaluator, output: &mut String) -> Result<()> {
        for piece in &self.0 {
            match piece {
                Piece::Text(text) => output.push_str(text),
                Piece::Value(value) => {
                    let (value, start) = (evaluator.value(value)?, output.len());
                    write_numbers(&value, start, evaluator.meter, output)?;
                }
            }
        }
        Ok(())
    }

    pub fn values(&self) -> impl Iterator<Item = &Expr> {
        self.0.iter().filter_map(|piece| match piece {
            Piece::Value(value) => Some(value),
            Piece::Text(_) => None,
        })
    }

    /// Whether the variable stands somewhere as it is, apart from any other text.
    pub fn shows_as_tokens(&self, slot: Slot) -> bool {
        let is_gap =
            |at: Option<usize>, test: fn(&str) -> bool| match at.and_then(|at| self.0.get(at)) {
                Some(Piece::Text(text)) => test(text),
                other => other.is_none(),
            };
        (0..self.0.len()).any(|at| {
            matches!(&self.0[at], Piece::Value(value) if value.is_var(slot))
                && is_gap(at.checked_sub(1), |text| text.ends_with([' ', '\n', '\t']))
                && is_gap(Some(at + 1), |text| text.starts_with([' ', '\n', '\t']))
        })
    }

    /// A bound on the tokens that it prints, if each value is one.
    pub fn most_tokens(&self) -> usize {
        let tokens = |piece: &Piece| match piece {
            Piece::Text(text) => text.split_whitespace().count(),
            Piece::Value(_) => 1,
        };
        self.0.iter().map(tokens).sum()
    }

    pub fn uses(&self, slot: Slot) -> bool {
        self.values().any(|value| value.uses(slot))
    }
}

/// Appends the numbers at any depth, with a space before each that is not at `start`.
fn write_numbers(value: &Value, start: usize, meter: &Meter, output: &mut String) -> Result<()> {
    match value {
        Value::Int(number) => {
            output.extend((output.len() > start).then_some(' '));
            output.push_str(itoa::Buffer::new().format(*number));
            meter.spend(20)
        }
        Value::Seq(items) => {
            let len = u64::try_from(items.len).unwrap_or(u64::MAX);
            meter.check_room(
                part::the_output,
                len.saturating_mul(8).saturating_add(output.len() as u64),
            )?;
            meter.spend(len)?;
            items.iter().try_for_each(|item| write_numbers(&item, start, meter, output))
        }
    }
}
