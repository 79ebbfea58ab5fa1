//! Guy–Smith codes: `0.77`, `.137`, `0.8F`, `4.(3)`, and CGSuite's `0.[3]` and `4!.0`.

use crate::message::{Message, part, say};
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OctalCode {
    /// From place 0, the digit before the point.
    pub digits: Vec<Digit>,
    /// The digits that repeat for ever after those.
    pub tail: Vec<Digit>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Digit {
    /// Bit j at place k allows taking k stones and leaving j heaps.
    pub bits: u8,
    /// Whether no two of those heaps may be equal, as `!` says.
    pub is_unequal: bool,
}

impl OctalCode {
    /// Reads a code, or says what is wrong with it.
    pub fn parse(code: &str) -> Result<Self, Message> {
        let (whole, fraction) = code.split_once('.').ok_or_else(part::no_point)?;
        let (head, tail) = fraction.split_at(fraction.find(['(', '[']).unwrap_or(fraction.len()));
        let close = if tail.starts_with('(') { ')' } else { ']' };
        let tail = match tail.get(1..).map(|rest| rest.strip_suffix(close)) {
            None => "",
            Some(None) => return Err(say::tail_not_last(close)),
            Some(Some("")) => return Err(say::empty_tail()),
            // In CGSuite, round brackets join several digits into one.
            Some(Some(tail)) if close == ')' && tail.contains('!') => {
                return Err(say::tail_needs_square_brackets());
            }
            Some(Some(tail)) => tail,
        };
        let first = match digits(whole)?[..] {
            [] if fraction.is_empty() => return Err(say::no_digits()),
            [] => Digit::default(),
            [digit] if digit.bits & 3 == 0 => digit,
            _ => {
                return Err(part::bad_first_digit());
            }
        };
        Ok(Self { digits: [vec![first], digits(head)?].concat(), tail: digits(tail)? })
    }
}

fn digits(text: &str) -> Result<Vec<Digit>, Message> {
    let mut digits: Vec<Digit> = Vec::new();
    for c in text.chars() {
        match (c.to_digit(16), digits.last_mut()) {
            (Some(bits), _) => digits.push(Digit { bits: bits as u8, is_unequal: false }),
            (None, Some(last)) if c == '!' && !last.is_unequal => last.is_unequal = true,
            _ if c == '!' => return Err(say::mark_without_digit()),
            _ => return Err(say::not_a_digit(c)),
        }
    }
    Ok(digits)
}
