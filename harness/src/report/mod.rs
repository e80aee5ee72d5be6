//! Turns events or a receipt into each output format.
