//! The keeper: a process that enters a sandbox's boundaries once, starts every process in it,
//! and ends them all when its socket closes, even if that is because docanary was killed.
//!
//! Keepers are forked from the [`Nursery`], which is forked once. No program is executed, so
//! this works from any binary, a test's too. This file is the side that talks to a keeper.

mod children;
mod exec;
mod nursery;
mod serve;
mod wire;

use std::collections::{HashMap, VecDeque};
use std::io::{self, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddrV4, TcpListener};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::Duration;

pub use self::exec::Exec;
pub use self::nursery::Nursery;
use self::wire::{Fds, Message};
use super::system::Network;

/// How long a keeper may take to answer. Only one that a canary has stopped comes near it.
const PATIENCE: Duration = Duration::from_secs(60);

/// Names a process within its sandbox. Unlike a pid, it is never used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ProcessId(i32);

/// Whom a signal goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Process,
    /// The process and its children, as with Ctrl-C at a terminal.
    Group,
}

/// What a keeper does to itself before it starts anything. The default is nothing.
#[derive(Debug, Default)]
pub struct Isolation {
    pub network: Network,
    /// A ruleset to enter.
    pub landlock: Option<OwnedFd>,
    /// Make every mount read-only, except for this folder.
    pub only_writable: Option<OwnedFd>,
    /// Become the parent of orphans, so that daemons can be ended.
    pub adopt: bool,
    pub fixed_umask: bool,
}

pub struct Keeper {
    socket: UnixStream,
    spawned: i32,
    /// The pids of those that have not been seen to end.
    running: HashMap<ProcessId, i32>,
    /// Ends that were reported, perhaps while an answer was awaited.
    exits: VecDeque<(ProcessId, ExitStatus)>,
    _parent: Arc<Nursery>,
}

impl Keeper {
    /// Returns at once. Call [`Keeper::ready`] before anything else.
    pub fn start(nursery: &Arc<Nursery>, isolation: Isolation) -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.set_write_timeout(Some(PATIENCE))?;
        nursery.order(&isolation, theirs.as_fd())?;
        Ok(Self {
            socket,
            spawned: 0,
            running: HashMap::new(),
            exits: VecDeque::new(),
            _parent: nursery.clone(),
        })
    }

    /// Whether the keeper entered all that it was asked to. Gives a socket of its own network.
    pub fn ready(&mut self) -> io::Result<Option<OwnedFd>> {
        self.answer().map(|(_, [network, ..])| network)
    }

    /// `fds` become the process's descriptors from 0 on.
    pub fn spawn(&mut self, exec: &Exec, fds: &[BorrowedFd]) -> io::Result<ProcessId> {
        self.spawned += 1;
        let process = ProcessId(self.spawned);
        let request = Message::Spawn {
            process,
            args: exec.args,
            size: exec.strings.len() as i32,
        };
        wire::send(&self.socket, request, fds)?;
        self.socket.write_all(&exec.strings)?;
        let (pid, _) = self.answer()?;
        self.running.insert(process, pid);
        Ok(process)
    }

    pub fn signal(&mut self, process: ProcessId, signal: i32, reach: Reach) -> io::Result<()> {
        let request = Message::Signal {
            process,
            signal,
            reach,
        };
        wire::send(&self.socket, request, &[])?;
        self.answer().map(drop)
    }

    /// A socket stays in the network namespace in which it was made, so the keeper makes it.
    pub fn listen(&mut self) -> io::Result<TcpListener> {
        wire::send(&self.socket, Message::Socket, &[])?;
        let (_, [socket, ..]) = self.answer()?;
        let socket = socket.ok_or(io::ErrorKind::InvalidData)?;
        rustix::net::bind(&socket, &SocketAddrV4::new(Ipv4Addr::LOCALHOST, 0))?;
        rustix::net::listen(&socket, 128)?;
        Ok(socket.into())
    }

    /// Reads the report that made the socket readable.
    pub fn receive_exit(&mut self) -> io::Result<()> {
        self.receive().map(drop)
    }

    pub fn has_exits(&self) -> bool {
        !self.exits.is_empty()
    }

    pub fn next_exit(&mut self) -> Option<(ProcessId, ExitStatus)> {
        self.exits.pop_front()
    }

    fn answer(&mut self) -> io::Result<(i32, Fds)> {
        loop {
            match self.receive()? {
                (Message::Exited { .. }, _) => {}
                (answer, fds) => return Ok((answer.into_answer()?, fds)),
            }
        }
    }

    /// The next message. If it tells of an end, that is noted too.
    fn receive(&mut self) -> io::Result<(Message, Fds)> {
        let Some(received) = wire::receive(&self.socket)? else {
            // Nobody else is left to end what it started.
            for (_, pid) in self.running.drain() {
                children::signal(pid, libc::SIGKILL, Reach::Group);
            }
            let lost = "the parent of the sandbox's processes was killed";
            return Err(io::Error::other(lost));
        };
        if let Message::Exited { process, status } = received.0 {
            self.running.remove(&process);
            self.exits
                .push_back((process, ExitStatus::from_raw(status)));
        }
        Ok(received)
    }
}

impl AsFd for Keeper {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }
}

/// Returns when every process has ended: the keeper closes its side last.
impl Drop for Keeper {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Write);
        while let Ok(Some(_)) = wire::receive(&self.socket) {}
    }
}
