//! A rule as formulas: its states, its moves and its goal.

use std::cell::OnceCell;
use std::rc::Rc;

use super::translate::{Cases, Symbol, Translator, guarded, in_some, mapped};
use crate::automata::{Definition, Formula, Logic, Numeration, Sum, Var};
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::message::{Message, reason};
use crate::rule::{Expr, Kind, Layout, Rule};

/// Play from the starts is followed for this many moves, in search of all the states that it reaches.
const MOST_MOVES: usize = 5;

/// The heaps that a move leaves, each as the numbers on its tracks.
pub(super) type Parts = Vec<Vec<Sum>>;

pub(crate) struct Arena<'a> {
    pub logic: Logic<'a>,
    pub rule: &'a Rule,
    /// A track holds a field plus its offset, which is 0 unless the field's default can be negative.
    pub tracks: Vec<Var>,
    pub offsets: Vec<i64>,
    /// The greatest number on each track, if there is one.
    pub bounds: Vec<Option<i128>>,
    /// The states that laws speak of. They include the starts, and no move leaves them.
    pub domain: Formula,
    pub(super) valid: Formula,
    pub(super) starts: Formula,
    pub(super) goal: Rc<Definition>,
    /// The states with a move to the goal.
    pub(super) hot: Formula,
    pub(super) moves: Cases<Parts>,
    reached: OnceCell<(Formula, bool)>,
}

impl<'a> Arena<'a> {
    /// A limit is the error where automata cannot say the rule, or it has a fault at some state.
    pub fn new(rule: &'a Rule, numeration: Numeration, meter: &'a Meter) -> Result<Self> {
        let unsayable = || Error::fixed_limit(reason::unsayable(reason::any_tuple()));
        let (logic, [yes, no]) = (Logic::new(numeration, meter), [true, false].map(Formula::truth));
        let tracks = logic.vars(rule.arity().ok_or_else(unsayable)?);
        let mut arena = Self {
            offsets: vec![0; tracks.len()],
            bounds: vec![None; tracks.len()],
            domain: yes.clone(),
            valid: yes.clone(),
            starts: yes,
            goal: no.clone().named("goal", tracks.clone()),
            hot: no,
            moves: Vec::new(),
            reached: OnceCell::new(),
            logic,
            rule,
            tracks,
        };
        let mut faults = Vec::new();
        arena.read_states(&mut faults)?;
        arena.read_moves(&mut faults)?;
        arena.find_bounds()?;
        arena.refuse_faults(&arena.domain.and(Formula::any(faults).only_of(&arena.tracks)))?;
        Ok(arena)
    }

    fn refuse_faults(&self, faulty: &Formula) -> Result<()> {
        let Some(tracks) = self.logic.least(faulty, &self.tracks)? else { return Ok(()) };
        let state = self.state(&tracks).map(|state| self.rule.show_state(&state));
        let state = state.map_or_else(reason::huge_state, Message::from);
        Err(Error::fixed_limit(reason::rule_may_fault(state)))
    }

    /// The state with these numbers on its tracks, unless a field is too large.
    pub fn state(&self, tracks: &[i128]) -> Option<Vec<i64>> {
        let fields = tracks.iter().zip(&self.offsets);
        fields.map(|(track, &offset)| (track - i128::from(offset)).try_into().ok()).collect()
    }

    pub(super) fn fields(&self) -> Vec<Sum> {
        let tracks = self.tracks.iter().zip(&self.offsets);
        tracks.map(|(&track, &offset)| Sum::of(track) - i128::from(offset)).collect()
    }

    /// For expressions with the variables of `scope`, at the states of `within`.
    pub(super) fn translator<'t>(&'t self, scope: &'t Rule, within: Formula) -> Translator<'t> {
        Translator::new(&self.logic, scope, &self.fields(), within)
    }

    fn read_states(&mut self, faults: &mut Vec<Formula>) -> Result<()> {
        let Layout::Fields { given, defaults } = &self.rule.layout else { return Ok(()) };
        for (field, default) in (*given..).zip(defaults) {
            let mut translator = self.translator(self.rule, self.starts.clone());
            let (values, mut offset) = (translator.number(default)?, 0);
            for case in &values {
                let within = Formula::all(case.guards.iter().cloned()).and(self.starts.clone());
                let depth = self.logic.greatest(&-case.value.clone(), &within)?;
                let depth = depth.and_then(|depth| i32::try_from(depth).ok());
                offset = offset.max(depth.ok_or_else(|| translator.unsayable(default))?);
            }
            faults.append(&mut translator.faults);
            self.offsets[field] = offset.into();
            let own = &self.fields()[field];
            self.starts =
                self.starts.and(in_some(mapped(values, |value| Formula::zero(value - own))));
        }
        self.domain =
            Formula::all(self.fields().into_iter().map(Formula::natural)).or(self.starts.clone());
        if let Some(valid) = &self.rule.valid {
            let mut translator = self.translator(self.rule, self.domain.clone());
            let valid = self.domain.and(translator.holds(valid)?);
            // A fault here leaves it open whether the state is in the domain.
            self.refuse_faults(&Formula::any(translator.faults))?;
            (self.domain, self.valid) = (valid.clone(), valid);
        }
        Ok(())
    }

