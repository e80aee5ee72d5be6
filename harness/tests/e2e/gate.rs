//! Statuses, the gate and the receipt.
