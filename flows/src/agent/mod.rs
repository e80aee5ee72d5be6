//! What belay knows of particular coding agents: their flags, hook events and settings files.

mod event;
mod hook;
mod install;
mod profile;
mod yaml;

pub use hook::answer;
pub use install::{install, installed_hooks, uninstall};
pub use profile::Profile;

/// An agent that has hooks.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Agent {
    Claude,
    Hermes,
}

impl Agent {
    pub fn name(self) -> &'static str {
        match self {
            Self::Claude => "claude",
            Self::Hermes => "hermes",
        }
    }
}
