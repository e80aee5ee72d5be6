//! Each step of the canary language, passing and failing.
