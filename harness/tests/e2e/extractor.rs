//! `docanary extract`.
