//! The `sprague` command, run as users run it.

mod bad_input;
mod docs;
mod files;
mod limits;
mod run;
mod solve;
mod table;
