//! The file behind `--checkpoint`.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use sprague::{Budget, CheckpointStore};

use crate::destination::Destination;
use crate::failure::{Failure, cause};
use crate::interrupt;

#[derive(clap::Args)]
pub struct CheckpointArgs {
    /// Save the computed values in this file every so often, and go on from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
}

impl CheckpointArgs {
    pub fn is_given(&self) -> bool {
        self.checkpoint.is_some()
    }

    /// Runs `work` with the file, if one was named. Ctrl-C then lets it save before it ends.
    pub fn run<T>(
        &self,
        budget: &Budget,
        work: impl FnOnce(Option<&mut dyn CheckpointStore>) -> sprague::Result<T>,
    ) -> Result<T, Failure> {
        let Some(path) = &self.checkpoint else { return Ok(work(None)?) };
        let mut file = CheckpointFile { path, destination: Destination::new(path)? };
        Ok(interrupt::cancelling(budget, || work(Some(&mut file)))?)
    }
}

struct CheckpointFile<'p> {
    path: &'p Path,
    destination: Destination<'p>,
}

impl CheckpointStore for CheckpointFile<'_> {
    fn name(&self) -> String {
        self.path.display().to_string()
    }

    fn open(&mut self) -> io::Result<Option<Box<dyn Read + '_>>> {
        match File::open(self.path) {
            Ok(file) => Ok(Some(Box::new(BufReader::new(file)))),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(io::Error::other(cause(&error))),
        }
    }

    fn replace(&mut self, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        self.destination.replace(write).map_err(|error| io::Error::other(cause(&error)))
    }
}
