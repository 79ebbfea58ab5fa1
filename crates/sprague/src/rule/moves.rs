//! Questions about one state: its options, its goal, and whether a given move is legal.

use super::value::{Items, Sequence};
use super::{Aim, Choice, Evaluator, Expr, Kind, Op, Options, Value};
use crate::error::{Result, unless_faulty};
use crate::message::{part, say, so_many};

/// An option in the form that tells two apart: its distinct states, rising, with their counts.
pub(crate) type Parts = Vec<(Vec<i64>, i64)>;

impl<'a> Evaluator<'a> {
    /// The state that the user means by `given`: those fields, then the defaults.
    pub fn start_state(&mut self, given: &[i64]) -> Result<Vec<i64>> {
        let mut state = given.to_vec();
        self.add_defaults(&mut state).map(|()| state)
    }

    /// Appends the memory fields to the given ones.
    #[inline]
    pub fn add_defaults(&mut self, state: &mut Vec<i64>) -> Result<()> {
        let defaults = self.rule.defaults();
        for (place, default) in defaults.iter().enumerate() {
            if default.as_int().is_none() {
                self.load(state);
                self.lacking = defaults.len() - place;
            }
            state.push(self.int(default)?);
        }
        Ok(())
    }

    /// Visits the options of `state`. The visitor returns whether to go on.
    pub fn each_option(
        &mut self,
        state: &[i64],
        visit: impl FnMut(Choice) -> Result<bool>,
    ) -> Result<bool> {
        self.each_option_for(Aim::All, state, visit)
    }

