//! End-to-end tests, which drive the belay binary.

mod support;
mod tasks;
