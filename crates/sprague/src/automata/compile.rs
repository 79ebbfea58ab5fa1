//! From a formula to its automaton.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::table::too_large;
use super::{Automaton, Formula, Node, Numbers, Numeration, Relation, Sum, Var};
use crate::budget::Meter;
use crate::error::Result;

/// A constant that is this many times the factors of its sum gets a track of its own. In the
/// running sum it would make as many states as its size.
const LARGE_CONSTANT: i128 = 40;

/// An automaton, and the variable on each of its tracks. One may stand on several.
#[derive(Clone, Debug)]
pub(super) struct Set {
    automaton: Arc<Automaton>,
    vars: Vec<Var>,
}

/// Decides formulas in one numeration.
pub(crate) struct Logic<'a> {
    pub numeration: Numeration,
    pub meter: &'a Meter,
    vars: Cell<Var>,
    relations: RefCell<FxHashMap<Relation, Arc<Automaton>>>,
    /// For each number of tracks, the automaton of all tuples.
    universes: RefCell<FxHashMap<usize, Arc<Automaton>>>,
    /// The most states of any automaton so far.
    pub most_states: Cell<usize>,
}

fn distinct<'s>(sets: impl IntoIterator<Item = &'s Set>) -> Vec<Var> {
    let mut vars = Vec::from_iter(sets.into_iter().flat_map(|set| &set.vars).copied());
    vars.sort_unstable();
    vars.dedup();
    vars
}

impl<'a> Logic<'a> {
    pub fn new(numeration: Numeration, meter: &'a Meter) -> Self {
        let (vars, relations, universes, most_states) = Default::default();
        Self { numeration, meter, vars, relations, universes, most_states }
    }

    pub fn var(&self) -> Var {
        self.vars.replace(self.vars.get() + 1)
    }

    pub fn vars(&self, count: usize) -> Vec<Var> {
        (0..count).map(|_| self.var()).collect()
    }

    /// The automaton whose tracks are `vars`, which are distinct and include the free variables.
    pub fn automaton(&self, formula: &Formula, vars: &[Var]) -> Result<Arc<Automaton>> {
        let set = self.compile(formula)?;
        if set.vars == vars {
            return Ok(set.automaton);
        }
        Ok(self.product(&set, &self.universe(vars)?, vars.to_vec(), |a, b| a && b)?.automaton)
    }

    pub fn is_satisfiable(&self, formula: &Formula) -> Result<bool> {
        Ok(!self.compile(&formula.clone().only_of(&[]))?.automaton.is_empty())
    }

    /// The values of `sum` where `formula` holds, if there are at most `most`.
    pub fn values(&self, sum: &Sum, formula: &Formula, most: usize) -> Result<Option<Vec<i128>>> {
        let mut values = Vec::new();
        for sign in [1, -1].into_iter().take(if sum.is_natural() { 1 } else { 2 }) {
            let sizes = self.image(sum.clone() * sign, formula)?;
            let Some(sizes) = sizes.members(most, self.meter)? else { return Ok(None) };
            values.extend(sizes.iter().map(|size| sign * size[0]));
        }
        values.sort_unstable();
        values.dedup();
        Ok(Some(values))
    }

    /// A least bound on `sum` and 0 where `formula` holds, if there is one.
    pub fn greatest(&self, sum: &Sum, formula: &Formula) -> Result<Option<i128>> {
        let sizes = self.image(sum.clone(), formula)?;
        let Some(length) = sizes.longest(self.meter)? else { return Ok(None) };
        let greatest = sizes.least(&[], length, self.meter, |a, b| b.cmp(a))?;
        Ok(Some(greatest.map_or(0, |numbers| numbers[0])))
    }

    /// The natural values of `sum` where `formula` holds.
    fn image(&self, sum: Sum, formula: &Formula) -> Result<Arc<Automaton>> {
        let size = self.var();
        self.automaton(&formula.and(Formula::zero(sum - Sum::of(size))).only_of(&[size]), &[size])
    }

