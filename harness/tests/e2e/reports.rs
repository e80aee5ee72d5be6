//! Reports, and the verbs that read receipts.
