//! Long lists of plain numbers, such as the arcs of a graph. Each is one token and one node, and is
//! read straight into its value. Any other list, and any list with a fault, takes the usual way.

/// A shorter text is parsed as usual, so that slips are seen in it.
const SHORTEST: usize = 4096;
const DEEPEST: usize = 8;

/// A step of the walk through such a list.
#[derive(Clone, Copy)]
pub(crate) enum Datum {
    Open,
    Number(i64),
    EndOfTuple,
    EndOfList,
}

/// The length of the long list of data at the start of `text`, if there is one.
pub(super) fn length(text: &str) -> Option<usize> {
    walk(text, |_| {}).filter(|&length| length >= SHORTEST)
}

/// Visits the list at the start of `text` and gives its length, unless it is not plain data.
pub(crate) fn walk(text: &str, mut visit: impl FnMut(Datum)) -> Option<usize> {
    let bytes = text.as_bytes();
    // For each open bracket, its closing one and whether it has had a comma.
    let mut open = [(0, false); DEEPEST];
    let (mut at, mut depth, mut is_after_item) = (0, 0usize, false);
    loop {
        let byte = *bytes.get(at)?;
        at += 1;
        match byte {
            b' ' | b'\t' | b'\n' | b'\r' => {}
            b'[' | b'(' if !is_after_item => {
                *open.get_mut(depth)? = (if byte == b'[' { b']' } else { b')' }, false);
                depth += 1;
                visit(Datum::Open);
            }
            b',' if is_after_item => (open[depth.checked_sub(1)?].1, is_after_item) = (true, false),
            b']' | b')' => {
                depth = depth.checked_sub(1)?;
                let (closing, has_comma) = open[depth];
                // `(5)` is no tuple, and `[5]` may be an index.
                let needs_comma = depth == 0 || (byte == b')' && is_after_item);
                (byte == closing && (has_comma || !needs_comma)).then_some(())?;
                visit(if byte == b']' { Datum::EndOfList } else { Datum::EndOfTuple });
                if depth == 0 {
                    return Some(at);
                }
                is_after_item = true;
            }
            b'0'..=b'9' | b'-' if !is_after_item => {
                let first = if byte == b'-' { at } else { at - 1 };
                let mut number = 0i64;
                at = first;
                while let Some(digit @ b'0'..=b'9') = bytes.get(at) {
                    number = number.checked_mul(10)?.checked_add((digit - b'0').into())?;
                    at += 1;
                }
                (at == first + 1 || (at > first && bytes[first] != b'0')).then_some(())?;
                visit(Datum::Number(if byte == b'-' { -number } else { number }));
                is_after_item = true;
            }
            _ => return None,
        }
    }
}
