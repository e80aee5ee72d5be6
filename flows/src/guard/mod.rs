//! The guards. Each one looks, and either passes or refuses with its reason. None of them writes,
//! though the user's own commands, which `checks` runs, may.

mod checks;
mod content;
mod overwrite;
mod secret;
mod state;

pub use checks::checks;
pub use content::{Content, message, sizes};
pub use overwrite::{overwrites, staged_in_the_way, staged_versions};
pub use state::{not_being_rebased, on_branch, repository, settled, unprotected};

use gix_glob::wildmatch::Mode;

/// Whether a shell pattern, in which `*` matches a slash too, matches all of `text`.
fn matches(pattern: &str, text: &[u8]) -> bool {
    gix_glob::wildmatch(pattern.into(), text.into(), Mode::empty())
}
