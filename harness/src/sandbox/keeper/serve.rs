//! A keeper's life, from inside. Nothing here allocates.

use std::io;
use std::mem::MaybeUninit;
use std::net::Shutdown;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::ptr;

use rustix::fs::Mode;
use rustix::net::{AddressFamily, SocketType};
use rustix::process::umask;

use super::children::Children;
use super::exec::Launcher;
use super::wire::{self, Message};
use super::{Isolation, SocketKind};
use crate::sandbox::system;

pub struct Server {
    pub launcher: Launcher,
    pub children: Children,
    /// `/dev/null`, which fills the reserved descriptors between spawns.
    pub null: OwnedFd,
}

impl Server {
    pub fn serve(&mut self, socket: &UnixStream, isolation: &Isolation) -> io::Result<()> {
        let entered = enter(isolation);
        let failed = entered.is_err();
        answer(socket, entered.map(|()| (0, None)))?;
        if !failed {
            let _ = self.answer_requests(socket);
            self.children.end_all(isolation.adopt);
        }
        // Ahead of exiting, so that nobody waits while the namespaces are taken down.
        socket.shutdown(Shutdown::Both)
    }

    fn answer_requests(&mut self, socket: &UnixStream) -> io::Result<()> {
        catch_child_signal();
        loop {
            let has_request = await_request_or_child(socket)?;
            self.children.reap(|process, status| {
                wire::send(socket, Message::Exited { process, status }, &[])
            })?;
            if !has_request {
                continue;
            }
            let Some((request, fds)) = wire::receive(socket)? else {
                return Ok(());
            };
            let outcome = match request {
                Message::Spawn {
                    process,
                    args,
                    size,
                    manner,
                } => self
                    .launcher
                    .launch(
                        socket,
                        (args as usize, size as usize),
                        manner,
                        &fds,
                        &self.null,
                    )
                    .and_then(|(pid, filter)| Ok((self.children.add(process, pid)?, filter))),
                Message::Signal {
                    process,
                    signal,
                    reach,
                } => {
                    self.children.signal(process, signal, reach);
                    Ok((0, None))
                }
                Message::Socket(kind) => {
                    let (family, kind) = match kind {
                        SocketKind::Stream => (AddressFamily::INET, SocketType::STREAM),
                        SocketKind::StreamV6 => (AddressFamily::INET6, SocketType::STREAM),
                        SocketKind::Datagram => (AddressFamily::INET, SocketType::DGRAM),
                    };
                    rustix::net::socket(family, kind, None)
                        .map(|made| (0, Some(made)))
                        .map_err(Into::into)
                }
                _ => Err(io::ErrorKind::InvalidData.into()),
            };
            drop(fds);
            answer(socket, outcome)?;
        }
    }
}

/// Sends a number, and gives away any descriptor that goes with it.
pub fn answer(socket: &UnixStream, outcome: io::Result<(i32, Option<OwnedFd>)>) -> io::Result<()> {
    match outcome {
        Ok((value, made)) => {
            let made = made.as_ref().map(OwnedFd::as_fd);
            wire::send(socket, Message::Done(value), made.as_slice())
        }
        Err(cause) => {
            let errno = cause.raw_os_error().unwrap_or(libc::EINVAL);
            wire::send(socket, Message::Failed { errno }, &[])
        }
    }
}

/// Namespaces come first: under Landlock, a user namespace's maps cannot be written.
fn enter(isolation: &Isolation) -> io::Result<()> {
    if let Some(folder) = &isolation.only_writable {
        system::confine_writes_by_mounts(folder)?;
    }
    system::enter_network(isolation.network)?;
    if let Some(rules) = &isolation.landlock {
        system::enter_landlock(rules)?;
    }
    if isolation.adopt {
        system::adopt_orphans()?;
    }
    if isolation.fixed_umask {
        umask(Mode::WGRP | Mode::WOTH);
    }
    Ok(())
}

/// By default SIGCHLD interrupts nothing.
fn catch_child_signal() {
    extern "C" fn wake(_: libc::c_int) {}
    // SAFETY: the handler does nothing.
    unsafe { libc::signal(libc::SIGCHLD, wake as *const () as libc::sighandler_t) };
}

/// SIGCHLD is unblocked only within this call, so none can slip in between reaping and waiting.
fn await_request_or_child(socket: &UnixStream) -> io::Result<bool> {
    let fd = socket.as_raw_fd();
    let (mut readable, mut blocked) = (MaybeUninit::zeroed(), MaybeUninit::uninit());
    let (readable, blocked) = (readable.as_mut_ptr(), blocked.as_mut_ptr());
    // SAFETY: both sets are initialised before they are read. The nursery holds few
    // descriptors, so `fd` is low enough for a set.
    let ready = unsafe {
        libc::FD_SET(fd, readable);
        libc::sigfillset(blocked);
        libc::sigdelset(blocked, libc::SIGCHLD);
        let none = ptr::null_mut();
        libc::pselect(fd + 1, readable, none, none, ptr::null(), blocked)
    };
    match io::Error::last_os_error() {
        cause if ready < 0 && cause.kind() != io::ErrorKind::Interrupted => Err(cause),
        _ => Ok(ready > 0),
    }
}
