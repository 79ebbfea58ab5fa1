//! `--out`, which does the work of `>` in any shell. Windows PowerShell's `>` writes UTF-16.

use std::io::Write;
use std::path::PathBuf;

use crate::destination::Destination;
use crate::failure::Failure;
use crate::output::Output;

/// The arguments of a command whose result may go to a file.
#[derive(clap::Args)]
pub struct Saved<Args: clap::Args> {
    /// Write the result to a file
    #[arg(long, value_name = "FILE", display_order = 500)]
    out: Option<PathBuf>,
    #[command(flatten)]
    args: Args,
}

impl<Args: clap::Args> Saved<Args> {
    /// A command that fails without a result leaves the file as it was.
    pub fn run(
        &self,
        command: fn(&Args, &mut Output) -> Result<(), Failure>,
        out: &mut Output,
    ) -> Result<(), Failure> {
        let Some(path) = &self.out else { return command(&self.args, out) };
        let destination = Destination::new(path)?;
        let spool = destination.spool()?;
        let mut out = Output::file(spool.try_clone()?);
        let result = command(&self.args, &mut out);
        out.flush()?;
        let is_whole = !matches!(result, Err(Failure::Write(_)));
        if result.is_ok() || (is_whole && spool.metadata()?.len() > 0) {
            destination.copy(&spool)?;
        }
        result
    }
}
