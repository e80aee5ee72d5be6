//! Canaries and fixtures, read and validated.
