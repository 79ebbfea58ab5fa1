//! Moves of files that are all undone, unless they are all kept.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Moves {
    steps: Vec<Step>,
}

enum Step {
    MadeFolder(PathBuf),
    Moved { from: PathBuf, to: PathBuf },
}

impl Moves {
    /// Moves a file or a folder, and makes the folders that `to` needs.
    pub fn make(&mut self, from: PathBuf, to: PathBuf) -> io::Result<()> {
        let missing: Vec<&Path> = to.ancestors().skip(1).take_while(|up| !up.exists()).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder)?;
            self.steps.push(Step::MadeFolder(folder.to_owned()));
        }
        fs::rename(&from, &to)?;
        self.steps.push(Step::Moved { from, to });
        Ok(())
    }

    pub fn keep(mut self) {
        self.steps.clear();
    }
}

impl Drop for Moves {
    fn drop(&mut self) {
        for step in self.steps.iter().rev() {
            drop(match step {
                Step::MadeFolder(folder) => fs::remove_dir(folder),
                Step::Moved { from, to } => fs::rename(to, from),
            });
        }
    }
}
