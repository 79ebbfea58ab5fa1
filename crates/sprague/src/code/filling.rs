//! Chooses how a program fills a table of all states, and tells how long that takes.

use super::cost::{Prices, Tally, Tariff};
use super::estimate::{self, Sampler, Shares};
use super::guarded::is_total;
use super::mirror::halved;
use super::moves::Loop;
use super::rays::{self, Ray};
use super::sieve::{self, Reversed};
use super::survey;
use super::table::Table;
use super::values::Values;
use super::writer::SketchWriter;
use crate::error::Result;
use crate::measure::Measure;
use crate::rule::{Expr, Interval, Intervals, Rule};

/// A loop with no more turns is walked.
const SHORT: i128 = 16;
/// The most cells of all the lists of lost states along rays.
const MOST_ALONG_RAYS: i128 = 25_000_000;

enum Method {
    /// Each state from its options, and from the table's rays.
    InOrder,
    /// The one move is a stretch of heaps that ends at this gap below the heap.
    Latest(Box<Ray>, Expr),
    FromLost(Vec<Reversed>),
    Bits(Vec<Reversed>),
}

pub(super) struct Filling {
    pub table: Table,
    method: Method,
    /// The moves that the method does not walk at every state.
    spared: Vec<Loop>,
}

impl Filling {
    pub fn plain(mut table: Table, known: &Intervals) -> Self {
        table.moves =
            table.moves.into_iter().map(|it| halved(it, known, table.is_symmetric)).collect();
        Self { table, method: Method::InOrder, spared: Vec::new() }
    }

    /// The method that walks the fewest options. `table` has all the moves.
    pub fn quickest(rule: &Rule, mut table: Table, known: &Intervals) -> Self {
        let turns = |each: &Loop| known.under(&each.clauses).1;
        let is_long = |each: &Loop| turns(each) > SHORT;
        let (lasts, all) = (table.lasts.clone(), table.moves.clone());
        if !rule.is_unrestricted() || table.measure == Measure::Length {
            return Self::plain(table, known);
        }
        let is_outcome = table.measure == Measure::Outcome;
        let (mut rays, mut others) = (Vec::new(), Vec::new());
        for each in &all {
            match Ray::of(each, &lasts, known).filter(|_| is_long(each)) {
                Some(ray) => rays.push(ray),
                None => others.push(each.clone()),
            }
        }
        if let ([ray], [], [_], false) = (&rays[..], &others[..], &lasts[..], is_outcome)
            && let Some(gap) = ray.gap().filter(|gap| is_total(gap, known))
        {
            table.moves.clear();
            let method = Method::Latest(ray.clone().into(), gap);
            return Self { table, method, spared: Vec::new() };
        }
        let cells = survey::cells(&lasts) * rays::strides(&rays).len() as i128;
        let has_rays = is_outcome && !rays.is_empty() && cells <= MOST_ALONG_RAYS;
        let are_enough =
            has_rays && !rays.iter().map(|ray| &ray.latest).chain(&others).any(is_long);
        let (mut reversed, mut spared, mut walked) = (Vec::new(), Vec::new(), Vec::new());
        for each in &all {
            match Reversed::of(each, known).filter(|_| !are_enough) {
                Some(it) => {
                    reversed.push(it);
                    spared.push(each.clone());
                }
                None => walked.push(each.clone()),
            }
        }
        let is_worth = spared.iter().map(turns).sum::<i128>() > SHORT;
        if is_worth
            && walked.is_empty()
            && !rule.misere
            && reversed.iter().all(Reversed::is_subtraction)
        {
            table.moves.clear();
            return Self { table, method: Method::Bits(reversed), spared };
        }
        if is_worth && is_outcome && !(has_rays && walked.iter().any(is_long)) {
            table.moves = walked;
            return Self { table, method: Method::FromLost(reversed), spared };
        }
        if has_rays {
            (table.moves, table.rays) = (others, rays);
        }
        Self::plain(table, known)
    }

    /// Whether it does better than to walk every option.
    pub fn is_clever(&self) -> bool {
        !matches!(self.method, Method::InOrder) || !self.table.rays.is_empty()
    }

    /// The nanoseconds for the whole table. Without a `sampler` it is a rough upper bound.
    pub fn time(
        &self,
        tariff: &Tariff,
        known: &Intervals,
        sampler: Option<&Sampler>,
    ) -> Result<f64> {
        /// Below this, the share of lost states is not worth finding.
        const NEGLIGIBLE: f64 = 5e7;
        let Table { lasts, measure, cell, moves, rays, is_symmetric } = &self.table;
        let (cells, fields) = (
            survey::cells(lasts),
            Vec::from_iter(lasts.iter().map(|&it| Interval::new(0, it.into()))),
        );
        let per_look = if lasts.len() == 1 || cells * cell.bytes() <= 1 << 20 { 0.2 } else { 0.7 };
        let mean = |moves: &[Loop]| {
            let prices = Prices::new(tariff, [moves, moves], known, [0.0, per_look]);
            let sampled =
                sampler.filter(|_| !moves.is_empty()).map(|it| it.mean(&prices, Some(&fields)));
            let options = moves.iter().map(|each| known.under(&each.clauses).1 as f64 / 2.0).sum();
            Ok::<_, crate::Error>(
                sampled.transpose()?.flatten().unwrap_or(Tally { time: options, options }),
            )
        };
        let outer = Vec::from_iter(rays.iter().map(|ray| ray.latest.clone()));
        let (walked, spared, cells) = (mean(moves)?, mean(&self.spared)?, cells as f64);
        let shares = match sampler {
            Some(sampler)
                if *measure == Measure::Outcome
                    && cells * (walked.time + spared.time) > NEGLIGIBLE =>
            {
                sampler.shares(lasts)?
            }
            _ => Shares {
                lost: if *measure == Measure::Outcome { 0.5 } else { 1.0 },
                looked_at: 1.0,
            },
        };
        let orders = estimate::orders(lasts.len(), *is_symmetric);
        let each = match self.method {
            Method::InOrder => {
                let along_rays = mean(&outer)?.time + 5.0 * rays.len() as f64;
                4.0 + along_rays + walked.time * shares.looked_at / orders
            }
            Method::Latest(..) => 5.0 * cells.log2(),
            Method::FromLost(_) => 1.0 + shares.lost * (5.0 + walked.time + 2.0 * spared.time),
            Method::Bits(_) => 1.0 + shares.lost * (5.0 + spared.options.min(cells / 120.0)),
        };
        Ok(cells * each)
    }

    pub fn values(&self, w: &mut SketchWriter) -> Result<Values> {
        match &self.method {
            Method::InOrder => self.table.in_order(w),
            Method::Latest(ray, gap) => rays::by_latest(w, &self.table, ray, gap),
            Method::FromLost(reversed) => sieve::from_lost(w, &self.table, reversed, &self.spared),
            Method::Bits(reversed) => sieve::by_bits(w, &self.table, reversed),
        }
    }
}
