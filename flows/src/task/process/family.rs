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
            Ok(_) => descendants(&HashSet::new()),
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
            let mut living = descendants(&self.strangers);
            living.extend(child);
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

fn descendants(strangers: &HashSet<u32>) -> HashSet<u32> {
    let me = std::process::id();
    // A /proc from another pid namespace numbers other processes.
    if fs::read_link("/proc/self").ok() != Some(me.to_string().into()) {
        return HashSet::new();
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
    while let Some(next) = unvisited.pop() {
        let children = parents.iter().filter(|(_, parent)| *parent == next);
        let children = children.map(|(child, _)| *child);
        unvisited.extend(children.filter(|child| *child != me && found.insert(*child)));
    }
    found
}

/// For the case that belay and its keeper are killed together.
pub fn die_with_parent() -> io::Result<()> {
    #[cfg(target_os = "linux")]
    rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
    Ok(())
}
