//! A finite commutative monoid with a P-portion, as a multiplication table.

use super::{Element, MEMORY, bits};
use crate::budget::{Lease, Meter};
use crate::error::{Error, Result};
use crate::message::say;

pub(super) trait Multiply {
    fn multiply(&self, a: Element, b: Element) -> Element;

    fn power(&self, mut base: Element, mut exponent: u64) -> Element {
        let mut product = if exponent & 1 == 1 { base } else { 0 };
        while exponent > 1 {
            exponent >>= 1;
            base = self.multiply(base, base);
            if exponent & 1 == 1 {
                product = self.multiply(product, base);
            }
        }
        product
    }
}

/// An element's least position: its largest heap, and the element of the rest.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Origin {
    pub heap: usize,
    pub rest: Element,
}

/// The heaps of the least position of `x`, falling.
pub(super) fn least_position(origins: &[Origin], x: Element) -> impl Iterator<Item = Origin> {
    let origin = |x: Element| (x != 0).then(|| origins[x as usize]);
    std::iter::successors(origin(x), move |last| origin(last.rest))
}

#[derive(Debug)]
pub(super) struct Monoid {
    origins: Vec<Origin>,
    table: Vec<u16>,
    /// For each x, the set of z with x·z in the P-portion.
    lost_with: Vec<u64>,
    _lease: Lease,
}

impl Monoid {
    /// Entries of tables have 16 bits, and one value stands for no element.
    pub const MAX_ORDER: usize = u16::MAX as usize;

    /// `add_heap(heap)` gives the product of each element with the image of that heap.
    pub fn new(
        origins: Vec<Origin>,
        lost: &[bool],
        mut add_heap: impl FnMut(usize) -> Vec<u16>,
        meter: &Meter,
    ) -> Result<Self> {
        let order = origins.len();
        if order > Self::MAX_ORDER {
            let most = Self::MAX_ORDER;
            return Err(Error::fixed_limit(say::too_many_elements(MEMORY(), most)));
        }
        let (size, words) = (order as u64, bits::words_for(order) as u64);
        let lease = meter.reserve(MEMORY, size * (2 * size + 8 * words + 16))?;
        // Rows are written one by one, since clearing gigabytes at once would miss the time limit.
        let (mut table, mut lost_with) = (Vec::new(), Vec::new());
        lease.allocate(&mut table, size * size)?;
        lease.allocate(&mut lost_with, size * words)?;
        table.extend(0..order as u16);
        let (mut heap, mut action) = (None, Vec::new());
        for (x, origin) in origins.iter().enumerate() {
            meter.spend(2 * size)?;
            if x > 0 {
                if heap.replace(origin.heap) != Some(origin.heap) {
                    action = add_heap(origin.heap);
                }
                let rest = origin.rest as usize * order;
                table.extend_from_within(rest..rest + order);
                table[x * order..].iter_mut().for_each(|y| *y = action[usize::from(*y)]);
            }
            let push = |word: u64, &y: &u16| word << 1 | u64::from(lost[usize::from(y)]);
            let row = table[x * order..].chunks(64);
            lost_with.extend(row.map(|products| products.iter().rev().fold(0, push)));
        }
        Ok(Self { origins, table, lost_with, _lease: lease })
    }

    /// The quotient of the empty position, which is won.
    pub fn trivial(meter: &Meter) -> Result<Self> {
        Self::new(vec![Origin::default()], &[false], |_| Vec::new(), meter)
    }

    pub fn order(&self) -> usize {
        self.origins.len()
    }

    /// The heaps up to `heap` generate the elements below this one.
    pub fn reach(&self, heap: usize) -> usize {
        self.origins.partition_point(|origin| origin.heap <= heap)
    }

    pub fn least_position(&self, x: Element) -> Vec<usize> {
        least_position(&self.origins, x).map(|origin| origin.heap).collect()
    }

    #[inline]
    pub fn row(&self, x: Element) -> &[u16] {
        &self.table[x as usize * self.order()..][..self.order()]
    }

    #[inline]
    pub fn lost_with(&self, x: Element) -> &[u64] {
        let words = bits::words_for(self.order());
        &self.lost_with[x as usize * words..][..words]
    }

    pub fn is_lost(&self, x: Element) -> bool {
        bits::contains(self.lost_with(0), x)
    }

    pub fn p_size(&self) -> usize {
        self.lost_with(0).iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The least i and p > 0 with x^(i + p) = x^i.
    pub fn index_and_period(&self, x: Element) -> (u32, u32) {
        let mut exponents = vec![None; self.order()];
        let (mut power, mut exponent) = (0, 0);
        loop {
            if let Some(index) = exponents[power as usize].replace(exponent) {
                return (index, exponent - index);
            }
            (power, exponent) = (self.multiply(power, x), exponent + 1);
        }
    }
}

impl Multiply for Monoid {
    #[inline]
    fn multiply(&self, a: Element, b: Element) -> Element {
        self.table[a as usize * self.order() + b as usize].into()
    }
}

/// A monoid with a map from heaps into it. It may be wrong about who wins.
pub(super) struct Candidate {
    pub monoid: Monoid,
    pub phi: Vec<Element>,
    pub _lease: Lease,
}
