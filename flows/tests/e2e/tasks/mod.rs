//! Tasks, through the binary. Each test is a bash script, in which every command must succeed.

mod hooks;
mod land;
mod moved;
mod profiles;
mod publish;
mod retire;
mod run;
mod submodules;
mod wip;

use crate::support::World;

const HELPERS: &str = include_str!("helpers.sh");

/// Runs a script in a new repository, with the functions of `helpers.sh`.
#[track_caller]
fn story(script: &str) {
    World::with_repository().sh(&format!("{HELPERS}\n{script}"));
}
