//! Binds claims to the text of their documents.
