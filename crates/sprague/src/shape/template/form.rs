//! Polynomials in what a move can speak of, and proofs that one is never negative.

use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Atom {
    /// The variable of the move's last loop.
    Amount,
    /// The variable of the loop over a tuple's places.
    Place,
    /// The one rounded quotient that an inequality may hold.
    Quotient,
    Field(usize),
    /// The item at this distance from the place.
    Item(i128),
    Length,
}

/// The factor of each product of atoms. No factor is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Form(BTreeMap<Vec<Atom>, i128>);

impl From<Atom> for Form {
    fn from(atom: Atom) -> Self {
        Self(BTreeMap::from([(vec![atom], 1)]))
    }
}

impl Form {
    pub fn constant(number: i128) -> Self {
        Self((number != 0).then(|| (Vec::new(), number)).into_iter().collect())
    }

    pub fn as_constant(&self) -> Option<i128> {
        self.0.keys().all(Vec::is_empty).then(|| self.factor_of(&[]))
    }

    fn factor_of(&self, product: &[Atom]) -> i128 {
        self.0.get(product).copied().unwrap_or(0)
    }

    /// `self + times · other`.
    pub fn plus(mut self, times: i128, other: &Self) -> Option<Self> {
        for (product, factor) in &other.0 {
            let sum = self.factor_of(product).checked_add(factor.checked_mul(times)?)?;
            match sum.checked_abs()? {
                0 => self.0.remove(product),
                _ => self.0.insert(product.clone(), sum),
            };
        }
        Some(self)
    }

    pub fn shifted(self, by: i128) -> Option<Self> {
        self.plus(by, &Self::constant(1))
    }

    /// The product, up to the second degree.
    pub fn times(&self, other: &Self) -> Option<Self> {
        let mut whole = Self::default();
        for (left, &factor) in &self.0 {
            for (right, &times) in &other.0 {
                let mut product = [&left[..], right].concat();
                (product.len() <= 2).then_some(())?;
                product.sort_unstable();
                whole = whole.plus(times, &Self(BTreeMap::from([(product, factor)])))?;
            }
        }
        Some(whole)
    }

    /// The factor of `atom` and the rest, unless the atom is part of a product.
    pub fn split_off(&self, atom: Atom) -> Option<(i128, Self)> {
        let mut rest = self.clone();
        let factor = rest.0.remove(&[atom][..]).unwrap_or(0);
        rest.0.keys().all(|product| !product.contains(&atom)).then_some((factor, rest))
    }

    /// Whether this is at least 0 wherever all of `known` are. A `false` proves nothing.
    pub fn follows_from(&self, known: &[Self]) -> bool {
        const MOST_STEPS: u32 = 4;
        let is_floor = |form: &&Self, wanted: fn(&[Atom]) -> bool| {
            form.0.iter().all(|(atoms, &factor)| atoms.is_empty() || (wanted(atoms) && factor > 0))
        };
        let mut facts = known.to_vec();
        for amount in known.iter().filter(|form| is_floor(form, |atoms| atoms == [Atom::Amount])) {
            let fields = known
                .iter()
                .filter(|form| is_floor(form, |atoms| matches!(atoms, [Atom::Field(_)])));
            facts.extend(fields.filter_map(|field| amount.times(field)));
        }
        self.is_sum_of(&facts, MOST_STEPS)
    }

    /// Cancels one term that may be negative against a fact, until none is left.
    fn is_sum_of(&self, facts: &[Self], steps: u32) -> bool {
        let may_be_negative = |(product, factor): &(&Vec<Atom>, &i128)| {
            **factor < 0 || product.iter().any(|&atom| atom <= Atom::Quotient)
        };
        let worst = self.0.iter().filter(may_be_negative).max_by_key(|(product, _)| product.len());
        let Some((product, &factor)) = worst else { return true };
        let cancels = |fact: &&Self| fact.factor_of(product).signum() == factor.signum();
        steps > 0
            && facts.iter().filter(cancels).any(|fact| {
                let scaled = Self::default().plus(fact.factor_of(product).abs(), self);
                let rest = scaled.and_then(|scaled| scaled.plus(-factor.abs(), fact));
                rest.is_some_and(|rest| rest.is_sum_of(facts, steps - 1))
            })
    }
}
