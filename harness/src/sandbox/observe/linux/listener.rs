//! The thread that answers one filter: it reads each paused call, reports it and lets it go on.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::{mem, ptr};

use libc::{seccomp_notif, seccomp_notif_resp};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;

use super::calls::{self, Call};
use super::files::Files;
use super::hard_links::HardLinks;
use super::look_ups::LookUps;
use super::network::Network;
use super::thread::Thread;
use super::{checked, filter, programs};
use crate::sandbox::OWN_FOLDER;
use crate::sandbox::observe::{Access, Assignment, Observer};

/// `SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP`, from Linux 6.6: the process and the listener take turns
/// on one processor, which makes a pause several times shorter.
const TAKE_TURNS: usize = 1;

/// What becomes of a paused call.
pub enum Reply {
    Proceed,
    /// It returns 0, since the listener has done its work.
    Succeed,
    Fail(i32),
}

/// Once it is dropped its observers have been told of everything, and any process that is still
/// under the filter gets `ENOSYS` from the calls of interest.
pub struct Listener {
    filter: Arc<OwnedFd>,
    /// The thread ends when the pipe is closed.
    running: Option<(PipeWriter, JoinHandle<()>)>,
}

impl Listener {
    pub fn start(filter: OwnedFd, assignment: Assignment) -> io::Result<Self> {
        let filter = Arc::new(filter);
        let request = libc::SECCOMP_IOCTL_NOTIF_SET_FLAGS;
        // SAFETY: this request takes a number and touches no memory.
        unsafe { libc::ioctl(filter.as_raw_fd(), request, TAKE_TURNS) };
        let (stopped, stop) = io::pipe()?;
        let observers = Observers {
            all: assignment.observers,
            own_folder: assignment.root.join(OWN_FOLDER),
        };
        let session = Session {
            filter: filter.clone(),
            look_ups: LookUps::new(assignment.name_server)?,
            hard_links: HardLinks::new(assignment.root.clone()),
            root: assignment.root,
        };
        let listen = move || {
            let served = AssertUnwindSafe(|| session.serve(&stopped, &observers));
            match panic::catch_unwind(served) {
                Ok(Ok(())) => {}
                Ok(Err(cause)) => observers.missed(&cause.to_string()),
                Err(_) => observers.missed("the listener panicked"),
            }
        };
        let thread = thread::Builder::new().name("listener".into());
        let running = Some((stop, thread.spawn(listen)?));
        Ok(Self { filter, running })
    }

    /// Whether any process is still under the filter.
    pub fn has_processes(&self) -> bool {
        !self.readiness().contains(PollFlags::HUP)
    }

    /// Whether a call waits to be read, or to be answered.
    pub fn has_paused_calls(&self) -> bool {
        self.readiness().intersects(PollFlags::IN | PollFlags::OUT)
    }

    fn readiness(&self) -> PollFlags {
        let mut fds = [PollFd::new(&self.filter, PollFlags::IN | PollFlags::OUT)];
        let _ = poll(&mut fds, Some(&Timespec::default()));
        fds[0].revents()
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

struct Observers {
    all: Vec<Arc<dyn Observer>>,
    /// Where docanary keeps its stand-ins and their notes, which are not the subject's doing.
    own_folder: PathBuf,
}

impl Observers {
    fn saw(&self, access: &Access, program: &dyn Fn() -> String) {
        if let Access::Write(target) | Access::Read(target) = access
            && target.path.starts_with(&self.own_folder)
        {
            return;
        }
        if matches!(access, Access::Read(target) if programs::is_launcher(&target.path)) {
            return;
        }
        self.all.iter().for_each(|it| it.saw(access, program));
    }

    fn missed(&self, why: &str) {
        self.all.iter().for_each(|it| it.missed(why));
    }
}

struct Session {
    filter: Arc<OwnedFd>,
    root: PathBuf,
    look_ups: LookUps,
    hard_links: HardLinks,
}

impl Session {
    fn serve(mut self, stopped: &PipeReader, observers: &Observers) -> io::Result<()> {
        let report = |access, program: &str| observers.saw(&access, &|| program.to_owned());
        loop {
            let bell = self.look_ups.bell().unwrap_or(stopped.as_fd());
            let sources = [self.filter.as_fd(), stopped.as_fd(), bell];
            let mut fds = sources.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN));
            retry_on_intr(|| poll(&mut fds, None))?;
            let [calls, stop, queries] = fds.map(|fd| fd.revents());
            if !queries.is_empty() {
                self.look_ups.answer(&report);
            }
            if calls.contains(PollFlags::IN) {
                self.take_call(observers)?;
            }
            if calls.contains(PollFlags::HUP) || !stop.is_empty() {
                return self.look_ups.finish(&report);
            }
        }
    }

    fn take_call(&mut self, observers: &Observers) -> io::Result<()> {
        // SAFETY: it holds only numbers, and the kernel wants them to be zero.
        let mut call: seccomp_notif = unsafe { mem::zeroed() };
        if !self.request(libc::SECCOMP_IOCTL_NOTIF_RECV, &mut call)? {
            return Ok(());
        }
        let thread = Thread {
            id: call.pid,
            args: call.data.args,
        };
        let reply = match self.decode(&call, &thread, observers) {
            Ok(reply) => reply,
            Err(cause) => {
                // A thread that was killed meanwhile never makes its call.
                if self.request(libc::SECCOMP_IOCTL_NOTIF_ID_VALID, &mut call.id)? {
                    observers.missed(&format!("{}: {cause}", thread.program()));
                }
                Reply::Proceed
            }
        };
        let (error, flags) = match reply {
            Reply::Proceed => (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
            Reply::Succeed => (0, 0),
            Reply::Fail(errno) => (-errno, 0),
        };
        let mut response = seccomp_notif_resp {
            id: call.id,
            val: 0,
            error,
            flags,
        };
        self.request(libc::SECCOMP_IOCTL_NOTIF_SEND, &mut response)
            .map(drop)
    }

    fn decode(
        &mut self,
        call: &seccomp_notif,
        thread: &Thread,
        observers: &Observers,
    ) -> io::Result<Reply> {
        let known = calls::call(call.data.nr as u32).filter(|_| call.data.arch == filter::NATIVE);
        let report = &|access| observers.saw(&access, &|| thread.program());
        match known.ok_or_else(|| io::Error::other("it made a 32-bit system call"))? {
            Call::Network(call) => {
                let look_ups = &mut self.look_ups;
                let mut network = Network {
                    thread,
                    look_ups,
                    report,
                };
                return network.decode(call);
            }
            Call::Execute(name) => {
                let started = programs::decode(thread, name, &self.root)?;
                started.into_iter().for_each(report);
            }
            Call::File(call) => {
                let hard_links = &mut self.hard_links;
                let mut files = Files {
                    thread,
                    hard_links,
                    report,
                };
                files.decode(call)?;
            }
        }
        Ok(Reply::Proceed)
    }

    /// Makes one of the filter's requests, and says whether the call was still waiting.
    fn request<T>(&self, request: libc::Ioctl, data: &mut T) -> io::Result<bool> {
        loop {
            // SAFETY: each caller passes the structure that its request reads or fills.
            let status =
                unsafe { libc::ioctl(self.filter.as_raw_fd(), request, ptr::from_mut(data)) };
            match checked(status.into()) {
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                Err(cause) if cause.raw_os_error() == Some(libc::ENOENT) => return Ok(false),
                done => return done.map(|_| true),
            }
        }
    }
}
