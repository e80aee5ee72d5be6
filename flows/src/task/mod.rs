//! Tasks and their records.
