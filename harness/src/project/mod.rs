//! A project's configuration and files.
