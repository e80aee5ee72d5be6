//! A thread that is paused in a system call: its arguments, memory and descriptors.

use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind};
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use rustix::process::{Pid, PidfdFlags, PidfdGetfdFlags, pidfd_getfd, pidfd_open};

use super::checked;

/// Memory is mapped in multiples of this, so a read that stays within one cannot end half way.
const PAGE: u64 = 4096;

pub struct Thread {
    pub id: u32,
    pub args: [u64; 6],
}

impl Thread {
    /// One of its entries under `/proc`.
    pub fn proc(&self, entry: &str) -> String {
        format!("/proc/{}/{entry}", self.id)
    }

    pub fn bytes(&self, address: u64, length: usize) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; length];
        let span = |start: *mut u8| libc::iovec {
            iov_base: start.cast(),
            iov_len: length,
        };
        let (ours, theirs) = (span(bytes.as_mut_ptr()), span(address as *mut u8));
        // SAFETY: it writes at most `length` bytes, to `bytes`.
        let read = unsafe { libc::process_vm_readv(self.id as i32, &ours, 1, &theirs, 1, 0) };
        if checked(read as _)? as usize != length {
            return Err(Errno::FAULT.into());
        }
        Ok(bytes)
    }

    /// The 64-bit fields of a structure.
    pub fn words<const N: usize>(&self, address: u64) -> io::Result<[u64; N]> {
        let bytes = self.bytes(address, 8 * N)?;
        let (words, _) = bytes.as_chunks();
        Ok(std::array::from_fn(|at| u64::from_ne_bytes(words[at])))
    }

    /// A path, which is empty if the pointer is null. `None` if it is too long for the kernel.
    pub fn path(&self, address: u64) -> io::Result<Option<PathBuf>> {
        if address == 0 {
            return Ok(Some(PathBuf::new()));
        }
        let mut path = Vec::new();
        loop {
            let next = address.wrapping_add(path.len() as u64);
            let part = self.bytes(next, (PAGE - next % PAGE).min(256) as usize)?;
            let end = memchr::memchr(0, &part);
            path.extend(&part[..end.unwrap_or(part.len())]);
            if path.len() >= libc::PATH_MAX as usize {
                return Ok(None);
            }
            if end.is_some() {
                return Ok(Some(OsString::from_vec(path).into()));
            }
        }
    }

    /// What its `root`, `cwd` or `fd/N` leads to, opened only as a place.
    pub fn place(&self, entry: &str) -> Result<OwnedFd, Errno> {
        let flags = OFlags::PATH | OFlags::CLOEXEC;
        rustix::fs::open(self.proc(entry), flags, Mode::empty())
    }

    /// The file behind a descriptor, or the working folder for `AT_FDCWD`. `None` if not open.
    pub fn file(&self, fd: i32) -> io::Result<Option<OwnedFd>> {
        if fd == libc::AT_FDCWD {
            return Ok(Some(self.place("cwd")?));
        }
        match self.place(&format!("fd/{fd}")) {
            Err(Errno::NOENT) => Ok(None),
            // A process that has turned off core dumps, as ssh-agent does, hides `fd`.
            Err(Errno::ACCESS) => self.duplicate(fd).map(Some),
            opened => Ok(Some(opened?)),
        }
    }

    /// A descriptor of ours for the very same open file or socket.
    pub fn duplicate(&self, fd: i32) -> io::Result<OwnedFd> {
        let process = pidfd_open(self.process()?, PidfdFlags::empty())?;
        Ok(pidfd_getfd(process, fd, PidfdGetfdFlags::empty())?)
    }

    /// The name of its program, as `ps` shows it. A thread may have another name of its own.
    pub fn program(&self) -> String {
        let comm = |process: Pid| fs::read(format!("/proc/{}/comm", process.as_raw_pid()));
        match self.process().and_then(comm) {
            Ok(name) => String::from_utf8_lossy(name.trim_ascii_end()).into_owned(),
            Err(_) => "a process that has ended".to_owned(),
        }
    }

    fn process(&self) -> io::Result<Pid> {
        let status = fs::read(self.proc("status"))?;
        let status = String::from_utf8_lossy(&status);
        let group = status.lines().find_map(|line| line.strip_prefix("Tgid:"));
        let pid = group.and_then(|number| Pid::from_raw(number.trim().parse().ok()?));
        pid.ok_or(ErrorKind::InvalidData.into())
    }
}
