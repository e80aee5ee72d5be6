//! Runs git and docanary for `bisect`: unconfined, since both have to reach the clone.

use std::ffi::OsStr;
use std::path::Path;
use std::process::ExitStatus;

use crate::error::{Problem, Result};
use crate::run::REDIRECTING_VARIABLES;
use crate::sandbox::{Cancel, Ending, Folder, Host, Spawn, Stream};

/// By these variables cargo would write into the caller's checkout.
const CARGO_VARIABLES: &str = "CARGO_TARGET_DIR CARGO_BUILD_TARGET_DIR";
const GIT: [&str; 5] = [
    "git",
    "-c",
    "core.hooksPath=/dev/null",
    "-c",
    "log.showSignature=false",
];

pub struct Programs {
    /// Their `TMPDIR`, so that one that is interrupted leaves nothing. It goes before the host.
    temporary: Folder,
    host: Host,
}

pub struct Done {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

impl Programs {
    pub fn new() -> Result<Self> {
        let host = Host::new(Cancel::on_signals()?)?;
        let temporary = host.folder()?;
        Ok(Self { temporary, host })
    }

    /// Only an interruption or a failure to start is an error.
    pub fn run(&self, dir: &Path, words: &[impl AsRef<OsStr>]) -> Result<Done> {
        let of_git = REDIRECTING_VARIABLES.join(" ");
        let unredirected = format!(r#"unset {of_git} {CARGO_VARIABLES}; exec "$@""#);
        let spawn = Spawn::script(unredirected).args(words).dir(dir);
        let spawn = spawn.env("TMPDIR", &self.temporary.path);
        let mut streams = [Vec::new(), Vec::new()];
        let keep = |stream, bytes: &[u8]| {
            streams[usize::from(matches!(stream, Stream::Stderr))].extend(bytes);
        };
        let Ending::Exited(status) = self.host.run_unconfined(&spawn, None, keep)? else {
            return Err(Problem::new("interrupted"));
        };
        let [stdout, stderr] = streams.map(|it| String::from_utf8_lossy(&it).into_owned());
        Ok(Done {
            status,
            stdout,
            stderr,
        })
    }

    pub fn git(&self, dir: &Path, args: &[&str]) -> Result<Done> {
        self.run(dir, &[&GIT, args].concat())
    }
}

impl Done {
    /// What git printed, if it succeeded.
    pub fn answer(self) -> Result<String> {
        match self.status.success() {
            true => Ok(self.stdout.trim_end_matches('\n').to_owned()),
            false => Err(Problem::new(format!("git: {}", self.stderr.trim()))),
        }
    }
}
