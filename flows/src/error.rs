//! The three ways a command ends badly, each with its exit code.

use std::fmt;
use std::process::ExitCode;

pub type Result<T> = std::result::Result<T, Error>;

/// Each message says what happened, then what to do next.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("error: {0}")]
    Failed(String),
    #[error("error: {0}")]
    Usage(String),
    /// A guard said no, and nothing changed.
    #[error("refused: {reason}\n{message}")]
    Refused { reason: Reason, message: String },
}

impl Error {
    pub fn failed(message: impl fmt::Display) -> Self {
        Self::Failed(message.to_string())
    }

    pub fn usage(message: impl fmt::Display) -> Self {
        Self::Usage(message.to_string())
    }

    pub fn refused(reason: Reason, message: impl fmt::Display) -> Self {
        let message = message.to_string();
        Self::Refused { reason, message }
    }

    /// The text without `error:` or `refused:` before it.
    pub fn message(&self) -> &str {
        match self {
            Self::Failed(message) | Self::Usage(message) | Self::Refused { message, .. } => message,
        }
    }

    /// The same error, with one more line.
    pub fn and(mut self, line: impl fmt::Display) -> Self {
        let (Self::Failed(message) | Self::Usage(message) | Self::Refused { message, .. }) =
            &mut self;
        *message = format!("{}\n{line}", message.trim_end());
        self
    }

    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(match self {
            Self::Failed(_) => 1,
            Self::Usage(_) => 2,
            Self::Refused { .. } => 3,
        })
    }
}

/// Why a guard refused. Scripts match on these words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Reason {
    #[error("not-a-repository")]
    NotARepository,
    #[error("conflict")]
    Conflict,
    #[error("detached-head")]
    DetachedHead,
    #[error("user-changes")]
    UserChanges,
    #[error("check-failed")]
    CheckFailed,
    #[error("interrupted")]
    Interrupted,
    #[error("secret")]
    Secret,
    #[error("large-file")]
    LargeFile,
    #[error("protected-branch")]
    ProtectedBranch,
    #[error("locked")]
    Locked,
    #[error("not-approved")]
    NotApproved,
}

/// Says what was being done when a library's error came back.
pub trait Context<T> {
    fn context(self, doing: impl fmt::Display) -> Result<T>;
}

impl<T, E: std::error::Error> Context<T> for std::result::Result<T, E> {
    fn context(self, doing: impl fmt::Display) -> Result<T> {
        self.map_err(|cause| Error::failed(format_args!("{doing}: {cause}")))
    }
}
