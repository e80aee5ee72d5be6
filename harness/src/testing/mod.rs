//! Canaries in Rust.
