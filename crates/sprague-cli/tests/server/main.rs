//! `sprague serve`, over plain sockets on the loopback address.

mod answers;
mod client;
mod load;
#[allow(dead_code)]
#[path = "../cli/run.rs"]
mod run;
mod safety;
