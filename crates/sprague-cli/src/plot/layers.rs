//! Places a directed graph in columns, after Sugiyama, Tagawa and Toda.
//!
//! A vertex stands in an even column, by its distance from vertex 0. An edge has a place of its own
//! in every column that it crosses, and its label has one, so nothing is drawn over anything else.

use std::collections::VecDeque;

const ROUNDS: usize = 24;
/// The height that an edge needs to pass through a column.
const PASSAGE: f64 = 14.0;

/// An edge between two different vertices.
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub label_height: f64,
}

#[derive(Clone, Copy)]
pub struct Place {
    pub column: usize,
    /// Its middle.
    pub y: f64,
    height: f64,
}

pub struct Layers {
    /// Those of the vertices come first.
    pub places: Vec<Place>,
    /// The places along each edge. The second is that of its label.
    pub routes: Vec<Vec<usize>>,
    columns: Vec<Vec<usize>>,
    neighbours: Vec<Vec<usize>>,
}

impl Layers {
    /// `heights` is the room that each vertex needs.
    pub fn of(heights: &[f64], edges: &[Edge]) -> Self {
        let vertex = |(depth, &height)| Place { column: 2 * depth, y: 0.0, height };
        let mut places =
            Vec::from_iter(depths(heights.len(), edges).into_iter().zip(heights).map(vertex));
        let mut routes = Vec::new();
        for edge in edges {
            let (first, last) = (places[edge.from].column, places[edge.to].column);
            let crossed = match last < first {
                true => Vec::from_iter((last + 1..first).rev()),
                false => vec![first + 1],
            };
            let start = places.len();
            places.extend(crossed.iter().map(|&column| Place { column, y: 0.0, height: PASSAGE }));
            places[start].height = edge.label_height;
            routes.push(Vec::from_iter(
                [edge.from].into_iter().chain(start..places.len()).chain([edge.to]),
            ));
        }
        let count = places.iter().map(|place| place.column + 1).max().unwrap_or(0);
        let (mut columns, mut neighbours) =
            (vec![Vec::new(); count], vec![Vec::new(); places.len()]);
        places.iter().enumerate().for_each(|(index, place)| columns[place.column].push(index));
        for pair in routes.iter().flat_map(|route| route.windows(2)) {
            neighbours[pair[0]].push(pair[1]);
            neighbours[pair[1]].push(pair[0]);
        }
        let mut layers = Self { places, routes, columns, neighbours };
        layers.untangle();
        layers.straighten();
        layers
    }

    pub fn column_count(&self) -> usize {
        self.columns.len()
    }

    pub fn height(&self) -> f64 {
        self.places.iter().map(|place| place.y + place.height / 2.0).fold(0.0, f64::max)
    }

    /// The mean height of a place's neighbours in the columns that `counts`, or else its own.
    fn pull(&self, place: usize, counts: impl Fn(usize) -> bool) -> f64 {
        let others = self.neighbours[place].iter().map(|&other| self.places[other]);
        let heights = Vec::from_iter(others.filter(|it| counts(it.column)).map(|it| it.y));
        match heights.len() {
            0 => self.places[place].y,
            count => heights.iter().sum::<f64>() / count as f64,
        }
    }

    /// Orders each column by its neighbours, to and fro, and keeps the order with fewest crossings.
    fn untangle(&mut self) {
        let count = self.columns.len();
        (0..count).for_each(|column| self.stack(column, |_, _| 0.0));
        let mut best = (usize::MAX, self.columns.clone());
        for round in 0..ROUNDS {
            for step in 0..count {
                let (is_forward, mut order) = (round % 2 == 0, Vec::new());
                let column = if is_forward { step } else { count - 1 - step };
                for &place in &self.columns[column] {
                    order.push((self.pull(place, |other| (other < column) == is_forward), place));
                }
                order.sort_by(|a, b| a.0.total_cmp(&b.0));
                self.columns[column] = order.into_iter().map(|(_, place)| place).collect();
                self.stack(column, |_, _| 0.0);
            }
            (0..count).for_each(|column| self.swap_neighbours(column));
            let pairs = self.columns.iter().flat_map(|column| {
                (0..column.len())
                    .flat_map(move |low| (0..low).map(move |high| (column[high], column[low])))
            });
            let crossings = pairs.map(|(upper, lower)| self.crossings(upper, lower)).sum();
            if crossings < best.0 {
                best = (crossings, self.columns.clone());
            }
        }
        self.columns = best.1;
        (0..count).for_each(|column| self.stack(column, |_, _| 0.0));
    }

