//! WINNER (VNOI Marathon 2009): take a divisor of a heap's size.

use super::input::Input;
use super::verdict;
use crate::error::Result;
use crate::text::counted;
use crate::{Budget, Position};

const FORMAT: &str = "give the number of heaps and then their sizes, as in `3` and `1 2 3`";

/// Answers WINNER. The input is a count and that many heaps; a move takes a divisor of a heap.
///
/// The output is `Cuoi` if the second player wins. Otherwise it is `Bom`, and a line with the
/// largest winning amount and the largest heap that it can be taken from.
pub fn winner(name: &str, text: &str, budget: &Budget) -> Result<String> {
    let heaps = read_heaps(&Input::new(name, text, FORMAT)?)?;
    let take = verdict("take divisors(n)", &heaps, budget)?.take;
    Ok(match take.and_then(|(index, amount)| Some((amount, heaps.numbers().nth(index)?))) {
        Some((amount, heap)) => format!("Bom\n{amount} {heap}\n"),
        None => "Cuoi\n".to_owned(),
    })
}

fn read_heaps(input: &Input) -> Result<Position> {
    let all = input.numbers()?;
    let mut numbers = all.numbers();
    let (count, given) = (numbers.next().unwrap_or(0), numbers.len());
    if count != given as u64 {
        let message = format!("the count is {count}, but the input has {}", counted(given, "heap"));
        // The first heap too many, or else the count.
        let place = if count < given as u64 { count as usize + 1 } else { 0 };
        return Err(input.layout_error(place, message));
    }
    if count == 0 {
        return Err(input.layout_error(0, "the count is 0, but there must be at least one heap"));
    }
    Position::new(numbers)
}
