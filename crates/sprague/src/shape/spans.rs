//! Sets of amounts, stored as runs of consecutive numbers.

/// Rising, with a gap between any two. A span that ends at `i64::MAX` has no end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spans(Vec<(i64, i64)>);

impl Spans {
    pub fn as_slice(&self) -> &[(i64, i64)] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn contains(&self, amount: i64) -> bool {
        self.0
            .get(self.0.partition_point(|span| span.1 < amount))
            .is_some_and(|span| span.0 <= amount)
    }

    pub fn least(&self) -> Option<i64> {
        self.0.first().map(|&(first, _)| first)
    }

    pub fn greatest(&self) -> Option<i64> {
        self.0.last().map(|&(_, last)| last)
    }

    pub fn without(&self, other: &Self) -> Self {
        let mut kept = Vec::new();
        for &(first, last) in &self.0 {
            let overlapping = &other.0[other.0.partition_point(|hole| hole.1 < first)..];
            let mut from = Some(first);
            for hole in overlapping.iter().take_while(|hole| hole.0 <= last) {
                kept.extend(from.map(|from| (from, hole.0 - 1)));
                from = hole.1.checked_add(1);
            }
            kept.extend(from.map(|from| (from, last)));
        }
        kept.into_iter().collect()
    }
}

impl FromIterator<(i64, i64)> for Spans {
    fn from_iter<I: IntoIterator<Item = (i64, i64)>>(spans: I) -> Self {
        let mut spans: Vec<_> = spans.into_iter().filter(|(first, last)| first <= last).collect();
        spans.sort_unstable();
        spans.dedup_by(|next, kept| {
            let touches = next.0 - 1 <= kept.1;
            kept.1 = if touches { kept.1.max(next.1) } else { kept.1 };
            touches
        });
        Self(spans)
    }
}
