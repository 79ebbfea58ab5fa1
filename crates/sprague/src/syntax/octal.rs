//! Guy–Smith codes: `0.77`, `.137`, `0.8F`, `4.(3)`.

/// Bit j of the digit at place k allows taking k stones and leaving j heaps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OctalCode {
    /// From place 0, the digit before the point.
    pub digits: Vec<u8>,
    /// The digits that repeat for ever after those.
    pub tail: Vec<u8>,
}

impl OctalCode {
    /// Reads a code, or says what is wrong with it.
    pub fn parse(code: &str) -> Result<Self, String> {
        let (whole, fraction) = code.split_once('.').ok_or("it has no point")?;
        let (head, tail) = match fraction.split_once('(') {
            None => (fraction, ""),
            Some((head, rest)) => match rest.strip_suffix(')') {
                Some("") => return Err("its repeating tail is empty".to_owned()),
                Some(tail) => (head, tail),
                None => return Err("its repeating tail must end it, with `)`".to_owned()),
            },
        };
        let first = match hex_digits(whole)?[..] {
            [] if fraction.is_empty() => return Err("it has no digits".to_owned()),
            [] => 0,
            [digit] if digit & 3 == 0 => digit,
            _ => {
                return Err(
                    "a move that takes nothing must split, so it starts with 0, 4, 8 or C".into()
                );
            }
        };
        Ok(Self { digits: [vec![first], hex_digits(head)?].concat(), tail: hex_digits(tail)? })
    }
}

fn hex_digits(text: &str) -> Result<Vec<u8>, String> {
    let digit = |c: char| c.to_digit(16).ok_or_else(|| format!("`{c}` is not a digit from 0 to F"));
    text.chars().map(|c| Ok(digit(c)? as u8)).collect()
}
