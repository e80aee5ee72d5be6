//! Reads the names that a process looks up.
//!
//! A resolver connects a UDP socket to its name server and then writes the query. In a sandbox
//! the connection fails, so the name would never show. The socket is therefore connected to a
//! stand-in on loopback, which reads the query and answers that it has failed.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::{fs, io};

use rustix::net::{SocketType, sockopt};

use super::checked;
use super::thread::Thread;
use crate::sandbox::observe::Access;

pub const DNS_PORT: u16 = 53;
pub const LONGEST_QUERY: usize = 512;

/// The length of a DNS message's header (RFC 1035, section 4.1.1).
const HEADER: usize = 12;
/// A reply's flags: it is a response, recursion was desired and is available, and SERVFAIL.
const SERVER_FAILURE: [u8; 2] = [0x81, 0x82];

pub struct LookUps {
    stand_in: Option<UdpSocket>,
    /// The sockets that were connected to the stand-in, by their own port.
    diverted: HashMap<u16, Diverted>,
    /// Those that gave their port to a later one before they had sent a query.
    displaced: Vec<Diverted>,
    /// From `/etc/resolv.conf`.
    servers: Vec<IpAddr>,
    search_domains: Vec<String>,
}

struct Diverted {
    server: SocketAddr,
    program: String,
    has_asked: bool,
}

impl LookUps {
    pub fn new(stand_in: Option<UdpSocket>) -> io::Result<Self> {
        if let Some(socket) = &stand_in {
            socket.set_nonblocking(true)?;
        }
        let settings = fs::read_to_string("/etc/resolv.conf").unwrap_or_default();
        let values = |key| {
            let lines = settings.lines().map(str::split_whitespace);
            lines.filter_map(move |mut words| (words.next() == Some(key)).then_some(words))
        };
        let servers = values("nameserver").flatten().flat_map(str::parse);
        let domains = values("search").chain(values("domain")).flatten();
        let domains = domains.map(|it| format!(".{}", it.trim_matches('.').to_lowercase()));
        Ok(Self {
            stand_in,
            diverted: HashMap::new(),
            displaced: Vec::new(),
            servers: servers.collect(),
            search_domains: domains.collect(),
        })
    }

    /// Readable when [`LookUps::answer`] has work.
    pub fn bell(&self) -> Option<BorrowedFd<'_>> {
        self.stand_in.as_ref().map(UdpSocket::as_fd)
    }

    /// Connects the thread's socket to the stand-in in place of `server`, and says if it did.
    pub fn divert(&mut self, thread: &Thread, fd: i32, server: SocketAddr) -> bool {
        // Any other address on loopback may be a server that the canary has started.
        if server.ip().is_loopback() && !self.servers.contains(&server.ip()) {
            return false;
        }
        let Some(port) = self.connect(thread, fd) else {
            return false;
        };
        let diverted = Diverted {
            server,
            program: thread.program(),
            has_asked: false,
        };
        let earlier = self.diverted.insert(port, diverted);
        self.displaced.extend(earlier.filter(|it| !it.has_asked));
        true
    }

    /// Gives the socket's own port.
    fn connect(&self, thread: &Thread, fd: i32) -> Option<u16> {
        let port = self.stand_in.as_ref()?.local_addr().ok()?.port();
        let socket = UdpSocket::from(thread.duplicate(fd).ok()?);
        if sockopt::socket_type(&socket).ok()? != SocketType::DGRAM {
            return None;
        }
        let loopback = match socket.local_addr().ok()? {
            SocketAddr::V4(_) => IpAddr::V4(Ipv4Addr::LOCALHOST),
            SocketAddr::V6(_) => IpAddr::V6(Ipv4Addr::LOCALHOST.to_ipv6_mapped()),
        };
        socket.connect((loopback, port)).ok()?;
        Some(socket.local_addr().ok()?.port())
    }

    /// Reports and answers the queries that have arrived. `report` also gets the program's name.
    pub fn answer(&mut self, report: &dyn Fn(Access, &str)) {
        self.displaced.drain(..).for_each(|it| it.unread(report));
        let Some(stand_in) = &self.stand_in else {
            return;
        };
        let mut buffer = [0; LONGEST_QUERY];
        while let Ok((length, sender)) = stand_in.recv_from(&mut buffer) {
            let message = &mut buffer[..length];
            if let Some(diverted) = self.diverted.get(&sender.port()) {
                report(self.access(diverted.server, message), &diverted.program);
            }
            let known = self.diverted.entry(sender.port());
            known.and_modify(|it| it.has_asked = true);
            if let Some(flags) = message.get_mut(2..4) {
                flags.copy_from_slice(&SERVER_FAILURE);
                let _ = stand_in.send_to(message, sender);
            }
        }
    }

    /// Reports the sockets that never sent a query, and fails if a query was lost.
    pub fn finish(mut self, report: &dyn Fn(Access, &str)) -> io::Result<()> {
        self.answer(report);
        let silent = self.diverted.into_values().filter(|it| !it.has_asked);
        silent.for_each(|it| it.unread(report));
        match self.stand_in.as_ref().map(dropped).transpose()? {
            None | Some(0) => Ok(()),
            Some(_) => Err(io::Error::other("look-ups came faster than they were read")),
        }
    }

    /// What sending `query` to `server` amounts to.
    pub fn access(&self, server: SocketAddr, query: &[u8]) -> Access {
        let mut names = Vec::from_iter(name_in(query));
        let mut domains = self.search_domains.iter();
        let bare = domains.find_map(|domain| names.first()?.strip_suffix(domain));
        names.extend(bare.map(str::to_owned));
        Access::LookUp { server, names }
    }
}

impl Diverted {
    fn unread(self, report: &dyn Fn(Access, &str)) {
        let (server, names) = (self.server, Vec::new());
        report(Access::LookUp { server, names }, &self.program);
    }
}

/// The name in a query that has one question, in lower case.
fn name_in(query: &[u8]) -> Option<String> {
    let (header, mut rest) = query.split_at_checked(HEADER)?;
    if header[2] & 0x80 != 0 || header[4..6] != [0, 1] {
        return None;
    }
    let mut labels = Vec::new();
    loop {
        let (&length, after) = rest.split_first().filter(|(length, _)| **length < 64)?;
        if length == 0 {
            return Some(labels.join(".").to_lowercase());
        }
        let (label, after) = after.split_at_checked(length.into())?;
        labels.push(label.escape_ascii().to_string());
        rest = after;
    }
}

/// How many datagrams the socket has had no room for.
fn dropped(socket: &UdpSocket) -> io::Result<u32> {
    let mut counts = [0_u32; libc::SK_MEMINFO_DROPS as usize + 1];
    let mut size = size_of_val(&counts) as libc::socklen_t;
    let (fd, into) = (socket.as_raw_fd(), counts.as_mut_ptr().cast());
    // SAFETY: it writes at most `size` bytes, to `counts`.
    let status =
        unsafe { libc::getsockopt(fd, libc::SOL_SOCKET, libc::SO_MEMINFO, into, &mut size) };
    checked(status.into()).map(|_| counts[libc::SK_MEMINFO_DROPS as usize])
}
