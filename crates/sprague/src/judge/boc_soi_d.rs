//! Bốc sỏi D (Nguyễn Xuân Huy, *Sáng tạo trong thuật toán và lập trình*): Nim on two heaps.

use super::input::Input;
use super::verdict;
use crate::error::Result;
use crate::{Budget, Position};

const FORMAT: &str = "give the sizes of the two heaps, as in `3 5`";

/// What taking the last stone does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Play {
    /// It wins.
    #[default]
    Normal,
    /// It loses.
    Misere,
}

/// The book's `Ket`: 1 if the first player wins Nim on heaps of `n` and `m`, else 0.
///
/// The only error is a size over 2^63 − 1.
///
/// ```
/// use sprague::judge::{Play, ket};
///
/// assert_eq!(ket(3, 5, Play::Normal)?, 1);
/// assert_eq!(ket(1, 1, Play::Normal)?, 0);
/// assert_eq!(ket(1, 1, Play::Misere)?, 1);
/// # Ok::<(), sprague::Error>(())
/// ```
pub fn ket(n: u64, m: u64, play: Play) -> Result<u8> {
    Ok(answer([n, m], play, 0, &Budget::default())?.0)
}

/// The book's `CachDi`: the heap D (1 or 2) and the amount S to take from it.
///
/// From a won position that is the winning move, in heap 1 if both have one. From a lost one it
/// is one stone, from a heap that `seed` picks among those with stones. With no stones it is
/// `(0, 0)`. The only error is a size over 2^63 − 1.
///
/// ```
/// use sprague::judge::{Play, cach_di};
///
/// assert_eq!(cach_di(3, 5, Play::Normal, 0)?, (2, 2));
/// assert_eq!(cach_di(1, 5, Play::Misere, 0)?, (2, 5));
/// assert!(matches!(cach_di(4, 4, Play::Normal, 7)?, (1 | 2, 1)));
/// assert_eq!(cach_di(0, 0, Play::Normal, 0)?, (0, 0));
/// # Ok::<(), sprague::Error>(())
/// ```
pub fn cach_di(n: u64, m: u64, play: Play, seed: u64) -> Result<(u8, u64)> {
    Ok(answer([n, m], play, seed, &Budget::default())?.1)
}

/// Answers Bốc sỏi D. The input is `N M`; the output is [`ket`], and then [`cach_di`] as `D S`.
pub fn boc_soi_d(name: &str, text: &str, play: Play, seed: u64, budget: &Budget) -> Result<String> {
    let input = Input::new(name, text, FORMAT)?;
    let heaps: Vec<_> = input.numbers()?.numbers().take(2).collect();
    input.expect_items(&["the first heap", "the second heap"])?;
    let (ket, (heap, amount)) = answer([heaps[0], heaps[1]], play, seed, budget)?;
    Ok(format!("{ket}\n{heap} {amount}\n"))
}

fn answer(heaps: [u64; 2], play: Play, seed: u64, budget: &Budget) -> Result<(u8, (u8, u64))> {
    let rule = match play {
        Play::Normal => "take 1..n",
        Play::Misere => "take 1..n; misere",
    };
    let verdict = verdict(rule, &Position::new(heaps)?, budget)?;
    let step = match (verdict.take, heaps) {
        (Some((index, amount)), _) => (index as u8 + 1, amount),
        (None, [0, 0]) => (0, 0),
        (None, [_, 0]) => (1, 1),
        (None, [0, _]) => (2, 1),
        (None, _) => (fastrand::Rng::with_seed(seed).u8(1..=2), 1),
    };
    Ok((verdict.is_won.into(), step))
}
