//! Files and standard input, as text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::failure::{Failure, cause};
use crate::say;

/// Room for ten million heaps of full size, and soon reached by input that never ends.
const LONGEST_INPUT: u64 = 256 << 20;

/// Reads a whole file in any usual encoding. `-` is standard input.
pub fn read_text(path: &Path) -> Result<String, Failure> {
    let name = source_name(path);
    let bytes =
        read_bytes(path).map_err(|error| Failure::input(say::cannot_read(&name, cause(&error))))?;
    if bytes.len() as u64 > LONGEST_INPUT {
        let limit = LONGEST_INPUT >> 20;
        return Err(Failure::Limit(say::input_too_long(name, limit)));
    }
    Ok(sprague::decode_text(&bytes).into_owned())
}

/// What messages call the input at `path`.
pub fn source_name(path: &Path) -> String {
    if path == "-" { say::standard_input() } else { path.display().to_string() }
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin().lock()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(LONGEST_INPUT + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
