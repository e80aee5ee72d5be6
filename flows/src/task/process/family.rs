//! Ending a command with all that it started. Only Linux lets belay find every descendant;
//! elsewhere the command alone is ended.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{WaitOptions, wait};

use super::relay::send;

/// A process that the kernel will not let die, or that belay may not signal, is given up on.
const PATIENCE: Duration = Duration::from_secs(2);

/// The processes started by this one from now on, with their descendants.
pub struct Family {
    /// Children from before, as a shell leaves them when it runs `exec belay`.
    strangers: HashSet<u32>,
}

impl Family {
    /// From here on orphans become this process's children, so that none gets out of sight.
    pub fn adopt() -> Self {
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        let strangers = match wait(WaitOptions::NOHANG) {
            Ok(_) => descendants(&HashSet::new()).into_iter().collect(),
            Err(_) => HashSet::new(),
        };
        Self { strangers }
    }

    /// SIGTERM and, after `grace`, SIGKILL. `child` is the command, unless it has been collected.
    pub fn end(&self, mut child: Option<u32>, grace: Duration) {
        let (started, mut asked) = (Instant::now(), HashSet::new());
        while started.elapsed() < grace + PATIENCE {
            while let Ok(Some((ended, _))) = wait(WaitOptions::NOHANG) {
                child.take_if(|child| *child == ended.as_raw_pid().unsigned_abs());
            }
            let mut living = Vec::from_iter(child);
            living.extend(descendants(&self.strangers));
            if living.is_empty() {
                return;
            }
            for process in living {
                if started.elapsed() >= grace {
                    send(process, libc::SIGKILL);
                } else if asked.insert(process) {
                    send(process, libc::SIGTERM);
                }
            }
            thread::sleep(Duration::from_millis(10));
        }
    }
}

/// Parents come first: a script whose child is ended before it would go on to its next command.
fn descendants(strangers: &HashSet<u32>) -> Vec<u32> {
    let me = std::process::id();
    // A /proc from another pid namespace numbers other processes.
    if fs::read_link("/proc/self").ok() != Some(me.to_string().into()) {
        return Vec::new();
    }
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let parents = entries.filter_map(|entry| {
        let process: u32 = entry.file_name().to_str()?.parse().ok()?;
        let stat = fs::read(entry.path().join("stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        let parent: u32 = stat.rsplit_once(") ")?.1.split(' ').nth(1)?.parse().ok()?;
        (!strangers.contains(&process)).then_some((process, parent))
    });
    let parents: Vec<_> = parents.collect();
    let (mut found, mut unvisited) = (HashSet::new(), vec![me]);
    let mut in_order = Vec::new();
    while let Some(next) = unvisited.pop() {
        in_order.extend((next != me).then_some(next));
        let children = parents.iter().filter(|(_, parent)| *parent == next);
        let children = children.map(|(child, _)| *child);
        unvisited.extend(children.filter(|child| *child != me && found.insert(*child)));
    }
    in_order
}

/// For the case that belay and its keeper are killed together.
pub fn die_with_parent() -> io::Result<()> {
    #[cfg(target_os = "linux")]
    rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
    Ok(())
}
