//! The misère quotient of a game.

use serde::{Serialize, Serializer};

use crate::error::Error;

/// Which heaps a quotient speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum QuotientStatus {
    /// All of them, since φ is proved to repeat.
    Complete,
    /// Those up to [`Quotient::heaps`].
    Partial,
}

/// A commutative monoid that tells who wins any sum of heaps in misère play: the player to move
/// loses exactly if the product of φ over the heaps lies in the P-portion.
///
/// Each element is written as one fixed word in the generators, such as `1`, `a` or `ab^2c`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Quotient {
    /// Whether it holds for all heaps.
    pub status: QuotientStatus,
    /// The number of elements.
    pub order: usize,
    /// The number of elements in the P-portion.
    pub p_size: usize,
    /// The last heap that was verified.
    pub heaps: u64,
    /// The least heap from which φ repeats, in a complete quotient.
    pub preperiod: Option<u64>,
    /// The least period of φ, in a complete quotient.
    pub period: Option<u64>,
    /// `a` to `z`, `A` to `Z`, then `a1` and so on, in the order of their first heaps.
    pub generators: Vec<String>,
    /// Equations such as `a^2=1` that define the monoid, given that it is commutative.
    pub relations: Vec<String>,
    /// The elements whose positions are lost for the player to move.
    pub p_portion: Vec<String>,
    #[cfg_attr(test, schemars(with = "Vec<String>"))]
    pub(crate) phi: Images,
    /// Each heap at which the quotient grew, with its new order and the size of its P-portion.
    pub growth: Vec<(u64, usize, usize)>,
    /// The limit that ended the work early.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<Error>,
}

impl Quotient {
    /// The element that a heap maps to. `None` beyond the heaps of a partial quotient.
    pub fn phi(&self, heap: u64) -> Option<&str> {
        let heap = match (self.preperiod, self.period) {
            (Some(start), Some(period)) if heap > self.heaps => start + (heap - start) % period,
            _ => heap,
        };
        let place = self.phi.places.get(usize::try_from(heap).ok()?)?;
        Some(&self.phi.words[*place as usize])
    }
}

/// A word for each heap. There may be millions of heaps, so they share their words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Images {
    pub words: Vec<String>,
    pub places: Vec<u32>,
}

impl Serialize for Images {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.places.iter().map(|&place| &self.words[place as usize]))
    }
}
