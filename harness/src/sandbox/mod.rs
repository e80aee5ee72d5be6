//! A confined folder and its processes.
