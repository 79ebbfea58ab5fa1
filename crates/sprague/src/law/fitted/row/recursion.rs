//! A law with one case for each class of heaps mk + r.

use super::{
    Formula, INVERSE_BY_LIST, LARGEST, affine, as_law, closest, joined, listed, outcome_word,
};
use crate::budget::Meter;
use crate::error::Result;
use crate::law::number;
use crate::measure::Measure;
use crate::message::{Message, formula};
use crate::numbers::gcd;
use crate::term::{Names, plus};
use crate::values::{UNKNOWN, is_value};

/// How a value follows from that of a smaller heap.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Link {
    Plus(i64),
    Xor(u64),
    Map(Vec<u64>),
}

impl Link {
    #[inline]
    pub fn apply(&self, value: u64) -> u64 {
        match self {
            Self::Plus(0) => value,
            _ if !is_value(value) => UNKNOWN,
            Self::Plus(offset) => value.checked_add_signed(*offset).unwrap_or(UNKNOWN),
            Self::Xor(mask) => value ^ mask,
            Self::Map(images) => listed(images, value).unwrap_or(UNKNOWN),
        }
    }
}

/// g(modulus · k + residue) is `factor · k + offset`, or with a link follows from that heap.
#[derive(Clone, Debug)]
pub(super) struct Class {
    pub modulus: i64,
    pub residue: i64,
    pub factor: i64,
    pub offset: i64,
    pub link: Option<Link>,
}

impl Class {
    /// The heap of this class for which `factor · k + offset` is `image`.
    fn heap_for(&self, image: u64) -> Option<u64> {
        let multiple = image.checked_add_signed(-self.offset)?;
        let k = multiple.checked_div(self.factor as u64)?;
        let heap = k.checked_mul(self.modulus as u64)?.checked_add(self.residue as u64)?;
        (k * self.factor as u64 == multiple && heap <= LARGEST).then_some(heap)
    }

    fn is_constant(&self, value: u64) -> bool {
        self.factor == 0 && self.offset as u64 == value
    }

    /// Statements that run `action` on the heap of [`Self::heap_for`], if it is at least `least`.
    fn sketch_heap_for(&self, image: &str, least: usize, action: fn(&str) -> String) -> String {
        let Self { modulus, residue, factor, offset, .. } = *self;
        let first = (least as i64 - residue + modulus - 1).max(0) / modulus;
        let last = (i64::MAX - residue) / modulus;
        let [low, high] = [first, last].map(|k| factor * k + offset);
        let rest = if offset == 0 { image.into() } else { format!("({})", plus(image, -offset)) };
        let (divides, k) = match factor {
            1 => (String::new(), rest),
            _ => (format!(" and {rest} % {factor} == 0"), format!("{rest} // {factor}")),
        };
        let action = action(&plus(&format!("{k} * {modulus}"), residue));
        format!("    if {image} >= {low} and {image} <= {high}{divides}:\n        {action}\n")
    }
}

#[derive(Debug)]
pub(super) struct Recursion {
    classes: Vec<Class>,
    /// The class of each residue of the largest modulus.
    class_of: Vec<u8>,
    /// Each heap passes its value, unchanged, to at most one larger heap.
    pub has_chains: bool,
}

impl Recursion {
    pub fn new(classes: Vec<Class>) -> Self {
        let modulus = classes.iter().map(|class| class.modulus).max().unwrap_or(1);
        let class_of = (0..modulus)
            .filter_map(|heap| classes.iter().position(|c| heap % c.modulus == c.residue))
            .map(|index| index as u8)
            .collect();
        let links: Vec<_> = classes.iter().filter(|class| class.link.is_some()).collect();
        let are_apart = |a: &Class, b: &Class| {
            (a.offset - b.offset) % gcd(a.factor as u64, b.factor as u64) as i64 != 0
        };
        let has_chains = links.iter().enumerate().all(|(index, class)| {
            class.link == Some(Link::Plus(0)) && links[..index].iter().all(|b| are_apart(class, b))
        });
        Self { classes, class_of, has_chains }
    }

    fn linked(&self, is_linked: bool) -> impl Iterator<Item = &Class> {
        self.classes.iter().filter(move |class| class.link.is_some() == is_linked)
    }

    fn sketch_inverse(&self, measure: Measure, early: &[u64]) -> String {
        let end = early.len();
        let mut text =
            "# The next heap that gets its value from n, or -1.\ndef heir(n):\n".to_owned();
        for class in self.linked(true) {
            text += &class.sketch_heap_for("n", end, |heap| format!("return {heap}"));
        }
        text += "    return -1\ndef heaps_near(target, n):\n    heaps = []\n";
        if self
            .classes
            .iter()
            .any(|class| class.factor == 0 && (measure == Measure::Grundy || class.offset == 0))
        {
            let reach = self.class_of.len() + end;
            let has_target = match measure {
                Measure::Grundy => "grundy(n + step) == target",
                _ => "not won(n + step)",
            };
            text += &format!(
                "    for step in range(-min(n, {reach}), min(LARGEST - n, {reach}) + 1):\n        \
                 if {has_target}:\n            heaps.append(n + step)\n"
            );
        }
        text += "    firsts = []\n";
        if end > 0 {
            let has_target = if measure == Measure::Grundy {
                "grundy(small) == target"
            } else {
                "not won(small)"
            };
            text += &format!(
                "    for small in range(0, {end}):\n        if {has_target}:\n            \
                 firsts.append(small)\n"
            );
        }
        for class in self.linked(false).filter(|class| class.factor > 0) {
            text += &class.sketch_heap_for("target", end, |heap| format!("firsts.append({heap})"));
        }
        text + "    for first in firsts:\n        heap = first\n        while heap >= 0:\n            \
                heaps.append(heap)\n            heap = heir(heap)\n    return heaps\n"
            + INVERSE_BY_LIST
    }
}

