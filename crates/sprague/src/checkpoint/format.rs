//! The bytes of a checkpoint. `docs/research.md` lays them out. Every later release reads version 1.

use std::io::{self, ErrorKind, Read, Write};

use crc32fast::Hasher;

use crate::budget::Meter;
use crate::error::Result;
use crate::measure::Measure;
use crate::message::{Message, part};
use crate::values::{Cells, Column};

const MAGIC: [u8; 8] = *b"SPRAGUE\x1a";
const VERSION: u32 = 1;
const MEASURES: [Measure; 3] = [Measure::Grundy, Measure::Outcome, Measure::Length];
/// The cells that are read or written at a time.
const CHUNK: usize = 1 << 16;

/// The end of "the checkpoint …".
type Refusal = Message;

pub(super) struct Header {
    pub text: String,
    pub settings: Vec<(String, String)>,
    pub misere: bool,
    pub measure: Measure,
    /// The box: its number of given fields, and its side.
    pub fields: usize,
    pub side: u64,
    /// The number of cells that follow, and the bytes of each.
    pub count: u64,
    pub width: usize,
}

pub(super) fn unreadable(error: io::Error) -> Refusal {
    match error.kind() {
        ErrorKind::UnexpectedEof => part::ends_too_soon(),
        _ => part::unreadable(error),
    }
}

fn take<const N: usize>(bytes: &mut dyn Read) -> Result<[u8; N], Refusal> {
    let mut taken = [0; N];
    bytes.read_exact(&mut taken).map(|()| taken).map_err(unreadable)
}

/// Reads a length and that many bytes, with no more memory than the file really has.
fn take_sized(bytes: &mut dyn Read) -> Result<Vec<u8>, Refusal> {
    let (length, mut taken) = (u32::from_le_bytes(take(bytes)?), Vec::new());
    match bytes.take(length.into()).read_to_end(&mut taken).map_err(unreadable)? {
        count if count == length as usize => Ok(taken),
        _ => Err(unreadable(ErrorKind::UnexpectedEof.into())),
    }
}

fn put_sized(part: &[u8], bytes: &mut Vec<u8>) {
    bytes.extend((part.len() as u32).to_le_bytes());
    bytes.extend(part);
}

fn check_sum(sum: u32, bytes: &mut dyn Read) -> Result<(), Refusal> {
    match u32::from_le_bytes(take(bytes)?) == sum {
        true => Ok(()),
        false => Err(part::wrong_checksum()),
    }
}

impl Header {
    pub fn write(&self, cells: &Cells, out: &mut dyn Write) -> io::Result<()> {
        let measure = MEASURES.iter().position(|&each| each == self.measure).unwrap_or(0);
        let mut body = vec![measure as u8, self.misere.into(), self.width as u8];
        body.extend((self.fields as u32).to_le_bytes());
        body.extend([self.side, self.count].map(u64::to_le_bytes).as_flattened());
        let settings = self.settings.iter().flat_map(|(name, value)| [name, value]);
        [&self.text]
            .into_iter()
            .chain(settings)
            .for_each(|text| put_sized(text.as_bytes(), &mut body));
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
        put_sized(&body, &mut bytes);
        bytes.extend(crc32fast::hash(&body).to_le_bytes());
        out.write_all(&bytes)?;

        let mut sum = Hasher::new();
        for first in (0..cells.len()).step_by(CHUNK) {
            cells.encode(first..cells.len().min(first + CHUNK), &mut bytes);
            sum.update(&bytes);
            out.write_all(&bytes)?;
        }
        out.write_all(&sum.finalize().to_le_bytes())
    }

    pub fn read(bytes: &mut dyn Read) -> Result<Self, Refusal> {
        let mut magic = Vec::new();
        bytes.take(8).read_to_end(&mut magic).map_err(unreadable)?;
        if magic != MAGIC {
            let what = if magic.is_empty() { part::is_empty() } else { part::other_file() };
            return Err(what);
        }
        match u32::from_le_bytes(take(bytes)?) {
            VERSION => {}
            version => {
                return Err(part::later_format(version));
            }
        }
        let body = take_sized(bytes)?;
        check_sum(crc32fast::hash(&body), bytes)?;

        let (mut body, senseless) = (&body[..], part::senseless_header);
        let [measure, misere, width @ (1 | 2 | 4 | 8)] = take(&mut body)? else {
            return Err(senseless());
        };
        let fields = u32::from_le_bytes(take(&mut body)?) as usize;
        let (side, count) =
            (u64::from_le_bytes(take(&mut body)?), u64::from_le_bytes(take(&mut body)?));
        let text = |body: &mut &[u8]| String::from_utf8(take_sized(body)?).map_err(|_| senseless());
        let (rule, mut settings) = (text(&mut body)?, Vec::new());
        while !body.is_empty() {
            settings.push((text(&mut body)?, text(&mut body)?));
        }
        let measure = *MEASURES.get(usize::from(measure)).ok_or_else(senseless)?;
        Ok(Self {
            text: rule,
            settings,
            misere: misere != 0,
            measure,
            fields,
            side,
            count,
            width: width.into(),
        })
    }

    /// Checks all the cells, and puts the first `wanted` in the empty `column`.
    pub fn read_cells(
        &self,
        bytes: &mut dyn Read,
        column: &mut Column,
        wanted: u64,
        meter: &Meter,
    ) -> Result<Result<(), Refusal>> {
        column.start_with_width(self.width)?;
        column.reserve(wanted)?;
        let (mut sum, mut chunk) = (Hasher::new(), vec![0; CHUNK * self.width]);
        for first in (0..self.count).step_by(CHUNK) {
            meter.set_progress("saved heaps", first, Some(self.count));
            meter.spend(CHUNK as u64)?;
            let chunk = &mut chunk[..(self.count - first).min(CHUNK as u64) as usize * self.width];
            if let Err(error) = bytes.read_exact(chunk) {
                return Ok(Err(unreadable(error)));
            }
            sum.update(chunk);
            let kept = (wanted.saturating_sub(first).min(CHUNK as u64) as usize * self.width)
                .min(chunk.len());
            column.cells.decode(&chunk[..kept]);
        }
        Ok(check_sum(sum.finalize(), bytes).and_then(|()| match take::<1>(bytes) {
            Ok(_) => Err(part::goes_on()),
            Err(_) => Ok(()),
        }))
    }
}