    fn read_moves(&mut self, faults: &mut Vec<Formula>) -> Result<()> {
        if let Some(goal) = &self.rule.goal {
            // A move that leaves no heap is judged as the heap 0, valid or not.
            let is_zero = Formula::truth(self.rule.has_one_field())
                .and(Formula::zero(Sum::of(self.tracks[0])));
            let mut translator = self.translator(self.rule, self.domain.or(is_zero));
            let goal = translator.holds(goal)?;
            self.refuse_faults(&Formula::any(translator.faults))?;
            self.goal = goal.named("goal", self.tracks.clone());
        }
        let (mut translator, mut moves) = (self.translator(self.rule, self.in_play()), Vec::new());
        for each in &self.rule.moves {
            moves.extend(
                translator.clauses(&each.clauses, &mut |this| self.options(this, &each.result))?,
            );
        }
        faults.append(&mut translator.faults);
        self.moves = moves;
        self.hot = self.some_option(|parts| self.meets_goal(parts));
        Ok(())
    }

    /// Whether an option wins at once.
    pub(super) fn meets_goal(&self, parts: &Parts) -> Formula {
        let zero = (self.rule.has_one_field() && parts.is_empty()).then(|| vec![Sum::from(0)]);
        Formula::any(parts.iter().chain(&zero).map(|part| self.at(&self.goal, part, &[])))
    }

    /// What `result` leaves, where no field of it is negative.
    fn options(&self, translator: &mut Translator, result: &Expr) -> Result<Cases<Parts>> {
        let values = translator.value(result)?;
        let options = translator.then(values, |this, value| {
            let states = match value {
                Symbol::Items(Kind::List, states) => states,
                state => vec![state],
            };
            this.each_of(states, |this, state| {
                let fields = match state {
                    Symbol::Items(Kind::Tuple, fields) => &fields[..],
                    Symbol::Items(..) => return this.fault(),
                    number => std::slice::from_ref(number),
                };
                if fields.len() != self.tracks.len() {
                    return this.fault();
                }
                this.each_of(fields, |this, field| this.as_number(field, result))
            })
        })?;
        translator.then(options, |_, parts: Parts| {
            let guards = Vec::from_iter(parts.iter().flatten().cloned().map(Formula::natural));
            let on_tracks = |part: Vec<Sum>| {
                part.into_iter()
                    .zip(&self.offsets)
                    .map(|(field, &by)| field + i128::from(by))
                    .collect()
            };
            Ok(guarded([], guards, parts.into_iter().map(on_tracks).collect()))
        })
    }

    /// A memory field is often bounded: by what any move can make it, or by its default.
    fn find_bounds(&mut self) -> Result<()> {
        for (field, &track) in self.tracks.clone().iter().enumerate() {
            let own = Sum::of(track);
            self.bounds[field] = self.logic.greatest(&own, &self.domain)?;
            if self.bounds[field].is_some() || Some(field) < self.rule.given() {
                continue;
            }
            let after =
                |from: Formula| self.logic.greatest(&own, &self.starts.or(self.after(&from)));
            let at_most = |bound: i128| self.domain.and(Formula::natural(-own.clone() + bound));
            let mut bound = after(self.domain.clone())?;
            let mut guess = self.logic.greatest(&own, &self.starts)?;
            for _ in 0..3 {
                let (None, Some(last)) = (bound, guess) else { break };
                guess = after(at_most(last))?;
                bound = guess.filter(|&next| next <= last);
            }
            (self.domain, self.bounds[field]) = (bound.map_or(self.domain.clone(), at_most), bound);
        }
        Ok(())
    }

    /// The states of the domain that do not meet the goal.
    pub(super) fn in_play(&self) -> Formula {
        self.domain.and(!self.goal.body.clone())
    }

    /// Some option passes the test.
    pub(super) fn some_option(&self, test: impl Fn(&Parts) -> Formula) -> Formula {
        Formula::any(self.moves.iter().map(|case| case.with(test(&case.value))))
    }

    /// `definition` holds of a part, and of the variables `more`.
    pub(super) fn at(&self, definition: &Rc<Definition>, part: &[Sum], more: &[Var]) -> Formula {
        let (mut vars, mut new, mut equations) = (Vec::new(), Vec::new(), Vec::new());
        for (sum, parameter) in part.iter().zip(&definition.parameters) {
            let is_used = definition.body.free().contains(parameter);
            vars.push(sum.as_var().unwrap_or_else(|| {
                let var = self.logic.var();
                new.push(var);
                equations.extend(is_used.then(|| Formula::zero(sum.clone() - Sum::of(var))));
                var
            }));
        }
        Formula::all(equations)
            .and(Formula::call(definition, [&vars, more].concat()))
            .for_some(&new)
    }

    /// The states that one move makes of those in `from`.
    fn after(&self, from: &Formula) -> Formula {
        let (next, from) = (self.logic.vars(self.tracks.len()), from.and(!self.goal.body.clone()));
        let steps = self.moves.iter().flat_map(|case| {
            case.value.iter().map(|part| {
                let equal = part
                    .iter()
                    .zip(&next)
                    .map(|(sum, &var)| Formula::zero(sum.clone() - Sum::of(var)));
                Formula::all(case.guards.iter().cloned().chain(equal))
                    .and(from.clone())
                    .only_of(&next)
            })
        });
        Formula::call(&Formula::any(steps).named("option", next.clone()), self.tracks.clone())
    }

    /// States that play reaches, and whether those are all.
    pub(super) fn reached(&self) -> Result<(Formula, bool)> {
        if let Some(known) = self.reached.get() {
            return Ok(known.clone());
        }
        let (mut reached, mut is_all) =
            (self.starts.and(self.domain.clone()), !self.rule.has_memory());
        for _ in 0..MOST_MOVES {
            if is_all {
                break;
            }
            let next = self.after(&reached);
            is_all = !self.logic.is_satisfiable(&next.and(!reached.clone()))?;
            reached = reached.or(next);
        }
        Ok(self.reached.get_or_init(|| (reached, is_all)).clone())
    }
}
