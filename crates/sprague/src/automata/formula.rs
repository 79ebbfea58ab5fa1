//! Statements about natural numbers that automata can decide.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ops::{Add, Mul, Neg, Not, Sub};
use std::rc::Rc;
use std::sync::Arc;

use super::compile::Set;
use super::{Automaton, Relation};

/// A natural number.
pub(crate) type Var = u32;

/// Multiples of variables, and a constant. Arithmetic saturates, far above what a relation takes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sum {
    /// No factor is 0.
    pub terms: BTreeMap<Var, i128>,
    pub constant: i128,
}

impl Sum {
    const LARGEST: i128 = 1 << 80;

    pub fn of(var: Var) -> Self {
        Self { terms: BTreeMap::from([(var, 1)]), constant: 0 }
    }

    pub fn as_constant(&self) -> Option<i128> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn as_var(&self) -> Option<Var> {
        self.terms.keys().next().copied().filter(|&var| *self == Self::of(var))
    }

    /// Whether it plainly is never negative.
    pub fn is_natural(&self) -> bool {
        self.constant >= 0 && self.terms.values().all(|&factor| factor > 0)
    }

    /// Whether arithmetic on it stays exact: a sum of a few such sums, or a product with a number
    /// that is either small or saturates the result.
    pub fn is_moderate(&self) -> bool {
        self.terms
            .values()
            .chain([&self.constant])
            .all(|each| each.unsigned_abs() < Self::LARGEST as u128)
    }
}

impl From<i128> for Sum {
    fn from(constant: i128) -> Self {
        Self { terms: BTreeMap::new(), constant }
    }
}

impl From<&Sum> for Sum {
    fn from(sum: &Sum) -> Self {
        sum.clone()
    }
}

impl<S: Into<Sum>> Add<S> for Sum {
    type Output = Self;

    fn add(mut self, other: S) -> Self {
        let other = other.into();
        for (var, factor) in other.terms {
            let own = self.terms.entry(var).or_default();
            *own = own.saturating_add(factor);
        }
        self.terms.retain(|_, factor| *factor != 0);
        Self { constant: self.constant.saturating_add(other.constant), ..self }
    }
}

impl<S: Into<Sum>> Sub<S> for Sum {
    type Output = Self;

    fn sub(self, other: S) -> Self {
        self.add(-other.into())
    }
}

impl Mul<i128> for Sum {
    type Output = Self;

    fn mul(self, by: i128) -> Self {
        let terms = self.terms.into_iter().map(|(var, factor)| (var, factor.saturating_mul(by)));
        let constant = self.constant.saturating_mul(by);
        Self { terms: terms.filter(|_| by != 0).collect(), constant }
    }
}

impl Neg for Sum {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}

/// A formula with a name, which is compiled once for all its uses.
#[derive(Debug)]
pub(crate) struct Definition {
    pub name: &'static str,
    /// They include the free variables of the body.
    pub parameters: Vec<Var>,
    pub body: Formula,
}

#[derive(Debug)]
pub(crate) enum Node {
    Truth(bool),
    Holds(Relation, Vec<Var>),
    Accepted(Arc<Automaton>, Vec<Var>),
    Call(Rc<Definition>, Vec<Var>),
    Not(Formula),
    All(Vec<Formula>),
    Any(Vec<Formula>),
    Exists(Vec<Var>, Formula),
}

/// A shared tree. It keeps its automaton, so it belongs to one [`super::Logic`].
#[derive(Clone, Debug)]
pub(crate) struct Formula(pub(super) Rc<Shared>);

#[derive(Debug)]
pub(super) struct Shared {
    pub node: Node,
    /// Rising.
    pub free: Vec<Var>,
    pub set: OnceCell<Set>,
}

impl Formula {
    pub fn new(node: Node) -> Self {
        let mut free = match &node {
            Node::Truth(_) => Vec::new(),
            Node::Holds(_, vars) | Node::Accepted(_, vars) | Node::Call(_, vars) => vars.clone(),
            Node::Not(inner) => inner.free().to_vec(),
            Node::All(parts) | Node::Any(parts) => {
                parts.iter().flat_map(Self::free).copied().collect()
            }
            Node::Exists(vars, body) => {
                body.free().iter().copied().filter(|var| !vars.contains(var)).collect()
            }
        };
        free.sort_unstable();
        free.dedup();
        Self(Rc::new(Shared { node, free, set: OnceCell::new() }))
    }

