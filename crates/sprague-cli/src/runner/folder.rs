//! The files that a solution reads and writes.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Path};
use std::time::SystemTime;

use tempfile::TempDir;

use crate::interrupt;

/// The names of a problem's input and output.
#[derive(Clone)]
pub struct Files {
    pub input: String,
    pub output: String,
}

/// A new folder for one run, which holds the input.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new(files: &Files, input: &str) -> io::Result<Self> {
        let _delay = interrupt::delay();
        let folder = TempDir::with_prefix("sprague-")?;
        interrupt::set_scratch(folder.path());
        fs::write(folder.path().join(&files.input), input)?;
        Ok(Self(folder))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// The first `most` bytes of a plain file. A pipe in its place might never end.
    pub fn read(&self, name: &str, most: usize) -> Option<Vec<u8>> {
        let (path, mut bytes) = (self.path().join(name), Vec::new());
        fs::symlink_metadata(&path).ok().filter(fs::Metadata::is_file)?;
        File::open(path).ok()?.take(most as u64).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }
}

/// A word of a command, so that it names the same file from any folder.
pub fn anchored(word: &OsStr, files: &Files) -> OsString {
    let is_path = Path::new(word).exists() && word != &files.input[..] && word != &files.output[..];
    path::absolute(word).ok().filter(|_| is_path).map_or(word.to_owned(), Into::into)
}

/// The plain files of a folder, each with its size and the time of its last change.
pub struct Listing(BTreeSet<(OsString, u64, Option<SystemTime>)>);

impl Listing {
    pub fn of(folder: &Path) -> Self {
        const MOST_FILES: usize = 20_000;
        let entries = fs::read_dir(folder).into_iter().flatten().flatten().take(MOST_FILES);
        let files = entries.filter_map(|entry| {
            let facts = entry.metadata().ok().filter(fs::Metadata::is_file)?;
            Some((entry.file_name(), facts.len(), facts.modified().ok()))
        });
        Self(files.collect())
    }

    /// A file that was written since `earlier`.
    pub fn written_since(&self, earlier: &Self) -> Option<String> {
        let (name, ..) = self.0.difference(&earlier.0).next()?;
        Some(name.to_string_lossy().into_owned())
    }
}
