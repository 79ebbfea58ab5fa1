//! A checked expression as text that needs nothing of its rule but the fields.

use super::{Expr, Kind, Layout, Op, Pattern, Rule, Slot, Value};
use crate::syntax::{Binary, Comparison, Unary};

/// How tightly a form binds, from the loosest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Or,
    And,
    Not,
    Comparison,
    Range,
    Bits,
    Sum,
    Product,
    Sign,
    Atom,
}

impl Rule {
    /// The condition of `valid` over the first `fields` fields. The others are at their defaults.
    /// `None` if it holds a very long constant.
    pub fn written_valid(&self, fields: usize) -> Option<String> {
        // It speaks of the flat tuple, which no user sees.
        self.written(self.valid.as_ref().filter(|_| self.tail().is_empty())?, fields)
    }

    /// The same for any expression over the fields.
    pub fn written(&self, expr: &Expr, fields: usize) -> Option<String> {
        Writer { rule: self, fields, loops: Vec::new() }.within(expr, Level::And)
    }
}

struct Writer<'r> {
    rule: &'r Rule,
    fields: usize,
    loops: Vec<(Slot, String)>,
}

impl Writer<'_> {
    fn within(&mut self, expr: &Expr, least: Level) -> Option<String> {
        let (text, level) = self.form(expr)?;
        Some(if level < least { format!("({text})") } else { text })
    }

    fn list(&mut self, items: &[Expr]) -> Option<String> {
        let items = items.iter().map(|item| self.within(item, Level::Or));
        Some(items.collect::<Option<Vec<_>>>()?.join(", "))
    }

    fn form(&mut self, expr: &Expr) -> Option<(String, Level)> {
        use Level::{And, Atom, Bits, Not, Or, Product, Range, Sign, Sum};
        let (sign, level, [left, right]) = match (&expr.op, &expr.args[..]) {
            (Op::Or, _) => ("or", Or, [Or; 2]),
            (Op::And, _) => ("and", And, [And; 2]),
            (&Op::Compare(comparison), _) => (sign_of(comparison), Level::Comparison, [Range; 2]),
            (Op::Range, [a, b]) => {
                return Some((
                    format!("{}..{}", self.within(a, Sum)?, self.within(b, Sum)?),
                    Range,
                ));
            }
            (Op::Binary(operator), both) => match operator {
                Binary::Add => ("+", Sum, [Sum, Product]),
                Binary::Subtract => ("-", Sum, [Sum, Product]),
                Binary::Multiply => ("*", Product, [Product, Sign]),
                Binary::Divide => ("/", Product, [Product, Sign]),
                Binary::Remainder => ("%", Product, [Product, Sign]),
                Binary::Power => ("**", Sign, [Atom; 2]),
                Binary::ShiftLeft => ("<<", Bits, [Sum; 2]),
                Binary::ShiftRight => (">>", Bits, [Sum; 2]),
                Binary::BitAnd => ("&", Bits, [Sum; 2]),
                Binary::BitOr => ("|", Bits, [Sum; 2]),
                // `2 ^ k` would be refused as a slip.
                Binary::BitXor => return Some((format!("xor({})", self.list(both)?), Atom)),
            },
            (Op::Unary(operator), [inner]) => {
                let (sign, level) = match operator {
                    Unary::Not => ("not ", Not),
                    Unary::Negate => ("-", Sign),
                    Unary::Invert => ("~", Sign),
                };
                return Some((format!("{sign}{}", self.within(inner, Atom)?), level));
            }
            _ => return Some((self.atom(expr)?, Atom)),
        };
        let (a, b) = (self.within(&expr.args[0], left)?, self.within(&expr.args[1], right)?);
        Some((format!("{a} {sign} {b}"), level))
    }

    fn atom(&mut self, expr: &Expr) -> Option<String> {
        Some(match (&expr.op, &expr.args[..]) {
            (Op::Int(i64::MIN), _) => format!("(-{} - 1)", i64::MAX),
            (Op::Int(number @ ..0), _) => format!("({number})"),
            (Op::Int(number), _) => number.to_string(),
            (&Op::Var(slot), _) => self.variable(slot)?,
            (Op::Tuple | Op::List | Op::Const(Value::Seq(_)), _) => match expr.items()? {
                (Kind::Tuple, items) if items.len() == 1 => format!("({},)", self.list(&items)?),
                (Kind::Tuple, items) => format!("({})", self.list(&items)?),
                (_, items) => format!("[{}]", self.list(&items)?),
            },
            (Op::If, [test, yes, no]) => {
                let [yes, test, no] = [yes, test, no].map(|part| self.within(part, Level::Or));
                format!("({} if {} else {})", yes?, test?, no?)
            }
            (Op::Comprehension(_), _) => format!("[{}]", self.comprehension(expr)?),
            (Op::Call(function), [only @ Expr { op: Op::Comprehension(_), .. }]) => {
                format!("{}({})", function.row().name, self.comprehension(only)?)
            }
            (Op::Call(function), args) => format!("{}({})", function.row().name, self.list(args)?),
            (Op::Index, [items, place]) => {
                format!("{}[{}]", self.within(items, Level::Atom)?, self.within(place, Level::Or)?)
            }
            (Op::Slice(present), [items, ends @ ..]) => {
                let mut ends = ends.iter();
                let [start, stop, step] = present.map(|is_there| match is_there {
                    true => self.within(ends.next()?, Level::Or),
                    false => Some(String::new()),
                });
                let step = if present[2] { format!(":{}", step?) } else { String::new() };
                format!("{}[{}:{}{step}]", self.within(items, Level::Atom)?, start?, stop?)
            }
            _ => return None,
        })
    }

    fn variable(&mut self, slot: Slot) -> Option<String> {
        if slot < self.fields {
            return Some(self.rule.slot_names[slot].clone());
        }
        if let Layout::Fields { given, defaults } = &self.rule.layout
            && let Some(default) = defaults.get(slot.checked_sub(*given)?)
        {
            return self.within(default, Level::Atom);
        }
        self.loops.iter().rfind(|(bound, _)| *bound == slot).map(|(_, name)| name.clone())
    }

    fn comprehension(&mut self, expr: &Expr) -> Option<String> {
        let ((item, clauses), outer) = (expr.args.split_last()?, self.loops.len());
        let mut text = String::new();
        for clause in clauses {
            text += &match &clause.op {
                Op::For(pattern) => {
                    let items = self.within(&clause.args[0], Level::Or)?;
                    format!(" for {} in {items}", self.target(pattern))
                }
                _ => format!(" if {}", self.within(clause, Level::Or)?),
            };
        }
        let item = self.within(item, Level::Or)?;
        self.loops.truncate(outer);
        Some(item + &text)
    }

    /// A function's body was put in place, so its variables may have the names of others.
    fn target(&mut self, pattern: &Pattern) -> String {
        match pattern {
            &Pattern::Slot(slot) => {
                let mut name = self.rule.slot_names[slot].clone();
                while self.rule.field_names().contains(&name)
                    || self.loops.iter().any(|(_, taken)| *taken == name)
                {
                    name.push('_');
                }
                self.loops.push((slot, name.clone()));
                name
            }
            Pattern::Tuple(parts) => {
                format!("({})", String::from_iter(parts.iter().map(|part| self.target(part) + ",")))
            }
        }
    }
}

