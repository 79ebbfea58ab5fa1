//! A file that is written whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::failure::{Failure, cause};
use crate::interrupt;

pub struct Destination<'p> {
    given: &'p Path,
    /// Where a link leads, so that the link itself stays.
    target: PathBuf,
}

impl<'p> Destination<'p> {
    /// Checks that `path` can be written, before any long work is spent on it.
    pub fn new(path: &'p Path) -> Result<Self, Failure> {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let this = Self { given: path, target };
        let checked = match fs::metadata(&this.target) {
            Ok(old) if !old.is_file() => Err(io::Error::other("it is not a regular file")),
            Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
            _ => this.with_draft(b"", |draft| fs::remove_file(draft)),
        };
        checked.map_err(|error| Failure::Input(this.message(&error)))?;
        Ok(this)
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), Failure> {
        let replace = |draft: &Path| {
            if let Ok(old) = fs::metadata(&self.target) {
                fs::set_permissions(draft, old.permissions())?;
            }
            fs::rename(draft, &self.target)
        };
        self.with_draft(bytes, replace).map_err(|error| Failure::Limit(self.message(&error)))
    }

    /// Writes `bytes` to a new file beside the target, which `finish` must move or remove.
    fn with_draft(&self, bytes: &[u8], finish: impl Fn(&Path) -> io::Result<()>) -> io::Result<()> {
        let _delay = interrupt::delay();
        let draft = self.target.with_file_name(format!(".sprague-{}.part", std::process::id()));
        let written = File::create_new(&draft)?.write_all(bytes);
        written.and_then(|()| finish(&draft)).inspect_err(|_| drop(fs::remove_file(&draft)))
    }

    fn message(&self, error: &io::Error) -> String {
        format!("cannot write {}: {}", self.given.display(), cause(error))
    }
}
