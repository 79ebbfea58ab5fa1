//! Nhặt sỏi (PTIT): misère Nim on heaps of 3, 4 and 5, after a given first move.

use super::input::Input;
use super::verdict;
use crate::error::{Error, Result, shorten};
use crate::position::heap_size;
use crate::{Budget, Position};

const FORMAT: &str = "give who starts, a heap number and an amount, as in `Daisy 1 2`";
const PLAYERS: [&str; 2] = ["Daisy", "Louis"];
const HEAPS: [u64; 3] = [3, 4, 5];

/// Answers Nhặt sỏi: Nim on heaps of 3, 4 and 5, where whoever takes the last stone loses.
///
/// The input is who starts (`Daisy` or `Louis`), and that player's move: a heap number from 1,
/// and an amount. The output is the winner's name.
pub fn ptit054(name: &str, text: &str, budget: &Budget) -> Result<String> {
    let input = Input::new(name, text, FORMAT)?;
    let items: Vec<_> = input.items().take(3).map(|item| item.text).collect();
    let opener = player(items[0]).map_err(|error| input.point(0, error))?;
    input.expect_items(&["the name", "the heap number", "the amount"])?;
    let index = heap_index(items[1]).map_err(|error| input.point(1, error))?;
    let mut heaps = HEAPS;
    heaps[index] -= amount(items[2], index).map_err(|error| input.point(2, error))?;

    let reply_wins = verdict("take 1..n; misere", &Position::new(heaps)?, budget)?.is_won;
    Ok(format!("{}\n", PLAYERS[opener ^ usize::from(reply_wins)]))
}

fn player(word: &str) -> Result<usize> {
    PLAYERS.iter().position(|name| name.eq_ignore_ascii_case(word)).ok_or_else(|| {
        let shown = shorten(word, 40);
        Error::input(format!("`{}` is neither Daisy nor Louis", shown.escape_debug()))
            .with_suggestion(word, PLAYERS, FORMAT)
    })
}

fn heap_index(word: &str) -> Result<usize> {
    match heap_size(word)? {
        number @ 1..=3 => Ok(number as usize - 1),
        number => Err(Error::input(format!("illegal opening move: there is no heap {number}"))
            .with_help("heaps 1, 2 and 3 hold 3, 4 and 5 stones")),
    }
}

fn amount(word: &str, index: usize) -> Result<u64> {
    let (amount, size, heap) = (heap_size(word)? as u64, HEAPS[index], index + 1);
    if (1..=size).contains(&amount) {
        return Ok(amount);
    }
    let message = format!("illegal opening move: it takes {amount} from heap {heap}");
    Err(Error::input(message).with_help(format!("that heap has {size} stones; take 1 to {size}")))
}
