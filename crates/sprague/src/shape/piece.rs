//! Rewrites a linear system in terms of the amount taken and the heaps left, and names it.

use super::Spans;
use super::system::System;
use crate::rule::Linear;
use crate::rule::Slot;

/// The new variables stand above all of a rule's own: the amount, then each part.
const AMOUNT: Slot = Slot::MAX / 2;
const MOST_PARTS: usize = 3;

fn part_slot(index: usize) -> Slot {
    AMOUNT + 1 + index
}

/// A family of moves that looks the same from every heap.
#[derive(Debug)]
pub(super) enum Piece {
    /// Take one of `amounts`, and leave the rest in any `fewest..=most` heaps.
    Leaves { amounts: Spans, fewest: usize, most: usize, unequal: bool },
    /// Take `1..n/k`.
    Fraction(i64),
}

impl Piece {
    pub fn of(mut system: System) -> Option<Self> {
        system.parts.retain(|part| part.as_constant() != Some(0));
        let count = system.parts.len();
        (count <= MOST_PARTS).then_some(())?;
        let mut bounds =
            Bounds { count, amounts: (i128::MIN, i64::MAX.into()), ..Bounds::default() };
        let system = change_variables(system)?;
        let opposites =
            system.zero.iter().map(|form| form.scaled(-1)).collect::<Option<Vec<_>>>()?;
        for form in system.nonnegative.into_iter().chain(system.zero).chain(opposites) {
            bounds.add_inequality(form)?;
        }
        system.nonzero.into_iter().try_for_each(|form| bounds.add_exclusion(&form))?;
        bounds.finish()
    }
}

/// Each step swaps one old variable for a new one, with a factor of ±1, so that the whole
/// solutions of the old system and of the new one match one to one.
fn change_variables(mut system: System) -> Option<System> {
    let taken = system.parts.iter().try_fold(Linear::from(0), |rest, part| rest.plus(-1, part))?;
    let mut definitions = vec![taken.plus(-1, &Linear::from(AMOUNT))?];
    for (index, part) in std::mem::take(&mut system.parts).into_iter().enumerate() {
        definitions.push(part.plus(-1, &Linear::from(part_slot(index)))?);
    }
    let mut pending = std::mem::take(&mut system.zero);
    pending.extend(definitions);
    while let Some(zero) = pending.pop() {
        let pivot =
            zero.in_order().into_iter().rfind(|(slot, factor)| *slot < AMOUNT && factor.abs() == 1);
        let Some((slot, _)) = pivot else {
            system.zero.push(zero);
            continue;
        };
        let lists = [&mut pending, &mut system.nonnegative, &mut system.nonzero, &mut system.zero];
        lists.into_iter().flatten().try_for_each(|form| form.eliminate(slot, &zero))?;
    }
    // Where the amount is one number, other constraints must not hide behind it.
    let is_amount = |form: &&Linear| form.terms().len() == 1 && form.factor_of(AMOUNT).abs() == 1;
    if let Some(zero) = system.zero.iter().find(is_amount).cloned() {
        let lists = [&mut system.nonnegative, &mut system.nonzero, &mut system.zero];
        lists.into_iter().flatten().try_for_each(|form| form.eliminate(AMOUNT, &zero))?;
        system.zero.push(zero);
    }
    let old_slot = |forms: &[Linear]| forms.iter().flat_map(Linear::slots).find(|&s| s < AMOUNT);
    while let Some(slot) = old_slot(&system.nonnegative) {
        project(&mut system, slot)?;
    }
    let mut forms = system.nonnegative.iter().chain(&system.nonzero).chain(&system.zero);
    forms.all(|form| form.slots().all(|slot| slot >= AMOUNT)).then_some(system)
}

/// Removes a variable that only inequalities hold, by Fourier and Motzkin's method. With factors of
/// ±1 its bounds are whole, so it has a value exactly when no lower bound passes an upper one.
fn project(system: &mut System, slot: Slot) -> Option<()> {
    const MOST_PAIRS: usize = 64;
    system.zero.iter().chain(&system.nonzero).all(|form| form.factor_of(slot) == 0).then_some(())?;
    let (mut lower, mut upper) = (Vec::new(), Vec::new());
    for form in std::mem::take(&mut system.nonnegative) {
        match form.factor_of(slot) {
            0 => system.nonnegative.push(form),
            1 => lower.push(form),
            -1 => upper.push(form),
            _ => return None,
        }
    }
    (lower.len() * upper.len() <= MOST_PAIRS).then_some(())?;
    for (low, high) in lower.iter().flat_map(|low| upper.iter().map(move |high| (low, high))) {
        system.nonnegative.push(low.clone().plus(1, high)?);
    }
    Some(())
}

/// The constraints of a system in the new variables, sorted by kind.
#[derive(Default)]
struct Bounds {
    count: usize,
    amounts: (i128, i128),
    excluded: Vec<(i64, i64)>,
    /// Each part is at least 0 or at least 1.
    least: [i128; MOST_PARTS],
    /// `part[i] ≤ part[j] + slack`
    orders: Vec<(usize, usize, i128)>,
    unequal: bool,
    /// These must follow from the rest.
    others: Vec<Linear>,
    is_empty: bool,
}

