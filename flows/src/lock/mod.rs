//! The lock on a working tree.
