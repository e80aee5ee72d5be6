//! The sandbox's boundaries and its processes.
