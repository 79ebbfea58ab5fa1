//! The smallest positions, all of them and in order.

use crate::format::Space;

/// Up to `most` positions of `count` heaps, by rising sum and then in dictionary order, and whether
/// that is all of them. With `sorted`, only those whose heaps are in rising order.
pub(super) fn smallest(
    space: &Space,
    count: usize,
    most: usize,
    sorted: bool,
) -> (Vec<Vec<i64>>, bool) {
    /// More numbers than this stay at their lower bounds.
    const MOST_FREE: usize = 12;
    let len = count * space.width();
    let lows: Vec<i64> = (0..len).map(|place| *space.range_at(place).start()).collect();
    let first = len.saturating_sub(MOST_FREE);
    let spans: Vec<i64> = (first..len).map(|at| space.range_at(at).end() - lows[at]).collect();
    let whole = spans.iter().fold(0i64, |sum, &span| sum.saturating_add(span));
    let mut found = Vec::new();
    for sum in 0..=whole {
        let went_on = share(&spans, sum, &mut Vec::new(), &mut |extras| {
            let mut numbers = lows.clone();
            numbers[first..].iter_mut().zip(extras).for_each(|(number, extra)| *number += extra);
            if !sorted || numbers.chunks(space.width()).is_sorted() {
                found.push(numbers);
            }
            found.len() <= most
        });
        if !went_on {
            found.pop();
            return (found, false);
        }
    }
    (found, first == 0)
}

/// Visits every way to share `sum` among places that hold at most `spans`, while `visit` says so.
fn share(
    spans: &[i64],
    sum: i64,
    chosen: &mut Vec<i64>,
    visit: &mut dyn FnMut(&[i64]) -> bool,
) -> bool {
    let Some((&span, later)) = spans.split_first() else { return visit(chosen) };
    let room = later.iter().fold(0i64, |room, &span| room.saturating_add(span));
    ((sum - room).max(0)..=sum.min(span)).all(|part| {
        chosen.push(part);
        let goes_on = share(later, sum - part, chosen, visit);
        chosen.pop();
        goes_on
    })
}

/// How many positions the space holds, or about as many where that is huge.
pub(super) fn volume(space: &Space) -> f64 {
    let heap: f64 =
        space.sizes.iter().map(|range| (range.end() - range.start()) as f64 + 1.0).product();
    let counts = space.counts.clone();
    let (first, last) = (*counts.start(), *counts.end());
    counts.take(64).map(|count| heap.powf(count as f64)).sum::<f64>().max((last - first) as f64)
}

/// The sizes up to `end` where programs tend to break, rising: around powers of two and of ten,
/// and where a square leaves 31 or 63 bits.
pub(super) fn landmarks(end: i64) -> Vec<i64> {
    let twos = [7, 8, 15, 16, 24, 30, 31, 32, 53, 62].map(|bits| 1i64 << bits);
    let tens = [2, 3, 4, 5, 6, 7, 9, 12, 18].map(|digits| 10i64.pow(digits));
    let marks = twos.into_iter().chain(tens).chain([46_341, 3_037_000_500, end]);
    let around = marks.flat_map(|mark| [mark.saturating_sub(1), mark, mark.saturating_add(1)]);
    let mut sizes: Vec<i64> = around.filter(|size| (0..=end).contains(size)).collect();
    sizes.sort_unstable();
    sizes.dedup();
    sizes
}
