//! Edits to YAML text that keep its comments and order.
