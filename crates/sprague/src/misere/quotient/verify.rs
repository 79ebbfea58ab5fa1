//! Whether a candidate is right: no lost position moves to a lost one, and every won position
//! with a move has a move to a lost one.
//!
//! Call z a *gap* of heap h if z·φ(h) is labelled won, and no move in h makes it lost. A position
//! is won without a winning move exactly when each of its heaps has the rest as a gap. So the
//! search for one needs only two elements: the image of the heaps chosen so far, and the image
//! that the others must have.

use super::images::HeapMoves;
use super::monoid::{Candidate, Monoid, Multiply};
use super::{Element, MEMORY, bits};
use crate::budget::{Lease, Meter};
use crate::error::{Error, Result};
use crate::message::say;

/// The heaps of a position that a candidate gets wrong, falling.
pub(super) type Failure = Vec<usize>;

const NONE: u16 = u16::MAX;

/// A heap with gaps that no smaller heap of the same image has. No other heap, and no other gap,
/// is in a least failure: the smaller heap could take its place.
struct Suspect {
    heap: usize,
    image: Element,
    gaps: Vec<u64>,
    /// For each z, a linked list of the y with y·image = z that heaps up to this one generate.
    first_quotient: Vec<u16>,
    next_quotient: Vec<u16>,
}

/// What is known of the heaps so far, in one monoid.
pub(super) struct Verifier {
    suspects: Vec<Suspect>,
    /// For each element, the gaps of all the heaps with that image.
    gaps: Vec<Vec<u64>>,
    lease: Lease,
}

/// One step of the search: heaps with the image `chosen`, to be followed by heaps no larger.
struct Step {
    chosen: Element,
    /// Where the images that the other heaps may have start on their stack.
    wanted: usize,
    /// The suspects that are still to be tried as the next heap.
    next: std::ops::Range<usize>,
}

impl Verifier {
    pub fn new(monoid: &Monoid, meter: &Meter) -> Result<Self> {
        let lease = meter.reserve(MEMORY, Self::bytes(monoid, 0))?;
        let gaps = vec![vec![0; bits::words_for(monoid.order())]; monoid.order()];
        Ok(Self { suspects: Vec::new(), gaps, lease })
    }

    fn bytes(monoid: &Monoid, suspects: usize) -> u64 {
        let order = monoid.order() as u64;
        order * (order / 8 + 48) + suspects as u64 * (5 * order + 200)
    }

    /// The verifier of a candidate that is right, or else its least failure.
    pub fn of(
        candidate: &Candidate,
        moves: &mut HeapMoves,
        meter: &Meter,
    ) -> Result<std::result::Result<Self, Failure>> {
        let Candidate { monoid, phi, .. } = candidate;
        let mut this = Self::new(monoid, meter)?;
        let mut least: Option<Failure> = None;
        for (heap, &image) in phi.iter().enumerate() {
            let options = moves.images(heap, monoid, monoid.order(), phi)?;
            if options.is_empty() {
                continue;
            }
            let wins = wins_with(monoid, &options, meter)?;
            if let Some(rest) = bits::least_common(monoid.lost_with(image), &wins) {
                let mut failure = monoid.least_position(rest);
                failure.insert(failure.partition_point(|&other| other > heap), heap);
                least = least.into_iter().chain([failure]).min();
            }
            if let Some(gaps) = this.new_gaps(monoid, image, &wins) {
                bits::unite(&mut this.gaps[image as usize], &gaps);
                this.suspect(monoid, heap, image, gaps, meter)?;
            }
        }
        let stuck = this.least_stuck(monoid, 0, least.as_deref(), meter)?;
        Ok(stuck.or(least).map_or(Ok(this), Err))
    }

    /// Takes in the next heap, if it has an image in the same monoid, and returns that image.
    pub fn admit(
        &mut self,
        monoid: &Monoid,
        heap: usize,
        options: &[Element],
        meter: &Meter,
    ) -> Result<Option<Element>> {
        if options.is_empty() {
            return Ok(Some(0));
        }
        let wins = wins_with(monoid, options, meter)?;
        meter.spend((monoid.order() * (4 + wins.len() / 2)) as u64)?;
        let is_lost = !bits::contains(&wins, 0);
        let mut feasible = Vec::new();
        for x in (0..monoid.order() as Element).filter(|&x| monoid.is_lost(x) == is_lost) {
            if bits::least_common(monoid.lost_with(x), &wins).is_none() {
                match self.new_gaps(monoid, x, &wins) {
                    Some(gaps) => feasible.push((x, gaps)),
                    None => return Ok(Some(x)),
                }
            }
        }
        for (x, gaps) in feasible {
            let known = self.suspects.len();
            self.suspect(monoid, heap, x, gaps, meter)?;
            let stuck = self.least_stuck(monoid, known, None, meter);
            if let Ok(None) = stuck {
                bits::unite(&mut self.gaps[x as usize], &self.suspects[known].gaps);
                return Ok(Some(x));
            }
            self.suspects.pop();
            stuck?;
        }
        Ok(None)
    }

