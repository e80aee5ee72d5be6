//! Joins the receipts of shards into one.
