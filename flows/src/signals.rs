//! Putting off Ctrl-C and its like until an operation has been finished or undone.

use std::sync::atomic::{AtomicI32, Ordering};

static RECEIVED: AtomicI32 = AtomicI32::new(0);

/// While it lives, a signal to stop is only noted. The same signal a second time ends belay at once.
pub struct Postponed {
    before: Vec<(libc::c_int, libc::sigaction)>,
}

extern "C" fn remember(signal: libc::c_int) {
    RECEIVED.store(signal, Ordering::Relaxed);
}

impl Postponed {
    pub fn begin() -> Self {
        let replace = |signal| {
            // SAFETY: all zeros is a valid `sigaction`, and the handler only stores to an atomic.
            unsafe {
                let [mut before, mut action]: [libc::sigaction; 2] = std::mem::zeroed();
                libc::sigaction(signal, std::ptr::null(), &mut before);
                action.sa_sigaction = remember as *const () as libc::sighandler_t;
                action.sa_flags = libc::SA_RESTART | libc::SA_RESETHAND;
                if before.sa_sigaction == libc::SIG_DFL {
                    libc::sigaction(signal, &action, std::ptr::null_mut());
                }
                (signal, before)
            }
        };
        let before = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP].map(replace);
        Self {
            before: before.into(),
        }
    }
}

/// Whether a signal is being put off. It may have ended a git that belay was waiting for.
pub fn is_pending() -> bool {
    RECEIVED.load(Ordering::Relaxed) != 0
}

impl Drop for Postponed {
    fn drop(&mut self) {
        for (signal, before) in &self.before {
            // SAFETY: this puts back what `sigaction` gave.
            unsafe { libc::sigaction(*signal, before, std::ptr::null_mut()) };
        }
        let signal = RECEIVED.swap(0, Ordering::Relaxed);
        if signal != 0 {
            let _ = signal_hook::low_level::raise(signal);
        }
    }
}
