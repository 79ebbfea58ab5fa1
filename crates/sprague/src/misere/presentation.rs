//! A quotient as generators, words and relations.
//!
//! Nothing here polls a meter: it must present what was verified before a limit struck, and it
//! costs far less than verifying did.

use rustc_hash::FxHashSet;

use super::quotient::{Element, Quotient, QuotientSearch};
use super::relations::{Relation, Word, without_redundant};
use crate::budget::Meter;
use crate::error::Result;
use crate::report::{self, Images, QuotientStatus};
use crate::rule::Rule;
use crate::shape::Shape;

/// How far to compute a misère quotient. Start from the default and set fields.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct QuotientOptions {
    /// Stop at this heap. By default the work goes on until the quotient is complete.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = crate::typed::number))]
    pub up_to: Option<u64>,
}

pub(crate) fn quotient_report(
    rule: &Rule,
    shape: &Shape,
    options: &QuotientOptions,
    meter: &Meter,
) -> Result<report::Quotient> {
    let mut search = QuotientSearch::new(rule, shape, meter)?;
    let limit = match search.extend(options.up_to.unwrap_or(i64::MAX as u64)) {
        Ok(()) => None,
        Err(error) if error.is_limit() => Some(error),
        Err(error) => return Err(error),
    };
    let quotient = search.verified();
    let presentation = Presentation::of(quotient);
    let words: Vec<String> = presentation.words.iter().map(|word| spelled(word)).collect();
    let lost = words.iter().zip(&presentation.is_lost).filter(|(_, is_lost)| **is_lost);
    let p_portion: Vec<String> = lost.map(|(word, _)| word.clone()).collect();
    let relations = without_redundant(presentation.rewriting_rules());
    let equation = |(long, short): &Relation| format!("{}={}", spelled(long), spelled(short));
    let (preperiod, period) = quotient.period().unzip();
    Ok(report::Quotient {
        status: if period.is_some() { QuotientStatus::Complete } else { QuotientStatus::Partial },
        order: words.len(),
        p_size: p_portion.len(),
        heaps: quotient.heaps(),
        preperiod,
        period,
        generators: (0..presentation.generators as u32).map(name).collect(),
        relations: relations.iter().map(equation).collect(),
        p_portion,
        phi: Images { words, places: presentation.phi },
        growth: quotient.growth().to_vec(),
        limit,
    })
}

/// A quotient whose elements are numbered by their least words: the shortest, and of those the
/// first in the alphabet.
pub(crate) struct Presentation {
    pub generators: usize,
    pub words: Vec<Word>,
    pub is_lost: Vec<bool>,
    /// For each verified heap.
    pub phi: Vec<u32>,
    /// Each element times each generator, row by row.
    products: Vec<u32>,
}

impl Presentation {
    pub fn of(quotient: &Quotient) -> Self {
        let images = || (0..=quotient.heaps()).map_while(|heap| quotient.phi(heap));
        let generators = generators(quotient, images());
        let (mut elements, mut words) = (vec![0], vec![Word::new()]);
        let mut places = vec![None; quotient.order()];
        places[0] = Some(0);
        let (mut products, mut next) = (Vec::new(), 0);
        while let Some(&element) = elements.get(next) {
            for (letter, &generator) in (0..).zip(&generators) {
                let product = quotient.multiply(element, generator);
                products.push(*places[product as usize].get_or_insert_with(|| {
                    // Had the letter come before the word's last, the product would be known.
                    words.push([&words[next][..], &[letter]].concat());
                    elements.push(product);
                    elements.len() as u32 - 1
                }));
            }
            next += 1;
        }
        Self {
            generators: generators.len(),
            words,
            is_lost: elements.iter().map(|&element| quotient.is_lost(element)).collect(),
            phi: images().filter_map(|image| places[image as usize]).collect(),
            products,
        }
    }

    /// Each least word with each letter that can follow it in the alphabet, and their product.
    pub fn extensions(&self) -> impl Iterator<Item = (&Word, u32, u32)> {
        let rows = self.words.iter().zip(self.products.chunks(self.generators.max(1)));
        rows.flat_map(|(word, row)| {
            let first = word.last().copied().unwrap_or(0);
            (first..row.len() as u32).map(move |letter| (word, letter, row[letter as usize]))
        })
    }

    /// A rule for each word that is not least, although all its divisors are. Together they bring
    /// every word to a least one, so they define the monoid.
    fn rewriting_rules(&self) -> Vec<Relation> {
        let least: FxHashSet<&[u32]> = self.words.iter().map(Vec::as_slice).collect();
        let rules = self.extensions().filter_map(|(word, letter, product)| {
            let long = [word, &[letter][..]].concat();
            let divisor = |gap: usize| [&long[..gap], &long[gap + 1..]].concat();
            let is_rule = !least.contains(&long[..])
                && (0..word.len()).all(|gap| least.contains(&divisor(gap)[..]));
            is_rule.then(|| (long, self.words[product as usize].clone()))
        });
        rules.collect()
    }
}

/// Some of `images` that generate them all, of which none can be spared.
fn generators(quotient: &Quotient, images: impl Iterator<Item = Element>) -> Vec<Element> {
    let span = |generators: &[Element]| {
        let (mut is_reached, mut open) = (vec![false; quotient.order()], vec![0]);
        while let Some(element) = open.pop() {
            if !std::mem::replace(&mut is_reached[element as usize], true) {
                open.extend(generators.iter().map(|&each| quotient.multiply(element, each)));
            }
        }
        is_reached
    };
    let (mut chosen, mut is_reached) = (Vec::new(), span(&[]));
    for image in images {
        if !is_reached[image as usize] {
            chosen.push(image);
            is_reached = span(&chosen);
        }
    }
    for place in (0..chosen.len()).rev() {
        let spared = chosen.remove(place);
        if !span(&chosen)[spared as usize] {
            chosen.insert(place, spared);
        }
    }
    chosen
}

fn name(letter: u32) -> String {
    let symbol = ('a'..='z').chain('A'..='Z').nth(letter as usize % 52).unwrap_or('a');
    match letter / 52 {
        0 => symbol.to_string(),
        round => format!("{symbol}{round}"),
    }
}

fn spelled(word: &[u32]) -> String {
    let power = |run: &[u32]| match run.len() {
        1 => name(run[0]),
        exponent => format!("{}^{exponent}", name(run[0])),
    };
    if word.is_empty() { "1".into() } else { word.chunk_by(PartialEq::eq).map(power).collect() }
}

#[test]
fn names_go_on_past_the_alphabet() {
    assert_eq!(spelled(&[0, 25, 25, 26, 51, 52, 52, 105]), "az^2AZa1^2b2");
}