    fn new_gaps(&self, monoid: &Monoid, image: Element, wins: &[u64]) -> Option<Vec<u64>> {
        let known = self.gaps[image as usize].iter().zip(monoid.lost_with(image)).zip(wins);
        let mut gaps: Vec<u64> = known.map(|((gap, lost), win)| !(gap | lost | win)).collect();
        let spare_bits = gaps.len() * 64 - monoid.order();
        *gaps.last_mut()? &= u64::MAX >> spare_bits;
        gaps.iter().any(|&word| word != 0).then_some(gaps)
    }

    fn suspect(
        &mut self,
        monoid: &Monoid,
        heap: usize,
        image: Element,
        gaps: Vec<u64>,
        meter: &Meter,
    ) -> Result<()> {
        if self.suspects.len() == usize::from(NONE) {
            return Err(Error::fixed_limit(say::too_many_kinds(MEMORY(), NONE)));
        }
        self.lease.resize(Self::bytes(monoid, self.suspects.len() + 1))?;
        let reach = monoid.reach(heap);
        meter.spend(100 + 2 * reach as u64)?;
        let mut first_quotient = vec![NONE; reach];
        let products = monoid.row(image)[..reach].iter().zip(0..NONE);
        let next_quotient = products
            .map(|(&z, y)| std::mem::replace(&mut first_quotient[usize::from(z)], y))
            .collect();
        self.suspects.push(Suspect { heap, image, gaps, first_quotient, next_quotient });
        Ok(())
    }

    /// The least position below `bound` that is labelled won but has no winning move, given that
    /// the first `cleared` suspects alone make none. Positions are visited in rising order.
    fn least_stuck(
        &self,
        monoid: &Monoid,
        cleared: usize,
        bound: Option<&[usize]>,
        meter: &Meter,
    ) -> Result<Option<Failure>> {
        let order = monoid.order();
        let (mut table, mut stacks) = (meter.lease(MEMORY), meter.lease(MEMORY));
        // For each pair of a chosen and a wanted image, how many suspects were tried next.
        // Most rows are never needed.
        let mut tried: Vec<Vec<u16>> = table.filled(Vec::new(), order as u64)?;
        meter.spend(4 * order as u64)?;
        let mut wanted: Vec<u16> =
            (0..order as u16).filter(|&z| !monoid.is_lost(z.into())).collect();
        let mut steps = vec![Step { chosen: 0, wanted: 0, next: cleared..self.suspects.len() }];
        let mut position = Vec::new();
        while let Some(step) = steps.last_mut() {
            let Some(number) = step.next.next() else {
                wanted.truncate(step.wanted);
                steps.pop();
                position.pop();
                continue;
            };
            let suspect = &self.suspects[number];
            let products = monoid.row(step.chosen);
            let tried = &mut tried[step.chosen as usize];
            if tried.is_empty() {
                meter.spend(50 + order as u64 / 2)?;
                *tried = table.filled(0, order as u64)?;
            }
            let end = wanted.len();
            let mut work = 4 + end - step.wanted;
            for place in step.wanted..end {
                let z = usize::from(wanted[place]);
                if z >= suspect.first_quotient.len() || usize::from(tried[z]) > number {
                    continue;
                }
                tried[z] = number as u16 + 1;
                let mut rest = suspect.first_quotient[z];
                while rest != NONE {
                    if bits::contains(&suspect.gaps, products[usize::from(rest)].into()) {
                        wanted.push(rest);
                    }
                    rest = suspect.next_quotient[usize::from(rest)];
                    work += 1;
                }
            }
            meter.spend(3 * work as u64)?;
            if wanted.len() == end {
                continue;
            }
            position.push(suspect.heap);
            if bound.is_some_and(|bound| position[..] >= *bound) {
                break;
            }
            if wanted[end..].contains(&0) {
                return Ok(Some(position));
            }
            let chosen = monoid.multiply(step.chosen, suspect.image);
            steps.push(Step { chosen, wanted: end, next: 0..number + 1 });
            stacks.cover(4 * wanted.len() + 80 * steps.len())?;
        }
        Ok(None)
    }
}

/// The set of z such that some option, added to z, is lost.
fn wins_with(monoid: &Monoid, options: &[Element], meter: &Meter) -> Result<Vec<u64>> {
    let mut wins = vec![0; bits::words_for(monoid.order())];
    meter.spend((options.len() * (2 + wins.len() / 2)) as u64)?;
    options.iter().for_each(|&option| bits::unite(&mut wins, monoid.lost_with(option)));
    Ok(wins)
}
