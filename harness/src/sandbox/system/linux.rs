//! Landlock, network namespaces and the adoption of orphans.
//!
//! Those that enter a boundary or end processes run in a fork, and so do not allocate.

#[path = "mounts.rs"]
mod mounts;

use std::ffi::CStr;
use std::io::{self, ErrorKind, Write};
use std::mem::{self, MaybeUninit};
use std::ops::Range;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::Path;
use std::{fmt, fs};

use landlock::{ABI, AccessFs, CompatLevel, Compatible, PathBeneath, PathFd, RulesetError, Scope};
use landlock::{Ruleset, RulesetAttr, RulesetCreatedAttr, path_beneath_rules};
use rustix::fs::{Mode, OFlags, RawDir, open, readlinkat_raw};
use rustix::net::{AddressFamily, SocketType};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, getegid, geteuid, getpid};
use rustix::process::{kill_process, set_child_subreaper, waitid};
use rustix::thread::{UnshareFlags, set_no_new_privs, unshare_unsafe};

pub use self::mounts::confine_writes_by_mounts;
use super::Network;

/// Outside the sandbox, and writable all the same: sinks, terminals and shared memory.
const DEVICES: [&str; 7] = [
    "/dev/null",
    "/dev/zero",
    "/dev/full",
    "/dev/tty",
    "/dev/ptmx",
    "/dev/pts",
    "/dev/shm",
];

/// A Landlock ruleset that allows writes only under `root`.
pub fn write_rules(root: &Path) -> io::Result<OwnedFd> {
    let root = PathFd::new(root).map_err(io::Error::other)?;
    let writes = AccessFs::from_write(ABI::V3);
    let build = || -> Result<_, RulesetError> {
        Ruleset::default()
            // The first ABI forbids every move between folders, which honest programs need.
            .set_compatibility(CompatLevel::HardRequirement)
            .handle_access(AccessFs::from_write(ABI::V2))?
            .set_compatibility(CompatLevel::BestEffort)
            .handle_access(writes)?
            // Keeps one canary's `pkill` from another's processes, and from the user's.
            .scope(Scope::Signal)?
            .create()?
            .add_rule(PathBeneath::new(root, writes))?
            .add_rules(path_beneath_rules(DEVICES, writes))
    };
    let rules: Option<OwnedFd> = build().map_err(io::Error::other)?.into();
    rules.ok_or(ErrorKind::Unsupported.into())
}

/// A Landlock ruleset that only keeps signals inside, which does not stand in the way of mounts.
/// `None` before Linux 6.12.
pub fn signal_rules() -> Option<OwnedFd> {
    let rules = Ruleset::default().scope(Scope::Signal).ok()?;
    rules.create().ok()?.into()
}

pub fn enter_landlock(rules: &OwnedFd) -> io::Result<()> {
    set_no_new_privs(true)?;
    // SAFETY: the call takes a descriptor and flags, and touches no memory.
    succeeded(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, rules.as_raw_fd(), 0) })
}

pub fn enter_network(network: Network) -> io::Result<()> {
    match network {
        Network::Inherited => return Ok(()),
        Network::Own => unshare(UnshareFlags::NEWNET)?,
        Network::OwnAsUser => unshare_as_user(UnshareFlags::NEWNET)?,
    }
    raise_loopback()
}

fn unshare(namespaces: UnshareFlags) -> io::Result<()> {
    // SAFETY: only unsharing the table of descriptors is unsafe.
    Ok(unsafe { unshare_unsafe(namespaces) }?)
}

/// Enters new namespaces inside a new user namespace, in which the user keeps their own ids.
fn unshare_as_user(namespaces: UnshareFlags) -> io::Result<()> {
    let (user, group) = (geteuid().as_raw(), getegid().as_raw());
    unshare(namespaces | UnshareFlags::NEWUSER)?;
    write_line(c"/proc/self/setgroups", format_args!("deny"))?;
    write_line(c"/proc/self/uid_map", format_args!("{user} {user} 1"))?;
    write_line(c"/proc/self/gid_map", format_args!("{group} {group} 1"))
}

/// In one write, as the files under /proc require.
fn write_line(path: &CStr, text: fmt::Arguments) -> io::Result<()> {
    let mut line = io::Cursor::new([0; 32]);
    line.write_fmt(text)?;
    let file = open(path, OFlags::WRONLY | OFlags::CLOEXEC, Mode::empty())?;
    rustix::io::write(file, &line.get_ref()[..line.position() as usize])?;
    Ok(())
}

