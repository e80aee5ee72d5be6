//! Binding and accounting.
