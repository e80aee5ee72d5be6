//! The nursery: one small process with one thread, from which every keeper is forked.
//!
//! Forking docanary itself for each sandbox would copy all of its page tables, and would hold
//! files that other threads are writing open for a moment, so that they could not be executed.
//!
//! The nursery is the fork of a process with threads, whose locks may be held for ever. So it
//! and the keepers neither allocate nor lock: they use only system calls and memory set aside.

use std::fs::File;
use std::io;
use std::mem::MaybeUninit;
use std::net::Shutdown;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::ptr;

use rustix::io::{fcntl_dupfd_cloexec, retry_on_intr};
use rustix::process::{Pid, WaitOptions, chdir, setsid, wait, waitpid};

use super::Isolation;
use super::children::Children;
use super::exec::{Launcher, place};
use super::serve::{Server, answer};
use super::wire::{self, MAX_FDS, Message};
use crate::sandbox::system;

pub struct Nursery {
    socket: UnixStream,
    pid: Pid,
}

impl Nursery {
    pub fn fork() -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        let above_reserved = |fd: BorrowedFd| fcntl_dupfd_cloexec(fd, MAX_FDS as i32);
        let orders = UnixStream::from(above_reserved(theirs.as_fd())?);
        let mut server = Server {
            launcher: Launcher::new(),
            children: Children::new(),
            null: above_reserved(File::open("/dev/null")?.as_fd())?,
        };
        // A signal meant for docanary must not run its handlers in the fork, even at first.
        let before = block_signals();
        let pid = fork(|| take_orders(&orders, &mut server));
        // SAFETY: `before` is a set that the system filled.
        unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &before, ptr::null_mut()) };
        Ok(Self { socket, pid: pid? })
    }

    /// Asks for a keeper that answers on `socket`.
    pub(super) fn order(&self, isolation: &Isolation, socket: BorrowedFd) -> io::Result<()> {
        let order = Message::Keeper {
            network: isolation.network,
            adopt: isolation.adopt,
            fixed_umask: isolation.fixed_umask,
            mounts: isolation.only_writable.is_some(),
        };
        let more = isolation.only_writable.iter().chain(&isolation.landlock);
        let fds = Vec::from_iter([socket].into_iter().chain(more.map(OwnedFd::as_fd)));
        wire::send(&self.socket, order, &fds)
    }
}

impl Drop for Nursery {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Write);
        let _ = retry_on_intr(|| waitpid(Some(self.pid), WaitOptions::empty()));
    }
}

fn take_orders(orders: &UnixStream, server: &mut Server) -> io::Result<()> {
    // Out of the terminal's session, Ctrl-C reaches only docanary and /dev/tty cannot be opened.
    setsid()?;
    chdir(c"/")?;
    place([&server.null; MAX_FDS].into_iter(), false)?;
    close_all_but([orders.as_raw_fd(), server.null.as_raw_fd()]);
    while let Some((order, [Some(socket), first, second, ..])) = wire::receive(orders)? {
        let Message::Keeper {
            network,
            adopt,
            fixed_umask,
            mounts,
        } = order
        else {
            break;
        };
        let (only_writable, landlock) = if mounts {
            (first, second)
        } else {
            (None, first)
        };
        let isolation = Isolation {
            network,
            landlock,
            only_writable,
            adopt,
            fixed_umask,
        };
        let socket = UnixStream::from(socket);
        let keeper = fork(|| {
            // SAFETY: the keeper exits without returning to the owner of `orders`.
            unsafe { libc::close(orders.as_raw_fd()) };
            server.serve(&socket, &isolation)
        });
        if let Err(cause) = keeper {
            let _ = answer(&socket, Err(cause));
        }
        while let Ok(Some(_)) = wait(WaitOptions::NOHANG) {}
    }
    while wait(WaitOptions::empty()).is_ok() {}
    Ok(())
}

/// Runs `life` in a new process, which then exits.
fn fork(life: impl FnOnce() -> io::Result<()>) -> io::Result<Pid> {
    /// Keeps even a panic from unwinding into the parent's code.
    struct Exit;
    impl Drop for Exit {
        fn drop(&mut self) {
            // SAFETY: it ends the process and runs nothing of the parent's.
            unsafe { libc::_exit(0) }
        }
    }

    // SAFETY: `life` keeps to system calls, as the top of this file explains.
    let pid = unsafe { libc::fork() };
    if pid == 0 {
        let _exit = Exit;
        let _ = life();
    }
    Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)
}

/// Blocks all signals in this thread, and gives the mask that it had.
fn block_signals() -> libc::sigset_t {
    let (mut all, mut before) = (MaybeUninit::uninit(), MaybeUninit::zeroed());
    // SAFETY: each call fills the set that is read after it.
    unsafe {
        libc::sigfillset(all.as_mut_ptr());
        libc::pthread_sigmask(libc::SIG_SETMASK, all.as_ptr(), before.as_mut_ptr());
        before.assume_init()
    }
}

/// A descriptor left open here would reach canaries, or keep another thread's pipe from ending.
fn close_all_but([a, b]: [i32; 2]) {
    let (low, high) = (a.min(b), a.max(b));
    for range in [MAX_FDS as i32..low, low + 1..high, high + 1..i32::MAX] {
        // SAFETY: their owners are in the parent's code, to which the fork never returns.
        unsafe {
            if !range.is_empty() && !system::close_range(&range) {
                for fd in range.start..range.end.min(libc::getdtablesize()) {
                    libc::close(fd);
                }
            }
        }
    }
}
