//! Reads and edits the project's YAML files.
