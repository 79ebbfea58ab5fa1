//! `sprague table`: the values of single heaps.

use std::io::Write;
use std::path::PathBuf;

use sprague::api::shared::ranges;
use sprague::{Basis, Game, Measure, TableOptions};

use crate::args::{DEFAULT_TIME, ExplainArgs, GameArgs, LimitArgs, ThreadArgs};
use crate::checkpoint::CheckpointArgs;
use crate::destination::Destination;
use crate::diagnostic::{Diagnostic, harmless};
use crate::failure::Failure;
use crate::output::Output;
use crate::plot;
use crate::render::{bfile, genus, lost, summary, table, words};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The heaps 0..N, or a range A..B, with both ends included; or one such for each field
    #[arg(value_name = "N", required = true)]
    sizes: Vec<String>,
    #[command(flatten)]
    options: TableOptions,
    /// Text for people, CSV, or the `n value` lines of an OEIS b-file
    #[arg(long, default_value = "text", ignore_case = true, conflicts_with = "json")]
    format: Format,
    /// Print only last, max, max_at, zeros, sum, and for an octal game its rare heaps
    #[arg(long, conflicts_with = "lost")]
    summary: bool,
    /// Draw the table: a scatter plot for one field, a heat map for two
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    explain: ExplainArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    checkpoint: CheckpointArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    threads: ThreadArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Csv,
    Bfile,
}

impl Args {
    fn field_count(&self, game: &Game) -> Option<usize> {
        let counted = Some(self.sizes.len()).filter(|&count| count > 1);
        game.given_fields().map(<[_]>::len).or(self.options.items).or(counted)
    }

    fn plot_file(&self, game: &Game) -> Result<Option<Destination<'_>>, Failure> {
        let Some(path) = &self.plot else { return Ok(None) };
        if let Some(count @ 3..) = self.field_count(game) {
            let message = format!("a plot shows one or two fields, not {count}; use --format csv");
            return Err(Failure::input(message));
        }
        plot::file(path).map(Some)
    }

    fn check_format(&self, game: &Game) -> Result<(), Failure> {
        let is_numeric = self.summary || self.plot.is_some() || self.format == Format::Bfile;
        if is_numeric && self.options.of == Some(Measure::Genus) {
            return Err(Failure::input(
                "a genus is not a number, so it has no summary, plot or b-file",
            ));
        }
        let fields = self.field_count(game);
        if self.format == Format::Bfile && (self.summary || fields != Some(1)) {
            let other = if self.summary { "a summary" } else { "heaps of several fields" };
            let message = format!("a b-file holds `n value` lines, not {other}; use --format csv");
            return Err(Failure::input(message));
        }
        Ok(())
    }
}

pub fn run(args: &Args, out: &mut Output) -> Result<(), Failure> {
    // The user chose the table's size, but not how long the rule's constants take.
    let game = args.game.load(&args.limits.budget(Some(DEFAULT_TIME)), out)?;
    args.check_format(&game)?;
    let plot_file = args.plot_file(&game)?;
    let (ranges, options) = (&ranges(&args.sizes)?, &args.options);
    let budget = args.explain.apply(args.threads.apply(args.limits.budget(None)));
    let table = args.checkpoint.run(&budget, |store| match store {
        Some(store) => game.table_over_with_checkpoint(ranges, options, store, &budget),
        None => game.table_over(ranges, options, &budget),
    })?;
    // The plot goes first, as a closed pipe ends the program. If it fails, the values are printed.
    let plotted =
        plot_file.map(|file| file.write(plot::draw(&args.game.title(), &table).as_bytes()));
    let drawn = args.plot.as_ref().filter(|_| matches!(plotted, Some(Ok(()))));
    let printed = match (args.format, args.summary) {
        (_, true) if args.json => summary::write_json(out, &table),
        (_, false) if args.json => out.json(&table),
        (Format::Text, _) if options.lost => lost::write(out, &game, &table),
        (Format::Bfile, _) if options.lost => bfile::write_lost(out, &table),
        (Format::Text, _) if table.measure() == Measure::Genus => genus::write_text(out, &table),
        (Format::Text, true) => summary::write_text(out, &table),
        (Format::Text, false) => match drawn {
            Some(path) => writeln!(out, "Wrote {}.", harmless(&path.to_string_lossy()))
                .and_then(|()| words::write_law(out, table.basis(), table.formula())),
            None => table::write(out, &game, &table),
        },
        (Format::Csv, true) => summary::write_csv(out, &table),
        (Format::Csv, false) => table.write_csv(out),
        (Format::Bfile, _) => bfile::write_bfile(out, &table),
    };
    plotted.transpose()?;
    printed?;
    if args.format == Format::Bfile
        && !options.lost
        && let Some(gaps) = bfile::gaps_in_bfile(&table)
    {
        out.warn(&Diagnostic::new(&gaps))?;
    }
    // These formats have no room for the basis.
    if args.format != Format::Text && matches!(table.basis(), Basis::Checked { .. }) {
        out.warn(&Diagnostic::new(&words::basis(table.basis())))?;
    }
    table.limit().map_or(Ok(()), |limit| Err(Failure::Partial(limit.clone())))
}
