# A canary would have to compile Rust to check these. harness/tests/e2e/library.rs does.
doc: docs/library.md
claims:
  - id: library-calls
    table: {call: Call, purpose: Purpose}
    not-inspected: a Rust API, which `cargo test` covers
  - id: library-backs-claims
    text: Name the test in the claim's `tests`, and give `verify --junit` the report of a run, such as cargo-nextest's.
    canaries: [claim/backings]
  - id: library-limits
    text: >-
      A command that cannot start or runs out of time is a panic, so that `failure()` cannot pass
      for it. Output is held in memory. From the first sandbox on, libgit2 ignores the user's git
      config in the whole test process.
    not-inspected: a Rust API, whose panics `cargo test` covers
