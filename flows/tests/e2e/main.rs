//! End-to-end tests, which drive the belay binary.

mod checkpoints;
mod support;
mod tasks;