    pub fn node(&self) -> &Node {
        &self.0.node
    }

    pub fn free(&self) -> &[Var] {
        &self.0.free
    }

    pub fn truth(holds: bool) -> Self {
        Self::new(Node::Truth(holds))
    }

    pub fn is(&self, truth: bool) -> bool {
        matches!(self.node(), Node::Truth(own) if *own == truth)
    }

    pub fn holds(relation: Relation, vars: impl Into<Vec<Var>>) -> Self {
        Self::new(Node::Holds(relation, vars.into()))
    }

    pub fn call(definition: &Rc<Definition>, vars: impl Into<Vec<Var>>) -> Self {
        match definition.body.node() {
            Node::Truth(_) => definition.body.clone(),
            _ => Self::new(Node::Call(definition.clone(), vars.into())),
        }
    }

    pub fn zero(sum: Sum) -> Self {
        let (vars, factors): (Vec<_>, _) = sum.terms.into_iter().unzip();
        match vars.is_empty() {
            true => Self::truth(sum.constant == 0),
            false => Self::holds(Relation::Zero { factors, constant: sum.constant }, vars),
        }
    }

    /// The sum is at least 0.
    pub fn natural(sum: Sum) -> Self {
        if sum.is_natural() || (-sum.clone() - 1).is_natural() {
            return Self::truth(sum.constant >= 0);
        }
        let (vars, factors): (Vec<_>, _) = sum.terms.into_iter().unzip();
        Self::holds(Relation::Natural { factors, constant: sum.constant }, vars)
    }

    /// The modulus is positive, and divides the sum.
    pub fn multiple(sum: Sum, modulus: i128) -> Self {
        let constant = sum.constant.rem_euclid(modulus);
        let terms = sum.terms.into_iter().filter(|(_, factor)| factor % modulus != 0);
        let (vars, factors): (Vec<_>, _) = terms.unzip();
        match vars.is_empty() {
            true => Self::truth(constant == 0),
            false => Self::holds(Relation::Multiple { factors, constant, modulus }, vars),
        }
    }

    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(parts, true)
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(parts, false)
    }

    fn joined(parts: impl IntoIterator<Item = Self>, is_all: bool) -> Self {
        let mut kept = Vec::new();
        for part in parts {
            match (part.node(), is_all) {
                (Node::Truth(holds), _) if *holds == is_all => {}
                (Node::Truth(_), _) => return part,
                (Node::All(inner), true) | (Node::Any(inner), false) => {
                    kept.extend_from_slice(inner)
                }
                _ => kept.push(part),
            }
        }
        match kept.len() {
            0 => Self::truth(is_all),
            1 => kept.swap_remove(0),
            _ => Self::new(if is_all { Node::All(kept) } else { Node::Any(kept) }),
        }
    }

    pub fn and(&self, other: Self) -> Self {
        Self::all([self.clone(), other])
    }

    pub fn or(&self, other: Self) -> Self {
        Self::any([self.clone(), other])
    }

    /// Some values of `vars` make it true.
    pub fn for_some(self, vars: &[Var]) -> Self {
        let vars = Vec::from_iter(self.free().iter().copied().filter(|var| vars.contains(var)));
        match self.node() {
            _ if vars.is_empty() => self,
            Node::Any(parts) => Self::any(parts.iter().map(|part| part.clone().for_some(&vars))),
            _ => Self::new(Node::Exists(vars, self)),
        }
    }

    /// Some values of all its variables but `kept` make it true.
    pub fn only_of(self, kept: &[Var]) -> Self {
        let others = Vec::from_iter(self.free().iter().copied().filter(|var| !kept.contains(var)));
        self.for_some(&others)
    }

    pub fn named(self, name: &'static str, parameters: impl Into<Vec<Var>>) -> Rc<Definition> {
        let parameters = parameters.into();
        assert!(
            self.free().iter().all(|var| parameters.contains(var)),
            "{name} has a loose variable"
        );
        Rc::new(Definition { name, parameters, body: self })
    }
}

impl Not for Formula {
    type Output = Self;

    fn not(self) -> Self {
        match self.node() {
            Node::Truth(holds) => Self::truth(!holds),
            Node::Not(inner) => inner.clone(),
            _ => Self::new(Node::Not(self)),
        }
    }
}
