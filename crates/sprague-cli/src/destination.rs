//! A file that is written whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use crate::failure::{Failure, cause};
use crate::interrupt;

const DRAFT_START: &str = ".sprague-";

type Writing<'w> = &'w dyn Fn(&mut dyn Write) -> io::Result<()>;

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
            _ => this.with_draft(&|_| Ok(()), |draft| fs::remove_file(draft)),
        };
        checked.map_err(|error| Failure::Input(this.message(&error)))?;
        this.remove_stale_drafts();
        Ok(this)
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), Failure> {
        self.replace(&|file| file.write_all(bytes))
            .map_err(|error| Failure::Limit(self.message(&error)))
    }

    /// A nameless file for a result that comes bit by bit. It goes when the process does.
    pub fn spool(&self) -> Result<File, Failure> {
        tempfile::tempfile_in(self.folder()).map_err(|error| Failure::Input(self.message(&error)))
    }

    pub fn copy(&self, spool: &File) -> Result<(), Failure> {
        let copy = |file: &mut dyn Write| {
            let mut spool = spool;
            spool.rewind().and_then(|()| io::copy(&mut spool, file)).map(drop)
        };
        self.replace(&copy).map_err(|error| Failure::Limit(self.message(&error)))
    }

    /// Replaces the file by what `write` writes, or leaves it as it was.
    pub fn replace(&self, write: Writing) -> io::Result<()> {
        self.with_draft(write, |draft| {
            if let Ok(old) = fs::metadata(&self.target) {
                fs::set_permissions(draft, old.permissions())?;
            }
            fs::rename(draft, &self.target)
        })
    }

    /// Writes a new file beside the target, which `finish` must move or remove.
    fn with_draft(
        &self,
        write: Writing,
        finish: impl Fn(&Path) -> io::Result<()>,
    ) -> io::Result<()> {
        let _delay = interrupt::delay();
        let draft = self.target.with_file_name(format!("{DRAFT_START}{}.part", std::process::id()));
        // A killed process may have had the same number.
        drop(fs::remove_file(&draft));
        let file = File::create_new(&draft)?;
        // The lock tells other runs that the draft is in use. Not every file system has locks.
        drop(file.try_lock());
        let mut buffered = BufWriter::new(&file);
        let written =
            write(&mut buffered).and_then(|()| buffered.flush()).and_then(|()| file.sync_all());
        written.and_then(|()| finish(&draft)).inspect_err(|_| drop(fs::remove_file(&draft)))
    }

    /// Removes what killed runs left half written, which may be as large as a checkpoint.
    fn remove_stale_drafts(&self) {
        for entry in fs::read_dir(self.folder()).into_iter().flatten().flatten() {
            let name = entry.file_name();
            let number = name
                .to_str()
                .and_then(|name| name.strip_prefix(DRAFT_START)?.strip_suffix(".part"));
            if number.is_some_and(|number| number.parse::<u32>().is_ok())
                // An empty one may be about to be locked.
                && entry.metadata().is_ok_and(|draft| draft.is_file() && draft.len() > 0)
                && File::open(entry.path()).is_ok_and(|draft| draft.try_lock().is_ok())
            {
                drop(fs::remove_file(entry.path()));
            }
        }
    }

    fn folder(&self) -> &Path {
        let folder = self.target.parent().filter(|folder| !folder.as_os_str().is_empty());
        folder.unwrap_or(Path::new("."))
    }

    fn message(&self, error: &io::Error) -> String {
        format!("cannot write {}: {}", self.given.display(), cause(error))
    }
}
