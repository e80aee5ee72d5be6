//! Runs bound claims and makes the receipt.

mod event;

pub use self::event::Event;
