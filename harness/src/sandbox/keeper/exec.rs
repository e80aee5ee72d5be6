//! A command line packed for a keeper, and the keeper's unpacking and starting of it.

use std::ffi::{OsStr, c_char};
use std::io::{self, Read};
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::ptr;

use super::wire::{Fds, MAX_FDS};
use crate::error::{Problem, Result};
use crate::sandbox::environment::Environment;

/// More than Linux or macOS lets a program be given by default.
const MAX_BYTES: usize = 4 << 20;
const MAX_STRINGS: usize = 1 << 18;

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
    pointers: Vec<*mut c_char>,
}

impl Launcher {
    pub fn new() -> Self {
        Self {
            strings: vec![0; MAX_BYTES],
            pointers: Vec::with_capacity(MAX_STRINGS + 4),
        }
    }

    /// Reads an [`Exec`], starts it as the leader of a new group, and gives its pid.
    pub fn launch(
        &mut self,
        mut socket: &UnixStream,
        (args, size): (usize, usize),
        fds: &Fds,
        null: &OwnedFd,
    ) -> io::Result<i32> {
        let strings = &mut self.strings[..size];
        socket.read_exact(strings)?;
        self.pointers.clear();
        let mut start = 0;
        for end in memchr::memchr_iter(0, strings) {
            self.pointers.push(strings[start..].as_ptr() as *mut c_char);
            start = end + 1;
        }
        self.pointers.insert(2 + args, ptr::null_mut());
        self.pointers.push(ptr::null_mut());

        // The keeper takes on the folder and descriptors itself, for the child to inherit:
        // asking `posix_spawn` to set them would allocate.
        let started = place(fds.iter().flatten(), true).and_then(|()| self.spawn(args));
        place([null; MAX_FDS].into_iter(), false)?;
        started
    }

    fn spawn(&self, args: usize) -> io::Result<i32> {
        let (dir, program) = (self.pointers[0], self.pointers[1]);
        let (argv, envp) = self.pointers[2..].split_at(args + 1);
        let flags = libc::POSIX_SPAWN_SETPGROUP
            | libc::POSIX_SPAWN_SETSIGDEF
            | libc::POSIX_SPAWN_SETSIGMASK;
        let mut attributes = MaybeUninit::uninit();
        let attributes = attributes.as_mut_ptr();
        let mut signals = MaybeUninit::uninit();
        let signals = signals.as_mut_ptr();
        let mut pid = 0;
        // SAFETY: every string ends in a NUL and both lists in a null pointer, as `launch` left
        // them. The attributes and the set are initialised before they are read.
        let errno = unsafe {
            if libc::chdir(dir) != 0 {
                return Err(io::Error::last_os_error());
            }
            libc::posix_spawnattr_init(attributes);
            libc::posix_spawnattr_setflags(attributes, flags as _);
            // Whatever the caller blocks or ignores, as under `nohup`, a canary does not.
            libc::sigfillset(signals);
            libc::posix_spawnattr_setsigdefault(attributes, signals);
            libc::sigemptyset(signals);
            libc::posix_spawnattr_setsigmask(attributes, signals);
            let (argv, envp) = (argv.as_ptr(), envp.as_ptr());
            let errno = libc::posix_spawn(&mut pid, program, ptr::null(), attributes, argv, envp);
            libc::posix_spawnattr_destroy(attributes);
            libc::chdir(c"/".as_ptr());
            errno
        };
        match errno {
            0 => Ok(pid),
            _ => Err(io::Error::from_raw_os_error(errno)),
        }
    }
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
