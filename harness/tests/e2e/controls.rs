//! Controls, and generated cases.
