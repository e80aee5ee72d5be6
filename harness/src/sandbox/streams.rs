//! A process's standard streams: pipes, or one pseudo-terminal for all three.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, BorrowedFd, FromRawFd, OwnedFd};
use std::ptr;

use rustix::io::{FdFlags, fcntl_setfd, ioctl_fionbio};
use rustix::termios::{Winsize, tcsetwinsize};

use super::{Event, Input, ProcessId, Spawn, Stream};

const SIZE: Winsize = Winsize {
    ws_row: 24,
    ws_col: 80,
    ws_xpixel: 0,
    ws_ypixel: 0,
};
const ENTER: u8 = b'\r';
const CTRL_D: u8 = 4;

/// The most that is read at a time: all that a pipe or a terminal can hold, but not a flood.
const MOST_AT_ONCE: u64 = 1 << 20;

/// The streams of a process that is about to start.
pub struct Streams {
    /// Its standard input, output and error.
    theirs: [OwnedFd; 3],
    input: Option<File>,
    outputs: Vec<(Stream, File)>,
    is_terminal: bool,
}

impl Streams {
    pub fn open(spawn: &Spawn) -> io::Result<Self> {
        let streams = if spawn.terminal {
            Self::terminal()?
        } else {
            Self::pipes(spawn)?
        };
        let outputs = streams.outputs.iter().map(|(_, file)| file);
        for ours in outputs.chain(&streams.input) {
            ioctl_fionbio(ours, true)?;
        }
        Ok(streams)
    }

    fn pipes(spawn: &Spawn) -> io::Result<Self> {
        let pipe = || io::pipe().map(|(from, to)| (OwnedFd::from(from), OwnedFd::from(to)));
        let (stdin, input) = match spawn.input {
            Input::Null => (File::open("/dev/null")?.into(), None),
            _ => pipe().map(|(from, to)| (from, Some(to.into())))?,
        };
        let (output, stdout) = pipe()?;
        let mut outputs = vec![(Stream::Stdout, output.into())];
        let stderr = if spawn.merge_output {
            stdout.try_clone()?
        } else {
            let (errors, stderr) = pipe()?;
            outputs.push((Stream::Stderr, errors.into()));
            stderr
        };
        Ok(Self {
            theirs: [stdin, stdout, stderr],
            input,
            outputs,
            is_terminal: false,
        })
    }

    fn terminal() -> io::Result<Self> {
        let (mut ours, mut theirs) = (0, 0);
        // SAFETY: it fills the two numbers with descriptors that nothing else owns.
        let (ours, theirs) = unsafe {
            let (name, modes, size) = (ptr::null_mut(), ptr::null_mut(), ptr::null_mut());
            if libc::openpty(&mut ours, &mut theirs, name, modes, size) != 0 {
                return Err(io::Error::last_os_error());
            }
            (File::from_raw_fd(ours), OwnedFd::from_raw_fd(theirs))
        };
        fcntl_setfd(&ours, FdFlags::CLOEXEC)?;
        fcntl_setfd(&theirs, FdFlags::CLOEXEC)?;
        tcsetwinsize(&theirs, SIZE)?;
        Ok(Self {
            theirs: [theirs.try_clone()?, theirs.try_clone()?, theirs],
            input: Some(ours.try_clone()?),
            outputs: vec![(Stream::Stdout, ours)],
            is_terminal: true,
        })
    }

    pub fn theirs(&self) -> [BorrowedFd<'_>; 3] {
        self.theirs.each_ref().map(OwnedFd::as_fd)
    }

    /// Our ends, once the process has started.
    pub fn attach(self, process: ProcessId) -> (Option<Inlet>, Vec<Outlet>) {
        let inlet = self.input.map(|file| Inlet {
            process,
            file,
            queued: VecDeque::new(),
            more_to_come: true,
            is_terminal: self.is_terminal,
            is_in_a_line: false,
        });
        let [theirs, ..] = self.theirs;
        let mut screen = self.is_terminal.then_some(Screen {
            held_open: Some(theirs),
            returns: 0,
        });
        let outlets = self.outputs.into_iter().map(|(stream, file)| Outlet {
            process,
            stream,
            file,
            screen: screen.take(),
            has_ended: false,
        });
        (inlet, outlets.collect())
    }
}

