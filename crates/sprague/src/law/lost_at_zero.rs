//! The law of outcomes that follows from one of values: a heap is lost exactly when its value is 0.

use std::sync::Arc;

use super::{Known, Law, Proof, periodic};
use crate::budget::Meter;
use crate::error::{Result, unless_faulty};
use crate::measure::Measure;
use crate::message::{Message, formula};
use crate::proof::Certificate;
use crate::rule::{Expr, Function, Op, Rule};
use crate::syntax::{Binary, Comparison};
use crate::term::{Names, Term, plus};
use crate::text::listed;
use crate::values::{UNKNOWN, outcome_of};

#[derive(Debug)]
struct LostAtZero {
    values: Arc<dyn Law>,
    formula: Message,
    /// In the rule's own names, with its tables written out.
    condition: Option<String>,
}

/// The outcomes of normal play from a law of values, with its basis.
pub(crate) fn outcomes_of(known: Known, rule: &Rule, meter: &Meter) -> Result<Known> {
    if let Some(repeating) = periodic::outcomes_of(&*known.law, rule, meter)? {
        return Ok(known.implying(repeating));
    }
    let (values, names) = (known.law.clone(), &mut known.names(rule));
    let formula = formula::lost_at_value(listed(&names.fields), 0, values.wording());
    let condition =
        condition(&*values, names, rule, meter)?.or_else(|| by_automaton(&*values, names));
    Ok(known.implying(Arc::new(LostAtZero { values, formula, condition })))
}

fn condition(
    law: &dyn Law,
    names: &mut Names,
    rule: &Rule,
    meter: &Meter,
) -> Result<Option<String>> {
    let Some(text) = law.expression(names) else { return Ok(None) };
    let Some(term) = unless_faulty(Term::read(names.scope(meter)?, "law", &text, meter))? else {
        return Ok(None);
    };
    if !calls_itself(&term.body) {
        return Ok(Some(format!("({text}) == 0")));
    }
    let lost = is_zero(&term.body, rule.is_unrestricted());
    Ok(lost.and_then(|lost| term.scope.written(&lost, names.fields.len())))
}

/// The condition that `value` is 0, where a call of the law now gives an outcome. `None` if more
/// of the call's value matters than that. Without marks, no call gives less than 0.
fn is_zero(value: &Expr, lacks_marks: bool) -> Option<Expr> {
    let int = |number| Expr::int(number, value.span);
    let is_call =
        |expr: &Expr| expr.op == Op::Call(Function::Law) && !expr.args.iter().any(calls_itself);
    match (&value.op, &value.args[..]) {
        (Op::Int(number), _) => Some(int((*number == 0).into())),
        _ if !calls_itself(value) => Some(value.clone().compare(Comparison::Equal, int(0))),
        _ if is_call(value) => Some(value.clone()),
        (Op::If, [test, yes, no]) if !calls_itself(test) => {
            let args = vec![test.clone(), is_zero(yes, lacks_marks)?, is_zero(no, lacks_marks)?];
            Some(Expr::new(Op::If, args, value.span))
        }
        (Op::Binary(Binary::Add), [call, more]) if is_call(call) && more.as_int() > Some(0) => {
            lacks_marks.then(|| int(0))
        }
        _ => None,
    }
}

fn calls_itself(expr: &Expr) -> bool {
    expr.op == Op::Call(Function::Law) || expr.args.iter().any(calls_itself)
}

fn by_automaton(law: &dyn Law, names: &mut Names) -> Option<String> {
    let certificate = law.certificate().filter(|it| it.offsets.len() == names.fields.len())?;
    let list = names.table("LAW", certificate.graph.listed())?;
    let tracks = names.fields.iter().zip(&certificate.offsets).map(|(name, &by)| plus(name, by));
    Some(format!("accepts({list}, [{}, {}])", listed(tracks), u8::from(certificate.is_log)))
}

impl Law for LostAtZero {
    fn measure(&self) -> Measure {
        Measure::Outcome
    }

    fn kind(&self) -> &'static str {
        self.values.kind()
    }

    fn proof(&self) -> Option<Proof> {
        self.values.proof()
    }

    fn certificate(&self) -> Option<&Certificate> {
        self.values.certificate()
    }

    fn wording(&self) -> Message {
        self.formula.clone()
    }

    fn expression(&self, _: &mut Names) -> Option<String> {
        self.condition.clone()
    }

    fn domain(&self, names: &mut Names) -> Option<String> {
        self.values.domain(names)
    }

    fn value(&self, state: &[i64], meter: &Meter) -> Result<u64> {
        let cell = self.values.value(state, meter)?;
        Ok(if cell == UNKNOWN { cell } else { outcome_of(cell) })
    }

    /// A program has the law of values.
    fn guide(&self) -> Option<String> {
        None
    }
}
