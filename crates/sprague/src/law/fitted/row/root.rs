//! The recursion of a window that grows as the square root of the heap.
//!
//! Write n = q² + j. Two steps of the recursion lead from (q, j) to (q − 1, j − 2), so a whole run
//! of them is taken at once.

use super::{Formula, INVERSE_BY_LIST, LARGEST, closest, first_cells, law_from};
use crate::budget::Meter;
use crate::error::Result;
use crate::law::fitted::Guesses;
use crate::law::sample::Row;
use crate::measure::Measure;
use crate::message::{Message, formula};
use crate::term::Names;

#[derive(Debug)]
struct RootWindow;

pub(in crate::law::fitted) fn fit(row: &Row) -> Result<Guesses> {
    let (cells, _) = first_cells(row)?;
    for (heap, &cell) in (0..).zip(&cells) {
        if RootWindow.at(heap, &[], row.subject.meter)? != cell {
            return Ok(Guesses::new());
        }
    }
    Ok(law_from(RootWindow, row, 0)?.into_iter().filter(|_| cells.len() >= 32).collect())
}

impl Formula for RootWindow {
    const KIND: &'static str = "recursive";

    fn text(&self, _: Measure) -> Message {
        formula::by_root()
    }

    fn at(&self, heap: u64, _: &[u64], meter: &Meter) -> Result<u64> {
        let mut root = heap.isqrt();
        let mut rest = (heap - root * root) % (root + 1);
        while rest % 2 == 1 {
            meter.spend(2)?;
            root -= rest / 2 + 1;
            rest = root;
        }
        meter.spend(20)?;
        Ok(root - rest / 2)
    }

    fn nearest(&self, target: u64, heap: u64, rising: bool, _: &[u64]) -> Option<u64> {
        let middle = heap.isqrt();
        let roots = if target > middle {
            target..=target
        } else {
            target.max(middle.max(1) - 1)..=middle + 1
        };
        let heaps = roots.filter(|&root| root <= LARGEST.isqrt()).flat_map(|root| {
            let (mut first, mut rest) = (target, 0);
            while 2 * first - rest < root {
                (first, rest) = (2 * first - rest + 1, 1);
            }
            rest += 2 * (root - first);
            [rest, rest + root + 1].map(|rest| (rest <= 2 * root).then_some(root * root + rest))
        });
        closest(heaps.flatten().filter(|&heap| heap <= LARGEST), heap, rising)
    }

    fn expression(&self, measure: Measure, names: &mut Names) -> Option<String> {
        let (n, root) = (names.heap(), format!("isqrt({})", names.heap()));
        let value = super::as_law(&root, measure);
        Some(format!("{value} if {root} * {root} == {n} else g({n} - {root} - 1)"))
    }

    fn algorithm(&self) -> Option<String> {
        let text = "def grundy(n):
    root = isqrt(n)
    rest = (n - root * root) % (root + 1)
    while rest % 2 == 1:
        root -= rest // 2 + 1
        rest = root
    return root - rest // 2
";
        Some(text.to_owned())
    }

    fn guide(&self, _: Measure, _: &[u64]) -> String {
        format!(
            "def heaps_near(target, n):
    heaps = []
    if target > {top}:
        return heaps
    for root in range(max(target, isqrt(n) - 1), min(max(target, isqrt(n) + 1), {top}) + 1):
        first, rest = target, 0
        while 2 * first - rest < root:
            first, rest = 2 * first - rest + 1, 1
        rest += 2 * (root - first)
        while rest <= min(2 * root, LARGEST - root * root):
            heaps.append(root * root + rest)
            rest += root + 1
    return heaps
{INVERSE_BY_LIST}",
            top = LARGEST.isqrt()
        )
    }
}
