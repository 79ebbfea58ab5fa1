//! The images of a heap's options in a monoid.

use super::monoid::Multiply;
use super::{Element, bits};
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::message::say;
use crate::rule::{Evaluator, Rule};
use crate::shape::{Breaking, Shape, Spans};

pub(super) struct HeapMoves<'a> {
    evaluator: Evaluator<'a>,
    shape: &'a Shape,
    meter: &'a Meter,
}

impl<'a> HeapMoves<'a> {
    pub fn new(rule: &'a Rule, shape: &'a Shape, meter: &'a Meter) -> Self {
        Self { evaluator: Evaluator::new(rule, meter), shape, meter }
    }

    /// The distinct images of the options of `heap`. `phi` holds at least the smaller heaps.
    pub fn images(
        &mut self,
        heap: usize,
        monoid: &impl Multiply,
        order: usize,
        phi: &[Element],
    ) -> Result<Vec<Element>> {
        let mut found = vec![0; bits::words_for(order)];
        self.meter.spend(60 + found.len() as u64)?;
        self.each_image(heap, monoid, phi, |image| bits::insert(&mut found, image))?;
        Ok(bits::members(found.into_iter()).collect())
    }

    fn each_image(
        &mut self,
        heap: usize,
        monoid: &impl Multiply,
        phi: &[Element],
        mut visit: impl FnMut(Element),
    ) -> Result<()> {
        let meter = self.meter;
        match self.shape {
            Shape::Subtraction(amounts) => rests(amounts, heap, 0)
                .try_for_each(|rest| meter.spend(2).map(|()| visit(phi[rest]))),
            Shape::Breaking(Breaking { leaves: [whole, one, two, three], unequal }) => {
                if whole.contains(heap as i64) {
                    visit(0);
                }
                for rest in rests(one, heap, 1) {
                    meter.spend(2)?;
                    visit(phi[rest]);
                }
                // The image of `with` and two heaps of `rest` stones, the smaller from `least` to `most`.
                let mut split = |with: Element, rest: usize, least: usize, most: usize| {
                    for (&a, &b) in phi[least..=most].iter().zip(phi[..=rest - least].iter().rev())
                    {
                        let pair = monoid.multiply(a, b);
                        visit(if with == 0 { pair } else { monoid.multiply(with, pair) });
                    }
                    meter.spend(3 * (most + 2 - least) as u64)
                };
                rests(two, heap, 2).try_for_each(|rest| split(0, rest, 1, rest / 2))?;
                rests(unequal, heap, 3).try_for_each(|rest| split(0, rest, 1, (rest - 1) / 2))?;
                rests(three, heap, 3).try_for_each(|rest| {
                    (1..=rest / 3).try_for_each(|a| split(phi[a], rest - a, a, (rest - a) / 2))
                })
            }
            _ => self
                .evaluator
                .each_option(&[heap as i64], |choice| {
                    let mut image = 0;
                    for (state, times) in choice.parts().filter(|&(_, times)| times > 0) {
                        if state[0] >= heap as i64 {
                            return Err(Error::input(say::quotient_of_growing_heaps(
                                heap, state[0],
                            )));
                        }
                        meter.spend(5)?;
                        let copies = monoid.power(phi[state[0] as usize], times as u64);
                        image = monoid.multiply(image, copies);
                    }
                    visit(image);
                    Ok(true)
                })
                .map(drop),
        }
    }
}

/// What may be left of `heap` after taking one of the amounts, if it is at least `least`.
fn rests(amounts: &Spans, heap: usize, least: i64) -> impl Iterator<Item = usize> {
    let most = heap as i64 - least;
    let spans = amounts.as_slice().iter().take_while(move |span| span.0 <= most);
    spans.flat_map(move |&(first, last)| first..=last.min(most)).map(move |t| heap - t as usize)
}