impl Bounds {
    fn add_inequality(&mut self, form: Linear) -> Option<()> {
        let (terms, constant) = (form.in_order(), form.constant);
        match terms[..] {
            [] => self.is_empty |= constant < 0,
            [(AMOUNT, factor @ 1..)] => {
                self.amounts.0 = self.amounts.0.max(-constant.div_euclid(factor))
            }
            [(AMOUNT, factor)] => self.amounts.1 = self.amounts.1.min(constant.div_euclid(-factor)),
            [(slot, factor @ 1..)] if -constant.div_euclid(factor) <= 1 => {
                let least = &mut self.least[slot - part_slot(0)];
                *least = (*least).max(-constant.div_euclid(factor));
            }
            [(a, x), (b, y)] if a != AMOUNT && x == -y => {
                let (low, high) = if x < 0 { (a, b) } else { (b, a) };
                let slack = constant.div_euclid(x.abs());
                (slack >= -1).then_some(())?;
                self.unequal |= slack == -1;
                self.orders.push((low - part_slot(0), high - part_slot(0), slack));
            }
            _ => self.others.push(form),
        }
        Some(())
    }

    fn add_exclusion(&mut self, form: &Linear) -> Option<()> {
        let (terms, constant) = (form.in_order(), form.constant);
        match terms[..] {
            [] => self.is_empty |= constant == 0,
            [(_, factor)] if constant % factor != 0 => {}
            [(AMOUNT, factor)] => {
                self.excluded.extend(
                    i64::try_from(-constant / factor).ok().filter(|&at| at >= 0).map(|at| (at, at)),
                );
            }
            [(slot, _)] if constant == 0 => self.least[slot - part_slot(0)] = 1,
            [(a, x), (_, y)] if a != AMOUNT && x == -y && constant == 0 => self.unequal = true,
            _ => return None,
        }
        Some(())
    }

    /// Whether the orders only pick one of the ways to list the same heaps: they all run one way,
    /// and the parts that may be empty come first in it.
    fn orders_lose_nothing(&mut self) -> bool {
        for _ in 0..self.count {
            for &(low, high, _) in self.orders.iter().filter(|(.., slack)| *slack <= 0) {
                self.least[high] = self.least[high].max(self.least[low]);
            }
        }
        let all = |rising: bool| self.orders.iter().all(|(low, high, _)| (low < high) == rising);
        let empties_lead =
            self.orders.iter().all(|&(low, high, _)| self.least[low] <= self.least[high]);
        (all(true) || all(false)) && empties_lead && (!self.unequal || self.count == 2)
    }

    /// Whether `form` is at least 0 wherever the amount and the parts are within their bounds.
    fn implies(&self, form: &Linear) -> bool {
        self.bounds_imply(form) || self.lowered(form).is_some_and(|form| self.bounds_imply(&form))
    }

    /// A form that is no greater: each part that adds to it gives way to one that is no larger.
    fn lowered(&self, form: &Linear) -> Option<Linear> {
        let mut form = form.clone();
        for _ in 0..self.count {
            for &(low, high, _) in self.orders.iter().filter(|(.., slack)| *slack <= 0) {
                let factor = form.factor_of(part_slot(high)).max(0);
                form = form
                    .plus(-factor, &Linear::from(part_slot(high)))?
                    .plus(factor, &Linear::from(part_slot(low)))?;
            }
        }
        Some(form)
    }

    fn bounds_imply(&self, form: &Linear) -> bool {
        let least = form.multiples().try_fold(form.constant, |sum, (&slot, factor)| {
            let worst = match (slot, factor) {
                (AMOUNT, 1..) => self.amounts.0,
                (AMOUNT, _) => self.amounts.1,
                (_, 1..) => self.least[slot - part_slot(0)],
                _ => return None,
            };
            sum.checked_add(factor.checked_mul(worst)?)
        });
        least.is_some_and(|least| least >= 0)
    }

    fn finish(mut self) -> Option<Piece> {
        if self.count == 0 {
            // The amount is then the heap itself.
            self.amounts.0 = self.amounts.0.max(0);
        }
        if self.is_empty || self.amounts.0 > self.amounts.1 {
            return Some(Piece::Leaves {
                amounts: Spans::default(),
                fewest: 0,
                most: 0,
                unequal: false,
            });
        }
        (self.amounts.0 >= 0 && self.orders_lose_nothing()).then_some(())?;
        let spans: Spans = [(self.amounts.0 as i64, self.amounts.1 as i64)].into_iter().collect();
        let amounts = spans.without(&self.excluded.iter().copied().collect());
        let fewest = self.least.iter().sum::<i128>() as usize;
        match self.others.iter().filter(|form| !self.implies(form)).collect::<Vec<_>>()[..] {
            [] => {
                let fewest = fewest.max(self.unequal.into());
                Some(Piece::Leaves { amounts, fewest, most: self.count, unequal: self.unequal })
            }
            // k · amount ≤ amount + part
            [form] if self.count == 1 && amounts.as_slice() == [(1, i64::MAX)] => {
                let k = i64::try_from(1 - form.factor_of(AMOUNT)).ok()?;
                (k > 1 && form.factor_of(part_slot(0)) == 1 && form.constant == 0)
                    .then_some(Piece::Fraction(k))
            }
            _ => None,
        }
    }
}