/// Read for as long as anything holds its other end, so that no writer blocks or dies of it.
pub struct Outlet {
    pub process: ProcessId,
    pub file: File,
    /// Whether every writer has gone.
    pub has_ended: bool,
    stream: Stream,
    screen: Option<Screen>,
}

/// What an [`Outlet`] needs if it is a terminal's.
struct Screen {
    /// The process's end. It may close all three streams and still open `/dev/tty` later.
    held_open: Option<OwnedFd>,
    /// Carriage returns that are held back until it is known whether a line feed follows.
    returns: usize,
}

impl Outlet {
    /// Takes what has been written so far, without blocking.
    pub fn take(&mut self) -> io::Result<Option<Event>> {
        let mut bytes = Vec::new();
        match (&self.file).take(MOST_AT_ONCE).read_to_end(&mut bytes) {
            Ok(length) => self.has_ended = (length as u64) < MOST_AT_ONCE,
            Err(cause) if cause.kind() == ErrorKind::WouldBlock => {}
            // That is how a terminal ends on Linux.
            Err(cause) if cause.raw_os_error() == Some(libc::EIO) => self.has_ended = true,
            Err(cause) => return Err(cause),
        }
        if let Some(screen) = &mut self.screen {
            bytes = screen.with_plain_line_ends(&bytes);
        }
        Ok((!bytes.is_empty()).then_some(Event::Output {
            process: self.process,
            stream: self.stream,
            bytes,
        }))
    }

    /// Call it when the process has exited, before taking the last of its output.
    pub fn release(&mut self) {
        if let Some(screen) = &mut self.screen {
            screen.held_open = None;
        }
    }
}

impl Screen {
    fn with_plain_line_ends(&mut self, received: &[u8]) -> Vec<u8> {
        let mut plain = Vec::with_capacity(received.len());
        for &byte in received {
            match byte {
                b'\r' => self.returns += 1,
                b'\n' => self.returns = 0,
                _ => self.flush(&mut plain),
            }
            plain.extend((byte != b'\r').then_some(byte));
        }
        if self.held_open.is_none() || self.returns as u64 > MOST_AT_ONCE {
            self.flush(&mut plain);
        }
        plain
    }

    fn flush(&mut self, plain: &mut Vec<u8>) {
        plain.extend(std::iter::repeat_n(
            b'\r',
            std::mem::take(&mut self.returns),
        ));
    }
}

pub struct Inlet {
    pub process: ProcessId,
    pub file: File,
    queued: VecDeque<u8>,
    more_to_come: bool,
    is_terminal: bool,
    is_in_a_line: bool,
}

impl Inlet {
    /// At a terminal a line ends with the Enter key, which programs in raw mode wait for.
    pub fn queue(&mut self, bytes: &[u8]) {
        let key = |&byte| match byte {
            b'\n' if self.is_terminal => ENTER,
            _ => byte,
        };
        self.queued.extend(bytes.iter().map(key));
        self.is_in_a_line = bytes.last().map_or(self.is_in_a_line, |&it| it != b'\n');
    }

    /// At a terminal input ends with Ctrl-D, and it takes two after an unfinished line.
    pub fn close(&mut self) {
        if self.is_terminal && self.more_to_come {
            let presses = 1 + usize::from(self.is_in_a_line);
            self.queued.extend(std::iter::repeat_n(CTRL_D, presses));
        }
        self.more_to_come = false;
    }

    pub fn is_blocked(&self) -> bool {
        !self.queued.is_empty()
    }

    /// Writes what fits, and says whether the inlet is still of use.
    pub fn feed(&mut self) -> bool {
        while !self.queued.is_empty() {
            match self.file.write(self.queued.as_slices().0) {
                Ok(written) => drop(self.queued.drain(..written)),
                Err(cause) => return cause.kind() == ErrorKind::WouldBlock,
            }
        }
        self.more_to_come
    }
}
