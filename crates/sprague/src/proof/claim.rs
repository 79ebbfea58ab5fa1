//! A law as formulas, from its expression or from a learnt automaton.

use std::rc::Rc;
use std::sync::Arc;

use super::Arena;
use super::translate::{Symbol, in_some, mapped, only};
use crate::automata::{Automaton, Definition, Formula, Node, Relation, Sum};
use crate::error::Result;
use crate::measure::Measure;
use crate::term::Term;

/// A law in the rule language.
#[derive(Clone, Copy)]
pub(crate) struct Statement<'t> {
    /// Grundy values, or outcomes.
    pub measure: Measure,
    pub body: &'t Term,
    /// The states that it covers, unless it covers all.
    pub domain: Option<&'t Term>,
    /// Whether it may say anything of states that have no value. Otherwise it gives them −1.
    pub ignores_goal: bool,
}

pub(crate) struct Claim {
    pub(super) measure: Measure,
    /// The lost states, or each state with its value.
    pub(super) graph: Rc<Definition>,
    /// Whether the graph holds the base to the power of the value.
    pub(super) is_log: bool,
    /// The states that it covers, within those of the arena.
    pub(super) domain: Formula,
    /// Where its expression is no value.
    pub(super) faults: Formula,
}

impl Arena<'_> {
    pub(super) fn claim_of_automaton(&self, measure: Measure, automaton: Arc<Automaton>) -> Claim {
        let vars = self.logic.vars(automaton.tracks);
        let graph = Formula::new(Node::Accepted(automaton, vars.clone())).named("law", vars);
        Claim {
            measure,
            graph,
            is_log: false,
            domain: self.domain.clone(),
            faults: Formula::truth(false),
        }
    }

    pub(super) fn claim_of(&self, statement: Statement) -> Result<Claim> {
        self.read_claim(statement, self.domain.clone(), None).map(|(claim, _)| claim)
    }

    /// The claim at the states of `within`, where `g` means `law`, and the states from which a call
    /// of `g` does not lower the sum of the fields.
    fn read_claim(
        &self,
        statement: Statement,
        within: Formula,
        law: Option<&Claim>,
    ) -> Result<(Claim, Formula)> {
        let Statement { measure, body, domain, ignores_goal } = statement;
        let (mut faults, mut covered) = (Vec::new(), within.clone());
        if let Some(domain) = domain {
            let mut translator = self.translator(&domain.scope, within.clone());
            covered = within.and(translator.holds(&domain.body)?);
            faults = translator.faults;
        }
        let has_value = match measure {
            _ if !ignores_goal => Formula::truth(true),
            Measure::Grundy => !self.goal.body.or(self.hot.clone()),
            _ => !self.goal.body.clone(),
        };
        let mut translator = self.translator(&body.scope, covered.and(has_value.clone()));
        translator.law = law.map(|law| (self.as_function(law), law.is_log));
        let (graph, is_log) = if measure == Measure::Grundy {
            let (value, symbols) = (self.logic.var(), translator.value(&body.body)?);
            let is_log = symbols.iter().any(|case| matches!(case.value, Symbol::Log { .. }));
            let (own, is_power) = match is_log {
                true => (Symbol::Log { power: value, offset: 0 }, self.is_power(value)),
                false => (Symbol::Number(Sum::of(value)), Formula::truth(true)),
            };
            let symbols = translator.then(symbols, |this, symbol| match symbol {
                Symbol::DigitSum(_) => {
                    Ok(mapped(this.as_number(&symbol, &body.body)?, Symbol::Number))
                }
                _ => only(symbol),
            })?;
            let equations = translator.then(symbols, |this, symbol| {
                let is_too_low = this.is_below(&symbol, &Symbol::int(-1), &body.body)?;
                this.fault_if(is_too_low);
                only(is_power.and(this.are_equal(&own, &symbol, &body.body)?))
            })?;
            (
                has_value
                    .and(in_some(equations))
                    .named("law", [&self.tracks[..], &[value]].concat()),
                is_log,
            )
        } else {
            (has_value.and(translator.holds(&body.body)?).named("law", self.tracks.clone()), false)
        };
        faults.append(&mut translator.faults);
        let total =
            |fields: &[Sum]| fields.iter().fold(Sum::default(), |total, field| total + field);
        let size = total(&self.fields()[..body.scope.field_names().len()]);
        let rising = translator
            .calls
            .iter()
            .map(|(here, state)| here.and(Formula::natural(total(state) - &size)));
        let [faults, rising] =
            [faults, rising.collect()].map(|all| Formula::any(all).only_of(&self.tracks));
        Ok((Claim { measure, graph, is_log, domain: covered, faults }, rising))
    }

    pub(super) fn is_power(&self, var: u32) -> Formula {
        Formula::holds(Relation::Place { modulus: 1, residue: 0 }, [var])
    }

    /// The given fields of a start, or all fields, with what `g` gives there.
    fn as_function(&self, law: &Claim) -> Rc<Definition> {
        let (value, fields) = (self.logic.var(), self.logic.vars(self.tracks.len()));
        let own = match law.measure {
            Measure::Grundy => Formula::call(&law.graph, [&self.tracks[..], &[value]].concat()),
            _ => {
                let is_lost = Formula::call(&law.graph, self.tracks.clone());
                let is = |truth: i128| Formula::zero(Sum::of(value) - truth);
                is_lost.and(is(1)).or((!is_lost).and(is(0)))
            }
        };
        let same = self
            .fields()
            .into_iter()
            .zip(&fields)
            .map(|(field, &var)| Formula::zero(field - Sum::of(var)));
        let parameters = [&fields[..], &[value]].concat();
        Formula::all(same).and(law.domain.and(own)).only_of(&parameters).named("g", parameters)
    }

    /// Whether `statement` says just what `law` says, at all its states or only at the starts.
    /// It may call itself at smaller states: by induction it then has the values of `law` there.
    pub(super) fn says_the_same(
        &self,
        statement: Statement,
        law: &Claim,
        at_starts: bool,
    ) -> Result<bool> {
        match self.differences(statement, law, at_starts)? {
            Some(differences) => Ok(!self.logic.is_satisfiable(&Formula::any(differences))?),
            None => Ok(false),
        }
    }

    /// The states where it says something else, and those where it calls itself at no smaller one.
    /// `None` if only one of the two holds its values as powers.
    pub(super) fn differences(
        &self,
        statement: Statement,
        law: &Claim,
        at_starts: bool,
    ) -> Result<Option<[Formula; 2]>> {
        let within =
            if at_starts { law.domain.and(self.starts.clone()) } else { law.domain.clone() };
        let (own, rising) = self.read_claim(statement, within.clone(), Some(law))?;
        let vars =
            [&self.tracks[..], &self.logic.vars(usize::from(law.measure == Measure::Grundy))]
                .concat();
        let [a, b] = [&own, law].map(|claim| Formula::call(&claim.graph, vars.clone()));
        let differ = a.and(!b.clone()).or(b.and(!a));
        let wrong = Formula::any([own.faults, !own.domain, differ.only_of(&self.tracks)]);
        Ok((own.is_log == law.is_log).then(|| [wrong, rising].map(|set| within.and(set))))
    }
}
