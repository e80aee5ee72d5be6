//! A keeper's record of what it started, and the ending of all of it. Nothing here allocates.

use std::io;

use rustix::io::Errno;
use rustix::process::{Pid, WaitOptions, test_kill_process_group, wait};

use super::{ProcessId, Reach};
use crate::sandbox::system;

/// Process groups alive at once in one sandbox.
const MAX_GROUPS: usize = 8192;

struct Group {
    process: ProcessId,
    leader: Pid,
    leader_runs: bool,
}

pub struct Children(Vec<Group>);

impl Children {
    /// Call it before the fork.
    pub fn new() -> Self {
        Self(Vec::with_capacity(MAX_GROUPS))
    }

    pub fn add(&mut self, process: ProcessId, pid: i32) -> io::Result<i32> {
        match Pid::from_raw(pid).filter(|_| self.0.len() < MAX_GROUPS) {
            Some(leader) => self.0.push(Group {
                process,
                leader,
                leader_runs: true,
            }),
            None => {
                signal(pid, libc::SIGKILL, Reach::Group);
                return Err(Errno::AGAIN.into());
            }
        }
        Ok(pid)
    }

    pub fn signal(&self, process: ProcessId, number: i32, reach: Reach) {
        let found = self.0.iter().find(|group| group.process == process);
        if let Some(group) = found.filter(|group| group.leader_runs || reach == Reach::Group) {
            signal(group.leader.as_raw_pid(), number, reach);
        }
    }

    /// Collects every child that has ended, and reports those that were asked for.
    pub fn reap(
        &mut self,
        mut report: impl FnMut(ProcessId, i32) -> io::Result<()>,
    ) -> io::Result<()> {
        while let Ok(Some((pid, status))) = wait(WaitOptions::NOHANG) {
            let led = |group: &&mut Group| group.leader == pid && group.leader_runs;
            if let Some(group) = self.0.iter_mut().find(led) {
                group.leader_runs = false;
                report(group.process, status.as_raw())?;
            }
        }
        // An empty group's number may be given to a stranger.
        self.0
            .retain(|group| group.leader_runs || test_kill_process_group(group.leader).is_ok());
        Ok(())
    }

    pub fn end_all(&mut self, adopted: bool) {
        for group in &self.0 {
            self.signal(group.process, libc::SIGKILL, Reach::Group);
            // The leader may have moved to another group.
            self.signal(group.process, libc::SIGKILL, Reach::Process);
        }
        // Each round of killing orphans the next generation, which falls to this process.
        loop {
            match wait(WaitOptions::NOHANG) {
                Ok(Some(_)) => {}
                Ok(None) if adopted && !system::kill_children() => return,
                Ok(None) => drop(wait(WaitOptions::empty())),
                Err(_) => return,
            }
        }
    }
}

pub fn signal(pid: i32, number: i32, reach: Reach) {
    // To `kill`, these would mean this process's group or every process.
    if pid <= 1 {
        return;
    }
    let target = match reach {
        Reach::Process => pid,
        Reach::Group => -pid,
    };
    // SAFETY: `kill` touches no memory. It fails if the target has gone, which is no loss.
    unsafe { libc::kill(target, number) };
}
