//! End-to-end tests, which drive the belay binary.

mod checkpoints;
mod diagnostics;
mod flushing;
mod support;
mod tasks;
