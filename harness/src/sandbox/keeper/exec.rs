//! A command line packed for a keeper, and the keeper's unpacking and starting of it.

use std::ffi::{CStr, OsStr, c_char};
use std::io::{self, Read};
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::ptr;

use rustix::process::{chdir, ioctl_tiocsctty, setpgid, setsid};

use super::Manner;
use super::wire::{Fds, MAX_FDS};
use crate::error::{Problem, Result};
use crate::sandbox::environment::Environment;
use crate::sandbox::observe::{Activities, Filters, execute_unseen};
use crate::sandbox::system;

/// More than Linux or macOS lets a program be given by default.
const MAX_BYTES: usize = 4 << 20;
const MAX_STRINGS: usize = 1 << 18;

/// For a new process, until it executes its program.
const STACK_BYTES: usize = 256 << 10;
const LAST_SIGNAL: i32 = 64;

pub struct Exec {
    /// The folder, the program, its arguments and its variables, each ending in a NUL.
    pub(super) strings: Vec<u8>,
    pub(super) args: i32,
    program: String,
}

impl Exec {
    pub fn new<'a>(
        dir: &'a Path,
        program: &'a Path,
        args: impl Iterator<Item = &'a OsStr>,
        variables: &Environment,
    ) -> Result<Self> {
        let mut exec = Self {
            strings: Vec::with_capacity(2048),
            args: -2,
            program: program.display().to_string(),
        };
        for word in [dir.as_ref(), program.as_ref()].into_iter().chain(args) {
            exec.args += 1;
            exec.push(&[word], || "a script or an argument".into())?;
        }
        for (name, value) in variables {
            let what = || format!("the variable {}", name.display());
            exec.push(&[name, "=".as_ref(), value], what)?;
        }
        if exec.strings.len() > MAX_BYTES || exec.args as usize + variables.len() > MAX_STRINGS {
            return Err(Problem::new("the arguments and variables are too long")
                .help("pass large input in a file"));
        }
        Ok(exec)
    }

    fn push(&mut self, parts: &[&OsStr], what: impl Fn() -> String) -> Result<()> {
        for part in parts.iter().map(|part| part.as_encoded_bytes()) {
            if part.contains(&0) {
                return Err(Problem::new(format!("{} holds a NUL byte", what())));
            }
            self.strings.extend_from_slice(part);
        }
        self.strings.push(0);
        Ok(())
    }

    pub fn failure(&self) -> String {
        format!("cannot start {}", self.program)
    }
}

/// Memory for unpacking, set aside before the fork since a keeper cannot allocate. Pages that
/// are never touched cost nothing.
pub struct Launcher {
    strings: Vec<u8>,
    pointers: Vec<*const c_char>,
    stack: Vec<u8>,
    filters: Filters,
}

impl Launcher {
    pub fn new() -> Self {
        Self {
            strings: vec![0; MAX_BYTES],
            pointers: Vec::with_capacity(MAX_STRINGS + 4),
            stack: vec![0; STACK_BYTES],
            filters: Filters::new(),
        }
    }

    /// Reads an [`Exec`], starts it as the leader of a new group, and gives its pid and
    /// any filter.
    pub fn launch(
        &mut self,
        mut socket: &UnixStream,
        (args, size): (usize, usize),
        manner: Manner,
        fds: &Fds,
        null: &OwnedFd,
    ) -> io::Result<(i32, Option<OwnedFd>)> {
        let strings = &mut self.strings[..size];
        socket.read_exact(strings)?;
        self.pointers.clear();
        let mut start = 0;
        for end in memchr::memchr_iter(0, strings) {
            self.pointers.push(strings[start..].as_ptr().cast());
            start = end + 1;
        }
        self.pointers.insert(2 + args, ptr::null());
        self.pointers.push(ptr::null());

        // The keeper takes on the descriptors itself, for the child to inherit.
        let started = place(fds.iter().flatten(), true).and_then(|()| self.spawn(args, manner));
        place([null; MAX_FDS].into_iter(), false)?;
        started
    }

    fn spawn(&mut self, args: usize, manner: Manner) -> io::Result<(i32, Option<OwnedFd>)> {
        let (dir, program) = (self.pointers[0], self.pointers[1]);
        let (argv, envp) = self.pointers[2..].split_at(args + 1);
        let (mut filter, mut failure) = (None, None);
        let mut become_program = || {
            failure = Some(match prepare(dir, manner, &self.filters) {
                Err(cause) => cause,
                Ok(made) => {
                    filter = made;
                    // SAFETY: every string ends in a NUL and both lists in a null pointer, as
                    // `launch` left them.
                    unsafe { execute_unseen(program, argv.as_ptr(), envp.as_ptr()) };
                    io::Error::last_os_error()
                }
            });
        };
        // SAFETY: the closure makes only system calls, and needs little stack.
        let pid = unsafe { system::vfork(&mut self.stack, &mut become_program) }?;
        failure.map_or(Ok((pid, filter)), Err)
    }
}

/// What a new process does before it executes its program. Gives its filter, if it is observed.
fn prepare(dir: *const c_char, manner: Manner, filters: &Filters) -> io::Result<Option<OwnedFd>> {
    // SAFETY: it is one of the strings that `launch` unpacked.
    chdir(unsafe { CStr::from_ptr(dir) })?;
    if manner.terminal {
        setsid()?;
        ioctl_tiocsctty(rustix::stdio::stdin())?;
    } else {
        setpgid(None, None)?;
    }
    // Whatever the caller blocks or ignores, as under `nohup`, a canary does not.
    let mut none = MaybeUninit::uninit();
    // SAFETY: no handler is installed, and the set is initialised before it is read.
    unsafe {
        for signal in 1..=LAST_SIGNAL {
            libc::signal(signal, libc::SIG_DFL);
        }
        libc::sigemptyset(none.as_mut_ptr());
        libc::sigprocmask(libc::SIG_SETMASK, none.as_ptr(), ptr::null_mut());
    }
    let is_observed = manner.observed != Activities::default();
    is_observed
        .then(|| filters.install(manner.observed))
        .transpose()
}

/// Copies `fds` to descriptors 0, 1 and so on, which the nursery and keepers reserve for this.
pub fn place<'a>(fds: impl Iterator<Item = &'a OwnedFd>, inherited: bool) -> io::Result<()> {
    for (fd, to) in fds.zip(0..) {
        // SAFETY: nothing in this process owns the reserved descriptors.
        let failed = unsafe {
            libc::dup2(fd.as_raw_fd(), to) < 0
                || !inherited && libc::fcntl(to, libc::F_SETFD, libc::FD_CLOEXEC) < 0
        };
        if failed {
            return Err(io::Error::last_os_error());
        }
    }
    Ok(())
}
