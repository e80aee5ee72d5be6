//! Compares a sandbox's state with what a step expects.