fn sign_of(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Less => "<",
        Comparison::AtMost => "<=",
        Comparison::Greater => ">",
        Comparison::AtLeast => ">=",
        Comparison::Equal => "==",
        Comparison::Unequal => "!=",
        Comparison::In => "in",
        Comparison::NotIn => "not in",
    }
}

#[cfg(test)]
mod tests {
    use crate::budget::{Budget, Meter};
    use crate::random_rules::expressions::number;
    use crate::rule::{Evaluator, Rule};

    #[test]
    fn a_written_condition_is_read_back_with_its_values() {
        let (meter, mut compared) = (&Meter::new(&Budget::default().with_time_limit(None)), 0);
        let read =
            |test: &str| Rule::read("", &format!("state a, b; move (); valid {test}"), &[], meter);
        for seed in 0..400 {
            let text = number(&mut fastrand::Rng::with_seed(seed), &["a", "b"], 3);
            let rule = read(&text).unwrap();
            let Some(written) = rule.written_valid(2) else { continue };
            let again = read(&written).unwrap_or_else(|error| panic!("{written}: {error}"));
            for state in [[0, 0], [1, 5], [7, 2], [12, 12]] {
                let [old, new] = [&rule, &again].map(|rule| {
                    let mut evaluator = Evaluator::new(rule, meter);
                    evaluator.load(&state);
                    evaluator.int(rule.valid.as_ref()?).ok()
                });
                assert_eq!(old, new, "{text} as {written}");
                compared += u32::from(old.is_some());
            }
        }
        assert!(compared > 500, "{compared}");
    }
}
