//! Finds the sentences that read as promises.
