//! The library for canaries written in Rust.
