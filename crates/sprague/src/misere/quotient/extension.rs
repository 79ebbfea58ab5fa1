//! Better candidates: some heaps get generators of their own, and the result is labelled afresh.

use super::images::HeapMoves;
use super::minimise::classes;
use super::monoid::{Candidate, Monoid, Multiply, Origin, least_position};
use super::{Element, MEMORY};
use crate::budget::{Lease, Meter};
use crate::error::{Error, Result};
use crate::message::say;

/// Sends `heap` to a new generator t, with t^(index + period) = t^index.
#[derive(Clone, Copy, Debug)]
pub(super) struct Factor {
    pub heap: usize,
    pub index: u32,
    pub period: u32,
}

/// A monoid times cyclic factors. The exponents are the low digits of an element's code.
struct Product<'a> {
    base: &'a Monoid,
    factors: &'a [Factor],
    order: usize,
}

impl Multiply for Product<'_> {
    #[inline]
    fn multiply(&self, mut a: Element, mut b: Element) -> Element {
        let (mut code, mut place) = (0, 1);
        for factor in self.factors {
            let size = factor.index + factor.period;
            let mut exponent = a % size + b % size;
            while exponent >= size {
                exponent -= factor.period;
            }
            (code, place) = (code + place * exponent, place * size);
            (a, b) = (a / size, b / size);
        }
        code + place * self.base.multiply(a, b)
    }
}

/// The part of a [`Product`] that the heaps generate, numbered by least position.
pub(super) struct Extension<'a> {
    product: Product<'a>,
    phi: Vec<Element>,
    codes: Vec<Element>,
    numbers: Vec<Element>,
    origins: Vec<Origin>,
    /// The heaps whose images the smaller heaps do not generate.
    generators: Vec<usize>,
    meter: &'a Meter,
    _leases: [Lease; 2],
}

impl<'a> Extension<'a> {
    const UNSEEN: Element = Element::MAX;

    /// A factor's heap may be the one after the last of `phi`.
    pub fn new(
        base: &'a Monoid,
        phi: &[Element],
        factors: &'a [Factor],
        meter: &'a Meter,
    ) -> Result<Self> {
        let size = |factor: &Factor| factor.index + factor.period;
        let order = factors.iter().map(size).try_fold(base.order() as u32, u32::checked_mul);
        let order = order
            .filter(|&order| order < 1 << 31)
            .ok_or_else(|| Error::fixed_limit(say::candidate_too_large(MEMORY())))?;
        let mut tables = meter.reserve(MEMORY, 2 * size_of_val(phi) as u64)?;
        let mut numbers = tables.filled(Self::UNSEEN, order.into())?;
        meter.spend(u64::from(order) + 3 * phi.len() as u64)?;
        let scale = order / base.order() as u32;
        let mut phi: Vec<_> = phi.iter().map(|x| x * scale).collect();
        let mut place = 1;
        for factor in factors {
            phi.resize(phi.len().max(factor.heap + 1), 0);
            phi[factor.heap] = place;
            place *= size(factor);
        }

        let product = Product { base, factors, order: order as usize };
        let mut lists = meter.lease(MEMORY);
        let (mut codes, mut origins, mut generators) = (vec![0], vec![Origin::default()], vec![]);
        numbers[0] = 0;
        for (heap, &image) in phi.iter().enumerate() {
            if numbers[image as usize] != Self::UNSEEN {
                continue;
            }
            generators.push(heap);
            let mut rest = 0;
            while rest < codes.len() {
                meter.spend(15)?;
                let code = product.multiply(image, codes[rest]);
                if numbers[code as usize] == Self::UNSEEN {
                    lists.cover(codes.len() * 2 * (size_of::<Origin>() + 4))?;
                    numbers[code as usize] = codes.len() as Element;
                    codes.push(code);
                    origins.push(Origin { heap, rest: rest as Element });
                }
                rest += 1;
            }
        }
        let _leases = [tables, lists];
        Ok(Self { product, phi, codes, numbers, origins, generators, meter, _leases })
    }

    /// Whether no smaller position has the same image. Then its label comes from its own options.
    pub fn is_least(&self, position: &[usize]) -> bool {
        let code = position.iter().fold(0, |x, &heap| self.product.multiply(x, self.phi[heap]));
        let least = least_position(&self.origins, self.numbers[code as usize]);
        least.map(|origin| origin.heap).eq(position.iter().copied())
    }

    /// Which elements are lost, going by their least positions. The result is indexed by code.
    fn labels(&self, moves: &mut HeapMoves, lease: &mut Lease) -> Result<Vec<bool>> {
        let product = &self.product;
        let mut options = Vec::new();
        for &heap in &self.generators {
            options.push(moves.images(heap, product, product.order, &self.phi)?);
        }
        let mut lost = lease.filled(false, product.order as u64)?;
        for (x, &code) in (0..).zip(&self.codes).skip(1) {
            let (mut larger, mut last, mut work) = (0, None, 0);
            let mut is_won = false;
            for Origin { heap, rest } in least_position(&self.origins, x) {
                if last.replace(heap) != Some(heap) {
                    let others = product.multiply(larger, self.codes[rest as usize]);
                    let options = &options[self.generators.partition_point(|&each| each < heap)];
                    work += options.len() as u64;
                    is_won = options.iter().any(|&s| lost[product.multiply(others, s) as usize]);
                    if is_won {
                        break;
                    }
                }
                larger = product.multiply(larger, self.phi[heap]);
                work += 1;
            }
            self.meter.spend(8 * work)?;
            lost[code as usize] = !is_won;
        }
        Ok(lost)
    }

    /// Labels the elements, and merges those that no position tells apart.
    pub fn reduce(&self, moves: &mut HeapMoves) -> Result<Candidate> {
        let meter = self.meter;
        let mut lease = meter.reserve(MEMORY, 32 * self.codes.len() as u64)?;
        let labels = self.labels(moves, &mut lease)?;
        let letters = self.generators.len();
        let mut successors = lease.filled(0, self.codes.len() as u64 * letters as u64)?;
        for (row, &code) in successors.chunks_mut(letters).zip(&self.codes) {
            meter.spend(8 * letters as u64)?;
            for (next, &heap) in row.iter_mut().zip(&self.generators) {
                *next = self.numbers[self.product.multiply(self.phi[heap], code) as usize];
            }
        }
        let lost = |x: Element| labels[self.codes[x as usize] as usize];
        let (class, leaders) = classes(&successors, letters, lost, meter)?;

        let origin = |&x: &Element| {
            let Origin { heap, rest } = self.origins[x as usize];
            Origin { heap, rest: class[rest as usize] }
        };
        let add_heap = |heap| {
            let letter = self.generators.partition_point(|&each| each < heap);
            let next = |&x: &Element| successors[x as usize * letters + letter] as usize;
            leaders.iter().map(|x| class[next(x)] as u16).collect()
        };
        let lost: Vec<bool> = leaders.iter().copied().map(lost).collect();
        let monoid = Monoid::new(leaders.iter().map(origin).collect(), &lost, add_heap, meter)?;
        let _lease = meter.reserve(MEMORY, size_of_val(&self.phi[..]) as u64)?;
        let phi = self.phi.iter().map(|&code| class[self.numbers[code as usize] as usize]);
        Ok(Candidate { monoid, phi: phi.collect(), _lease })
    }
}