    fn each_option_for(
        &mut self,
        aim: Aim,
        state: &[i64],
        mut visit: impl FnMut(Choice) -> Result<bool>,
    ) -> Result<bool> {
        let mut words = Vec::new();
        self.each_run_for(aim, state, &mut |this, run| {
            if run.step.is_empty() {
                return visit(run.first);
            }
            for k in 0..=run.last {
                this.meter.spend(8 + run.step.len() as u64)?;
                if this.admits(&run, k)? && !visit(run.at(k, &mut words))? {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    /// Lists the options of `state`, stopping once they fill `room` words. True if that was all.
    pub fn list_options(
        &mut self,
        state: &[i64],
        room: usize,
        options: &mut Options,
    ) -> Result<bool> {
        options.clear();
        self.each_option(state, |choice| options.push(choice).map(|()| options.words.len() < room))
    }

    pub fn has_options(&mut self, state: &[i64]) -> Result<bool> {
        Ok(!self.each_option_for(Aim::Soon, state, |_| Ok(false))?)
    }

    pub fn meets_goal(&mut self, state: &[i64]) -> Result<bool> {
        let Some(goal) = &self.rule.goal else { return Ok(false) };
        self.load(state);
        self.holds(goal)
    }

    #[inline]
    pub fn is_valid(&mut self, state: &[i64]) -> Result<bool> {
        let Some(valid) = &self.rule.valid else { return Ok(true) };
        self.load(state);
        self.holds(valid)
    }

    /// Refuses the heap at `index` of a position, unless the game has that state.
    pub fn check_valid(&mut self, index: usize, state: &[i64]) -> Result<()> {
        let (rule, is_valid) = (self.rule, self.is_valid(state)?);
        let Some(valid) = rule.valid.as_ref().filter(|_| !is_valid) else { return Ok(()) };
        let (mut failed, shown) = (valid, rule.show_state(state));
        while let (Op::And, [first, second]) = (&failed.op, &failed.args[..]) {
            failed = if self.holds(first)? { second } else { first };
        }
        Err(rule.sources.error(failed.span, say::invalid_heap(index + 1, shown)))
    }

    /// Whether nobody is ever to move at `state`: it is not valid, or it meets the goal.
    #[inline]
    pub fn is_out_of_play(&mut self, state: &[i64]) -> Result<bool> {
        Ok(!self.is_valid(state)? || self.meets_goal(state)?)
    }

    /// Whether taking this option wins the whole game at once.
    pub fn reaches_goal(&mut self, choice: Choice) -> Result<bool> {
        if self.rule.goal.is_none() {
            return Ok(false);
        }
        if choice.0.is_empty() && self.rule.has_one_field() {
            return self.meets_goal(&[0]);
        }
        for (state, _) in choice.parts() {
            if self.meets_goal(state)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether a part that is the heap 0 is left out of an option, because it has no moves.
    pub fn drops_zero(&mut self) -> Result<bool> {
        Ok(self.rule.has_one_field() && unless_faulty(self.has_options(&[0]))? == Some(false))
    }

    /// Whether `from` has the option `to`, without listing its options.
    pub fn is_legal(&mut self, from: &[i64], to: Choice) -> Result<bool> {
        Ok(!self.each_match(from, to, |_| false)?)
    }

    /// The option of `from` that leaves the heaps `to`, as the rule writes it. Of several that
    /// differ only in parts of size 0, it is one that reaches the goal.
    pub fn find_option(&mut self, from: &[i64], to: &[i64]) -> Result<Option<Vec<i64>>> {
        let (mut matches, wants_all) =
            (Vec::new(), self.rule.has_one_field() && self.rule.goal.is_some());
        self.each_match(from, Choice(to), |option| {
            if !matches.iter().any(|known: &Vec<i64>| known == option.0) {
                matches.push(option.0.to_vec());
            }
            wants_all
        })?;
        while let Some(option) = matches.pop() {
            if matches.is_empty() || self.reaches_goal(Choice(&option))? {
                return Ok(Some(option));
            }
        }
        Ok(None)
    }

    /// Visits the options of `from` that leave the heaps `to`. The visitor returns whether to go on.
    fn each_match(
        &mut self,
        from: &[i64],
        to: Choice,
        mut visit: impl FnMut(Choice) -> bool,
    ) -> Result<bool> {
        let drops_zero = self.drops_zero()?;
        let wanted = to.canonical(drops_zero);
        let mut fields: Vec<i64> =
            wanted.iter().flat_map(|(state, _)| state.clone()).chain([0]).collect();
        fields.sort_unstable();
        fields.dedup();
        let mut words = Vec::new();
        let aim = match &wanted[..] {
            [(state, 1)] => Aim::At(state),
            _ => Aim::All,
        };
        self.each_run_for(aim, from, &mut |this, run| {
            // In a match, the first word that varies equals some wanted field.
            let steps: Vec<u64> = match run.step.iter().position(|&step| step != 0) {
                Some(place) => fields.iter().filter_map(|&field| run.solve(place, field)).collect(),
                None => vec![0],
            };
            for k in steps {
                let option = run.at(k, &mut words);
                if option.canonical(drops_zero) == wanted && this.admits(&run, k)? && !visit(option)
                {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    /// Evaluates what follows `move` into the words of an option, which may have negative fields.
    pub(super) fn write_result(&mut self, result: &Expr, words: &mut Vec<i64>) -> Result<()> {
        words.clear();
        if self.write_plain_state(result, words)? {
            return Ok(());
        }
        if result.op == Op::List {
            for part in &result.args {
                if !self.write_plain_state(part, words)? {
                    let state = self.value(part)?;
                    self.write_state(part, &state, 1, words)?;
                }
            }
            return Ok(());
        }
        match self.value(result)? {
            Value::Seq(heaps) if heaps.kind == Kind::List => {
                self.write_heaps(result, &heaps, 1, words)
            }
            Value::Seq(items) if items.kind == Kind::Made => {
                let cause = say::neither_state_nor_heaps(Value::Seq(items));
                let source = self.rule.sources.quote(result.span);
                let mut help = say::move_per_item(source);
                if !self.rule.has_one_field() {
                    help = say::also(help, say::use_tuple());
                }
                Err(self.fault(result, cause).with_help(help))
            }
            state => self.write_state(result, &state, 1, words),
        }
    }

    /// Writes a number or a tuple of numbers without making a value of it. False if it is neither.
    fn write_plain_state(&mut self, state: &Expr, words: &mut Vec<i64>) -> Result<bool> {
        let fields = match state.op {
            Op::Tuple if state.depth == Some(1) => &state.args[..],
            _ if state.is_number() => std::slice::from_ref(state),
            _ => return Ok(false),
        };
        if self.rule.arity() != Some(fields.len()) {
            return Ok(false);
        }
        words.extend([1, fields.len() as i64]);
        for field in fields {
            words.push(self.int(field)?);
        }
        Ok(true)
    }

    fn write_heaps(
        &self,
        result: &Expr,
        heaps: &Sequence,
        times: i64,
        words: &mut Vec<i64>,
    ) -> Result<()> {
        match &heaps.items {
            Items::Repeat(part, copies) => {
                let times = times
                    .checked_mul(*copies)
                    .ok_or_else(|| self.fault(result, say::overflow()))?;
                self.write_heaps(result, part, times, words)
            }
            Items::Join(a, b) => {
                [a, b].iter().try_for_each(|part| self.write_heaps(result, part, times, words))
            }
            _ => heaps.iter().try_for_each(|state| self.write_state(result, &state, times, words)),
        }
    }

    fn write_state(
        &self,
        result: &Expr,
        state: &Value,
        times: i64,
        words: &mut Vec<i64>,
    ) -> Result<()> {
        let arity = self.rule.arity();
        match state {
            Value::Int(size) if arity == Some(1) => words.extend([times, 1, *size]),
            Value::Seq(fields)
                if fields.kind == Kind::Tuple && arity.is_none_or(|n| n as u128 == fields.len) =>
            {
                let len = u64::try_from(fields.len).unwrap_or(u64::MAX);
                self.meter.check_room(
                    part::a_state,
                    len.saturating_add(words.len() as u64).saturating_mul(8),
                )?;
                self.meter.spend(len)?;
                words.extend([times, len as i64]);
                for field in fields.iter() {
                    words.push(self.number(result, &field)?);
                }
            }
            _ => {
                let wanted = match arity {
                    Some(1) => part::a_number(),
                    Some(fields) => part::a_tuple_of(so_many(fields, part::field)),
                    None => part::a_tuple(),
                };
                return Err(self.fault(result, say::wrong_state(wanted, state)));
            }
        }
        Ok(())
    }
}

impl Choice<'_> {
    pub fn canonical(self, drops_zero: bool) -> Parts {
        let kept = self.parts().filter(|(state, _)| !(drops_zero && *state == [0]));
        let mut parts: Parts = kept.map(|(state, times)| (state.to_vec(), times)).collect();
        parts.sort_unstable();
        parts.dedup_by(|next, kept| {
            let same = next.0 == kept.0;
            kept.1 = kept.1.saturating_add(if same { next.1 } else { 0 });
            same
        });
        parts
    }
}
