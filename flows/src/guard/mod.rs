//! The guards. Each one looks, and either passes or refuses with its reason; none changes anything.

mod checks;
mod content;
mod overwrite;
mod secret;
mod state;

pub use checks::{checks, commit};
pub use content::{Content, message, sizes};
pub use overwrite::overwrites;
pub use state::{not_being_rebased, on_branch, repository, settled, unprotected};

use std::ffi::CString;

/// Whether a shell pattern, in which `*` matches a slash too, matches all of `text`.
fn matches(pattern: &str, text: &[u8]) -> bool {
    let (Ok(pattern), Ok(text)) = (CString::new(pattern), CString::new(text)) else {
        return false;
    };
    // SAFETY: both are NUL-terminated strings that outlive the call.
    unsafe { libc::fnmatch(pattern.as_ptr(), text.as_ptr(), 0) == 0 }
}
