//! Turns documents into blocks of normalised text with source spans.
