//! Takes one canary through its steps in one sandbox.
