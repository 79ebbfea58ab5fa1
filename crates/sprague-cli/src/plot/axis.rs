//! Scales of whole numbers. They count from their low end, as floats cannot tell 10^18 from 10^18 + 1.

/// The numbers `low..=high`, each with an equal share of the length.
pub struct Axis {
    low: u64,
    high: u64,
    pub title: String,
    pub ticks: Vec<(u64, String)>,
}

impl Axis {
    const MOST_STEPS: u64 = 10;
    const LONGEST_LABEL: usize = 7;

    pub fn new(title: &str, low: u64, high: u64) -> Self {
        let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|lead| lead * 10u64.pow(power)));
        let step = steps.find(|step| (high - low) / step <= Self::MOST_STEPS).unwrap_or(1 << 62);
        let ticks = |base: u64| -> Vec<_> {
            let values = (low.div_ceil(step)..=high / step).map(|index| index * step);
            values.map(|value| (value, label(value - base))).collect()
        };
        let plain = Self { low, high, title: title.to_owned(), ticks: ticks(0) };
        if plain.ticks.iter().all(|(_, label)| label.len() <= Self::LONGEST_LABEL) {
            return plain;
        }
        let base = low - low % step;
        Self { title: format!("{title} − {base}"), ticks: ticks(base), ..plain }
    }

    /// An axis with a word for each number from 0.
    pub fn of_words(title: &str, words: &[&str]) -> Self {
        let ticks = (0..).zip(words.iter().map(|&word| word.to_owned())).collect();
        Self { low: 0, high: words.len() as u64 - 1, title: title.to_owned(), ticks }
    }

    /// Where the middle of `value`'s share lies, from 0 to 1.
    #[inline]
    pub fn place(&self, value: u64) -> f64 {
        ((value - self.low) as f64 + 0.5) / ((self.high - self.low) as f64 + 1.0)
    }
}

fn label(value: u64) -> String {
    if value < 10_000_000 { value.to_string() } else { format!("{value:e}") }
}

#[cfg(test)]
mod tests {
    use super::Axis;

    #[test]
    fn every_range_gets_a_few_short_and_distinct_labels() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..10_000 {
            let low = random.u64(..) >> random.u32(0..64);
            let high = low.saturating_add(random.u64(..) >> random.u32(0..64));
            let axis = Axis::new("n", low, high);
            assert!((1..=11).contains(&axis.ticks.len()), "{low}..{high}");
            assert!(axis.ticks.windows(2).all(|pair| pair[0].1 != pair[1].1));
            for (value, label) in &axis.ticks {
                assert!(label.len() <= 7 && (0.0..=1.0).contains(&axis.place(*value)));
            }
        }
    }
}