fn raise_loopback() -> io::Result<()> {
    let socket = rustix::net::socket(AddressFamily::INET, SocketType::DGRAM, None)?;
    // SAFETY: zeroes are a valid `ifreq`, and it outlives the call that reads it.
    let status = unsafe {
        let mut request: libc::ifreq = mem::zeroed();
        request.ifr_name[..2].copy_from_slice(&b"lo".map(|byte| byte as libc::c_char));
        request.ifr_ifru.ifru_flags = libc::IFF_UP as libc::c_short;
        libc::ioctl(socket.as_raw_fd(), libc::SIOCSIFFLAGS as _, &request)
    };
    succeeded(status.into())
}

/// Whether this process is in a network that has no route off the machine.
pub fn has_only_loopback() -> bool {
    let only_loopback = |table: &str, headers| {
        let routes = fs::read_to_string(table).ok()?;
        let on_loopback = |route: &str| route.split_whitespace().any(|word| word == "lo");
        Some(routes.lines().skip(headers).all(on_loopback))
    };
    only_loopback("/proc/self/net/route", 1) == Some(true)
        && only_loopback("/proc/self/net/ipv6_route", 0) != Some(false)
}

/// Makes every orphan among this process's descendants its child.
pub fn adopt_orphans() -> io::Result<()> {
    // They are found through /proc, which must therefore number processes as this one does.
    let mut name = [0; 16];
    let length = readlinkat_raw(rustix::fs::CWD, c"/proc/self", &mut name[..])?;
    if pid_named(&name[..length]) != Some(getpid()) {
        return Err(ErrorKind::Unsupported.into());
    }
    Ok(set_child_subreaper(Some(getpid()))?)
}

/// Kills this process's children, and says whether there were any.
pub fn kill_children() -> bool {
    let Ok(proc) = open(c"/proc", OFlags::DIRECTORY | OFlags::CLOEXEC, Mode::empty()) else {
        return false;
    };
    let mut buffer = [MaybeUninit::uninit(); 8192];
    let mut entries = RawDir::new(proc, &mut buffer);
    let mut any = false;
    let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    while let Some(Ok(entry)) = entries.next() {
        // Only a child can be waited for, and its pid is not reused until it has been.
        if let Some(pid) = pid_named(entry.file_name().to_bytes())
            && waitid(WaitId::Pid(pid), peek).is_ok()
        {
            any |= kill_process(pid, Signal::KILL).is_ok();
        }
    }
    any
}

fn pid_named(name: &[u8]) -> Option<Pid> {
    Pid::from_raw(str::from_utf8(name).ok()?.parse().ok()?)
}

/// Runs `life` in a new process, and gives its pid once that has executed a program or ended.
/// If `life` returns, the process exits 127.
///
/// Until then the two share memory and descriptors, so what `life` stores or opens is the
/// caller's too. `posix_spawn` does the same, but cannot install a filter.
///
/// # Safety
/// `life` may only make system calls, and must fit in `stack`.
pub unsafe fn vfork(stack: &mut [u8], mut life: &mut dyn FnMut()) -> io::Result<i32> {
    extern "C" fn start(life: *mut libc::c_void) -> libc::c_int {
        // SAFETY: it points at the argument above, and the caller stands still meanwhile.
        unsafe { (*life.cast::<&mut dyn FnMut()>())() };
        127
    }
    let top = stack.as_mut_ptr_range().end.map_addr(|end| end & !15);
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::CLONE_FILES | libc::SIGCHLD;
    // SAFETY: the caller's promise.
    match unsafe { libc::clone(start, top.cast(), flags, (&raw mut life).cast()) } {
        -1 => Err(io::Error::last_os_error()),
        pid => Ok(pid),
    }
}

/// Closes these descriptors in one call, and says whether the kernel could.
///
/// # Safety
/// Nothing may use them afterwards.
pub unsafe fn close_range(range: &Range<i32>) -> bool {
    // SAFETY: the caller's promise.
    unsafe { libc::syscall(libc::SYS_close_range, range.start, range.end - 1, 0) == 0 }
}

fn succeeded(status: libc::c_long) -> io::Result<()> {
    match status {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}
