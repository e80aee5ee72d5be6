//! What a reader of each kind of document sees.
