//! The seccomp filter: a classic BPF program that says which system calls wait for a listener.
//!
//! It is assembled here because the crates that build filters either lack the notifying action
//! or link libseccomp. Only [`Filters::new`] allocates: the rest runs in a keeper's fork.

use std::ffi::c_char;
use std::io;
use std::mem::offset_of;
use std::os::fd::{FromRawFd, OwnedFd};

use libc::{BPF_ABS, BPF_JEQ, BPF_JGT, BPF_JMP, BPF_JSET, BPF_LD, BPF_RET, BPF_W};
use libc::{seccomp_data, sock_filter, sock_fprog};
use linux_raw_sys::general as sys;

use super::calls::{self, Argument, Call, FileCall, SocketCall};
use super::checked;
use crate::sandbox::observe::{Activities, Activity};

/// `AUDIT_ARCH_X86_64` or `AUDIT_ARCH_AARCH64`. Other conventions number their calls otherwise.
pub const NATIVE: u32 = if cfg!(target_arch = "x86_64") {
    0xc000_003e
} else {
    0xc000_00b7
};

/// In the unused sixth argument of `execve`, it marks docanary's own start of a step's shell.
const UNSEEN: u64 = u64::from_le_bytes(*b"docanary");

const ALLOW: sock_filter = answer(libc::SECCOMP_RET_ALLOW);
const NOTIFY: sock_filter = answer(libc::SECCOMP_RET_USER_NOTIF);
const REFUSE: sock_filter = answer(libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32);

/// A program for each set of activities, made before the fork since a keeper cannot allocate.
pub struct Filters(Vec<Vec<sock_filter>>);

impl Filters {
    pub fn new() -> Self {
        let sets = (0..=Activities::ALL.0).map(Activities);
        Self(sets.map(program).collect())
    }

    /// Puts this process under the filter for good, and gives the descriptor to listen on.
    ///
    /// Until something listens, a call of interest blocks.
    pub fn install(&self, activities: Activities) -> io::Result<OwnedFd> {
        let program = &self.0[usize::from(activities.0)];
        let program = sock_fprog {
            len: program.len() as u16,
            filter: program.as_ptr().cast_mut(),
        };
        let install = |more: libc::c_ulong| {
            let flags =
                libc::SECCOMP_FILTER_FLAG_NEW_LISTENER | libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
            let mode = libc::SECCOMP_SET_MODE_FILTER;
            // SAFETY: the kernel only reads `program`, which outlives the call.
            checked(unsafe { libc::syscall(libc::SYS_seccomp, mode, flags | more, &program) })
        };
        rustix::thread::set_no_new_privs(true)?;
        // The flag, from Linux 5.19, keeps a signal from interrupting a call that is being read.
        let fd = install(libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV).or_else(|_| install(0))?;
        // SAFETY: the kernel has just opened it.
        Ok(unsafe { OwnedFd::from_raw_fd(fd as i32) })
    }
}

/// An `execve` that the filter lets by. It returns only if it failed.
///
/// # Safety
/// As for `execve`.
pub unsafe fn execute_unseen(
    program: *const c_char,
    argv: *const *const c_char,
    envp: *const *const c_char,
) {
    // SAFETY: the caller's promise.
    unsafe { libc::syscall(libc::SYS_execve, program, argv, envp, 0, 0, UNSEEN) };
}

fn program(activities: Activities) -> Vec<sock_filter> {
    let mut program = vec![
        load(offset_of!(seccomp_data, arch)),
        jump(BPF_JEQ, NATIVE, 1, 0),
        NOTIFY,
        load(offset_of!(seccomp_data, nr)),
        // The x32 convention's numbers are all above this too.
        jump(BPF_JGT, calls::NEWEST, 0, 1),
        REFUSE,
    ];
    for number in 0..=calls::NEWEST {
        let verdict = match calls::call(number) {
            Some(call) if call.concerns(activities) => verdict(number, call, activities),
            _ if calls::REFUSED.contains(&number) => vec![REFUSE],
            _ => continue,
        };
        program.push(jump(BPF_JEQ, number, 0, verdict.len() as u8));
        program.extend(verdict);
    }
    program.push(ALLOW);
    program
}

/// Decides on one call, and spares the listener those whose arguments show them to be harmless.
fn verdict(number: u32, call: Call, activities: Activities) -> Vec<sock_filter> {
    match call {
        Call::Network(SocketCall::SendTo) => notify_unless(4, 0),
        Call::Execute(_) if number == sys::__NR_execve => notify_unless(5, UNSEEN),
        Call::File(FileCall::Open(_, flags)) if !activities.has(Activity::Reads) => {
            let writing = libc::O_ACCMODE | libc::O_CREAT | libc::O_TRUNC;
            let test = jump(BPF_JSET, writing as u32, 0, 1);
            vec![load(low_half(flags)), test, NOTIFY, ALLOW]
        }
        Call::File(_) if number == sys::__NR_ioctl => {
            let tests = calls::CHANGING_IOCTLS.map(|it| [jump(BPF_JEQ, it, 0, 1), NOTIFY]);
            [&[load(low_half(1))], tests.as_flattened(), &[ALLOW]].concat()
        }
        _ => vec![NOTIFY],
    }
}

fn notify_unless(argument: Argument, value: u64) -> Vec<sock_filter> {
    vec![
        load(low_half(argument)),
        jump(BPF_JEQ, value as u32, 0, 3),
        load(low_half(argument) + 4),
        jump(BPF_JEQ, (value >> 32) as u32, 0, 1),
        ALLOW,
        NOTIFY,
    ]
}

/// Both supported architectures are little-endian.
const fn low_half(argument: Argument) -> usize {
    offset_of!(seccomp_data, args) + 8 * argument
}

const fn load(offset: usize) -> sock_filter {
    instruction(BPF_LD | BPF_W | BPF_ABS, offset as u32, 0, 0)
}

/// Skips `if_so` instructions if the loaded word passes the test, and `if_not` otherwise.
const fn jump(test: u32, value: u32, if_so: u8, if_not: u8) -> sock_filter {
    instruction(BPF_JMP | test, value, if_so, if_not)
}

const fn answer(action: u32) -> sock_filter {
    instruction(BPF_RET, action, 0, 0)
}

const fn instruction(code: u32, k: u32, jt: u8, jf: u8) -> sock_filter {
    let code = code as u16;
    sock_filter { code, jt, jf, k }
}
