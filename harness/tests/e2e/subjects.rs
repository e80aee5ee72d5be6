//! Subjects in each of their forms, and command documents.
