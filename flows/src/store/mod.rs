//! The bare git repository that holds the checkpoints of every project.