/// Shifts where it can, since a value may take sixty of these.
#[inline]
fn divide(heap: u64, by: u64) -> (u64, u64) {
    match by.is_power_of_two() {
        true => (heap >> by.trailing_zeros(), heap & (by - 1)),
        false => (heap / by, heap % by),
    }
}

impl Formula for Recursion {
    const KIND: &'static str = "recursive";

    fn text(&self, measure: Measure) -> Message {
        let tight = |factor, offset| affine(factor, "", "k", offset).replace(' ', "");
        let cases = self.classes.iter().map(|class| {
            let heap = tight(class.modulus, class.residue);
            let other = tight(class.factor, class.offset);
            if measure != Measure::Grundy {
                return match class.link {
                    None => formula::has_outcome(heap, outcome_word(class.offset as u64)),
                    Some(Link::Plus(0)) => formula::lost_alike(heap, other),
                    Some(_) => formula::lost_unlike(heap, other),
                };
            }
            let value = match &class.link {
                None => other.into(),
                Some(Link::Plus(offset)) => plus(&format!("g({other})"), *offset).into(),
                Some(Link::Xor(mask)) => format!("g({other}) xor {mask}").into(),
                Some(Link::Map(images)) => {
                    let known = || images.iter().enumerate().filter(|(_, to)| is_value(**to));
                    let (from, to) = (known().map(|pair| pair.0), known().map(|pair| pair.1));
                    formula::images(joined(to, ", "), other, joined(from, ", "))
                }
            };
            formula::value_of(heap, value)
        });
        let cases = Message::joined(cases, ", ");
        if measure == Measure::Grundy { cases } else { formula::rest_won(cases) }
    }

    fn at(&self, mut heap: u64, early: &[u64], meter: &Meter) -> Result<u64> {
        let mut links = smallvec::SmallVec::<[&Link; 64]>::new();
        let mut work = 0;
        let value = loop {
            work += 10;
            let (_, residue) = divide(heap, self.class_of.len() as u64);
            let class = &self.classes[usize::from(self.class_of[residue as usize])];
            let (k, _) = divide(heap, class.modulus as u64);
            let image = (k * class.factor as u64).checked_add_signed(class.offset);
            let (Some(link), Some(smaller)) = (&class.link, image) else {
                break image.unwrap_or(UNKNOWN);
            };
            if smaller >= heap {
                break UNKNOWN;
            }
            if !matches!(link, Link::Plus(0)) {
                links.push(link);
            }
            heap = smaller;
            if let Some(value) = listed(early, heap) {
                break value;
            }
        };
        meter.spend(work)?;
        Ok(links.iter().rfold(value, |value, link| link.apply(value)))
    }

    fn nearest(&self, target: u64, heap: u64, rising: bool, early: &[u64]) -> Option<u64> {
        if !self.has_chains || self.classes.iter().any(|class| class.is_constant(target)) {
            return Some(heap);
        }
        let end = early.len() as u64;
        let late = |class: &Class, image| class.heap_for(image).filter(|&heap| heap >= end);
        let heir = |&from: &u64| {
            (from <= heap).then(|| self.linked(true).find_map(|class| late(class, from)))?
        };
        let firsts = (0..end)
            .filter(|&small| early[small as usize] == target)
            .chain(self.linked(false).filter_map(|class| late(class, target)));
        closest(firsts.flat_map(|first| std::iter::successors(Some(first), heir)), heap, rising)
    }

    fn expression(&self, measure: Measure, names: &mut Names) -> Option<String> {
        let (n, mut text) = (names.heap(), String::new());
        for (index, class) in self.classes.iter().enumerate() {
            let Class { modulus, residue, factor, offset, .. } = *class;
            let image = match factor {
                _ if factor == modulus => plus(&n, offset - residue),
                0 => offset.to_string(),
                1 => plus(&format!("{n} / {modulus}"), offset),
                _ => plus(&format!("{n} / {modulus} * {factor}"), offset),
            };
            let other = format!("g({image})");
            text += &match &class.link {
                None => as_law(&image, measure),
                Some(Link::Plus(0)) => other,
                Some(_) if measure != Measure::Grundy => format!("not {other}"),
                Some(Link::Plus(offset)) => plus(&other, *offset),
                Some(Link::Xor(mask)) => format!("{other} ^ {mask}"),
                Some(Link::Map(images)) => {
                    let images = images.iter().map(|&to| number(to));
                    format!("{}[{other}]", names.table(&format!("NEXT_{index}"), images)?)
                }
            };
            if index + 1 < self.classes.len() {
                text += &format!(" if {n} % {modulus} == {residue} else ");
            }
        }
        Some(text)
    }

    fn guide(&self, measure: Measure, early: &[u64]) -> String {
        if self.has_chains { self.sketch_inverse(measure, early) } else { String::new() }
    }
}
