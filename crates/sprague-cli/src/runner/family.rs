//! A solution with every process that it starts. None of them outlives the run.

use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};

use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};

use crate::interrupt;

pub struct Family {
    pub leader: Child,
    status: Option<ExitStatus>,
}

impl Family {
    /// Starts `command` in a process group of its own.
    pub fn start(command: &mut Command) -> io::Result<Self> {
        let _delay = interrupt::delay();
        orphans::adopt();
        let leader = command.process_group(0).spawn()?;
        let id = Pid::from_child(&leader);
        interrupt::set_cleanup(Some(Box::new(move || {
            kill(id);
            orphans::end();
        })));
        Ok(Self { leader, status: None })
    }

    /// Becomes readable when the leader exits. It stays unreaped, so its number is not reused.
    pub fn exit_notice(&self) -> io::Result<OwnedFd> {
        let id = Pid::from_child(&self.leader);
        #[cfg(target_os = "linux")]
        if let Ok(notice) = rustix::process::pidfd_open(id, rustix::process::PidfdFlags::empty()) {
            return Ok(notice);
        }
        let (notice, open_until_exit) = io::pipe()?;
        std::thread::Builder::new().spawn(move || {
            let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
            let _ = retry_on_intr(|| waitid(WaitId::Pid(id), options));
            drop(open_until_exit);
        })?;
        Ok(notice.into())
    }

    /// Kills whatever still runs, and gives the leader's status.
    pub fn end(&mut self) -> io::Result<ExitStatus> {
        if let Some(status) = self.status {
            return Ok(status);
        }
        let _delay = interrupt::delay();
        interrupt::set_cleanup(None);
        kill(Pid::from_child(&self.leader));
        let status = *self.status.insert(self.leader.wait()?);
        orphans::end();
        Ok(status)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        drop(self.end());
    }
}

fn kill(leader: Pid) {
    // Either may be gone already, and the leader may have left its group.
    let _ = kill_process_group(leader, Signal::KILL);
    let _ = kill_process(leader, Signal::KILL);
}

/// Linux hands us the processes whose parents have died, even those that left the group.
#[cfg(target_os = "linux")]
mod orphans {
    use std::fs;
    use std::sync::OnceLock;

    use rustix::process::{getpid, set_child_subreaper};

    use super::{Pid, Signal, WaitId, WaitIdOptions, kill_process, retry_on_intr, waitid};

    static IS_ADOPTING: OnceLock<bool> = OnceLock::new();

    pub fn adopt() {
        // A shell can leave us children of its own, as with `> >(tee log)`. They are not ours to end.
        IS_ADOPTING.get_or_init(|| !has_children() && set_child_subreaper(Some(getpid())).is_ok());
    }

    /// Kills and reaps them, a generation at a time.
    pub fn end() {
        while IS_ADOPTING.get() == Some(&true) && has_children() {
            let mut killed = children();
            killed.retain(|&child| kill_process(child, Signal::KILL).is_ok());
            if killed.is_empty() {
                return;
            }
            for child in killed {
                let _ = retry_on_intr(|| waitid(WaitId::Pid(child), WaitIdOptions::EXITED));
            }
        }
    }

    fn has_children() -> bool {
        let only_look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        waitid(WaitId::All, only_look).is_ok()
    }

    fn children() -> Vec<Pid> {
        let own_id = std::process::id().to_string();
        let child = |entry: fs::DirEntry| {
            let id = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            // The line reads `id (any name) state parent …`.
            let stat = fs::read(entry.path().join("stat")).ok()?;
            let stat = String::from_utf8_lossy(&stat);
            (stat.rsplit_once(") ")?.1.split(' ').nth(1)? == own_id).then_some(id)
        };
        fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
    }
}

#[cfg(not(target_os = "linux"))]
mod orphans {
    pub fn adopt() {}

    pub fn end() {}
}