    /// Values of `vars` that satisfy `formula`: those of least sum, and of these the first.
    pub fn least(&self, formula: &Formula, vars: &[Var]) -> Result<Option<Numbers>> {
        let automaton = self.automaton(&formula.clone().only_of(vars), vars)?;
        if automaton.is_empty() {
            return Ok(None);
        }
        let total = |numbers: &Numbers| numbers.iter().sum::<i128>();
        let order = |a: &Numbers, b: &Numbers| (total(a), a).cmp(&(total(b), b));
        automaton.least(&[], usize::MAX, self.meter, order)?.ok_or_else(too_large).map(Some)
    }

    fn compile(&self, formula: &Formula) -> Result<Set> {
        if let Some(set) = formula.0.set.get() {
            return Ok(set.clone());
        }
        self.meter.spend(300)?;
        let set = match formula.node() {
            Node::Truth(true) => self.universe(&[])?,
            Node::Truth(false) => self.complement(&self.universe(&[])?)?,
            Node::Holds(relation, vars) => {
                Set { automaton: self.relation(relation)?, vars: vars.clone() }
            }
            Node::Accepted(automaton, vars) => {
                Set { automaton: automaton.clone(), vars: vars.clone() }
            }
            Node::Call(definition, arguments) => {
                let Set { automaton, vars } = self.compile(&definition.body)?;
                let place = |var| definition.parameters.iter().position(|each| each == var);
                Set {
                    automaton,
                    vars: vars.iter().filter_map(place).map(|at| arguments[at]).collect(),
                }
            }
            Node::Not(inner) => self.complement(&self.compile(inner)?)?,
            Node::All(parts) => self.conjunction(parts, &[])?,
            Node::Any(parts) => self.disjunction(parts)?,
            Node::Exists(vars, body) => match body.node() {
                Node::All(parts) => self.conjunction(parts, vars)?,
                _ => self.conjunction(std::slice::from_ref(body), vars)?,
            },
        };
        Ok(formula.0.set.get_or_init(|| set).clone())
    }

    fn universe(&self, vars: &[Var]) -> Result<Set> {
        let known = self.universes.borrow().get(&vars.len()).cloned();
        let new =
            || Automaton::constant(self.numeration, vars.len(), true, self.meter).map(Arc::new);
        let automaton = known.map_or_else(new, Ok)?;
        self.universes.borrow_mut().insert(vars.len(), automaton.clone());
        Ok(Set { automaton, vars: vars.to_vec() })
    }

    fn relation(&self, relation: &Relation) -> Result<Arc<Automaton>> {
        if let Some(known) = self.relations.borrow().get(relation) {
            return Ok(known.clone());
        }
        let automaton = match relation {
            Relation::Zero { factors, constant } | Relation::Natural { factors, constant } => {
                let is_equation = matches!(relation, Relation::Zero { .. });
                let vars = self.vars(factors.len());
                let terms = vars.iter().copied().zip(factors.iter().copied()).collect();
                match self.simpler(Sum { terms, constant: *constant }, is_equation)? {
                    Some(formula) => self.automaton(&formula, &vars)?,
                    None => Arc::new(relation.automaton(self.numeration, self.meter)?),
                }
            }
            _ => Arc::new(relation.automaton(self.numeration, self.meter)?),
        };
        self.relations.borrow_mut().insert(relation.clone(), automaton.clone());
        Ok(automaton)
    }

    /// The same comparison with 0, without a common factor or a large constant.
    fn simpler(&self, sum: Sum, is_equation: bool) -> Result<Option<Formula>> {
        if !sum.is_moderate() {
            return Err(too_large());
        }
        let compare = if is_equation { Formula::zero } else { Formula::natural };
        let common = sum.terms.values().fold(0, |mut a, &(mut b)| {
            while b != 0 {
                (a, b) = (b, a % b);
            }
            i128::abs(a)
        });
        if common > 1 {
            let terms = sum.terms.iter().map(|(&var, factor)| (var, factor / common)).collect();
            let fits = Formula::truth(!is_equation || sum.constant % common == 0);
            return Ok(Some(
                fits.and(compare(Sum { terms, constant: sum.constant.div_euclid(common) })),
            ));
        }
        let (size, weight) =
            (sum.constant.abs(), sum.terms.values().map(|factor| factor.abs()).sum::<i128>());
        Ok((size > LARGE_CONSTANT * weight).then(|| {
            let (var, sign) = (self.var(), sum.constant.signum());
            let is_constant = Formula::holds(Relation::Among(vec![vec![size]]), [var]);
            is_constant
                .and(compare(Sum { constant: 0, ..sum } + Sum::of(var) * sign))
                .for_some(&[var])
        }))
    }

