//! Finds where C++ and Pascal would compute in 32 bits, and whether that is enough.

use super::tree::{Expr, Global, Op, Program, Set};

/// No list is longer, and no counted loop runs for longer.
pub(super) const LONGEST: i128 = 1 << 30;

pub(super) struct Widths<'a> {
    pub program: &'a Program,
    /// The variables that have 32 bits.
    pub counters: Set,
}

impl Program {
    /// Which of the signed types of 8, 16, 32 and 64 bits the items of a table have.
    pub fn item_size(&self, table: &Global) -> usize {
        let fits = |size: &usize| self.largest(table) < 1 << ((8 << size) - 1);
        (0..3).find(fits).filter(|_| table.is_narrow || table.bits.is_some()).unwrap_or(3)
    }

    fn largest(&self, table: &Global) -> i128 {
        if let Some(bits) = table.bits {
            return (1 << (bits - 1)) - 1;
        }
        let items = table.value.operands().iter().filter_map(|item| self.constant(item));
        items.map(|item| i128::from(item).abs()).max().unwrap_or(0)
    }

    /// The table that `list` names, if its items have fewer than 64 bits.
    pub fn narrow_table(&self, list: &Expr) -> Option<&Global> {
        self.global(list.root()?).filter(|table| self.item_size(table) < 3)
    }
}

impl Widths<'_> {
    /// A bound on the magnitude of `expr`, unless its type surely has 64 bits.
    pub fn narrow(&self, expr: &Expr) -> Option<i128> {
        let Expr::Apply(op, operands) = expr else {
            if expr.root().is_some_and(|name| self.counters.contains(name)) {
                return Some(LONGEST);
            }
            let magnitude = i128::from(self.program.constant(expr)?).abs();
            return (magnitude < 1 << 32).then_some(magnitude);
        };
        match (op, &operands[..]) {
            (Op::Index, [list, _]) => Some(self.program.largest(self.program.narrow_table(list)?)),
            (Op::BuiltIn("len"), _) => Some(LONGEST),
            (Op::BuiltIn("int" | "popcount" | "trailing_zeros" | "bit_length"), _) => Some(64),
            (Op::Negate | Op::BuiltIn("abs"), [a]) => self.narrow(a),
            (Op::Choice | Op::BuiltIn("min" | "max"), [.., a, b]) => {
                Some(self.narrow(a)?.max(self.narrow(b)?))
            }
            (Op::Binary(sign), [a, b]) => self.reach(sign, a, b).filter(|&reach| reach < 1 << 31),
            _ => None,
        }
    }

    /// Whether the left operand has to be made 64 bits wide.
    pub fn overflows(&self, sign: &str, a: &Expr, b: &Expr) -> bool {
        self.reach(sign, a, b).is_some_and(|reach| reach >= 1 << 31)
    }

    fn reach(&self, sign: &str, a: &Expr, b: &Expr) -> Option<i128> {
        let a = self.narrow(a)?;
        let places = || self.program.constant(b).filter(|places| (0..31).contains(places));
        Some(match sign {
            "<<" => places().map_or(i128::MAX, |places| a << places),
            ">>" => places().map_or(i128::MAX, |_| a),
            "+" | "-" => a + self.narrow(b)?,
            "*" => a * self.narrow(b)?,
            "//" | "%" => self.narrow(b).map(|_| a)?,
            "&" | "|" | "^" => (2 << a.max(self.narrow(b)?).max(1).ilog2()) - 1,
            _ => return None,
        })
    }
}
