//! The messages between docanary, the nursery and keepers. Nothing here allocates.

use std::io::{self, IoSlice, IoSliceMut, Read};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, recvmsg};
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg};

use super::{Manner, ProcessId, Reach, SocketKind};
use crate::sandbox::Activities;
use crate::sandbox::system::Network;

/// The three standard streams, and the two pipes of a race.
pub const MAX_FDS: usize = 5;

/// The length of every message, in numbers of 32 bits.
const WORDS: usize = 5;

const CONTROL_SIZE: usize = rustix::cmsg_space!(ScmRights(MAX_FDS));

pub type Fds = [Option<OwnedFd>; MAX_FDS];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Message {
    /// To the nursery, with the new keeper's socket, its writable folder if `mounts` is set, and
    /// any Landlock rules.
    Keeper {
        network: Network,
        adopt: bool,
        fixed_umask: bool,
        mounts: bool,
    },
    /// Followed by `size` bytes of an [`Exec`](super::Exec).
    Spawn {
        process: ProcessId,
        args: i32,
        size: i32,
        manner: Manner,
    },
    Signal {
        process: ProcessId,
        signal: i32,
        reach: Reach,
    },
    Socket(SocketKind),
    Done(i32),
    Failed {
        errno: i32,
    },
    Exited {
        process: ProcessId,
        status: i32,
    },
}

impl Message {
    pub fn into_answer(self) -> io::Result<i32> {
        match self {
            Self::Done(value) => Ok(value),
            Self::Failed { errno } => Err(io::Error::from_raw_os_error(errno)),
            _ => Err(io::ErrorKind::InvalidData.into()),
        }
    }

    fn encode(self) -> [i32; WORDS] {
        match self {
            Self::Keeper {
                network,
                adopt,
                fixed_umask,
                mounts,
            } => [
                0,
                network as i32,
                adopt.into(),
                fixed_umask.into(),
                mounts.into(),
            ],
            Self::Spawn {
                process,
                args,
                size,
                manner,
            } => {
                let bits = i32::from(manner.observed.0) << 1 | i32::from(manner.terminal);
                [1, process.0, args, size, bits]
            }
            Self::Signal {
                process,
                signal,
                reach,
            } => [2, process.0, signal, reach as i32, 0],
            Self::Socket(kind) => [3, kind as i32, 0, 0, 0],
            Self::Done(value) => [4, value, 0, 0, 0],
            Self::Failed { errno } => [5, errno, 0, 0, 0],
            Self::Exited { process, status } => [6, process.0, status, 0, 0],
        }
    }

    fn decode([kind, a, b, c, d]: [i32; WORDS]) -> Option<Self> {
        let process = ProcessId(a);
        Some(match kind {
            0 => Self::Keeper {
                network: *[Network::Inherited, Network::Own, Network::OwnAsUser].get(a as usize)?,
                adopt: b != 0,
                fixed_umask: c != 0,
                mounts: d != 0,
            },
            1 => Self::Spawn {
                process,
                args: b,
                size: c,
                manner: Manner {
                    terminal: d & 1 != 0,
                    observed: Activities((d >> 1) as u8),
                },
            },
            2 => Self::Signal {
                process,
                signal: b,
                reach: *[Reach::Process, Reach::Group].get(c as usize)?,
            },
            3 => Self::Socket(*SocketKind::ALL.get(a as usize)?),
            4 => Self::Done(a),
            5 => Self::Failed { errno: a },
            6 => Self::Exited { process, status: b },
            _ => return None,
        })
    }
}

/// One small write, so that threads that share a socket never interleave.
pub fn send(socket: &UnixStream, message: Message, fds: &[BorrowedFd]) -> io::Result<()> {
    let words = message.encode().map(i32::to_ne_bytes);
    let mut space = [MaybeUninit::uninit(); CONTROL_SIZE];
    let mut control = SendAncillaryBuffer::new(&mut space);
    if !fds.is_empty() {
        control.push(SendAncillaryMessage::ScmRights(fds));
    }
    let data = [IoSlice::new(words.as_flattened())];
    retry_on_intr(|| sendmsg(socket, &data, &mut control, SendFlags::empty()))?;
    Ok(())
}

/// `None` once the other side has closed.
pub fn receive(mut socket: &UnixStream) -> io::Result<Option<(Message, Fds)>> {
    let mut words = [[0; 4]; WORDS];
    let bytes = words.as_flattened_mut();
    let mut space = [MaybeUninit::uninit(); CONTROL_SIZE];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let received = retry_on_intr(|| {
        let data = &mut [IoSliceMut::new(bytes)];
        recvmsg(socket, data, &mut control, RecvFlags::empty())
    })?;
    if received.bytes == 0 {
        return Ok(None);
    }
    socket.read_exact(&mut bytes[received.bytes..])?;
    let mut fds = Fds::default();
    if let Some(RecvAncillaryMessage::ScmRights(passed)) = control.drain().next() {
        for (slot, fd) in fds.iter_mut().zip(passed) {
            fcntl_setfd(&fd, FdFlags::CLOEXEC)?;
            *slot = Some(fd);
        }
    }
    let message = Message::decode(words.map(i32::from_ne_bytes));
    Ok(Some((message.ok_or(io::ErrorKind::InvalidData)?, fds)))
}
