//! A law as a short list of cases on the features of n. The first case that applies counts.

use super::case::{Answer, Reduction, Term, Test};
use super::feature::{Feature, Number};
use super::prime_count::PrimeCounter;
use super::{Formula, LARGEST, as_law, joined, outcome_word};
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::measure::Measure;
use crate::message::{Message, formula};
use crate::term::Names;
use crate::values::UNKNOWN;

/// All the tests hold. The last case has none.
pub(super) type Case = (Vec<Test>, Answer);

#[derive(Debug)]
pub(super) struct Cases {
    cases: Vec<Case>,
    /// The ways in which the tests came out together in the sample. Of others nothing is known.
    seen: Vec<u32>,
    primes: PrimeCounter,
}

impl Cases {
    pub fn new(cases: Vec<Case>, heaps: std::ops::Range<u64>, meter: &Meter) -> Result<Self> {
        let mut law = Self { cases, seen: Vec::new(), primes: PrimeCounter::default() };
        for heap in heaps {
            let results = law.results(&Number::new(heap, &law.primes, meter))?;
            if !law.seen.contains(&results) {
                law.seen.push(results);
            }
        }
        Ok(law)
    }

    fn tests(&self) -> impl Iterator<Item = &Test> {
        self.cases.iter().flat_map(|case| &case.0)
    }

    /// A bit for each test that holds, lowest first.
    fn results(&self, number: &Number) -> Result<u32> {
        self.tests().enumerate().try_fold(0, |results, (index, test)| {
            let holds = (test.term.at(number)? == test.value) != test.is_negated;
            Ok(results | u32::from(holds) << index)
        })
    }

