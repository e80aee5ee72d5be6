//! The git program.
