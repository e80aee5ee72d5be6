//! Passing signals on to a child, once each.

use libc::{
    SIGALRM, SIGCHLD, SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGUSR1, SIGUSR2,
    SIGWINCH, siginfo_t,
};
use signal_hook::iterator::SignalsInfo;
use signal_hook::iterator::exfiltrator::WithRawSiginfo;

use crate::error::{Context, Result};

/// The terminal sends these to its whole foreground group, the command included.
const FROM_TERMINAL: [i32; 4] = [SIGINT, SIGQUIT, SIGTSTP, SIGWINCH];
const OTHERS: [i32; 6] = [SIGHUP, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM, SIGCONT];

/// Listens for those and for `SIGCHLD`. What was ignored, as under `nohup`, stays ignored, and the
/// command inherits that.
pub fn listen() -> Result<SignalsInfo<WithRawSiginfo>> {
    let passed = FROM_TERMINAL.into_iter().chain(OTHERS);
    let passed = passed.filter(|signal| !is_ignored(*signal));
    SignalsInfo::new(passed.chain([SIGCHLD])).context("cannot listen for signals")
}

pub fn pass_on(signal: &siginfo_t, child: u32) {
    let has_arrived = FROM_TERMINAL.contains(&signal.si_signo) && is_from_kernel(signal);
    if signal.si_signo != SIGCHLD && !has_arrived {
        send(child, signal.si_signo);
    }
}

pub fn send(process: u32, signal: i32) {
    // To `kill`, 0 and below mean whole groups, and 1 is init.
    if let Ok(process @ 2..) = i32::try_from(process) {
        // SAFETY: `kill` takes no pointer.
        unsafe { libc::kill(process, signal) };
    }
}

fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(target_os = "linux")]
fn is_from_kernel(signal: &siginfo_t) -> bool {
    signal.si_code == libc::SI_KERNEL
}

#[cfg(not(target_os = "linux"))]
fn is_from_kernel(signal: &siginfo_t) -> bool {
    signal.si_pid == 0
}
