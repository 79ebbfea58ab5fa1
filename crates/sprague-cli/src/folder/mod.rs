//! A folder that gets a whole package, or stays as it was.

mod earlier;
mod moves;

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use sprague::PackageFile;

use self::moves::Moves;
use crate::failure::{Failure, cause};
use crate::interrupt;

pub struct Folder<'p> {
    given: &'p Path,
    /// The absolute path, with links followed.
    target: PathBuf,
    may_replace: bool,
}

impl<'p> Folder<'p> {
    /// Checks that a package can go to `path`, before any work is spent on it.
    pub fn new(path: &'p Path, may_replace: bool) -> Result<Self, Failure> {
        let refusal = |error| Failure::Input(message(path, &error));
        let this = Self { given: path, target: resolved(path).map_err(refusal)?, may_replace };
        this.check().and_then(|()| Draft::near(&this.target).map(drop)).map_err(refusal)?;
        Ok(this)
    }

    pub fn name(&self) -> Option<String> {
        self.target.file_name().map(|name| name.to_string_lossy().into_owned())
    }

    /// Gives the earlier files that are gone, with no new one in their place.
    pub fn write(&self, files: &[PackageFile]) -> Result<Vec<PathBuf>, Failure> {
        let refusal = |error| Failure::Input(message(self.given, &error));
        // The folder may have changed during the work.
        self.check().map_err(refusal)?;
        let stale = earlier::files(&self.target, files);
        files.iter().try_for_each(|file| self.check_room(&file.path, &stale)).map_err(refusal)?;
        self.replace(&stale, files).map_err(|error| Failure::Limit(message(self.given, &error)))?;
        Ok(stale.into_iter().filter(|path| !self.target.join(path).exists()).collect())
    }

    fn check(&self) -> io::Result<()> {
        match fs::read_dir(&self.target).map(|mut entries| entries.next()) {
            Ok(Some(_)) if !self.may_replace => Err(io::Error::other(
                "the folder is not empty; --force replaces the package in it and its numbered tests, and keeps other files",
            )),
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            _ => Ok(()),
        }
    }

    /// Refuses to write over a file of the user's, or through a link.
    fn check_room(&self, file: &str, stale: &[PathBuf]) -> io::Result<()> {
        let is_free = |path: &Path| match fs::symlink_metadata(self.target.join(path)) {
            Ok(_) if path == Path::new(file) => stale.binary_search(&path.to_owned()).is_ok(),
            Ok(old) => old.is_dir(),
            Err(_) => true,
        };
        match Path::new(file).ancestors().find(|path| !is_free(path)) {
            None => Ok(()),
            Some(path) => Err(io::Error::other(format!(
                "`{}` is in the way, and is not from an earlier package; move it away",
                path.display()
            ))),
        }
    }

    fn replace(&self, stale: &[PathBuf], files: &[PackageFile]) -> io::Result<()> {
        let draft = Draft::near(&self.target)?;
        let (new, old) = (draft.path.join("new"), draft.path.join("old"));
        for file in files {
            let _delay = interrupt::delay();
            let path = new.join(&file.path);
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(path, &file.text)?;
        }
        let _delay = interrupt::delay();
        let mut moves = Moves::default();
        if self.target.exists() {
            // The folder itself stays: it may be someone's working folder, or hold other files.
            stale.iter().try_for_each(|path| moves.make(self.target.join(path), old.join(path)))?;
            for PackageFile { path, .. } in files {
                moves.make(new.join(path), self.target.join(path))?;
            }
        } else {
            moves.make(new, self.target.clone())?;
        }
        moves.keep();
        let folders = stale.iter().flat_map(|path| path.ancestors().skip(1));
        for folder in folders.filter(|folder| folder.file_name().is_some()) {
            // Only a folder that is now empty goes.
            drop(fs::remove_dir(self.target.join(folder)));
        }
        Ok(())
    }
}

/// The real place of `path`, whose last folders may be missing.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    let mut place = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        if part == Component::ParentDir {
            place.pop();
            continue;
        }
        place.push(part);
        if matches!(part, Component::Normal(_)) && fs::symlink_metadata(&place).is_ok() {
            if !place.is_dir() {
                return Err(io::Error::other(format!("{} is not a folder", place.display())));
            }
            place = fs::canonicalize(place)?;
        }
    }
    Ok(place)
}

fn message(folder: &Path, error: &io::Error) -> String {
    let reason = if error.raw_os_error().is_some() { cause(error) } else { error.to_string() };
    format!("cannot write to {}: {reason}", folder.display())
}

/// A hidden folder, removed with all that it holds when it is dropped or the process interrupted.
struct Draft {
    path: PathBuf,
}

impl Draft {
    /// In `target` or its nearest ancestor that exists, since a move must stay on one file system.
    fn near(target: &Path) -> io::Result<Self> {
        let home = target.ancestors().find(|folder| folder.is_dir()).unwrap_or(target);
        let _delay = interrupt::delay();
        let mut number = std::process::id();
        let path = loop {
            let path = home.join(format!(".sprague-{number}.draft"));
            match fs::create_dir(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                made => break made.map(|()| path)?,
            }
        };
        let copy = path.clone();
        interrupt::set_cleanup(Some(Box::new(move || drop(fs::remove_dir_all(copy)))));
        Ok(Self { path })
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _delay = interrupt::delay();
        drop(fs::remove_dir_all(&self.path));
        interrupt::set_cleanup(None);
    }
}
