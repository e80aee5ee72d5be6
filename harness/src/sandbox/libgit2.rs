//! Keeps the caller's git settings from libgit2, which builds fixtures and reads git facts.

use std::fs;
use std::path::PathBuf;
use std::sync::OnceLock;

use git2::{Config, ConfigLevel, opts};

/// Makes libgit2 forget the system's and the caller's config, ignore and attribute files.
///
/// Otherwise a global ignore rule would make a sandbox look clean, and a `~/.gitconfig` that is
/// broken or unreadable would keep any repository from opening. libgit2 offers this only for
/// the whole process. The result is the caller's global ignore rules, for their own repository.
pub fn forget_callers_git_settings() -> &'static str {
    static IGNORE_RULES: OnceLock<String> = OnceLock::new();
    IGNORE_RULES.get_or_init(|| {
        let rules = callers_ignore_file().and_then(|file| fs::read_to_string(file).ok());
        // SAFETY: these only clear strings and a flag in place, and happen once.
        unsafe {
            for level in [ConfigLevel::System, ConfigLevel::XDG, ConfigLevel::Global] {
                let _ = opts::set_search_path(level, "");
            }
            // `safe.directory` goes with the rest. It guards against a stranger's hooks and
            // filters, and libgit2 runs none.
            let _ = opts::set_verify_owner_validation(false);
        }
        rules.unwrap_or_default()
    })
}

fn callers_ignore_file() -> Option<PathBuf> {
    let configured = Config::open_default().and_then(|it| it.get_path("core.excludesFile"));
    configured.ok().or_else(|| {
        let xdg = std::env::var_os("XDG_CONFIG_HOME").map(PathBuf::from);
        let folder = xdg.or_else(|| Some(std::env::home_dir()?.join(".config")))?;
        Some(folder.join("git/ignore"))
    })
}
