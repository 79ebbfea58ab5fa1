//! Saving a table as it grows, and going on from what was saved.

mod format;

use std::io::{self, Read, Write};
use std::time::Duration;

use crate::budget::{MILLISECOND, Meter};
use crate::catalogue::{BuiltIn, EARLIER_RULES};
use crate::clock::Instant;
use crate::error::{Error, Result, shorten};
use crate::measure::Measure;
use crate::message::{Message, part, say};
use crate::rule::Rule;
use crate::shape::Shape;
use crate::values::{Grid, HeapValues, Keep};
use format::Header;

/// Where a checkpoint is kept. The library itself opens no file.
pub trait CheckpointStore {
    /// What errors call it, such as its file's name.
    fn name(&self) -> String;

    /// The saved bytes, or `None` if nothing was saved yet.
    fn open(&mut self) -> io::Result<Option<Box<dyn Read + '_>>>;

    /// Replaces the saved bytes by what `write` writes. If anything fails, the old ones must stay.
    fn replace(&mut self, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> io::Result<()>;
}

/// The first save comes soon. Later ones come less often, and never take much of the time.
const FIRST_WAIT: Duration = Duration::from_millis(500);
const LONGEST_WAIT: Duration = Duration::from_secs(60);
const WAIT_PER_SAVING: u32 = 20;

/// Keeps one table's checkpoint up to date.
pub(crate) struct Keeper<'k> {
    store: &'k mut dyn CheckpointStore,
    rule: &'k Rule,
    shape: &'k Shape,
    /// The constants that were set, which with the rule's text say what the game is.
    settings: &'k [(String, String)],
    meter: &'k Meter,
    /// What the table in hand holds, once [`Keep::restore`] has said so.
    table: Option<(Measure, Grid)>,
    /// The number of cells in the store. It is never replaced by fewer.
    saved: u64,
    wait: Duration,
    due: Instant,
}

impl<'k> Keeper<'k> {
    pub fn new(
        store: &'k mut dyn CheckpointStore,
        rule: &'k Rule,
        shape: &'k Shape,
        settings: &'k [(String, String)],
        meter: &'k Meter,
    ) -> Self {
        let due = Instant::now() + FIRST_WAIT;
        Self { store, rule, shape, settings, meter, table: None, saved: 0, wait: FIRST_WAIT, due }
    }
}

impl Keep for Keeper<'_> {
    fn restore(&mut self, values: &mut HeapValues, measure: Measure, grid: &Grid) -> Result<()> {
        let name = self.store.name();
        let refusal = |why: Message| {
            Error::input(say::bad_checkpoint(&name, why)).with_help(say::checkpoint_untouched())
        };
        let mut found = None;
        if let Some(mut bytes) =
            self.store.open().map_err(|error| refusal(format::unreadable(error)))?
        {
            let header = Header::read(&mut bytes).map_err(refusal)?;
            if let Some(difference) =
                difference(&header, self.rule, self.shape, measure, self.meter)?
            {
                return Err(refusal(difference));
            }
            // With several fields, cells keep their places only in a box of the same side.
            let is_same_box = header.fields == grid.sides.len()
                && (header.fields == 1 || header.side == grid.sides[0]);
            let wanted = if is_same_box { header.count.min(grid.volume()) } else { 0 };
            values
                .restore(grid, |column| header.read_cells(&mut bytes, column, wanted, self.meter))?
                .map_err(refusal)?;
            found = Some(header.count);
        }
        (self.saved, self.table) = (found.unwrap_or(0), Some((measure, grid.clone())));
        Ok(())
    }

    fn sweep(&mut self, values: &mut HeapValues, grid: &Grid) -> Result<()> {
        let mut effort = 100 * MILLISECOND;
        loop {
            let before = values.cells().len();
            if self.meter.attempt(effort.max(8 * before as u64), || values.sweep(grid))?.is_some() {
                return Ok(());
            }
            if values.cells().len() == before {
                effort = effort.saturating_mul(2);
            } else if Instant::now() >= self.due {
                self.save(values)?;
            }
        }
    }

    fn save(&mut self, values: &HeapValues) -> Result<()> {
        let (cells, started) = (values.cells(), Instant::now());
        let Some((measure, grid)) = self.table.as_ref().filter(|_| cells.len() as u64 > self.saved)
        else {
            return Ok(());
        };
        let fields = grid.sides.len();
        let header = Header {
            text: self.rule.sources.text(0).to_owned(),
            settings: self.settings.to_vec(),
            misere: self.rule.misere,
            measure: *measure,
            fields,
            side: if fields == 1 { cells.len() as u64 } else { grid.sides[0] },
            count: cells.len() as u64,
            width: cells.width(),
        };
        self.store.replace(&|bytes| header.write(cells, bytes)).map_err(|error| {
            let message = say::checkpoint_unwritten(self.store.name(), error);
            Error::new(crate::ErrorKind::Storage, message).with_help(say::checkpoint_whole())
        })?;
        self.saved = header.count;
        self.wait = (2 * self.wait).min(LONGEST_WAIT).max(WAIT_PER_SAVING * started.elapsed());
        self.due = Instant::now() + self.wait;
        Ok(())
    }
}

/// Whether `rule` is a built-in game, and `saved` an earlier rule of it.
fn is_respelling(saved: &Rule, rule: &Rule, meter: &Meter) -> Result<bool> {
    let read = |text| Rule::read("rule", text, &[], meter);
    for (name, earlier) in EARLIER_RULES {
        if read(earlier)?.is_written_like(saved) {
            return Ok(read(BuiltIn::named(name)?.text())?.is_written_like(rule));
        }
    }
    Ok(false)
}

/// Why a checkpoint is not for this table. The saved rule is read again and compared by its
/// meaning, so a file stays good through any change to the engine's insides.
fn difference(
    header: &Header,
    rule: &Rule,
    shape: &Shape,
    measure: Measure,
    meter: &Meter,
) -> Result<Option<Message>> {
    let saved = crate::error::unless_faulty(Rule::read(
        "checkpoint",
        &header.text,
        &header.settings,
        meter,
    ))?;
    let is_same = match saved {
        Some(_) if header.misere != rule.misere => false,
        Some(saved) if saved.is_written_like(rule) || is_respelling(&saved, rule, meter)? => true,
        Some(saved) => {
            !matches!(shape, Shape::Other | Shape::OpenSubtraction)
                && Shape::of(&saved, meter)? == *shape
        }
        None => false,
    };
    if !is_same {
        let statements =
            header.text.lines().map(|line| line.split('#').next().unwrap_or("").trim());
        let settings = header.settings.iter().map(|(name, value)| format!("{name}={value}"));
        let parts = statements.filter(|line| !line.is_empty()).map(str::to_owned).chain(settings);
        let game = shorten(&parts.collect::<Vec<_>>().join("; "), 100);
        let play = if header.misere { "misère".into() } else { part::normal() };
        return Ok(Some(part::other_game(game, play)));
    }
    let plural = |measure| match measure {
        Measure::Grundy => part::grundy_values(),
        Measure::Outcome => part::outcomes(),
        _ => part::lengths(),
    };
    Ok((header.measure != measure)
        .then(|| part::holds_other(plural(header.measure), plural(measure))))
}
