//! Every system call that can connect, send, execute, write or read, and where its arguments are.
//!
//! Calls on a descriptor that is open for reading or writing, such as `write`, `ftruncate` and
//! `mmap`, are absent: opening it was the attempt. So are `send` and `write` on a connected
//! socket. The list was drawn from the kernel's `syscall_64.tbl` up to [`NEWEST`].

use linux_raw_sys::general as sys;

use crate::sandbox::observe::{Activities, Activity};

/// The newest call that was considered. The filter refuses later ones as an older kernel would.
pub const NEWEST: u32 = sys::__NR_file_setattr;

/// io_uring does the work of all the calls below without making them, and the other two give a
/// descriptor for a file that the caller never opened. The filter refuses them as a kernel
/// without them would, and programs then fall back on the calls below.
pub const REFUSED: [u32; 5] = [
    sys::__NR_io_uring_setup,
    sys::__NR_io_uring_enter,
    sys::__NR_io_uring_register,
    sys::__NR_fanotify_init,
    sys::__NR_pidfd_getfd,
];

/// The requests with which `chattr` and its like change a file through a read-only descriptor:
/// `FS_IOC_SETFLAGS`, `FS_IOC_SETVERSION`, `FS_IOC_FSSETXATTR` and `FS_IOC_ENABLE_VERITY`.
pub const CHANGING_IOCTLS: [u32; 4] = [0x4008_6602, 0x4008_7602, 0x401c_5820, 0x4080_6685];

/// The position of one of a call's six arguments.
pub type Argument = usize;

/// Where a call names a file.
#[derive(Clone, Copy, Debug)]
pub struct Name {
    /// The descriptor at which a relative path starts. Default: the working folder.
    pub folder: Option<Argument>,
    /// Without one, the descriptor is the file.
    pub path: Option<Argument>,
    /// `AT_SYMLINK_NOFOLLOW` and its like.
    pub flags: Option<Argument>,
    /// Whether a link at the end of the path is followed when no flag says otherwise.
    pub follows: bool,
}

impl Name {
    const fn flags(mut self, flags: Argument) -> Self {
        self.flags = Some(flags);
        self
    }

    const fn itself(mut self) -> Self {
        self.follows = false;
        self
    }
}

const fn name(folder: Option<Argument>, path: Option<Argument>) -> Name {
    Name {
        folder,
        path,
        flags: None,
        follows: true,
    }
}

const fn path(path: Argument) -> Name {
    name(None, Some(path))
}

/// A descriptor, and the path in the argument after it.
const fn at(folder: Argument) -> Name {
    name(Some(folder), Some(folder + 1))
}

const DESCRIPTOR: Name = name(Some(0), None);

#[derive(Clone, Copy, Debug)]
pub enum Call {
    Network(SocketCall),
    Execute(Name),
    File(FileCall),
}

#[derive(Clone, Copy, Debug)]
pub enum SocketCall {
    Socket,
    Connect,
    SendTo,
    SendMessage,
    SendMessages,
}

#[derive(Clone, Copy, Debug)]
pub enum FileCall {
    /// With its flags in this argument.
    Open(Name, Argument),
    /// `openat2`, whose flags are in a structure.
    OpenHow(Name),
    /// `open_by_handle_at`, which names no path.
    OpenHandle,
    /// Changes the contents, mode, owner, times or attributes.
    Change(Name),
    /// Creates or removes an entry in a folder.
    Entry(Name),
    MakeFolder(Name),
    Rename(Name, Name),
    HardLink(Name, Name),
    /// Creates a file if the socket is a Unix one.
    Bind,
}

impl Call {
    pub fn concerns(self, activities: Activities) -> bool {
        match self {
            Self::Network(_) => activities.has(Activity::Network),
            Self::Execute(_) => activities.has(Activity::Programs),
            // A hard link gives a second name under which a file can be read.
            Self::File(Open(..) | OpenHow(_) | OpenHandle | HardLink(..)) => {
                activities.has(Activity::Writes) || activities.has(Activity::Reads)
            }
            Self::File(_) => activities.has(Activity::Writes),
        }
    }
}

