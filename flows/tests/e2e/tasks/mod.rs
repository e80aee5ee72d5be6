//! Tasks, end to end.
