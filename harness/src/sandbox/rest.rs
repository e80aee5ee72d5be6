//! Tells from `/proc` whether a process group is still working or waits for something.

use std::fs;
use std::path::Path;
use std::time::Duration;

use rustix::process::{Pid, test_kill_process_group};

/// The unit of the times in `/proc`, which Linux fixes for all programs.
const TICK: Duration = Duration::from_millis(10);

/// One look at a process group. If two looks are equal and neither is busy, nothing ran between.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GroupState {
    /// Whether a thread runs or is about to.
    pub is_busy: bool,
    /// The processor time of its members and of the children that they have waited for.
    pub worked: Duration,
    /// Each living thread's id, with the number of times that it has gone to sleep.
    threads: Vec<(i32, u64)>,
}

impl GroupState {
    /// Of the group that `leader` began. Without `/proc`, it looks empty.
    pub fn of(leader: i32) -> Self {
        let mut state = Self::default();
        if Pid::from_raw(leader).is_none_or(|group| test_kill_process_group(group).is_err()) {
            return state;
        }
        // SAFETY: it touches no memory. rustix's version cannot give a kernel thread's group, 0.
        let is_member = |id: &i32| unsafe { libc::getpgid(*id) } == leader;
        for process in numbers_in(Path::new("/proc")).filter(is_member) {
            // A process that ends while it is read was not at rest.
            state.is_busy |= state.add(process).is_none();
        }
        state
    }

    pub fn is_empty(&self) -> bool {
        self.threads.is_empty() && !self.is_busy
    }

    /// Whether this member has ended, as far as `/proc` can tell.
    pub(super) fn has_lost(&self, member: i32) -> bool {
        let lives = self.threads.iter().any(|(thread, _)| *thread == member);
        !lives && Path::new("/proc/self/task").exists()
    }

    fn add(&mut self, process: i32) -> Option<()> {
        let folder = Path::new("/proc").join(process.to_string());
        // The program's name comes first, in brackets, and may hold anything.
        let stat = read(&folder.join("stat"))?;
        let times = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(4);
        self.worked += TICK * times.filter_map(|it| it.parse::<u32>().ok()).sum::<u32>();
        for thread in numbers_in(&folder.join("task")) {
            let status = read(&folder.join(format!("task/{thread}/status")))?;
            let field = |name| status.lines().find_map(|line| line.strip_prefix(name));
            let state = field("State:")?.trim_start();
            self.is_busy |= state.starts_with(['R', 'D']);
            if state.starts_with(['Z', 'X']) {
                continue;
            }
            let sleeps = field("voluntary_ctxt_switches:").and_then(|it| it.trim().parse().ok());
            self.threads.push((thread, sleeps.unwrap_or_default()));
        }
        Some(())
    }
}

fn read(path: &Path) -> Option<String> {
    Some(String::from_utf8_lossy(&fs::read(path).ok()?).into_owned())
}

fn numbers_in(folder: &Path) -> impl Iterator<Item = i32> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}
