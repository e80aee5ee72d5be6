//! Running belay so that it is killed, interrupted or out of space at a chosen moment.

use std::os::unix::process::CommandExt;
use std::process::{Command, Output};

use crate::support::World;

#[derive(Clone, Copy, Debug)]
pub struct Fault {
    /// One of the kinds that `fault.c` knows.
    pub kind: &'static str,
    /// Counted from 1.
    pub at: u32,
}

/// The kinds that strike at any call, of belay's or of a git that it started.
pub const BETWEEN_STEPS: [&str; 4] = ["kill-group", "kill-belay", "interrupt", "full"];

pub fn build_library(world: &World) {
    std::fs::write(world.path("fault.c"), include_str!("fault.c")).unwrap();
    world.sh("cc -shared -fPIC -o ../fault.so ../fault.c -ldl");
}

impl Fault {
    /// Gives the output, and whether the command got far enough to be struck.
    pub fn run(self, world: &World, belay: &mut Command) -> (Output, bool) {
        let count = world.path("count");
        // A new file, since a git from the last run may still have the old one mapped.
        let _ = std::fs::remove_file(&count);
        std::fs::write(&count, [0; 8]).unwrap();
        belay
            .process_group(0)
            .env("LD_PRELOAD", world.path("fault.so"))
            .env("FAULT_FILE", &count)
            .env("FAULT_KIND", self.kind)
            .env("FAULT_AT", self.at.to_string());
        let output = belay.output().unwrap();
        let calls = std::fs::read(&count).unwrap()[..4].try_into().unwrap();
        (output, u32::from_ne_bytes(calls) >= self.at)
    }
}