    /// Whether large heaps of many kinds all behave as some heap of the sample did.
    pub fn covers_large_heaps(&self, meter: &Meter) -> Result<bool> {
        for (odd, shift) in (1..64).step_by(2).flat_map(|odd| (16..22).map(move |by| (odd, by))) {
            for heap in [odd << shift, (odd << shift) - 1, (odd << shift) + 2] {
                if !self.seen.contains(&self.results(&Number::new(heap, &self.primes, meter))?) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// The feature that alone decides, if it never falls as n grows.
    fn rising_feature(&self) -> Option<Feature> {
        let mut features = self.features();
        features.next().filter(|&first| first.never_falls() && features.all(|f| f == first))
    }

    fn features(&self) -> impl Iterator<Item = Feature> {
        let answers = self.cases.iter().filter_map(|case| match case.1 {
            Answer::Term(term) => Some(term.feature),
            Answer::Constant(_) => None,
        });
        self.tests().map(|test| test.term.feature).chain(answers)
    }

    /// The term that is the whole law, if it is not reduced.
    fn plain_term(&self) -> Option<Term> {
        match self.cases[..] {
            [(_, Answer::Term(term))] if term.reduction == Reduction::None => Some(term),
            _ => None,
        }
    }

    /// Goes from one level of a rising feature to the next.
    fn walk(
        &self,
        feature: Feature,
        target: u64,
        mut heap: u64,
        rising: bool,
    ) -> Result<Option<u64>> {
        let meter = &Meter::new(&Budget::default());
        let level_of = |heap| Number::new(heap, &self.primes, meter).get(feature);
        // The least heap whose level is at least this, or one past the largest.
        let first_of = |level: u64| -> Result<u64> {
            let (mut low, mut high) = (1, LARGEST + 1);
            while low < high {
                let middle = low.midpoint(high);
                if level_of(middle)? < Some(level) { low = middle + 1 } else { high = middle }
            }
            Ok(low)
        };
        if let Some(term) = self.plain_term() {
            let level = target.saturating_add_signed(-term.offset);
            let (first, end) = (first_of(level)?, first_of(level.saturating_add(1))?);
            let found = if rising { heap.max(first) } else { heap.min(end - 1) };
            return Ok((first..end).contains(&found).then_some(found));
        }
        for _ in 0..64 {
            if [target, UNKNOWN].contains(&self.at(heap, &[], meter)?) {
                break;
            }
            let level = level_of(heap)?.unwrap_or(0);
            heap = if rising { first_of(level + 1)? } else { first_of(level)? - 1 };
            if heap > LARGEST {
                return Ok(None);
            }
        }
        Ok(Some(heap))
    }
}

impl Formula for Cases {
    const KIND: &'static str = "features";
    const SKIPS_ZERO: bool = true;

    fn text(&self, measure: Measure) -> Message {
        let condition = |tests: &[Test]| {
            Message::joined(tests.iter().map(|test| test.wording()), formula::and())
        };
        let [first @ .., (_, last)] = &self.cases[..] else { return Message::EMPTY };
        let word = |answer: &Answer| match (measure, answer) {
            (Measure::Outcome, Answer::Constant(cell)) => outcome_word(*cell),
            _ => answer.show(None).into(),
        };
        if measure != Measure::Grundy && first.iter().all(|case| case.1 != *last) {
            return match first {
                [(tests, Answer::Constant(1))] if tests.len() == 1 => {
                    let opposite = Test { is_negated: !tests[0].is_negated, ..tests[0] };
                    formula::lost_when(opposite.wording())
                }
                _ => {
                    let conditions = first.iter().map(|case| condition(&case.0));
                    formula::exactly_when(
                        word(&first[0].1),
                        Message::joined(conditions, formula::or_else()),
                    )
                }
            };
        }
        let cases = first.iter().map(|case| formula::case(word(&case.1), condition(&case.0)));
        let name = if measure == Measure::Grundy { "g(n) = " } else { "" };
        Message::from(name) + Message::joined(cases.chain([word(last)]), formula::otherwise())
    }

    /// Features without a value at 0 are read as 0 there, which a condition may not rest on.
    fn words_fit_zero(&self, measure: Measure) -> bool {
        let holds = |test: &Test| (test.term.at_level(0) == test.value) != test.is_negated;
        let cell = match self.cases.iter().find(|case| case.0.iter().all(holds)) {
            Some((_, Answer::Term(term))) => term.at_level(0),
            Some((_, Answer::Constant(value))) => *value,
            None => UNKNOWN,
        };
        cell == 0 && (measure == Measure::Grundy || self.features().all(Feature::never_falls))
    }

    fn at(&self, heap: u64, _: &[u64], meter: &Meter) -> Result<u64> {
        if heap == 0 {
            // Most features mean nothing here, and the empty heap is usually lost.
            return Ok(0);
        }
        let number = Number::new(heap, &self.primes, meter);
        let mut results = self.results(&number)?;
        if !self.seen.contains(&results) {
            return Ok(UNKNOWN);
        }
        for (tests, answer) in &self.cases {
            if results.trailing_ones() as usize >= tests.len() {
                return match answer {
                    Answer::Constant(value) => Ok(*value),
                    Answer::Term(term) => term.at(&number),
                };
            }
            results >>= tests.len();
        }
        Ok(UNKNOWN)
    }

    fn nearest(&self, target: u64, heap: u64, rising: bool, _: &[u64]) -> Option<u64> {
        let Some(feature) = self.rising_feature().filter(|_| heap > 0) else { return Some(heap) };
        let found = self.walk(feature, target, heap, rising).unwrap_or(Some(heap));
        found.or((!rising && target == 0).then_some(0))
    }

    fn expression(&self, measure: Measure, names: &mut Names) -> Option<String> {
        let case = |(tests, answer): &Case| {
            let answer = as_law(&answer.show(Some(names)), measure);
            let tests = joined(tests.iter().map(|test| test.show(Some(names))), " and ");
            if tests.is_empty() { answer } else { format!("{answer} if {tests} else ") }
        };
        Some(self.cases.iter().map(case).collect())
    }

    fn domain(&self, names: &mut Names) -> Option<String> {
        let bit = |(place, test): (usize, &Test)| {
            format!("{} * ({})", 1 << place, test.show(Some(names)))
        };
        let bits = Vec::from_iter(self.tests().enumerate().map(bit));
        (self.seen.len() < 1 << bits.len())
            .then(|| format!("{} in [{}]", bits.join(" + "), joined(&self.seen, ", ")))
    }

    fn guide(&self, _: Measure, early: &[u64]) -> String {
        if !self.plain_term().is_some_and(|term| term.feature.never_falls()) {
            return String::new();
        }
        let end = early.len().max(1);
        format!(
            "# The last heap whose value is at most this. Values never fall from {end} on.
def last_up_to(value):
    low, high = {end} - 1, LARGEST
    while low < high:
        middle = high - (high - low) // 2
        if grundy(middle) <= value:
            low = middle
        else:
            high = middle - 1
    return low
def heaps_near(target, n):
    heaps = []
    for small in range(0, {end}):
        if grundy(small) == target:
            heaps.append(small)
    before, last = last_up_to(target - 1), last_up_to(target)
    if before < last:
        heaps.append(min(max(n, before + 1), last))
    return heaps
{}",
            super::INVERSE_BY_LIST
        )
    }
}
