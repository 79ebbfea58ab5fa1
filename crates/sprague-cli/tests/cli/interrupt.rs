//! Ctrl-C ends the command with status 130, whatever it is doing.

use std::io::{Read, Write};
use std::process::{Child, Command};

use crate::run::{command, sprague};

/// More than a pipe holds, so once it is written the command has started to read.
fn feed(child: &mut Child) {
    child.stdin.as_mut().unwrap().write_all(&vec![b' '; 1 << 20]).unwrap();
}

fn interrupt(mut child: Child) {
    // Held open, since `wait` would close it.
    let _stdin = child.stdin.take();
    let kill = Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status();
    assert!(kill.unwrap().success());
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let mut stderr = String::new();
    child.stderr.unwrap().read_to_string(&mut stderr).unwrap();
    assert_eq!(stderr, "");
}

#[test]
fn while_it_waits_for_input() {
    let mut child = command(&["solve", "nim", "--input", "-"]).spawn().unwrap();
    feed(&mut child);
    interrupt(child);
}

#[test]
fn while_it_computes() {
    let mut child = command(&["solve", "move n + 1", "--input", "-"]).spawn().unwrap();
    feed(&mut child);
    child.stdin.take().unwrap().write_all(b"0").unwrap();
    std::thread::sleep(std::time::Duration::from_millis(100));
    interrupt(child);
}

#[test]
fn while_nobody_reads_its_output() {
    let mut child = command(&["table", "nim", "1e6"]).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    interrupt(child);
}

#[test]
fn long_work_shows_no_progress_in_a_pipe() {
    let rule = "take 1 if any(t * t % 4 == 3 for t in 1..1e9 for u in 1..1e9)";
    let ran = sprague(&["solve", rule, "1", "--time-limit", "1.3"]);
    assert_eq!(ran.status, Some(3));
    assert!(ran.stderr.starts_with("error") && !ran.stderr.contains(['\r', '\u{1b}']));
}
