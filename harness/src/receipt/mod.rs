//! Statuses, the receipt and the gate.
