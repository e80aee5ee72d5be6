//! Runs bound claims and makes the receipt.
