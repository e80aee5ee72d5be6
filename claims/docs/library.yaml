# A canary would have to compile Rust to check these. harness/tests/e2e/library.rs does.
doc: docs/library.md
claims:
  - id: library-features
    text: With `default-features = false` you build no command line, reports or HTTP server; add the feature `serve` if a fixture has a `serve` step.
    not-run: it takes a build, so ci/dependencies.sh checks it
  - id: library-calls
    table: {call: Call, purpose: Purpose}
    not-inspected: a Rust API, which `cargo test` covers
  - id: library-limits
    text: >-
      A command that cannot start or runs out of time is a panic, so that `failure()` cannot pass
      for it. So is a fixture whose `needs` are not met, even an `optional` one, since a Rust test
      cannot skip itself. Output is held in memory. From the first sandbox on, libgit2 ignores the user's git
      config in the whole test process.
    not-inspected: a Rust API, whose panics `cargo test` covers
