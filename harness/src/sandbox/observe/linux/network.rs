//! Turns a call on a socket into the connections, datagrams and look-ups that it attempts.

use std::ffi::OsStr;
use std::io;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use libc::{AF_INET, AF_INET6, AF_UNIX, AF_UNSPEC};

use super::calls::SocketCall;
use super::listener::Reply;
use super::look_ups::{DNS_PORT, LONGEST_QUERY, LookUps};
use super::thread::Thread;
use crate::sandbox::observe::Access;

/// Daemons outside the sandbox to which the C library hands a look-up: nscd, systemd-resolved
/// and Avahi. Told that they are not there, it asks a name server itself, which is seen.
const RESOLVERS: [&str; 3] = [
    "run/nscd/socket",
    "run/systemd/resolve/io.systemd.Resolve",
    "run/avahi-daemon/socket",
];

/// Families whose traffic is either decoded here or never leaves the machine.
const UNDERSTOOD: [i32; 5] = [AF_UNIX, AF_INET, AF_INET6, libc::AF_NETLINK, libc::AF_ALG];

/// `SOCK_PACKET`, the old way to a packet socket.
const PACKET_TYPE: i32 = 10;

/// The most messages that one `sendmmsg` sends, and the most parts that one has.
const MOST_IN_A_CALL: u64 = 1024;

pub enum Address {
    Ip(SocketAddr),
    /// A Unix socket with a file.
    Path(PathBuf),
    /// `AF_UNSPEC`, which disconnects, and which a UDP send takes for IPv4.
    Unspecified(SocketAddr),
    Other,
}

impl Address {
    /// Reads a `sockaddr`.
    pub fn read(thread: &Thread, pointer: u64, length: u64) -> io::Result<Self> {
        let length = (length as u32 as usize).min(size_of::<libc::sockaddr_storage>());
        if pointer == 0 || length < 2 {
            return Ok(Self::Other);
        }
        let mut bytes = thread.bytes(pointer, length)?;
        bytes.resize(size_of::<libc::sockaddr_storage>(), 0);
        let port = u16::from_be_bytes([bytes[2], bytes[3]]);
        let v4 = SocketAddr::from(([bytes[4], bytes[5], bytes[6], bytes[7]], port));
        Ok(match u16::from_ne_bytes([bytes[0], bytes[1]]).into() {
            AF_INET => Self::Ip(v4),
            AF_INET6 => {
                let ip = Ipv6Addr::from(std::array::from_fn::<u8, 16, _>(|at| bytes[8 + at]));
                Self::Ip(SocketAddr::new(IpAddr::V6(ip).to_canonical(), port))
            }
            AF_UNIX if bytes[2] != 0 => {
                let path = bytes[2..].split(|&byte| byte == 0).next();
                Self::Path(OsStr::from_bytes(path.unwrap_or_default()).into())
            }
            AF_UNSPEC if length >= size_of::<libc::sockaddr_in>() => Self::Unspecified(v4),
            _ => Self::Other,
        })
    }
}

pub struct Network<'a> {
    pub thread: &'a Thread,
    pub look_ups: &'a mut LookUps,
    pub report: &'a dyn Fn(Access),
}

impl Network<'_> {
    pub fn decode(&mut self, call: SocketCall) -> io::Result<Reply> {
        let args = self.thread.args;
        match call {
            SocketCall::Socket => return socket(args[0] as i32, args[1] as i32, args[2] as i32),
            SocketCall::Connect => return self.connect(args[0] as i32, args[1], args[2]),
            SocketCall::SendTo => self.send(args[4], args[5], || Ok(vec![[args[1], args[2]]]))?,
            SocketCall::SendMessage => self.send_message(args[1])?,
            SocketCall::SendMessages => {
                let size = size_of::<libc::mmsghdr>() as u64;
                for index in 0..u64::from(args[2] as u32).min(MOST_IN_A_CALL) {
                    self.send_message(args[1].wrapping_add(index * size))?;
                }
            }
        }
        Ok(Reply::Proceed)
    }

    fn connect(&mut self, fd: i32, address: u64, length: u64) -> io::Result<Reply> {
        match Address::read(self.thread, address, length)? {
            Address::Ip(server) if server.port() == DNS_PORT => {
                if self.look_ups.divert(self.thread, fd, server) {
                    return Ok(Reply::Succeed);
                }
                let names = Vec::new();
                (self.report)(Access::LookUp { server, names });
            }
            Address::Ip(peer) => (self.report)(Access::Connection(peer)),
            Address::Path(path) if is_resolver(&path) => return Ok(Reply::Fail(libc::ENOENT)),
            Address::Path(_) | Address::Unspecified(_) | Address::Other => {}
        }
        Ok(Reply::Proceed)
    }

    /// Reads a `msghdr`.
    fn send_message(&self, header: u64) -> io::Result<()> {
        if header == 0 {
            return Ok(());
        }
        let [address, length, parts, count] = self.thread.words(header)?;
        self.send(address, length, || {
            let each = (0..count.min(MOST_IN_A_CALL)).map(|at| parts.wrapping_add(16 * at));
            each.map(|part| self.thread.words(part)).collect()
        })
    }

    /// `parts` gives the address and length of each part of the data.
    fn send(
        &self,
        address: u64,
        length: u64,
        parts: impl FnOnce() -> io::Result<Vec<[u64; 2]>>,
    ) -> io::Result<()> {
        let (Address::Ip(peer) | Address::Unspecified(peer)) =
            Address::read(self.thread, address, length)?
        else {
            return Ok(());
        };
        if peer.port() != DNS_PORT {
            (self.report)(Access::Connection(peer));
            return Ok(());
        }
        let mut query = Vec::new();
        for [start, length] in parts()? {
            let length = (length as usize).min(LONGEST_QUERY - query.len());
            query.extend(self.thread.bytes(start, length)?);
        }
        (self.report)(self.look_ups.access(peer, &query));
        Ok(())
    }
}

/// Gives an error for a socket that can reach a network with none of the calls above: SCTP
/// connects through `setsockopt`, and a packet socket sends through `write`.
fn socket(family: i32, kind: i32, protocol: i32) -> io::Result<Reply> {
    let is_ip = family == AF_INET || family == AF_INET6;
    let is_hidden = is_ip && (protocol == libc::IPPROTO_SCTP || kind & 0xf == PACKET_TYPE);
    if is_hidden || !UNDERSTOOD.contains(&family) {
        let what = format!("family {family}, protocol {protocol}");
        return Err(io::Error::other(format!(
            "it asked for a socket whose traffic cannot be followed ({what})"
        )));
    }
    Ok(Reply::Proceed)
}

fn is_resolver(socket: &Path) -> bool {
    let below = socket.strip_prefix("/var").or(socket.strip_prefix("/"));
    below.is_ok_and(|below| RESOLVERS.iter().any(|known| below == Path::new(known)))
}