    /// How often the edges at two places of a column cross, if they stand in this order.
    fn crossings(&self, upper: usize, lower: usize) -> usize {
        let ends = |place: usize| self.neighbours[place].iter().map(|&other| self.places[other]);
        let above = |a: Place| ends(lower).filter(|b| a.column == b.column && b.y < a.y).count();
        ends(upper).map(above).sum()
    }

    fn swap_neighbours(&mut self, column: usize) {
        for index in 1..self.columns[column].len() {
            let (upper, lower) = (self.columns[column][index - 1], self.columns[column][index]);
            if self.crossings(lower, upper) < self.crossings(upper, lower) {
                self.columns[column].swap(index - 1, index);
            }
        }
        self.stack(column, |_, _| 0.0);
    }

    fn straighten(&mut self) {
        for column in (0..ROUNDS * self.columns.len())
            .map(|step| step % self.columns.len())
            .collect::<Vec<_>>()
        {
            self.stack(column, |this, place| this.pull(place, |_| true));
        }
        let top = self.places.iter().map(|it| it.y - it.height / 2.0).fold(f64::MAX, f64::min);
        self.places.iter_mut().for_each(|place| place.y -= top);
    }

    /// Puts a column's places, in order and without overlap, nearest to the heights that they
    /// `want`. Places that would overlap are pooled, and move as one.
    fn stack(&mut self, column: usize, want: impl Fn(&Self, usize) -> f64) {
        let (mut offsets, mut pools, mut bottom) = (Vec::new(), Vec::<(f64, usize)>::new(), 0.0);
        for &place in &self.columns[column] {
            let offset = bottom + self.places[place].height / 2.0;
            bottom += self.places[place].height;
            offsets.push(offset);
            let (mut sum, mut count) = (want(self, place) - offset, 1);
            while let Some(&(earlier, more)) = pools.last()
                && earlier / more as f64 > sum / count as f64
            {
                (sum, count) = (sum + earlier, count + more);
                pools.pop();
            }
            pools.push((sum, count));
        }
        let shifts = pools.iter().flat_map(|&(sum, count)| vec![sum / count as f64; count]);
        for ((&place, offset), shift) in self.columns[column].iter().zip(offsets).zip(shifts) {
            self.places[place].y = offset + shift;
        }
    }
}

/// The fewest edges from vertex 0 to each.
fn depths(count: usize, edges: &[Edge]) -> Vec<usize> {
    let (mut depths, mut open) = (vec![None; count], VecDeque::from([(0, 0)]));
    while let Some((vertex, depth)) = open.pop_front() {
        if let Some(unset @ None) = depths.get_mut(vertex) {
            *unset = Some(depth);
            open.extend(edges.iter().filter(|it| it.from == vertex).map(|it| (it.to, depth + 1)));
        }
    }
    depths.into_iter().map(Option::unwrap_or_default).collect()
}

#[cfg(test)]
mod tests {
    use super::{Edge, Layers};

    #[test]
    fn no_places_overlap_and_edges_skip_no_column() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in 2..30 {
            let mut ends = Vec::from_iter((1..count).map(|to| (random.usize(..to), to)));
            ends.extend((0..count).map(|_| (random.usize(..count), random.usize(..count))));
            let edge = |&(from, to)| (from != to).then_some(Edge { from, to, label_height: 20.0 });
            let layers =
                Layers::of(&vec![50.0; count], &Vec::from_iter(ends.iter().filter_map(edge)));
            for pair in layers.columns.iter().flat_map(|column| column.windows(2)) {
                let [upper, lower] = [pair[0], pair[1]].map(|place| layers.places[place]);
                assert!(lower.y - upper.y > (upper.height + lower.height) / 2.0 - 1e-6);
            }
            for pair in layers.routes.iter().flat_map(|route| route.windows(2)) {
                assert_eq!(
                    layers.places[pair[0]].column.abs_diff(layers.places[pair[1]].column),
                    1
                );
            }
        }
    }
}