use FileCall::{Bind, Change, Entry, HardLink, MakeFolder, Open, OpenHandle, OpenHow, Rename};

/// What the call with this number does, if it is of interest.
pub fn call(number: u32) -> Option<Call> {
    Some(match number {
        sys::__NR_socket => Call::Network(SocketCall::Socket),
        sys::__NR_connect => Call::Network(SocketCall::Connect),
        sys::__NR_sendto => Call::Network(SocketCall::SendTo),
        sys::__NR_sendmsg => Call::Network(SocketCall::SendMessage),
        sys::__NR_sendmmsg => Call::Network(SocketCall::SendMessages),
        sys::__NR_execve => Call::Execute(path(0)),
        sys::__NR_execveat => Call::Execute(at(0).flags(4)),
        _ => Call::File(file_call(number).or_else(|| older_file_call(number))?),
    })
}

fn file_call(number: u32) -> Option<FileCall> {
    Some(match number {
        sys::__NR_openat => Open(at(0), 2),
        sys::__NR_openat2 => OpenHow(at(0)),
        sys::__NR_open_by_handle_at => OpenHandle,
        sys::__NR_truncate | sys::__NR_acct | sys::__NR_swapon => Change(path(0)),
        sys::__NR_setxattr | sys::__NR_removexattr => Change(path(0)),
        sys::__NR_lsetxattr | sys::__NR_lremovexattr => Change(path(0).itself()),
        sys::__NR_fsetxattr | sys::__NR_fremovexattr => Change(DESCRIPTOR),
        sys::__NR_setxattrat | sys::__NR_removexattrat => Change(at(0).flags(2)),
        sys::__NR_fchmod | sys::__NR_fchown | sys::__NR_ioctl => Change(DESCRIPTOR),
        sys::__NR_fchmodat => Change(at(0)),
        sys::__NR_fchmodat2 | sys::__NR_utimensat => Change(at(0).flags(3)),
        sys::__NR_fchownat | sys::__NR_file_setattr => Change(at(0).flags(4)),
        sys::__NR_unlinkat | sys::__NR_mknodat => Entry(at(0).itself()),
        sys::__NR_symlinkat => Entry(at(1).itself()),
        sys::__NR_mkdirat => MakeFolder(at(0).itself()),
        sys::__NR_renameat | sys::__NR_renameat2 => Rename(at(0).itself(), at(2).itself()),
        sys::__NR_linkat => HardLink(at(0).itself().flags(4), at(2).itself()),
        sys::__NR_bind => Bind,
        _ => return None,
    })
}

/// The calls that newer architectures have only in their `at` form.
#[cfg(target_arch = "x86_64")]
fn older_file_call(number: u32) -> Option<FileCall> {
    Some(match number {
        sys::__NR_open => Open(path(0), 1),
        sys::__NR_creat | sys::__NR_chmod | sys::__NR_chown => Change(path(0)),
        sys::__NR_utime | sys::__NR_utimes => Change(path(0)),
        sys::__NR_futimesat => Change(at(0)),
        sys::__NR_lchown => Change(path(0).itself()),
        sys::__NR_unlink | sys::__NR_rmdir | sys::__NR_mknod => Entry(path(0).itself()),
        sys::__NR_symlink => Entry(path(1).itself()),
        sys::__NR_mkdir => MakeFolder(path(0).itself()),
        sys::__NR_rename => Rename(path(0).itself(), path(1).itself()),
        sys::__NR_link => HardLink(path(0).itself(), path(1).itself()),
        _ => return None,
    })
}

#[cfg(not(target_arch = "x86_64"))]
fn older_file_call(_number: u32) -> Option<FileCall> {
    None
}
