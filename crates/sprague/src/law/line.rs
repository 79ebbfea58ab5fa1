//! The options that a search for a move has still to try.

/// The options `words + k · step` for k = 0, 1, …, in the form of a [`crate::rule::Choice`].
pub(crate) struct Line<'l> {
    pub words: &'l [i64],
    pub step: &'l [i64],
    /// The k of the last option.
    pub last: u64,
    /// So many options just before k = 0, on the same line, are known not to have the value sought.
    pub missed: u64,
}

impl Line<'_> {
    /// A number of options that is past the end of any line.
    pub const ALL: u64 = u64::MAX;

    /// For options that are one heap of one field: how many come before the heap that `nearest`
    /// gives. It is told the first heap and whether the line rises, and gives `None` if no heap
    /// from there on will do.
    pub fn skip_to(&self, nearest: impl FnOnce(i128, bool) -> Option<i128>) -> u64 {
        let (&[1, 1, heap], &[0, 0, step @ (..=-1 | 1..)]) = (self.words, self.step) else {
            return 0;
        };
        let distance = nearest(heap.into(), step > 0)
            .map(|wanted| (wanted - i128::from(heap)) * i128::from(step.signum()));
        distance
            .and_then(|distance| u64::try_from(distance).ok())
            .map_or(Self::ALL, |far| far.div_ceil(step.unsigned_abs()))
    }
}
