//! Lists the options of one state at a time, for the search.

use super::host::{BUFFER, Register};
use super::job::{Exit, Job, SMALL_FIELD};
use super::program::{Programs, WARM_UP};
use crate::budget::Meter;
use crate::error::Result;
use crate::rule::{Options, Rule};
use crate::values::moves::Listing;

pub struct Lister<'a> {
    programs: Programs<'a>,
    has_small_fields: bool,
    /// The work that the interpreter still has to do before compiling is worth it.
    wait: u64,
}

impl<'a> Lister<'a> {
    pub fn new(rule: &'a Rule, meter: &'a Meter) -> Self {
        Self { programs: Programs::new(rule, meter), has_small_fields: true, wait: WARM_UP }
    }

    pub fn note_interpreted(&mut self, work: u64) {
        self.wait = self.wait.saturating_sub(work);
    }

    /// As [`crate::values::moves::Moves::list`], or `None` if the interpreter must do it.
    #[allow(unsafe_code)]
    #[inline]
    pub fn list(
        &mut self,
        state: &[i64],
        room: Option<usize>,
        options: &mut Options,
    ) -> Result<Option<Listing>> {
        /// A longer list is left to the interpreter, which refuses one that cannot fit at once.
        const LONGEST: usize = 1 << 22;
        self.has_small_fields &= state.iter().all(|field| (0..=SMALL_FIELD).contains(field));
        if self.wait > 0 || state.len() > BUFFER {
            return Ok(None);
        }
        let Some(program) =
            self.programs.get(&Job::List { has_small_fields: self.has_small_fields })
        else {
            return Ok(None);
        };
        let mut len = room.unwrap_or(options.words.capacity().clamp(256, LONGEST));
        while len <= LONGEST && options.lease.cover(8 * len).is_ok() {
            options.clear();
            options.words.reserve_exact(len);
            let start = options.words.as_mut_ptr() as i64;
            (program[Register::Fields], program[Register::FieldCount]) =
                (state.as_ptr() as i64, state.len() as i64);
            (program[Register::Index], program[Register::End]) = (start, start + 8 * len as i64);
            // SAFETY: the fields are within the job's bounds, and there is room up to `End`. The
            // code moves `Index` only past words that it has written.
            let exit = unsafe {
                let exit = program.run();
                options.words.set_len((program[Register::Index] - start) as usize / 8);
                exit
            };
            program.pay()?;
            match exit {
                Exit::Done => return Ok(Some(Listing::Complete)),
                Exit::Hot => return Ok(Some(Listing::Hot)),
                Exit::Full if room.is_some() => return Ok(Some(Listing::Cut)),
                Exit::Full => len *= 2,
                Exit::Paused => {}
                _ => break,
            }
        }
        Ok(None)
    }
}