    fn product(
        &self,
        a: &Set,
        b: &Set,
        vars: Vec<Var>,
        join: fn(bool, bool) -> bool,
    ) -> Result<Set> {
        let reads = |set: &Set| {
            Vec::from_iter(
                set.vars.iter().filter_map(|var| vars.iter().position(|each| each == var)),
            )
        };
        let (first, second) = ((&*a.automaton, &reads(a)[..]), (&*b.automaton, &reads(b)[..]));
        assert_eq!(
            (first.1.len(), second.1.len()),
            (a.vars.len(), b.vars.len()),
            "a free variable has no track"
        );
        let automaton = Automaton::product(first, second, vars.len(), join, self.meter)?;
        Ok(self.noted(automaton, vars))
    }

    fn noted(&self, automaton: Automaton, vars: Vec<Var>) -> Set {
        self.most_states.set(self.most_states.get().max(automaton.live_states()));
        Set { automaton: Arc::new(automaton), vars }
    }

    fn complement(&self, set: &Set) -> Result<Set> {
        let vars = distinct([set]);
        self.product(set, &self.universe(&vars)?, vars, |a, b| !a && b)
    }

    /// Neighbours are joined in rounds, so that no long list is joined to one growing automaton.
    fn disjunction(&self, parts: &[Formula]) -> Result<Set> {
        let [first, second] = match parts {
            [only] => return self.compile(only),
            _ => <[_; 2]>::from(parts.split_at(parts.len() / 2)).map(|half| self.disjunction(half)),
        };
        let (first, second) = (first?, second?);
        match (first.automaton.is_empty(), second.automaton.is_empty()) {
            (true, _) => return Ok(second),
            (_, true) => return Ok(first),
            _ => {}
        }
        let vars = distinct([&first, &second]);
        let either = self.product(&first, &second, vars.clone(), |a, b| a || b)?;
        if matches!(self.numeration, Numeration::Base(_))
            || distinct([&first]) == distinct([&second])
        {
            return Ok(either);
        }
        self.product(&either, &self.universe(&vars)?, vars, |a, b| a && b)
    }

    /// Each bound variable is removed as soon as the parts that hold it are joined, the one that
    /// needs the fewest tracks first.
    fn conjunction(&self, parts: &[Formula], bound: &[Var]) -> Result<Set> {
        let mut sets = Vec::new();
        for part in parts {
            let set = self.compile(part)?;
            if set.automaton.is_empty() {
                return self.compile(&Formula::truth(false));
            }
            sets.push(set);
        }
        loop {
            let holding = |var: Var| sets.iter().filter(move |set: &&Set| set.vars.contains(&var));
            let cost = |var: Var| {
                let states = holding(var).map(|set| set.automaton.len() as f64).product::<f64>();
                (distinct(holding(var)).len(), states as u64)
            };
            let open = bound.iter().copied().filter(|&var| holding(var).next().is_some());
            let Some(var) = open.min_by_key(|&var| cost(var)) else {
                return self.intersection(sets);
            };
            let tracks = distinct(holding(var));
            let (within, others) =
                sets.into_iter().partition(|set| set.vars.iter().all(|var| tracks.contains(var)));
            let mut joined = self.intersection(within)?;
            sets = others;
            if joined.automaton.is_empty() {
                return self.compile(&Formula::truth(false));
            }
            if joined.vars != tracks {
                joined =
                    self.product(&joined, &self.universe(&tracks)?, tracks.clone(), |a, b| a && b)?;
            }
            let track = tracks.partition_point(|&each| each < var);
            let rest = tracks.into_iter().filter(|&each| each != var).collect();
            sets.push(self.noted(joined.automaton.without(track, self.meter)?, rest));
        }
    }

    fn intersection(&self, mut sets: Vec<Set>) -> Result<Set> {
        sets.sort_by_key(|set| (set.vars.len(), set.automaton.len()));
        let mut sets = sets.into_iter();
        let first = sets.next().map_or_else(|| self.universe(&[]), Ok)?;
        sets.try_fold(first, |all, set| {
            self.product(&all, &set, distinct([&all, &set]), |a, b| a && b)
        })
    }
}
