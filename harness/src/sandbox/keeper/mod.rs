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
use std::net::{
    IpAddr, Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, SocketAddrV4, TcpListener, TcpStream,
};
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
use super::{Activities, GroupState};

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

/// What a process does to itself before it executes its program. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Manner {
    /// Lead a session whose controlling terminal is its standard input.
    pub terminal: bool,
    /// Go under the filter for these, if there are any.
    pub observed: Activities,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SocketKind {
    Stream,
    StreamV6,
    Datagram,
}

impl SocketKind {
    const ALL: [Self; 3] = [Self::Stream, Self::StreamV6, Self::Datagram];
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
    /// The group that each process began, which may outlive it.
    groups: HashMap<ProcessId, i32>,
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
            groups: HashMap::new(),
            exits: VecDeque::new(),
            _parent: nursery.clone(),
        })
    }

    /// Whether the keeper entered all that it was asked to.
    pub fn ready(&mut self) -> io::Result<()> {
        self.answer().map(drop)
    }

    /// `fds` become the process's descriptors from 0 on. If it is observed, it comes with its
    /// filter, and stands still until that is listened to.
    pub fn spawn(
        &mut self,
        exec: &Exec,
        manner: Manner,
        fds: &[BorrowedFd],
    ) -> io::Result<(ProcessId, Option<OwnedFd>)> {
        self.spawned += 1;
        let process = ProcessId(self.spawned);
        let request = Message::Spawn {
            process,
            args: exec.args,
            size: exec.strings.len() as i32,
            manner,
        };
        wire::send(&self.socket, request, fds)?;
        self.socket.write_all(&exec.strings)?;
        let (pid, [filter, ..]) = self.answer()?;
        self.running.insert(process, pid);
        self.groups.insert(process, pid);
        Ok((process, filter))
    }

    /// Looks at a process and the rest of its group. One whose end is still to be reported counts
    /// as busy.
    pub fn state(&self, process: ProcessId) -> GroupState {
        let group = self.groups.get(&process);
        let mut state = group.map_or_else(GroupState::default, |it| GroupState::of(*it));
        let leader = self.running.get(&process);
        state.is_busy |= self.has_exits() || leader.is_some_and(|it| state.has_lost(*it));
        state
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
    fn socket(&mut self, kind: SocketKind) -> io::Result<OwnedFd> {
        wire::send(&self.socket, Message::Socket(kind), &[])?;
        let (_, [socket, ..]) = self.answer()?;
        socket.ok_or(io::ErrorKind::InvalidData.into())
    }

    /// A socket on a free port of the keeper's 127.0.0.1.
    pub fn bound_socket(&mut self, kind: SocketKind) -> io::Result<OwnedFd> {
        let socket = self.socket(kind)?;
        rustix::net::bind(&socket, &SocketAddrV4::new(Ipv4Addr::LOCALHOST, 0))?;
        Ok(socket)
    }

    pub fn listen(&mut self) -> io::Result<TcpListener> {
        let socket = self.bound_socket(SocketKind::Stream)?;
        rustix::net::listen(&socket, 128)?;
        Ok(socket.into())
    }

    /// Whether a connection to this port of the keeper's 127.0.0.1 or ::1 succeeds.
    pub fn accepts(&mut self, port: u16) -> io::Result<bool> {
        let connects = |socket: OwnedFd, ip: IpAddr| {
            let (socket, address) = (TcpStream::from(socket), SocketAddr::new(ip, port));
            // On loopback only a server whose queue is full keeps a connection waiting.
            let _ = socket.set_write_timeout(Some(Duration::from_millis(100)));
            let connected = rustix::net::connect(&socket, &address).is_ok();
            // A socket that happens to be given this very port connects to itself.
            if socket.local_addr().is_ok_and(|own| own == address) {
                let _ = rustix::net::sockopt::set_socket_linger(&socket, Some(Duration::ZERO));
                return false;
            }
            connected
        };
        let over_v4 = connects(self.socket(SocketKind::Stream)?, Ipv4Addr::LOCALHOST.into());
        let mut over_v6 = || {
            let socket = self.socket(SocketKind::StreamV6);
            socket.is_ok_and(|socket| connects(socket, Ipv6Addr::LOCALHOST.into()))
        };
        Ok(over_v4 || over_v6())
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
